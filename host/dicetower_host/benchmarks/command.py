"""Runs every measurement, and prints each figure as it comes."""

import argparse
import json
import multiprocessing
import os
import platform
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from multiprocessing.pool import Pool
from pathlib import Path

from dicetower.commands import output
from dicetower.commands.command import FAILED_CHECK, writing
from dicetower.kit.catalogue import installed, is_plug_in
from dicetower_host.benchmarks import bus, fairness, games, party
from dicetower_host.benchmarks.figure import Figure
from dicetower_host.benchmarks.plot import plot
from dicetower_host.benchmarks.zero import lag, scenarios, scenes, usb_pads
from dicetower_host.benchmarks.zero.model import HALF_AS_FAST, ZERO

QUICK = 1 / 20

Section = tuple[str, Iterable[Figure]]  # with its title


def run_benchmarks(flags: argparse.Namespace) -> int:
    _write_plot(flags.plot, "")
    figures, stream = [], sys.stderr if flags.json else sys.stdout
    for title, section in _sections(flags):
        print(f"\n{title}", file=stream, flush=True)
        for figure in section:
            figures.append((title, figure))
            print(figure, file=stream, flush=True)
            output.check_still_read()
    if flags.json:
        report = {
            "machine": f"{platform.machine()}, Python {platform.python_version()}",
            "models": [ZERO._asdict(), HALF_AS_FAST._asdict()],
            "quick": flags.quick,
            "only": flags.only,
            "figures": [
                figure._asdict() | {"met": figure.is_met, "section": title}
                for title, figure in figures
            ],
        }
        print(json.dumps(report, indent=2))
    elif flags.quick:
        print("This was a quick run, so its figures and verdicts are only rough.")
    return FAILED_CHECK if any(figure.is_met is False for _, figure in figures) else 0


def _sections(flags: argparse.Namespace) -> Iterator[Section]:
    scale = QUICK if flags.quick else 1
    parts: dict[str, Callable[[], Iterator[Section]]] = {
        "desktop": lambda: _desktop(scale),
        "model": lambda: map(_to_two_digits, _model(scale, flags.plot)),
        "stage": lambda: _stage(scale),
        "fairness": lambda: _fairness(scale),
        "games": lambda: iter([("The other games", games.game_figures(_scaled(2000, scale)))]),
        "twelve": lambda: ((f"A table of {size}", _large_table(size, scale)) for size in (8, 12)),
        "memory": lambda: _memory(scale),
    }
    for name, part in parts.items():
        if name in (flags.only or parts):
            yield from part()


def _to_two_digits(section: Section) -> Section:
    title, figures = section
    return title, (figure._replace(digits=2) for figure in figures)


def _scaled(count: int, scale: float) -> int:
    return max(round(count * scale), 1)


def _can_watch_processes() -> bool:
    return sys.platform != "win32" and bool(find_spec("psutil") and find_spec("playwright"))


def _desktop(scale: float) -> Iterator[Section]:
    yield "The bus", bus.bus_figures(_scaled(5, scale))
    yield "On a desktop core", _real_time(scale)


def _real_time(scale: float) -> Iterator[Figure]:
    if not _can_watch_processes():
        yield Figure("Start, CPU and browser (need Unix, and the [bench] extra)", None)
        return

    from dicetower_host.benchmarks import browser, footprint

    idle_seconds, presses = max(20 * scale, 3), _scaled(200, scale)
    yield from footprint.firmware_figures(idle_seconds, starts=_scaled(9, scale))
    if sys.platform == "linux":
        from dicetower_host.benchmarks import phones

        yield from phones.idle_figures(idle_seconds)
        yield from phones.phone_figures(presses)
    else:
        yield Figure("Phones (need Linux)", None)
    yield from footprint.autoplay_figures(max(_scaled(400, scale), 100))
    if chromium := browser.find_chromium():
        yield from browser.browser_figures(chromium, idle_seconds, keys=presses)
    else:
        yield Figure("The simulator with a page open (needs Chromium on the PATH)", None)


def _memory(scale: float) -> Iterator[Section]:
    if not _can_watch_processes():
        yield "Memory", [Figure("Memory (needs Unix, and the [bench] extra)", None)]
        return

    from dicetower_host.benchmarks import footprint

    with footprint.party(12 * scale) as figures:
        yield "Memory", figures


def _pool() -> Pool:
    processes, deaf = min(os.cpu_count() or 1, lag.RUNS), (signal.SIGINT, signal.SIG_IGN)
    return multiprocessing.get_context("spawn").Pool(processes, signal.signal, deaf)


def _stage(scale: float) -> Iterator[Section]:
    yield "The TV on this computer", _real_tv(scale)
    with _pool() as pool:
        bench = lag.LagBench(scale, pool.map)
        yield _to_two_digits(("The TV at 1080p", bench.on_the_tv()))
        yield _to_two_digits(("Wired pads beside a TV", bench.beside_a_tv()))
        yield _to_two_digits(("Every scene", scenes.scene_figures(scale, pool.map)))


def _real_tv(scale: float) -> Iterator[Figure]:
    yield lag.desktop_figure(max(10 * scale, 1))
    if _can_watch_processes() and sys.platform == "linux":
        from dicetower_host.benchmarks import phones

        yield from phones.memory_figures(scale)
    else:
        yield Figure("Memory with phones (needs Linux, and the [bench] extra)", None)


def _model(scale: float, plot_path: Path | None) -> Iterator[Section]:
    with _pool() as pool:
        bench = lag.LagBench(scale, pool.map)
        yield "From a press to its picture", bench.ours()
        yield "USB pads", usb_pads.usb_pad_figures(scale, pool.map)
        yield "Against whole frames", bench.against_baselines()
        yield "If a Pi is half as fast", bench.at_half_speed()
        curves = {"Ours": bench.runs(scenarios.DRUMMING)}
        for name, baseline, _ in lag.BASELINES:
            curves[name.capitalize()] = bench.runs(scenarios.DRUMMING._replace(baseline=baseline))
    _write_plot(plot_path, plot(curves))
    yield "The start", lag.start_figures()
    yield "The model against the emulated Pi", lag.agreement_figures()


def _fairness(scale: float) -> Iterator[Section]:
    count = _scaled(10_000, scale)
    yield "Fairness", [fairness.photo_finishes(count), *fairness.equal_games(count)]
    yield "An evening", party.party_figures(max(count // 100, 1))


def _large_table(players: int, scale: float) -> Iterator[Figure]:
    yield from party.large_table_figures(players, _scaled(40, scale))
    ours = [game for game in installed() if not (game.is_open or is_plug_in(game))]
    yield from games.large_table_figures(ours, players, _scaled(2000, scale))


def _write_plot(path: Path | None, text: str) -> None:
    """Write the plot. With no text, only check that the file can be written."""
    cure = "Give --plot a file in a folder that you may write to."
    if path:
        with writing(path, cure), path.open("w" if text else "a", encoding="utf-8") as file:
            file.write(text)

"""The benchmarks measure what they say. No test here depends on how fast anything is."""

import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest

from dicetower.console.randomness import RandomStreams
from dicetower.games import liars
from dicetower.kit.drawing.picture import frame_image
from dicetower.kit.errors import Problem
from dicetower_host.benchmarks import command, fairness, footprint, games, page
from dicetower_host.benchmarks.figure import Figure, percentile
from dicetower_host.benchmarks.zero.baselines import StockScreen
from dicetower_host.benchmarks.zero.lag import I2C_HERTZ, SPI_HERTZ, wire_limit_ms
from dicetower_host.sim_cli import main


def fairness_figures():
    return [fairness.photo_finishes(300), *fairness.equal_games(150)]


@pytest.mark.slow
def test_a_fixed_scan_order_turns_the_fairness_figures_red(monkeypatch):
    assert [figure.is_met for figure in fairness_figures()] == [True, True, True]

    class InSeatOrder(Random):
        def shuffle(self, presses):
            presses.sort()

    fair = RandomStreams.from_seed
    monkeypatch.setattr(
        RandomStreams, "from_seed", lambda seed: fair(seed)._replace(ties=InSeatOrder())
    )
    assert [figure.is_met for figure in fairness_figures()][::2] == [False, True]


def test_a_favoured_twelfth_seat_turns_a_large_tables_figure_red(monkeypatch):
    assert all(each.is_met for each in games.large_table_figures([liars.GAME], 12, 6))
    monkeypatch.setattr(games, "outright_winners", lambda events: (12,))
    *_, worst = games.large_table_figures([liars.GAME], 12, 6)
    assert worst.is_met is False


def test_the_baseline_sends_a_whole_picture_each_time():
    writes = StockScreen().writes(frame_image(bytes(range(256)) * 4))
    assert b"".join(data for _, data in writes) == bytes(range(256)) * 4
    assert sum(len(commands) for commands, _ in writes) == 24


def test_percentiles():
    assert [percentile(range(1, 201), percent) for percent in (50, 99, 100)] == [100, 198, 200]


@pytest.mark.parametrize(
    ("value", "status", "met"), [(5, 0, True), (5.001, 1, False), (None, 0, None)]
)
def test_a_missed_target_is_a_failed_check(value, status, met, monkeypatch, capsys):
    section = ("Lag", [Figure("Lag", value, "ms", at_most=5)])
    monkeypatch.setattr(command, "_sections", lambda flags: [section])
    assert main(["bench", "--json"]) == status
    assert json.loads(capsys.readouterr().out)["figures"][0]["met"] is met


def test_a_process_that_dies_meets_no_target(monkeypatch):
    monkeypatch.setattr(footprint, "SIMULATOR", "no_such_module")
    monkeypatch.setattr(footprint, "BARE", "no_such_module")
    with pytest.raises(Problem, match="incomplete"):
        list(footprint.autoplay_figures(1))
    with pytest.raises(Problem, match="incomplete"), footprint.party(1) as figures:
        next(figures)


def test_a_near_miss_is_never_shown_as_its_target():
    assert Figure("Frames", 29.98, at_least=30).result == "29.98"
    assert Figure("Lag", 9.8765, "ms", at_most=10).result == "9.88 ms"


@pytest.mark.parametrize(
    ("value", "most", "shown"),
    [(9.71, 10, "9.7"), (164.2, None, "160"), (4.04, 4, "4.04"), (13628, None, "13,628")],
)
def test_a_modelled_figure_has_two_digits_unless_it_is_a_count_or_a_near_miss(value, most, shown):
    _, (figure,) = command._to_two_digits(("Lag", [Figure("Lag", value, at_most=most)]))
    assert figure.result == shown


def test_the_manual_gives_the_wires_limits():
    text = page.FIGURES.read_text(encoding="utf-8")
    assert f"| The wire allows {wire_limit_ms(I2C_HERTZ):.2g} at best |" in text
    assert f"{wire_limit_ms(SPI_HERTZ):.2g} ms on SPI" in text


def test_the_readmes_headline_has_the_manuals_figures():
    (headline,) = page.HEADLINE.findall(page.README.read_text(encoding="utf-8"))
    first, second = re.findall(r"[\d.]+ ms", headline)
    text = page.FIGURES.read_text(encoding="utf-8")
    assert f"races of six, p99 | {first}" in text
    assert f"drumming roll, p99 | {second}" in text


def test_the_manual_takes_its_own_figures_and_every_miss(tmp_path):
    figures, readme = (Path(shutil.copy(each, tmp_path)) for each in (page.FIGURES, page.README))
    before = figures.read_text(encoding="utf-8").splitlines()
    measured = [Figure(name, 7.7, "ms", 10) for name in page.HEADLINE_NAMES]
    measured += [Figure("A hit", 1, at_most=1), Figure("A miss", 2, at_most=1)]
    stale = page.update({"figures": [each._asdict() for each in measured]}, figures, readme)
    after = figures.read_text(encoding="utf-8").splitlines()
    assert [line for line in after if line not in before] == [
        "| Recorded party races of six, p99 | 7.7 ms | At most 10 |",
        "| Six drumming roll, p99 | 7.7 ms | At most 10 |",
        "| A miss | 2, **missed** | At most 1 |",
    ]
    assert len(after) == len(before) + 1
    assert "Taps lost or doubled" in stale
    assert readme.read_text(encoding="utf-8").count("within 7.7 ms") == 2

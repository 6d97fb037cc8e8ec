"""Measures both processes with phones on: a phone's lag over loopback, memory and idling."""

import asyncio
import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from aiohttp import ClientSession, ClientWebSocketResponse

from dicetower.board.clock import MonotonicClock
from dicetower.console.saved import SavedEvening
from dicetower.console.snapshot import Snapshot
from dicetower.files.state_files import StateFiles
from dicetower.kit import catalogue
from dicetower.kit.errors import Problem
from dicetower.kit.seats import BUTTONS
from dicetower.room.core import Room
from dicetower.room.phones.tokens import Tokens
from dicetower_host.benchmarks.figure import Figure, percentile
from dicetower_host.benchmarks.footprint import (
    BARE,
    HUB_SETTINGS,
    child,
    megabytes,
    percent_of_a_core,
)

BARE_ROOM = "dicetower_host.benchmarks.bare_room"
PATIENCE_SECONDS = 60
ANSWER_MS = 8
LONGEST_GAME_SECONDS = 900
SHORT_MIX = '[game]\nplay = "mix"\ncards_to_win = 1\nmiss_lock_seconds = 0.3\n'
# It takes the samples as quickly as a sound card would.
APLAY = "import os, time\nwhile data := os.read(0, 4096): time.sleep(len(data) / 192_000)\n"


class _Phone:
    """Does what the page does, short of drawing."""

    def __init__(self, socket: ClientWebSocketResponse) -> None:
        self.phase = ""
        self.panel: Any = None
        self.answers: asyncio.Queue[float] = asyncio.Queue()  # when each new panel arrived
        self._socket = socket

    async def read(self) -> None:
        async for message in self._socket:
            update = message.json()
            self.phase = update["phase"]
            if update["panel"] != self.panel:
                self.panel = update["panel"]
                self.answers.put_nowait(time.perf_counter())
            await self._socket.send_json({"type": "seen"})

    async def tap(self, button: str) -> None:
        press = {"type": "button", "button": button}
        for down in (True, False):
            message = {"type": "start"} if button == "start" else press
            await self._socket.send_json({**message, "down": down})

    async def wait_until_it_may_roll(self) -> None:
        while not self.answers.empty() or self.panel["roll"]["is_waiting"]:
            await self.answers.get()


def phone_figures(presses: int) -> Iterator[Figure]:
    for count, words in ((2, "two phones"), (12, "twelve phones")):
        with _both_processes() as (home, _):
            lags = asyncio.run(_time_rolls(home, count, presses))
        name = f"From a phone's press to its next panel, over loopback, with {words}"
        yield Figure(f"{name}, median", percentile(lags, 50), "ms")
        yield Figure(f"{name}, p99", percentile(lags, 99), "ms", at_most=ANSWER_MS)


def idle_figures(seconds: float) -> Iterator[Figure]:
    with _both_processes() as (_, pids):
        time.sleep(seconds)  # The sprites are loaded, and the first sounds made.
        shares = [percent_of_a_core(pid, seconds) for pid in pids]
    for name, share in zip(("the firmware", "the room"), shares, strict=True):
        yield Figure(f"Idle lobby with a TV, {name}", share, "% of a core")


def memory_figures(scale: float) -> Iterator[Figure]:
    """The most, in an evening of every game. A `scale` under 1 plays only the first for a while."""
    games = sum(not game.is_open for game in catalogue.installed())
    for count, words, most in ((5, "five", 120), (12, "twelve", 140)):
        with _both_processes(SHORT_MIX) as (home, pids):
            peak = asyncio.run(_play_the_mix(home, count, games, scale, pids))
        name = f"Memory of both processes, with a TV, a gamepad and {words} phones"
        yield Figure(name, peak, "MB", at_most=most)


@contextmanager
def _both_processes(settings: str = "") -> Iterator[tuple[Path, list[int]]]:
    """Yield their folder, and their process ids. A gamepad looks on."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))
        (home / "dicetower.toml").write_text(f"{settings}{HUB_SETTINGS}[phones]\nenabled = true\n")
        os.mkfifo(home / "gamepad-1")
        (home / "aplay").write_text(f"#!{sys.executable}\n{APLAY}")
        (home / "aplay").chmod(0o700)
        path = f"{home}{os.pathsep}{os.environ['PATH']}"
        console = stack.enter_context(child(BARE, DICETOWER_HOME=str(home)))
        room = stack.enter_context(child(BARE_ROOM, DICETOWER_HOME=str(home), PATH=path))
        try:
            yield home, [console.pid, room.pid]
        except TimeoutError:
            cure = "Mend any error that is printed above, and run this again on an idle machine."
            raise Problem("A phone had no answer, so the benchmark is incomplete.", cure) from None


def first_code(home: Path) -> str:
    """Return the code that the TV shows on a new console's first evening."""
    room = Room(MonotonicClock(), StateFiles(home))
    room.table = Snapshot(evening=SavedEvening().number)
    return Tokens(room).code


async def _play_the_mix(home: Path, count: int, games: int, scale: float, pids: list[int]) -> float:
    """The phones tap at random, and each result is watched until the next game follows."""
    async with AsyncExitStack() as stack:
        async with asyncio.timeout(PATIENCE_SECONDS):
            phones = await _begin_a_race(home, count, stack)
        peak, random = sum(map(megabytes, pids)), Random(1)
        ends = time.monotonic() + (math.inf if scale >= 1 else 200 * scale)
        for _ in range(games):
            async with asyncio.timeout(LONGEST_GAME_SECONDS):
                for is_result in (False, True):
                    while (phones[0].phase == "result") == is_result and time.monotonic() < ends:
                        for phone in () if is_result else phones:
                            await phone.tap(random.choice(BUTTONS))
                        await asyncio.sleep(0.15)
                        peak = max(peak, sum(map(megabytes, pids)))
        return peak


async def _time_rolls(home: Path, count: int, presses: int) -> list[float]:
    """The phones only roll, so their race never ends."""
    async with AsyncExitStack() as stack:
        async with asyncio.timeout(PATIENCE_SECONDS):
            phones = await _begin_a_race(home, count, stack)
        lags, random = [], Random(1)
        for press in range(presses):
            phone = phones[press % len(phones)]
            async with asyncio.timeout(PATIENCE_SECONDS):
                await phone.wait_until_it_may_roll()
                await asyncio.sleep(random.uniform(0, 0.01))  # to fall anywhere between scans
                pressed_at = time.perf_counter()
                await phone.tap("roll")
                lags.append(1000 * (await phone.answers.get() - pressed_at))
        return lags


async def _begin_a_race(home: Path, count: int, stack: AsyncExitStack) -> list[_Phone]:
    while not ((home / "port").exists() and (home / "phones.json").exists()):
        await asyncio.sleep(0.1)
    site = ClientSession(f"http://127.0.0.1:{(home / 'port').read_text()}", raise_for_status=True)
    await stack.enter_async_context(site)
    phones = []
    for _ in range(count):
        reply = await site.post("/join", params={"code": first_code(home)})
        link = site.ws_connect("/link", params={"token": (await reply.json())["token"]})
        phones.append(phone := _Phone(await stack.enter_async_context(link)))
        stack.callback(asyncio.create_task(phone.read()).cancel)
        while phone.phase != "lobby":
            await asyncio.sleep(0.02)
        await phone.tap("roll")
    await asyncio.sleep(0.5)
    await phones[0].tap("start")
    while phones[0].phase != "race":
        await asyncio.sleep(0.1)
    await asyncio.sleep(2)  # The screens' "Go!" ends.
    return phones

"""Plays whole games twice: on the console, and locally with the same rules and drawing.

The console's clock is held, and advanced over the link, so the two can be compared after every
press, however slow the line or the Pi.
"""

from itertools import count
from zlib import crc32

from dicetower import __version__
from dicetower.console.bots import Bots
from dicetower.console.commands import StartTestGame, Tap
from dicetower.console.console import Console
from dicetower.console.inputs import Controls
from dicetower.console.options import Options
from dicetower.console.randomness import RandomStreams
from dicetower.console.snapshot import PERSON
from dicetower.games import race
from dicetower.kit.seats import TOWER
from dicetower.screens import draw
from dicetower.wiring.sockets import WIRED_SCREENS
from dicetower_host.hil.results import CheckResult, Diagnosis, Screenshots, place_name, plural
from dicetower_host.hil.rigs.rig import CannotCheck, Rig
from dicetower_host.hil.station import Station
from dicetower_host.sim.autoplay import race_of

SEED = 11
_REINSTALL = f"Install {__version__} on the Pi again. If that is no cure, try another SD card."


class _Mismatch(Exception):
    def __init__(self, diagnosis: Diagnosis) -> None:
        self.diagnosis = diagnosis


class _LockstepGame:
    """One game, played in step on the console and on a local copy."""

    def __init__(self, station: Station, seed: int) -> None:
        hello = station.console.call("hello")
        if hello["version"] != __version__:
            raise CannotCheck(f"the console has {hello['version']}, and this runner {__version__}")
        self.presses = self.pictures = 0
        has_working_pads = station.seats[1:] and not (station.rig.broken or station.bad_cables)
        self.rig = station.rig if has_working_pads else Rig(station.console)
        self._station, self._language = station, hello["language"]
        self._now = self._remote_now = 0
        fitted = station.build.screens & {TOWER, *station.seats}
        self._watched = sorted(fitted - station.bad_cables - station.bad_screens)
        first = station.seats[0] if station.seats else 1
        seats = station.seats if station.seats[1:] else [first, first % 6 + 1]
        station.console.new_game(seats, seed=seed, hold=True)
        random = RandomStreams.from_seed(seed)
        self._local = Console([race.GAME], Options(), random, 0, Controls())
        self._local.step(
            0, [StartTestGame(dict.fromkeys(seats, PERSON), {"pace": "relaxed"}, random)]
        )
        assert self._local.match
        self._match, self._race = self._local.match, race_of(self._local)
        # One player far better than the rest keeps the game short.
        levels = dict.fromkeys(seats, "easy") | {seats[seed % len(seats)]: "perfect"}
        self._bots = Bots(self._match, levels, RandomStreams.from_seed(seed).bots)

    def play(self, take_screenshots: bool = False) -> None:
        while self._local.match:
            presses = self._bots.presses(self._now)
            for press in presses:
                self._catch_up()
                self.rig.tap(press)
                self._local.step(self._now, [Tap(press)])
                self.presses += 1
            if presses:
                self._compare()
            if take_screenshots and self._race.game.round.depot >= 2:
                self._take_screenshots()
                take_screenshots = False
            self._let_time_pass()

    def _let_time_pass(self) -> None:
        phase = self._race.phase
        self._bots.presses(self._now)  # None is due, but the bots must see any new phase.
        self._now = min(self._match.next_due, self._bots.next_due)
        self._local.step(self._now)
        if self._race.phase is not phase:
            self._compare()

    def _catch_up(self) -> None:
        if self._now > self._remote_now:
            self._station.console.call("advance", ms=self._now - self._remote_now)
            self._remote_now = self._now

    def _compare(self) -> None:
        self._catch_up()
        state = self._station.console.wait_until("the screens", lambda state: state["painted"])
        for screen in WIRED_SCREENS:
            frame = draw(self._local.view(screen), self._language)
            if state["crcs"][screen] != crc32(frame):
                symptom = f"after {self.presses} presses, picture {screen} is not as the rules say."
                raise _Mismatch(Diagnosis(TOWER, "firmware", symptom, _REINSTALL))
            if screen in self._watched and self._station.rig.glass(screen) not in (None, frame):
                speed = "i2c_hz" if screen in self._station.build.i2c else "spi_hz"
                cure = f"Check the cable of {place_name(screen)}, or lower {speed}."
                raise _Mismatch(Diagnosis(screen, "screen", "it lost its picture in play.", cure))
            self.pictures += 1

    def _take_screenshots(self) -> None:
        screens = (TOWER, *self._station.seats)
        frames = {screen: self._station.console.frame(screen) for screen in screens}
        self._station.report.screenshots.append(
            Screenshots("A race, as the firmware sent it", frames)
        )


def whole_game(station: Station, result: CheckResult) -> None:
    game = _LockstepGame(station, SEED)
    try:
        game.play(take_screenshots=True)
    except _Mismatch as mismatch:
        result.diagnoses.append(mismatch.diagnosis)
        return
    result.proved.append(f"{game.presses} presses gave {game.pictures} right pictures")
    if station.rig.broken or station.bad_cables:
        result.hindered_by("play on the switches, since some are faulty")
    elif station.bad_screens:
        result.hindered_by(f"{plural(len(station.bad_screens), 'screen')} already found faulty")


def soak(station: Station, result: CheckResult, minutes: float) -> None:
    clock = station.console.clock
    end, presses = clock.now() + minutes * 60, 0
    for games in count(1):
        station.progress(f"soak: game {games}, {(end - clock.now()) / 60:.0f} min left")
        game = _LockstepGame(station, SEED + games)
        try:
            game.play()
        except _Mismatch as mismatch:
            result.diagnoses.append(mismatch.diagnosis)
            return
        presses += game.presses
        if clock.now() >= end:
            result.proved.append(f"{plural(games, 'game')} and {presses} presses, all right")
            return

"""The ways of playing that are timed. Every tap lasts 15 ms, and chatters for up to 2 ms."""

from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from dicetower.console.commands import StartTestGame
from dicetower.console.randomness import RandomStreams
from dicetower.console.snapshot import PERSON
from dicetower.games.race.pace import LEAD_MS
from dicetower.games.race.views import PadRace
from dicetower.kit.seats import BUTTONS, Button, Press, Seat
from dicetower.kit.timing import frames
from dicetower.kit.views import Player, View
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.rules import CARDS, Charm, Length
from dicetower.wiring.sockets import SOCKETS, WIRED_SCREENS
from dicetower_host.benchmarks.races import recorded_races
from dicetower_host.benchmarks.zero.model import Core
from dicetower_host.benchmarks.zero.stopwatch import Timing
from dicetower_host.benchmarks.zero.timed_table import TimedTable, timed_table
from dicetower_host.sim.autoplay import race_of
from dicetower_host.sim.tv import blank_tv

TAPS_PER_SECOND = 12
UNEVENNESS = 0.15  # of the time between two taps, either way
SETTLE_SECONDS = 0.25  # after the last tap, for its picture
BREADBOARD = {
    "wiring.kind": "direct",
    "seats.seat1.buttons": (17, 27, 22, 23),
    "seats.seat2.buttons": (5, 6, 13, 19),
    "screens.bus": "i2c",
    "screens.controller": "ssd1306",
    "screens.seat2.address": 0x3D,
    "screens.tower.bus": "none",
    "pins.start": 26,
}

# It is given the table, the seats, a seed, and about how many seconds to play for.
Script = Callable[[TimedTable, tuple[Seat, ...], int, float], None]


class Scenario(NamedTuple):
    """A console, and what is played on it."""

    name: str
    script: Script
    seats: tuple[Seat, ...] = SOCKETS
    settings: Mapping[str, Any] = {}
    has_tv: bool = False
    has_gamepads: bool = False  # and nothing on the header
    baseline: Callable[[TimedTable], None] | None = None

    def run(
        self,
        core: Core,
        room_core: Core,
        seed: int,
        seconds: float,
        open_tv: Callable[[], FrameBuffer] = blank_tv,
    ) -> Timing:
        settings = {"wiring.kind": "none"} if self.has_gamepads else self.settings
        with timed_table(core, room_core, settings, seed) as table, closing(open_tv()) as tv:
            if self.has_tv:
                table.plug_in_tv(tv)
            if self.has_gamepads:
                table.plug_in_gamepads(self.seats)
            if self.baseline:
                self.baseline(table)
            self.script(table, self.seats, seed, seconds)
            return table.stopwatch.finish()


def _begin(table: TimedTable, seats: tuple[Seat, ...], seed: int, **settings: Any) -> float:
    """Begin a game, and return when its first race will."""
    random = RandomStreams.from_seed(seed)
    table.tell(StartTestGame(dict.fromkeys(seats, PERSON), {"pace": "relaxed", **settings}, random))
    assert table.console.match
    return table.loop.game_clock.when(table.console.match.now + LEAD_MS)


def _play_from(table: TimedTable, began: float, seconds: float) -> None:
    """The countdown is played too, since it draws things that the race needs. It is not counted."""
    table.run(began - 0.05 - table.core.now())
    table.play(began + seconds + SETTLE_SECONDS - table.core.now())


def _races(
    length: Length, table: TimedTable, seats: tuple[Seat, ...], seed: int, seconds: float
) -> None:
    for race in recorded_races(seats, length, seed):
        began = _begin(table, seats, seed, length=length, levelling=False)
        race.load(race_of(table.console).game.round)
        presses = list(islice(race.presses, sum(at <= seconds for at, _ in race.presses)))
        for at, press in presses:
            table.tap(press, began + at)
        _play_from(table, began, min(race.seconds, seconds))
        if (seconds := seconds - race.seconds) <= 0:
            return


def _tap_steadily(
    table: TimedTable, presses: list[Press], random: Random, began: float, seconds: float
) -> None:
    for press in presses:
        at = random.uniform(0, 1 / TAPS_PER_SECOND)
        while at < seconds:
            table.tap(press, began + at)
            at += random.uniform(1 - UNEVENNESS, 1 + UNEVENNESS) / TAPS_PER_SECOND


def _drum_roll(table: TimedTable, seats: tuple[Seat, ...], seed: int, seconds: float) -> None:
    began = _begin(table, seats, seed)
    _tap_steadily(table, [Press(seat, Button.ROLL) for seat in seats], Random(seed), began, seconds)
    _play_from(table, began, seconds)


def _drum_in_unison(table: TimedTable, seats: tuple[Seat, ...], seed: int, seconds: float) -> None:
    began, first = _begin(table, seats, seed), Random(seed).uniform(0, 1 / TAPS_PER_SECOND)
    for tap in range(int(seconds * TAPS_PER_SECOND)):
        for seat in seats:
            table.tap(Press(seat, Button.ROLL), began + first + tap / TAPS_PER_SECOND)
    _play_from(table, began, seconds)


def _tap_all_buttons(
    table: TimedTable, seats: tuple[Seat, ...], seed: int, seconds: float
) -> float:
    """Each button is tapped 12 times a second. With nine dice each, nobody can win."""
    began = _begin(table, seats, seed, dice=9)
    presses = [Press(seat, button) for seat in seats for button in BUTTONS]
    _tap_steadily(table, presses, Random(seed), began, seconds)
    return began


def _drum_all_buttons(
    table: TimedTable, seats: tuple[Seat, ...], seed: int, seconds: float
) -> None:
    _play_from(table, _tap_all_buttons(table, seats, seed, seconds), seconds)


def _drum_everything(table: TimedTable, seats: tuple[Seat, ...], seed: int, seconds: float) -> None:
    began = _tap_all_buttons(table, seats, seed, seconds)
    table.run(began - 0.05 - table.core.now())
    seen = _animate(table)
    _play_from(table, began, seconds)
    first, last = (frames(table.loop.game_clock.ms(at)) for at in (began, began + seconds))
    dropped = (set(range(first, last)) - shown for shown in seen.values())
    table.stopwatch.timing.dropped_frames = sum(map(len, dropped))


def _animate(table: TimedTable) -> dict[int, set[int]]:
    """Give every screen three large new dice in each frame, and a count of its seat's moves.

    The real view is still worked out, and paid for. Return the frames that each screen shows whole.
    """
    painter, moves = table.loop.painter, dict.fromkeys(WIRED_SCREENS, 0)
    seen: dict[int, set[int]] = {screen: set() for screen in WIRED_SCREENS}
    real_view = painter.view_of

    def count_moves(events: object) -> None:
        for seat, _ in table.moves:
            moves[seat] += 1

    def tumbling(screen: int) -> View:
        player, frame = Player(1, moves[screen] % 10), frames(table.console._now)
        return PadRace(player, CARDS[0], Charm.CAT, hidden=3, tumble=2 * frame)

    def view_of(screen: int) -> View:
        real_view(screen)
        view: View = table.meter.run(None, tumbling, screen)
        return view

    def note_frame(screen: int) -> None:
        if isinstance(view := painter.views[screen], PadRace) and view.tumble:
            seen[screen].add(view.tumble // 2)

    table.listeners.append(count_moves)
    painter.view_of, table.on_shown = view_of, note_frame
    return seen


_BOXED, _PARTY = partial(_races, Length.STANDARD), partial(_races, Length.PARTY)

BOXED_RACES = Scenario("Recorded boxed races of six", _BOXED)
PARTY_RACES = Scenario("Recorded party races of six", _PARTY)
DRUMMING = Scenario("Six drumming roll", _drum_roll)
UNISON = Scenario("Six drumming roll, all at the same instants", _drum_in_unison)
EVERYTHING = Scenario("Six drumming all buttons, all screens animating", _drum_everything)
I2C_RACES = Scenario("Two pads racing on I2C", _BOXED, (1, 2), BREADBOARD)


def on_gamepads(name: str, script: Script, players: int) -> Scenario:
    return Scenario(name, script, tuple(range(1, players + 1)), has_tv=True, has_gamepads=True)


TV_OF_SIX = on_gamepads("Six gamepads racing", _PARTY, 6)
TV_DRUMMING = on_gamepads("Six gamepads drumming roll", _drum_roll, 6)
TV_EVERYTHING = on_gamepads("Six gamepads drumming all buttons", _drum_all_buttons, 6)
TWELVE_RACING = on_gamepads("Twelve gamepads racing", _PARTY, 12)
TWELVE_DRUMMING = on_gamepads("Twelve gamepads drumming roll", _drum_roll, 12)

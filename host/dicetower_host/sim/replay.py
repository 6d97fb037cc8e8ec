"""Plays a logged game again: its random numbers and its presses go in, and its events come out."""

import json
from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any

from dicetower.console.match import Match
from dicetower.console.output import Output
from dicetower.kit import catalogue, checks
from dicetower.kit.checks import BadData
from dicetower.kit.errors import Problem, printable
from dicetower.kit.events import GameEnded, GameKept, GameLost, Timed
from dicetower.kit.game import Game, Setup
from dicetower.kit.log import to_line
from dicetower.kit.seats import BUTTONS, SEATS, Press
from dicetower.rules.events import Awarded
from dicetower_host.sim.log_reader import LONGEST_LINE, Differs, Line, damaged, is_race
from dicetower_host.sim.race_replay import replay_race

_values = checks.list_of(checks.number, LONGEST_LINE)
_OPENING = checks.record(
    seats=checks.list_of(checks.seat, len(SEATS), least=1),
    settings=checks.optional(checks.record()),
    handicaps=checks.optional(checks.by_seat(checks.whole(0, 4))),
    checkpoint=checks.optional(checks.record()),
    memory=checks.optional(checks.by_seat(checks.record())),
)


class _InLoggedOrder(Random):
    """A log has the presses of a tie in the order that they were given."""

    def shuffle(self, presses: Any) -> None:
        pass


class _LoggedDice(Random):
    """Gives the logged numbers. One that does not fit is replaced, which shows as a difference."""

    def __init__(self, lines: Sequence[Line]) -> None:
        super().__init__(0)
        self._values: deque[float] = deque()
        for number, record in lines:
            try:
                self._values += (
                    _values("", record.get("values")) if record["event"] == "chance" else ()
                )
            except BadData as error:
                raise damaged(number, "does not list its numbers") from error

    def random(self) -> float:
        value = self._values.popleft() if self._values else None
        return value if isinstance(value, float) and 0 <= value < 1 else super().random()

    def getrandbits(self, bits: int, /) -> int:
        value = self._values.popleft() if self._values else None
        fits = isinstance(value, int) and 0 <= value < 1 << bits
        return int(value or 0) if fits else super().getrandbits(bits)


def replay(lines: Sequence[Line], games: Sequence[Game] | None = None) -> list[Timed]:
    """Return the events of one game, played again. It may stop short, as a party can."""
    if is_race(lines[0].record):
        return replay_race(lines)
    out = Output()
    match, events = _begin(lines, games or catalogue.installed(), out), out.events
    for index, line in enumerate(lines):
        if len(events) <= index:
            match.advance(line.ms, out)
        if len(events) <= index:
            _act(match, line, out)
        replayed = json.loads(to_line(*events[index])) if index < len(events) else None
        if replayed and replayed["event"] == "end" and "lost" not in line.record:
            replayed.pop("lost", None)  # Logs from before 0.3.0 do not have this key.
        if replayed is None or any(line.record.get(key) != replayed[key] for key in replayed):
            raise Differs(line, replayed)
    return events[: len(lines)]


def describe(events: Sequence[Timed]) -> str:
    rounds = sum(type(event) is Awarded for _, event in events)
    match events[-1][1] if events else None:
        case GameEnded(winners) if winners:
            outcome = " and ".join(f"seat {seat}" for seat in winners) + " won"
        case GameLost():
            outcome = "lost by everyone"
        case GameKept():
            outcome = "kept for later"
        case GameEnded():
            outcome = "given up"
        case _:
            outcome = "the log stops before the end"
    other_game = getattr(events[0][1], "game", None) if events else None
    return f"{other_game or f'{rounds} round' + 's' * (rounds != 1)}, {outcome}."


def _begin(lines: Sequence[Line], games: Sequence[Game], out: Output) -> Match:
    number, record = lines[0]
    game = next(
        (each for each in games if each.id == record.get("game") and not each.is_open), None
    )
    if game is None:
        name = printable(repr(record.get("game"))[:40])
        cure = "Install its package, or the release of Dicetower that wrote the log."
        raise Problem(f"Line {number} of the log begins a game of {name}, which is not here.", cure)
    try:
        keys = _OPENING("The game", record)
        seats, readers = keys["seats"], {each.name: each.read for each in game.settings}
        if not game.least_players <= len(set(seats)) == len(seats) <= game.most_players:
            raise BadData("seats")
        if keys["checkpoint"] and not (game.progress and game.progress(keys["checkpoint"])):
            raise BadData("checkpoint")
        given = {name: readers[name](value) for name, value in (keys["settings"] or {}).items()}
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(number, "does not say how the game was set up") from error
    handicaps = dict.fromkeys(seats, 0) | (keys["handicaps"] or {})
    setup = Setup(seats, game.setting_values(given, len(seats)), handicaps, _LoggedDice(lines))
    setup = setup._replace(checkpoint=keys["checkpoint"], memory=keys["memory"] or {})
    return Match.begin(game, setup, 0, out)


def _act(match: Match, line: Line, out: Output) -> None:
    """Do what a person must have done to cause this line."""
    record = line.record
    try:
        presses = checks.list_of(_press, LONGEST_LINE)("", record.get("presses", []))
        seat = checks.seat("", record.get("seat")) if record["event"] == "leave" else 0
    except BadData as error:
        raise damaged(line.number, "does not name its seat and button") from error
    if record["event"] in ("pause", "leave"):
        # A console steps its game all the time, and `Play.leave` acts at the last step's time.
        match.press([], _InLoggedOrder(), out)
    match record["event"]:
        case "press" if all(press.seat in match.play.points for press in presses):
            match.press(list(presses), _InLoggedOrder(), out)
        case "pause":
            match.pause(out)
        case "resume":
            match.resume(out)
        case "leave":
            match.leave(seat, out)
        case "end" if record.get("kept") is True:
            match.keep(out)
        case "end":
            match.give_up(out)


def _press(name: str, value: Any) -> Press:
    seat, button = checks.list_of(lambda _, part: part, most=2, least=2)(name, value)
    return Press(checks.seat(name, seat), checks.one_of(BUTTONS)(name, button))

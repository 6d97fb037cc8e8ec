"""Plays a logged race again: its dice and its presses go in, and the same events must come out."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random

from dicetower.console.match import Match
from dicetower.console.output import Output
from dicetower.games import race
from dicetower.games.race.formats import read_pace, read_position, read_terms
from dicetower.games.race.levelling import Terms
from dicetower.games.race.play import Race
from dicetower.kit.checks import BadData
from dicetower.kit.events import Timed
from dicetower.kit.log import to_record
from dicetower.kit.seats import SEATS, Button, Press, Seat
from dicetower.rules import Charm, IllegalMove, Position
from dicetower_host.sim.log_reader import Differs, Line, damaged

_NO_TIES = Random(0)  # It is never drawn on, since a log's presses come one at a time.
_UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class _LogEnded(Exception):
    """The game wants dice that the log does not have."""


class _LoggedChance:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lucky: deque[Charm] = deque()
        self._faces: deque[tuple[Charm, ...]] = deque()
        for number, record in lines:
            try:
                if record["event"] == "round":
                    self._lucky.append(Charm(record["lucky"]))
                elif record["event"] == "roll":
                    self._faces.append(tuple(map(Charm, record["faces"])))
            except _UNREADABLE as error:
                raise damaged(number, "does not name its charms") from error

    def lucky(self) -> Charm:
        if not self._lucky:
            raise _LogEnded
        return self._lucky.popleft()

    def faces(self, dice: int) -> tuple[Charm, ...]:
        if not self._faces:
            raise _LogEnded
        # A roll of the wrong size is put right, so that it shows as a difference.
        return (self._faces.popleft() + (Charm.CLOVER,) * dice)[:dice]


class _LoggedTerms:
    """Levelling also knew of earlier games, so its choices are taken from the log."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._rounds = deque(line for line in lines if line.record["event"] == "round")

    def terms(self, position: Position, handicap_ms: Mapping[Seat, int]) -> Terms:
        if not self._rounds:
            raise _LogEnded
        number, record = self._rounds.popleft()
        try:
            return read_terms(record, position)
        except BadData as error:
            raise damaged(number, "does not give each seat's dice and delay") from error


def replay_race(lines: Sequence[Line]) -> list[Timed]:
    """Return the events of one game, played again. It may stop short, as a party can."""
    if len(lines) < 3:
        return []
    out = Output()
    match, events = _begin(lines, out), out.events
    for index, line in enumerate(lines):
        try:
            if len(events) <= index:
                match.advance(line.ms, out)
            if len(events) <= index:
                _act(match, line, out)
        except (_LogEnded, IllegalMove):
            _collect(match, out)
        replayed = to_record(*events[index]) if index < len(events) else None
        if replayed is None or any(line.record.get(key) != replayed[key] for key in replayed):
            raise Differs(line, replayed)
    return events[: len(lines)]


def _collect(match: Match, out: Output) -> None:
    """Get the events of a step that broke off, since other things may have happened in it first."""
    for _ in SEATS:  # At worst, each seat's roll breaks it off once more.
        with suppress(_LogEnded, IllegalMove):
            match.advance(match.now, out)
            match.press([], _NO_TIES, out)
            break


def _begin(lines: Sequence[Line], out: Output) -> Match:
    (game_line, game), (pace_line, pace), *_ = lines
    try:
        position = read_position(game)
    except _UNREADABLE as error:
        raise damaged(game_line, "does not give the seats and the deal") from error
    try:
        timing = read_pace(pace, position.seats)
    except _UNREADABLE as error:
        raise damaged(pace_line, "is not the `pace` event that follows `game`") from error
    try:
        play = Race(
            position, _LoggedChance(lines), timing, {}, is_replay=True, terms=_LoggedTerms(lines)
        )
        return Match(race.GAME, play, 0, out)
    except _LogEnded:
        raise Differs(lines[2], None) from None


def _act(match: Match, line: Line, out: Output) -> None:
    """Do what a person must have done to cause this line."""
    record = line.record
    try:
        match record["event"]:
            case "roll":
                match.press([Press(int(record["seat"]), Button.ROLL)], _NO_TIES, out)
            case "place" | "miss":
                match.press([Press(int(record["seat"]), Button(record["button"]))], _NO_TIES, out)
            case "pause":
                match.pause(out)
            case "resume":
                match.resume(out)
            case "leave":
                match.leave(int(record["seat"]), out)
            case "end" if record.get("kept") is True:
                match.keep(out)
            case "end":
                match.give_up(out)
    except _UNREADABLE as error:
        raise damaged(line.number, "does not name its seat and button") from error

"""Plays a logged game again: its dice and its presses go in, and the same events must come out."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from dicetower.console.log_format import Record, read_position, to_record
from dicetower.console.match import Match, Timed
from dicetower.console.pace import Pace
from dicetower.rules import Button, Charm, IllegalMove
from dicetower.rules.events import Awarded, GameEnded
from dicetower_host.sim.log_reader import Line, damaged

_UNREADABLE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)


class Differs(Exception):
    """The log says something that the rules do not."""

    def __init__(self, line: Line, replayed: Record | None) -> None:
        super().__init__(
            f"Line {line.number} does not follow from the lines before it.\n"
            f"  The log:    {json.dumps(line.record)[:400]}\n"
            f"  The replay: {json.dumps(replayed) if replayed else 'nothing happens'}"
        )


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


def replay(lines: Sequence[Line]) -> list[Timed]:
    """Return the events of one game, played again. It may stop short, as a party can."""
    if len(lines) < 3:
        return []
    match = _begin(lines)
    for index, line in enumerate(lines):
        with suppress(_LogEnded, IllegalMove):
            if len(match.events) <= index:
                match.advance(line.ms)
            if len(match.events) <= index:
                _act(match, line)
        replayed = to_record(*match.events[index]) if index < len(match.events) else None
        if replayed is None or any(line.record.get(key) != replayed[key] for key in replayed):
            raise Differs(line, replayed)
    return match.events[: len(lines)]


def describe(story: Sequence[Timed]) -> str:
    rounds = sum(type(event) is Awarded for _, event in story)
    match story[-1][1] if story else None:
        case GameEnded(winners) if winners:
            outcome = " and ".join(f"seat {seat}" for seat in winners) + " won"
        case GameEnded():
            outcome = "given up"
        case _:
            outcome = "the log stops before the end"
    return f"{rounds} round{'s' * (rounds != 1)}, {outcome}."


def _begin(lines: Sequence[Line]) -> Match:
    (game_line, game), (pace_line, pace), *_ = lines
    try:
        position = read_position(game)
    except _UNREADABLE as error:
        raise damaged(game_line, "does not give the seats and the deal") from error
    try:
        tumble_ms = {seat: int(pace["tumble_ms"][str(seat)]) for seat in position.seats}
        timing = Pace(tumble_ms, int(pace["miss_lock_ms"]))
    except _UNREADABLE as error:
        raise damaged(pace_line, "is not the `pace` event that follows `game`") from error
    try:
        return Match(position, _LoggedChance(lines), timing, 0)
    except _LogEnded:
        raise Differs(lines[2], None) from None


def _act(match: Match, line: Line) -> None:
    """Do what a person must have done to cause this line."""
    record = line.record
    try:
        match record["event"]:
            case "roll":
                match.press(int(record["seat"]), Button.ROLL)
            case "place" | "miss":
                match.press(int(record["seat"]), Button(record["button"]))
            case "pause":
                match.pause()
            case "resume":
                match.resume()
            case "leave":
                match.leave(int(record["seat"]))
            case "end":
                match.give_up()
    except _UNREADABLE as error:
        raise damaged(line.number, "does not name its seat and button") from error

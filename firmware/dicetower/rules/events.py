"""What happens in a game, in the order that it happens. The log holds one of these a line."""

from collections.abc import Mapping
from dataclasses import dataclass

from dicetower.rules.charms import Button, Card, Charm, Seat
from dicetower.rules.position import Position


class Event:
    __slots__ = ()


@dataclass(frozen=True, slots=True)
class GameBegan(Event):
    position: Position


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    lucky: Charm
    cards: Mapping[Seat, Card]


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    seat: Seat
    faces: tuple[Charm, ...]


@dataclass(frozen=True, slots=True)
class Placed(Event):
    seat: Seat
    button: Button
    charm: Charm
    count: int
    to: Seat | None  # None is the depot


@dataclass(frozen=True, slots=True)
class Missed(Event):
    seat: Seat
    button: Button


@dataclass(frozen=True, slots=True)
class Stopped(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class Awarded(Event):
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class SeatLeft(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    winners: tuple[Seat, ...]  # nobody, if the game was not played out

"""What happens in any game. The console reports these, and each game adds events of its own."""

from __future__ import annotations

from dataclasses import dataclass, field

from dicetower.kit.checks import Json
from dicetower.kit.seats import Press, Seat

__all__ = ["Event"]


class Event:
    """Something that happened in a game. Each kind is a frozen dataclass, and a line of the log."""

    __slots__ = ()


Timed = tuple[int, Event]  # milliseconds from the start of the game, pauses included


class Opening(Event):
    """The first event of a game's log."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class GameOpened(Opening):
    """A game began, or a saved one was carried on."""

    game: str
    seats: tuple[Seat, ...]
    setup: Json = field(default_factory=dict)  # whatever else it was started with


@dataclass(frozen=True, slots=True)
class Pressed(Event):
    """The presses of one step, in the order in which the game was given them."""

    presses: tuple[Press, ...]


@dataclass(frozen=True, slots=True)
class Drawn(Event):
    """The random numbers that a game has just taken."""

    values: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Paused(Event):
    """The game's clock stopped."""


@dataclass(frozen=True, slots=True)
class Resumed(Event):
    """A pause ended. The game may have a countdown before its clock runs again."""


@dataclass(frozen=True, slots=True)
class SeatLeft(Event):
    """A seat dropped out, and no bot took it."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    """The last event of a game's log. With no winners, this very class means it was given up."""

    winners: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class GameLost(GameEnded):
    """The game was played out, and everyone lost."""


@dataclass(frozen=True, slots=True)
class GameKept(GameEnded):
    """The game was broken off, and can be carried on."""

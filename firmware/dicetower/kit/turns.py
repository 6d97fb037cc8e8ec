"""Whose turn is next, and how long the table waits for them."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from dicetower.kit.seats import Seat


def after(seat: Seat, seats: Collection[Seat]) -> Seat:
    """Return the next of these seats clockwise. `seat` need not be one of them."""
    return min((each for each in seats if each > seat), default=min(seats))


class TimeOut:
    """The time to make a move. It is short for someone who seems to have walked off.

    Attributes:
        usual_ms: The time for a move.
        short_ms: The time for an absent seat, and the length of the countdown.
        absent: Add a seat whose time runs out, and discard it at its next press.
    """

    def __init__(self, usual_ms: int, short_ms: int) -> None:
        self.usual_ms, self.short_ms = usual_ms, short_ms
        self.absent: set[Seat] = set()

    def ms_for(self, seats: Iterable[Seat]) -> int:
        """Return how long to wait for these seats."""
        return self.short_ms if self.absent.issuperset(seats) else self.usual_ms

    def seconds_left(self, ms_left: int) -> int | None:
        """Return the figure of a countdown, once the time is nearly up."""
        return -(-ms_left // 1000) if ms_left <= self.short_ms else None

"""What the console is told about its buttons and cables."""

from typing import NamedTuple

from dicetower.rules import Button, Seat


class Press(NamedTuple):
    seat: Seat
    button: Button


class Controls(NamedTuple):
    """The state of every switch, debounced."""

    held: frozenset[Press] = frozenset()
    start: bool = False
    pads: frozenset[Seat] = frozenset()  # those that are plugged in

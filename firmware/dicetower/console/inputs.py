"""What the console is told about its buttons and cables."""

from typing import NamedTuple

from dicetower.rules import Button, Seat


class Press(NamedTuple):
    seat: Seat
    button: Button


Switch = Press | None  # None is `start`


def switch_name(switch: Switch) -> str:
    """Return a switch as the link and the logs write it."""
    return f"{switch.seat}:{switch.button}" if switch else "start"


class Controls(NamedTuple):
    """The state of every switch, debounced."""

    held: frozenset[Press] = frozenset()
    start: bool = False
    pads: frozenset[Seat] = frozenset()  # those that are plugged in

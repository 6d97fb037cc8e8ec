"""Seats, their buttons and their screens.

A `Seat` is a number from 1 to 12. Screen 0 is the tower's, and a pad's has its seat's number.
"""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from dicetower.kit.tidy_help import TidyEnum, tidy_help

__all__ = ["BUTTONS", "SEATS", "TOP_ROW", "TOWER", "USUAL_SEATS", "Button", "Press"]

Seat = int
SEATS: tuple[Seat, ...] = tuple(range(1, 13))  # clockwise, seen from above
USUAL_SEATS = SEATS[:6]  # of the boxed game, and of any game that does not ask for more

TOWER = 0  # the tower's screen; a pad's screen has its seat's number
SCREENS = (TOWER, *SEATS)


class Button(StrEnum, metaclass=TidyEnum):
    """One of a pad's four buttons: LEFT, DEPOT and RIGHT in a row, over the big ROLL."""

    ROLL = "roll"
    LEFT = "left"
    DEPOT = "depot"
    RIGHT = "right"


BUTTONS = tuple(Button)
TOP_ROW = (Button.LEFT, Button.DEPOT, Button.RIGHT)  # as they lie under the screen


@tidy_help
class Press(NamedTuple):
    """A button at a seat.

    Attributes:
        seat: From 1 to 12.
        button: A `Button`.
    """

    seat: Seat
    button: Button

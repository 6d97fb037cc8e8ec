"""Where each player is on the TV.

They sit clockwise round the near side of the table, and leave the far side open, as on a set. So
everyone's left neighbour is to the left or in the same column, but for the two at the ends:

    6   middle   1
    5   4    3   2
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from dicetower.kit.seats import Seat
from dicetower.kit.stage.things import SAFE, Box
from dicetower.kit.tidy_help import tidy_help

_CODE = 74  # pixels square
_IN_A_ROW = 4


@tidy_help
class Seating(NamedTuple):
    """The stage, shared out.

    Attributes:
        places: Each seat's own box, all of one size: from 192 by 124 for two or three players,
            and 144 by 124 for four to six, down to 144 by 64 for twelve.
        middle: What is left for the game: at least 288 by 200.
        code: The corner where the console may show the phones' code. Keep it clear.
    """

    places: Mapping[Seat, Box]
    middle: Box
    code: Box


def seating(seats: Iterable[Seat]) -> Seating:
    return _seating(tuple(sorted(seats)))


@lru_cache(maxsize=4)
def _seating(seats: tuple[Seat, ...]) -> Seating:
    count = len(seats)
    at_a_side = 0 if count < _IN_A_ROW else max((count - _IN_A_ROW + 1) // 2, 1)
    in_front = count - 2 * at_a_side
    width = SAFE.width // (3 if count <= 3 else _IN_A_ROW)
    height = min(SAFE.height // (at_a_side + 1), (SAFE.height - _CODE) // 2 - 1)
    front_y = SAFE.bottom - height
    spare = SAFE.width - in_front * width
    inset, gap = (
        (0, spare // (in_front - 1)) if count > _IN_A_ROW else (spare // (in_front + 1),) * 2
    )
    front = [(SAFE.right - inset - width - n * (width + gap), front_y) for n in range(in_front)]
    side_ys = [front_y - (n + 1) * height for n in range(at_a_side)]
    right = [(SAFE.right - width, y) for y in reversed(side_ys)]
    corners = [*right, *front, *((SAFE.x, y) for y in side_ys)]
    margin = width if at_a_side else 0
    middle = Box(SAFE.x + margin, SAFE.y, SAFE.width - 2 * margin, front_y - SAFE.y)
    code = Box((middle if at_a_side > 1 else SAFE).right - _CODE, SAFE.y, _CODE, _CODE)
    places = {seat: Box(x, y, width, height) for seat, (x, y) in zip(seats, corners, strict=True)}
    return Seating(places, middle, code)

"""Where everything lies on the table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dicetower.kit.seats import Seat
from dicetower.kit.stage import Box, props, seating

Point = tuple[int, int]

_DIE_SIZES: tuple[props.DieSize, ...] = (48, 32, 24, 16)


class Place(NamedTuple):
    """One player's share of the table."""

    box: Box
    card: Box
    tray: Box  # where the hand is rolled
    pile: Point  # where passed dice land on the card
    is_on_tv: bool  # the player has no other screen


class Layout(NamedTuple):
    """The places, and the middles of what stands between them."""

    places: Mapping[Seat, Place]
    tower: Point
    lucky: Point
    depot: Point
    sign: Box
    ends: tuple[tuple[Seat | None, Point], ...]  # where dice land: for None, in the depot


@lru_cache(maxsize=4)
def layout(seats: tuple[Seat, ...], on_tv: tuple[Seat, ...]) -> Layout:
    boxes, middle, _ = seating(seats)
    x, spread = middle.centre[0], min(middle.width // 2 - 39, 160)
    places = {seat: place_in(box, seat in on_tv) for seat, box in boxes.items()}
    sign = Box(x - spread + 41, 20, 2 * spread - 82, 76)
    ends = ((None, (x + spread, 164)), *((seat, place.pile) for seat, place in places.items()))
    return Layout(places, (x - spread, 120), (x, 150), (x + spread, 174), sign, ends)


def place_in(box: Box, is_on_tv: bool) -> Place:
    x, y, width, height = box.inset(3)
    height -= props.NAME_HEIGHT - 2
    card = Box(x, y, width, 32 if height > 60 else 18)
    tray = Box(x, card.bottom, width, height - card.height)
    # With no pad to look at, the lucky charm is on the card too, and the pile makes way for it.
    beside_lucky = (width - 112) // 2 if is_on_tv else 0
    return Place(box, card, tray, (card.centre[0] + beside_lucky, card.centre[1]), is_on_tv)


@lru_cache(maxsize=128)
def slots(tray: Box, dice: int) -> tuple[props.DieSize, tuple[Point, ...]]:
    """Return the largest size at which so many dice fit, and the middle of each."""
    for size in _DIE_SIZES:
        pitch = size - 2 if size == 48 else size + 1  # The usual three may touch, to stay large.
        rows = max(-(-dice // max(tray.width // pitch, 1)), 1)
        if rows * (size + 1) - 1 <= tray.height:
            break
    else:  # In the smallest places, they overlap.
        rows = max(tray.height // size, 1)
    across = max(-(-dice // rows), 1)
    step_x = min(size + size // 4, (tray.width - size) // max(across - 1, 1))
    step_y = min(size + 3, tray.height // rows)
    x, y = tray.centre
    left, top = x - (across - 1) * step_x // 2, y - (rows - 1) * step_y // 2
    return size, tuple(
        (left + n % across * step_x, top + n // across * step_y) for n in range(dice)
    )

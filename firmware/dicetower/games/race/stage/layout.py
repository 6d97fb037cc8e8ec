"""Where everything lies on the table."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from dicetower.kit.seats import Seat
from dicetower.kit.stage import Box, props, seating
from dicetower.rules.house import MOST_BOXED_PLAYERS

Point = tuple[int, int]

_DIE_SIZES: tuple[props.DieSize, ...] = (48, 32, 24, 16)
_LOW_PLACE = 100  # pixels; from nine players up, a place is lower than this


class Place(NamedTuple):
    """One player's share of the table."""

    box: Box
    card: Box
    tray: Box  # where the hand is rolled
    pile: Point  # where passed dice land on the card
    is_on_tv: bool  # the player has no other screen
    is_crowded: bool = False  # So many play that less may move, or the TV would drop frames.
    has_name: bool = True


class Layout(NamedTuple):
    """The places, and the middles of what stands between them."""

    places: Mapping[Seat, Place]
    tower: Point
    lucky: Point
    depot: Point
    sign: Box
    ends: tuple[tuple[Seat | None, Point], ...]  # where dice land: for None, in the depot
    has_room_for_a_burst: bool  # which the code would otherwise cut into


@lru_cache(maxsize=4)
def layout(seats: tuple[Seat, ...], on_tv: tuple[Seat, ...], is_at_speed: bool = True) -> Layout:
    """At speed, a player with only the TV and a low place gives up their name for larger dice."""
    boxes, middle, _ = seating(seats)
    x, spread = middle.centre[0], min(middle.width // 2 - 39, 160)
    is_crowded, places = len(seats) > MOST_BOXED_PLAYERS, {}
    for seat, box in boxes.items():
        has_name = not (is_at_speed and seat in on_tv and box.height < _LOW_PLACE)
        places[seat] = place_in(box, seat in on_tv, is_crowded, has_name)
    sign = Box(x - spread + 41, 20, 2 * spread - 82, 76)
    y = middle.bottom - 68  # A crowded table has a longer middle, with the code at its top.
    ends = ((None, (x + spread, y + 14)), *((seat, place.pile) for seat, place in places.items()))
    has_room = not is_crowded or y > 190
    return Layout(places, (x - spread, 120), (x, y), (x + spread, y + 24), sign, ends, has_room)


def place_in(box: Box, is_on_tv: bool, is_crowded: bool = False, has_name: bool = True) -> Place:
    x, y, width, height = box.inset(3)
    height -= props.NAME_HEIGHT - 2 if has_name else 0
    card = Box(x, y, width, 32 if box.height >= _LOW_PLACE else 18)
    tray = Box(x, card.bottom, width, height - card.height)
    # With no pad to look at, the lucky charm is on the card too, and the pile makes way for it.
    beside_lucky = (width - 112) // 2 if is_on_tv else 0
    pile = card.centre[0] + (beside_lucky if has_name else 26), card.centre[1]
    return Place(box, card, tray, pile, is_on_tv, is_crowded, has_name)


@lru_cache(maxsize=128)
def slots(tray: Box, dice: int) -> tuple[props.DieSize, tuple[Point, ...]]:
    """Return the largest size at which so many dice fit, and the middle of each."""
    for size in _DIE_SIZES:
        pitch = size - 2 if size == 48 else size + 1  # The usual three may touch, to stay large.
        if size == 24 and tray.height < 2 * size:  # With no second row, six may touch too.
            pitch = size - 1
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

"""Reads what a caller passes to the rules. A name such as "left" counts as the thing itself.

Each function returns the rules' own type, or raises a ValueError that names the value.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from dicetower.kit.seats import SEATS, Seat
from dicetower.rules.charms import CHARMS, Card, Charm

E = TypeVar("E", bound=StrEnum)

_CHARMS = {charm: charm for charm in CHARMS}  # much quicker than calling Charm


def read_member(kind: type[E], value: Any) -> E:
    try:
        return kind(value)
    except ValueError:
        what = kind.__name__.lower()
        raise ValueError(f"there is no {what} {value!r}: use one of {', '.join(kind)}") from None


def read_seat(value: Any) -> Seat:
    if isinstance(value, bool) or value not in SEATS:
        raise ValueError(f"there is no seat {value!r}: the seats are the numbers 1 to 12")
    return int(value)


def read_count(what: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < 0:
        raise ValueError(f"{what} is a whole number from 0 up, not {value!r}")
    return int(value)


def read_charms(values: Any) -> tuple[Charm, ...]:
    if type(values) is not tuple:
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(f"{values!r} is not a sequence of charms")
        values = tuple(values)
    try:
        return tuple([_CHARMS[value] for value in values])
    except (KeyError, TypeError):
        return tuple([read_member(Charm, value) for value in values])


def read_card(value: Any) -> Card:
    if type(value) is Card and type(value.left) is type(value.right) is Charm:
        return value
    # A set has no left and right.
    if isinstance(value, set | frozenset) or len(charms := read_charms(value)) != 2:
        raise ValueError(f"a card is a left charm and a right charm, not {value!r}")
    return Card(*charms)


def read_cards(cards: Any) -> dict[Seat, Card]:
    if not isinstance(cards, Mapping) or not cards:
        raise ValueError(f"cards maps each seat to its card, and cannot be {cards!r}")
    return {read_seat(seat): read_card(card) for seat, card in cards.items()}


def require_method(value: object, method: str, wanted: str) -> None:
    if not callable(getattr(value, method, None)):
        raise ValueError(f"{wanted}, not {value!r}")

"""The things on the table: charms and cards."""

from enum import StrEnum
from itertools import permutations
from typing import NamedTuple


class Charm(StrEnum):
    """One of the six faces of every die."""

    CLOVER = "clover"
    PIG = "pig"
    CAT = "cat"
    COIN = "coin"
    HORSESHOE = "horseshoe"
    HAMSA = "hamsa"


class Card(NamedTuple):
    """The charms that a player passes to the left and to the right."""

    left: Charm
    right: Charm


CHARMS = tuple(Charm)

# Every charm is on each side three times.
CARDS = tuple(Card(CHARMS[s], CHARMS[(s + step) % 6]) for step in (1, 2, 3) for s in range(6))
ALL_CARDS = tuple(Card(*pair) for pair in permutations(CHARMS, 2))

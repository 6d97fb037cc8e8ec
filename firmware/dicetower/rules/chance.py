"""Where the dice get their faces."""

from random import Random
from typing import Protocol

from dicetower.rules.charms import CHARMS, Charm


class Chance(Protocol):
    def lucky(self) -> Charm:
        """Throw the yellow die."""

    def faces(self, dice: int) -> tuple[Charm, ...]:
        """Roll some small dice."""


class RandomChance:
    """Fair dice."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def lucky(self) -> Charm:
        return self._random.choice(CHARMS)

    def faces(self, dice: int) -> tuple[Charm, ...]:
        return tuple(self._random.choices(CHARMS, k=dice))

"""Dice that tumble when they are rolled, and can be held back from the next roll."""

from __future__ import annotations

from random import Random

from dicetower.kit.timing import frames


class Tumble:
    """The time for which rolled dice are in the air.

    Attributes:
        ms: How long the dice are in the air.
        began: When they were last rolled.
    """

    def __init__(self, ms: int) -> None:
        self.ms, self.began = ms, -ms

    def frame(self, now: int) -> int | None:
        """Return the frame of the animation, or None if the dice lie still."""
        return frames(now - self.began) if now - self.began < self.ms else None


class Cup:
    """One player's dice. Faces count from 1, and 0 has not been rolled.

    A held die stays held through every roll, so take a new cup for each turn.

    Attributes:
        faces: A list, with what each die shows or will land on.
        held: A list, with whether each die stays out of the next roll.
        sides: Of each die.
        tumble: The `Tumble` of the last roll.
    """

    def __init__(self, count: int, sides: int = 6, tumble_ms: int = 400) -> None:
        self.sides, self.tumble = sides, Tumble(tumble_ms)
        self.faces, self.held = [0] * count, [False] * count

    def roll(self, random: Random, now: int) -> None:
        self.tumble.began = now
        for die, is_held in enumerate(self.held):
            if not is_held:
                self.faces[die] = random.randint(1, self.sides)

    def hold(self, die: int) -> None:
        """Hold a die that has been rolled, or let a held one go."""
        self.held[die] = bool(self.faces[die]) and not self.held[die]

    def shown(self, now: int) -> tuple[int, ...]:
        """Return the faces for a view, with 0 for each die that is in the air."""
        is_still = self.tumble.frame(now) is None
        return tuple(face * (is_still or self.held[die]) for die, face in enumerate(self.faces))

"""Where a race has got to: its phase, and what each seat is in the middle of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from dicetower.games.race.levelling import Terms
from dicetower.games.race.pace import GO_MS, RELAXED, Pace
from dicetower.kit.seats import Button, Seat
from dicetower.rules import Charm, Game
from dicetower.rules.events import Placed


class Phase(StrEnum):
    """The parts of a round, in their order."""

    THROW = "throw"
    COUNTDOWN = "countdown"
    RACE = "race"
    STOP = "stop"
    LAST_ROLLS = "last_rolls"
    AWARD = "award"
    OVER = "over"


class Sent(NamedTuple):
    """Dice that have left a hand, when they left, and the roll that they were part of."""

    placed: Placed
    at: int
    rolled: tuple[Charm, ...]


@dataclass(slots=True)
class Pad:
    """The timers of one seat, in played milliseconds."""

    rolled_at: int = 0
    lands_at: int = 0
    locked_until: int = 0
    missed: Button = Button.DEPOT
    rolled: tuple[Charm, ...] = ()  # the latest roll, with the dice that have since been placed
    sent: tuple[Sent, ...] = ()  # the latest few, which may still be in the air
    placed_at: int = 0
    passed_at: tuple[int, ...] = ()  # a time for each die that was passed here since that roll
    is_absent: bool = False  # it has been rolled for, and has pressed nothing since


class RaceState:
    """All that the screens are drawn from."""

    game: Game
    pace: Pace
    pads: dict[Seat, Pad]
    terms: Terms | None = None  # of this round, if the game has levelling
    interval = RELAXED  # the times that lead up to this round
    card_winners: tuple[Seat, ...] = ()  # of the latest award
    banked_at: tuple[int, ...] = ()  # a time for each die in the depot
    clock = 0
    phase = Phase.THROW
    phase_began = 0
    landed_at: int | None = None  # the lucky die, which begins the count

    @property
    def count(self) -> int | None:
        """The number being counted before a race, or 0 as the race begins."""
        elapsed = self.clock - self.phase_began
        if self.phase is Phase.COUNTDOWN and elapsed >= self.interval.reveal_ms:
            return 3 - (elapsed - self.interval.reveal_ms) // self.interval.count_ms
        if self.phase is Phase.RACE and elapsed < GO_MS:
            return 0
        return None

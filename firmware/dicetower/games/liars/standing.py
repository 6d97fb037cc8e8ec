"""How a game stands between two rounds."""

from dataclasses import dataclass
from typing import Self

from dicetower.kit import checks
from dicetower.kit.checks import Json
from dicetower.kit.game import Setup
from dicetower.kit.seats import SEATS, USUAL_SEATS, Seat
from dicetower.kit.turns import after

USUAL_DICE, FEWER_DICE = 5, 2

_COUNTS = checks.by_seat(checks.whole(0, 100_000))
_CHECKPOINT = checks.record(
    round=checks.whole(1, 999),
    opener=checks.seat,
    dice=checks.by_seat(checks.whole(0, USUAL_DICE)),
    outlasted=checks.by_seat(checks.whole(0, len(SEATS))),
    caught=_COUNTS,
    bluffs=_COUNTS,
)


def starting_dice(players: int) -> int:
    """Each round takes only one die away, so a large table starts with fewer each."""
    return USUAL_DICE if players <= len(USUAL_SEATS) else FEWER_DICE


@dataclass
class Standing:
    """Each mapping has every seat, those who have no dice left too."""

    round_number: int
    opener: Seat
    dice: dict[Seat, int]
    outlasted: dict[Seat, int]  # how many went out before each; these are the game's points
    caught: dict[Seat, int]  # lies that each has called
    bluffs: dict[Seat, int]  # false bids that each has got away with

    @classmethod
    def at_the_start(cls, setup: Setup) -> Self:
        dice = dict.fromkeys(setup.seats, starting_dice(len(setup.seats)))
        none = dict.fromkeys(setup.seats, 0)
        return cls(1, setup.dice.choice(setup.seats), dice, none, none.copy(), none.copy())

    @classmethod
    def read(cls, checkpoint: Json) -> Self:
        keys = _CHECKPOINT("The checkpoint", checkpoint)
        counts = [keys[name] for name in ("dice", "outlasted", "caught", "bluffs")]
        standing = cls(keys["round"], keys["opener"], *counts)
        if any(each.keys() != standing.dice.keys() for each in counts):
            raise checks.BadData("Each count has the same seats.")
        if len(standing.still_in) < 2 or standing.opener not in standing.still_in:
            raise checks.BadData("Two seats have dice, and one of them opens.")
        if max(standing.dice.values()) > starting_dice(len(standing.dice)):
            raise checks.BadData("No seat has more dice than it started with.")
        return standing

    def saved(self) -> Json:
        counts = {name: getattr(self, name) for name in ("dice", "outlasted", "caught", "bluffs")}
        by_seat = {name: {str(s): n for s, n in each.items()} for name, each in counts.items()}
        return {"round": self.round_number, "opener": self.opener, **by_seat}

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat in sorted(self.dice) if self.dice[seat]]

    def lose_a_die(self, loser: Seat) -> None:
        """The loser opens the next round or, if that was their last die, the seat after them."""
        self.dice[loser] -= 1
        self.round_number += 1
        self.opener = loser if self.dice[loser] else after(loser, self.still_in)
        if not self.dice[loser]:
            self._outlast()

    def remove(self, seat: Seat) -> None:
        had_dice = self.dice[seat]
        for counts in (self.dice, self.outlasted, self.caught, self.bluffs):
            del counts[seat]
        if had_dice:
            self._outlast()
        if self.opener == seat:
            self.opener = after(seat, self.still_in)

    def _outlast(self) -> None:
        for seat in self.still_in:
            self.outlasted[seat] += 1

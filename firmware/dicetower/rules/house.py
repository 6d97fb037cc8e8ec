"""House rules: our own ways of changing the boxed game."""

from dataclasses import dataclass

from dicetower.rules.arguments import read_count

MOST_BOXED_PLAYERS = 6
STARTING_DICE = 3
CARDS_TO_WIN = 3
LAST_ROLLS = 3
MOST_DICE_IN_A_ROLL = 18  # all that the box has, and all that a pad can show

RANGES = {"dice": (1, 9), "cards_to_win": (1, 15), "last_rolls": (0, 5)}


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The numbers that a game is played by. The defaults are the box's."""

    dice: int = STARTING_DICE
    cards_to_win: int = CARDS_TO_WIN  # The long game takes no notice of this.
    last_rolls: int = LAST_ROLLS
    levelling: bool = False  # seats may start a round with more dice, or fewer
    tie_break: bool = False  # those who would share the win race once more
    all_cards: bool = False  # the deck has all 30 pairs of charms, as it must for more than six

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            if not least <= read_count(name, value := getattr(self, name)) <= most:
                raise ValueError(f"{name} is a whole number from {least} to {most}, not {value!r}")
        for name in ("levelling", "tie_break", "all_cards"):
            if not isinstance(value := getattr(self, name), bool):
                raise ValueError(f"{name} is True or False, not {value!r}")


BOXED = HouseRules()
PARTY = HouseRules(dice=8, cards_to_win=8, levelling=True)

# For seven to twelve, chosen by playing bots against each other. With more than five dice,
# levelling favours the slow at such a table, and a hand on the TV grows too small to read.
LARGE_TABLE = HouseRules(all_cards=True)
LARGE_PARTY = HouseRules(dice=5, cards_to_win=9, levelling=True, all_cards=True)

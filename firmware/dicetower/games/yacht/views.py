"""What the screens show, and the presses that lead from there to a die or a box."""

from enum import Enum, auto
from typing import NamedTuple

from dicetower.games.yacht.boxes import DICE, ROLLS, Card, Faces, open_boxes, richest
from dicetower.kit.cursor import moves
from dicetower.kit.seats import Button, Seat
from dicetower.kit.views import Player, View


class Step(Enum):
    """How far a turn has got. A box takes `depot` and then `roll`, so no one button fills it."""

    ROLL = auto()
    HOLD = auto()  # The cursor is on a die or, after the last of them, on the way to the card.
    PICK = auto()  # The cursor is on an open box.
    CONFIRM = auto()
    DONE = auto()


class Hand(NamedTuple):
    """One player's card and turn. It is no secret."""

    card: Card
    step: Step = Step.ROLL
    faces: Faces = (0,) * DICE  # 0 is in the air, or not yet rolled
    held: tuple[bool, ...] = (False,) * DICE
    rolls: int = 0
    cursor: int = 0  # a die or a box

    @property
    def is_rolling(self) -> bool:
        return self.rolls > 0 and 0 in self.faces

    def to_dice(self) -> tuple[Button, ...]:
        """Return the presses that leave the card. The cursor is then on the first die."""
        ways = {Step.PICK: (Button.ROLL,), Step.CONFIRM: (Button.DEPOT, Button.ROLL)}
        return ways.get(self.step, ())

    def to_hold(self, die: int) -> tuple[Button, ...]:
        """Return the presses that hold a die or let it go, if it can be."""
        if self.step in (Step.ROLL, Step.DONE) or self.is_rolling or self.rolls == ROLLS:
            return ()
        start = self.cursor if self.step is Step.HOLD else 0
        return (*self.to_dice(), *moves(die - start), Button.DEPOT)

    def to_fill(self, box: int) -> tuple[Button, ...]:
        """Return the presses that fill a box, if it can be."""
        if self.step in (Step.ROLL, Step.DONE) or self.is_rolling or self.card[box] is not None:
            return ()
        way: tuple[Button, ...] = ()
        start, boxes = self.cursor, open_boxes(self.card)
        if self.step is Step.HOLD:
            way, start = (*moves(DICE - start), Button.DEPOT), richest(self.card, self.faces)
        elif self.step is Step.CONFIRM:
            if box == start:
                return (Button.ROLL,)
            way = (Button.DEPOT,)
        return (*way, *moves(boxes.index(box) - boxes.index(start)), Button.DEPOT, Button.ROLL)


class PadYacht(View):
    """One player's dice and card."""

    round_number: int
    player: Player
    hand: Hand
    best_rival: int | None = None
    seconds_left: int | None = None  # once the time is nearly over
    frame: int = 0  # of a tumble


class TowerYacht(View):
    """The round, everyone's points, and who is still thinking."""

    round_number: int
    players: tuple[Player, ...]
    thinking: tuple[Seat, ...]
    sailors: tuple[Seat, ...] = ()  # who have scored a Yacht in this round
    seconds_left: int | None = None


class Lesson(View):
    """One of the rules."""

    page: int


class Practice(View):
    """A step of the practice round."""

    step: int

"""Free roll in words."""

from dicetower.games.free_roll.views import KIND, KINDS, MOST_DICE, PadFreeRoll, TowerFreeRoll
from dicetower.kit.cursor import listed, moves
from dicetower.kit.drawing.dice import CHARM_NAMES
from dicetower.kit.panels import Choice, Die, Label, Panel, Row, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import Player


def _kind(_: Wording, sides: int | None) -> str:
    return _("{sides} sides", sides=sides) if sides else _("Charm dice")


@describes(PadFreeRoll)
def pad(_: Wording, view: PadFreeRoll) -> Panel:
    count, is_still = len(view.faces), view.tumble is None
    dice = tuple(
        Die(_face(face, view.sides), not (is_still or is_held), is_held)
        for face, is_held in zip(view.faces, view.held, strict=True)
    )
    heading = _("Total: {total}", total=view.total) if view.total else _("Free roll")
    items = _items(_, view, dice)
    before, item, after = (items[(view.cursor + step) % len(items)] for step in (-1, 0, 1))
    to_kinds, place = moves(count + KIND - view.cursor), KINDS.index(view.sides)
    kinds = [
        Choice(_kind(_, sides), to_kinds + (Button.DEPOT,) * turns, _("Change to"))
        for index, sides in enumerate(KINDS)
        if (turns := (index - place) % len(KINDS))
    ]
    items[count + KIND] = Choice("", ())  # Each kind has a choice of its own instead.
    choices = (*listed(items, view.cursor), *kinds)
    return Panel(
        heading,
        (_("Dice: {count}", count=count) + f" ({_kind(_, view.sides)})",),
        dice,
        # The choices keep their places through a tumble, though none can be made.
        choices=choices if is_still else tuple(each._replace(presses=()) for each in choices),
        left=Label(_("Move left"), before.words),
        right=Label(_("Move right"), after.words),
        depot=Label(item.words, face=item.face, is_waiting=not is_still) if item.presses else None,
        roll=Label(_("Roll the dice"), is_next=True, is_waiting=not is_still),
    )


def _face(face: int, sides: int | None) -> str:
    if not face:
        return ""
    return str(face) if sides else CHARM_NAMES[face - 1]


def _items(_: Wording, view: PadFreeRoll, dice: tuple[Die, ...]) -> list[Choice]:
    """Return what `depot` does at each place of the cursor."""
    depot, items = (Button.DEPOT,), []
    for number, die in enumerate(dice, 1):
        words = _("Let go of die {number}") if die.is_held else _("Hold die {number}")
        presses = depot if die.face or die.is_tumbling else ()
        item = Choice(words.format(number=number), presses, _("Your dice"), face=die.face)
        items.append(item._replace(is_current=die.is_held))
    has_spare = len(dice) > 1 and not all(view.held)
    return [
        *items,
        Choice(_("One die fewer"), depot if has_spare else (), _("How many")),
        Choice(_("Change the kind of dice"), depot),
        Choice(_("One die more"), depot if len(dice) < MOST_DICE else (), _("How many")),
    ]


@describes(TowerFreeRoll)
def tower(_: Wording, view: TowerFreeRoll) -> Panel:
    totals = enumerate(view.totals, 1)
    rows = tuple(Row(_.text(Player(seat)), str(total)) for seat, total in totals if total)
    sentences = (_("Dice for any game"),)
    return Panel(_("Free roll"), sentences, rows=rows)

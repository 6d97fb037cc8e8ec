"""A turn in words. The dice and the boxes keep their places, whether or not they can be tapped."""

from dicetower.games.yacht import views
from dicetower.games.yacht.boxes import DICE, NAMES, ROLLS, ROUNDS, open_boxes, scores
from dicetower.games.yacht.views import Hand, Step
from dicetower.kit.panels import Choice, Die, Label, Panel, Row, Wording, describes


def round_words(_: Wording, number: int) -> str:
    return _("Round {number} of {rounds}", number=number, rounds=ROUNDS)


@describes(views.TowerYacht)
def tower(_: Wording, view: views.TowerYacht) -> Panel:
    rows = tuple(
        Row(
            _("{name} is choosing", name=each) if each.seat in view.thinking else _.text(each),
            str(each.cards_won),
        )
        for each in sorted(view.players, key=lambda each: -each.cards_won)
    )
    sailors = [each for each in view.players if each.seat in view.sailors]
    news = (_("A Yacht for {names}!", names=sailors),) if sailors else ()
    return Panel(round_words(_, view.round_number), news, rows=rows)


def _choices(_: Wording, hand: Hand) -> tuple[Choice, ...]:
    choices = []
    for die, face in enumerate(hand.faces):
        shown = Die(str(face or ""), hand.is_rolling and not face, hand.held[die])
        choices.append(Choice(_("Die {number}", number=die + 1), hand.to_hold(die), die=shown))
    for box, points in enumerate(hand.card):
        presses = hand.to_fill(box)
        figure = (
            f"+{scores(hand.faces)[box]}" if presses else "" if points is None else f"✓{points}"
        )
        is_current = box == hand.cursor and hand.step is not Step.HOLD and all(hand.faces)
        choices.append(Choice(_.text(NAMES[box]), presses, "", figure, is_current=is_current))
    return tuple(each._replace(is_locked=not each.presses) for each in choices)


def _with_labels(_: Wording, hand: Hand, panel: Panel) -> Panel:
    box, to_card = _.text(NAMES[hand.cursor]), Label(_("Score card"))
    if hand.step is Step.ROLL or hand.is_rolling:
        roll = Label(_("Roll"), is_next=not hand.rolls, is_waiting=hand.is_rolling)
        return panel._replace(roll=roll)
    if hand.step is Step.CONFIRM:
        return panel._replace(depot=Label(_("Not this box")), roll=Label(_("Fill it"), box))
    if hand.step is Step.HOLD or len(open_boxes(hand.card)) > 1:
        panel = panel._replace(left=Label(_("Previous")), right=Label(_("Next")))
    if hand.step is Step.PICK:
        back = Label(_("Back to the dice")) if hand.rolls < ROLLS else None
        return panel._replace(depot=Label(_("This box"), box), roll=back)
    depot, left = to_card, _("Rolls left: {rolls}", rolls=ROLLS - hand.rolls)
    if hand.cursor < DICE:
        words = _("Let it go") if hand.held[hand.cursor] else _("Hold it")
        depot = Label(words, _("Die {number}", number=hand.cursor + 1))
    return panel._replace(depot=depot, roll=to_card if all(hand.held) else Label(_("Roll"), left))


@describes(views.PadYacht)
def pad(_: Wording, view: views.PadYacht) -> Panel:
    hand, mine = view.hand, view.player.cards_won
    standing = _("Points: {count}", count=mine)
    if view.best_rival is not None:
        standing = _("You {mine}, best rival {theirs}", mine=mine, theirs=view.best_rival)
    if hand.step is Step.DONE:
        heading = _("{box}: {points}", box=NAMES[hand.cursor], points=hand.card[hand.cursor])
        return Panel(heading, (standing,), choices=_choices(_, hand))
    if hand.step is Step.ROLL:
        heading = spoken = round_words(_, view.round_number)
    elif hand.is_rolling:
        heading = spoken = _("The dice are rolling")
    else:
        heading = _("Hold dice, or fill a box") if hand.rolls < ROLLS else _("Fill a box")
        spoken = f"{', '.join(map(str, hand.faces))}. {heading}"
    if view.seconds_left is not None:
        standing = _("Seconds left: {count}", count=view.seconds_left)
        spoken = spoken + ". " + _("Any button gives more time.")
    # The call takes a line of the page, so it goes before there is a box to move under a finger.
    is_called = hand.step is Step.ROLL
    panel = Panel(heading, (standing,), choices=_choices(_, hand), spoken=spoken)
    return _with_labels(_, hand, panel._replace(is_your_turn=is_called))

"""The rules in words and in four pictures, and a practice round."""

from dicetower.games.liars import views
from dicetower.games.liars.bids import Bid
from dicetower.games.liars.panels import bid_words, dice_of
from dicetower.games.liars.screens import art, draw_bid, draw_hand, draw_liar
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.parts import button_labels, rule
from dicetower.kit.game import Setup
from dicetower.kit.panels import Panel, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import phrase
from dicetower.kit.walkthrough import Walkthrough, step_panel

LESSONS = tuple(map(views.Lesson, range(4)))
PRACTICE_BUTTONS = (Button.RIGHT, Button.ROLL, Button.DEPOT, Button.ROLL)

RULES = (
    phrase(
        "Everyone starts with five dice, or two if more than six play, and sees only their own."
    ),
    phrase(
        "A bid such as 3 fours says that the whole table has at least that many. "
        "Ones count as any face, and cannot be bid."
    ),
    phrase(
        "In your turn, bid more dice, or as many of a higher face. "
        "Or call the last bid a lie, and all the dice are counted."
    ),
    phrase(
        "If there are too few, the bidder loses a die. Otherwise the caller does. "
        "Everyone rolls again, and the last with dice wins."
    ),
    phrase("After 45 seconds with no press, the console moves for you."),
)

MOTTOES = (
    phrase("Only you see your dice. Keep them hidden!"),
    phrase("Bid on all the dice at the table. Ones are wild"),
    phrase("In your turn, bid higher, or call a lie"),
    phrase("Whoever is wrong loses a die"),
)
HAND, _COUNTED_FACES = (1, 2, 4, 4, 6), (4, 4, 5, 5)


def practice(setup: Setup) -> Walkthrough:
    return Walkthrough([(views.Practice(n), button) for n, button in enumerate(PRACTICE_BUTTONS)])


@draws(views.Lesson)
def lesson(canvas: Canvas, view: views.Lesson) -> None:
    _ = canvas.gettext
    if view.page == 0:
        canvas.draw(art("beaker"), 2, 1)
        draw_hand(canvas, HAND, 42, 12)
    elif view.page == 1:
        draw_bid(canvas, Bid(3, 4), 0)
        draw_hand(canvas, HAND, 22, 21, face=4)
    elif view.page == 2:
        draw_bid(canvas, Bid(3, 4), 10, (0, 56))
        canvas.headline("▶", 12)
        draw_bid(canvas, Bid(3, 5), 0, (72, 128))
        draw_bid(canvas, Bid(4, 2), 20, (72, 128))
    else:
        draw_liar(canvas, 20, 0, 56)
    canvas.paragraph(_(MOTTOES[view.page].message), 43, 2)


@describes(views.Lesson)
def lesson_panel(_: Wording, view: views.Lesson) -> Panel:
    heading = _.text(MOTTOES[view.page])
    return Panel(heading, (_.text(RULES[view.page]),), spoken=heading)


@draws(views.Practice)
def practice_step(canvas: Canvas, view: views.Practice) -> None:
    _ = canvas.gettext
    draw_hand(canvas, HAND, 0, 0, face=_COUNTED_FACES[view.step])
    draw_bid(canvas, (Bid(3, 3), Bid(3, 4), Bid(7, 5), Bid(7, 5))[view.step], 2, (88, 128), False)
    rule(canvas, 17)
    text = (
        _("Ones are wild, so you hold three fours. Press right"),
        _("That bid is safe. Press Roll to make it"),
        _("A rival bids seven fives, of ten dice. Call it!"),
        _("There were only three. Your rival loses a die"),
    )[view.step]
    canvas.paragraph(text, 22, 3)
    if view.step == 0:
        button_labels(canvas, "", "", _("more") + " ▶")
    else:
        canvas.write((_("Roll: bid"), _("Depot: Liar!"), _("Roll: lobby"))[view.step - 1], 55)


@describes(views.Practice)
def practice_panel(_: Wording, view: views.Practice) -> Panel:
    text, words = (
        (
            _("Ones count as any face, so you hold 3 fours. Raise your bid to that."),
            _("Higher bid"),
        ),
        (_("The table has at least 3 fours, so that bid is safe."), _("Bid {bid}")),
        (_("A rival bids seven fives, of ten dice. Call it!"), _("Liar!")),
        (_("There were only three. Your rival loses a die"), _("Back to the lobby")),
    )[view.step]
    dice, words = (
        dice_of(HAND, _COUNTED_FACES[view.step]),
        words.format(bid=bid_words(_, Bid(3, 4))),
    )
    return step_panel(_, text, dice, PRACTICE_BUTTONS[view.step], words)

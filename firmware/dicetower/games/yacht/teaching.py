"""The rules in words and in three pictures, and a practice turn."""

from dicetower.games.yacht import screens, views
from dicetower.games.yacht.boxes import FULL_HOUSE, NAMES, ROUNDS, YACHT, scores
from dicetower.games.yacht.views import Hand, Step
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.game import Setup
from dicetower.kit.panels import Die, Panel, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import phrase
from dicetower.kit.walkthrough import Walkthrough, step_panel

RULES = (
    phrase("Everyone plays at once. Roll five dice up to three times, and hold any between rolls."),
    phrase("Then fill one open box, even for 0. The most points after twelve rounds win."),
    phrase(
        "Ones to Sixes give the sum of that face, and Four of a kind the sum of those four. "
        "Full house (three and two alike) and Choice give the sum of all five. Little straight "
        "(1 to 5) and Big straight (2 to 6) give 30. Yacht (five alike) gives 50."
    ),
    phrase("After 25 seconds in which nobody plays, the least harmful box is filled for you."),
)
MOTTOES = (
    phrase("Roll up to three times. Hold the dice you like"),
    phrase("Then fill one of your twelve boxes"),
    phrase("Five alike are a Yacht, for 50 points"),
)
LESSONS = tuple(map(views.Lesson, range(len(MOTTOES))))

_NEW = Hand((None,) * ROUNDS)
_FIRST = _NEW._replace(step=Step.HOLD, faces=(6, 6, 2, 1, 4), rolls=1)
_ONE_HELD = (True, False, False, False, False)
_HELD = _FIRST._replace(held=(True, True, False, False, False), cursor=1)
_HOUSE = _FIRST._replace(faces=(6, 6, 3, 6, 3), held=_HELD.held, rolls=2)
_BOX = _HOUSE._replace(step=Step.PICK, cursor=FULL_HOUSE)
SHOWN = (_HELD, _BOX, _BOX._replace(faces=(4,) * 5, cursor=YACHT))  # in each lesson

_STEPS = (
    (_NEW, Button.ROLL, phrase("Roll"), phrase("Roll: throw the dice")),
    (_FIRST, Button.DEPOT, phrase("Hold it"), phrase("Depot: hold this six")),
    (_FIRST._replace(held=_ONE_HELD), Button.RIGHT, phrase("Next"),
     phrase("Right: on to the other six")),
    (_HELD._replace(held=_ONE_HELD), Button.DEPOT, phrase("Hold it"),
     phrase("Depot: hold this six")),
    (_HELD, Button.ROLL, phrase("Roll"), phrase("Roll: throw the other three")),
    (_HOUSE, Button.LEFT, phrase("Previous"), phrase("Left: round to the score card")),
    (_HOUSE._replace(cursor=5), Button.DEPOT, phrase("Score card"), phrase("Depot: score card")),
    (_BOX, Button.DEPOT, phrase("This box"), phrase("Depot: this box")),
    (_BOX._replace(step=Step.CONFIRM), Button.ROLL, phrase("Fill it"), phrase("Roll: fill it")),
    (_BOX, Button.ROLL, phrase("Back to the lobby"), phrase("Roll: lobby")),
)  # fmt: skip
PRACTICE_BUTTONS = tuple(step[1] for step in _STEPS)


def practice(setup: Setup) -> Walkthrough:
    return Walkthrough([(views.Practice(n), button) for n, button in enumerate(PRACTICE_BUTTONS)])


def _picture(canvas: Canvas, hand: Hand, words: str) -> None:
    if hand.step in (Step.ROLL, Step.HOLD):
        screens.dice(canvas, hand, 5)
    else:
        screens.dice(canvas, hand._replace(held=_NEW.held), 5)
        canvas.centre(screens.art("icon" if hand.cursor == YACHT else "card"), 5, (104, 128))
        points = f"+{scores(hand.faces)[hand.cursor]}" + "?" * (hand.step is Step.CONFIRM)
        canvas.write(f"{canvas.translate(NAMES[hand.cursor])} {points}", 28)
    canvas.paragraph(words, 43, 2)


@draws(views.Lesson)
def lesson(canvas: Canvas, view: views.Lesson) -> None:
    _picture(canvas, SHOWN[view.page], canvas.translate(MOTTOES[view.page]))


@describes(views.Lesson)
def lesson_panel(_: Wording, view: views.Lesson) -> Panel:
    heading = _.text(MOTTOES[view.page])
    more = (*RULES[:2], phrase("A straight gives 30. The other boxes add dice up."))
    return Panel(heading, (_.text(more[view.page]),), spoken=heading)


@draws(views.Practice)
def practice_step(canvas: Canvas, view: views.Practice) -> None:
    hand, _button, _label, coaching = _STEPS[view.step]
    _picture(canvas, hand, canvas.translate(coaching))


@describes(views.Practice)
def practice_panel(_: Wording, view: views.Practice) -> Panel:
    hand, button, label, _coaching = _STEPS[view.step]
    dice = tuple(Die(str(f or ""), is_held=hand.held[die]) for die, f in enumerate(hand.faces))
    text = MOTTOES[hand.rolls > 1]
    return step_panel(_, _.text(text), dice, button, _.text(label))

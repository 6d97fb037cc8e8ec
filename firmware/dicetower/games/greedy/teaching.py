"""The rules in words and in three pictures, and a practice round."""

from dicetower.games.greedy import views
from dicetower.games.greedy.screens import art
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.parts import rule
from dicetower.kit.drawing.pips import pip_die
from dicetower.kit.game import Setup
from dicetower.kit.panels import Die, Panel, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import phrase
from dicetower.kit.walkthrough import Walkthrough, step_panel

LESSONS = tuple(map(views.Lesson, range(3)))
PRACTICE_BUTTONS = (Button.ROLL, Button.ROLL, Button.DEPOT, Button.ROLL)

RULES = (
    phrase("One die is rolled for the table. It adds to the pot of everyone who is still in."),
    phrase(
        "After each roll, choose in secret. Bank the pot as points and sit out the round, "
        "or stay in for the next roll."
    ),
    phrase(
        "A one empties the pot of those who stayed, and ends the round. "
        "The first roll of a round is always safe."
    ),
    phrase("The most points after five rounds win. If you do not choose in 20 seconds, you bank."),
)

MOTTOES = (
    phrase("Each roll adds to your pot"),
    phrase("In secret, stay in for more, or bank it"),
    phrase("Stay in for a one, and your pot is lost"),
)
_COACHING = (
    MOTTOES[0],
    phrase("A one would empty it. Dare once more!"),
    phrase("That is plenty. Make it safe"),
    phrase("A one! Those who stayed lose all. You keep 15"),
)
_ROLLS = (5, 6, 4, 1)


def practice(setup: Setup) -> Walkthrough:
    return Walkthrough([(views.Practice(n), button) for n, button in enumerate(PRACTICE_BUTTONS)])


@draws(views.Lesson)
def lesson(canvas: Canvas, view: views.Lesson) -> None:
    _ = canvas.gettext
    if view.page == 0:
        _sum_of_rolls(canvas, 3, 10)
    elif view.page == 1:
        canvas.draw(art("banked"), 58, 0)
        canvas.draw(art("pig"), 44, 8)
    else:
        canvas.draw(pip_die(1, 29), 20, 5)
        canvas.draw(art("pig-broken"), 64, 4)
    canvas.paragraph(_(MOTTOES[view.page].message), 43, 2)


@describes(views.Lesson)
def lesson_panel(_: Wording, view: views.Lesson) -> Panel:
    heading = _.text(MOTTOES[view.page])
    return Panel(heading, (_.text(RULES[view.page]),), spoken=heading)


@draws(views.Practice)
def practice_step(canvas: Canvas, view: views.Practice) -> None:
    _ = canvas.gettext
    _sum_of_rolls(canvas, view.step + 1, 0)
    rule(canvas, 19)
    canvas.paragraph(_(_COACHING[view.step].message), 23, 3)
    stay = _("Roll: stay in")
    canvas.write((stay, stay, _("Depot: bank it"), _("Roll: lobby"))[view.step], 55)


@describes(views.Practice)
def practice_panel(_: Wording, view: views.Practice) -> Panel:
    words = (_("Stay in"), _("Stay in"), _("Bank {pot}", pot=15), _("Back to the lobby"))[view.step]
    dice = tuple(Die(str(face)) for face in _ROLLS[: view.step + 1])
    return step_panel(_, _.text(_COACHING[view.step]), dice, PRACTICE_BUTTONS[view.step], words)


def _sum_of_rolls(canvas: Canvas, rolls: int, y: int) -> None:
    for place, face in enumerate(_ROLLS[:rolls]):
        canvas.draw(pip_die(face, 17, is_lit=face > 1), 4 + 20 * place, y)
    pot = sum(face for face in _ROLLS[:rolls] if face > 1)
    canvas.headline(f"={pot}", y + 2, (84, 128) if rolls > 3 else (66, 128))

"""The screens about people: the list of names, the wheel of letters, and who plays next."""

from dicetower.console.views import (
    DELETE,
    ClaimQuestion,
    HandOver,
    NextUp,
    PadName,
    PadNames,
)
from dicetower.kit.drawing.canvas import LINE_PITCH, Canvas, draws
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.parts import (
    choices,
    large_if_it_fits,
    mark,
    name_among,
    player_name,
    rule,
    seat_name,
)
from dicetower.kit.drawing.picture import WIDTH
from dicetower.kit.drawing.shapes import outline
from dicetower.kit.panels import Wording
from dicetower.kit.views import Player
from dicetower.screens.menu import browse_buttons, place_dots
from dicetower.screens.pad import join_as
from dicetower.screens.wording import name_words

_CALLS_SHOWN = 5


@draws(PadNames)
def names(canvas: Canvas, view: PadNames) -> None:
    _ = canvas.gettext
    title, value, verb = name_words(Wording(canvas.language), view)
    place_dots(canvas, view.place, view.places)
    canvas.write(title, 9)
    large_if_it_fits(canvas, value, 23)
    roll = _join_as(canvas, view.joins_as) if view.joins_as else _("Roll: back")
    browse_buttons(canvas, verb, roll, can_browse=view.places > 1)


def _join_as(canvas: Canvas, player: Player) -> str:
    _ = canvas.gettext
    return join_as(canvas, player.name) if player.name else _("Roll: join with no name")


@draws(PadName)
def wheel(canvas: Canvas, view: PadName) -> None:
    _ = canvas.gettext
    if view.instead:
        canvas.write(_("Taken. You: {name}").format(name=view.instead), 3)
    else:
        canvas.write(f"{view.name}_" if view.name else seat_name(canvas, view.seat), 3)
    canvas.centre(outline(30, 25), 15)
    for letter, span in zip(view.wheel, ((14, 44), (49, 79), (84, 114)), strict=True):
        if letter == DELETE:
            canvas.centre(mark("delete"), 22, span)
        elif span[0] == 49:
            canvas.headline(letter, 21, span)
        else:
            canvas.write(letter, 24, span)
    if view.wheel[1] == DELETE:
        verb = _("delete") if view.name else ""
    else:
        verb = _("full") if view.is_full else _("add")
    browse_buttons(
        canvas, verb, _join_as(canvas, view.joins_as) if view.joins_as else _("Roll: done")
    )


@draws(NextUp)
def next_up(canvas: Canvas, view: NextUp) -> None:
    _ = canvas.gettext
    canvas.write(_("Who plays next"), 2)
    rule(canvas, 12)
    top = 40 - min(len(view.turns), _CALLS_SHOWN) * LINE_PITCH // 2
    turns = view.turns if len(view.turns) <= _CALLS_SHOWN else view.turns[: _CALLS_SHOWN - 1]
    if others := len(view.turns) - len(turns):  # Their own pads tell them.
        canvas.write(f"+{others}", top + len(turns) * LINE_PITCH)
    players = [player for player, _name in view.turns]
    for row, (player, name) in enumerate(turns):
        other = name_among(player, players, 40) if player.name else seat_name(canvas, player.seat)
        words = _("{name} for {other}").format(name=name or _("Guest"), other=other)
        canvas.write(words, top + row * LINE_PITCH)


@draws(HandOver)
def hand_over(canvas: Canvas, view: HandOver) -> None:
    _ = canvas.gettext
    canvas.write(_("Next on this pad"), 3)
    large_if_it_fits(canvas, view.name, 18)
    choices(canvas, "◀ " + _("not here"), _("Roll: that’s me"))


@draws(ClaimQuestion)
def claim_question(canvas: Canvas, view: ClaimQuestion) -> None:
    _ = canvas.gettext
    canvas.write(_("A new phone says it is"), 2)
    large_if_it_fits(canvas, player_name(canvas, view.player), 15)
    canvas.write(_("Host: is that true?"), 35)
    yes_or_no(canvas, _("no"), _("yes"), view.may_answer)


def yes_or_no(canvas: Canvas, left: str, right: str, is_shown: bool = True) -> None:
    rule(canvas)
    if is_shown:
        canvas.write(f"◀ {left}", 52, (0, max(42, line(f"◀ {left}").width)))
        canvas.write(f"{right} ▶", 52, (min(86, WIDTH - line(f"{right} ▶").width), WIDTH))

"""Dice for any game."""

from collections.abc import Callable

from dicetower.games.free_roll.views import FEWER, KIND, MORE, MOST_DICE, PadFreeRoll, TowerFreeRoll
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.dice import CHARM_NAMES, die, grid, tumbling
from dicetower.kit.drawing.font import LARGE, SMALL, line
from dicetower.kit.drawing.parts import rule
from dicetower.kit.drawing.picture import Sprite
from dicetower.kit.drawing.shapes import inlaid, outline, slab
from dicetower.kit.seats import USUAL_SEATS

_FEWER, _KIND, _MORE, _TOTAL = (0, 12), (12, 65), (65, 77), (78, 128)


@draws(PadFreeRoll)
def pad(canvas: Canvas, view: PadFreeRoll) -> None:
    _, count = canvas.gettext, len(view.faces)
    size, corners = grid(count, (0, 31))
    for index, (face, is_held, (x, y)) in enumerate(
        zip(view.faces, view.held, corners, strict=True)
    ):
        if not face and view.tumble is not None:
            canvas.draw(tumbling(size, view.tumble // 2 + index * 2), x, y)
        else:
            shape = _die(view.sides, face, size)
            canvas.draw(inlaid(slab(size, size, 2), shape) if is_held else shape, x, y)
        if index == view.cursor:
            canvas.write("▲", y + size + 1, (x, x + size))
    rule(canvas, 40)
    kind = kind_words(_, view.sides)
    controls = {FEWER: ("-", _FEWER), KIND: (f"{count}x {kind}", _KIND), MORE: ("+", _MORE)}
    for control, (words, span) in controls.items():
        canvas.write(words, 44, span)
        if count + control == view.cursor:
            canvas.draw(outline(span[1] - span[0], 13, 1), span[0], 41)
    for words, span in (("◀", (0, 8)), (what_depot_does(_, view), (8, 68)), ("▶", (68, 76))):
        canvas.write(words, 55, span)
    if view.total:
        canvas.headline(f"={view.total}", 46, _TOTAL)


def kind_words(_: Callable[[str], str], sides: int | None) -> str:
    return _("d{sides}").format(sides=sides) if sides else _("charms")


def what_depot_does(_: Callable[[str], str], view: PadFreeRoll) -> str:
    if view.tumble is not None:
        return ""
    count = len(view.faces)
    if view.cursor == count + KIND:
        return _("change")
    if view.cursor == count + MORE:
        return _("one more") if count < MOST_DICE else _("at most {count}").format(count=count)
    if view.cursor == count + FEWER:
        if count == 1:
            return _("at least 1")
        return _("all held") if all(view.held) else _("one fewer")
    if view.held[view.cursor]:
        return _("let go")
    return _("hold") if view.faces[view.cursor] else _("Roll!")


def _die(sides: int | None, face: int, size: int) -> Sprite:
    if not face or not sides:
        return die(CHARM_NAMES[face - 1] if face else None, size)
    fits = line(str(sides), LARGE).width <= size - 6 and size >= 24
    number = line(str(face), LARGE if fits else SMALL)
    return inlaid(outline(size, size), number)


@draws(TowerFreeRoll)
def tower(canvas: Canvas, view: TowerFreeRoll) -> None:
    for index, total in enumerate(view.totals):
        (row, column), seat, figure = divmod(index, 3), f"♟{index + 1}", str(total or "-")
        left = 43 * column
        if len(view.totals) <= len(USUAL_SEATS):
            canvas.write(seat, 26 * row, (left, left + 42))
            canvas.headline(figure, 26 * row + 9, (left, left + 42))
        else:
            canvas.write(seat, 13 * row + 2, (left, left + 20))
            canvas.draw(inlaid(slab(21, 11, 1), line(figure)), left + 20, 13 * row)
    rule(canvas, 52)
    canvas.write(canvas.gettext("Start: lobby"), 55)

"""A list on the TV, for a player who has no other screen: a card with the entry that it is at."""

from dicetower.console import views
from dicetower.kit.panels import Wording
from dicetower.kit.seats import Button
from dicetower.kit.stage import BODY, Box, Colour, Stage, aids, props
from dicetower.kit.stage.colours import BLACK, OUTLINE
from dicetower.kit.views import Player, View
from dicetower.screens.stage.boards import GOLD, height_of, large
from dicetower.screens.wording import menu_words, name_words

KINDS = (views.PadMenu, views.PadNames, views.PadName, views.PadCountry, views.HandOver)
EDGE, NAME = 4, 22
_ROW, _WIDE = 23, 256


def show(stage: Stage, player: Player, view: View, box: Box) -> None:
    """A wide card grows upwards if its words need the room. A narrow one is in a full grid."""
    above, words, keys = _contents(stage.wording, view)
    width = box.width - 2 * EDGE
    rows = [keys] if aids.width_of(keys) <= width - 16 else [[key] for key in keys]
    top = height_of(above, width)
    if (lack := top + _ROW * (len(rows) + 1) + EDGE + NAME - box.height) > 0 and width > _WIDE:
        box = box._replace(y=box.y - lack, height=box.height + lack)
    inside = frame(stage, player, box, Colour.INK)
    middle = Box(inside.x + 12, inside.y + top, width - 24, inside.height - top)
    middle = middle._replace(height=max(middle.height - _ROW * len(rows), 18))
    stage.paragraph(above, inside._replace(y=inside.y + 1, height=top))
    large(stage, words, middle)
    if not isinstance(view, views.HandOver):
        for x, arrow in ((inside.x + 6, "◀"), (inside.right - 6, "▶")):
            stage.write(arrow, x, middle.centre[1], colour=GOLD)
    if isinstance(view, views.PadMenu | views.PadNames) and width > _WIDE:
        place, y = f"{view.place + 1}/{view.places}", box.bottom - NAME // 2
        stage.write(place, inside.right - 2, y, colour=OUTLINE, edge=None, align="right")
    for n, row in enumerate(rows):
        if (y := middle.bottom + 11 + _ROW * n) < inside.bottom - 8:
            aids.legend(stage, y, *row, x=inside.centre[0])


def _contents(_: Wording, view: View) -> tuple[str, str, list[aids.Key]]:
    """Return the small line, the large one, and what the buttons do."""
    panel = _.panel(view)
    above, verb = panel.heading, panel.depot.words if panel.depot else ""
    first = Button.DEPOT
    match view:
        case views.PadMenu():
            above, words, verb = menu_words(_, view)
        case views.PadNames():
            above, words, verb = name_words(_, view)
        case views.PadName():
            above = _("Taken. You: {name}", name=view.instead) if view.instead else above
            above = f"{view.name}_" if view.name and not view.instead else above
            words = _("Delete") if view.wheel[1] == views.DELETE else view.wheel[1]
        case views.PadCountry():
            words = view.code
        case views.HandOver():
            words, first, verb = view.name or _("Guest"), Button.LEFT, _("Not here")
        case _:
            words = ""
    back = panel.roll.words if panel.roll else ""
    keys = ((first, verb.capitalize() if panel.depot else ""), (Button.ROLL, back))
    return above, words, [key for key in keys if key[1]]


def frame(stage: Stage, player: Player, box: Box, colour: int = BLACK) -> Box:
    """Draw a case in a player's colour, with their name at its foot, and return its glass."""
    glass = Box(box.x + EDGE, box.y + EDGE, box.width - 2 * EDGE, box.height - EDGE - NAME)
    stage.box(box, props.plate_colour(player.seat), edge=OUTLINE, radius=5)
    stage.box(glass.inset(-1), colour)
    name, (x, y) = stage.wording.text(player), (box.centre[0] + 12, box.bottom - NAME // 2)
    props.avatar(stage, player, x - BODY.width_of(name) // 2 - 14, y, size=20)
    stage.write(name, x, y, colour=OUTLINE, edge=None)
    return glass

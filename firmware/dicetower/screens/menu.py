"""A menu: one item, its value, and what the buttons do."""

from dicetower.console.views import Item, PadMenu
from dicetower.screens.canvas import Canvas, draws
from dicetower.screens.parts import rule
from dicetower.screens.shapes import slab


@draws(PadMenu)
def menu(canvas: Canvas, view: PadMenu) -> None:
    _ = canvas.gettext
    title, value = {Item.SERVICE: (_("Test the console"), _("Service"))}[view.item]
    left = 64 - view.places * 3
    for place in range(view.places):
        size = 4 if place == view.place else 2
        canvas.draw(slab(size, size), left + place * 6 + 3 - size // 2, 2 - size // 2)
    canvas.write(title, 9)
    canvas.headline(value, 23)
    rule(canvas, 42)
    canvas.write("◀", 45, (0, 24))
    canvas.write(_("open"), 45, (24, 104))
    canvas.write("▶", 45, (104, 128))
    canvas.write(_("Roll: back"), 55)

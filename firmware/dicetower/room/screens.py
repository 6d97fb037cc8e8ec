"""The room's own pictures: the lesson for an unknown gamepad, and notes for USB pads."""

from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.parts import rule
from dicetower.kit.drawing.shapes import outline, slab
from dicetower.kit.seats import BUTTONS, Button
from dicetower.kit.views import View

_DIAMOND = {Button.ROLL: (1, 2), Button.LEFT: (0, 1), Button.DEPOT: (1, 0), Button.RIGHT: (2, 1)}


class PadLesson(View):
    """Asks for a press of a button or, with none, of `start`."""

    button: Button | None


class NoSeat(View):
    """Tells a USB pad that every seat is taken."""


class WrongVersion(View):
    """Says that a USB pad must be flashed again, or else that it is newer than the console."""

    is_newer: bool


SAMPLES: dict[str, View] = {
    **{f"room-lesson-{button or 'start'}": PadLesson(button) for button in (*BUTTONS, None)},
    "room-no-seat": NoSeat(),
    "room-old-pad": WrongVersion(is_newer=False),
    "room-new-pad": WrongVersion(is_newer=True),
}


@draws(PadLesson)
def lesson(canvas: Canvas, view: PadLesson) -> None:
    _ = canvas.gettext
    beside = (40, 128)
    _diamond(canvas, 1, 4, 12, view.button)
    canvas.write(_("Press a button for"), 5, beside)
    canvas.headline(_button_name(canvas, view.button) if view.button else "Start", 21, beside)
    rule(canvas)
    if view.button:
        step = BUTTONS.index(view.button) + 1
        canvas.write(_("New gamepad: {step} of 4").format(step=step), 52)
    else:
        canvas.write(_("None to spare? Roll"), 52)


@draws(NoSeat)
def no_seat(canvas: Canvas, view: NoSeat) -> None:
    _ = canvas.gettext
    canvas.paragraph(_("All the seats are taken"), 12, 2)
    rule(canvas)
    canvas.write(_("Waiting for a free one"), 52)


@draws(WrongVersion)
def wrong_version(canvas: Canvas, view: WrongVersion) -> None:
    _ = canvas.gettext
    if view.is_newer:
        canvas.paragraph(_("A USB pad is newer than this console"), 7, 3)
        canvas.write(_("Update Dicetower"), 52)
    else:
        canvas.paragraph(_("A USB pad is out of date. Plug it into a laptop, and run:"), 7, 3)
        canvas.write("dicetower pad flash", 52)
    rule(canvas)


def _button_name(canvas: Canvas, button: Button) -> str:
    _ = canvas.gettext
    names = (_("Roll"), _("Left"), _("Depot"), _("Right"))
    return names[BUTTONS.index(button)]


def _diamond(canvas: Canvas, x: int, y: int, size: int, lit: Button | None) -> None:
    """Draw a gamepad's four face buttons."""
    for button, (column, row) in _DIAMOND.items():
        shape = slab if button is lit else outline
        canvas.draw(shape(size, size, size // 4), x + column * size, y + row * size)

"""Screens for testing a console."""

from dicetower.console.views import PadService, Pattern, ServicePage, SwitchProblem, TowerService
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.parts import rule, seat_name
from dicetower.kit.drawing.picture import HEIGHT, WIDTH
from dicetower.kit.drawing.shapes import outline, slab
from dicetower.kit.seats import BUTTONS, SEATS, TOWER, USUAL_SEATS

# As on a pad: roll lies under the other three.
_KEYS = ((2, 42, 124, 20), (2, 16, 40, 23), (44, 16, 40, 23), (86, 16, 40, 23))
_SIGNS = dict(zip(BUTTONS, "▼◀▲▶", strict=True))
_CHECK = 4


@draws(PadService)
def pad_service(canvas: Canvas, view: PadService) -> None:
    _, title = canvas.gettext, seat_name(canvas, view.seat)
    if view.faulty:
        button, problem = view.faulty
        words = (
            _("{button} is wearing out")
            if problem is SwitchProblem.WORN
            else _("{button} is silent: try it")
        )
        title = words.format(button=_SIGNS[button])
    canvas.write(title, 4)
    for button, presses, (x, y, width, height) in zip(BUTTONS, view.presses, _KEYS, strict=True):
        canvas.draw(outline(width, height, weight=5 if button in view.held else 1), x, y)
        canvas.write(str(presses), y + (height - 7) // 2, (x, x + width))


@draws(TowerService)
def tower_service(canvas: Canvas, view: TowerService) -> None:
    _ = canvas.gettext
    is_last = view.page is ServicePage.BUZZER
    canvas.headline(_("Buzzer") if is_last else _("Buttons"), 1)
    if view.is_start_worn:
        canvas.write(_("{button} is wearing out").format(button="Start"), 21)
    elif view.faulty:
        canvas.write(_("Look at pad {seats}").format(seats=",".join(map(str, view.faulty))), 21)
    else:
        canvas.write(_("Pads plugged in:"), 21)
    has_two_rows = not {*view.pads} <= {*USUAL_SEATS}
    for seat in SEATS if has_two_rows else USUAL_SEATS:
        row, column = divmod(seat - 1, len(USUAL_SEATS))
        x, y = 6 + column * 20, 31 + row * 10 if has_two_rows else 36
        canvas.write(str(seat) if seat in view.pads else "-", y, (x, x + 15))
        if seat in view.pads and not has_two_rows:
            canvas.draw(outline(15, 13), x, 33)
    rule(canvas, 50)
    canvas.write(_("Start: done") if is_last else _("Start: next test"), 54)


@draws(Pattern)
def pattern(canvas: Canvas, view: Pattern) -> None:
    if view.page is ServicePage.LIT:
        canvas.draw(slab(WIDTH, HEIGHT), 0, 0)
    elif view.page is ServicePage.CHECKS:
        for y in range(0, HEIGHT, _CHECK):
            for x in range(y % (2 * _CHECK), WIDTH, 2 * _CHECK):
                canvas.draw(slab(_CHECK, _CHECK), x, y)
    else:
        border(canvas)
        canvas.headline(screen_name(canvas, view.screen), 14)
        canvas.write(canvas.gettext("All 4 edges lit?"), 40)


def border(canvas: Canvas) -> None:
    """One pixel wide, so that a picture which is a column off loses a whole side."""
    canvas.draw(outline(WIDTH, HEIGHT, corner=0), 0, 0)


def screen_name(canvas: Canvas, screen: int) -> str:
    return canvas.gettext("Tower") if screen == TOWER else seat_name(canvas, screen)

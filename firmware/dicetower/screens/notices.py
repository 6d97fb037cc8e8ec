"""Screens for when something is amiss, or nobody is there."""

from dicetower.console.views import Drifting, Notice, PadUnplugged, TowerUnplugged
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.dice import CHARM_NAMES, charm
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.parts import large_if_it_fits, players_strip, rule, seat_name, with_names
from dicetower.kit.drawing.picture import HEIGHT, WIDTH
from dicetower.kit.panels import Wording
from dicetower.screens.wording import notice_words

_DRIFTER = 20


@draws(Notice)
def notice(canvas: Canvas, view: Notice) -> None:
    title, text = notice_words(Wording(canvas.language), view)
    canvas.headline(title, 3)
    rule(canvas, 22)
    canvas.paragraph(text, 25, 4, (3, 125))


@draws(PadUnplugged)
def pad_unplugged(canvas: Canvas, view: PadUnplugged) -> None:
    _ = canvas.gettext
    _unplugged(canvas, view)
    rule(canvas, 38)
    if not view.lacks_screen:
        choose = _("Wake it, or choose:") if view.away else _("Plug it in, or choose:")
        canvas.write(choose if view.may_decide else _cure(canvas, view), 42)
    if not view.may_decide:
        return
    canvas.write("◀ " + (_("give up") if view.would_end else _("without")), 54, (0, 52))
    canvas.write(_("with a bot") + " ▶", 54, (54, 128))


@draws(TowerUnplugged)
def tower_unplugged(canvas: Canvas, view: TowerUnplugged) -> None:
    _ = canvas.gettext
    _unplugged(canvas, view)
    if view.may_decide or not view.lacks_screen:
        canvas.write(_("Start: keep it for later") if view.may_decide else _cure(canvas, view), 34)
    players_strip(canvas, view.players, focus=view.seats)


def _cure(canvas: Canvas, view: PadUnplugged | TowerUnplugged) -> str:
    _ = canvas.gettext
    return _("Wake it, or scan again") if view.away else _("Plug it in again")


def _unplugged(canvas: Canvas, view: PadUnplugged | TowerUnplugged) -> None:
    _, seats = canvas.gettext, view.seats
    if view.away:
        canvas.write(_("A phone is away") if len(seats) == 1 else _("Phones are away"), 2)
        large_if_it_fits(canvas, with_names(canvas, "{names}", view.away), 15)
        return
    canvas.write(_("Needs a screen each") if view.lacks_screen else _("Pad unplugged"), 2)
    if len(seats) == 1:
        canvas.headline(seat_name(canvas, seats[0]), 15)
        return
    words = _("Seats {seats}").format(seats=", ".join(map(str, seats)))
    if line(words).width <= WIDTH:
        canvas.write(words, 18)
    else:
        canvas.paragraph(words, 13, 2)


@draws(Drifting)
def drifting(canvas: Canvas, view: Drifting) -> None:
    step = view.step + view.screen * 37
    x, y = _bounce(step * 3, WIDTH - _DRIFTER), _bounce(step * 2, HEIGHT - _DRIFTER)
    canvas.draw(charm(CHARM_NAMES[step // 120 % len(CHARM_NAMES)], _DRIFTER), x, y)


def _bounce(distance: int, room: int) -> int:
    return abs(distance % (2 * room) - room)

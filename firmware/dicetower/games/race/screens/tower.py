"""The tower: the big yellow die and the depot, over everyone's cards."""

from dicetower.games.race.screens.dice import yellow_die
from dicetower.games.race.screens.marks import race_mark
from dicetower.games.race.views import THROW_FRAMES, TowerAward, TowerRound, TowerThrow
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.parts import BESIDE_PICTURE, name_them, player_name, players_strip
from dicetower.kit.drawing.shapes import slab

_TRAY_X, _TRAY_Y, _TRAY_COLUMNS = 49, 27, 9
# The falling die's corner, from the top of the tower, past each baffle, and out at the door.
_FALL = ((6, 0), (6, 3), (18, 8), (18, 13), (6, 19), (6, 26), (20, 33), (37, 35))


@draws(TowerThrow)
def throw(canvas: Canvas, view: TowerThrow) -> None:
    _ = canvas.gettext
    canvas.draw(race_mark("tower"), 0, 0)
    leg, gone = divmod(view.frame * (len(_FALL) - 1), THROW_FRAMES)
    x, y = (a + (b - a) * gone // THROW_FRAMES for a, b in zip(*_FALL[leg : leg + 2], strict=True))
    canvas.draw(race_mark(f"falling-{view.frame // 3 % 2}"), x, y)
    title = _("Tie-break") if view.is_tie_break else _("Round {number}")
    canvas.write(title.format(number=view.round_number), 5, BESIDE_PICTURE)
    canvas.paragraph(_("Which charm is lucky?"), 20, 2, (50, 124))
    _strip(canvas, view)


def _strip(canvas: Canvas, view: TowerThrow | TowerRound) -> None:
    """Before a levelled race, each player's dice and delay take the place of their cards."""
    hourglass = " ⏳" if len(view.players) < 5 else "⏳"
    figures = [f"⚂{dice}{hourglass if delay_ms else ''}" for dice, delay_ms in view.allowances]
    stopper = view.stopper if isinstance(view, TowerRound) else None
    players_strip(canvas, view.players, figures=figures, focus=[stopper.seat] if stopper else ())


@draws(TowerRound)
def round_(canvas: Canvas, view: TowerRound) -> None:
    _ = canvas.gettext
    canvas.draw(yellow_die(view.lucky, 40), 0, 0)
    _strip(canvas, view)
    if view.count:
        canvas.write("◀ " + _("Lucky charm"), 2, BESIDE_PICTURE)
        canvas.centre(race_mark(f"count-{view.count}"), 14, BESIDE_PICTURE)
        return
    if view.stopper:
        canvas.headline(_("STOP!"), 0, BESIDE_PICTURE)
        canvas.write(player_name(canvas, view.stopper), 17, BESIDE_PICTURE)
    elif view.count == 0:
        canvas.headline(_("Go!"), 6, BESIDE_PICTURE)
    else:
        canvas.write(_("Depot"), 10, (_TRAY_X, 96))
        if view.depot < 100:
            canvas.headline(str(view.depot), 6, (96, 126))
        else:
            canvas.write(str(view.depot), 10, (96, 126))
    _depot(canvas, view.depot)


def _depot(canvas: Canvas, dice: int) -> None:
    """An open tray, which fills from the bottom."""
    dice, width = min(dice, 2 * _TRAY_COLUMNS), _TRAY_COLUMNS * 8 + 3
    canvas.draw(slab(width, 17), _TRAY_X, _TRAY_Y)
    canvas.erase(slab(width - 2, 16), _TRAY_X + 1, _TRAY_Y)
    bottom = min(dice, _TRAY_COLUMNS)
    canvas.draw(line("⚂" * bottom), _TRAY_X + 2, _TRAY_Y + 6)
    canvas.draw(line("⚂" * (dice - bottom)), _TRAY_X + 2, _TRAY_Y - 2)


@draws(TowerAward)
def award(canvas: Canvas, view: TowerAward) -> None:
    _ = canvas.gettext
    canvas.draw(race_mark("big-card"), 8, 6 if view.pile is None else 1)
    if view.pile is not None:
        canvas.write(_("Pile: {cards}").format(cards=view.pile), 36, (0, 42))
    canvas.write(_("A card for"), 4, BESIDE_PICTURE)
    name_them(canvas, [player for player in view.players if player.seat in view.winners])
    players_strip(canvas, view.players)

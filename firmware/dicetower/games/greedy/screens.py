"""The pictures of a round."""

from pathlib import Path

from dicetower.games.greedy import views
from dicetower.games.greedy.views import ROUNDS, State
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.parts import (
    BESIDE_PICTURE,
    cards_won,
    choices,
    large_if_it_fits,
    player_name,
    players_strip,
    rule,
)
from dicetower.kit.drawing.picture import Sprite
from dicetower.kit.drawing.pips import pip_die
from dicetower.kit.drawing.sheets import sprite

ART = Path(__file__).with_name("art")

_TUMBLING_FACES = (3, 6, 2, 5, 1, 4)  # They say nothing of the roll.
_MIDDLE, _CORNER = (38, 96), (96, 128)


def art(name: str) -> Sprite:
    return sprite("marks", name, ART)


@draws(views.NewRound)
def new_round(canvas: Canvas, view: views.NewRound) -> None:
    _ = canvas.gettext
    canvas.draw(art("pig"), 2, 6 + 2 * (view.frame % 2))
    is_last = view.round_number == ROUNDS
    canvas.write(_("Last round") if is_last else _("Round"), 7, BESIDE_PICTURE)
    canvas.headline(f"{view.round_number}/{ROUNDS}", 21, BESIDE_PICTURE)
    players_strip(canvas, view.players)


def _die_and_pot(canvas: Canvas, table: views.Table, y: int, is_lost: bool = False) -> None:
    _ = canvas.gettext
    if table.tumble is None:
        canvas.draw(pip_die(table.face, 29), 4, y)
    else:
        face = _TUMBLING_FACES[table.tumble % len(_TUMBLING_FACES)]
        canvas.draw(
            pip_die(face, 25, is_lit=False), 4 + 2 * (table.tumble % 3), y + 4 * (table.tumble % 2)
        )
    canvas.write(_("Lost") if is_lost else _("Pot"), y + 1, _MIDDLE)
    canvas.headline(str(table.pot), y + 13, _MIDDLE)
    is_late = table.seconds_left is not None
    corner = f"⏳{table.seconds_left}" if is_late else f"{table.round_number}/{ROUNDS}"
    canvas.write(corner, y + 1, _CORNER)


@draws(views.TowerPig)
def tower(canvas: Canvas, view: views.TowerPig) -> None:
    states = dict(view.states)
    _die_and_pot(canvas, view.table, 1, State.LOST in states.values())
    # A large table sees its leaders, and the last two for whom it is waiting.
    awaited = [seat for seat in states if states[seat] is State.CHOOSING]
    spans = players_strip(canvas, view.players, focus=awaited if len(awaited) <= 2 else ())
    for seat, span in spans.items():
        canvas.centre(art(states.get(seat, State.BANKED)), 34, span)


@draws(views.PadPig)
def pad(canvas: Canvas, view: views.PadPig) -> None:
    _ = canvas.gettext
    if view.state in (State.BANKED, State.LOST):
        _out_of_the_round(canvas, view)
        return
    _die_and_pot(canvas, view.table, 6)
    canvas.write(cards_won(view.player), 24, _CORNER)
    if view.player.bot:
        choices(canvas, player_name(canvas, view.player), _("Roll: take over"))
    elif view.state is State.CHOOSING:
        choices(canvas, _("Depot: bank it"), _("Roll: stay in"))
    elif view.state is State.CHOSEN:
        choices(canvas, _("You have chosen"), _("You may still change"))
    else:
        rule(canvas, 42)
        canvas.write(_("No ones, please!") if view.table.pot else _("The first roll is safe"), 50)


def _out_of_the_round(canvas: Canvas, view: views.PadPig) -> None:
    _ = canvas.gettext
    if view.state is State.LOST:
        canvas.draw(art("pig-broken"), 1, 12)
        canvas.write(_("A one! You lose"), 9, BESIDE_PICTURE)
        canvas.headline(str(view.table.pot), 23, BESIDE_PICTURE)
    else:
        if view.frame < 12:
            canvas.draw(art("banked"), 16, view.frame - 2)
        canvas.draw(art("pig"), 2, 12)
        canvas.write(_("Banked"), 9, BESIDE_PICTURE)
        large_if_it_fits(canvas, f"+{view.banked}", 23, BESIDE_PICTURE)
    rule(canvas, 49)
    standing = _("You {mine}, best rival {theirs}")
    canvas.write(standing.format(mine=view.player.cards_won, theirs=view.best_rival), 54)

"""The tower in the lobby, in a pause and after a game."""

from dicetower.console.views import (
    HOLD_STEPS,
    NextGame,
    TowerHold,
    TowerPaused,
    TowerResult,
)
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.parts import (
    BESIDE_PICTURE,
    large_if_it_fits,
    mark,
    name_them,
    players_strip,
    rule,
    trophy,
)
from dicetower.kit.drawing.shapes import bar


@draws(NextGame)
def next_game(canvas: Canvas, view: NextGame) -> None:
    _ = canvas.gettext
    canvas.write(_("How to play") if view.has_lessons else _("Next game"), 3)
    large_if_it_fits(canvas, canvas.translate(view.title), 16)
    canvas.write(canvas.translate(view.goal), 38)
    rule(canvas, 50)
    canvas.write(_("Start: skip") if view.may_skip else "", 54)


@draws(TowerResult)
def result(canvas: Canvas, view: TowerResult) -> None:
    _ = canvas.gettext
    players_strip(canvas, view.players, focus=view.winners)
    if not view.winners:
        canvas.write(_("Everyone loses"), 19)
        return
    trophy(canvas, view.frame)
    canvas.write(_("The winner") if len(view.winners) == 1 else _("The winners"), 4, BESIDE_PICTURE)
    name_them(canvas, [player for player in view.players if player.seat in view.winners])


@draws(TowerPaused)
def paused(canvas: Canvas, view: TowerPaused) -> None:
    canvas.draw(mark("pause"), 6, 8)
    canvas.headline(canvas.gettext("Pause"), 7, (40, 128))
    canvas.write(canvas.gettext("Start: play on"), 30, (40, 128))
    players_strip(canvas, view.players)


@draws(TowerHold)
def hold(canvas: Canvas, view: TowerHold) -> None:
    _ = canvas.gettext
    canvas.headline(_("Turn off?"), 5)
    canvas.centre(bar(104, 13, view.progress, HOLD_STEPS), 27)
    canvas.write(_("Keep holding Start"), 48)

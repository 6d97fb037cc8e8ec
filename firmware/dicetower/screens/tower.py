"""The tower in the lobby, in a pause and after a game."""

from dicetower.console.views import (
    HOLD_STEPS,
    NextGame,
    TowerHold,
    TowerLobby,
    TowerPaused,
    TowerResult,
)
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.dice import CHARM_NAMES, charm
from dicetower.kit.drawing.font import LARGE, line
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
from dicetower.kit.views import Phrase

_CONSOLE = Phrase("Dicetower")


@draws(TowerLobby)
def lobby(canvas: Canvas, view: TowerLobby) -> None:
    _ = canvas.gettext
    title, goal = canvas.translate(view.title or _CONSOLE), canvas.translate(view.goal)
    players_strip(canvas, view.players, cards=False)
    if not view.players:
        canvas.headline("Dicetower", 0)
        for index, each in enumerate(CHARM_NAMES):
            hop = 2 if index == view.beat % len(CHARM_NAMES) else 0
            canvas.draw(charm(each, 16), 3 + index * 21, 17 - hop)
        canvas.write(goal if view.beat < 8 else title, 36)  # They share a line, and take turns.
        canvas.write(_("Roll on a pad to join"), 52)
        return
    large_if_it_fits(canvas, title, 4)
    for side, x in enumerate((0, 112) if line(title, LARGE).width <= 96 else ()):
        each = CHARM_NAMES[(view.beat // 2 + 3 * side) % len(CHARM_NAMES)]
        canvas.draw(charm(each, 16), x, 2 + 2 * ((view.beat + side) % 2))
    canvas.write(goal, 24)
    is_alone = len(view.players) == 1 and not view.players[0].bot
    if view.is_playable:
        canvas.write(_("Start: play a bot") if is_alone else _("Press Start"), 35)
    else:
        canvas.write(_("Choose another game"), 35)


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

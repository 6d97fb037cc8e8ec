"""Before, between and across games: the next one, the pause, offers, questions and troubles."""

from collections.abc import Callable
from typing import Any

from dicetower.console import views
from dicetower.kit.stage import SAFE, TITLE, Box, Colour, Move, Stage, aids, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.views import Player, View
from dicetower.screens.stage import bar, hints
from dicetower.screens.stage.boards import GOLD, board, drop, large
from dicetower.screens.stage.standings import crowd


def over_a_game(stage: Stage, table: views.WholeTable, view: View) -> None:
    """The game goes on beneath, so this covers as little as it can."""
    _, box = stage.wording, Box(SAFE.x + 80, SAFE.y, SAFE.width - 160, 132)
    if isinstance(view, views.TowerHold):
        stage.began = -1000  # so that it is in its place at once
        hold(stage, view, box)
    elif isinstance(view, views.ClaimQuestion):
        claim = f"{_('A new phone says it is')} {_.text(view.player)}"
        aids.legend(stage, SAFE.y + 11, (None, claim))
        question = ((None, _.panel(view).heading), *hints.buttons(_, table))
        aids.legend(stage, SAFE.y + 33, *question)


def hold(stage: Stage, view: views.TowerHold, focus: Box) -> None:
    _ = stage.wording
    space = board(stage, focus, _.panel(view).heading, (_("Keep holding Start"),), 36)
    groove = Box(space.x + 16, space.y + 4, space.width - 32, 24)
    stage.box(groove, OUTLINE, edge=Colour.STONE, radius=6)
    filled = groove.inset(3)
    width = filled.width * min(view.progress, views.HOLD_STEPS) // views.HOLD_STEPS
    stage.box(filled._replace(width=max(width, 8)), Colour.RED, radius=3)


def _paused(stage: Stage, view: views.TowerPaused, focus: Box) -> None:
    x, y = board(stage, focus, stage.wording.panel(view).heading, (), 108).centre
    props.mark(stage, "hourglass", x, y, scale=5, move=drop(stage.began, 2))
    for side, charm in ((-1, "cat"), (1, "pig")):
        props.die(stage, charm, x + side * 104, y + 16, size=48)
        for n in range(2):
            snore = Move(stage.began + 1200 * n, 2400, dx=-12, dy=22, ease="even", repeats=True)
            stage.write("z", x + side * 104 + 30, y - 40, colour=Colour.SKY + 1, move=snore)


def _next_game(stage: Stage, view: views.NextGame, focus: Box) -> None:
    _, x = stage.wording, focus.centre[0]
    inside = props.board(stage, focus._replace(y=focus.y + 24, height=176), Colour.FELT - 1)
    heading = _("How to play") if view.has_lessons else _("Next game")
    props.banner(stage, heading, x, focus.y + 24, width=focus.width - 40, move=drop(stage.began))
    words = inside.inset(8)
    if view.picture:
        lid, throw = (
            Box(words.x + 4, words.y + 30, 100, 100),
            Move(stage.began, 700, arc=16, hops=2),
        )
        stage.box(lid, Colour.PAPER, edge=OUTLINE, move=throw)
        stage.draw(view.picture, *lid.centre, scale=2, move=throw)
        words = words._replace(x=lid.right + 8, width=words.right - lid.right - 8)
    large(stage, _.text(view.title), words._replace(y=words.y + 36, height=44))
    stage.paragraph(_.text(view.goal), words._replace(y=words.y + 82, height=40))
    bar.line_up(stage, tuple(stage.players.values()), [""] * len(stage.players))


def _next_up(stage: Stage, view: views.NextUp, focus: Box) -> None:
    """Each row has a seat's animal and colour, and says who takes it from whom."""
    _, panel = stage.wording, stage.wording.panel(view)
    pitch = min((focus.height - 60) // len(view.turns), 72)
    if pitch < 20:
        names = ", ".join(name or _("Guest") for _player, name in view.turns)
        board(stage, focus, panel.heading, (names,))
        return
    space = board(stage, focus, panel.heading, (), pitch * len(view.turns))
    for n, ((player, _name), words) in enumerate(zip(view.turns, panel.sentences, strict=True)):
        y, scale = space.y + n * pitch + pitch // 2, 2 if pitch >= 64 else 1
        height = min(pitch - 2, 36)
        stripe = Box(space.x + 24, y - height // 2, space.width - 24, height)
        stage.box(stripe, props.plate_colour(player.seat), edge=OUTLINE, radius=6)
        stage.write(words, stripe.centre[0] + 20, y, colour=OUTLINE, edge=None)
        hop = Move(stage.began + 150 * n, 700, dx=-16, arc=8, hops=2)
        props.avatar(
            stage, Player(player.seat), space.x + 30, y,
            size=32 if pitch >= 32 else 20, scale=scale, mood="glad", move=hop,
        )  # fmt: skip


def _levelling(stage: Stage, view: views.LevellingOffer, focus: Box) -> None:
    panel = stage.wording.panel(view)
    crowd(stage, view.players, board(stage, focus, panel.heading, panel.sentences[1:], 148), "sad")


def _marked(name: props.Mark) -> Callable[[Stage, View, Box], None]:
    """Return a picture that is a panel's words under one large sign."""

    def picture(stage: Stage, view: View, focus: Box) -> None:
        panel = stage.wording.panel(view)
        space = board(stage, focus, panel.heading, panel.sentences[:2], 54)
        props.mark(stage, name, *space.centre, scale=3, move=drop(stage.began, 2))

    return picture


def _missing(stage: Stage, view: views.TowerUnplugged, focus: Box) -> None:
    """The players at the bar show whose pads they are, if they are too many to list."""
    panel = stage.wording.panel(view)
    space = board(stage, focus, panel.heading, panel.sentences[len(view.seats) > 3 :], 54)
    x, y = space.centre
    props.mark(stage, "phone" if view.away else "gamepad", x - 14, y, scale=3)
    wobble = Move(stage.began, 900, arc=4, ease="even", repeats=True)
    stage.write("?", x + 30, y, size=TITLE, colour=GOLD, move=wobble)


PICTURES: dict[type[View], Callable[[Stage, Any, Box], None]] = {
    views.TowerHold: hold,
    views.TowerPaused: _paused,
    views.NextGame: _next_game,
    views.NextUp: _next_up,
    views.LevellingOffer: _levelling,
    views.TowerUnplugged: _missing,
    views.TowerOffer: _marked("hourglass"),
    views.NewGameQuestion: _marked("hourglass"),
    views.EveningQuestion: _marked("crown"),
    views.ClaimQuestion: _marked("phone"),
    views.NoRecords: _marked("trophy"),
}

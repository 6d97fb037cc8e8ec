"""The lobby: the inn's sign, the chosen game, and the queue."""

from dicetower.console import views
from dicetower.kit.stage import BODY, Box, Colour, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.views import Phrase
from dicetower.screens.stage.boards import GOLD, large

_CARD_HEIGHT = 120


def show(stage: Stage, table: views.WholeTable, view: views.TowerLobby, focus: Box) -> None:
    """A notice from the room takes the place of the sign, and of the queue."""
    card = focus._replace(y=focus.y + 60, height=_CARD_HEIGHT)
    if table.tv.notice:
        stage.part(notice, table.tv.notice, focus._replace(height=focus.height - _CARD_HEIGHT))
        card = card._replace(y=focus.bottom - _CARD_HEIGHT)
    else:
        stage.part(_sign, focus.centre[0], focus.y + 20)
        stage.part(_queue, table.queue, focus._replace(y=card.bottom + 1, height=22))
    title = view.title or Phrase("Dicetower")
    stage.part(_chosen_game, title, view.goal, view.is_playable, _advice(stage, view), card)


def _sign(stage: Stage, x: int, y: int) -> None:
    props.logo(stage, x, y)


def _advice(stage: Stage, view: views.TowerLobby) -> str:
    _ = stage.wording
    if not view.is_playable:
        return _("Choose another game")
    if not view.players:
        return _("Roll to join")
    is_alone = len(view.players) == 1 and not view.players[0].bot
    return _("Start: play a bot") if is_alone else _("Press Start")


def _chosen_game(
    stage: Stage, title: Phrase, goal: Phrase, is_playable: bool, advice: str, box: Box
) -> None:
    _, inside = stage.wording, props.board(stage, box, Colour.FELT - 1)
    x = inside.centre[0]
    large(stage, _.text(title), Box(inside.x + 4, inside.y + 4, inside.width - 8, 40))
    stage.write(_.text(goal), x, inside.y + 56, width=inside.width)
    width = BODY.width_of(advice) + 28
    button = Box(x - width // 2, inside.bottom - 34, width, 28)
    colour = Colour.GREEN if is_playable else Colour.RED
    stage.box(button._replace(y=button.y + 3), colour - 2, edge=OUTLINE, radius=8)
    stage.box(button, colour - 1, edge=colour + 1, radius=8)
    stage.write(advice, *button.centre)


def _queue(stage: Stage, names: tuple[str, ...], box: Box) -> None:
    """As many names as fit, and a count of the rest."""
    _ = stage.wording
    for shown in range(min(len(names), 6), 0, -1):
        rest = f" +{len(names) - shown}" if shown < len(names) else ""
        listed = ", ".join(name or _("Guest") for name in names[:shown])
        words = f"{_('Waiting list')}  ⏳ {listed}{rest}"
        if BODY.width_of(words) <= box.width - 8 or shown == 1:
            stage.box(box, OUTLINE, radius=8)
            stage.write(words, *box.centre, colour=GOLD, width=box.width)
            return


def notice(stage: Stage, text: str, box: Box) -> None:
    stage.box(box, Colour.GOLD + 2, edge=OUTLINE, radius=3)
    stage.paragraph(text, box.inset(2), colour=OUTLINE, edge=None)

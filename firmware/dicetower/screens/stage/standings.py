"""The standings of a game and of the evening, and the honours and records."""

from collections.abc import Sequence

from dicetower.console import views
from dicetower.kit.stage import HEADLINE, Box, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player, place_of
from dicetower.screens.stage import bar
from dicetower.screens.stage.boards import CHALK, GOLD, board, drop, large


def of_a_game(stage: Stage, view: views.TowerStandings, focus: Box) -> None:
    ranked = sorted(view.players, key=lambda player: -player.cards_won)
    rows = [(place_of(p, ranked), p, p.cards_won, f"★{p.cards_won}") for p in ranked]
    panel = stage.wording.panel(view)
    _ranking(stage, focus, panel.heading, panel.sentences if len(rows) <= 10 else (), rows)


def of_the_evening(stage: Stage, view: views.EveningStandings, focus: Box) -> None:
    rows = [
        (place, player, wins, f"🏆{wins}" + f" ★{player.cards_won}" * view.has_stars)
        for place, player, wins in view.placings
    ]
    panel = stage.wording.panel(view)
    _ranking(stage, focus, panel.heading, panel.sentences, rows)


def _ranking(
    stage: Stage,
    focus: Box,
    heading: str,
    sentences: Sequence[str],
    rows: Sequence[tuple[int, Player, int, str]],
) -> None:
    """Each row has a place, a player, the length of their bar, and a figure."""
    pitch = min((focus.height - 56 - 22 * len(sentences)) // len(rows), 38)
    space = board(stage, focus, heading, sentences, pitch * len(rows))
    figures = max(HEADLINE.width_of(row[3]) for row in rows) + 8
    least = min(0, *(row[2] for row in rows))  # Below zero, the bars begin at the lowest score.
    span, left = max(1, *(row[2] - least for row in rows)), space.x + 66
    longest = space.right - figures - left
    for n, (place, player, length, figure) in enumerate(rows):
        y = space.y + n * pitch + pitch // 2
        slide = Move(stage.began + 90 * n, 300, dx=-12)
        during, colour = (stage.began + 90 * n, NEVER), GOLD if place == 1 else CHALK
        height, width = min(pitch - 1, 26), 104 + (longest - 104) * (length - least) // span
        stripe = Box(left, y - height // 2, width, height)
        tint = props.plate_colour(player.seat)
        stage.box(stripe, tint, edge=OUTLINE, radius=4, move=slide, during=during)
        stage.write(str(place), space.x + 12, y, size=HEADLINE, colour=colour)
        mood: props.Mood = "glad" if place == 1 else "calm"
        props.avatar(stage, player, left - 20, y, size=32 if pitch >= 32 else 20, mood=mood)
        name = stage.wording.text(player)
        stage.write(
            name, left + 5, y, colour=OUTLINE, edge=None, align="left", move=slide, during=during
        )
        stage.write(figure, space.right, y, size=HEADLINE, colour=colour, align="right")


def honour(stage: Stage, view: views.Honour, focus: Box) -> None:
    _ = stage.wording
    figure = f"{_('Record')}  ★  " * view.is_record + _.text(view.figure)
    is_tall = focus.height > 240
    space = board(stage, focus, _.text(view.title), (figure,), 170 if is_tall else 116)
    if len(view.players) > 1:
        crowd(stage, view.players, space, "glad")
        return
    (x, y), (player,) = space.centre, view.players
    scale = 4 if is_tall else 3
    hop = Move(stage.began, 800, arc=10, hops=3, ease="even")
    stage.oval(Box(x - 76, y - 76, 152, 152).inset(0 if is_tall else 22), Colour.INK + 1)
    props.avatar(stage, player, x, y - 8, scale=scale, mood="glad", move=hop)
    bar.plate(stage, player, space._replace(height=space.height - 2))
    for side in (-1, 1):
        prize: props.Mark = "trophy" if view.is_record else "star"
        props.mark(stage, prize, x + side * 120, y, scale=3, move=drop(stage.began, 3))


def crowd(stage: Stage, players: Sequence[Player], space: Box, mood: props.Mood) -> None:
    """Stand players in a space, with faces for as many as there is room for."""
    across = space.width // 96
    rows = -(-len(players) // across)
    height = min(space.height // max(rows, 1), 96)
    if height < 48:
        large(stage, stage.wording.text(players), space, CHALK)
        return
    top = space.y + (space.height - rows * height) // 2
    for row in range(rows):
        line = players[row * across : (row + 1) * across]
        width = min(space.width // len(line), 116)
        left = space.centre[0] - width * len(line) // 2
        for n, player in enumerate(line):
            box = Box(left + n * width, top + row * height, width, height)
            bar.guest(stage, player, box, mood=mood)

"""After a game: the podium, the standings, the honours, and the champion of the evening."""

from collections.abc import Sequence

from dicetower.console import views
from dicetower.kit.stage import HEADLINE, SAFE, WIDTH, Box, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player, place_of
from dicetower.screens.stage import bar
from dicetower.screens.stage.boards import CHALK, GOLD, board, drop, large

_MIDDLE = WIDTH // 2
_FLOOR = 318
_MEDALS = (Colour.GOLD, Colour.STONE + 1, Colour.ORANGE - 1)


def podium(stage: Stage, view: views.TowerResult) -> None:
    """The winners have the top step, and the next two have one each. The rest stand in front."""
    _ = stage.wording
    winners = [player for player in view.players if player.seat in view.winners]
    others = sorted((p for p in view.players if p not in winners), key=lambda p: -p.cards_won)
    steps = others[: 2 * (0 < len(winners) <= 2)]
    rest = others[len(steps) :]
    floor = _FLOOR - 20 * (bool(rest) + (len(rest) > 6) * 2)
    width = min(max(156, 104 * len(winners)), SAFE.width)
    for player, side in zip(steps, (-1, 1), strict=False):
        place = max(place_of(player, view.players), 2)
        x, top = _MIDDLE + side * (width // 2 + 56), floor - 78 + 8 * side
        _step(stage, Box(x - 56, top, 112, _FLOOR - top), place)
        name = Box(x - 52, top - 70, 104, 96)
        bar.guest(stage, player, name, f"★{player.cards_won}")
        stage.write(str(place), x, top + 42, size=HEADLINE)
    if winners:
        top = floor - 104
        _step(stage, Box(_MIDDLE - width // 2, top, width, _FLOOR - top), 1)
        _cheer(stage, winners, Box(_MIDDLE - width // 2, 64, width, top - 64), 3)
        props.mark(stage, "trophy", _MIDDLE - 24, top + 50, scale=2)
        points = f"★{winners[0].cards_won}"
        stage.write(points, _MIDDLE - 2, top + 50, size=HEADLINE, align="left")
    for row in range(0, len(rest), 6):
        line = rest[row : row + 6]
        y = _FLOOR - 48 * ((len(rest) - row - 1) // 6 + 1)
        for player, box in zip(line, bar.places(len(line)), strict=True):
            bar.guest(stage, player, box._replace(y=y, height=48), f"★{player.cards_won}")
    titles = (_("Game over"), _("The winner"), _("The winners"))
    _title(stage, titles[min(len(winners), 2)], Colour.RED)
    if winners:
        props.confetti(stage, SAFE._replace(x=120, width=400), stage.began)


def champion(stage: Stage, view: views.Champion) -> None:
    _, panel = stage.wording, stage.wording.panel(view)
    for ring, shade in enumerate((Colour.WINE + 1, Colour.GOLD - 2, Colour.GOLD - 1, Colour.GOLD)):
        stage.oval(Box(_MIDDLE - 150, 10, 300, 300).inset(ring * 20), shade)
    width = min(max(232, 104 * len(view.players)), SAFE.width)
    _step(stage, Box(_MIDDLE - width // 2 - 40, 286, width + 80, 32), 1)
    _step(stage, Box(_MIDDLE - width // 2, 232, width, 56), 1)
    if len(view.players) <= 2:
        for side in (-1, 1):
            props.mark(stage, "trophy", _MIDDLE + side * 204, 268, scale=6, move=drop(stage.began))
            for n, charm in enumerate(props.CHARMS[side > 0 :: 2]):
                dance = Move(stage.began + 200 * n, 700, arc=8, ease="even", repeats=True)
                x, y = _MIDDLE + side * (178 + 40 * n), 122 + 24 * n
                props.die(stage, charm, x, y, move=dance)
    _cheer(stage, view.players, Box(_MIDDLE - width // 2, 64, width, 168), 4)
    wins = _("🏆{wins} of {games}", wins=view.wins, games=view.games)
    stage.write(wins, _MIDDLE, 273, size=HEADLINE)
    stage.write(panel.sentences[-1], _MIDDLE, 305)
    _title(stage, panel.heading, Colour.PURPLE)
    for wave in range(3):
        props.confetti(stage, SAFE._replace(width=496), stage.began + 2500 * wave)


def _title(stage: Stage, words: str, colour: int) -> None:
    props.banner(
        stage, words, _MIDDLE, SAFE.y + 22, colour=colour, width=400, move=drop(stage.began)
    )


def _step(stage: Stage, box: Box, place: int) -> None:
    metal = _MEDALS[min(place, 3) - 1]
    stage.box(box, Colour.WINE, edge=OUTLINE)
    stage.box(Box(box.x + 1, box.y + 1, 4, box.height - 2), Colour.WINE + 1)
    stage.box(Box(box.right - 7, box.y + 1, 6, box.height - 2), Colour.WINE - 1)
    stage.box(Box(box.x - 3, box.y, box.width + 6, 9), metal, edge=OUTLINE, radius=2)
    stage.box(Box(box.x, box.y + 1, box.width, 2), metal + 1)


def _cheer(stage: Stage, players: Sequence[Player], box: Box, largest: int) -> None:
    """Crowned and hopping on the foot of a box, with their names below it."""
    across = min(len(players), 6)
    rows = -(-len(players) // 6)
    for n, player in enumerate(players):
        width = box.width // across
        scale = 1 if rows > 1 else min(largest, width // 40, (box.height - 8) // 38)
        x, foot = box.x + n % across * width + width // 2, box.bottom - n // across * 72
        hop = Move(stage.began + 120 * n, 600, arc=3 * scale, ease="even", repeats=True)
        props.avatar(stage, player, x, foot - 16 * scale, scale=scale, mood="glad", move=hop)
        props.mark(stage, "crown", x, foot - 33 * scale, scale=max(scale - 1, 1), move=hop)
        bar.plate(stage, player, Box(x - width // 2, foot, width, 28))


def game_standings(stage: Stage, view: views.TowerStandings, focus: Box) -> None:
    ranked = sorted(view.players, key=lambda player: -player.cards_won)
    rows = [(place_of(p, ranked), p, p.cards_won, f"★{p.cards_won}") for p in ranked]
    panel = stage.wording.panel(view)
    _ranking(stage, focus, panel.heading, panel.sentences if len(rows) <= 10 else (), rows)


def evening_standings(stage: Stage, view: views.EveningStandings, focus: Box) -> None:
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
    most, left = max(1, *(row[2] for row in rows)), space.x + 66
    longest = space.right - figures - left
    for n, (place, player, length, figure) in enumerate(rows):
        y = space.y + n * pitch + pitch // 2
        slide = Move(stage.began + 90 * n, 300, dx=-12)
        during, colour = (stage.began + 90 * n, NEVER), GOLD if place == 1 else CHALK
        height, width = min(pitch - 1, 26), 104 + (longest - 104) * max(length, 0) // most
        stripe = Box(left, y - height // 2, width, height)
        tint = props.plate_colour(player.seat)
        stage.box(stripe, tint, edge=OUTLINE, radius=4, move=slide, during=during)
        stage.write(str(place), space.x + 12, y, size=HEADLINE, colour=colour)
        mood: props.Mood = "glad" if place == 1 else "calm"
        props.avatar(stage, player, left - 20, y, size=32 if pitch >= 32 else 20, mood=mood)
        name = stage.wording.text(player)
        stage.write(name, left + 5, y, colour=OUTLINE, edge=None, align="left", move=slide, during=during)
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

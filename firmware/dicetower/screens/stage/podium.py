"""Someone has won: a game, on the podium, or the whole evening, as its champion."""

from collections.abc import Sequence
from pathlib import Path

from dicetower.console import views
from dicetower.kit.stage import (
    HEADLINE,
    HEIGHT,
    SAFE,
    TITLE,
    WIDTH,
    Box,
    Colour,
    Move,
    Sprite,
    Stage,
    props,
)
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.views import Player, place_of
from dicetower.screens.stage import bar
from dicetower.screens.stage.boards import drop
from dicetower.screens.stage.standings import crowd

_ART = Path(__file__).with_name("art")
_RAYS, _WIDE_RAYS = Sprite(_ART / "rays.png"), Sprite(_ART / "rays-wide.png")
_MIDDLE, _FLOOR = WIDTH // 2, 316
_PLACE = 96  # pixels across, for a face and a name


def result(stage: Stage, view: views.TowerResult) -> None:
    """A sole winner has the next two beside them, on lower steps. The rest stand in the wings."""
    _ = stage.wording
    winners = [player for player in view.players if player.seat in view.winners]
    others = sorted((p for p in view.players if p not in winners), key=lambda p: -p.cards_won)
    # Nobody gets a step that someone with as many points is denied.
    unplaced = {player.cards_won for player in others[2:]}
    runners_up = [p for p in others[:2] if len(winners) == 1 and p.cards_won not in unplaced]
    if not winners:
        _title(stage, _("Everyone loses"), Colour.STONE - 1)
        crowd(stage, others, Box(SAFE.x, 100, SAFE.width, _FLOOR - 100), "sad")
        return
    width = min(max(156, 124 * len(winners)), 4 * _PLACE if others else SAFE.width)
    top = _FLOOR - (104 if len(winners) <= width // _PLACE else 64)
    stage.draw(_RAYS, _MIDDLE, top - 52)
    for player, side in zip(runners_up, (-1, 1), strict=False):
        place = max(place_of(player, view.players), 2)
        height, metal = (84, Colour.STONE) if place == 2 else (66, Colour.ORANGE - 1)
        step = Box(_MIDDLE + side * 130 - 52, _FLOOR - height, 104, height)
        _step(stage, step, metal)
        bar.guest(stage, player, step._replace(y=step.y - 71, height=96), f"★{player.cards_won}")
        stage.write(str(place), step.centre[0], step.centre[1] + 13, size=TITLE)
    step = Box(_MIDDLE - width // 2, top, width, _FLOOR - top)
    _step(stage, step, Colour.GOLD - 1)
    _cheer(stage, winners, step, 3)
    y, points = step.centre[1] + 13, f"★{winners[0].cards_won}"
    left = _MIDDLE - (TITLE.width_of(points) + 38) // 2
    props.mark(stage, "trophy", left + 16, y, scale=2)
    stage.write(points, left + 38, y, size=TITLE, align="left")
    _wings(stage, others[len(runners_up) :])
    _title(stage, _("The winner") if len(winners) == 1 else _("The winners"), Colour.RED)
    props.confetti(stage, SAFE._replace(x=120, width=400), stage.began)


def champion(stage: Stage, view: views.Champion) -> None:
    _, panel = stage.wording, stage.wording.panel(view)
    width = min(max(232, 124 * len(view.players)), SAFE.width)
    step = Box(_MIDDLE - width // 2, 232, width, 56)
    stage.draw(_WIDE_RAYS, _MIDDLE, HEIGHT // 2, scale=2)
    _step(stage, Box(step.x - 40, step.bottom - 1, width + 80, 31), Colour.RED - 1)
    _step(stage, step, Colour.GOLD - 1)
    for side in (-1, 1) if len(view.players) <= 2 else ():
        props.mark(stage, "trophy", _MIDDLE + side * 212, 270, scale=6, move=drop(stage.began))
        for n, charm in enumerate(props.CHARMS[side > 0 :: 2]):
            throw = Move(stage.began, 700 + 200 * n, dx=-side * 60, arc=30, hops=2)
            props.die(
                stage, charm, _MIDDLE + side * (142 + 52 * n), 106 + 36 * n, size=48, move=throw
            )
    _cheer(stage, view.players, step, 4)
    wins = _("🏆{wins} of {games}", wins=view.wins, games=view.games)
    stage.write(wins, _MIDDLE, 273, size=HEADLINE)
    stage.write(panel.sentences[-1], _MIDDLE, 305)
    _title(stage, panel.heading, Colour.PURPLE)
    for wave in range(2):
        props.confetti(stage, SAFE._replace(x=120, width=400), stage.began + 3800 * wave)


def _title(stage: Stage, words: str, colour: int) -> None:
    props.banner(
        stage, words, _MIDDLE, SAFE.y + 22, colour=colour, width=420, move=drop(stage.began)
    )


def _step(stage: Stage, box: Box, colour: int) -> None:
    stage.box(box, colour, edge=OUTLINE)
    stage.box(Box(box.x + 1, box.y + 1, 4, box.height - 2), colour + 1)
    stage.box(Box(box.right - 7, box.y + 1, 6, box.height - 2), colour - 1)
    stage.box(Box(box.x + 1, box.y + 9, box.width - 2, 3), colour - 1)
    stage.box(Box(box.x - 2, box.y, box.width + 4, 9), colour + 1, edge=OUTLINE, radius=2)
    stage.box(Box(box.x, box.y + 1, box.width, 2), colour + 2)


def _cheer(stage: Stage, players: Sequence[Player], step: Box, largest: int) -> None:
    """Crown them, and have them hop on a step. Too many for one row stand in several."""
    across = min(len(players), step.width // _PLACE)
    width = step.width // max(across, 1)
    scale = 1 if len(players) > across else min(largest, width // 40)
    for n, player in enumerate(players):
        x, foot = step.x + n % across * width + width // 2, step.y - n // across * 66
        hop = Move(stage.began + 120 * n, 600, arc=3 * scale, ease="even", repeats=True)
        props.avatar(stage, player, x, foot - 16 * scale, scale=scale, mood="glad", move=hop)
        props.mark(stage, "crown", x, foot - 33 * scale, scale=max(scale - 1, 1), move=hop)
        bar.plate(stage, player, Box(x - width // 2, foot, width, 25))


def _wings(stage: Stage, players: Sequence[Player]) -> None:
    """The right wing is the shorter, since the code is above it. An eleventh is by the step."""
    height, spare = 96 if len(players) <= 4 else 50, players[10:]
    split = len(players[:10]) - min(len(players) // 2, 4)
    left, right = (SAFE.x, players[:split]), (SAFE.right - _PLACE, players[split:10])
    for x, wing in (left, right, (right[0] - _PLACE, spare)):
        for row, player in enumerate(wing):
            box = Box(x, _FLOOR - (len(wing) - row) * height, _PLACE, height)
            bar.guest(stage, player, box, f"★{player.cards_won}")

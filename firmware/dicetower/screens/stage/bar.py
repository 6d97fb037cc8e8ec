"""The inn's bar, and the guests who stand behind it."""

from collections.abc import Mapping, Sequence

from dicetower.console import views
from dicetower.kit.seats import Seat
from dicetower.kit.stage import BODY, SAFE, WIDTH, Box, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.screens.stage.boards import CHALK, GOLD

TOP, _BOTTOM = 222, 318
_PLATE = 22  # pixels high
_IN_A_ROW = 6


def places(count: int) -> list[Box]:
    """Share the bar out. More than six stand in two rows."""
    rows = 1 if count <= _IN_A_ROW else 2
    across = max(-(-count // rows), 1)
    width, height = min(SAFE.width // across, 116), (_BOTTOM - TOP) // rows
    left = (WIDTH - across * width) // 2
    return [
        Box(left + n % across * width, TOP + n // across * height, width, height)
        for n in range(count)
    ]


def guests(stage: Stage, table: views.WholeTable, arrivals: Mapping[Seat, int]) -> None:
    """The lobby has a place for every seat, and a pause has the players and their points."""
    if table.phase != "lobby":
        missing = table.tower.seats if isinstance(table.tower, views.TowerUnplugged) else ()
        line_up(stage, tuple(table.players.values()), missing=missing)
        return
    boxes = places(len(table.seats))
    stage.part(_counter, len(boxes) > _IN_A_ROW)
    for seat, (news, box) in enumerate(zip(table.seats, boxes, strict=True), 1):
        if player := table.players.get(seat):
            badge = f"⏳+{news.handicap}" if news.handicap else ""
            stage.part(guest, player, box, badge, arrivals[seat])
        else:
            stage.part(_free_seat, news, box)


def line_up(
    stage: Stage,
    players: Sequence[Player],
    figures: Sequence[str] = (),
    missing: Sequence[Seat] = (),
) -> None:
    stage.part(_counter, len(players) > _IN_A_ROW)
    figures = figures or ["?" if p.seat in missing else f"★{p.cards_won}" for p in players]
    for player, figure, box in zip(players, figures, places(len(players)), strict=True):
        stage.part(guest, player, box, figure, mood="shocked" if player.seat in missing else "calm")


def guest(
    stage: Stage,
    player: Player,
    box: Box,
    badge: str = "",
    arrived: int | None = None,
    mood: props.Mood = "calm",
) -> None:
    """Draw a face over a name. One who has just arrived hops in, and is glad for a moment."""
    scale = 2 if box.height > 80 else 1
    x, y = box.centre[0], box.bottom - _PLATE - 16 * scale + 3
    width = BODY.width_of(badge) + 6
    x = max(min(x, box.right - width - 14 * scale), box.x + 16 * scale) if badge else x
    if arrived is None:
        props.avatar(stage, player, x, y, scale=scale, mood=mood)
    else:
        hop, settled = Move(arrived, 800, arc=18 * scale, hops=3, ease="even"), arrived + 1500
        props.avatar(stage, player, x, y, scale=scale, mood="glad", move=hop, during=(0, settled))
        props.avatar(stage, player, x, y, scale=scale, during=(settled, NEVER))
    plate(stage, player, box)
    if badge:
        tag = Box(min(x + 17 * scale, box.right - width), box.bottom - _PLATE - 19, width, 20)
        stage.box(tag, OUTLINE, radius=5)
        stage.write(badge, *tag.centre, colour=GOLD, edge=None)


def plate(stage: Stage, player: Player, box: Box, has_joined: bool = True) -> None:
    """Draw a name at the foot of a box."""
    name = stage.wording.text(player)
    width = min(max(BODY.width_of(name) + 12, 80), box.width)
    x, y = box.centre[0], box.bottom - _PLATE
    colour, ink = (props.plate_colour(player.seat), OUTLINE) if has_joined else (Colour.INK, CHALK)
    stage.box(Box(x - width // 2, y, width, _PLATE), colour, edge=OUTLINE, radius=4)
    stage.write(name, x, y + _PLATE // 2, colour=ink, edge=None, width=box.width)


def _free_seat(stage: Stage, news: views.SeatNews, box: Box) -> None:
    scale = 2 if box.height > 80 else 1
    x, y = box.centre[0], box.bottom - _PLATE - 13 * scale
    if not news.has_pad:
        _empty_chair(stage, news.player.seat, Box(x - 24, y - 11 * scale, 48, 24 * scale - 1))
        return
    bob = Move(news.player.seat * 150, 900, arc=3, ease="even", repeats=True)
    props.mark(stage, "phone" if news.is_phone else "gamepad", x, y + 3, scale=scale, move=bob)
    if scale > 1:
        words = stage.wording("Roll") + "!"
        width = BODY.width_of(words) + 10
        stage.box(Box(x - 3, y - 22, 6, 8), Colour.PAPER + 1, edge=OUTLINE)
        stage.box(Box(x - width // 2, y - 40, width, 22), Colour.PAPER + 1, edge=OUTLINE, radius=6)
        stage.write(words, x, y - 29, colour=OUTLINE, edge=None)
    plate(stage, news.player, box, has_joined=False)


def _empty_chair(stage: Stage, seat: Seat, box: Box) -> None:
    for x in (box.x, box.right - 7):
        stage.box(Box(x, box.y, 7, box.height), Colour.WOOD + 1, edge=OUTLINE, radius=2)
    back = Box(box.x + 4, box.y + 2, box.width - 8, min(box.height - 3, 32))
    stage.box(back, Colour.WINE + 1, edge=OUTLINE, radius=6)
    stage.box(back.inset(3), Colour.WINE, edge=Colour.WINE + 2, radius=4)
    stage.write(str(seat), *back.centre, colour=Colour.GOLD, edge=None)


def _counter(stage: Stage, has_two_rows: bool) -> None:
    top = _BOTTOM - _PLATE - 2
    if has_two_rows:
        stage.box(Box(-2, top - 48, WIDTH + 4, 14), Colour.WOOD, edge=OUTLINE)
    stage.box(Box(-2, top, WIDTH + 4, 70), Colour.WOOD - 1, edge=OUTLINE)
    for x in range(20, WIDTH, 40):
        stage.box(Box(x, top + 2, 1, 70), Colour.WOOD - 2)
    stage.box(Box(-2, top, WIDTH + 4, 14), Colour.WOOD + 1, edge=OUTLINE)
    stage.box(Box(0, top + 1, WIDTH, 2), Colour.WOOD + 2)
    stage.box(Box(-2, SAFE.bottom + 4, WIDTH + 4, 5), Colour.GOLD - 1, edge=OUTLINE)

"""Free roll on the TV: a tray at each place, and the latest one enlarged beside the tower."""

from pathlib import Path

from dicetower.games.free_roll.play import FreeRoll
from dicetower.games.free_roll.screens import kind_words, what_depot_does
from dicetower.games.free_roll.views import FEWER, KIND, MORE, PadFreeRoll
from dicetower.kit.drawing.dice import CHARM_NAMES
from dicetower.kit.seats import Button
from dicetower.kit.stage import (
    HEADLINE,
    TITLE,
    Box,
    Colour,
    Move,
    Sprite,
    Stage,
    aids,
    props,
    stages,
)
from dicetower.kit.stage.colours import OUTLINE, WHITE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player

_ART = Path(__file__).with_name("art")
_TOWER = Sprite(_ART / "tower.png")
_SOLIDS = (4, 8, 10, 12, 20)  # by their sides, as in the frames of their sprites


@stages(FreeRoll)
def show(stage: Stage, play: FreeRoll) -> None:
    _, seats = stage.wording, props.table(stage)
    head, floor = aids.heading(seats), min(seats.middle.bottom, 260)
    trays = {seat: tray for seat, tray in play.trays.items() if seat in seats.places}
    for seat, tray in trays.items():
        values = tray.view(stage.ms), tray.cup.tumble.began, seat in stage.on_tv
        stage.part(_place, stage.players[seat], seats.places[seat], *values, seat == play.latest)
    tower_x = max(seats.middle.x + 44, 150)
    stage.draw(_TOWER, tower_x, floor - 106, scale=2)
    beside = Box(tower_x + 46, floor - 138, 2 * (320 - tower_x) - 2, 102)
    x = min(beside.centre[0], head.right - 80)
    if play.latest in trays:
        view, player = trays[play.latest].view(stage.ms), stage.players[play.latest]
        rolled = trays[play.latest].cup.tumble.began
        stage.part(_latest, player, view, rolled, beside, x, head.y + 28)
    else:
        stage.write(_("Free roll"), x, floor - 104, size=HEADLINE, colour=Colour.GOLD + 1)
        stage.paragraph(_("Dice for any game"), beside._replace(y=floor - 90, height=40))
    # The keys are for whoever last pressed one, of those who have no screen to tell them.
    if on_tv := [seat for seat in play.by_last_press if seat in trays and seat in stage.on_tv]:
        does = what_depot_does(_, trays[on_tv[-1]].view(NEVER))
        is_rolled = does != _("Roll!")
        keys = ((Button.DEPOT, does),) * is_rolled
        arrows = ((None, "◀ ▶"),) * (seats.middle.width > 288 or not keys)
        aids.legend(stage, floor - 16, *arrows, *keys, (Button.ROLL, _("Roll!")))
    else:
        aids.legend(stage, floor - 16, (None, _("Start: lobby")))


def _place(
    stage: Stage,
    player: Player,
    place: Box,
    view: PadFreeRoll,
    rolled: int,
    has_cursor: bool,
    is_lit: bool,
) -> None:
    mat = props.guest(stage, player, place, str(view.total or ""), is_lit=is_lit)
    control = view.cursor - len(view.faces) if has_cursor else None
    # A low place has room for the controls or the dice, and shows those that the cursor is on.
    is_tall = mat.height >= 80
    if has_cursor and (is_tall or view.cursor >= len(view.faces)):
        x, y = mat.centre[0], mat.bottom - 12
        kind = kind_words(stage.wording, view.sides)
        for each, words, left, width in (
            (FEWER, "-", -66, 22),
            (KIND, kind, -41, 82),
            (MORE, "+", 44, 22),
        ):
            key = Box(x + left, y - 10, width, 20)
            colour, edge = (Colour.GOLD - 1, WHITE) if each == control else (Colour.INK, None)
            stage.box(key, colour, edge=edge, radius=4)
            stage.write(words, *key.centre, width=width)
        if not is_tall:
            return
        mat = mat._replace(height=mat.height - 22)
    _dice(stage, view, mat.inset(3), player.seat, rolled, has_cursor)


def _latest(
    stage: Stage, player: Player, view: PadFreeRoll, rolled: int, box: Box, x: int, y: int
) -> None:
    sign = props.board(stage, Box(x - 78, y - 26, 156, 52))
    props.avatar(stage, player, sign.x + 22, y)
    if view.total:
        hop = Move(rolled + 400, 300, arc=6)
        stage.write(f"={view.total}", x + 20, y, size=TITLE, colour=Colour.GOLD + 1, move=hop)
    else:
        stage.write(stage.wording.text(player), x + 20, y)
    _dice(stage, view, box, player.seat, rolled, door=(box.x - 40, box.bottom - 24))


def _dice(
    stage: Stage,
    view: PadFreeRoll,
    box: Box,
    seat: int,
    rolled: int,
    has_cursor: bool = False,
    door: aids.Spot | None = None,
) -> None:
    """With a door, the dice that are rolled come out of it."""
    size, spots = aids.spread(len(view.faces), box, 6)
    # In one row, a solid is too small to hold its number.
    are_tiles = view.sides in _SOLIDS and size < 32 and box.height < 56
    for number, (face, is_held, (x, y)) in enumerate(
        zip(view.faces, view.held, spots, strict=True)
    ):
        is_chosen = has_cursor and number == view.cursor
        if is_chosen and not are_tiles:
            ring = Box(x, y, 0, 0).inset(-size // 2 - 4)
            stage.box(ring, Colour.SKY, edge=OUTLINE, radius=size // 5)
        is_in_the_air = view.tumble is not None and not is_held
        dx, dy = (door[0] - x, door[1] - y) if door else (0, 0)
        move = Move(rolled, 400, dx, dy, arc=size // 2, hops=2) if is_in_the_air else None
        colour = Colour.GOLD if is_held else props.seat_colour(seat)
        if are_tiles:
            paper, ink = (OUTLINE, WHITE) if is_chosen else (colour + 1, OUTLINE)
            tile = Box(x - size // 2 - 3, y - 11, size + 6, 22)
            stage.box(tile, paper, edge=ink, radius=4, move=move)
            stage.write(str(face or ""), x, y, colour=ink, edge=None)
        elif view.sides in _SOLIDS:
            solid = Sprite(_ART / f"dice-{size}.png", len(_SOLIDS))
            stage.draw(solid, x, y, frame=_SOLIDS.index(view.sides), tint=colour, move=move)
            stage.write(str(face or ""), x, y + (view.sides == 4) * size // 8, size=HEADLINE)
        elif is_in_the_air:
            pips = bool(view.sides)
            props.tumbling_die(stage, x, y, size=size, has_pips=pips, turn=number, move=move)
        else:
            shown = "?" if not face else str(face) if view.sides else CHARM_NAMES[face - 1]
            props.die(stage, shown, x, y, size=size, colour=colour + 1 if is_held else Colour.PAPER)
        if is_held:
            above = 16 if are_tiles else size // 2 + 1  # No face has a pip there.
            props.mark(stage, "lock", x, y - above)

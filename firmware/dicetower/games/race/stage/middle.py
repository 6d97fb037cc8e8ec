"""The middle of the table: the tower and its yellow die, the depot, and the long game's pile."""

from itertools import pairwise

from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Point
from dicetower.kit.seats import Button
from dicetower.kit.stage import HEADLINE, Box, Colour, Move, Stage, aids, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.rules import Charm

# The yellow die's way down, from the tower's middle: x, y, and the hundredths of the throw gone.
_FALL = (
    (-10, -135, 0), (-12, -52, 14), (12, -40, 25), (12, -22, 31), (-12, -10, 42),
    (-12, 8, 48), (12, 20, 59), (0, 66, 68),
)  # fmt: skip
# Where each die lies in the chest, from its middle.
_HEAP = (
    (-8, -2), (9, -1), (-24, -1), (25, -2), (0, -13), (-17, -12), (17, -13),
    (-8, -24), (9, -25), (-27, -20), (27, -21), (0, -36), (-18, -32), (18, -33),
)  # fmt: skip


def throw(stage: Stage, tower: Point, lucky: Point, began: int, ms: int) -> None:
    """The yellow die rattles down the tower, and rolls out towards the room."""
    x, y = tower

    def leg(size: props.DieSize, start: tuple[int, ...], end: tuple[int, ...], arc: int) -> None:
        begins, ends = began + ms * start[2] // 100, began + ms * end[2] // 100
        dx, dy = start[0] - end[0], start[1] - end[1]
        move = Move(begins, ends - begins, dx, dy, arc, ease="even" if dx else "in")
        props.tumbling_die(
            stage, x + end[0], y + end[1], size=size, colour=Colour.GOLD, has_pips=False,
            turn=end[2], move=move, during=(begins, ends if end[2] < 100 else NEVER),
        )  # fmt: skip

    stage.draw(pieces.TOWER_BACK, x, y)
    for start, end in pairwise(_FALL):
        leg(24, start, end, 0)
    stage.draw(pieces.TOWER_FRONT, x, y)
    bounce = ((lucky[0] - x) // 2, 66, 82)
    leg(32, _FALL[-1], bounce, 14)
    leg(48, bounce, (lucky[0] - x, lucky[1] - y, 100), 30)


def thrown(stage: Stage, tower: Point, at: Point, charm: Charm, landed_at: int | None) -> None:
    stage.draw(pieces.TOWER_BACK, *tower)
    stage.draw(pieces.TOWER_FRONT, *tower)
    (x, y), _ = at, stage.wording
    stage.oval(Box(x - 46, y + 28, 96, 20), Colour.FELT - 2)
    pieces.yellow_die(
        stage, charm, x, y, None if landed_at is None else Move(landed_at, 360, arc=14, hops=2)
    )
    stage.write(_("Lucky charm"), x, y + 55, colour=Colour.GOLD + 1)
    if landed_at is not None:
        for dx, dy in ((-50, -30), (52, -18), (-46, 24), (44, -46)):
            during = (landed_at, landed_at + 640)
            stage.draw(pieces.SPARKLE, x + dx, y + dy, frame=dy % 4, frame_ms=90, during=during)


def depot(stage: Stage, at: Point, charm: Charm, sent_at: tuple[int, ...]) -> None:
    x, y = at
    stage.draw(pieces.CHEST_BACK, x, y)
    for sent, (dx, dy) in reversed([*zip(sent_at, _HEAP, strict=False)]):
        stage.part(_heaped, charm, x + dx, y + dy, sent + pieces.FLIGHT_MS)
    stage.draw(pieces.CHEST_FRONT, x, y)
    for dice, during in pieces.totals(len(sent_at), sent_at):
        stage.write(str(dice), x, y + 20, size=HEADLINE, colour=Colour.GOLD + 2, during=during)


def depot_button(stage: Stage, at: Point) -> None:
    """A gamepad's buttons have no names, and nothing else says which is the depot's."""
    x, y = at[0] - 30, at[1] + 22
    stage.oval(Box(x - 12, y - 12, 24, 24), OUTLINE)
    aids.diamond(stage, Button.DEPOT, x, y)


def _heaped(stage: Stage, charm: Charm, x: int, y: int, lands_at: int) -> None:
    props.die(
        stage, charm, x, y, size=16, move=Move(lands_at, 200, arc=6), during=(lands_at, NEVER)
    )


def pile(stage: Stage, depot_at: Point, cards: int) -> None:
    x = depot_at[0]
    stage.draw(pieces.PILE, x - 12, 108)
    stage.write(str(cards), x + 10, 108, size=HEADLINE, align="left")

"""The middle of the table: the tower and its yellow die, the depot, and the sign above them."""

from itertools import pairwise

from dicetower.games.race.pace import GO_MS
from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Point
from dicetower.kit.stage import BODY, HEADLINE, HUGE, TITLE, Box, Colour, Move, Stage, props
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.rules import Charm

# The yellow die's way down, from the tower's middle: x, y, and the hundredths of the throw gone.
_FALL = (
    (-10, -135, 0), (-12, -52, 14), (12, -40, 25), (12, -22, 31), (-12, -10, 42),
    (-12, 8, 48), (12, 20, 59), (4, 58, 68),
)  # fmt: skip
# Where each die lies in the chest, from its middle.
_HEAP = (
    (-8, -2), (9, -1), (-24, -1), (25, -2), (0, -13), (-17, -12), (17, -13),
    (-8, -24), (9, -25), (-27, -20), (27, -21), (0, -36), (-18, -32), (18, -33),
)  # fmt: skip


def tower(stage: Stage, at: Point, lucky: Point, throw: tuple[int, int] | None = None) -> None:
    """`throw` says when the yellow die is thrown, and how long it takes to reach `lucky`."""
    x, y = at
    stage.draw(pieces.TOWER_BACK, x, y)
    if not throw:
        stage.draw(pieces.TOWER_FRONT, x, y)
        return
    began, ms = throw

    def leg(size: props.DieSize, start: tuple[int, ...], end: tuple[int, ...], arc: int) -> None:
        begins, ends = began + ms * start[2] // 100, began + ms * end[2] // 100
        dx, dy = start[0] - end[0], start[1] - end[1]
        move = Move(begins, ends - begins, dx, dy, arc, ease="even" if dx else "in")
        props.tumbling_die(
            stage, x + end[0], y + end[1], size=size, colour=Colour.GOLD, has_pips=False,
            turn=end[2], move=move, during=(begins, ends if end[2] < 100 else NEVER),
        )  # fmt: skip

    for start, end in pairwise(_FALL):
        leg(24, start, end, 0)
    stage.draw(pieces.TOWER_FRONT, x, y)
    bounce = ((lucky[0] - x) // 2, 62, 82)
    leg(32, _FALL[-1], bounce, 14)
    leg(48, bounce, (lucky[0] - x, lucky[1] - y, 100), 30)


def lucky_die(stage: Stage, at: Point, charm: Charm, landed_at: int | None) -> None:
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


def depot(stage: Stage, at: Point, charm: Charm | None, sent_at: tuple[int, ...]) -> None:
    x, y = at
    stage.draw(pieces.CHEST_BACK, x, y)
    for sent, (dx, dy) in reversed([*zip(sent_at, _HEAP, strict=False)]):
        stage.part(_heaped, charm, x + dx, y + dy, sent + pieces.FLIGHT_MS)
    stage.draw(pieces.CHEST_FRONT, x, y)
    for dice, during in pieces.totals(len(sent_at), sent_at):
        stage.write(str(dice), x, y + 20, size=HEADLINE, colour=Colour.GOLD + 2, during=during)


def _heaped(stage: Stage, charm: Charm, x: int, y: int, lands_at: int) -> None:
    props.die(
        stage, charm, x, y, size=16, move=Move(lands_at, 200, arc=6), during=(lands_at, NEVER)
    )


def sign(stage: Stage, box: Box, heading: str, note: str, close: tuple[Player, ...] = ()) -> None:
    """`close` are those who are one card from winning, whose faces take the heading's place."""
    inside = props.board(stage, box)
    (x, y), _ = inside.centre, stage.wording
    if close:
        note, pitch = _("One card to go!"), min(26, (inside.width - 22) // len(close))
        for number, player in enumerate(close):
            props.avatar(
                stage,
                player,
                x + (2 * number + 1 - len(close)) * pitch // 2,
                inside.y + 13,
                size=20,
            )
    else:
        size = HEADLINE if HEADLINE.width_of(heading) <= inside.width else BODY
        stage.write(
            heading,
            x,
            inside.y + 12 if note else y,
            size=size,
            colour=Colour.GOLD + 1,
            width=inside.width,
        )
    stage.paragraph(note, Box(inside.x, inside.y + 23, inside.width, 40))


def pile(stage: Stage, depot_at: Point, cards: int) -> None:
    x = depot_at[0]
    stage.draw(pieces.PILE, x - 12, 108)
    stage.write(str(cards), x + 10, 108, size=HEADLINE, align="left")


def count(stage: Stage, box: Box, first_at: int, each_ms: int) -> None:
    props.board(stage, box, during=(first_at, NEVER))
    for step, number in enumerate("321"):
        begins = first_at + step * each_ms
        during = (begins, begins + each_ms if step < 2 else NEVER)
        stage.write(
            number,
            *box.centre,
            size=HUGE,
            colour=Colour.GOLD + 1,
            move=Move(begins, 160, dy=-14),
            during=during,
        )


def held_count(stage: Stage, box: Box, number: int) -> None:
    """The count after a pause, while the game's clock still stands."""
    stage.write(str(number), *props.board(stage, box).centre, size=HUGE, colour=Colour.GOLD + 1)


def go(stage: Stage, box: Box, began: int) -> None:
    _, during = stage.wording, (began, began + GO_MS)
    inside = props.board(stage, box, Colour.GREEN - 1, during=during)
    words = _("Go!")
    size = next((s for s in (HUGE, TITLE) if s.width_of(words) <= inside.width), HEADLINE)
    stage.write(words, *box.centre, size=size, move=Move(began, 240, arc=8), during=during)

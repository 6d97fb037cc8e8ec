"""What every game at the inn is dressed with: its room and table, guests, dice and signs."""

from typing import Literal

from dicetower.kit.seats import Seat
from dicetower.kit.stage.colours import OUTLINE, Colour
from dicetower.kit.stage.seating import Seating, seating
from dicetower.kit.stage.stage import ALWAYS, TITLE, During, Stage
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box, Move
from dicetower.kit.views import Player

DieSize = Literal[16, 24, 32, 48]
Mood = Literal["calm", "glad", "sad", "shocked"]

CHARMS = ("clover", "pig", "cat", "coin", "horseshoe", "hamsa")
NAME_HEIGHT = 22  # at the foot of a place

_SEAT_COLOURS = (
    *(Colour.RED, Colour.SKY, Colour.LIME, Colour.PURPLE, Colour.ORANGE, Colour.PINK),
    *(Colour.TEAL, Colour.GOLD, Colour.BLUE, Colour.GREEN, Colour.STONE, Colour.PAPER),
)


def seat_colour(seat: Seat) -> int:
    return _SEAT_COLOURS[seat - 1]


def inn(stage: Stage) -> None:
    """Fill the stage with the inn's back wall and floor."""
    stage.box(Box(0, 0, WIDTH, HEIGHT), Colour.WINE - 1)


def table(stage: Stage) -> Seating:
    """Fill the stage with the gaming table, and return where `stage.players` sit round it."""
    inn(stage)
    stage.box(Box(8, 70, 624, 320), Colour.FELT, edge=Colour.WOOD, radius=40)
    return seating(stage.players)


def avatar(
    stage: Stage,
    player: Player,
    x: int,
    y: int,
    *,
    size: Literal[20, 32] = 32,
    scale: int = 1,
    mood: Mood = "calm",
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw the face of a seat's own animal, or a robot's. Its nose is at its very middle."""
    size *= scale  # type: ignore[assignment]
    box = Box(x - size // 2, y - size // 2, size, size)
    stage.oval(box, seat_colour(player.seat), edge=OUTLINE, move=move, during=during)


def guest(
    stage: Stage,
    player: Player,
    place: Box,
    figure: str = "",
    *,
    mood: Mood = "calm",
    is_lit: bool = False,
    is_out: bool = False,
) -> Box:
    """Draw a player's mat, with their face, name and `figure` at its foot. Return the rest of it.

    `is_lit` says that all eyes should be on them, and `is_out` that they take no more part.
    """
    colour = Colour.STONE if is_out else seat_colour(player.seat)
    mat = place.inset(1)
    stage.box(mat, Colour.FELT - 1, edge=Colour.GOLD + 1 if is_lit else colour - 1, radius=5)
    y = mat.bottom - NAME_HEIGHT // 2
    stage.box(Box(mat.x, mat.bottom - NAME_HEIGHT, mat.width, NAME_HEIGHT), colour - 1, radius=5)
    avatar(stage, player, mat.x + 11, y, size=20, mood=mood)
    stage.write(stage.wording.text(player), mat.x + 23, y, align="left")
    stage.write(figure, mat.right - 3, y, align="right")
    return Box(mat.x + 2, mat.y + 2, mat.width - 4, mat.height - NAME_HEIGHT - 4)


def die(
    stage: Stage,
    face: str,
    x: float,
    y: float,
    *,
    size: DieSize = 32,
    colour: int = Colour.PAPER,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a die that shows "1" to "6", a charm such as "pig", "?", or with "" a blank side."""
    box = Box(round(x) - size // 2, round(y) - size // 2, size, size)
    stage.box(box, colour, edge=OUTLINE, radius=size // 6, move=move, during=during)


def tumbling_die(
    stage: Stage,
    x: float,
    y: float,
    *,
    size: DieSize = 32,
    colour: int = Colour.PAPER,
    has_pips: bool = True,
    turn: int = 0,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a die that spins, and shows no face. Dice with another `turn` spin out of step."""
    die(stage, "", x, y, size=size, colour=colour, move=move, during=during)


def charm(
    stage: Stage,
    name: str,
    x: float,
    y: float,
    *,
    size: DieSize = 32,
    scale: int = 1,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a charm alone, as it is on a die of this size."""
    die(stage, name, x, y, size=size, move=move, during=during)


Mark = Literal[
    "star", "no-star", "crown", "trophy", "tick", "cross", "hourglass", "lock",
    "left", "right", "up", "down", "phone", "gamepad",
]  # fmt: skip


def mark(
    stage: Stage,
    name: Mark,
    x: float,
    y: float,
    *,
    scale: int = 1,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a sign of 16 pixels square."""
    box = Box(round(x) - 8 * scale, round(y) - 8 * scale, 16 * scale, 16 * scale)
    stage.oval(box, Colour.GOLD, edge=OUTLINE, move=move, during=during)


def board(
    stage: Stage,
    box: Box,
    colour: int = Colour.INK,
    *,
    move: Move | None = None,
    during: During = ALWAYS,
) -> Box:
    """Draw a framed board to write on, and return its inside. Its frame is 6 pixels wide."""
    stage.box(box, Colour.WOOD, edge=OUTLINE, radius=4, move=move, during=during)
    stage.box(box.inset(5), colour, edge=OUTLINE, move=move, during=during)
    return box.inset(6)


def banner(
    stage: Stage,
    text: str,
    x: int,
    y: int,
    *,
    colour: int = Colour.RED,
    width: int = 560,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a ribbon, 44 pixels high, with large words, or smaller ones if `width` needs them."""
    across = min(TITLE.width_of(text) + 24, width)
    box = Box(x - across // 2, y - 22, across, 44)
    stage.box(box, colour, edge=OUTLINE, move=move, during=during)
    stage.write(text, x, y, size=TITLE, width=width, move=move, during=during)


def confetti(stage: Stage, box: Box, began: int) -> None:
    """Let confetti fall through a box for a few seconds."""

"""What every game at the inn is dressed with: its room and table, guests, dice and signs."""

from __future__ import annotations

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from dicetower.kit.seats import Seat
from dicetower.kit.stage.colours import OUTLINE, Colour, shade
from dicetower.kit.stage.seating import Seating, seating
from dicetower.kit.stage.stage import ALWAYS, BODY, HEADLINE, TITLE, During, Sprite, Stage
from dicetower.kit.stage.things import HEIGHT, SAFE, WIDTH, Box, Move
from dicetower.kit.views import Player

__all__ = [
    "CHARMS", "NAME_HEIGHT", "DieSize", "Mark", "Mood", "avatar", "banner", "board", "charm",
    "confetti", "die", "guest", "inn", "logo", "mark", "plate_colour", "seat_colour", "table",
    "tumbling_die",
]  # fmt: skip

DieSize = Literal[16, 24, 32, 48]
Mood = Literal["calm", "glad", "sad", "shocked"]

CHARMS = ("clover", "pig", "cat", "coin", "horseshoe", "hamsa")
NAME_HEIGHT = 22  # at the foot of a place
ART = Path(__file__).with_name("art")

_FACES = ("1", "2", "3", "4", "5", "6", *CHARMS, "?", "")
_MOODS, _DIE_SIZES = get_args(Mood), get_args(DieSize)
_TUMBLE_FRAMES = 8
_RIBBON_END = 18  # how far each end of a banner sticks out
_SEAT_COLOURS = (
    *(Colour.RED, Colour.SKY, Colour.LIME, Colour.PURPLE, Colour.ORANGE, Colour.PINK),
    *(Colour.TEAL, Colour.GOLD, Colour.BLUE, Colour.GREEN, Colour.STONE, Colour.PAPER),
)


def seat_colour(seat: Seat) -> int:
    return _SEAT_COLOURS[seat - 1]


def plate_colour(seat: Seat) -> int:
    """Return a shade of a seat's colour on which words in `OUTLINE` are easy to read."""
    colour = seat_colour(seat)
    return colour + (colour in (Colour.RED, Colour.PURPLE, Colour.BLUE))


@cache
def _sprite(name: str, frames: int = 1) -> Sprite:
    return Sprite(str(ART / f"{name}.png"), frames)


def _index(name: str, value: object, choices: Sequence[object]) -> int:
    if value not in choices:
        raise ValueError(f"`{name}` is {value!r}. Choose from {', '.join(map(repr, choices))}.")
    return choices.index(value)


def _sheet(name: str, size: int, frames: int, sizes: Sequence[int] = _DIE_SIZES) -> Sprite:
    _index("size", size, sizes)
    return _sprite(f"{name}-{size}", frames)


def inn(stage: Stage) -> None:
    """Fill the stage with the inn's back wall and floor."""
    stage.draw(_sprite("inn"), WIDTH // 2, HEIGHT // 2)


def table(stage: Stage) -> Seating:
    """Fill the stage with the gaming table, and return where `stage.players` sit round it.

    Its felt begins at y=70. For seven or more, it reaches the top of the picture.
    """
    seats = seating(stage.players)
    is_long = any(place.y < SAFE.y + 48 for place in seats.places.values())
    stage.draw(_sprite("table-long" if is_long else "table"), WIDTH // 2, HEIGHT // 2)
    return seats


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
    """Draw the face of a seat's own animal, or its robot. Its nose is at its very middle."""
    name, tint = "robots" if player.bot else "guests", seat_colour(player.seat)
    sheet = _sheet(name, size, len(_SEAT_COLOURS) * len(_MOODS), sizes=(20, 32))
    frame = (player.seat - 1) * len(_MOODS) + _index("mood", mood, _MOODS)
    stage.draw(sheet, x, y, frame=frame, scale=scale, tint=tint, move=move, during=during)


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
    The rest is 6 pixels narrower than the place, and 28 lower. In 144 pixels, a name such as
    "Wolfgang" fits beside "★2" or "125". If the two need more room, the face makes way.
    """
    colour = Colour.INK + 1 if is_out else plate_colour(player.seat)
    mat = place.inset(1)
    if is_lit:
        stage.box(place.inset(-1), Colour.GOLD + 2, edge=Colour.GOLD, radius=7)
    stage.box(mat, colour, edge=OUTLINE, radius=5)
    rest = Box(mat.x + 2, mat.y + 2, mat.width - 4, mat.height - NAME_HEIGHT - 4)
    felt = Colour.INK if is_out else Colour.FELT + 1 if is_lit else Colour.FELT - 2
    stage.box(rest._replace(height=rest.height + 2), felt, radius=3)
    name, ink = stage.wording.text(player), Colour.STONE + 1 if is_out else OUTLINE
    left, right, y = mat.x + 4, mat.right - 3, mat.bottom - NAME_HEIGHT // 2 - 2
    stage.write(figure, right, y, colour=ink, edge=None, align="right")
    right -= BODY.width_of(figure) + 4 if figure else 0
    if (spare := right - left - BODY.width_of(name) - 19) >= 0:
        stage.box(Box(mat.x + 1, rest.bottom + 2, 21, 19), shade(colour, -2), radius=4)
        avatar(stage, player, left + 7, y + 2, size=20, mood=mood)
        left += 19 + min(spare, 3)
    stage.write(name, left, y, colour=ink, edge=None, align="left", width=right - left)
    return rest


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
    sheet = _sheet("dice", size, len(_FACES))
    stage.draw(
        sheet, x, y, frame=_index("face", face, _FACES), tint=colour, move=move, during=during
    )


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
    sheet = _sheet("tumble-pips" if has_pips else "tumble", size, _TUMBLE_FRAMES)
    stage.draw(
        sheet, x, y, frame=3 * turn % _TUMBLE_FRAMES, frame_ms=50, tint=colour,
        is_mirrored=turn % 2 == 1, move=move, during=during,
    )  # fmt: skip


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
    sheet = _sheet("charms", size, len(CHARMS))
    stage.draw(
        sheet, x, y, frame=_index("name", name, CHARMS), scale=scale, move=move, during=during
    )


Mark = Literal[
    "star", "no-star", "crown", "trophy", "tick", "cross", "hourglass", "lock",
    "left", "right", "up", "down", "phone", "gamepad",
]  # fmt: skip
_MARKS = get_args(Mark)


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
    """Draw a sign of 16 pixels square.

    Its name is "star", "no-star", "crown", "trophy", "tick", "cross", "hourglass", "lock", "left",
    "right", "up", "down", "phone" or "gamepad".
    """
    sheet = _sprite("marks", len(_MARKS))
    stage.draw(
        sheet, x, y, frame=_index("name", name, _MARKS), scale=scale, move=move, during=during
    )


def board(
    stage: Stage,
    box: Box,
    colour: int = Colour.INK,
    *,
    move: Move | None = None,
    during: During = ALWAYS,
) -> Box:
    """Draw a framed board to write on, and return its inside. Its frame is 6 pixels wide."""
    x, y, width, height = box
    stage.box(box, Colour.WOOD - 1, edge=OUTLINE, radius=4, move=move, during=during)
    lit = Box(x + 1, y + 1, width - 3, height - 4)
    stage.box(lit, Colour.WOOD + 1, edge=Colour.WOOD + 2, radius=3, move=move, during=during)
    stage.box(box.inset(5), colour, edge=Colour.WOOD - 2, move=move, during=during)
    for is_right, is_low in ((0, 0), (1, 0), (0, 1), (1, 1)):
        corner = (box.right - 6 if is_right else x + 6, box.bottom - 6 if is_low else y + 6)
        frame = is_right + 2 * is_low
        stage.draw(_sprite("corners", 4), *corner, frame=frame, move=move, during=during)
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
    """Draw a ribbon, 44 pixels high, with large words, or smaller ones if `width` needs them.

    Its ends take 48 pixels of the width.
    """
    room = width - 2 * _RIBBON_END - 12
    size = next((size for size in (TITLE, HEADLINE) if size.width_of(text) <= room), BODY)
    half = min(size.width_of(text) + 32, room + 12) // 2
    for side in (-1, 1):
        stage.draw(
            _sprite("ribbon"), x + side * (half + _RIBBON_END - 13), y + 5, tint=colour,
            is_mirrored=side == 1, move=move, during=during,
        )  # fmt: skip
    cloth = Box(x - half, y - 22, 2 * half, 41)
    stage.box(cloth, shade(colour, -1), edge=OUTLINE, radius=2, move=move, during=during)
    hem = Box(cloth.x + 1, cloth.y + 1, cloth.width - 2, cloth.height - 4)
    stage.box(hem, colour, edge=shade(colour, 1), move=move, during=during)
    stage.write(text, x, y - 4, size=size, width=room, move=move, during=during)


def confetti(stage: Stage, box: Box, began: int) -> None:
    """Let confetti fall through a box for a few seconds."""
    scatter, pieces = random.Random(0), 22
    for piece in range(pieces):
        x = box.x + 24 + (box.width - 48) * piece // (pieces - 1)
        begins, ms = began + scatter.randrange(1800), scatter.randrange(1600, 2600)
        fall = Move(begins, ms, dx=scatter.randint(-20, 20), dy=6 - box.height, ease="even")
        stage.draw(
            _sprite("confetti", 4), x, box.bottom - 3, frame=piece % 4, frame_ms=130,
            tint=_SEAT_COLOURS[piece % 8], move=fall, during=(begins, begins + ms),
        )  # fmt: skip


def logo(
    stage: Stage,
    x: float,
    y: float,
    *,
    scale: int = 1,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw the inn's sign, which says "Dicetower": 264 by 76 pixels, with its chains."""
    stage.draw(_sprite("logo"), x, y, scale=scale, move=move, during=during)

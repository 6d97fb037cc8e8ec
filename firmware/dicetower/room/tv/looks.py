"""Turns the look of a thing into pixels: a picture of palette indexes, and its mask."""

import logging
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from dicetower.kit.drawing import font
from dicetower.kit.drawing.picture import HEIGHT, frame_image
from dicetower.kit.stage.colours import BLACK, PALETTE, WHITE, Colour
from dicetower.kit.stage.things import Look

CLEAR = 255  # the index of a pixel that is not drawn
QUIET_MODULES = 4  # round a QR code

Modules = tuple[bytes, ...]  # the rows of a QR code, with 1 for dark

logger = logging.getLogger(__name__)
_NEAREST = Image.Resampling.NEAREST


class Pixels(NamedTuple):
    """A picture of mode L, whose values are indexes into the palette. Its middle is the thing's."""

    picture: Image.Image
    mask: Image.Image | None  # None if it has no clear pixel


@lru_cache(maxsize=512)
def pixels_of(look: Look, frame: int = 0) -> Pixels:
    """Draw any look but a screen or the code, whose pixels only the room has."""
    if look.kind == "sprite":
        return _with_mask(_sprite(look, frame))
    return _with_mask(_shape(look) if look.kind in ("box", "oval") else _text(look))


def screen_pixels(look: Look, frame: bytes) -> Pixels:
    lit = frame_image(frame)
    picture = Image.new("L", lit.size, BLACK)
    picture.paste(look.colour, mask=lit)
    return Pixels(_enlarged(picture, look.scale), None)


def code_pixels(look: Look, modules: Modules) -> Pixels:
    size = len(modules)
    dark = Image.frombytes("L", (size, size), b"".join(modules)).point(lambda m: 255 * bool(m))
    picture = Image.new("L", (size + 2 * QUIET_MODULES,) * 2, WHITE)
    picture.paste(BLACK, (QUIET_MODULES, QUIET_MODULES), dark)
    return Pixels(_enlarged(picture, max(min(look.width, look.height) // picture.width, 1)), None)


def _sprite(look: Look, frame: int) -> Image.Image:
    sheet = _sheet(look.name)
    width = sheet.width // look.frames
    picture = sheet.crop((frame * width, 0, (frame + 1) * width, sheet.height))
    shades = list(range(256))
    shades[Colour.TINT - 2 : Colour.TINT + 3] = range(look.colour - 2, look.colour + 3)
    if look.is_mirrored:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return _enlarged(picture.point(shades), look.scale)


@cache
def _sheet(path: str) -> Image.Image:
    try:
        with Image.open(path, formats=["PNG"]) as file:
            original = file.convert("RGBA")
    except OSError as error:
        logger.warning("A sprite is left out: %s", error)
        return Image.new("L", (1, 1), CLEAR)
    palette = Image.new("P", (1, 1))
    palette.putpalette(PALETTE)
    indexes = original.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    sheet = Image.frombytes("L", original.size, indexes.tobytes())
    sheet.paste(CLEAR, mask=original.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    return sheet


def _shape(look: Look) -> Image.Image:
    picture = Image.new("L", (look.width, look.height), CLEAR)
    pen, corners = ImageDraw.Draw(picture), (0, 0, look.width - 1, look.height - 1)
    if look.kind == "oval":
        pen.ellipse(corners, look.colour, look.edge)
    else:
        pen.rounded_rectangle(corners, look.radius, look.colour, look.edge)
    return picture


def _text(look: Look) -> Image.Image:
    words = font.line(look.name, font.SMALL if look.kind == "text" else font.LARGE)
    columns = words.bits.to_bytes(words.width * HEIGHT // 8, "little")
    on_its_side = Image.frombytes("1", (HEIGHT, words.width), columns, "raw", "1;R")
    lit = on_its_side.transpose(Image.Transpose.TRANSPOSE).crop((0, 0, words.width, words.height))
    lit = _enlarged(lit, look.scale)
    picture = Image.new("L", (lit.width + 2, lit.height + 2), CLEAR)
    if look.edge is not None:
        for corner in range(9):
            picture.paste(look.edge, divmod(corner, 3), lit)
    picture.paste(look.colour, (1, 1), lit)
    return picture


def _enlarged(picture: Image.Image, scale: int) -> Image.Image:
    return picture.resize((picture.width * scale, picture.height * scale), _NEAREST)


def _with_mask(picture: Image.Image) -> Pixels:
    mask = picture.point([255] * CLEAR + [0], "1")
    return Pixels(picture, mask if CLEAR in picture.tobytes() else None)

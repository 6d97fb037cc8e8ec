"""Turns the look of a thing into pixels: a picture of palette indexes, and its mask.

A look may come from a plug-in. One that cannot be drawn is logged once, and has no pixels.
"""

import logging
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngImageFile

from dicetower.kit.drawing import font
from dicetower.kit.drawing.picture import frame_image
from dicetower.kit.stage.colours import BLACK, CLEAR, PALETTE, WHITE, Colour, shade
from dicetower.kit.stage.props import ART
from dicetower.kit.stage.things import HEIGHT, WIDTH, Look
from dicetower.room.tv.lettering import lettered

QUIET_MODULES = 4  # round a QR code
MOST_PIXELS = 3 * WIDTH * HEIGHT  # in a sprite's file, or in one thing
MOST_LETTERS = 400  # in a line, which is wider than the stage long before

Modules = tuple[bytes, ...]  # the rows of a QR code, with 1 for dark

logger = logging.getLogger(__name__)
_COLOURS = range(len(PALETTE) // 3)
_IS_DRAWN = b"\xff" * CLEAR + b"\0"  # by index


class Pixels:
    """A picture of mode L, whose values are indexes into the palette. Its middle is the thing's."""

    __slots__ = ("cores", "mask", "picture", "size")

    def __init__(self, picture: Image.Image, mask: Image.Image | None) -> None:
        self.picture, self.mask = picture, mask  # There is no mask if no pixel is clear.
        # Pillow's properties are too slow to ask for in each frame.
        self.size, self.cores = picture.size, (picture.im, mask.im) if mask else (picture.im,)


NOTHING = Pixels(Image.new("L", (1, 1), CLEAR), Image.new("1", (1, 1)))


class _Cache:
    """Keeps the pixels that were used last, up to a number of bytes."""

    def __init__(self, most_bytes: int) -> None:
        self._kept: OrderedDict[Hashable, Pixels] = OrderedDict()
        self._spare_bytes = most_bytes

    def get(self, key: Hashable) -> Pixels | None:
        if pixels := self._kept.get(key):
            self._kept.move_to_end(key)
        return pixels

    def keep(self, key: Hashable, pixels: Pixels) -> Pixels:
        self._kept[key] = pixels
        self._spare_bytes -= self._bytes_of(pixels)
        while self._spare_bytes < 0:
            self._spare_bytes += self._bytes_of(self._kept.popitem(last=False)[1])
        return pixels

    @staticmethod
    def _bytes_of(pixels: Pixels) -> int:
        """Pillow spends a byte on a pixel, a pointer on a row, and a little on each picture."""
        width, height = pixels.size
        return ((width + 8) * height + 1000) * (1 if pixels.mask is None else 2)


# They are apart so that a stream of new texts cannot push out a sheet, which is slow to load.
_sheets, _looks = _Cache(2_000_000), _Cache(2_000_000)


def warm_up() -> Iterator[Path]:
    """Load the kit's sprites one at a time, and its fonts, so that no scene waits for the card."""
    for path in ART.glob("*.png"):
        _safely(lambda look: _sheet(look.name), Look("sprite", str(path)))
        yield path
    for face in (font.SMALL, font.LARGE):
        font.line("0123456789", face)


def pixels_of(look: Look, frame: int = 0) -> Pixels:
    """Draw any look but a screen or the code, whose pixels only the room has."""
    key = (look, frame)
    return _looks.get(key) or _looks.keep(key, _safely(_drawn, look, frame))


def is_kept(look: Look, frame: int) -> bool:
    return _looks.get((look, frame)) is not None


def screen_pixels(look: Look, frame: bytes) -> Pixels:
    return _safely(_screen, look, frame)


def code_pixels(look: Look, modules: Modules) -> Pixels:
    size = len(modules)
    dark = Image.frombytes("L", (size, size), b"".join(modules)).point(lambda m: 255 * bool(m))
    picture = Image.new("L", (size + 2 * QUIET_MODULES,) * 2, WHITE)
    picture.paste(BLACK, (QUIET_MODULES, QUIET_MODULES), dark)
    return Pixels(_enlarged(picture, max(min(look.width, look.height) // picture.width, 1)), None)


def _safely(draw: Callable[..., Pixels], look: Look, *more: object) -> Pixels:
    try:
        if look.colour not in _COLOURS or (look.edge or 0) not in _COLOURS:
            raise ValueError("Its colour is not in the palette.")
        return draw(look, *more)
    except Exception as error:  # Pillow has many kinds, and none may end the room.
        _warn_once(look.name if look.kind == "sprite" else f"one {look.kind}", str(error))
        return NOTHING


@lru_cache(maxsize=64)
def _warn_once(what: str, why: str) -> None:
    logger.warning("The TV leaves out %s. %s", what, why)


def _check_size(width: int, height: int) -> None:
    if min(width, height) < 1 or width * height > MOST_PIXELS:
        raise ValueError(f"It must have from 1 to {MOST_PIXELS} pixels.")


def _drawn(look: Look, frame: int) -> Pixels:
    if look.kind == "sprite":
        picture = _sprite(look, frame)
    else:
        picture = _shape(look) if look.kind in ("box", "oval") else _text(look)
    indexes = picture.tobytes()
    if CLEAR not in indexes:
        return Pixels(picture, None)
    mask = Image.frombytes("1", picture.size, indexes.translate(_IS_DRAWN), "raw", "1;8")
    return Pixels(picture, mask)


def _screen(look: Look, frame: bytes) -> Pixels:
    lit = frame_image(frame)
    picture = Image.new("L", lit.size, BLACK)
    picture.paste(look.colour, mask=lit)
    return Pixels(_enlarged(picture, look.scale), None)


def _sprite(look: Look, frame: int) -> Image.Image:
    picture = _sheet(look.name).picture
    if not 0 <= frame < look.frames <= picture.width:
        raise ValueError("It has no such frame.")
    if look.frames > 1:
        width = picture.width // look.frames
        picture = picture.crop((frame * width, 0, (frame + 1) * width, picture.height))
    indexes, tinted = picture.tobytes(), _tinted(look.colour)
    if any(index in indexes for index in range(Colour.TINT - 2, Colour.TINT + 3)):
        picture = Image.frombytes("L", picture.size, indexes.translate(tinted))
    if look.is_mirrored:
        picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
    return _enlarged(picture, look.scale)


@lru_cache(maxsize=len(_COLOURS))
def _tinted(colour: int) -> bytes:
    magentas = bytes(shade(Colour.TINT, step) for step in range(-2, 3))
    return bytes.maketrans(magentas, bytes(shade(colour, step) for step in range(-2, 3)))


def _sheet(path: str) -> Pixels:
    return _sheets.get(path) or _sheets.keep(path, Pixels(_loaded(path), None))


def _loaded(path: str) -> Image.Image:
    with PngImageFile(path) as file:
        _check_size(*file.size)
        # The kit's own files hold the very indexes, which is much quicker than matching colours.
        is_indexed = file.mode == "P" and bytes(file.getpalette() or ()).startswith(PALETTE)
        if is_indexed and file.info.get("transparency", CLEAR) == CLEAR:
            return Image.frombytes("L", file.size, file.tobytes())
        original = file.convert("RGBA")
    palette = Image.new("P", (1, 1))
    palette.putpalette(PALETTE)
    indexes = original.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
    sheet = Image.frombytes("L", original.size, indexes.tobytes())
    sheet.paste(CLEAR, mask=original.getchannel("A").point([255] * 128 + [0] * 128))
    return sheet


def _shape(look: Look) -> Image.Image:
    _check_size(look.width, look.height)
    picture = Image.new("L", (look.width, look.height), CLEAR)
    pen, corners = ImageDraw.Draw(picture), (0, 0, look.width - 1, look.height - 1)
    if look.kind == "oval":
        pen.ellipse(corners, look.colour, look.edge)
    else:
        pen.rounded_rectangle(corners, look.radius, look.colour, look.edge)
    return picture


def _text(look: Look) -> Image.Image:
    if len(look.name) > MOST_LETTERS:
        raise ValueError(f"It has more than {MOST_LETTERS} letters.")
    words = font.line(look.name, font.SMALL if look.kind == "text" else font.LARGE)
    _check_size(words.width * look.scale, words.height * look.scale)
    return lettered(words, look)


def _enlarged(picture: Image.Image, scale: int) -> Image.Image:
    size = (picture.width * scale, picture.height * scale)
    _check_size(*size)
    return picture if scale == 1 else picture.resize(size, Image.Resampling.NEAREST)

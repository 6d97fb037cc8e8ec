"""One-bit pictures, held the way that the panels want them.

A picture is one integer, a column after another: pixel (x, y) is bit `x * 64 + y`. So placing a
sprite is a shift and an OR, and every eighth byte makes up a page of a panel's RAM.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Self

from PIL import Image

from dicetower.kit.tidy_help import tidy_help

__all__ = ["HEIGHT", "WIDTH", "Picture", "Sprite"]

WIDTH = 128
HEIGHT = 64
PAGES = HEIGHT // 8

_TOP_ROW = sum(1 << (x * HEIGHT) for x in range(WIDTH))
_EVERY_PIXEL = (1 << (WIDTH * HEIGHT)) - 1


@cache
def _top_rows(count: int) -> int:
    return _TOP_ROW * ((1 << count) - 1)


@tidy_help
class Sprite(NamedTuple):
    """A small picture, no larger than the screen.

    Attributes:
        width: In pixels.
        height: In pixels.
        bits: Pixel (x, y) is bit `x * 64 + y`.
    """

    width: int
    height: int
    bits: int

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """Read a picture in which `#` is lit and `.` is dark."""
        columns = ("".join(column).ljust(HEIGHT, ".") for column in zip(*rows, strict=True))
        digits = "".join(columns)[::-1].replace("#", "1").replace(".", "0")
        return cls(len(rows[0]), len(rows), int(digits, 2))

    @classmethod
    def block(cls, width: int, height: int) -> Self:
        return cls(width, height, _top_rows(height) & ((1 << (width * HEIGHT)) - 1))

    def at(self, x: int, y: int) -> int:
        """Return the bits that this sprite covers from (x, y), cut off above and below."""
        bits = self.bits
        if y < 0:
            bits &= ~_top_rows(min(-y, HEIGHT))
        elif y + self.height > HEIGHT:
            bits &= _top_rows(max(HEIGHT - y, 0))
        shift = x * HEIGHT + y
        return bits << shift if shift >= 0 else bits >> -shift


class Picture:
    """A whole screen, dark to begin with.

    Attributes:
        bits: As in a `Sprite`.
    """

    __slots__ = ("bits",)

    def __init__(self, bits: int = 0) -> None:
        self.bits = bits

    def draw(self, sprite: Sprite, x: int, y: int) -> None:
        self.bits |= sprite.at(x, y)

    def erase(self, sprite: Sprite, x: int, y: int) -> None:
        self.bits &= ~sprite.at(x, y)

    def frame(self) -> bytes:
        """Return 8 pages of 128 bytes. A byte is 8 pixels of a column, with bit 0 on top."""
        columns = (self.bits & _EVERY_PIXEL).to_bytes(WIDTH * PAGES, "little")
        return b"".join([columns[page::PAGES] for page in range(PAGES)])


def frame_image(frame: bytes) -> Image.Image:
    """Return a frame as a Pillow image."""
    columns = b"".join([frame[x::WIDTH] for x in range(WIDTH)])
    on_its_side = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
    return on_its_side.transpose(Image.Transpose.TRANSPOSE)

"""Shows the stage on a Linux frame buffer, of any size and any true-colour format."""

import mmap
import os
from functools import cached_property
from typing import NamedTuple

from PIL import Image

from dicetower.kit.stage.colours import PALETTE
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box

Channel = tuple[int, int]  # the place of its lowest bit in a pixel, and its number of bits

RGB565: tuple[Channel, ...] = ((11, 5), (5, 6), (0, 5))
XRGB8888: tuple[Channel, ...] = ((16, 8), (8, 8), (0, 8))


class Mode(NamedTuple):
    """A frame buffer's size as it is seen, and how its memory is laid out."""

    width: int
    height: int
    pixel_bytes: int
    stride: int  # the bytes from one row to the next
    channels: tuple[Channel, ...]  # red, green, blue, and alpha if there is one
    origin: int = 0  # where the visible part begins
    turns: int = 0  # the quarter turns clockwise that take a picture from upright to the memory

    @property
    def memory_size(self) -> tuple[int, int]:
        return (self.height, self.width) if self.turns % 2 else (self.width, self.height)


def stage_on(width: int, height: int) -> Box:
    """Return where the stage lies on a screen: in the middle, at the largest whole scale.

    If that is under three quarters of what would fit, the scale goes by eighths instead.
    """
    eighths = min(8 * width // WIDTH, 8 * height // HEIGHT)
    if 4 * (whole := eighths // 8 * 8) >= 3 * eighths:
        eighths = whole
    across, down = WIDTH * eighths // 8, HEIGHT * eighths // 8
    return Box((width - across) // 2, (height - down) // 2, across, down)


class FrameBuffer:
    """Paints through `mmap`.

    A Pi's HDMI shows that memory itself. A driver that copies it, as for a USB display, shows a
    change up to 50 ms later.
    """

    def __init__(self, descriptor: int, mode: Mode) -> None:
        self.descriptor = descriptor
        self.mode = mode
        self._place = stage_on(mode.width, mode.height)
        self._eighths = 8 * self._place.width // WIDTH
        self._scale = 1 if self._eighths % 8 else self._eighths // 8
        pixels = [self._pixel(PALETTE[at : at + 3]) for at in range(0, len(PALETTE), 3)]
        # For each byte of a pixel, its value in each colour of the palette.
        self._tables = [bytes(each).ljust(256, b"\0") for each in zip(*pixels, strict=True)]

    def clear(self) -> None:
        """Blacken the bars round the stage."""
        mode, (width, height) = self.mode, self.mode.memory_size
        x, y, across, down = self._turned(self._place)
        black = self._pixel(bytes(3))
        for row in range(height):
            at = mode.origin + row * mode.stride
            for left, right in (
                ((0, x), (x + across, width)) if 0 <= row - y < down else ((0, width),)
            ):
                start, end = at + left * len(black), at + right * len(black)
                self._memory[start:end] = black * (right - left)

    def paint(self, picture: Image.Image, box: Box) -> None:
        """Show this part of the stage's picture."""
        if not (eighths := self._eighths):
            return
        scale, size = self._scale, self.mode.pixel_bytes
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        if eighths % 8:  # Blocks of 8 by 8 are stretched to a whole number of pixels.
            left, top, right, bottom = left & -8, top & -8, right + 7 & -8, bottom + 7 & -8
        piece = picture.crop((left, top, right, bottom))
        x, y = self._place.x + left * eighths // 8, self._place.y + top * eighths // 8
        across, down = (right - left) * eighths // 8, (bottom - top) * eighths // 8
        if eighths % 8:
            piece = piece.resize((across, down), Image.Resampling.NEAREST)
        if turns := self.mode.turns:
            x, y, across, down = self._turned(Box(x, y, across, down))
            piece = piece.rotate(-90 * turns, expand=True)
        indexes, step = bytearray(piece.tobytes()), scale * size
        packed = bytearray(len(indexes) * step)
        for byte, table in enumerate(self._tables):
            values = indexes.translate(table)
            for at in range(byte, step, size):
                packed[at::step] = values
        length, count = across * size, down // scale
        rows = _as_image(memoryview(packed), length, count).im
        stride, target = self.mode.stride, self._stage_rows.im
        row, at = divmod(self.mode.origin + y * stride + x * size - self._stage_begins, stride)
        row //= scale
        for start in range(at, scale * stride, stride):
            target.paste(rows, (start, row, start + length, row + count))

    def close(self) -> None:
        vars(self).pop("_stage_rows", None)
        if memory := vars(self).pop("_memory", None):
            memory.close()
        os.close(self.descriptor)

    @cached_property
    def _memory(self) -> mmap.mmap:
        mode = self.mode
        rows = mode.origin // mode.stride + mode.memory_size[1]
        return mmap.mmap(self.descriptor, rows * mode.stride)

    @cached_property
    def _stage_begins(self) -> int:
        mode = self.mode
        return (mode.origin // mode.stride + self._turned(self._place).y) * mode.stride

    @cached_property
    def _stage_rows(self) -> Image.Image:
        """The memory as bytes. Each row of this has all the copies of one row of the stage."""
        rows = self._turned(self._place).height // self._scale
        memory = memoryview(self._memory)[self._stage_begins :]
        return _as_image(memory, self._scale * self.mode.stride, rows)

    def _turned(self, box: Box) -> Box:
        mode = self.mode
        for height in (mode.height, mode.width, mode.height)[: mode.turns]:
            box = Box(height - box.bottom, box.x, box.height, box.width)
        return box

    def _pixel(self, colour: bytes) -> bytes:
        parts = zip((*colour, 255), self.mode.channels, strict=False)
        value = sum(round(part * (2**bits - 1) / 255) << place for part, (place, bits) in parts)
        return value.to_bytes(self.mode.pixel_bytes, "little")


def _as_image(memory: memoryview, width: int, height: int) -> Image.Image:
    """Pasting into its `im` writes to the memory itself, where `Image.paste` would make a copy."""
    return Image.frombuffer("L", (width, height), memory, "raw", "L", 0, 1)  # type: ignore[arg-type]

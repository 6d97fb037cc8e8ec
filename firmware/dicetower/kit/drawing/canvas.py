"""A picture that can be written on, and the list of who draws which view."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

from dicetower.kit.drawing.font import LARGE, SMALL, Font, line, wrap
from dicetower.kit.drawing.language import translator
from dicetower.kit.drawing.picture import HEIGHT, WIDTH, Picture, Sprite
from dicetower.kit.views import Phrase, View

__all__ = ["ACROSS", "LINE_PITCH", "Canvas", "draw", "draws"]

LINE_PITCH = 10

Span = tuple[int, int]  # the first column, and the one after the last
ACROSS: Span = (0, WIDTH)

V = TypeVar("V", bound=View)
Drawing = Callable[["Canvas", V], None]
_DRAWINGS: dict[type[View], Drawing[Any]] = {}


def draws(kind: type[V]) -> Callable[[Drawing[V]], Drawing[V]]:
    """Register the function below as the one that draws this kind of view."""

    def register(drawing: Drawing[V]) -> Drawing[V]:
        _DRAWINGS[kind] = drawing
        return drawing

    return register


class Canvas(Picture):
    """Text is centred in a span of columns, with the top of its capitals at y.

    Text that does not fit is cut off and listed in `overflows`: a game should not stop for a
    long word, but a test should.

    Attributes:
        language: "en", "fr" or "de".
        gettext: Translates a message.
        overflows: The texts that were cut off.
    """

    __slots__ = ("gettext", "language", "overflows")

    def __init__(self, language: str) -> None:
        super().__init__()
        self.language, self.gettext = language, translator(language)
        self.overflows: list[str] = []

    def show(self, view: View) -> None:
        if not (drawing := _DRAWINGS.get(type(view))):
            raise TypeError(f"Nothing draws {view!r}. Mark a function with @draws.")
        drawing(self, view)

    def translate(self, words: Phrase) -> str:
        return self.gettext(words.message).format(**dict(words.values))

    def centre(self, sprite: Sprite, y: int, span: Span = ACROSS) -> None:
        self.draw(sprite, (span[0] + span[1] - sprite.width) // 2, y)

    def write(self, text: str, y: int, span: Span = ACROSS, font: Font = SMALL) -> None:
        bits, fits = _placed(text, y, span, font)
        self.bits |= bits
        if not fits:
            self.overflows.append(text)

    def headline(self, text: str, y: int, span: Span = ACROSS) -> None:
        self.write(text, y, span, LARGE)

    def paragraph(self, text: str, y: int, lines: int, span: Span = ACROSS) -> None:
        """Wrap text into the middle of the room for so many lines."""
        wrapped = wrap(text, span[1] - span[0])
        if len(wrapped) > lines:
            self.overflows.append(text)
            wrapped = wrapped[:lines]
        y += (lines - len(wrapped)) * LINE_PITCH // 2
        for row, words in enumerate(wrapped):
            self.write(words, y + row * LINE_PITCH, span)


def draw(view: View, language: str = "en") -> bytes:
    """Return the picture of a view, as `Picture.frame` gives it."""
    canvas = Canvas(language)
    canvas.show(view)
    return canvas.frame()


@lru_cache(maxsize=256)
def _placed(text: str, y: int, span: Span, font: Font) -> tuple[int, bool]:
    left, right = span
    words = line(text, font)
    x = max(left, (left + right - words.width) // 2)
    bits = words.at(x, y - font.accent) & Sprite.block(right - left, HEIGHT).at(left, 0)
    return bits, bits.bit_count() == words.bits.bit_count()

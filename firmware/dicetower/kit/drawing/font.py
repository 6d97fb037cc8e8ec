"""Two proportional faces, and the setting of text in them.

Both hold a few signs, which are written like letters: ◀ ▶ ▲ ▼, a won card ★, a person ♟,
a robot 🤖, a die ⚂, a won game 🏆 and a delay ⏳. They have the Latin, Greek and Cyrillic letters,
and anything else is respelt in those.
"""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from dicetower.kit.drawing.picture import HEIGHT, Sprite
from dicetower.kit.drawing.sheets import KIT_ART, sheet, sprite
from dicetower.kit.names import is_drawn, respelt, spelling
from dicetower.kit.tidy_help import tidy_help

__all__ = ["LARGE", "SMALL", "Font", "line", "wrap"]


@tidy_help
class Font(NamedTuple):
    """A face, and how it is spaced.

    Attributes:
        title: The name of its sheet.
        accent: The rows above a capital.
        gap: The pixels between letters.
    """

    title: str
    accent: int
    gap: int


SMALL = Font("font-small", accent=2, gap=1)
LARGE = Font("font-large", accent=4, gap=2)


@lru_cache(maxsize=512)
def glyph(character: str, font: Font) -> Sprite:
    """Return the picture of a character that is in some `as_drawn` text."""
    name = "space" if character.isspace() else character
    if name in sheet(font.title, KIT_ART):
        return sprite(font.title, name)
    from dicetower.kit.drawing.letters import letter  # The start does not wait for rare letters.

    return letter(character, font.title, font.accent)


def as_drawn(text: str) -> str:
    """Return a text with whatever the fonts lack respelt."""
    if text.isascii() and text.isprintable():
        return text
    common = sheet(SMALL.title, KIT_ART)
    drawn = "".join(
        each if each in common or each.isspace() or is_drawn(each) else respelt(each)
        for each in unicodedata.normalize("NFC", text)
    )
    return drawn if drawn.strip() else spelling(text) or drawn


@lru_cache(maxsize=256)
def line(text: str, font: Font = SMALL) -> Sprite:
    """Set text on one line, however wide that is."""
    bits = x = height = 0
    for character in as_drawn(text):
        letter = glyph(character, font)
        bits |= letter.bits << (x * HEIGHT)
        x += letter.width + font.gap
        height = letter.height
    return Sprite(max(x - font.gap, 0), height, bits)


@lru_cache(maxsize=32)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Break small text at its plain spaces, into lines as even as their number allows."""
    lines = _filled(text, width)
    while len(lines) > 1:
        narrower = _filled(text, max(line(each).width for each in lines) - 1)
        if len(narrower) > len(lines) or narrower == lines:
            break
        lines = narrower
    return tuple(lines)


def _filled(text: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and line(f"{lines[-1]} {word}").width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines

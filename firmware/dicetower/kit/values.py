"""Reads the values of settings as people type them. JSON from programs goes to `checks`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dicetower.kit.suggestions import likely
from dicetower.kit.tidy_help import TidyHelp

__all__ = ["BadValue", "one_of", "seconds", "whole", "yes_or_no"]

Reader = Callable[[Any], Any]
_YES = ("true", "yes", "on", "1", "oui", "ja", "vrai", "wahr")
_NO = ("false", "no", "off", "0", "non", "nein", "faux", "falsch")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'_])\d{3}(\1\d{3})*")
_NUMBER = re.compile(r"([-+]?[\d ,.'_]{1,30}?) *([a-z\u00b5\u03bc°]*)", re.ASCII)
_SECONDS = {
    **dict.fromkeys(("", "s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("ms", "millisecond", "milliseconds"), 0.001),
}
_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\x1a", "")
    | dict.fromkeys("\u00a0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width ASCII
)
_APOSTROPHE = re.compile(r"(?<=\w)\u2019(?=\w)")


class BadValue(ValueError, metaclass=TidyHelp):
    """A value that cannot be read. Its text says how to put it right."""


def plain(text: str) -> str:
    """Undo what word processors do to quotes and spaces. An apostrophe in a word stays."""
    return "\u2019".join(part.translate(_PLAIN) for part in _APOSTROPHE.split(text))


def folded(value: Any) -> str:
    """Return a keyword or a number in the form in which it is looked up."""
    return unicodedata.normalize("NFC", plain(str(value))).strip().lower()


def one_of(*choices: str, also: Mapping[str, str] | None = None) -> Reader:
    def read(value: Any) -> str:
        word = folded(value)
        word = (also or {}).get(word, word)
        if word in choices:
            return word
        near = likely(word, choices)
        hint = f'Did you mean "{near}"? ' if near else ""
        raise BadValue(hint + "Choose " + _either([f'"{choice}"' for choice in choices]) + ".")

    return read


def yes_or_no(value: Any) -> bool:
    word = folded(value)
    if word not in _YES + _NO:
        raise BadValue("Write true or false.")
    return word in _YES


def seconds(least: float, most: float) -> Reader:
    def read(value: Any) -> float:
        number = number_in(value, _SECONDS, grouped=False)
        if number is None or not least <= number <= most:
            raise BadValue(f"Write a number of seconds from {least:g} to {most:g}, such as 0.4.")
        return round(float(number), 3)

    return read


def whole(least: int, most: int, units: Mapping[str, float] | None = None) -> Reader:
    def read(value: Any) -> int:
        number = number_in(value, {"": 1, **(units or {})}, grouped=True)
        if number is None or not least <= number <= most or number != int(number):
            raise BadValue(f"Write a whole number from {least} to {most}.")
        return int(number)

    return read


def number_in(value: Any, units: Mapping[str, float], *, grouped: bool) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    found = _NUMBER.fullmatch(folded(value))
    if not found or found[2] not in units:
        return None
    digits, unit = found[1], units[found[2]]
    if grouped and unit == 1 and _GROUPED.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    try:
        return round(float(digits.replace(",", ".")) * unit, 6)
    except ValueError:
        return None


def _either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}"

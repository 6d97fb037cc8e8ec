"""The kinds of value that a setting can have, read as people type them."""

import re
from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from dicetower.store.loose_toml import plain

Reader = Callable[[Any], Any]

_YES = ("true", "yes", "on", "1", "oui", "ja", "vrai", "wahr")
_NO = ("false", "no", "off", "0", "non", "nein", "faux", "falsch")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'_])\d{3}(\1\d{3})*")
_NUMBER = re.compile(r"([-+]?[\d ,.'_]{1,30}?) *([a-zµ°]*)", re.ASCII)


class BadValue(ValueError):
    """Its text is the cure."""


def one_of(*choices: str, also: Mapping[str, str] | None = None) -> Reader:
    def read(value: Any) -> str:
        word = str(value).strip().lower()
        word = (also or {}).get(word, word)
        if word in choices:
            return word
        near = get_close_matches(word, choices, 1)
        hint = f'Did you mean "{near[0]}"? ' if near else ""
        raise BadValue(hint + "Choose " + _either([f'"{choice}"' for choice in choices]) + ".")

    return read


def yes_or_no(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in _YES + _NO:
        raise BadValue("Write true or false.")
    return word in _YES


def name(longest: int) -> Reader:
    def read(value: Any) -> str:
        if not isinstance(value, str) and type(value) is not int:
            raise BadValue('Put the name in quotes, such as "Zoé".')
        text = plain(str(value)).strip()
        if len(text) > longest or not text.isprintable() or "\ufffd" in text:
            raise BadValue(f"Write a name of at most {longest} letters, digits or signs.")
        return text

    return read


def seconds(least: float, most: float) -> Reader:
    def read(value: Any) -> float:
        number = _number(value, {"": 1, "s": 1, "ms": 0.001}, grouped=False)
        if number is None or not least <= number <= most:
            raise BadValue(f"Write a number of seconds from {least:g} to {most:g}, such as 0.4.")
        return round(float(number), 3)

    return read


def whole(least: int, most: int, units: Mapping[str, float] | None = None) -> Reader:
    def read(value: Any) -> int:
        number = _number(value, {"": 1, **(units or {})}, grouped=True)
        if number is None or not least <= number <= most or number != int(number):
            raise BadValue(f"Write a whole number from {least} to {most}.")
        return int(number)

    return read


def rotation(value: Any) -> int:
    number = _number(value, {"": 1, "°": 1}, grouped=False)
    if number is None or number not in (0, 180):
        raise BadValue("Write 0, or 180 for a screen that is upside down.")
    return int(number)


def several(count: int, read_one: Reader, what: str) -> Reader:
    def read(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = re.findall(r"[^\s,;\[\]\"']+", value)
        if not isinstance(value, list | tuple) or len(value) != count:
            raise BadValue(f"Write a list of {count} {what}, in square brackets.")
        return tuple(map(read_one, value))

    return read


def _number(value: Any, units: Mapping[str, float], *, grouped: bool) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    found = _NUMBER.fullmatch(str(value).strip().lower())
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

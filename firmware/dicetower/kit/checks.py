"""Strict checks of JSON that a program wrote: saved games, logs, and calls on the link.

A check takes a value's name and the value. It returns the value in its proper type, or raises
`BadData` with a sentence that names it. What people type is read leniently, by `values`.

    >>> list_of(whole(1, 6), most=6)("seats", [1, 7])
    BadData: Each of seats is a whole number from 1 to 6.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from dicetower.kit.seats import SEATS, Seat
from dicetower.kit.tidy_help import TidyHelp

__all__ = [
    "BadData", "by_seat", "flag", "integer", "list_of", "number", "one_of", "optional",
    "printable_text", "record", "seat", "whole",
]  # fmt: skip

T = TypeVar("T")
S = TypeVar("S", bound=str)
Check = Callable[[str, Any], T]
Json = dict[str, Any]


class BadData(ValueError, metaclass=TidyHelp):
    """A value that is not of the kind that was wanted."""


class UnknownWord(BadData):
    """Text that is none of the choices. A later release may know it."""


def whole(least: int = 0, most: int = 2**31) -> Check[int]:
    def check(name: str, value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise BadData(f"{name} is a whole number from {least} to {most}.")
        return value

    return check


seat = whole(SEATS[0], SEATS[-1])


def integer(name: str, value: Any) -> int:
    """A whole number of any size or sign."""
    if type(value) is not int:
        raise BadData(f"{name} is a whole number.")
    return value


def number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise BadData(f"{name} is a number.")
    return value


def printable_text(name: str, value: Any) -> str:
    """Text that is safe to show in a terminal."""
    if not isinstance(value, str) or not value.isprintable():
        raise BadData(f"{name} is text with no control characters.")
    return value


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise BadData(f"{name} is true or false.")
    return value


def one_of(choices: Iterable[S]) -> Check[S]:
    known = {str(choice): choice for choice in choices}

    def check(name: str, value: Any) -> S:
        if isinstance(value, str) and value in known:
            return known[value]
        error = UnknownWord if isinstance(value, str) else BadData
        raise error(f"{name} is one of {', '.join(known)}.")

    return check


def optional(check: Check[T]) -> Check[T | None]:
    return lambda name, value: None if value is None else check(name, value)


def list_of(check_one: Check[T], most: int, least: int = 0) -> Check[tuple[T, ...]]:
    def check(name: str, value: Any) -> tuple[T, ...]:
        if not isinstance(value, list | tuple) or not least <= len(value) <= most:
            count = f"{least} to {most}" if least else f"at most {most}"
            raise BadData(f"{name} is a list of {count}.")
        return tuple(check_one(f"Each of {name}", member) for member in value)

    return check


def by_seat(check_one: Check[T]) -> Check[dict[Seat, T]]:
    """An object whose keys are seats, such as `{"1": …, "4": …}`."""
    seats = {str(each): each for each in SEATS}

    def check(name: str, value: Any) -> dict[Seat, T]:
        if not isinstance(value, dict) or not value.keys() <= seats.keys():
            raise BadData(f"{name} is an object whose keys are the seats 1 to {len(SEATS)}.")
        return {
            seats[key]: check_one(f"Each of {name}", value[key]) for key in seats if key in value
        }

    return check


def record(**members: Check[Any]) -> Check[Json]:
    """An object with these members. It may have more, and lack those that are `optional`."""

    def check(name: str, value: Any) -> Json:
        if not isinstance(value, dict):
            raise BadData(f"{name} is an object.")
        return value | {key: check_one(key, value.get(key)) for key, check_one in members.items()}

    return check

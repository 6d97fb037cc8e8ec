"""What one of the doctor's checks can come to."""

from typing import NamedTuple

from dicetower.kit.errors import Problem


class NotChecked(NamedTuple):
    """The result of a check that could not be made. It neither passes nor fails."""

    reason: str


class Note(NamedTuple):
    """Something that could be better, and does not stop a party. It is no failure."""

    text: str


Result = str | NotChecked | Note | list[Problem]


class Finding(NamedTuple):
    """A check's name, with what it found to be good, why it was not made, or what is wrong."""

    check: str
    result: Result

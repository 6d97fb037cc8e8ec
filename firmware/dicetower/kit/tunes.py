"""Tunes, and those that any game may use. Nothing is told by sound alone.

A buzzer plays one plain note at a time. The TV also plays what takes no time in a tune: marks,
which choose an instrument or a side, and notes of 0 ms, which make a chord with the next.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from dicetower.kit.tidy_help import tidy_help

__all__ = [
    "AWARD", "BEEP", "CLATTER", "CLICK", "COUNT", "GO", "KEEP", "LONGEST_MS", "LOSE", "MISS",
    "MOST_NOTES", "PASS_LEFT", "PASS_RIGHT", "ROLL", "STOP", "WIN", "Note", "melody", "tune",
]  # fmt: skip


@tidy_help
class Note(NamedTuple):
    """A pitch, or a rest, and how long it lasts.

    Attributes:
        hertz: The pitch, or 0 for a rest.
        ms: Its length. With 0, it makes a chord with the next on the TV.
    """

    hertz: int
    ms: int


class Mark(IntEnum):
    """How the notes after it are played. In a tune it is `Note(mark, 0)`, too low to be a pitch."""

    MARIMBA = 1  # until a tune names another instrument
    HORN = 2
    BELL = 3
    COIN = 4
    DICE = 5
    CUP = 6
    DRUM = 7
    LEFT = 16
    MIDDLE = 17
    RIGHT = 18
    BACKGROUND = 19  # As a tune's first word: it gives way to other tunes, and phones omit it.


Tune = tuple[Note, ...]

MOST_NOTES = 1000
LONGEST_MS = 30_000  # On a buzzer, no shorter tune is heard while one plays.
AUDIBLE = range(20, 20_001)

_MARKS = {mark.name.lower(): int(mark) for mark in Mark}
_SCALE = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")
_HERTZ = {"-": 0} | {
    f"{_SCALE[key % 12]}{key // 12}": round(440 * 2 ** ((key - 57) / 12)) for key in range(24, 96)
}


def tune(score: str) -> Tune:
    """Read notes such as `C5:80`, a pitch from C2 to B7 and its milliseconds, and marks: `horn`."""
    return tuple(map(_note, score.split()))


def _note(word: str) -> Note:
    name, _, ms = word.partition(":")
    try:
        return Note(_HERTZ[name], int(ms)) if ms else Note(_MARKS[name], 0)
    except (KeyError, ValueError):
        raise ValueError(
            f"{word!r} is no note. Give a pitch from C2 to B7, with sharps and no flats, and its "
            f"whole milliseconds, such as D#5:120. The other words are {', '.join(_MARKS)}."
        ) from None


def playable(notes: Iterable[Note]) -> Tune:
    """Return a game's tune in whole numbers, within the limits. What cannot be heard is a rest."""
    try:
        return _playable(tuple(map(tuple, islice(notes, MOST_NOTES))))
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"`Effects.tunes` holds {notes!r:.60}, which is no tune. "
            'Give a list, such as `[tunes.ROLL]` or `[tunes.tune("C5:80")]`.'
        ) from error


@lru_cache(maxsize=16)  # A race plays the same few at every press.
def _playable(notes: Tune) -> Tune:
    kept, left = [], LONGEST_MS
    for hertz, ms in notes:
        hertz, ms = round(hertz), max(round(min(ms, left)), 0)
        is_kept = hertz in AUDIBLE or (not ms and hertz in _MARKS.values())
        kept.append(Note(hertz if is_kept else 0, ms))
        if not (left := left - ms):
            break
    return tuple(kept)


@lru_cache(maxsize=16)
def melody(tune: Tune) -> Tune:
    """Return what a buzzer plays of a tune. It is free again after the last note that it sounds."""
    notes = [note for note in tune if note.ms]
    while notes and not notes[-1].hertz:
        notes.pop()
    return tuple(notes)


def is_background(tune: Tune) -> bool:
    return bool(tune) and tune[0] == (Mark.BACKGROUND, 0)


class OneVoice:
    """Chooses among tunes, for whatever can play only one at a time."""

    def __init__(self) -> None:
        self._busy_until = self._held_until = -math.inf

    def takes(self, tune: Tune, now: float) -> bool:
        """A tune cuts off any that would not outlast it. A background tune needs silence."""
        gives_way = is_background(tune)
        if gives_way and now < self._busy_until:
            return False
        ends = now + sum(ms for _, ms in melody(tune)) / 1000
        if ends < self._held_until:
            return False
        self._busy_until, self._held_until = ends, now if gives_way else ends
        return True


JOIN = tune("C5:60 C5:0 G5:90")
LEAVE = tune("G5:60 C5:90")
COUNT = tune("drum C4:0 marimba C5:130")
GO = tune("drum C4:0 horn E5:0 G5:0 C6:350")
CLICK = tune("A5:45")
MISS = tune("horn G#3:0 G3:180")
AWARD = tune("horn C5:100 E5:100 G5:100 drum C4:0 horn E5:0 G5:0 C6:280")
WIN = tune(
    "drum G3:0 horn D5:0 G5:110 -:30 " * 3
    + "drum C4:0 horn E5:0 G5:0 C6:380 -:60 F5:0 A5:150 F5:0 C6:150"
    + " drum C4:0 horn G5:0 C6:0 E6:560"
)
LOSE = tune("horn E5:260 D#5:260 D5:260 drum C3:0 horn F#4:0 C#5:700")
PAUSE = tune("G5:70 -:30 E5:120")
BEEP = tune("A5:150 -:200")

# For dice. The passes and KEEP are equally long, so that a buzzer never drops one for another.
ROLL = tune("dice G5:0 E6:0 C6:14 -:96 E6:0 G5:10 -:70 C6:0 E6:10 -:40 C6:10")
CLATTER = tune("background") + ROLL  # for when many roll at once
PASS_LEFT = tune("left dice G5:0 marimba G5:40 D5:50")
PASS_RIGHT = tune("right dice C6:0 marimba E5:40 A5:50")
KEEP = tune("cup G4:0 coin C6:35 E6:55")
STOP = tune("drum G3:0 bell E6:100 -:40 E6:100 -:40 E6:320")

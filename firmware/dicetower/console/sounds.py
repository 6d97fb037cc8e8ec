"""The buzzer's tunes. Nothing is told by sound alone."""

from typing import NamedTuple

from dicetower.rules.events import Event, Missed, Placed


class Note(NamedTuple):
    hertz: int  # 0 is a rest
    ms: int


Tune = tuple[Note, ...]

_HERTZ = {"-": 0, "G3": 196, "C5": 523, "E5": 659, "G5": 784, "A5": 880, "C6": 1047, "E6": 1319}


def _tune(score: str) -> Tune:
    """Read notes such as `C5:80`, a pitch and its milliseconds."""
    notes = (note.split(":") for note in score.split())
    return tuple(Note(_HERTZ[pitch], int(ms)) for pitch, ms in notes)


JOIN = _tune("C5:60 G5:90")
LEAVE = _tune("G5:60 C5:90")
THROW = _tune("E5:40 -:50 G5:40 -:80 C5:40 -:120 A5:40 -:170 E5:40 -:230 G5:40 -:300 C6:220")
COUNT = _tune("C5:130")
GO = _tune("C6:350")
PASS = _tune("A5:45")
DEPOT = _tune("C6:35 E6:55")
MISS = _tune("G3:180")
STOP = _tune("E6:140 C6:140 G5:320")
LAST_ROLLS = _tune("E5:70 -:40 E5:70")
AWARD = _tune("C5:100 E5:100 G5:100 C6:280")
WIN = _tune("G5:110 -:30 G5:110 -:30 G5:110 -:30 C6:380 -:60 A5:150 C6:150 E6:560")
PAUSE = _tune("G5:70 -:30 E5:120")
BEEP = _tune("A5:150 -:200")


def tune_for(event: Event) -> Tune | None:
    if type(event) is Placed:
        return PASS if event.to else DEPOT
    return MISS if type(event) is Missed else None

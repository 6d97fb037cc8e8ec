"""The race's own tunes."""

from itertools import pairwise

from dicetower.games.race import pace
from dicetower.kit import tunes
from dicetower.kit.seats import Button
from dicetower.kit.tunes import Tune, tune

# The hundredths of a throw at which the stage's die hits a baffle or a wall, and then the table.
_KNOCKS = (
    *((14, "cup E6"), (25, "dice E6"), (31, "cup C6"), (42, "dice C6"), (48, "cup G5")),
    *((59, "dice G5"), (68, "cup E5"), (82, "drum C4:0 dice C6")),
)
_KNOCK_MS = 14


def _throw(ms: int) -> Tune:
    """The yellow die rattles down the tower, and lands as the throw ends."""
    times = [ms * hundredths // 100 for hundredths, _ in _KNOCKS]
    gaps = (after - at - _KNOCK_MS for at, after in pairwise([*times, ms]))
    knocks = (f"{knock}:{_KNOCK_MS} -:{gap}" for (_, knock), gap in zip(_KNOCKS, gaps, strict=True))
    return tune(f"-:{times[0]} {' '.join(knocks)} coin E6:0 dice G5:{_KNOCK_MS}")


THROW = _throw(pace.RELAXED.throw_ms) + tune(f"-:166 dice E6:{_KNOCK_MS}")  # with a last hop
QUICK_THROW = _throw(pace.BRISK.throw_ms)
LAST_ROLLS = tune("drum G3:0 marimba E5:70 -:40 drum G3:0 marimba E5:70")

# The TV also plays the dice landing, at the end of their flight.
_LANDING = tune("-:430 dice C6:0 G5:0 -:1")
PLACING = {
    Button.LEFT: tunes.PASS_LEFT + _LANDING,
    Button.RIGHT: tunes.PASS_RIGHT + _LANDING,
    Button.DEPOT: tunes.KEEP + _LANDING,
}

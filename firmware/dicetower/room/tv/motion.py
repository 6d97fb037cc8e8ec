"""Where a thing is at a given time, and which of its frames it shows."""

import math

from dicetower.kit.stage.things import Thing
from dicetower.kit.timing import NEVER


def position(thing: Thing, ms: float) -> tuple[int, int]:
    """Return its middle."""
    if not (move := thing.move) or move.ms <= 0:
        return thing.x, thing.y
    done = max(ms - move.began, 0) / move.ms
    done = done % 1 if move.repeats else min(done, 1)
    left = (1 - done) ** 2 if move.ease == "out" else 1 - done ** (2 if move.ease == "in" else 1)
    hop, through = divmod(done * move.hops, 1)
    height = move.arc * 4 * through * (1 - through) * math.pow(0.45, hop)
    return thing.x + round(move.dx * left), thing.y + round(move.dy * left - height)


def frame(thing: Thing, ms: float) -> int:
    turns = int(ms - thing.begins) // thing.frame_ms if thing.frame_ms else 0
    return (thing.frame + turns) % thing.look.frames


def next_change(thing: Thing, ms: float) -> float:
    """Return when it may next look different, which is now while it moves."""
    if ms < thing.begins:
        return thing.begins
    if ms >= thing.ends:
        return math.inf
    due: float = thing.ends if thing.ends < NEVER else math.inf
    if (move := thing.move) and move.ms > 0 and (move.repeats or ms < move.began + move.ms):
        due = min(due, max(ms, move.began))
    if thing.frame_ms and thing.look.frames > 1:
        turns = int(ms - thing.begins) // thing.frame_ms
        due = min(due, thing.begins + (turns + 1) * thing.frame_ms)
    return due

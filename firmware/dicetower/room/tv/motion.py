"""Where a thing is at a given time, and which of its frames it shows."""

import math

from dicetower.kit.stage.things import Thing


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

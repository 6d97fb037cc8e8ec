"""Events as the lines of a log, which `docs/scores.md` describes.

An event is written under its class's name in snake case, with its fields as keys. A game that must
keep to another layout registers a function with `describe.register`.
"""

import json
import re
from dataclasses import asdict, is_dataclass
from functools import singledispatch
from typing import Any

from dicetower.kit.events import (
    Drawn,
    Event,
    GameEnded,
    GameKept,
    GameLost,
    GameOpened,
    Paused,
    Pressed,
    Resumed,
    SeatLeft,
)

FORMAT = 2  # of every game that has no older format to keep to

Record = dict[str, Any]
Description = tuple[str, Record]  # an event's name, and its other keys


def to_line(ms: int, event: Event) -> str:
    try:
        return json.dumps(to_record(ms, event)) + "\n"
    except (TypeError, ValueError):  # One bad event must not cost the log all that follow it.
        name, keys = _unknown(event)
        return json.dumps({"t": ms / 1000, "event": name, **keys}) + "\n"


def to_record(ms: int, event: Event) -> Record:
    name, keys = describe(event)
    return {"t": ms / 1000, "event": name, **keys}


@singledispatch
def describe(event: object) -> Description:
    match event:
        case GameOpened(game, seats, setup):
            return "game", {"format": FORMAT, "game": game, "seats": list(seats), **setup}
        case Pressed(presses):
            return "press", {"presses": [list(press) for press in presses]}
        case Drawn(values):
            return "chance", {"values": list(values)}
        case Paused():
            return "pause", {}
        case Resumed():
            return "resume", {}
        case SeatLeft(seat):
            return "leave", {"seat": seat}
        case GameKept():
            return "end", {"winners": [], "kept": True}
        case GameLost():
            return "end", {"winners": [], "lost": True}
        case GameEnded(winners):
            return "end", {"winners": list(winners)}
        case Event() if is_dataclass(event):
            return re.sub(r"(?<=.)(?=[A-Z])", "_", type(event).__name__).lower(), asdict(event)
    return _unknown(event)


def _unknown(event: object) -> Description:
    return "unknown", {"type": type(event).__name__}

"""What the page and the server say to each other, as JSON text. No I/O, and no clock.

The page sends one of these, with exactly these keys:

    {"type": "button", "seat": 1, "button": "roll", "down": true}
    {"type": "start", "down": true}
    {"type": "bot", "seat": 1, "level": "easy"}      null takes the bot away
    {"type": "seen"}                                 once for each update that it has taken

The server sends updates: `phase`, `seats`, `tone`, and the `screens` that have changed.
"""

import json
from base64 import b64encode
from dataclasses import dataclass

from dicetower.rules.charms import BUTTONS, SEATS, Button, Seat
from dicetower_host.sim.live import Snapshot

MAX_BYTES = 256
# Six players who each drum ten taps a second send 120 messages.
MAX_PER_SECOND = 300
MAX_BURST = 600

BOT_LEVELS = ("easy", "steady", "quick")

START = "start"
Control = tuple[Seat, Button] | str  # a pad's button, or START


class BadMessage(Exception):
    """Something that our page never sends."""


@dataclass(frozen=True, slots=True)
class Press:
    control: Control
    down: bool


@dataclass(frozen=True, slots=True)
class SeatBot:
    seat: Seat
    level: str | None


@dataclass(frozen=True, slots=True)
class Seen:
    pass


def decode(text: str) -> Press | SeatBot | Seen:
    """Return what the page asked for, or raise BadMessage."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise BadMessage(f"a message may have {MAX_BYTES} bytes at most")
    try:
        fields = json.loads(text)
    except ValueError:
        raise BadMessage("not JSON") from None
    match fields:
        case {"type": "button", "seat": seat, "button": button, "down": bool(down), **rest}:
            if not rest and _is_seat(seat) and button in BUTTONS:
                return Press((seat, Button(button)), down)
        case {"type": "start", "down": bool(down), **rest} if not rest:
            return Press(START, down)
        case {"type": "bot", "seat": seat, "level": level, **rest}:
            if not rest and _is_seat(seat) and level in (*BOT_LEVELS, None):
                return SeatBot(seat, level)
        case {"type": "seen", **rest} if not rest:
            return Seen()
    raise BadMessage("not a known message")


def _is_seat(value: object) -> bool:
    return type(value) is int and value in SEATS  # true and 1.0 are equal to 1


def encode(now: Snapshot, known: Snapshot | None) -> str:
    """Return the update for a page that shows `known`, or nothing yet."""
    screens = {
        screen: {"frame": b64encode(glass.frame).decode(), "contrast": glass.contrast}
        for screen, glass in enumerate(now.glass)
        if known is None or glass != known.glass[screen]
    }
    return json.dumps(
        {"phase": now.phase, "seats": dict(now.seats), "tone": now.tone, "screens": screens}
    )


class Allowance:
    """How many more messages a page may send: a bucket that refills at MAX_PER_SECOND."""

    def __init__(self, now: float) -> None:
        self._left = float(MAX_BURST)
        self._counted_at = now

    def spend(self, now: float) -> None:
        """Count one message, and raise BadMessage if it is one too many."""
        self._left = min(MAX_BURST, self._left + (now - self._counted_at) * MAX_PER_SECOND)
        self._counted_at = now
        if self._left < 1:
            raise BadMessage(f"more than {MAX_PER_SECOND} messages a second")
        self._left -= 1

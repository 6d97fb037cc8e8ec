"""Checks that the console's replies have the keys that the host relies on. They may have more."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from dicetower import __version__
from dicetower.kit.checks import Json
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.errors import Problem, printable
from dicetower.kit.seats import SCREENS
from dicetower.link.codec import Code, RpcError
from dicetower.wiring.sockets import SOCKETS, WIRED_SCREENS

Whole = Annotated[int, Meta(ge=0)]
Seat = Annotated[int, Meta(ge=SOCKETS[0], le=SOCKETS[-1])]
Screen = Annotated[int, Meta(ge=WIRED_SCREENS[0], le=WIRED_SCREENS[-1])]


class Printable(str):
    """Text that is safe to show in a terminal."""


class _Hello(Struct):
    product: Printable
    version: Printable
    protocol: int
    board: Printable
    serial: Printable | None
    uptime: float
    language: str
    settle_microseconds: Whole
    wiring: Printable

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise ValueError("The bench cannot draw this language")


class _State(Struct):
    phase: Printable
    pads: list[int]
    held: list[Printable]
    crcs: Annotated[list[int], Meta(min_length=len(WIRED_SCREENS), max_length=len(SCREENS))]
    views: Json
    painted: bool
    text: dict[str, str] | None = None


class _Frame(Struct):
    crc: int
    data: str


class _Supply(Struct):
    low_now: bool
    low_since_boot: bool
    watched_seconds: Whole


class _SelfTest(Struct):
    pads: list[Seat]
    slow: list[Seat]
    forward: list[Printable]
    backward: list[Printable]
    presses: list[Printable]
    supply: _Supply | None
    silent: list[Screen] | None = None
    bounce_ms: dict[str, Annotated[list[Whole], Meta(min_length=1)]] | None = None


class _WiredSwitch(Struct):
    switch: Printable
    gpio: Whole


class _I2cScreen(Struct):
    screen: Screen
    bus: Whole
    address: Whole
    hertz: Annotated[int, Meta(ge=1)]


class _Wiring(Struct):
    seats: list[Seat]
    switches: list[_WiredSwitch]
    spi: list[Screen]
    i2c: list[_I2cScreen]
    buzzer: Whole | None


class _Settings(Struct):
    changed: Json


class _Timing(Struct):
    count: int
    p50: float | None
    p95: float | None
    p99: float | None
    max: float | None


class _Stats(Struct):
    scan_gap_ms: _Timing
    press_to_picture_ms: _Timing
    injected_to_picture_ms: _Timing


class _Event(Struct):
    n: int
    event: Printable


TIMINGS = _Stats.__struct_fields__
_RESULTS: dict[str, object] = {
    "hello": _Hello,
    "state": _State,
    "frame": _Frame,
    "selftest": _SelfTest,
    "wiring": _Wiring,
    "settings": _Settings,
    "stats": _Stats,
    "sandbox": Json,
}


class BadReply(Problem):
    """A reply that arrived undamaged, but that no working console would give."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"The console's answer makes no sense: {_for_terminal(what)}.",
            "Install the same release of Dicetower on the console and on this machine.",
        )


class CallRefused(Problem, RpcError):
    """An error reply from the console, as a `Problem` that a command can show."""

    def __init__(self, code: int, message: str, method: str) -> None:
        self.code = code
        self.cause = _for_terminal(message)
        self.cure = "Check that the console has the same release of Dicetower, and try again."
        if code in (Code.INVALID_PARAMS, Code.NOT_NOW):
            self.cure = f"The mistake is in this call of `{method}`, so change the call."
        elif code == Code.METHOD_NOT_FOUND and method in _RESULTS:
            self.cause = f"The console is too old for this bench: it has no method `{method}`."
            self.cure = f"Upgrade its SD card to Dicetower {__version__} with `dicetower prepare`."


def checked_result(method: str, value: Any) -> Json:
    """Return a method's result as it came, or raise `BadReply`."""
    if not _fits(value, _RESULTS.get(method, Json)):
        raise BadReply(f"`{method}` gave {value!r}")
    return dict(value)


def is_event(params: Any) -> bool:
    return _fits(params, _Event)


def _fits(value: Any, shape: Any) -> bool:
    try:
        msgspec.convert(value, shape, dec_hook=_as_printable)
    except (msgspec.ValidationError, UnicodeError):  # JSON can spell half of a surrogate pair.
        return False
    return True


def _as_printable(_: type, value: Any) -> Printable:
    if not (isinstance(value, str) and value.isprintable()):
        raise ValueError("Expected text with no control characters")
    return Printable(value)


def _for_terminal(text: str) -> str:
    """Shorten text from the console, and make it safe to print on one line."""
    return printable(text[:200])

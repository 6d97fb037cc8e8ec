"""The JSON protocol between the table's page and the server.

Besides `seen`, the page sends these, with exactly these keys:

    {"type": "button", "seat": 1, "button": "roll", "down": true}
    {"type": "start", "down": true}
    {"type": "name", "seat": 1, "name": "Zoé", "is_draft": false}     `is_draft` may be left out
    {"type": "bot", "seat": 1, "level": "easy"}                       null takes the bot away
    {"type": "choose", "seat": 1, "group": "", "words": "Mix"}        one of that pad's choices
    {"type": "language", "language": "fr"}
    {"type": "sound", "is_on": false}
    {"type": "pause"}                                                 if a game is running
    {"type": "shown", "is_shown": false}                              when its tab is hidden
    {"type": "answer", "person": 3, "is_true": true}                  to the update's `asked`
    {"type": "gamepad", "index": 0, "name": "Pad", "standard": true, "buttons": 5, "axes": []}
    {"type": "gamepad gone", "index": 0}
    {"type": "taught", "name": "Pad", "signals": ["b2", "a0-", "a2+", "a3=2"]}
    {"type": "teach again"}

The server sends the fields of `Update`, with only the `screens` and `panels` that have changed.
`/link?language=fr` gives the browser's language, which holds until one is chosen.
`/link?page=tv` is for the TV's page. It gets no screen and only the tower's panel, and the `seat`
of its buttons is a group of keys.
"""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta
from msgspec.structs import asdict

from dicetower.console.person import PersonId
from dicetower.kit import seats
from dicetower.kit.panels import Panel, plain_text
from dicetower.room import protocol
from dicetower.room.phones.client import Decoder, Message
from dicetower.room.phones.messages import plain
from dicetower.wiring.sockets import SOCKETS

MOST_BUTTONS, MOST_AXES, LONGEST_GAMEPAD_NAME = 48, 12, 80

T = TypeVar("T")
Socket = Annotated[int, Meta(ge=SOCKETS[0], le=SOCKETS[-1])]
GamepadIndex = Annotated[int, Meta(ge=0, le=255)]
GamepadName = Annotated[str, Meta(pattern=r"\A[ -~]*\Z", max_length=LONGEST_GAMEPAD_NAME)]
Signal = Annotated[str, Meta(pattern=r"\A(b[0-9]{1,2}|a[0-9]{1,2}([-+]|=[0-7]))\Z")]


class Button(Message, frozen=True, tag="button"):
    """A wired pad's button went down or came up."""

    seat: Socket
    button: seats.Button
    down: bool


class Start(Message, frozen=True, tag="start"):
    """The tower's button went down or came up."""

    down: bool


class Name(Message, frozen=True, tag="name"):
    """A name was typed for a wired pad."""

    seat: Socket
    name: str
    is_draft: bool = False


class Bot(Message, frozen=True, tag="bot"):
    """A seat is given to a bot, or its bot is taken away."""

    seat: protocol.Seat
    level: Literal["easy", "steady", "quick"] | None


class Choose(Message, frozen=True, tag="choose"):
    """A choice was clicked on a wired pad's panel."""

    seat: Socket
    group: protocol.Words
    words: protocol.Words


class Language(Message, frozen=True, tag="language"):
    """A language was clicked."""

    language: protocol.Language


class Sound(Message, frozen=True, tag="sound"):
    """The sound's switch was clicked."""

    is_on: bool


class Pause(Message, frozen=True, tag="pause"):
    """A dialog is hiding the pads."""


class Shown(Message, frozen=True, tag="shown"):
    """The page's tab has been hidden, or has come back."""

    is_shown: bool


class Answer(Message, frozen=True, tag="answer"):
    """The laptop says whether a phone is who it says."""

    person: protocol.PersonId
    is_true: bool


class GamepadReport(Message, frozen=True, tag="gamepad"):
    """All that the browser reads from a gamepad. The first report says that it is here."""

    index: GamepadIndex
    name: GamepadName
    standard: bool  # Its buttons are numbered as in the W3C's standard layout.
    buttons: Annotated[int, Meta(ge=0, lt=2**MOST_BUTTONS)]  # a bit for each
    axes: Annotated[tuple[Annotated[int, Meta(ge=-9, le=9)], ...], Meta(max_length=MOST_AXES)]


class GamepadGone(Message, frozen=True, tag="gamepad gone"):
    """A gamepad was disconnected."""

    index: GamepadIndex


class Taught(Message, frozen=True, tag="taught"):
    """A lesson that the browser has in its own storage: roll, left, depot and right."""

    name: GamepadName
    signals: tuple[Signal, Signal, Signal, Signal]


class TeachAgain(Message, frozen=True, tag="teach again"):
    """Every lesson is to be forgotten."""


FromGamepads = GamepadReport | GamepadGone | Taught | TeachAgain
FromPads = Button | Start | Name | Bot | Choose
Request = FromPads | Language | Sound | Pause | Shown | Answer | FromGamepads
DECODER = Decoder[Request](Request)


class Screen(msgspec.Struct, frozen=True):
    """What a wired screen has in its RAM."""

    frame: bytes
    contrast: int


class Device(msgspec.Struct, frozen=True):
    """The phone, USB pad, gamepad or group of keys that has a seat."""

    kind: Literal["phone", "usb", "gamepad", "keys"]
    is_away: bool
    number: int | None  # a gamepad's, from 1


class Asked(msgspec.Struct, frozen=True):
    """Whom a phone says it is. With no name, they are known by their seat."""

    person: PersonId
    name: str
    seat: seats.Seat


class Update(msgspec.Struct, frozen=True, kw_only=True):
    """All that the page is told."""

    phase: str
    language: str
    tone: float
    has_sound: bool
    screens: dict[int, Screen]
    panels: dict[int, Panel]
    rules: Panel | None  # null if they have not changed
    seats: dict[int, str]  # "player", or a bot's level
    names: dict[int, str]
    devices: dict[int, Device]
    spelling: tuple[int, ...]  # the wired pads whose wheel of letters is open
    last_rivals: tuple[int, ...]  # If one of these seats drops out, the game ends.
    hides_presses: bool
    asked: Asked | None
    keys: dict[int, int]  # the seat that each group of keys plays on the TV's page
    labels: dict[int, list[str]]  # for that page, by seat: roll, left, depot and right
    lacks_screens: tuple[int, ...]  # those that the wiring leaves to a TV
    most_seats: int  # that the chosen game lets the table grow to
    has_tv: bool  # whether the wiring needs one, or the seats that have no socket do
    is_inviting: bool
    can_stop_inviting: bool


def encode(update: Update, known: Update | None) -> str:
    screens = _changed(update.screens, known.screens if known else {})
    panels = _changed(update.panels, known.panels if known else {})
    rules = None if known and known.rules == update.rules else update.rules
    return msgspec.json.encode(
        asdict(update)
        | {"screens": screens, "rules": rules and plain(rules)}
        | {"panels": {screen: _with_its_text(panel) for screen, panel in panels.items()}}
    ).decode()


def _changed(now: dict[int, T], before: dict[int, T]) -> dict[int, T]:
    return {screen: each for screen, each in now.items() if each != before.get(screen)}


def _with_its_text(panel: Panel) -> dict[str, Any]:
    """The text is for a screen reader, which finds the labels and the choices on their buttons."""
    shown = Panel(panel.heading, panel.sentences, panel.dice, panel.rows)
    return {**plain(panel), "text": plain_text(shown)}

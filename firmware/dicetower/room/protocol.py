"""The messages between the console and the room process, and their limits.

Each is one line of JSON, whose `type` is the name of its class. Both processes come from one
package, so the protocol is private and has no versions. On connecting, the console sends its
`State` and every `Frame`, and the room sends its pads and overlays. After that only changes go.

To add a message, write its class and add it to a union. Its annotations are its checks.
"""

from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta

from dicetower.console.snapshot import Snapshot
from dicetower.console.views import TvNews
from dicetower.kit.checks import BadData
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.names import LONGEST_NAME
from dicetower.kit.panels import Panel
from dicetower.kit.seats import SCREENS, SEATS, Button
from dicetower.kit.stage.things import Part
from dicetower.kit.timing import NEVER
from dicetower.kit.tunes import Note

FRAME_BYTES = 1024
MOST_NOTES = 256
MOST_PADS = 64
LONGEST_PAD_ID = 160
LONGEST_CHOICE = 120  # characters, in its words and in its group
MOST_TV_TEXTS = 6
LONGEST_TV_TEXT = 160  # characters; the console sets them in type between two scans
LONGEST_LINE = 2048  # bytes, from the room
LONGEST_CONSOLE_LINE = 48 * 1024
HEARTBEAT_SECONDS = 0.25
SILENCE_SECONDS = 2.0  # This is less than the hold of `start` that turns the console off.

Seat = Annotated[int, Meta(ge=SEATS[0], le=SEATS[-1])]
Screen = Annotated[int, Meta(ge=SCREENS[0], le=SCREENS[-1])]
Pixels = Annotated[bytes, Meta(min_length=FRAME_BYTES, max_length=FRAME_BYTES)]
PersonId = Annotated[int, Meta(ge=1, le=2**31)]
Language = Annotated[str, Meta(pattern=rf"\A({'|'.join(LANGUAGES)})\Z")]
Words = Annotated[str, Meta(max_length=LONGEST_CHOICE)]
# A pad's own seat, the tower for one who only watches, and the rules of the game.
PanelKind = Literal["own", "table", "rules"]
# The room cannot speak for a wired pad.
PadId = Annotated[
    str, Meta(pattern=r"\A(phone|usb|tower|gamepad|keyboard) [ -~]+\Z", max_length=LONGEST_PAD_ID)
]


class Message(msgspec.Struct, frozen=True, tag=True):
    """Any message."""


class State(Message, frozen=True):
    """The console's latest snapshot."""

    snapshot: Snapshot


class Frame(Message, frozen=True):
    """What a screen now shows to everyone. If that is a cover, one pad may get what is under it."""

    screen: Screen
    frame: Pixels
    secret: tuple[PadId, Pixels] | None = None


class NewPanel(Message, frozen=True):
    """One of the panels of a pad that has a language."""

    pad: PadId
    kind: PanelKind
    panel: Panel | None


class StagePiece(Message, frozen=True):
    """Some things for the next stage. This is added to the end of the last stage's pieces."""

    things: Part


class StageCue(Message, frozen=True):
    """The next stage is these of the pieces, and the rest are dropped. Its clock reads `ms`."""

    order: tuple[Annotated[int, Meta(ge=0)], ...]
    ms: Annotated[int, Meta(ge=-NEVER, le=NEVER)]
    is_running: bool


class Sound(Message, frozen=True):
    """A tune to begin now. None are sent while the sound is off."""

    tune: Annotated[tuple[Note, ...], Meta(max_length=MOST_NOTES)]


class Scores(Message, frozen=True):
    """A piece of the gzipped CSV file that a pad asked for. With no data, it cannot have one."""

    pad: PadId
    data: bytes | None
    is_last: bool = True


class Heartbeat(Message, frozen=True):
    """The room is alive. After `SILENCE_SECONDS` with no message, its pads count as gone."""


class Arrived(Message, frozen=True):
    """A pad is here. It may say so again, to ask for a seat or for panels in another language."""

    pad: PadId
    wish: Seat | None = None
    wants_seat: bool = False
    language: Language | None = None


class Gone(Message, frozen=True):
    """A pad has gone."""

    pad: PadId


class Pressed(Message, frozen=True):
    """A pad's button or, with none, its `start` was pressed or released."""

    pad: PadId
    button: Button | None
    is_down: bool


class Chosen(Message, frozen=True):
    """A choice was tapped on a pad's own panel."""

    pad: PadId
    group: Words
    words: Words


class Move(Message, frozen=True):
    """A pad asks for another seat."""

    pad: PadId
    seat: Seat


class Name(Message, frozen=True):
    """A name was typed on a phone."""

    pad: PadId
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]


class Claim(Message, frozen=True):
    """A phone says that it is a missing person."""

    pad: PadId
    person: PersonId


class Answer(Message, frozen=True):
    """A host's phone says whether that is true."""

    pad: PadId
    person: PersonId
    is_true: bool


class WantScores(Message, frozen=True):
    """A host's phone asks for the scores, between games."""

    pad: PadId


class Overlay(Message, frozen=True):
    """A picture to show in place of a screen's own or, with no frame, the end of that."""

    screen: Screen
    frame: Pixels | None


class PhoneNews(Message, frozen=True):
    """What the room knows of the phones."""

    is_needed: bool
    is_in_use: bool
    needs_country: bool


class WantStage(Message, frozen=True):
    """There is a TV or, with no news, there is none any more."""

    tv: TvNews | None

    def __post_init__(self) -> None:
        texts = (*self.tv.invitation, self.tv.notice) if self.tv else ("",)
        if len(texts) > MOST_TV_TEXTS or max(map(len, texts)) > LONGEST_TV_TEXT:
            raise ValueError("There are too many words for the TV.")


ToRoom = State | Frame | NewPanel | StagePiece | StageCue | Sound | Scores
FromPad = Gone | Pressed | Chosen | Move | Name | Claim | Answer | WantScores
ToConsole = Heartbeat | Arrived | FromPad | Overlay | PhoneNews | WantStage
M = TypeVar("M")


class Reader(Generic[M]):
    """Bytes in, checked messages out. After `BadData`, the connection is of no more use."""

    def __init__(self, kinds: Any, longest_line: int) -> None:
        self._decoder: msgspec.json.Decoder[M] = msgspec.json.Decoder(kinds)
        self._longest_line = longest_line
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    @property
    def has_line(self) -> bool:
        """Whether `next` would return a message, or raise."""
        return b"\n" in self._buffer or len(self._buffer) >= self._longest_line

    def next(self) -> M:
        end = self._buffer.find(b"\n", 0, self._longest_line)
        if end < 0:
            raise BadData(f"A line is at most {self._longest_line} bytes.")
        line = self._buffer[:end]
        del self._buffer[: end + 1]
        try:
            return self._decoder.decode(line)
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            raise BadData(str(error)) from None


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def room_reader() -> Reader[ToRoom]:
    return Reader(ToRoom, LONGEST_CONSOLE_LINE)


def console_reader() -> Reader[ToConsole]:
    return Reader(ToConsole, LONGEST_LINE)

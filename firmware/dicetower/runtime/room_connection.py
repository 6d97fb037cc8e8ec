"""One connection to the room process, which the console does not trust.

Whatever that process does, a poll makes one read and takes a few messages, and no write waits.
If it sends too much, the rest waits in its own buffers.
"""

import logging
import socket
from functools import lru_cache

import msgspec

from dicetower.console import commands
from dicetower.console.console import Console
from dicetower.console.inputs import START, Input, PadArrived, PadGone, PadId, PadPressed
from dicetower.console.pads import PhoneNews
from dicetower.console.snapshot import Snapshot
from dicetower.kit.panels import Wording, frame_panel
from dicetower.kit.tunes import Tune
from dicetower.room import protocol
from dicetower.room.channel import Channel, RateLimit
from dicetower.runtime.room_panels import RoomPanels
from dicetower.runtime.room_stage import RoomStage
from dicetower.runtime.score_download import ScoreDownload, Sheet

MESSAGES_PER_POLL = 12  # so that a press from each seat can tie
MESSAGES_PER_SECOND = 800  # Twelve pads at their own limit send 720.
MESSAGE_BURST = 100

_PANELS = msgspec.json.Decoder(protocol.NewPanel)
logger = logging.getLogger(__name__)


class RoomConnection:
    """Its methods raise `OSError` or `BadData` if the room dies, falls silent or sends nonsense."""

    def __init__(
        self,
        connection: socket.socket,
        console: Console,
        stage: RoomStage,
        sheet: Sheet | None,
        news: list[Input | commands.Command],
        overlays: dict[int, bytes],
        now: float,
        silence_seconds: float | None,
    ) -> None:
        """What the room says is added to `news`, and its pictures are kept in `overlays`."""
        self.channel = Channel(connection)
        self.pads: set[PadId] = set()
        self.panels = RoomPanels(console)
        self.stage = stage
        self.needs_step = False  # A quiet loop would not look at a new overlay, or at the stage.
        self._console, self._sheet = console, sheet
        self._download: ScoreDownload | None = None
        self._tap: protocol.Chosen | None = None  # It waits for the news before it to be acted on.
        self._news, self._overlays = news, overlays
        self._reader = protocol.console_reader()
        self._limit = RateLimit(MESSAGES_PER_SECOND, MESSAGE_BURST)
        self._heard_at = now
        self._silence_seconds = silence_seconds or protocol.SILENCE_SECONDS

    def receive(self, now: float) -> None:
        reader = self._reader
        if self._download and not self.channel.is_backed_up:
            self._send_scores(self._download.next_piece())
        if self._tap:
            tap, self._tap = self._tap, None
            self._take(tap, now)
        has_line = reader.has_line
        if not has_line and (data := self.channel.read()):
            reader.feed(data)
            has_line = reader.has_line
        if not has_line:
            if now - self._heard_at > self._silence_seconds:
                raise TimeoutError("it fell silent")
            return
        self._heard_at = now
        for _ in range(MESSAGES_PER_POLL):
            if not (reader.has_line and self._limit.allows(now)):
                return
            message = reader.next()
            if self._news and isinstance(message, protocol.Chosen):
                self._tap = message
                return
            self._take(message, now)

    def send_snapshot(self, snapshot: Snapshot) -> None:
        self.channel.write(protocol.encode(protocol.State(snapshot)))
        self.panels.follow(snapshot)

    def send_panels(self) -> None:
        """Send one pad's. A game's faulty panel would cut the room off, so its frame stands in."""
        for pad, kind, panel in self.panels.changes():
            try:
                line = protocol.encode(protocol.NewPanel(pad, kind, panel))
                _PANELS.decode(line[: protocol.LONGEST_CONSOLE_LINE])
            except (TypeError, ValueError, msgspec.MsgspecError) as error:
                logger.warning("A panel is faulty or too long: %s", error)
                stand_in = frame_panel(Wording(self.panels.language_of(pad) or "en"))
                line = protocol.encode(protocol.NewPanel(pad, kind, stand_in))
            self.channel.write(line)

    def send_frame(self, screen: int, frame: bytes, secret: tuple[PadId, bytes] | None) -> None:
        self.channel.write(protocol.encode(protocol.Frame(screen, frame, secret)))

    def send_tune(self, tune: Tune) -> None:
        self.channel.write(_encoded(tune))

    def _send_scores(self, piece: protocol.Scores | None) -> None:
        if piece:
            self.channel.write(protocol.encode(piece))
            self._download = None if piece.is_last else self._download

    def _begin_download(self, pad: PadId) -> None:
        """Making the file would slow a game down."""
        table = self._console.snapshot
        is_host = any(state.pad == pad and state.is_host for state in table.pads)
        if self._sheet and is_host and not (table.is_in_game or self._download):
            self._download = ScoreDownload(pad, self._sheet)
        else:
            self.channel.write(protocol.encode(protocol.Scores(pad, None)))

    def _take(self, message: protocol.ToConsole, now: float) -> None:
        """The room speaks only for the pads that have arrived."""
        news, pads = self._news, self.pads
        match message:
            case protocol.Pressed(pad, button, is_down) if pad in pads:
                news.append(PadPressed(pad, button or START, is_down, now))
            case protocol.Chosen(pad, group, words) if language := self.panels.language_of(pad):
                news.append(commands.Choose(pad, group, words, language))
            case protocol.Arrived(pad, wish, wants_seat) if len(pads - {pad}) < protocol.MOST_PADS:
                pads.add(pad)
                self.panels.arrive(pad, message.language)
                news.append(PadArrived(pad, wish, wants_seat))
            case protocol.Gone(pad) if pad in pads:
                pads.remove(pad)
                self.panels.go(pad)
                news.append(PadGone(pad))
            case protocol.Move(pad, seat) if pad in pads:
                news.append(commands.MovePad(pad, seat))
            case protocol.Name(pad, name) if pad in pads:
                news.append(commands.NamePad(pad, name))
            case protocol.Claim(pad, person) if pad in pads:
                news.append(commands.Claim(pad, person))
            case protocol.Answer(pad, person, is_true) if pad in pads:
                news.append(commands.AnswerClaim(pad, person, is_true))
            case protocol.WantScores(pad):
                self._begin_download(pad)
            case protocol.PhoneNews(is_needed, is_in_use, needs_country):
                news.append(PhoneNews(is_needed, is_in_use, needs_country))
            case protocol.WantStage(tv):
                self.stage.want(tv)
                self.needs_step = True
            case protocol.Overlay(screen, frame):
                self._overlays.pop(screen, None)
                if frame:
                    self._overlays[screen] = frame
                self.needs_step = True


@lru_cache(maxsize=16)  # A race plays the same few at every press.
def _encoded(tune: Tune) -> bytes:
    return protocol.encode(protocol.Sound(tune[: protocol.MOST_NOTES]))

"""The pads that are not wired, and a copy of what the console shows.

The room decides nothing about people or seats. It reports pads that arrive, press and go, and the
console's next snapshot says what came of it:

    room.arrive("phone 9f2c")                      # Watchers hear `changed` once it has a seat.
    room.press("phone 9f2c", Button.ROLL, True)
    room.state_of("phone 9f2c").is_joined          # True, a moment later

Call everything on one thread. Nothing here waits or does I/O of its own.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from dicetower.board.clock import Clock
from dicetower.board.interfaces import BLANK
from dicetower.console.inputs import START, Control, PadId
from dicetower.console.person import PersonId
from dicetower.console.snapshot import PadState, Snapshot
from dicetower.console.views import TvNews
from dicetower.files.state_files import StateFiles
from dicetower.kit import checks
from dicetower.kit.names import tidy_name
from dicetower.kit.panels import Panel, Wording
from dicetower.kit.seats import SCREENS, Seat
from dicetower.kit.stage.things import Part
from dicetower.kit.tunes import Tune
from dicetower.kit.views import View
from dicetower.room import protocol
from dicetower.room.channel import RateLimit
from dicetower.room.protocol import PanelKind, PhoneNews, ToConsole, ToRoom

PRESSES_PER_SECOND = 30  # for one pad, which is more than two thumbs can make
PRESS_BURST = 20
CHANGES_PER_SECOND = 2  # of one pad's seat, name or person, since each is written to the SD card
CHANGE_BURST = 12
TV_WAIT_SECONDS = 0.010  # for a USB pad's answer; the TV then has at least as long to itself

LATE_CUE_MS = 20  # A cue that was this long on its way does not set the stage's clock back.


class Invitation(NamedTuple):
    """The phones' QR code, for the TV."""

    modules: Sequence[Sequence[int]]  # its rows, with 1 for dark; none if there is no code yet
    lines: Sequence[str] = ()  # as `TvNews.invitation` has them
    warning: str = ""  # for the host


class LiveStage(NamedTuple):
    """The stage, and what its clock read at some moment on the room's."""

    parts: Sequence[Part] = ()
    cue_ms: int = 0
    cued_at: float | None = None  # None while its clock stands still

    def ms(self, now: float) -> float:
        return self.cue_ms if self.cued_at is None else self.cue_ms + (now - self.cued_at) * 1000


class Watcher:
    """Follows a `Room`. Override what you need, and never wait in these."""

    def changed(self) -> None:
        """The `table`, `pads`, `overlaid`, `invitation`, `notice` or `has_tv` may be different."""

    def frame_changed(self, screen: int) -> None:
        """`Room.frames` has a new picture for this screen."""

    def stage_changed(self) -> None:
        """`Room.stage` is new."""

    def secret_changed(self, pad: PadId) -> None:
        """`Room.frame_for` this pad may be different, though what everyone sees is not."""

    def panel_changed(self, pad: PadId) -> None:
        """`Room.panel_for` this pad is different."""

    def scores_came(self, piece: protocol.Scores) -> None:
        """This answers `Room.ask_for_scores`."""

    def play(self, tune: Tune) -> None:
        """Begin this. Others may still be playing."""


@dataclass(slots=True)
class _Pad:
    arrival: protocol.Arrived
    held: set[Control] = field(default_factory=set)
    panels: dict[PanelKind, Panel | None] = field(default_factory=dict)
    presses: RateLimit = field(default_factory=lambda: RateLimit(PRESSES_PER_SECOND, PRESS_BURST))
    changes: RateLimit = field(default_factory=lambda: RateLimit(CHANGES_PER_SECOND, CHANGE_BURST))


class Room:
    """The meeting place of the pads, the screens and the connection to the console."""

    def __init__(self, clock: Clock, files: StateFiles | None = None) -> None:
        self.clock = clock
        self.files = files or StateFiles()
        self.table = Snapshot()
        self.frames = [BLANK] * len(SCREENS)  # the tower, then the seats, for all to see
        self.invitation: Invitation | None = None
        self.notice: View | None = None  # for the host, outside a game
        self.stage = LiveStage()  # which the console sends only while there is a TV
        self.has_tv = False
        self.tv_waits_until = -math.inf
        self._pads: dict[PadId, _Pad] = {}  # those that are here, in the order of their arrival
        # Before the console kept its people, the room kept this file of each seat's last pad.
        seats = self.files.load("seats", checks.by_seat(checks.printable_text)) or {}
        self._former_seats = {pad: seat for seat, pad in seats.items()}
        self._states: dict[PadId, PadState] = {}
        self._secrets: dict[int, tuple[PadId, bytes] | None] = {}  # by screen
        self._overlays: dict[int, bytes] = {}
        self._phone_news: PhoneNews | None = None
        self._tv_news: TvNews | None = None
        self._pieces: list[Part] = []  # those of the stage, and then those sent for the next
        self._watchers: list[Watcher] = []
        self._to_console: Callable[[ToConsole], None] | None = None

    # For pads

    @property
    def pads(self) -> Collection[PadId]:
        return self._pads.keys()

    def arrive(
        self,
        pad: PadId,
        wish: Seat | None = None,
        *,
        wants_seat: bool = False,
        language: str | None = None,
    ) -> None:
        """A pad is here. One with a screen is seated at once, and any other when pressed or asked.

        In a game, a shared pad that wishes for the seat of one that is missing takes its place.
        A pad that has a language is sent panels in it.
        """
        if pad in self._pads or len(self._pads) < protocol.MOST_PADS:
            wish = wish or self._former_seats.get(pad)
            arrival = protocol.Arrived(pad, wish, wants_seat, language)
            self._pads.setdefault(pad, _Pad(arrival)).arrival = arrival
            self._send(arrival)
            self._notify()

    def go(self, pad: PadId) -> None:
        """A pad has gone, perhaps to come back. Its buttons come up, and count for nothing."""
        if self._pads.pop(pad, None):
            self._send(protocol.Gone(pad))
            self._notify()

    def press(self, pad: PadId, control: Control, is_down: bool) -> None:
        """Press or release a button, or `START`. Presses past the limit of rate are dropped."""
        state = self._pads.get(pad)
        if not (state and self._to_console) or is_down == (control in state.held):
            return
        if not is_down or state.presses.allows(self.clock.now()):
            state.held ^= {control}
            self._send(protocol.Pressed(pad, None if control is START else control, is_down))

    def choose(self, pad: PadId, group: str, words: str) -> None:
        """Tap a choice of the pad's own panel. It counts as one press towards the limit of rate."""
        state, is_short = (
            self._pads.get(pad),
            max(len(group), len(words)) <= protocol.LONGEST_CHOICE,
        )
        if state and is_short and state.presses.allows(self.clock.now()):
            self._send(protocol.Chosen(pad, group, words))

    def move(self, pad: PadId, seat: Seat) -> None:
        """Ask for one of the pad's `PadState.seats`."""
        self._ask(protocol.Move(pad, seat))

    def name(self, pad: PadId, typed: str) -> None:
        """Name a phone's person. Any text will do: it is cleaned, and cut to length."""
        self._ask(protocol.Name(pad, tidy_name(typed)))

    def claim(self, pad: PadId, person: PersonId) -> None:
        """Say that a phone is one of `Snapshot.missing`."""
        self._ask(protocol.Claim(pad, person))

    def answer(self, pad: PadId, person: PersonId, is_true: bool) -> None:
        """Answer `Snapshot.asked`, which counts only from a host."""
        self._ask(protocol.Answer(pad, person, is_true))

    def ask_for_scores(self, pad: PadId) -> None:
        self._send(protocol.WantScores(pad))

    def state_of(self, pad: PadId) -> PadState | None:
        """Return what the console says of a pad that is here, or whose place it keeps."""
        return self._states.get(pad)

    def seat_of(self, pad: PadId) -> Seat | None:
        return state.seat if (state := self._states.get(pad)) else None

    # For screens

    @property
    def overlaid(self) -> Collection[int]:
        return self._overlays.keys()

    def frame_for(self, pad: PadId) -> bytes:
        """Return the picture of a pad's seat, with any secret that was addressed to that pad."""
        if not (seat := self.seat_of(pad)):
            return BLANK
        secret = self._secrets.get(seat)
        return secret[1] if secret and secret[0] == pad else self.frames[seat]

    def panel_for(self, pad: PadId, kind: PanelKind = "own") -> Panel | None:
        return state.panels.get(kind) if (state := self._pads.get(pad)) else None

    def watch(self, watcher: Watcher) -> None:
        self._watchers.append(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        self._watchers.remove(watcher)

    def overlay(self, screen: int, frame: bytes | None) -> None:
        """Put a picture on a screen, OLED and TV alike, until this is called with None.

        The console holds it back wherever it would hide play or a notice, and on a dozing tower.
        """
        if frame != self._overlays.get(screen):
            self._overlays.pop(screen, None)
            if frame:
                self._overlays[screen] = frame
            self._send(protocol.Overlay(screen, frame))
            self._notify()

    def invite(self, invitation: Invitation | None) -> None:
        self.invitation = invitation
        self._notify()

    def set_notice(self, notice: View | None) -> None:
        if notice != self.notice:
            self.notice = notice
            self._notify()

    def report_phones(self, news: PhoneNews) -> None:
        if news != self._phone_news:
            self._phone_news = news
            self._send(news)

    def answer_before_the_tv(self) -> None:
        """A pad with its own screen was pressed. Painting the TV would hold up its picture."""
        if (now := self.clock.now()) >= self.tv_waits_until + TV_WAIT_SECONDS:
            self.tv_waits_until = now + TV_WAIT_SECONDS

    def set_has_tv(self, has_tv: bool) -> None:
        if has_tv != self.has_tv:
            self.has_tv = has_tv
            self._notify()

    # For the connection to the console

    def connected(self, send: Callable[[ToConsole], None]) -> None:
        self._to_console = send
        for state in self._pads.values():
            send(state.arrival)
        for screen, frame in self._overlays.items():
            send(protocol.Overlay(screen, frame))
        if self._phone_news:
            send(self._phone_news)
        if self._tv_news:
            send(protocol.WantStage(self._tv_news))

    def disconnected(self) -> None:
        self._to_console = None
        for state in self._pads.values():
            state.held.clear()
            state.panels.clear()
        self.receive(protocol.StageCue((), 0, is_running=False))
        self.receive(protocol.State(Snapshot()))
        for screen in SCREENS:
            self.receive(protocol.Frame(screen, BLANK))

    def receive(self, message: ToRoom) -> None:
        match message:
            case protocol.State(snapshot):
                self.table, self._states = snapshot, {state.pad: state for state in snapshot.pads}
                self._notify()
            case protocol.Frame(screen, frame, secret):
                self._show(screen, frame, secret)
            case protocol.NewPanel(pad, kind, panel) if pad in self._pads:
                self._pads[pad].panels[kind] = panel
                for watcher in tuple(self._watchers):
                    watcher.panel_changed(pad)
            case protocol.StagePiece(things):
                self._pieces.append(things)
            case protocol.StageCue():
                self._cue(message)
            case protocol.Scores():
                for watcher in tuple(self._watchers):
                    watcher.scores_came(message)
            case protocol.Sound(tune):
                for watcher in tuple(self._watchers):
                    watcher.play(tune)

    def _cue(self, cue: protocol.StageCue) -> None:
        if max(cue.order, default=-1) >= len(self._pieces):
            raise checks.BadData("A stage has a piece that was never sent.")
        self._pieces, now = [self._pieces[each] for each in cue.order], self.clock.now()
        stage = LiveStage(tuple(self._pieces), cue.ms, now if cue.is_running else None)
        is_running = cue.is_running and self.stage.cued_at is not None
        if is_running and 0 <= self.stage.ms(now) - cue.ms < LATE_CUE_MS:
            stage = self.stage._replace(parts=stage.parts)
        self.stage = stage
        for watcher in tuple(self._watchers):
            watcher.stage_changed()

    def _show(self, screen: int, frame: bytes, secret: tuple[PadId, bytes] | None) -> None:
        """Not even the moment of a secret's change is told to anyone else."""
        before, self._secrets[screen] = self._secrets.get(screen), secret
        has_changed, self.frames[screen] = frame != self.frames[screen], frame
        for watcher in tuple(self._watchers):
            if has_changed:
                watcher.frame_changed(screen)
            if secret != before and (either := secret or before):
                watcher.secret_changed(either[0])

    def _ask(self, message: protocol.FromPad) -> None:
        state = self._pads.get(message.pad)
        if state and state.changes.allows(self.clock.now()):
            self._send(message)

    def _send(self, message: ToConsole) -> None:
        if self._to_console:
            self._to_console(message)

    def _news_for_the_tv(self) -> TvNews:
        modules, lines, notice = self.invitation or Invitation(())
        if self.notice:
            notice = " ".join(Wording(self.table.language).panel(self.notice).sentences)
        has_gamepad = any(pad.startswith("gamepad ") for pad in self._pads)
        return TvNews(bool(modules), tuple(lines), notice, tuple(self._overlays), has_gamepad)

    def _notify(self) -> None:
        if (news := self._news_for_the_tv() if self.has_tv else None) != self._tv_news:
            self._tv_news = news
            self._send(protocol.WantStage(news))
        for watcher in tuple(self._watchers):
            watcher.changed()

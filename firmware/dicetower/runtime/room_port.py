"""The room process, as the loop sees it.

If it dies, falls silent or sends nonsense, it is cut off, and its pads go as if they had been
unplugged. It may then connect again.
"""

import logging
import math
import socket
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from dicetower.board.clock import Clock
from dicetower.board.interfaces import BLANK, Devices
from dicetower.console import views
from dicetower.console.commands import Command
from dicetower.console.console import Console
from dicetower.console.inputs import Input, PadGone, PadId
from dicetower.console.snapshot import Snapshot
from dicetower.kit.checks import BadData
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.picture import WIDTH
from dicetower.kit.seats import TOWER
from dicetower.kit.tunes import Tune
from dicetower.kit.views import View
from dicetower.runtime.game_clock import GameClock

if TYPE_CHECKING:
    from dicetower.runtime.room_connection import RoomConnection
    from dicetower.runtime.score_download import Sheet

Accept = Callable[[], socket.socket | None]  # It returns a new connection, if one waits.

ACCEPT_SECONDS = 0.25

_NEVER_COVERED = (views.Dark, views.Drifting, views.Notice, views.TowerOffer, views.ClaimQuestion)

logger = logging.getLogger(__name__)


class Bitmap(View):
    """A picture that the room process drew, as a frame."""

    pages: bytes


@draws(Bitmap)
def _draw_bitmap(canvas: Canvas, view: Bitmap) -> None:
    canvas.bits = int.from_bytes(b"".join([view.pages[x::WIDTH] for x in range(WIDTH)]), "little")


class _Speaker:
    """The port as an output for tunes. Those work before the painter, so this sends no stage."""

    next_due = math.inf

    def __init__(self, port: "RoomPort") -> None:
        self.play, self._port = port.play, port

    def work(self, now: float) -> None:
        self._port.send_changes()


class RoomPort:
    """A source of presses, and an output for frames and tunes."""

    is_ready = True
    press_due = math.inf

    def __init__(
        self,
        accept: Accept,
        clock: Clock,
        game_clock: GameClock,
        console: Console,
        silence_seconds: float | None = None,
        sheet: "Sheet | None" = None,
    ) -> None:
        self.devices = Devices((self,), (self,), (_Speaker(self),))
        self.on_overlay: Callable[[], None] = lambda: None  # `view` may now give something else
        self._accept, self._clock, self._console = accept, clock, console
        self._game_clock = game_clock
        self._silence_seconds, self._sheet = silence_seconds, sheet
        self._room: RoomConnection | None = None
        self._accept_due = clock.now()
        self._frames: dict[int, tuple[bytes, tuple[PadId, bytes] | None]] = {}  # with any secret
        self._unsent: list[int] = []  # screens
        self._snapshot: Snapshot | None = None  # as last sent
        self._has_stepped = False  # since the snapshot was last compared
        self._overlays: dict[int, bytes] = {}
        self._news: list[Input | Command] = []

    @property
    def next_due(self) -> float:
        """At once, if there is something to send and room to send it."""
        if not (room := self._room):
            return math.inf
        due = 0 if self._has_stepped or self._unsent or room.panels.stale else room.stage.next_due
        return math.inf if due == math.inf or room.channel.is_backed_up else due

    def poll(self) -> Sequence[Input | Command]:
        now, room = self._clock.now(), self._room
        try:
            if room:
                room.receive(now)
                if room.needs_step:
                    room.needs_step = False
                    self.on_overlay()
                if (
                    self._has_stepped
                    or self._unsent
                    or room.panels.stale
                    or room.channel.is_backed_up
                ):
                    self.send_changes()
            elif now >= self._accept_due:
                self._accept_due = now + ACCEPT_SECONDS
                self._connect()
        except (OSError, BadData) as error:
            self._cut_off(error)
        if not self._news:
            return ()
        news = self._news.copy()
        self._news.clear()
        return news

    def view(self, screen: int) -> View:
        """Return the console's view of a screen, or the room's overlay if that hides no play."""
        console, overlays = self._console, self._overlays
        view = console.view(screen)
        if not overlays:
            return view
        is_on_phones = isinstance(view, views.PadMenu) and view.item is views.Item.PHONES
        if is_on_phones and TOWER in overlays and not console.fittings.has_tower_screen:
            return Bitmap(overlays[TOWER])  # The phones' code has nowhere else to go.
        if screen not in overlays or console.turned_off or console.phase == "selftest":
            return view
        if screen == TOWER:
            is_idle = console.phase in ("lobby", "paused") and not console.controls.start
            is_hidden = not is_idle or isinstance(view, _NEVER_COVERED)
        else:
            is_hidden = (
                bool(console.match) and console.phase != "paused" and screen in console.seated
            )
        return view if is_hidden else Bitmap(overlays[screen])

    @property
    def is_caught_up(self) -> bool:
        return not self._unsent

    def show(self, screen: int, frame: bytes, secret: tuple[PadId, bytes] | None = None) -> None:
        """Send at once, so that the TV does not wait for a slow bus."""
        is_new = (frame, secret) != self._frames.get(screen, (BLANK, None))
        self._frames[screen] = (frame, secret)
        if room := self._room:
            room.panels.view_changed(screen)
            if is_new and screen not in self._unsent:
                self._unsent.append(screen)
                self.send_changes()

    def send(self, screen: int, until: float) -> bool:
        return True

    def set_brightness(self, brightness: int) -> None:
        """A TV has its own brightness. This only says that the console has stepped."""
        self._has_stepped = True
        if self._room:
            self._room.stage.stepped()

    def play(self, tune: Tune, now: float) -> None:
        if self._room and not self._room.channel.is_backed_up:
            try:
                self._room.send_tune(tune)
            except OSError as error:
                self._cut_off(error)

    def work(self, now: float) -> None:
        """The screens are up to date, so no pad's picture waits for the stage."""
        self.send_changes()
        if (room := self._room) and now >= room.stage.next_due and not room.channel.is_backed_up:
            self._send_stage(room)

    def work_first(self, pressed: Collection[int]) -> bool:
        room = self._room
        if not room or room.stage.next_due == math.inf or room.channel.is_backed_up:
            return False
        if goes_first := room.stage.goes_first(pressed):
            self._send_stage(room)
        return goes_first

    def close(self) -> None:
        if self._room:
            self._room.channel.close()
            self._room = None

    def _connect(self) -> None:
        if connection := self._accept():
            # This loads msgspec, for which the wired pads' first picture need not wait.
            from dicetower.runtime.room_connection import RoomConnection
            from dicetower.runtime.room_stage import RoomStage

            self._room = RoomConnection(
                connection,
                self._console,
                RoomStage(self._console, self._clock, self._game_clock),
                self._sheet,
                self._news,
                self._overlays,
                self._clock.now(),
                self._silence_seconds,
            )
            self._unsent, self._snapshot, self._has_stepped = list(self._frames), None, True

    def _send_stage(self, room: "RoomConnection") -> None:
        try:
            if lines := room.stage.next_slice():
                room.channel.write(lines)
        except OSError as error:
            self._cut_off(error)

    def send_changes(self) -> None:
        """While the socket is full nothing is queued, and then only the latest of each is sent."""
        if not (room := self._room):
            return
        channel = room.channel
        try:
            if channel.is_backed_up:
                channel.write()
                room.needs_step |= not channel.is_backed_up and room.stage.next_due < math.inf
            if self._has_stepped and not channel.is_backed_up:
                self._has_stepped = False
                if (snapshot := self._console.snapshot) is not self._snapshot:
                    self._snapshot = snapshot
                    room.send_snapshot(snapshot)
            if room.panels.stale and not channel.is_backed_up:
                room.send_panels()
            if self._unsent and not channel.is_backed_up:
                screen = self._unsent.pop(0)
                room.send_frame(screen, *self._frames[screen])
        except OSError as error:
            self._cut_off(error)

    def _cut_off(self, reason: Exception) -> None:
        if not self._room:
            return
        logger.warning("The room process is gone, with its pads: %s", reason)
        self._news += map(PadGone, sorted(self._room.pads))
        self.close()
        self._accept_due, self._unsent = self._clock.now() + ACCEPT_SECONDS, []
        if self._overlays:
            self._overlays.clear()
            self.on_overlay()


@contextmanager
def listen(path: Path) -> Iterator[Accept | None]:
    """Listen on a Unix socket that only this user and its group may use.

    If that cannot be done, this warns and yields None: the wired pads can still play.
    """
    with socket.socket(socket.AF_UNIX) as server:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.is_socket():
                path.unlink()
            server.bind(str(path))
            path.chmod(0o660)
            server.listen(1)
            server.setblocking(False)
        except OSError as error:
            logger.warning("There will be no TV or gamepads: cannot listen on %s: %s", path, error)
            yield None
            return

        def accept() -> socket.socket | None:
            with suppress(BlockingIOError):
                return server.accept()[0]
            return None

        try:
            yield accept
        finally:
            path.unlink(missing_ok=True)

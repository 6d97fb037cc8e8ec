"""The room process, on a core of its own, and the socket between it and the console."""

import math
import socket
from collections import deque
from typing import cast

from dicetower.console.inputs import PadId
from dicetower.kit.seats import TOWER, Press, Seat
from dicetower.room import protocol
from dicetower.room.console_link import ConsoleLink
from dicetower.room.core import Room
from dicetower.room.gamepads.device import EV_KEY, Event
from dicetower.room.gamepads.gamepad import Gamepad
from dicetower.room.gamepads.gamepads import Gamepads
from dicetower.room.gamepads.layouts import sdl_mappings
from dicetower.room.phones.invitation import Inviter, Way
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower_host.benchmarks.zero.model import Core
from dicetower_host.benchmarks.zero.stopwatch import Stopwatch
from dicetower_host.benchmarks.zero.timed_tv import TimedTv
from dicetower_host.sim.gamepads import XBOX

KEYS = {"roll": 0x130, "left": 0x133, "depot": 0x134, "right": 0x131}  # of that gamepad
WAY = Way("192.168.100.200", 8642, "KQMXWP")

Mailbox = deque[tuple[float, bytes]]  # what was sent, and when


class _Socket:
    """One end of the connection. Data cannot be read before the time at which it was sent."""

    def __init__(self, core: Core, inbox: Mailbox, outbox: Mailbox) -> None:
        self._core, self._inbox, self._outbox = core, inbox, outbox
        for name in ("recv", "send"):
            core.meter.charge_method(None, self, name)

    def recv(self, most: int) -> bytes:
        self._core.call("socket read")
        data, now = b"", self._core.now()
        while self._inbox and self._inbox[0][0] <= now and len(data) < most:
            data += self._inbox.popleft()[1]
        if len(data) > most:
            self._inbox.appendleft((now, data[most:]))
        if not data:
            raise BlockingIOError
        return data[:most]

    def send(self, data: bytes) -> int:
        self._core.call("socket write")
        self._outbox.append((self._core.now(), bytes(data)))
        return len(data)

    def setblocking(self, is_blocking: bool) -> None:
        pass

    def close(self) -> None:
        pass


class RoomProcess:
    """The real room, gamepads and TV, in the order in which their event loop would run them.

    The console reads its socket only as a turn begins. So it is enough to let this process catch
    up with it before each turn.
    """

    def __init__(self, core: Core, console_core: Core, stopwatch: Stopwatch) -> None:
        self.core = core
        self._stopwatch = stopwatch
        self._inbox, to_console = Mailbox(), Mailbox()
        self._ends = [cast(socket.socket, _Socket(console_core, to_console, self._inbox))]
        self._room = Room(core)
        own_end = cast(socket.socket, _Socket(core, self._inbox, to_console))
        self._link = ConsoleLink(self._room, own_end)
        self._heartbeat_due = 0.0
        self.tv: TimedTv | None = None
        self._gamepads: dict[Seat, Gamepad] = {}
        self._events: list[tuple[float, Press, bool]] = []  # the latest first

    def accept(self) -> socket.socket | None:
        return self._ends.pop() if self._ends else None

    def plug_in_tv(self, screen: FrameBuffer) -> None:
        """It shows the phones' code too."""
        self.tv = TimedTv(self._room, self.core, screen, self._stopwatch.timing)
        Inviter(self._room).show(WAY)
        self._room.overlay(TOWER, None)

    def plug_in_gamepads(self, seats: tuple[Seat, ...]) -> Gamepads:
        gamepads = Gamepads(self._room, sdl_mappings())
        plugged = gamepads.plug_in(XBOX._replace(port=f"usb-{seat}") for seat in seats)
        self._gamepads = dict(zip(seats, plugged, strict=True))
        for seat, pad in zip(seats, tuple(self._room.pads), strict=True):
            self._room.arrive(pad, seat, wants_seat=True)
        return gamepads

    @property
    def has_gamepads(self) -> bool:
        return bool(self._gamepads)

    @property
    def has_screens(self) -> bool:
        """Whether a press is timed to its pad's own screen, and not to the TV."""
        return not self._gamepads

    def seat_of(self, pad: PadId) -> Seat:
        return self._room.seat_of(pad) or 0

    def note_staging(self) -> None:
        """The console begins to make a stage, so each cue so far is from before its last moves."""
        if self.tv:
            self.tv.note_staging(sum(data.count(b"StageCue") for _, data in self._inbox))

    def tap(self, press: Press, seconds: float, at: float) -> None:
        self._events += [(at, press, True), (at + seconds, press, False)]
        self._events.sort(reverse=True)

    def catch_up(self, until: float) -> None:
        core = self.core
        while True:
            event_due = self._events[-1][0] if self._events else math.inf
            link_due = min(self._inbox[0][0] if self._inbox else math.inf, self._heartbeat_due)
            now = core.now()
            due = max(min(event_due, link_due, self._tv_due), now)
            if due > until:
                return
            if due > now:
                core.sleep(due - now + 1e-9)
                core.wake()
            with core.meter.counting():
                self._run_event_loop(event_due, link_due)

    def _run_event_loop(self, event_due: float, link_due: float) -> None:
        """Run each task that is ready once. Waking a task takes a pass of its own."""
        core, run, now = self.core, self.core.meter.run, self.core.now()
        core.call("event loop", 2)
        if event_due <= now:
            while self._events and self._events[-1][0] <= now:
                _, (seat, button), is_down = self._events.pop()
                core.call("socket read")  # This stands for the read of the gamepad's device.
                run("room", self._gamepads[seat].take, [Event(EV_KEY, KEYS[button], is_down)])
        self._read_and_paint(link_due <= now)

    @property
    def _tv_due(self) -> float:
        return self.tv.due if self.tv else math.inf

    def _read_and_paint(self, has_mail: bool) -> None:
        core = self.core
        if has_mail:  # With only wired pads nothing waits for this, so it need not be counted.
            core.meter.run("room" if self.tv or self._gamepads else None, self._link.turn)
            if core.now() >= self._heartbeat_due:
                self._heartbeat_due = core.now() + protocol.HEARTBEAT_SECONDS
        if self.tv and self.tv.due <= core.now():
            self.tv.paint()

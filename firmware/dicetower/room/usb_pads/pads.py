"""Joins the pads on the open ports to the room, and decides which ports to keep open."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Protocol

from dicetower.board.interfaces import BLANK
from dicetower.console.inputs import USB_PAD, USB_TOWER, PadId
from dicetower.kit.drawing.canvas import draw
from dicetower.kit.errors import Problem, printable
from dicetower.kit.seats import TOWER, Seat
from dicetower.kit.tunes import OneVoice, Tune, melody
from dicetower.kit.views import View
from dicetower.room.core import Room, Watcher
from dicetower.room.screens import NoSeat, WrongVersion
from dicetower.room.usb_pads import wire
from dicetower.room.usb_pads.link import (
    FLOOD_SECONDS,
    SILENCE_SECONDS,
    Arrived,
    Event,
    Gone,
    Moved,
    OutOfDate,
    PadLink,
)
from dicetower.room.usb_pads.seats import LastSeats

LISTEN_SECONDS = 3.0  # A port with no pad for this long is closed, so that others can have it.
REST_SECONDS = 7.0  # until it is tried again; one that had a pad waits only `FLOOD_SECONDS`
TWIN_SECONDS = SILENCE_SECONDS + 0.25  # A pad that has moved is gone from its old port by then.
NOTICE_SECONDS, NOTICE_EVERY_SECONDS = 4, 12

logger = logging.getLogger(__name__)


class Port(Protocol):
    """An open serial port. Nothing here waits."""

    def read(self) -> bytes:
        """Return what has come, if anything. Raise `OSError` once the port has failed."""

    def write(self, data: bytes) -> None:
        """Drop whatever cannot be sent."""

    def close(self) -> None: ...


@dataclass(slots=True)
class _Device:
    path: str
    port: Port
    heard_at: float  # when it was last a pad, or else when it was opened
    link: PadLink = field(default_factory=PadLink)
    own_id: PadId | None = None  # as it last announced itself
    arrived_at: float = 0
    pad: PadId | None = None  # its id in the room, while it is there
    wish: Seat | None = None


class UsbPads(Watcher):
    """`plug_in` whatever `to_open` returns, `read` it when it has bytes, and `tick` often."""

    def __init__(self, room: Room) -> None:
        self._room, self._seats = room, LastSeats(room.files)
        self._devices: dict[str, _Device] = {}  # These four are by path.
        self._rests_until: dict[str, float] = {}
        self._wrong_versions: dict[str, OutOfDate] = {}
        self._last_pads: dict[str, PadId] = {}
        self._voice = OneVoice()
        room.watch(self)

    @property
    def paths(self) -> Collection[str]:
        """The ports that are open."""
        return self._devices.keys()

    def to_open(self, listed: Sequence[str]) -> list[str]:
        """Take the list of the likely ports, and return those to open now."""
        now = self._room.clock.now()
        for known in (self._rests_until, self._wrong_versions):
            for path in known.keys() - listed:
                del known[path]
        closed = (path for path in listed if path not in self._devices)
        return [path for path in closed if now >= self._rests_until.get(path, now)]

    def plug_in(self, path: str, port: Port) -> None:
        self._devices[path] = _Device(path, port, self._room.clock.now())

    def read(self, path: str) -> None:
        if not (device := self._devices.get(path)):
            return
        try:
            data = device.port.read()
        except OSError:
            self._let_go(device, 0)
            return
        link, now = device.link, self._room.clock.now()
        for event in link.receive(data, now):
            self._take(device, event, now)
        if link.is_here:
            device.heard_at = now
            if not device.pad:
                self._admit(device, now)
        is_refused = now < link.ignored_until or link.version not in (None, wire.VERSION)
        if is_refused or now >= device.heard_at + LISTEN_SECONDS:
            if link.id is None:
                self._wrong_versions.pop(path, None)
            self._let_go(device, FLOOD_SECONDS if link.version == wire.VERSION else REST_SECONDS)
        else:
            self._send(device)

    def tick(self) -> None:
        for path in tuple(self._devices):
            self.read(path)
        are_newer = [each.version > wire.VERSION for each in self._wrong_versions.values()]
        self._room.set_notice(WrongVersion(all(are_newer)) if are_newer else None)

    def close(self) -> None:
        self._room.unwatch(self)
        for device in tuple(self._devices.values()):
            self._let_go(device, 0)

    def changed(self) -> None:
        room, seated = self._room, {}
        for device in self._devices.values():
            self._send(device)
            if device.pad and (seat := room.seat_of(device.pad)):
                seated[seat] = device.pad
            elif device.pad and room.table.phase == "off":  # The next console hears its wish.
                wish, device.wish = device.wish, self._seats.of(device.pad)
                if wish != device.wish:
                    room.arrive(device.pad, device.wish)
        self._seats.remember(seated)

    def frame_changed(self, screen: int) -> None:
        for device in self._devices.values():
            if device.pad and (self._room.seat_of(device.pad) or TOWER) == screen:
                self._send(device)

    def secret_changed(self, pad: PadId) -> None:
        for device in self._devices.values():
            if device.pad == pad:
                self._send(device)

    def play(self, tune: Tune) -> None:
        if not self._voice.takes(tune, self._room.clock.now()):
            return
        for device in self._devices.values():
            if device.pad and device.pad.startswith(USB_TOWER):
                device.link.play(melody(tune))
                self._send(device)

    def _take(self, device: _Device, event: Event, now: float) -> None:
        match event:
            case Arrived(own_id, is_tower):
                device.own_id = (USB_TOWER if is_tower else USB_PAD) + own_id
                device.arrived_at = now
                self._wrong_versions.pop(device.path, None)
                self._admit(device, now)
            case Moved(_, control, is_down) if device.pad:
                self._room.press(device.pad, control, is_down)
                if is_down:
                    self._room.answer_before_the_tv()
            case Gone():
                self._send_away(device)
            case OutOfDate() if event != self._wrong_versions.get(device.path):
                self._wrong_versions[device.path] = event
                problem = wrong_version(device.path, event.version)
                logger.warning("%s %s", problem.cause, problem.cure)

    def _admit(self, device: _Device, now: float) -> None:
        """Two pads have one id if a flash was copied. Each is then known by its port too."""
        taken = {each.pad for each in self._devices.values()}
        own_id, pad = device.own_id or "", self._last_pads.get(device.path, "")
        if not pad.startswith(own_id):
            pad = own_id
        if pad in taken:
            if now < device.arrived_at + TWIN_SECONDS:
                return
            pad = next(twin for n in count(2) if (twin := f"{own_id} {n}") not in taken)
            cure = "Delete the file pad-id from one of them, or they may change seats."
            logger.warning("The pad on %s has another's id. %s", printable(device.path), cure)
        device.pad = self._last_pads[device.path] = pad
        device.wish = self._seats.of(pad)
        self._room.arrive(pad, device.wish)

    def _send_away(self, device: _Device) -> None:
        pad, device.pad = device.pad, None
        if pad:
            self._room.go(pad)

    def _let_go(self, device: _Device, rest_seconds: float) -> None:
        del self._devices[device.path]
        self._rests_until[device.path] = self._room.clock.now() + rest_seconds
        device.port.close()
        self._send_away(device)

    def _send(self, device: _Device) -> None:
        room, link = self._room, device.link
        if device.pad:
            link.show(self._frame_for(device.pad))
            link.set_brightness(room.table.brightness)
        if data := link.outgoing(room.clock.now()):
            device.port.write(data)

    def _frame_for(self, pad: PadId) -> bytes:
        room, table = self._room, self._room.table
        state, is_lit = room.state_of(pad), room.frames[TOWER] != BLANK
        is_free = table.phase == "lobby" and not (state and state.is_joined)
        is_its_turn = room.clock.now() % NOTICE_EVERY_SECONDS < NOTICE_SECONDS
        if room.notice and is_free and is_lit and is_its_turn:
            return _drawn(room.notice, table.language)
        if pad.startswith(USB_TOWER):
            return room.frames[TOWER]
        if state and not state.seat and is_lit:
            return _drawn(NoSeat(), table.language)
        return room.frame_for(pad)


def wrong_version(path: str, version: int) -> Problem:
    port = printable(path)
    if version > wire.VERSION:
        cure = f"Update Dicetower, or run this release's `dicetower pad flash {port}`."
        return Problem(f"The pad on {port} is newer than this console.", cure)
    return Problem(f"The pad on {port} is out of date.", f"Run `dicetower pad flash {port}`.")


@lru_cache(maxsize=4)
def _drawn(view: View, language: str) -> bytes:
    return draw(view, language)

"""Decides which pad a page's key or click presses, and tracks which pages hold each button.

The board's page presses the board's own switches. A group of keys on the TV's page is a pad of the
room's, like a keyboard's on a Pi, so it takes a free seat and never a phone's. Whoever has joined
on one page keeps their pad on the other.
"""

from collections import defaultdict
from typing import NamedTuple

from dicetower.console.inputs import START, USB_TOWER, Control, PadId, Switch
from dicetower.console.snapshot import PERSON
from dicetower.kit.seats import Press, Seat
from dicetower.room.core import Room
from dicetower.room.gamepads.gamepad import IDLE_KEYS_SECONDS, KEYBOARD
from dicetower.wiring.sockets import SOCKETS
from dicetower_host.sim.live import LiveTable

KEY_PADS = {group: f"{KEYBOARD} laptop#{group}" for group in SOCKETS}
KEY_GROUPS = {pad: group for group, pad in KEY_PADS.items()}
START_PAD = f"{USB_TOWER}laptop"  # for a wiring that has no `start`
RELOAD_SECONDS = 5  # for which the keys stay when no page is open


class _RoomButton(NamedTuple):
    pad: PadId
    control: Control


class Buttons:
    """The buttons that pages hold. Each stays down until the last page that holds it lets go."""

    def __init__(self, table: LiveTable, room: Room) -> None:
        self._table, self._room = table, room
        self._holders: defaultdict[Switch | _RoomButton, set[tuple[object, Switch]]]
        self._holders = defaultdict(set)
        self._used_at: dict[PadId, float] = {}  # the groups of keys that are in the room
        self._page_seen_at = room.clock.now()

    def press(self, page: object, key: Switch, is_tv: bool) -> None:
        """On the TV's page, a key's seat is only the number of its group."""
        if any((page, key) in holders for holders in self._holders.values()):
            return
        button = self._start() if key is START else self._button_for(key, is_tv)
        if button and not self._holders[button]:
            self._move(button, True)
        if button:
            self._holders[button].add((page, key))

    def release(self, page: object, key: Switch | None = None) -> None:
        """With no key, release all that the page holds."""
        for button, holders in self._holders.items():
            if held := {each for each in holders if each[0] is page and key in (None, each[1])}:
                holders -= held
                if not holders:
                    self._move(button, False)

    def seats_by_group(self) -> dict[int, Seat]:
        """Return the seat that each group of keys on the TV's page plays, if it has one."""
        room = self._room
        wired = {seat: seat for seat in SOCKETS if self._is_wired_pad_in_use(seat)}
        return wired | {n: seat for n, pad in KEY_PADS.items() if (seat := room.seat_of(pad))}

    def tick(self, has_page: bool) -> None:
        """Call this a few times a second."""
        room, now = self._room, self._room.clock.now()
        if has_page:
            self._page_seen_at = now
        for pad in KEY_GROUPS:
            seat = room.seat_of(pad)
            if pad in self._used_at:
                is_out = room.table.phase == "lobby" and room.table.seated.get(seat or 0) != PERSON
                is_idle = is_out and now - self._used_at[pad] >= IDLE_KEYS_SECONDS
                if is_idle or now - self._page_seen_at >= RELOAD_SECONDS:
                    del self._used_at[pad]
                    room.go(pad)
            elif has_page and seat and room.table.is_in_game:  # The game is waiting for it.
                self._use(pad)

    def _start(self) -> Switch | _RoomButton:
        if self._table.hardware.has_start or self._table.state.phase == "off":
            return START
        if START_PAD not in self._room.pads:
            self._room.arrive(START_PAD)
        return _RoomButton(START_PAD, START)

    def _button_for(self, key: Press, is_tv: bool) -> Switch | _RoomButton | None:
        pad, there = KEY_PADS[key.seat], self._room.table.seats[key.seat - 1].pad
        if is_tv:
            if self._is_wired_pad_in_use(key.seat) and not self._room.seat_of(pad):
                return key
        elif there in KEY_GROUPS:
            pad = there
        elif key.seat in self._table.hardware.seats:
            return key
        elif there or self._room.seat_of(pad):  # Either way, it would press at another seat.
            return None
        self._use(pad)
        return _RoomButton(pad, key.button)

    def _is_wired_pad_in_use(self, seat: Seat) -> bool:
        state = self._room.table.seats[seat - 1]
        return state.is_wired and state.occupant == PERSON and not state.pad

    def _use(self, pad: PadId) -> None:
        if pad not in self._used_at:
            self._room.arrive(pad, KEY_GROUPS[pad])
        self._used_at[pad] = self._room.clock.now()

    def _move(self, button: Switch | _RoomButton, is_down: bool) -> None:
        if isinstance(button, _RoomButton):
            self._room.press(*button, is_down)
        else:
            self._table.move_switch(button, is_down)

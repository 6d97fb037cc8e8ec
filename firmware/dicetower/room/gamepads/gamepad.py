"""One device, as one pad or as several.

A pad takes a seat only when it is pressed, since an adapter's empty ports look like gamepads. A
keyboard's group of keys also gives it up when left alone.

A lesson begins at a press of a device with no layout, for one more seat when a key that does
nothing is pressed, and for the whole device afresh when a key is held in the lobby. Quiz handsets
are never taught: four people hold them, and a lesson would make one pad of their four buttons.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from dicetower.console import inputs
from dicetower.console.inputs import Control, PadId
from dicetower.console.snapshot import PERSON
from dicetower.kit.drawing.canvas import draw
from dicetower.kit.seats import BUTTONS, USUAL_SEATS, Button, Seat
from dicetower.room.core import Room
from dicetower.room.gamepads.device import Device, Event
from dicetower.room.gamepads.layouts import NEXT_SEAT, START, UNUSED, Layout, Role, is_quiz_set
from dicetower.room.gamepads.lesson import Lesson
from dicetower.room.gamepads.signals import Signal, Signals, is_key
from dicetower.room.screens import PadLesson

GAMEPAD, KEYBOARD = "gamepad", "keyboard"  # Each pad's id begins with one of these.
WAKING_SECONDS = 0.5  # A press this soon after a device appears is the one that woke it.
TEACH_AGAIN_SECONDS = 5.0
IDLE_KEYS_SECONDS = 30.0


class Gamepad:
    """A gamepad, an encoder or a keyboard. Its pads' ids are `identity`, `#` and a number."""

    def __init__(
        self,
        room: Room,
        device: Device,
        identity: str,
        layouts: Sequence[Layout],
        on_taught: Callable[[Sequence[Layout]], None],
    ) -> None:
        self.device = device
        self.identity = identity
        self._room = room
        self._layouts = list(layouts)
        self._on_taught = on_taught
        self._signals = Signals(device)
        self._awake_at = room.clock.now() + WAKING_SECONDS
        self._down: dict[Signal, tuple[int, Role]] = {}  # each with the number of its layout
        self._used_at: dict[int, float] = {}  # the layouts that have arrived as pads
        self._wishes: dict[int, Seat | None] = {}  # as they last arrived
        self._held: tuple[Signal, float] | None = None  # a key, and when it went down
        self._lesson: Lesson | None = None
        self._pupil = 0  # the number of the layout that is being taught
        self._shown: tuple[Seat, PadLesson, str] | None = None

    def plug_in(self) -> None:
        for number in range(len(self._layouts)) if not self.device.is_keyboard else ():
            self._arrive(number)

    def find_kept_seats(self) -> None:
        """Come back to a game that waits for this device, or for it on another port."""
        for number in range(len(self._layouts)):
            pad, room = self._pad(number), self._room
            if room.seat_of(pad):
                if number not in self._used_at:
                    self._arrive(number)
            elif (seat := self._twins_seat(number)) and seat != self._wishes.get(number):
                self._arrive(number, seat)

    def unplug(self) -> None:
        self._lesson = None
        self.show_lesson()
        for number in tuple(self._used_at):
            self._go(number)

    def start_afresh(self, layouts: Sequence[Layout]) -> None:
        """Drop what it was taught. If it has a seat and no layout, its lesson begins there."""
        has_seat = self._room.seat_of(self._pad(0))
        for signal in tuple(self._down):
            self._release(signal, self._room.clock.now())
        self._layouts = list(layouts)
        if has_seat and not layouts:
            self._begin_lesson(0)
        else:
            for number in self._used_at.keys() - range(len(layouts)):
                self._go(number)
            self._end_lesson()

    def take(self, events: Iterable[Event]) -> None:
        now = self._room.clock.now()
        for event in events:
            for signal, is_on in self._signals.changes(event):
                if not is_on:
                    self._release(signal, now)
                elif now >= self._awake_at:
                    self._press(signal, now)

    def tick(self) -> None:
        """Call this a few times a second."""
        now, table = self._room.clock.now(), self._room.table
        if table.phase != "lobby":
            self._held = None
        if self._lesson:
            if now >= self._lesson.ends_at:
                self._end_lesson()
        elif self._held and now - self._held[1] >= TEACH_AGAIN_SECONDS:
            self._begin_lesson(0)
        elif self.device.is_keyboard and table.phase == "lobby":
            for number, used_at in tuple(self._used_at.items()):
                seat = self._room.seat_of(self._pad(number))
                if table.seated.get(seat or 0) != PERSON and now - used_at >= IDLE_KEYS_SECONDS:
                    self._go(number)

    def show_lesson(self) -> None:
        """Bring the lesson's picture up to date with its step, its seat and the language."""
        room, before = self._room, self._shown
        seat = room.seat_of(self._pad(self._pupil))
        self._shown = None
        if self._lesson and seat:
            self._shown = (seat, PadLesson(self._lesson.wanted), room.table.language)
        if before and before[0] != (self._shown and seat):
            room.overlay(before[0], None)
        if self._shown and self._shown != before:
            room.overlay(self._shown[0], draw(*self._shown[1:]))

    def _press(self, signal: Signal, now: float) -> None:
        numbers = [number for number, layout in enumerate(self._layouts) if signal in layout]
        is_for_lesson = self._pupil == 0 or all(number == self._pupil for number in numbers)
        if self._lesson and is_for_lesson:
            if signal not in self._signals.resting:
                self._teach(self._lesson, signal, now)
            return
        # A keyboard's Enter is in every layout, and belongs to any that has a seat.
        number = min(numbers, key=lambda each: each not in self._used_at, default=None)
        role = UNUSED if number is None else self._layouts[number][signal]
        if is_key(signal) and role != START and not is_quiz_set(self.device):
            self._held = (signal, now)
        if number is None:
            self._offer_lesson(signal)
        elif role == NEXT_SEAT:
            self._take_next_seat(self._pad(number))
        elif role != UNUSED:
            if number not in self._used_at:
                self._arrive(number, number + 1 if number < len(USUAL_SEATS) else None)
                if self._room.table.is_in_game:
                    return  # It must not answer the question about its own missing pad.
            self._used_at[number] = now
            self._down[signal] = (number, role)
            self._room.press(self._pad(number), _control(role), True)

    def _release(self, signal: Signal, now: float) -> None:
        if self._held and self._held[0] == signal:
            self._held = None
        if self._lesson:
            self._lesson.take(signal, False, now)
        if (down := self._down.pop(signal, None)) and down not in self._down.values():
            self._room.press(self._pad(down[0]), _control(down[1]), False)

    def _take_next_seat(self, pad: PadId) -> None:
        """In a game, a seat whose pad is missing comes first."""
        room, here = self._room, self._room.seat_of(pad) or 0

        def order(seat: Seat) -> tuple[bool, bool, int]:
            is_missing = room.table.seated.get(seat) == PERSON
            return not is_missing, seat <= here, seat

        if (state := room.state_of(pad)) and state.seats:
            room.move(pad, min(state.seats, key=order))

    def _offer_lesson(self, signal: Signal) -> None:
        room = self._room
        has_room = len(self._layouts) < len(USUAL_SEATS) and room.table.has_a_free_seat
        if not self._layouts:
            if signal not in self._signals.resting:
                self._begin_lesson(0)
        elif is_key(signal) and not self._down and room.table.phase == "lobby" and has_room:
            self._begin_lesson(len(self._layouts))

    def _begin_lesson(self, number: int) -> None:
        if number == 0:
            for other in self._used_at.keys() - {0}:
                self._go(other)
        self._lesson, self._pupil, self._held = Lesson(self._room.clock.now()), number, None
        self._arrive(number, wants_seat=True)
        self.show_lesson()

    def _teach(self, lesson: Lesson, signal: Signal, now: float) -> None:
        if not self._room.seat_of(self._pad(self._pupil)):
            return  # Nobody can see what is being asked.
        lesson.take(signal, True, now)
        if lesson.has_buttons:
            self._layouts[self._pupil :] = [dict(lesson.layout)]
            self._on_taught(self._layouts)
        if lesson.is_done:
            self._end_lesson()
            if lesson.layout[signal] in BUTTONS:
                self._press(signal, now)
        self.show_lesson()

    def _end_lesson(self) -> None:
        """A lesson that was left unfinished changes nothing."""
        self._lesson = None
        self.show_lesson()
        if self._pupil >= len(self._layouts):
            self._go(self._pupil)
        for number in range(len(self._layouts)):
            if not (self.device.is_keyboard or number in self._used_at):
                self._arrive(number)

    def _arrive(self, number: int, wish: Seat | None = None, wants_seat: bool = False) -> None:
        self._used_at[number], self._wishes[number] = self._room.clock.now(), wish
        self._room.arrive(self._pad(number), wish, wants_seat=wants_seat)

    def _go(self, number: int) -> None:
        self._used_at.pop(number, None)
        self._wishes.pop(number, None)
        self._room.go(self._pad(number))

    def _twins_seat(self, number: int) -> Seat | None:
        """A device that comes back on another port has a new id, so it asks for its old seat."""
        room, twin = self._room, identity_of(self.device._replace(port=""))
        for state in room.table.pads:
            is_twin = state.pad.startswith(twin) and state.pad.endswith(f"#{number + 1}")
            if is_twin and state.is_joined and state.pad not in room.pads:
                return state.seat
        return None

    def _pad(self, number: int) -> PadId:
        return f"{self.identity}#{number + 1}"


def identity_of(device: Device) -> str:
    """Two gamepads of one model may differ in nothing but the port."""
    kind = KEYBOARD if device.is_keyboard else GAMEPAD
    serial, port = (re.sub("[^ -~]", "?", text)[:56] for text in (device.serial, device.port))
    return f"{kind} {device.model} [{serial}] {port}"


def _control(role: Role) -> Control:
    return inputs.START if role == START else Button(role)

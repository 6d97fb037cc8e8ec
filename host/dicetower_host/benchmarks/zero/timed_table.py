"""A whole console on the model: both processes, the link and the store, as on a Pi."""

import gc
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import _lru_cache_wrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from dicetower.console.commands import Command
from dicetower.console.inputs import Input, PadPressed, SwitchMoved
from dicetower.kit.drawing import sheets
from dicetower.kit.events import Timed
from dicetower.kit.seats import Button, Press, Seat
from dicetower.room.tv import looks
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.rules.events import Missed, Placed, Rolled
from dicetower.runtime.room_port import RoomPort
from dicetower.settings.settings import Settings
from dicetower.settings.settings_file import Loaded
from dicetower_host.benchmarks.zero import native
from dicetower_host.benchmarks.zero.model import Core
from dicetower_host.benchmarks.zero.room_process import RoomProcess
from dicetower_host.benchmarks.zero.stopwatch import Stopwatch
from dicetower_host.sim.board.board import SimBoard
from dicetower_host.sim.table import Table

TAP_SECONDS = 0.015
LOBBY_SECONDS = 4  # By then the artwork has been loaded, as it is before any real game.
TV_LOBBY_SECONDS = 10  # The same for the TV's sprites and sounds.


class TimedTable(Table):
    """The firmware on one core and the room process on another, with a stopwatch on each press."""

    def __init__(
        self,
        core: Core,
        room_core: Core,
        settings: Mapping[str, Any],
        seed: int,
        folder: Path,
        room: type[RoomProcess] = RoomProcess,
    ) -> None:
        self.core, self.meter = core, core.meter
        self.stopwatch = Stopwatch()
        self.room = room(room_core, core, self.stopwatch)
        self.on_shown: Callable[[int], None] = lambda screen: None
        self.moves: list[Press] = []  # the presses that the rules have acted on
        self._scanned_at: float | None = None  # only in a race
        self._race_seconds = self._rest_seconds = 0.0
        super().__init__(
            Loaded(Settings.of(settings), []),
            clock=core,
            seed=seed,
            link=True,
            data_folder=folder,
            recovers=True,
            accept_room=self.room.accept,
        )
        self.flush()
        self.run(LOBBY_SECONDS)
        self._follow_presses()
        self._charge_parts()

    def power_on(self) -> None:
        charge_system_calls(self.board, self.core)
        super().power_on()

    def turn(self) -> None:
        self.room.catch_up(self.core.now())
        super().turn()

    def plug_in_tv(self, screen: FrameBuffer) -> None:
        self.room.plug_in_tv(screen)
        self.run(TV_LOBBY_SECONDS)

    def plug_in_gamepads(self, seats: tuple[Seat, ...]) -> None:
        self.run(1, until=self.room.plug_in_gamepads(seats).tick)

    def tap(self, press: Press, at: float) -> None:
        self.stopwatch.touched(press, at)
        taps = self.room if self.room.has_gamepads else self.board.switches
        taps.tap(press, TAP_SECONDS, at)

    def play(self, seconds: float) -> None:
        """Run as `dicetower run` does, with every line counted."""
        core, meter, end = self.core, self.meter, self.core.now() + seconds
        with meter.counting():
            while (began := core.now()) < end:
                self.room.catch_up(began)
                is_racing = self.console.is_urgent
                meter.run("loop", self.firmware.recovery.turn)
                rested = core.now()
                meter.run("loop", self.loop.rest)
                if is_racing:
                    self._race_seconds += core.now() - began
                    self._rest_seconds += core.now() - rested
        if self.room.tv:
            self.room.tv.judge(end - seconds, end)
        if self._race_seconds:
            self.stopwatch.timing.busy_share = 1 - self._rest_seconds / self._race_seconds

    def _charge_parts(self) -> None:
        board, loop, charge = self.firmware.board, self.loop, self.meter.charge_method
        charge("scan", board.buttons, "poll")
        charge("step", loop.console, "step")
        charge("view", loop.painter, "view_of")
        charge("draw", loop.painter, "_draw")
        for output in loop._frame_outputs:
            if isinstance(output, RoomPort):
                charge("room port", output, "poll")
                charge("room frame", output, "show")
                charge("stage", output, "_send_stage")
            else:
                charge("changes", output, "show")
                charge("write", output, "send")

    def _follow_presses(self) -> None:
        loop, painter, buttons = self.loop, self.loop.painter, self.firmware.board.buttons
        self.listeners.append(self._note_moves)
        self.meter.charge_method(None, self, "_notify_listeners")
        self._after(loop, "step", self._note_presses)
        self._after(self.console, "whole_table", lambda _: self.room.note_staging())
        self._after(buttons, "poll", self._note_scan)
        self._after(painter, "_on_sent", self._note_sent)
        self._after(painter, "_draw", lambda at, _: self.stopwatch.drawn(at, painter.frames[at]))

    def _after(self, owner: object, name: str, note: Callable[..., None]) -> None:
        """Have a function follow each call of a method, at no cost to the firmware."""
        method = getattr(owner, name)

        def followed(*arguments: Any) -> Any:
            result = method(*arguments)
            self.meter.run(None, note, *arguments)
            return result

        setattr(owner, name, followed)

    def _note_scan(self) -> None:
        timing, now = self.stopwatch.timing, self.core.now()
        if self._scanned_at is not None:
            timing.longest_gap_ms = max(timing.longest_gap_ms, (now - self._scanned_at) * 1000)
        self._scanned_at = now if self.console.is_urgent else None

    def _note_moves(self, events: Sequence[Timed]) -> None:
        for _, event in events:
            if isinstance(event, Rolled | Placed | Missed):
                self.moves.append(Press(event.seat, getattr(event, "button", Button.ROLL)))

    def _note_presses(self, *inputs: Input | Command) -> None:
        painter = self.loop.painter
        for each in inputs:
            match each:
                case SwitchMoved(Press() as press, True):
                    pass
                case PadPressed(pad, Button() as button, True):
                    press = Press(self.room.seat_of(pad), button)
                case _:
                    continue
            now, is_move = self.core.now(), press in self.moves
            if (tv := self.room.tv) and not self.room.has_screens:
                contact = self.stopwatch.contact_of(press, now)
                if is_move:
                    tv.expect(press.seat, contact)
            else:
                has_new_view = painter.view_of(press.seat) != painter.views[press.seat]
                self.stopwatch.taken(press, now, is_move, has_new_view)
        self.moves.clear()
        if not self.console.is_urgent:
            self._scanned_at = None

    def _note_sent(self, screen: int) -> None:
        frame = self.loop.painter.frames[screen]
        if not self.room.has_gamepads and self.board.glass(screen).frame == frame:
            self.stopwatch.shown(screen, frame, self.core.now())
            self.on_shown(screen)


@contextmanager
def timed_table(
    core: Core,
    room_core: Core,
    settings: Mapping[str, Any],
    seed: int,
    room: type[RoomProcess] = RoomProcess,
) -> Iterator[TimedTable]:
    forget_pictures()
    with TemporaryDirectory() as folder, native.counting(core.meter, room_core.meter):
        table = TimedTable(core, room_core, settings, seed, Path(folder), room)
        gc.freeze()  # `dicetower run` does this too.
        try:
            yield table
        finally:
            gc.unfreeze()
            table.power_off()


def charge_system_calls(board: SimBoard, core: Core) -> None:
    """Make the board's own work free, and charge for the call that each piece of it stands for."""

    def charge(owner: object, name: str, cost: Callable[..., None]) -> None:
        method = getattr(owner, name)

        def charged(*arguments: Any) -> Any:
            cost(*arguments)
            return method(*arguments)

        setattr(owner, name, core.meter.charged_to(None, charged))

    def write_lines(handle: int, leader: int, levels: int) -> None:
        names = {pins.rows[0]: "rows write", pins.dc: "line write"}
        core.call(names.get(leader, "selects write"))

    def write_i2c(address: int, message: bytes) -> None:
        core.call("i2c write")
        core.wake()

    config, pins = board.config, board.config.pins
    charge(board.lgpio, "group_read", lambda *_: core.call("group read"))
    charge(board.lgpio, "group_write", write_lines)
    charge(board, "writebytes2", lambda data: core.run_spi(len(data), board.max_speed_hz))
    charge(board.wire, "read", lambda: core.call("uart read"))
    for bus in board.i2c.values():
        charge(bus, "write", write_i2c)
    if config.buzzer_gpio is not None:
        for name in ("_set_state", "_set_frequency"):
            charge(board.factory.pin(config.buzzer_gpio), name, lambda _: core.call("pwm"))


def forget_pictures() -> None:
    """Begin as a console does that has just been switched on, or later runs would be flattered."""
    for kept in (looks._sheets, looks._looks):
        kept._spare_bytes += sum(map(kept._bytes_of, kept._kept.values()))
        kept._kept.clear()
    for each in gc.get_objects():
        if isinstance(each, _lru_cache_wrapper):
            module = each.__module__ or ""
            is_of_pictures = re.search(r"\.(drawing|screens|stage|tv|tunes|room_conn)", module)
            if module.startswith("dicetower.") and is_of_pictures and module != sheets.__name__:
                each.cache_clear()

"""The table in real time, on a thread of its own, for a page to play on."""

import logging
import socket
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple, Self, TypeVar

from dicetower.board.clock import MonotonicClock
from dicetower.console.commands import Command, SharingNews
from dicetower.console.inputs import Switch
from dicetower.console.snapshot import Snapshot
from dicetower.console.views import TowerOffer
from dicetower.kit.panels import Panel
from dicetower.kit.seats import TOWER, Seat
from dicetower.runtime import room_port
from dicetower.settings.settings_file import Loaded
from dicetower.wiring.sockets import WIRED_SCREENS
from dicetower_host.sim.board.faults import Fault
from dicetower_host.sim.board.panel import Glass
from dicetower_host.sim.link_endpoints import LinkEndpoint
from dicetower_host.sim.page_panels import panels_of, rules_of
from dicetower_host.sim.switch_pacer import SwitchPacer
from dicetower_host.sim.table import Table

__all__ = ["Glass", "LiveTable", "TableState"]

T = TypeVar("T")

CRASHED = "crashed"  # the state's phase once the firmware has stopped after a bug

logger = logging.getLogger(__name__)


class TableState(NamedTuple):
    """Everything that the page shows of the table at one moment."""

    glass: tuple[Glass, ...]  # the tower, then seats 1 to 6
    tone: float
    phase: str
    panels: tuple[Panel, ...]  # for the same screens, or none while the table is off
    console: Snapshot
    last_rivals: tuple[Seat, ...] = ()  # If one of these drops out, the game ends.
    rules: Panel = Panel("")
    has_sound: bool = True


class LiveTable:
    """A simulated table that runs in real time. Its methods may be called from any thread."""

    def __init__(
        self,
        loaded: Loaded | None = None,
        *,
        seed: int | None = None,
        faults: Iterable[Fault] = (),
        endpoint: LinkEndpoint | None = None,
        data_folder: Path | None = None,
        is_volatile: bool = False,
    ) -> None:
        self._rooms: SimpleQueue[socket.socket] = SimpleQueue()  # waiting to be accepted
        self.table = Table(
            loaded,
            clock=MonotonicClock(),
            seed=seed,
            faults=faults,
            link=endpoint is not None,
            data_folder=data_folder,
            is_volatile=is_volatile,
            recovers=True,
            accept_room=self._accept_room,
            is_one_display=True,
        )
        self.hardware = self.table.settings.hardware
        self.shows_only_the_tv = False  # Then nobody can have a hand on the board's page.
        self._endpoint = endpoint
        dark = (Glass(),) * len(WIRED_SCREENS)
        console = self.table.console
        self.state = TableState(dark, 0, "lobby", panels_of(console), console.snapshot)
        self.on_change: Callable[[], None] = lambda: None  # called on the table's thread
        self._pacer = SwitchPacer(self.table.board.switches)
        self._calls: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._worded: object = None  # how things stood when the panels were last worded
        self.crash: Exception | None = None  # the bug that stopped the firmware
        self._running = True
        self._thread = Thread(target=self._run, name="firmware", daemon=True)

    def __enter__(self) -> Self:
        room_port.logger.addFilter(_is_no_mere_closing)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._running = False
        self._thread.join()
        room_port.logger.removeFilter(_is_no_mere_closing)
        with suppress(Exception) if self.crash else nullcontext():  # The bug may recur here.
            self.table.power_off()
        self._turn_rooms_away()

    def connect_room(self) -> socket.socket:
        """Return a connection to the console's port for the room, which is shut while it is off."""
        if not (self._running and self.table.is_on):
            raise ConnectionRefusedError("The table is switched off.")
        ours, theirs = socket.socketpair()
        self._rooms.put(ours)
        return theirs

    def move_switch(self, switch: Switch, is_down: bool) -> None:
        self._calls.put(lambda: self._pacer.request(switch, is_down))

    def tell(self, command: Command) -> None:
        self._calls.put(lambda: self.table.tell(command))

    def suggest_language(self, language: str) -> Future[None]:
        """Take a browser's language. When the future is done, the state is in the one in force."""

        def suggest() -> None:
            self.table.suggest_language(language)
            self._publish()

        return self.submit(suggest)

    def submit(self, function: Callable[[], T]) -> Future[T]:
        """Call a function on the table's thread, between two turns of the firmware's loop."""
        future: Future[T] = Future()

        def call() -> None:
            if future.set_running_or_notify_cancel():  # The caller may have cancelled it.
                try:
                    future.set_result(function())
                except Exception as error:
                    future.set_exception(error)

        self._calls.put(call)
        return future

    def _accept_room(self) -> socket.socket | None:
        return None if self._rooms.empty() else self._rooms.get()

    def _turn_rooms_away(self) -> None:
        while connection := self._accept_room():
            connection.close()

    def _run(self) -> None:
        try:
            self._play()
        except Exception as error:
            logger.exception("The firmware could not recover.")
            self.crash = error
            self.state = self.state._replace(phase=CRASHED, tone=0)
            self.on_change()
        while self._running:  # Submitted calls must still finish after a crash.
            with suppress(Exception):
                self._calls.get(timeout=0.05)()

    def _play(self) -> None:
        while self._running:
            while not self._calls.empty():
                self._calls.get()()
            most_sharing = 0 if self.shows_only_the_tv else 1
            if most_sharing != self.table.console.fittings.most_sharing:
                self.table.tell(SharingNews(most_sharing))
            self._pacer.advance(self.table.clock.now())
            self.table.turn()
            if not self.table.is_on:  # Presses must not wait in a socket for the next power-on.
                self._turn_rooms_away()
            if self._endpoint:
                self._endpoint.pump(self.table.board.wire)
            self._publish()
            self.table.rest()

    def _publish(self) -> None:
        table, board = self.table, self.table.board
        glass = self.state.glass
        if board.touched:
            glass = tuple(board.glass(s) if s in board.touched else glass[s] for s in WIRED_SCREENS)
            board.touched.clear()
        console = table.console
        panels, rules = self._words()
        state = TableState(
            glass,
            board.written_tone,
            self._phase(),
            panels,
            console.snapshot if table.is_on else Snapshot(language=console.options.language),
            console.match.last_rivals if table.is_on and console.match else (),
            rules,
            console.options.sound,
        )
        if state != self.state:
            self.state = state
            self.on_change()

    def _words(self) -> tuple[tuple[Panel, ...], Panel]:
        """Return the panels and the rules. They wait for the pictures, which decide a race."""
        painter, console, state = self.table.loop.painter, self.table.console, self.state
        now = (self.table.is_on, console.options, console.next_due, console.snapshot, painter.views)
        is_painting = painter.stale and console.options.language == state.console.language
        # The TV's page shows a pause's labels, so a secret hand's must not linger into it.
        may_wait = self.table.is_on and console.phase != "paused"
        if now == self._worded or (may_wait and is_painting):
            return state.panels, state.rules
        self._worded = (*now[:-1], painter.views.copy())
        return panels_of(console) if self.table.is_on else (), rules_of(console)

    def _phase(self) -> str:
        if not self.table.is_on:
            return "off"
        is_offering = isinstance(self.table.loop.painter.views[TOWER], TowerOffer)
        return "offer" if is_offering else str(self.table.console.phase)


def _is_no_mere_closing(record: logging.LogRecord) -> bool:
    """Here the room is in this process, and closes its connection only a moment before the end."""
    return not any(isinstance(each, ConnectionError) for each in record.args or ())

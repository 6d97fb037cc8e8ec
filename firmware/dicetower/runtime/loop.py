"""Poll, step, draw, send: the one thread that plays the game.

A turn polls the sources and then does one small piece of work, so that no press waits behind
more than a part of one screen. Nothing in a turn may block.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol

from dicetower.board.clock import Clock
from dicetower.board.interfaces import Devices, FrameOutput
from dicetower.console.commands import Command
from dicetower.console.console import Console
from dicetower.console.inputs import Input
from dicetower.console.saved import SaveRequest
from dicetower.kit.events import Timed
from dicetower.kit.seats import Press
from dicetower.kit.tunes import Tune
from dicetower.runtime.game_clock import GameClock
from dicetower.runtime.painter import Painter

RACE_SCAN_SECONDS = 0.001
IDLE_SCAN_SECONDS = 0.005
# Once nothing has happened for a while, scans are only just often enough for a tap of 15 ms.
DOZING_SCAN_SECONDS = 0.01
DOZE_AFTER_SECONDS = 3
# These two count from the start of a scan. A write or a drawing under way is finished first.
LONGEST_PAINT_SECONDS = 0.0032
LAST_DRAWING_SECONDS = 0.0015
OUTPUT_WORK_SECONDS = 0.003  # One call of an output's `work` takes about this long.
IDLE_TASK_SECONDS = 0.004  # between two runs of the idle tasks, while none is due
IDLE_TASK_WAIT_SECONDS = 0.05  # The same when dozing, or if the screens never stop changing.

Listener = Callable[[Sequence[Timed]], None]


class IdleTask(Protocol):
    """Work for turns with nothing to paint."""

    @property
    def next_due(self) -> float:
        """When the loop must wake for this task. It is also run on some earlier turns."""

    def work(self, now: float) -> Command | None:
        """Do a little work, and perhaps return a command for the console."""


class Monitor(Protocol):
    """Measures the loop. It is told of scans and inputs only while the scene is urgent."""

    def scanned(self, previous: float, now: float) -> None: ...

    def stepped(
        self, inputs: Sequence[Input | Command], presses: Sequence[Press], now: float
    ) -> None: ...

    def painted(self, still_stale: Collection[int]) -> None: ...


class Loop:
    """Schedules the sources, the console, the outputs and the idle tasks.

    while True:
        loop.turn()
        loop.rest()
    """

    def __init__(
        self,
        console: Console,
        painter: Painter,
        devices: Devices,
        clock: Clock,
        game_clock: GameClock,
        *,
        monitor: Monitor,
        save: Callable[[Sequence[SaveRequest]], None] | None = None,
        listeners: Sequence[Listener] = (),
        idle_tasks: Sequence[IdleTask] = (),
    ) -> None:
        self.console = console
        self.painter = painter
        self.game_clock = game_clock
        self._sources, self._frame_outputs, self._tune_outputs = devices
        self._clock = clock
        self._monitor = monitor
        self._save = save
        self._listeners = tuple(listeners)
        self._idle_tasks = tuple(idle_tasks)
        self._scanned_at = self._idle_tasks_ran_at = clock.now()
        self._tunes: list[Tune] = []  # These wait for the pictures of the pads that were pressed.
        self._is_urgent = False
        self._dozes_at = self._scanned_at + DOZE_AFTER_SECONDS
        self._wakeful_scan_seconds = IDLE_SCAN_SECONDS
        self._quiet_until = 0.0  # Before this, a turn with no input and no painting only scans.

    def attach(self, task: IdleTask, listener: Listener) -> None:
        """Add something that calls the loop itself, as the link does, and so is made after it."""
        self._idle_tasks += (task,)
        self._listeners += (listener,)

    def turn(self) -> None:
        previous_scan, self._scanned_at = self._scanned_at, self._clock.now()
        if self._is_urgent:
            self._monitor.scanned(previous_scan, self._scanned_at)
        inputs: list[Input | Command] = []
        try:
            for source in self._sources:
                inputs += source.poll()
        except OSError:
            if inputs:  # One source's failure must not lose another's presses.
                self.step(*inputs)
            raise
        if self._scanned_at < self._quiet_until and not (inputs or self.painter.stale):
            return
        now, self._quiet_until = self._clock.now(), 0.0
        if inputs or self.game_clock.ms(now) >= self.console.next_due:
            self.step(*inputs)
        unready = self._unready_output()
        if unready or not self.painter.is_answering:  # A press's picture goes before its sound.
            if self._tunes:
                self._play_tunes()
            for speaker in self._tune_outputs:
                speaker.work(now)
        if unready:
            self._wait_for(unready)
        elif self.painter.stale:
            self._paint(scan_seconds=now - self._scanned_at)
            if now - self._idle_tasks_ran_at < IDLE_TASK_WAIT_SECONDS:
                return
        else:
            for output in self._frame_outputs:
                if now >= output.next_due:
                    output.work(now)
                    return
        self._idle_tasks_ran_at = now
        for task in self._idle_tasks:
            if (command := task.work(now)) is not None:
                self.step(command)
        if not self.painter.stale:
            wait = IDLE_TASK_WAIT_SECONDS if now >= self._dozes_at else IDLE_TASK_SECONDS
            self._quiet_until = min(self._next_due_but_for_sources(), now + wait)

    def step(self, *inputs: Input | Command) -> None:
        """Give the console the time and these inputs, and pass on its output."""
        console, now = self.console, self._clock.now()
        output = console.step(self.game_clock.ms(now), inputs)
        if inputs and self._is_urgent:
            self._monitor.stepped(inputs, output.presses, now)
        self._is_urgent, self._quiet_until = console.is_urgent, 0.0
        is_fast = self._is_urgent or console.phase == "selftest"
        self._wakeful_scan_seconds = RACE_SCAN_SECONDS if is_fast else IDLE_SCAN_SECONDS
        if inputs or is_fast or console.is_lively:
            self._dozes_at = now + DOZE_AFTER_SECONDS
        options = console.options
        self.painter.follow(console.screens, console.audiences)
        self.painter.invalidate(console.wording, [seat for seat, _ in output.presses])
        if output.saves and self._save:
            self._save(output.saves)
        if output.events:
            for listener in self._listeners:
                listener(output.events)
        self._tunes += output.tunes
        if self._tunes and not self.painter.is_answering:
            self._play_tunes()
        for screens in self._frame_outputs:
            screens.set_brightness(options.brightness)

    @property
    def next_work(self) -> float:
        """When a turn next has something to do, if no new input comes."""
        return self._or_a_source(self._next_due_but_for_sources())

    @property
    def scan_seconds(self) -> float:
        is_dozing = self._scanned_at >= self._dozes_at
        return DOZING_SCAN_SECONDS if is_dozing else self._wakeful_scan_seconds

    def rest(self) -> None:
        """Sleep until the next turn is due."""
        due = self._scanned_at + self.scan_seconds
        if self._quiet_until < due or self.painter.stale:
            due = min(due, self._next_due_but_for_sources())
        if due > self._scanned_at and (wait := self._or_a_source(due) - self._clock.now()) > 0:
            self._clock.sleep(wait)

    def _play_tunes(self) -> None:
        tunes, self._tunes, now = self._tunes, [], self._clock.now()
        for tune in tunes:
            for speaker in self._tune_outputs:
                speaker.play(tune, now)

    def _next_due_but_for_sources(self) -> float:
        unready = self._unready_output()
        if self._tunes or (self.painter.stale and not unready):
            return self._scanned_at
        screens = (unready,) if unready else self._frame_outputs  # The others wait for that one.
        due = self.game_clock.when(self.console.next_due)
        for group in (screens, self._tune_outputs, self._idle_tasks):
            for each in group:
                if (its_due := each.next_due) < due:
                    due = its_due
        return due

    def _or_a_source(self, due: float) -> float:
        for source in self._sources:
            if (its_due := source.next_due) < due:
                due = its_due
        return due

    def _unready_output(self) -> FrameOutput | None:
        for output in self._frame_outputs:
            if not output.is_ready:
                return output
        return None

    def _wait_for(self, output: FrameOutput) -> None:
        """Let an output get ready. A race's clock stops meanwhile, since nobody can see it."""
        now = self._clock.now()
        if self._is_urgent:
            self.game_clock.pause_until(max(output.next_due, now) + OUTPUT_WORK_SECONDS)
        if now >= output.next_due:
            output.work(now)

    def _paint(self, scan_seconds: float) -> None:
        """Paint until the next scan is due, which is at once if it could confirm a press."""
        # Where scans are slow they are spaced out, or they would leave no time for the screens.
        gap = min(max(RACE_SCAN_SECONDS, 8 * scan_seconds), LONGEST_PAINT_SECONDS)
        is_answering = self.painter.is_answering  # A new press would have to wait for that anyway.
        gap = LONGEST_PAINT_SECONDS if is_answering else gap
        until = self._scanned_at + max(gap, 2 * scan_seconds)
        if not is_answering:
            for source in self._sources:
                until = min(until, source.press_due - scan_seconds)
        if self._clock.now() < until:
            draws_until = self._scanned_at + max(LAST_DRAWING_SECONDS, 2 * scan_seconds)
            self.painter.paint(until, draws_until)
        self._monitor.painted(self.painter.stale)

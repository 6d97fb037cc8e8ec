"""The lag of USB pads, calculated for a Pico and a Zero 2 W. No Pico has been measured.

The real console, room and `PadLink` run on the modelled Zero, and the pad's own program on a
modelled Pico for each seat. A lag runs from the first contact until the last byte of the picture
is in the panel's RAM. Every run has new pads, plugged in as the game begins. It assumes:

- A Pico reads 100 kB a second, and does nothing else meanwhile. A line of its Python takes 15 µs,
  and a collection of garbage 5 ms. Its SPI runs at 4 MHz, with 9.5 clocks to a byte. It inflates
  in 0.25 ms, with 3.2 µs more for each byte in and 0.8 µs for each byte out. See `pico.Speeds`.
- USB takes 1 ms each way, and pads do not wait for each other, as on a multi-TT hub.
- A read or a write of a serial port costs the Zero three times what a socket's does.
- zlib costs it `DEFLATE_INSTRUCTIONS`, beside the lines of Python that are counted. That is 132,000
  for the 768 bytes of a roll, where valgrind counted 118,000 on x86-64.
- The room takes a pad's press at the cost of a gamepad's.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

from dicetower.console.inputs import USB_PAD
from dicetower.kit.seats import Press, Seat
from dicetower.room.core import Watcher
from dicetower.room.gamepads import gamepads
from dicetower.room.gamepads.device import EV_KEY, Event
from dicetower.room.usb_pads import pages
from dicetower.room.usb_pads.link import Moved, PadLink
from dicetower_host.benchmarks.figure import Figure
from dicetower_host.benchmarks.zero import scenarios
from dicetower_host.benchmarks.zero.counts import stored_counts
from dicetower_host.benchmarks.zero.lag import RUNS
from dicetower_host.benchmarks.zero.meter import LineMeter
from dicetower_host.benchmarks.zero.model import ZERO, ModelCore
from dicetower_host.benchmarks.zero.room_process import KEYS, RoomProcess
from dicetower_host.benchmarks.zero.scenarios import Scenario
from dicetower_host.benchmarks.zero.stopwatch import Timing
from dicetower_host.benchmarks.zero.timed_table import timed_table
from dicetower_host.sim.board.clock import VirtualClock
from dicetower_host.sim.tv import blank_tv
from dicetower_host.sim.usb_pad.device import SimUsbPad
from dicetower_host.sim.usb_pad.pico import Speeds

TARGET_MS = 16
PICO = Speeds(line=15e-6)
SERIAL_CALL = 3  # times a socket's
DEFLATE_INSTRUCTIONS = (40_000, 120)  # for a call, and for each byte


class Wired(NamedTuple):
    """A pad, and the room's end of its cable."""

    pad: SimUsbPad
    link: PadLink


class RoomWithPads(RoomProcess, Watcher):
    """The room process, with each seat's gamepad worked by a USB pad."""

    _pads: dict[Seat, Wired] | None = None

    def plug_in_gamepads(self, seats: tuple[Seat, ...]) -> gamepads.Gamepads:
        """The console tells by a pad's id that it has a screen, which goes before the stage."""
        with patch.object(gamepads, "identity_of", lambda device: USB_PAD + device.port):
            return super().plug_in_gamepads(seats)

    def plug_in_pads(self, stack: ExitStack, seed: int) -> None:
        self._pads, self._pads_clock = {}, VirtualClock()
        self._pads_clock.sleep(self.core.now())
        for seat in self._gamepads:
            pad = SimUsbPad(self._pads_clock, seed=seed * 100 + seat, speeds=PICO)
            pad.pico.on_write = partial(self._note_glass, seat, stack.enter_context(pad))
            self._pads[seat] = Wired(pad, PadLink())
            self._pads[seat].link.show(self._room.frames[seat])
        self._room.watch(self)
        self._deflate = pages.deflate
        stack.enter_context(patch.object(pages, "deflate", self._deflate_and_pay))

    @property
    def has_screens(self) -> bool:
        return True

    def tap(self, press: Press, seconds: float, at: float) -> None:
        assert self._pads
        self._pads[press.seat].pad.tap(press.button, seconds, at)

    def frame_changed(self, screen: int) -> None:
        if self._pads and (wired := self._pads.get(screen)):
            wired.link.show(self._room.frames[screen])
            self._write(wired)

    def catch_up(self, until: float) -> None:
        if not self._pads:
            return super().catch_up(until)
        core, pads = self.core, [wired.pad for wired in self._pads.values()]
        while True:
            pad_due = min(pad.usb.next_up for pad in pads)
            link_due = min(self._inbox[0][0] if self._inbox else math.inf, self._heartbeat_due)
            now = core.now()
            due = max(min(pad_due, link_due, self._tv_due), now)
            if self._pads_clock.now() + PICO.usb < min(due, until):
                # All that can reach the room by then is known, and no answer can come back sooner.
                self._pads_clock.sleep(2 * PICO.usb)
                for pad in pads:
                    pad.catch_up()
            elif due > until:
                return None
            else:
                if due > now:
                    core.sleep(due - now + 1e-9)
                    core.wake()
                with core.meter.counting():
                    self._run_with_pads(self._pads, link_due)

    def _run_with_pads(self, pads: dict[Seat, Wired], link_due: float) -> None:
        core, run, began = self.core, self.core.meter.run, self.core.now()
        core.call("event loop", 2)
        for seat, wired in pads.items():
            if wired.pad.usb.next_up <= began:
                core.call("socket read", SERIAL_CALL)
                data = wired.pad.usb.collect(now := core.now())
                for event in run("room", wired.link.receive, data, now):
                    if isinstance(event, Moved):
                        key = Event(EV_KEY, KEYS[event.control.value], event.is_down)
                        run("room", self._gamepads[seat].take, [key])
                        if event.is_down:
                            run("room", self._room.answer_before_the_tv)
                run("room", self._write, wired)
        self._read_and_paint(link_due <= began)

    def _write(self, wired: Wired) -> None:
        run = self.core.meter.run
        if data := wired.link.outgoing(run(None, self.core.now)):
            run(None, self.core.call, "socket write", SERIAL_CALL)
            wired.pad.usb.send_down(data, run(None, self.core.now))

    def _deflate_and_pay(self, data: bytes) -> bytes:
        instructions = DEFLATE_INSTRUCTIONS[0] + DEFLATE_INSTRUCTIONS[1] * len(data)
        self.core.meter.run(None, self.core.sleep, instructions / ZERO.instructions_per_second)
        return self._deflate(data)

    def _note_glass(self, seat: Seat, pad: SimUsbPad) -> None:
        self._stopwatch.shown(seat, pad.parts.glass().frame, pad.time.now())


def time_run(scenario: Scenario, seconds: float, seed: int, has_tv: bool = False) -> Timing:
    core, room_core = (ModelCore(LineMeter(), ZERO, stored_counts(), seed) for _ in range(2))
    with ExitStack() as stack:
        settings = {"wiring.kind": "none"}
        table = stack.enter_context(timed_table(core, room_core, settings, seed, RoomWithPads))
        if has_tv:
            table.plug_in_tv(stack.enter_context(closing(blank_tv())))
        table.plug_in_gamepads(scenario.seats)
        assert isinstance(table.room, RoomWithPads)
        table.room.plug_in_pads(stack, seed)
        scenario.script(table, scenario.seats, seed, seconds)
        return table.stopwatch.finish()


def usb_pad_figures(
    scale: float, spread: Callable[..., Iterable[Timing]] = map
) -> Iterator[Figure]:
    """As in `lag`, each is the worst of several runs, and a `scale` under 1 makes one short run."""
    seeds = range(1, 1 + (RUNS if scale >= 1 else 1))

    def runs(scenario: Scenario, seconds: float, has_tv: bool = False) -> list[Timing]:
        run = partial(time_run, scenario, max(seconds * scale, 1), has_tv=has_tv)
        return list(spread(run, seeds))

    unison, with_tv = runs(scenarios.UNISON, 3), runs(scenarios.UNISON, 3, has_tv=True)
    name = "Six USB pads drumming roll, all at the same instants"
    yield Figure(f"{name}, p99", max(run.p99 for run in unison), "ms", at_most=TARGET_MS)
    yield Figure(f"{name}, slowest", max(lag.ms for run in unison for lag in run.lags), "ms")
    p99 = max(run.p99 for run in with_tv)
    yield Figure(f"{name}, with a TV, p99", p99, "ms", at_most=TARGET_MS)
    dropped = max(run.dropped_frames for run in with_tv)
    yield Figure(f"{name}, the TV's frames dropped", dropped, at_most=0)
    faulty = sum(run.lost + run.doubled + run.unpictured_moves for run in unison + with_tv)
    yield Figure("USB pads' taps lost or doubled, and moves with no picture", faulty, at_most=0)

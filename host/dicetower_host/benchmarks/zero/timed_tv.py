"""The real TV and its sound on a core, timing each picture and each move's first pixel."""

import math
from bisect import bisect
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

from PIL import Image, ImageChops

from dicetower.kit.seats import Seat
from dicetower.kit.stage.seating import seating
from dicetower.kit.stage.things import Box
from dicetower.kit.timing import FRAMES_PER_SECOND
from dicetower.room.core import LiveStage, Room, Watcher
from dicetower.room.sound.mixer import CHUNK_BYTES
from dicetower.room.sound.synthesis import FRAME_BYTES, RATE
from dicetower.room.tv import looks
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.room.tv.renderer import Renderer
from dicetower.room.tv.tv import Tv
from dicetower_host.benchmarks.zero.model import Core, ModelCore
from dicetower_host.benchmarks.zero.stopwatch import Lag, Timing
from dicetower_host.sim.board.clock import VirtualClock


class Picture(NamedTuple):
    """The TV's work, from its first step until nothing is left to write."""

    began: float
    finished: float
    is_frame: bool  # Everything that moves was moved on, and not only what a new stage changed.
    checksum: int

    @property
    def ms(self) -> float:
        return 1000 * (self.finished - self.began)


class _Move(NamedTuple):
    seat: Seat
    contact: float
    cues: int  # So many stages were made without it.


class TimedTv(Watcher):
    """Call `paint` at `due`."""

    def __init__(self, room: Room, core: Core, screen: FrameBuffer, timing: Timing) -> None:
        self.pictures: list[Picture] = []
        self._room, self._core, self._timing = room, core, timing
        self._cues: list[tuple[float, LiveStage]] = []
        self._unstaged: list[tuple[Seat, float]] = []  # moves, with their first contacts
        self._moves: list[_Move] = []  # those that have changed no pixel yet
        self._began: float | None = None
        self._frames = 0
        self._own_looks = looks._Cache(10**8)  # Our own drawing must not fill the TV's cache.
        self._tv, self._sound_due = Tv(room), core.now()
        core.meter.charge_method("synthesis", self._tv.mixer, "make_a_little")
        self._tv.use(screen)
        core.meter.charge_method("tv pixels", screen, "paint")
        if isinstance(core, ModelCore):  # On the emulated Pi, the watching would be counted.
            self._watch(self._tv.renderer, screen)
        room.set_has_tv(True)

    @property
    def due(self) -> float:
        return min(self._tv.next_due, self._sound_due)

    def paint(self) -> None:
        """Feed the speaker if its pipe has room, and then paint a slice if one is due."""
        core = self._core
        if self._sound_due <= core.now():
            self._sound_due += CHUNK_BYTES / FRAME_BYTES / RATE
            core.meter.run("sound", self._tv.mixer.read)
            core.call("socket write")
        if self._tv.next_due <= (now := core.now()):
            if self._tv.renderer.next_due <= now:
                self._began = self._began or now
            core.meter.run("tv", self._tv.paint)

    def stage_changed(self) -> None:
        self._cues.append((self._core.meter.run(None, self._core.now), self._room.stage))

    def expect(self, seat: Seat, contact: float) -> None:
        self._unstaged.append((seat, contact))
        self._timing.unpictured_moves += 1

    def note_staging(self, unread_cues: int) -> None:
        self._moves += [_Move(*each, len(self._cues) + unread_cues) for each in self._unstaged]
        self._unstaged.clear()

    def judge(self, began: float, ended: float) -> None:
        """Count the slots between these times that had a frame, and those that lacked one."""
        timing, finishes = self._timing, [each.finished for each in self.pictures]
        slots = range(math.ceil(began * FRAMES_PER_SECOND), int(ended * FRAMES_PER_SECOND))
        for slot in slots if self.pictures else ():
            opens, closes = slot / FRAMES_PER_SECOND, (slot + 1) / FRAMES_PER_SECOND
            shown = self.pictures[bisect(finishes, opens) - 1 : bisect(finishes, closes)]
            if any(each.is_frame for each in shown[1:]):
                timing.tv_frames += 1
            elif not any(self._is_right(each, max(each.began, opens)) for each in shown):
                timing.dropped_frames += 1
        timing.frames_ms += [each.ms for each in self.pictures if began <= each.finished < ended]

    def _watch(self, renderer: Renderer, screen: FrameBuffer) -> None:
        step, paint, run = renderer.step, screen.paint, self._core.meter.run

        def timed_step() -> Box | None:
            self._began = self._began or run(None, self._core.now)
            if not (box := step()):
                run(None, self._note_progress)
            return box

        def timed_paint(picture: Image.Image, box: Box) -> None:
            paint(picture, box)
            run(None, self._note_written, box)

        renderer.step, screen.paint = timed_step, timed_paint  # type: ignore[method-assign]
        self._room.watch(self)

    def _note_progress(self) -> None:
        renderer = self._tv.renderer
        if renderer.next_due and self._began:
            is_frame, self._frames = renderer.frames_begun > self._frames, renderer.frames_begun
            checksum = crc32(renderer.picture.tobytes())
            self.pictures.append(Picture(self._began, self._core.now(), is_frame, checksum))
            self._began = None

    def _note_written(self, box: Box) -> None:
        """A move's pixels are those of its player's place that the stage before it would lack."""
        self._note_progress()
        room, now = self._room, self._core.now()
        for move in [each for each in self._moves if each.cues < len(self._cues)]:
            place = seating(room.table.seated).places[move.seat]
            left, right = max(box.x, place.x), min(box.right, place.right)
            top, bottom = max(box.y, place.y), min(box.bottom, place.bottom)
            if left < right and top < bottom:
                stages = (self._cues[move.cues - 1][1], room.stage)
                pieces = (
                    self._drawn(each, now).crop((left, top, right, bottom)) for each in stages
                )
                if ImageChops.difference(*pieces).getbbox():
                    self._timing.lags.append(Lag(move.seat, 1000 * (now - move.contact), True))
                    self._timing.unpictured_moves -= 1
                    self._moves.remove(move)

    def _is_right(self, picture: Picture, at: float) -> bool:
        stage = self._cues[bisect(self._cues, at, key=lambda cue: cue[0]) - 1][1]
        return crc32(self._drawn(stage, at).tobytes()) == picture.checksum

    def _drawn(self, stage: LiveStage, at: float) -> Image.Image:
        clock = VirtualClock()
        clock.sleep(at)
        room = Room(clock)
        room.table, room.invitation, room.stage = self._room.table, self._room.invitation, stage
        with patch.object(looks, "_looks", self._own_looks):
            (renderer := Renderer(room)).draw()
        return renderer.picture

"""Times every scene of an evening on the modelled Zero 2 W, at each size of TV."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from statistics import mean
from typing import Any

from dicetower.kit import catalogue
from dicetower.kit.timing import FRAMES_PER_SECOND
from dicetower.kit.tunes import Tune
from dicetower.room import protocol
from dicetower.room.core import Room, Watcher
from dicetower_host.benchmarks.figure import Figure
from dicetower_host.benchmarks.zero import native
from dicetower_host.benchmarks.zero.counts import stored_counts
from dicetower_host.benchmarks.zero.meter import LineMeter
from dicetower_host.benchmarks.zero.model import ZERO, ModelCore
from dicetower_host.benchmarks.zero.stopwatch import Timing
from dicetower_host.benchmarks.zero.timed_table import forget_pictures
from dicetower_host.benchmarks.zero.timed_tv import TimedTv
from dicetower_host.sim.stage_gallery import SHORT_GAMES, Evening
from dicetower_host.sim.studio import Studio
from dicetower_host.sim.tv import blank_tv

SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "4K": (3840, 2160)}
EVENINGS = (("1080p", 12), *((size, 6) for size in SIZES))  # with the number of guests

Times = dict[tuple[str, str], float]  # the longest, in ms, by scene and kind of picture


class _Recording(Watcher):
    """What a room showed and played, and when."""

    def __init__(self, room: Room) -> None:
        self.takes: list[tuple[float, dict[str, Any] | Tune]] = []
        self._room = room
        room.watch(self)

    def changed(self, screen: int = 0) -> None:
        shown = {name: getattr(self._room, name) for name in ("table", "stage", "invitation")}
        self.takes.append((self._room.clock.now(), shown | {"frames": self._room.frames.copy()}))

    def play(self, tune: Tune) -> None:
        self.takes.append((self._room.clock.now(), tune))

    stage_changed = frame_changed = changed


def time_scenes(size: tuple[int, int], guests: int, seconds: float = math.inf) -> Times:
    """Record an evening, and then show it on a TV that has just been switched on."""
    ticks = []
    with Studio(SHORT_GAMES) as studio:
        recording = _Recording(studio.room)
        recording.changed()
        for scene in Evening(studio, guests).ticks(catalogue.installed()):
            ticks.append((studio.table.clock.now(), scene))
            if ticks[-1][0] > seconds:
                break
    forget_pictures()
    core = ModelCore(LineMeter(), ZERO, stored_counts())
    with closing(blank_tv(*size)) as screen, native.counting(core.meter, core.meter):
        tv = TimedTv(room := Room(core), core, screen, Timing())
        for at, shown in recording.takes:
            while max(tv.due, now := core.now()) < at and room.stage.parts:
                core.sleep(max(tv.due - now + 1e-9, 0))
                core.call("event loop", 2)
                with core.meter.counting():
                    tv.paint()
            core.sleep(max(at - core.now(), 0))
            _show(room, shown)
    times: Times = defaultdict(float)
    for picture in tv.pictures:
        tick = min(bisect_left(ticks, (picture.began,)), len(ticks) - 1)
        is_first = tick == 0 or ticks[tick - 1][1] != ticks[tick][1]
        key = (ticks[tick][1], "first picture" if is_first else "later picture")
        times[key] = max(times[key], picture.ms)
    return times


def _show(room: Room, shown: dict[str, Any] | Tune) -> None:
    if not isinstance(shown, dict):
        room.receive(protocol.Sound(shown))
        return
    frames, stage = room.frames, room.stage
    vars(room).update(shown)
    for watcher in room._watchers:
        watcher.changed()
        if room.stage is not stage:
            watcher.stage_changed()
        for screen, frame in enumerate(frames):
            if frame != room.frames[screen]:
                watcher.frame_changed(screen)


def _time_evening(seconds: float, evening: tuple[str, int]) -> Times:
    return time_scenes(SIZES[evening[0]], evening[1], seconds)


def scene_figures(scale: float, spread: Callable[..., Iterable[Times]] = map) -> Iterator[Figure]:
    """The worst come first. A `scale` under 1 shows only the start of the evening."""
    run = partial(_time_evening, math.inf if scale >= 1 else 100 * scale)
    for (size, guests), times in zip(EVENINGS, spread(run, EVENINGS), strict=True):
        where = size if guests == 6 else f"{size} with {guests} guests"
        worst_first = sorted(times.items(), key=lambda each: -each[1])
        for kind in ("first picture", "later picture"):
            most = max(ms for (_, its_kind), ms in worst_first if its_kind == kind)
            yield Figure(f"Of all scenes at {where}, the slowest {kind}", most, "ms")
        slow = 100 * mean(ms > 1000 / FRAMES_PER_SECOND for ms in times.values())
        yield Figure(f"Of all scenes' timings at {where}, those over a frame", slow, "%")
        for (scene, kind), ms in worst_first:
            yield Figure(f"At {where}, {scene}: {kind}", ms, "ms")

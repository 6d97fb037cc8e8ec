"""Runs every scenario on the model, several times, and judges the worst run of each."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from statistics import mean

from dicetower.kit.timing import FRAMES_PER_SECOND
from dicetower.wiring.sockets import SOCKETS
from dicetower_host.benchmarks.figure import Figure
from dicetower_host.benchmarks.zero import baselines, scenarios
from dicetower_host.benchmarks.zero.calibration import predictions
from dicetower_host.benchmarks.zero.counts import stored_counts
from dicetower_host.benchmarks.zero.meter import LineMeter, Meter
from dicetower_host.benchmarks.zero.model import HALF_AS_FAST, ZERO, Model, ModelCore
from dicetower_host.benchmarks.zero.scenarios import Scenario
from dicetower_host.benchmarks.zero.stopwatch import Timing

RUNS = 4
LONGEST_GAP_MS = 4
# An A1 card promises 1,500 random reads a second, and the Pi's card bus peaks at 25 MB a second.
CARD_READ_SECONDS = 1 / 1500
CARD_BYTES_PER_SECOND = 20e6

ROLL_BYTES = 750  # A rolled hand changes about three quarters of a screen's 1,024 bytes.
CHATTER_AND_DEBOUNCE_MS = 2.5
SPI_HERTZ, I2C_HERTZ = 4e6, 400e3

# Each scenario, the seconds of racing in one run, and the target for its p99.
TARGETS: tuple[tuple[Scenario, float, float | None], ...] = (
    (scenarios.BOXED_RACES, 30, 10),
    (scenarios.PARTY_RACES, 30, 10),
    (scenarios.DRUMMING, 10, 16),
    (scenarios.UNISON, 3, None),
    (scenarios.EVERYTHING, 5, 33),
    (scenarios.I2C_RACES, 40, None),
)
# The stage and its sound may cost the wired pads nothing. These are their figures with neither.
WITH_A_TV = ((scenarios.PARTY_RACES, 9.22), (scenarios.DRUMMING, 10.92))
GAP_WITH_A_TV_MS = 4.007
# Each scenario with gamepads, and its seconds.
ON_THE_TV = (
    *((scenarios.TV_DRUMMING, 10), (scenarios.TV_EVERYTHING, 5), (scenarios.TV_OF_SIX, 15)),
    *((scenarios.TWELVE_DRUMMING, 10), (scenarios.TWELVE_RACING, 15)),
)
FIRST_PIXEL_MS = 33
# Each baseline, and how many times its lag should be of ours. The wire limits those with none.
BASELINES = (
    ("stock luma", baselines.stock_luma, 10),
    ("whole frames, packed quickly", baselines.quick_packing, None),
    ("whole frames, scanning between screens", baselines.scanning_between_screens, None),
)
PARTS = {
    "changes": "Finding what has changed in a frame",
    "draw": "Drawing",
    "loop": "The loop, the painter and the idle tasks",
    "room": "The room's messages and gamepads",
    "room frame": "Sending a frame to the room",
    "room port": "Polling the room",
    "scan": "Scans, without their system calls",
    "sound": "Mixing the TV's sound",
    "stage": "Making the stage, and sending it",
    "step": "Steps",
    "synthesis": "Making the TV's sounds",
    "tv": "Drawing the stage",
    "tv pixels": "The TV's pixels, enlarged and written",
    "view": "Views",
    "write": "Writes, without their system calls",
}


def wire_limit_ms(hertz: float) -> float:
    """The lag of a roll that waits for one other, if the processor took no time at all.

    The slowest presses are such rolls. Both buses take nine clocks for a byte.
    """
    return CHATTER_AND_DEBOUNCE_MS + 2 * ROLL_BYTES * 9 / hertz * 1000


def time_run(scenario: Scenario, seconds: float, seed: int, model: Model = ZERO) -> Timing:
    core, room_core = (ModelCore(LineMeter(), model, stored_counts(), seed) for _ in range(2))
    return scenario.run(core, room_core, seed, seconds)


class LagBench:
    """The figures of lag. A `scale` under 1 shortens each run, and makes only one."""

    def __init__(self, scale: float, spread: Callable[..., Iterable[Timing]] = map) -> None:
        """`spread` is `map`, or one that shares the runs out among processes."""
        self._scale, self._spread = scale, spread
        self._seconds = {scenario.name: seconds for scenario, seconds, _ in TARGETS}
        self._seconds |= {scenario.name: seconds for scenario, seconds in ON_THE_TV}
        self._done: dict[object, list[Timing]] = {}

    def ours(self) -> Iterator[Figure]:
        for scenario, _, most_ms in TARGETS:
            p99 = _worst_p99(self.runs(scenario))
            figure = Figure(f"{scenario.name}, p99", p99, "ms", at_most=most_ms)
            if scenario is scenarios.I2C_RACES:
                figure = figure._replace(
                    limit=f"The wire allows {wire_limit_ms(I2C_HERTZ):.2g} at best"
                )
            yield figure
        runs = [run for scenario, _, _ in TARGETS for run in self.runs(scenario)]
        animated = self.runs(scenarios.EVERYTHING)
        dropped = max(run.dropped_frames for run in animated)
        yield Figure("Frames dropped while all screens animate", dropped, at_most=0)
        busy = 100 * max(run.busy_share for run in animated)
        yield Figure("The loop's busy time while all screens animate", busy, "%")
        yield Figure("Taps", sum(run.taps for run in runs))
        faulty = sum(run.lost + run.doubled for run in runs)
        yield Figure("Taps lost or doubled", faulty, at_most=0)
        yield Figure("Taps that changed no picture", sum(run.unpictured for run in runs))
        unpictured = sum(run.unpictured_moves for run in runs)
        yield Figure("Moves that changed no picture", unpictured, at_most=0)
        gap = max(run.longest_gap_ms for run in runs)
        yield Figure("Longest gap between two scans in a race", gap, "ms", at_most=LONGEST_GAP_MS)
        lags = [lag for run in self.runs(scenarios.DRUMMING) for lag in run.lags]
        means = [mean(lag.ms for lag in lags if lag.seat == seat) for seat in SOCKETS]
        spread = max(means) - min(means)
        yield Figure("Spread of the seats' mean lags, drumming roll", spread, "ms", 1)

    def on_the_tv(self) -> Iterator[Figure]:
        for scenario, _ in ON_THE_TV:
            runs, name = self.runs(scenario), scenario.name
            shown = min(run.tv_frames / (run.tv_frames + run.dropped_frames) for run in runs)
            rate, most = FRAMES_PER_SECOND * shown, FIRST_PIXEL_MS
            yield Figure(f"{name}: frames a second", rate, at_least=FRAMES_PER_SECOND)
            dropped = sum(run.dropped_frames for run in runs)
            yield Figure(f"{name}: frames dropped", dropped, at_most=0)
            yield Figure(f"{name}: longest frame", max(max(run.frames_ms) for run in runs), "ms")
            yield Figure(f"{name}: to the first changed pixel, p99", _worst_p99(runs), "ms", most)
        twelve = self.runs(scenarios.TWELVE_DRUMMING)
        yield Figure(f"{scenarios.TWELVE_DRUMMING.name}: taps", sum(run.taps for run in twelve))
        faulty = sum(run.lost + run.doubled for run in twelve)
        yield Figure(f"{scenarios.TWELVE_DRUMMING.name}: taps lost or doubled", faulty, at_most=0)
        runs = [run for scenario, _ in ON_THE_TV for run in self.runs(scenario)]
        faulty = sum(run.lost + run.doubled + run.unpictured_moves for run in runs)
        # All four buttons make 48 presses a second, of which the room lets 30 through.
        faulty -= sum(run.lost for run in self.runs(scenarios.TV_EVERYTHING))
        yield Figure("Gamepads' taps lost or doubled, and moves with no pixel", faulty, at_most=0)

    def beside_a_tv(self) -> Iterator[Figure]:
        for has_tv, words in ((False, "with no TV"), (True, "with a TV")):
            gaps = []
            for scenario, most_ms in WITH_A_TV:
                runs = self.runs(scenario._replace(has_tv=has_tv))
                gaps += [run.longest_gap_ms for run in runs]
                name = f"{scenario.name}, {words}"
                yield Figure(f"{name}, p99", _worst_p99(runs), "ms", most_ms if has_tv else None)
                if has_tv:
                    dropped = sum(run.dropped_frames for run in runs)
                    yield Figure(f"{name}: frames dropped", dropped, at_most=0)
            most = GAP_WITH_A_TV_MS if has_tv else None
            yield Figure(f"Longest gap between two scans, {words}", max(gaps), "ms", most)

    def against_baselines(self) -> Iterator[Figure]:
        """Our worst run is set against a baseline's best, whose lost taps are not timed."""
        for scenario, how in ((scenarios.DRUMMING, "roll"), (scenarios.EVERYTHING, "all buttons")):
            ours = _worst_p99(self.runs(scenario))
            for name, baseline, times in BASELINES:
                runs = self.runs(scenario._replace(baseline=baseline))
                best, title = min(run.p99 for run in runs), f"Drumming {how}, {name}"
                lost = 100 * sum(run.lost for run in runs) / sum(run.taps for run in runs)
                yield Figure(f"{title}: p99", best, "ms")
                yield Figure(f"{title}: taps lost", lost, "%")
                limit = f"The wire allows {best / wire_limit_ms(SPI_HERTZ):.2g}"
                name = f"{title}: p99 as a multiple of ours"
                yield Figure(name, best / ours, "times", at_least=times, limit=limit)

    def at_half_speed(self) -> Iterator[Figure]:
        for scenario in (scenarios.DRUMMING, scenarios.EVERYTHING):
            runs = self.runs(scenario, HALF_AS_FAST)
            yield Figure(f"{scenario.name}, at half speed, p99", _worst_p99(runs), "ms")

    def runs(self, scenario: Scenario, model: Model = ZERO) -> list[Timing]:
        if (key := (scenario.name, scenario.has_tv, scenario.baseline, model)) not in self._done:
            seconds = max(self._seconds[scenario.name] * self._scale, 1)
            seeds = range(1, 1 + (RUNS if self._scale >= 1 else 1))
            run = partial(time_run, scenario, seconds, model=model)
            self._done[key] = list(self._spread(run, seeds))
        return self._done[key]


def desktop_figure(seconds: float) -> Figure:
    """The room's core is this computer's, and its time is the thread's own."""
    prices = dict.fromkeys(PARTS, 1.0)
    counts = stored_counts()._replace(per_line=prices, calls=defaultdict(int))
    room_core = ModelCore(Meter(time.thread_time_ns), Model("this computer", 1e9), counts)
    core = ModelCore(LineMeter(), ZERO, stored_counts())
    slowest = max(scenarios.TV_DRUMMING.run(core, room_core, 1, seconds).frames_ms)
    name = "Frames a second on a desktop core, if each were its slowest"
    return Figure(name, 1000 / slowest, at_least=60)


def start_figures() -> Iterator[Figure]:
    start = stored_counts().start
    working = start["instructions"] / ZERO.instructions_per_second
    reading = start["card reads"] * CARD_READ_SECONDS + start["card bytes"] / CARD_BYTES_PER_SECOND
    whole = working + start["seconds asleep"] + reading
    yield Figure("From the service's start to the lobby", whole, "s", at_most=3)
    yield Figure("The start's time running instructions", working, "s")
    yield Figure("The start's time reading the SD card", reading, "s")


def agreement_figures() -> Iterator[Figure]:
    """A miss here means that the code has moved on from its prices. Run `make counts`."""
    counts = stored_counts()
    for part, predicted in predictions(counts).items():
        ratio = predicted / counts.checks[part]
        yield Figure(PARTS.get(part, part.capitalize()), ratio, "times", at_least=0.9, at_most=1.3)


def _worst_p99(runs: Sequence[Timing]) -> float:
    return max(run.p99 for run in runs)

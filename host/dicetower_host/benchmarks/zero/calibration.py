"""The play that sets the model's prices, and other play that checks them.

The emulated Pi counts the instructions of each, and any computer can count the lines. Both play on
cores that take no time, so both do exactly the same things.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import cycle
from typing import NamedTuple

from dicetower.board.board import Board
from dicetower.board.interfaces import BLANK
from dicetower.board.matrix import Matrix
from dicetower.kit.seats import TOWER
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.wiring.config import HardwareConfig
from dicetower_host.benchmarks.zero import baselines, scenarios
from dicetower_host.benchmarks.zero.counts import Counts
from dicetower_host.benchmarks.zero.meter import LineMeter, Meter
from dicetower_host.benchmarks.zero.model import ZERO, Core, ModelCore
from dicetower_host.benchmarks.zero.scenarios import Scenario
from dicetower_host.benchmarks.zero.timed_table import charge_system_calls
from dicetower_host.sim.board.board import SimBoard
from dicetower_host.sim.tv import blank_tv

REPEATS = 40


class Sample(NamedTuple):
    """A short run of a scenario."""

    scenario: Scenario
    seed: int
    seconds: float


FOR_PRICES = (
    Sample(scenarios.PARTY_RACES, 101, 2),
    Sample(scenarios.EVERYTHING, 102, 0.5),
    Sample(scenarios.DRUMMING._replace(baseline=baselines.stock_luma), 103, 0.1),
    Sample(scenarios.TV_OF_SIX, 104, 2),
)
FOR_CHECKS = (
    Sample(scenarios.BOXED_RACES, 105, 2),
    Sample(scenarios.DRUMMING, 106, 1),
    Sample(scenarios.I2C_RACES, 107, 1),
    Sample(scenarios.TV_DRUMMING, 108, 1),
)


def count(
    samples: Iterable[Sample],
    new_meter: Callable[[], Meter],
    overheads: tuple[float, float] = (0, 0),
    open_tv: Callable[[], FrameBuffer] = blank_tv,
) -> dict[str, int]:
    """Return what each part spends, less the meter's `overheads` for a call in and a call out."""
    spent = Counter[str]()
    for scenario, seed, seconds in samples:
        meters = new_meter(), new_meter()
        scenario.run(Core(meters[0]), Core(meters[1]), seed, seconds, open_tv)
        for meter in meters:
            for part in filter(None, meter.spent):
                own = meter.calls_in[part] * overheads[0] + meter.calls_out[part] * overheads[1]
                spent[part] += round(meter.spent[part] - own)
    return dict(sorted(spent.items()))


def count_drivers(
    board: Board, read: Callable[[], float], run: Callable[..., object] = lambda _, act: act()
) -> dict[str, int]:
    """Count scans and a frame whole, from our Python down to the pins."""
    displays, frames = board.displays, cycle([bytes([byte]) * len(BLANK) for byte in (1, 2)])
    assert displays and isinstance(board.switches, Matrix)
    spent = Counter[str]()

    def count_one(name: str, part: str, action: Callable[[], object]) -> None:
        began = read()
        run(part, action)
        spent[name] += round((read() - began) / REPEATS)

    for _ in range(REPEATS):
        board.switches._buttons = 1  # As if one had been down, so that every row is read.
        count_one("a scan of every row", "scan", board.buttons.poll)
        board.buttons.poll()
        count_one("a scan with no button down", "scan", board.buttons.poll)
        displays.show(TOWER, next(frames))
        count_one("the writes of a whole frame", "write", partial(displays.send, TOWER))
    return dict(spent)


def predictions(counts: Counts) -> dict[str, float]:
    """Return what the model makes of each of the emulated Pi's checks."""
    core, config = ModelCore(LineMeter(), ZERO, counts), HardwareConfig(settle_microseconds=0)
    sim = SimBoard(config, core)
    charge_system_calls(sim, core)
    board = Board(sim.platform, config, brightness=4)
    with core.meter.counting():
        drivers = count_drivers(board, lambda: core.instructions, core.meter.run)
    lines = count(FOR_CHECKS, LineMeter)
    return {**drivers, **instructions(lines, counts.per_line)}


def instructions(spent: Mapping[str, int], prices: Mapping[str, float]) -> dict[str, float]:
    """Return the cost of each part, with that of its units from `native`."""
    costs = defaultdict[str, float](float)
    for name, count in spent.items():
        costs[name.partition(":")[0]] += count * prices.get(name, 0)
    return costs

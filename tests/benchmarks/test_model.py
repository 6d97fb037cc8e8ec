"""The modelled Pi. It counts lines and not time, so these tests give the same on any machine."""

import sys
from contextlib import closing
from xml.etree import ElementTree

import pytest
from PIL import Image

from dicetower.board import buttons
from dicetower.kit.drawing import sheets
from dicetower.kit.seats import Button, Press
from dicetower.kit.stage.things import Box
from dicetower.kit.timing import frames
from dicetower_host.benchmarks.plot import plot
from dicetower_host.benchmarks.zero import baselines, lag, native, room_process, scenarios, scenes
from dicetower_host.benchmarks.zero.counts import stored_counts
from dicetower_host.benchmarks.zero.meter import LineMeter
from dicetower_host.benchmarks.zero.model import ZERO, Model, ModelCore
from dicetower_host.benchmarks.zero.stopwatch import Stopwatch
from dicetower_host.sim.tv import blank_tv

ROLL = Press(1, Button.ROLL)


def test_time_is_the_firmwares_lines_and_calls_and_none_of_the_boards():
    counts = stored_counts()._replace(per_line={"step": 100}, calls={"sleep": 5000})
    core = ModelCore(LineMeter(), Model("slow", 1e6), counts)
    with core.meter.counting():
        core.meter.run("step", frames, 5)  # one line, and its return
        core.meter.run(None, frames, 5)
    assert core.now() == pytest.approx(200e-6)
    core.meter.run("step", core.sleep, 1)
    assert 1.0052 + 29e-6 < core.now() < 1.0052 + 401e-6


def test_a_long_spi_write_sleeps_and_a_short_one_takes_nine_clocks_a_byte():
    def seconds(size):
        core = ModelCore(LineMeter(), ZERO, stored_counts())
        core.run_spi(size, 4_000_000)
        return core.now()

    assert seconds(128) - seconds(28) == pytest.approx(100 / 4e6)
    assert seconds(134) - seconds(0) > 30e-6 + stored_counts().calls["sleep"] / 500e6


def test_a_press_is_timed_from_first_contact_to_a_picture_that_was_drawn_after_it():
    watch = Stopwatch()
    watch.drawn(1, b"before")
    watch.touched(ROLL, 1.0)
    watch.taken(ROLL, 1.003, is_move=True, has_new_view=True)
    watch.shown(1, b"before", 1.004)
    watch.drawn(1, b"after")
    watch.shown(1, b"after", 1.009)
    assert [each.ms for each in watch.finish().lags] == [pytest.approx(9)]


def test_taps_that_are_lost_doubled_or_never_shown_are_counted():
    watch = Stopwatch()
    for at in (1, 2, 3):
        watch.touched(ROLL, at)
    watch.taken(ROLL, 2.01, is_move=False, has_new_view=False)
    watch.taken(ROLL, 2.02, is_move=True, has_new_view=True)
    timing = watch.finish()
    assert (timing.lost, timing.doubled, timing.unpictured_moves) == (2, 1, 1)


def drum_after_power_on():
    """A sprite is made when it is first drawn, so a run costs less after others in one process."""
    for name, module in list(sys.modules.items()):
        if name.startswith("dicetower.") and (".drawing" in name or ".screens" in name):
            for cached in vars(module).values():
                if hasattr(cached, "cache_clear"):
                    cached.cache_clear()
    return lag.time_run(scenarios.DRUMMING, 0.3, seed=1)


def test_two_runs_give_the_same_figures_and_every_move_has_its_picture():
    first, second = drum_after_power_on(), drum_after_power_on()
    assert [each.ms for each in first.lags] == pytest.approx([each.ms for each in second.lags])
    assert sum(each.is_move for each in first.lags) == 6
    assert first.lost == first.doubled == first.unpictured_moves == 0


@pytest.mark.slow
@pytest.mark.parametrize("scenario", [each for each, _, _ in lag.TARGETS], ids=lambda s: s.name)
def test_no_scenario_loses_a_tap_or_a_picture(scenario):
    timing = lag.time_run(scenario, 1.5, seed=1)
    assert timing.lags and min(each.ms for each in timing.lags) > 1
    assert timing.lost == timing.doubled == timing.unpictured_moves == timing.dropped_frames == 0


@pytest.mark.slow
def test_a_slow_processor_drops_frames_and_a_slow_debounce_loses_taps(monkeypatch):
    assert lag.time_run(scenarios.EVERYTHING, 1, 1, Model("slow", 100e6)).dropped_frames > 0
    monkeypatch.setattr(buttons, "PRESS_SECONDS", 0.014)
    assert lag.time_run(scenarios.DRUMMING, 1, 1).lost > 0


@pytest.mark.slow
def test_stock_luma_is_slower_and_loses_taps():
    ours = lag.time_run(scenarios.DRUMMING, 1, 1)
    stock = lag.time_run(scenarios.DRUMMING._replace(baseline=baselines.stock_luma), 1, 1)
    assert stock.p99 > ours.p99 and stock.lost > 0
    drawing = ElementTree.fromstring(plot({"Ours": [ours], "Stock luma": [stock]}))
    assert len(drawing.findall("{*}polyline")) == 2


def test_pixels_cost_time_that_no_line_shows():
    meter = LineMeter()
    with closing(blank_tv()) as tv, native.counting(meter, meter):
        meter.run("tv pixels", tv.paint, Image.new("L", (640, 360)), Box(0, 0, 100, 50))
    assert meter.spent["tv pixels: pixel at 1080"] == 5000
    assert stored_counts().per_line["tv pixels: pixel at 1080"] > 6  # It writes 18 bytes.


@pytest.mark.slow
def test_the_tv_drops_frames_on_a_slow_processor_and_not_on_a_quick_one():
    quick, slow = (
        lag.time_run(scenarios.TV_DRUMMING, 1, 1, Model("", rate)) for rate in (5e9, 100e6)
    )
    assert quick.tv_frames > 25
    assert quick.dropped_frames == quick.unpictured_moves == quick.lost == 0
    assert slow.dropped_frames > 0 and slow.p99 > quick.p99


@pytest.mark.slow
def test_a_press_is_timed_to_its_own_pixels_and_not_to_whatever_else_moves(monkeypatch):
    def least_lag():
        return min(each.ms for each in lag.time_run(scenarios.TV_DRUMMING, 0.5, 1).lags)

    usual, send = least_lag(), room_process._Socket.send

    def late(end, data):
        size = send(end, data)
        end._outbox.append((end._outbox.pop()[0] + 0.04, bytes(data)))
        return size

    monkeypatch.setattr(room_process._Socket, "send", late)
    assert usual < 33 and least_lag() > 80


@pytest.mark.slow
def test_a_scene_takes_longer_on_a_larger_tv():
    small, large = (scenes.time_scenes(scenes.SIZES[size], 6, 4) for size in ("720p", "4K"))
    assert small["empty-lobby", "first picture"] < large["empty-lobby", "first picture"]


def test_no_sprite_is_read_in_a_race_that_begins_soon_after_the_start():
    def race(table, *more):
        read = sheets._sprite.cache_info().misses
        scenarios.DRUMMING.script(table, *more)
        assert sheets._sprite.cache_info().misses == read

    sheets._sprite.cache_clear()
    assert lag.time_run(scenarios.DRUMMING._replace(script=race), 0.1, seed=1).lags

"""The USB pads' lag is calculated from what it says. No test here depends on real time."""

import pytest

from dicetower.console.console import Console
from dicetower_host.benchmarks.zero import scenarios, usb_pads


@pytest.mark.slow
def test_a_slower_bus_shows_in_the_lag_once_each_way(monkeypatch):
    def first_rolls():
        timing = usb_pads.time_run(scenarios.UNISON, 0.1, seed=2)
        assert (len(timing.lags), timing.lost, timing.doubled) == (6, 0, 0)
        return min(lag.ms for lag in timing.lags)

    usual = first_rolls()
    monkeypatch.setattr(usb_pads, "PICO", usb_pads.PICO._replace(usb=0.006))
    assert first_rolls() - usual == pytest.approx(10, abs=2)


@pytest.mark.slow
def test_the_console_knows_that_the_modelled_pads_have_screens(monkeypatch):
    tables, gather = [], Console.whole_table
    monkeypatch.setattr(Console, "whole_table", lambda *a: tables.append(gather(*a)) or tables[-1])
    usb_pads.time_run(scenarios.UNISON, 0.1, seed=2, has_tv=True)
    assert len(tables[-1].players) == 6
    assert not tables[-1].pads

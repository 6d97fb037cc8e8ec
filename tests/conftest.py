import os
from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, Phase, settings

from dicetower.kit import catalogue
from dicetower.room.usb_pads.ports import GIVEN_PORTS
from dicetower.runtime import start_up
from tests.evening import Evening

pytest_plugins = ["tests.safety_net"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    phases=[Phase.explicit, Phase.generate],  # to shrink a failure: --hypothesis-profile=default
    suppress_health_check=[HealthCheck.too_slow],
)


@pytest.fixture(autouse=True, scope="session")
def a_home_of_its_own(tmp_path_factory):
    """No test reads or writes the settings and scores of whoever runs it, or opens their pads."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICETOWER_HOME", str(home))
        patch.setenv(GIVEN_PORTS, ",")  # Windows would drop an empty variable.
        yield


@pytest.fixture
def table():
    return Evening()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture
def games_for_six(monkeypatch):
    """Every game seats six, so that a seventh guest finds the table full."""
    games = tuple(replace(game, most_players=6) for game in catalogue.installed())
    monkeypatch.setattr(start_up, "catalogue", SimpleNamespace(installed=lambda: games))

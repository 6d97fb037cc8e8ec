"""A plug-in, found by its entry point. Whatever goes wrong with it costs only itself."""

import json
import pydoc
import sys

import pytest

from dicetower.commands import cli
from dicetower.console import views
from dicetower.kit import catalogue
from dicetower.kit.seats import TOWER
from dicetower_host import sim_cli
from dicetower_host.sim.autoplay import play_out
from tests.evening import Evening
from tests.games.example import stopwatch

OURS = ["race", "liars", "greedy", "yacht"]
EXAMPLE = "from stopwatch import GAME"
FAULTY = """
from dataclasses import replace
import stopwatch

class Faulty(stopwatch.Stopwatch):
    def {method}(self, *arguments):
        if self.seconds:
            {fault}
        return super().{method}(*arguments)

GAME = replace(stopwatch.GAME, start=Faulty)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Install a package with this source or, with none, remove it."""
    info = tmp_path / "site/added-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Name: added\nVersion: 1\n")
    (info.parent / "added.py").touch()
    monkeypatch.syspath_prepend(info.parent)

    def put(source):
        (info.parent / "added.py").write_text(source or "")
        points = "[dicetower.games]\nadded = added:GAME\n" if source else ""
        (info / "entry_points.txt").write_text(points)
        sys.modules.pop("added", None)
        catalogue.plug_ins.cache_clear()
        catalogue.installed.cache_clear()

    yield put
    put(None)


def listed(capsys):
    capsys.readouterr()
    assert cli.main(["games", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def begin_the_plug_in(**more):
    table = Evening(**more)
    table.tap(1, "roll")
    table.tap(2, "roll")
    for _ in range(2 + len(OURS)):  # The race has three lengths.
        table.run(1)
        table.tap(1, "right")
    assert table.sees(TOWER).shelf.chosen.title == stopwatch.GAME.name
    table.tap_start()
    table.wait_for("playing")
    return table


def test_it_is_listed_played_by_bots_and_replayed(install, capsys, tmp_path):
    install(EXAMPLE)
    assert listed(capsys)[len(OURS) :] == [
        {"id": "stopwatch", "name": "Stopwatch", "players": [2, 6], "minutes": None}
    ]
    log = str(tmp_path / "log")
    assert sim_cli.main(["autoplay", "--fast", "--game", "stopwatch", "--log", log]) == 0
    assert sim_cli.main(["replay", log]) == 0
    install(None)
    assert sim_cli.main(["replay", log]) == 2
    assert "'stopwatch', which is not here" in capsys.readouterr().err


@pytest.mark.parametrize(
    "source",
    [
        "import what_is_not_there",
        "def (",
        "raise SystemExit",
        "GAME = 7",
        "pass",
        "from dicetower.games.race import GAME",
        f"{EXAMPLE}; import dataclasses; GAME = dataclasses.replace(GAME, goal=None)",
    ],
)
def test_one_that_cannot_be_loaded_is_left_out_with_a_warning(install, source, capsys, caplog):
    install(source)
    assert [game["id"] for game in listed(capsys)] == OURS
    assert "'added' cannot be loaded" in caplog.text


@pytest.mark.parametrize(
    ("method", "fault"),
    [("step", "1 / 0"), ("view", "raise OSError"), ("view", "return None"), ("step", "return 7")],
)
def test_one_that_fails_in_mid_game_is_turned_off_and_the_party_goes_on(install, method, fault):
    install(FAULTY.format(method=method, fault=fault))
    table = begin_the_plug_in(recovers=True)
    table.wait_for("lobby", within=6)
    notice = views.Notice(views.NoticeKind.FAILED_GAME)
    assert table.run(15, until=lambda: table.console.view(TOWER) == notice)
    table.tap_start()
    table.wait_for("race")
    assert set(table.round.seats) == {1, 2}


@pytest.mark.slow
def test_once_it_is_removed_its_scores_are_kept_and_the_lobby_offers_ours(
    install, capsys, tmp_path
):
    install(EXAMPLE)
    table = begin_the_plug_in(data_folder=tmp_path)
    play_out(table, {1: "steady", 2: "steady"})
    table.run(3)
    table.tap_start()
    table.run(4)
    table.flush()
    assert table.console.saved_game.game == "stopwatch"
    table.power_off()
    install(None)
    table.power_on()
    table.run(1)
    assert table.console.saved_game is None and table.console.scene.game.id in OURS
    table.power_off()
    assert cli.main(["scores", "--json", "--data-dir", str(tmp_path)]) == 0
    assert "stopwatch" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "field"), [("Play", "deals"), ("Game", "has_secret_presses"), ("Progress", "figures")]
)
def test_help_explains_a_field(kind, field):
    assert f"    {field}: " in pydoc.getdoc(pydoc.locate(f"dicetower.kit.game.{kind}"))

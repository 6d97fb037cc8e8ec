"""What each release stored still opens, whole."""

import json
import shutil
from pathlib import Path

import pytest

from tests.promises.user import run, simulator, within

FORMATS = Path(__file__).parents[1] / "formats"


def as_released(name, printed):
    return within(json.loads((FORMATS / name).read_text(encoding="utf-8")), json.loads(printed))


@pytest.mark.parametrize("name", ["settings-0.1.0", "settings-direct", "0.2.0/settings"])
def test_released_settings_mean_the_same(name, tmp_path, capsys):
    flags = ["--config", str(FORMATS / f"{name}.toml"), "--data-dir", str(tmp_path)]
    assert run("dicetower", "config", "show", "--json", *flags) == 0
    printed = capsys.readouterr()
    assert (printed.err, as_released(f"{name}.json", printed.out)) == ("", True)


@pytest.mark.parametrize(
    ("name", "events"),
    [
        ("log-0.1.0", "124 events, in 2 games"),
        ("0.2.0/log-party", "425 events, in 1 game"),
        ("0.2.0/log-liars", "110 events, in 1 game"),
        ("0.2.0/log-greedy", "93 events, in 1 game"),
        ("twelve-0.3.0/log-race", "520 events, in 1 game"),
        ("twelve-0.3.0/log-liars", "526 events, in 1 game"),
        ("twelve-0.3.0/log-greedy", "225 events, in 1 game"),
        ("twelve-0.3.0/log-yacht", "2681 events, in 1 game"),
    ],
)
def test_a_released_log_replays(name, events, capsys):
    assert run("dicetower-sim", "replay", FORMATS / f"{name}.jsonl") == 0
    assert f"the same {events}" in capsys.readouterr().out


def test_released_data_has_its_scores_its_choices_and_its_saved_game(tmp_path, capsys):
    shutil.copy(FORMATS / "data-0.1.0.db", tmp_path / "dicetower.db")
    with simulator("--data-dir", tmp_path) as running:
        link = running.link
        assert link.call("hello")["language"] == "de"
        assert '"Ab"' in json.dumps(link.call("state", screens=[0])["views"])
        link.call("lobby")
        link.call("events")
        link.call("press", button="start")
        game = link.event("game")
        assert (game["seats"], game["won"], game["rounds_played"]) == ([1, 2], {"1": 0, "2": 1}, 1)
    assert run("dicetower", "scores", "--json", "--data-dir", tmp_path) == 0
    assert as_released("data-0.1.0.json", capsys.readouterr().out)


@pytest.mark.parametrize("game", ["race", "liars", "greedy", "mix"])
def test_the_scores_of_each_game_are_the_same(game, tmp_path, capsys):
    shutil.copy(FORMATS / f"0.2.0/saved-{game}.db", tmp_path / "dicetower.db")
    assert run("dicetower", "scores", "--json", "--data-dir", tmp_path) == 0
    assert as_released(f"0.2.0/saved-{game}.json", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("folder", "row"),
    [
        ("reports-0.1.0", "first faulty ok ok FAIL no no no no no no ok part ok"),
        ("0.2.0/reports", "B3 faulty ok ok no no FAIL no no no no no no no seat 3, right diode"),
    ],
)
def test_the_benchs_reports_are_summed_up(folder, row, capsys):
    assert run("dicetower-hil", "summary", FORMATS / folder) == 1
    assert capsys.readouterr().out.splitlines()[1].split() == row.split()

import json
import socket
from pathlib import Path

import pytest

from dicetower.rules.events import Stopped
from dicetower.screens import LANGUAGES
from dicetower_host.sim.gallery import SAMPLES
from dicetower_host.sim_cli import main


def autoplay(log, *more, seed="5"):
    assert main(["autoplay", "--seats", "1,3,4", "--seed", seed, "--log", str(log), *more]) == 0
    return Path(log).read_bytes()


@pytest.mark.parametrize("how", [["--fast", "--games", "5"], ["--bots", "quick"]])
def test_the_same_seed_gives_the_same_log_and_it_replays(tmp_path, how):
    first = autoplay(tmp_path / "a", *how)
    assert autoplay(tmp_path / "b", *how) == first != autoplay(tmp_path / "c", *how, seed="6")
    assert main(["replay", str(tmp_path / "a"), "--log", str(tmp_path / "again")]) == 0
    assert (tmp_path / "again").read_bytes() == first


def test_the_log_has_the_documented_keys(tmp_path, capsys):
    text = autoplay(tmp_path / "log", "--fast", "--length", "long", "--bots", "easy,masher,quick")
    records = [json.loads(line) for line in text.splitlines()]
    keys = {record["event"]: set(record) - {"t", "event"} for record in records}
    assert keys.pop("game") >= {"format", "seats", "length"}
    assert keys == {
        "pace": {"tumble_ms", "miss_lock_ms", "between_races"},
        "round": {"lucky", "cards"},
        "roll": {"seat", "faces"},
        "place": {"seat", "button", "count", "to"},
        "miss": {"seat", "button"},
        "stop": {"seat"},
        "award": {"seats"},
        "end": {"winners"},
    }
    assert [records[0][key] for key in ("format", "seats", "length")] == [1, [1, 3, 4], "long"]
    assert {record["to"] for record in records if "to" in record} == {1, 3, 4, "depot"}
    assert [record["t"] for record in records] == sorted(record["t"] for record in records)
    assert "   3  masher " in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("autoplay --seats 1", "One seat cannot play alone"),
        ("autoplay --seats 1,0", "There is no seat 0"),
        ("autoplay --seats 1,1", "seat 1 twice"),
        ("autoplay --seats 13", "There is no seat 13"),
        ("autoplay --bots clever", "no bot called 'clever'"),
        ("autoplay --seats 1,2,3 --bots easy,quick", "2 bots for 3 seats"),
        ("autoplay --games 0", "not a number from 1"),
        ("autoplay --length short", "invalid choice"),
        ("autoplay --log nowhere/log", "Cannot write the log"),
        ("autoplay --config nowhere.toml", "no settings file"),
        ("--no-browser --log nowhere/log", "Cannot write the log"),
        ("--bots clever", "no bot called"),
        ("--port 70000", "not a number from 0 to 65535"),
        ("--fault dead-buton:1:left", "no fault called"),
        ("--fault dead-button:9:left", "names '9'"),
        ("--fault unplugged", "wrong number of parts"),
        ("--fault swapped-cables:2:2", "one seat twice"),
        ("replay nowhere.jsonl", "Cannot read the log"),
    ],
)
def test_a_bad_flag_gets_its_cause_and_its_cure(flags, cause, capsys):
    assert main(flags.split()) == 2
    first, cure = capsys.readouterr().err.splitlines()
    assert cause in first
    assert cure


def test_a_log_that_lost_events_is_an_error(monkeypatch, capsys):
    def serve(live, *_, **__):
        live.submit(lambda: [tell([(0, Stopped(1))]) for tell in live.table.listeners]).result()

    monkeypatch.setattr("dicetower_host.sim.web.serve", serve)
    assert main(["--no-browser", "--port", "0", "--log", "/dev/full"]) == 2
    assert "incomplete" in capsys.readouterr().err


def test_a_port_in_use(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["--no-browser", "--port", port]) == 2
    cause, _ = capsys.readouterr().err.splitlines()
    assert port in cause


def test_screens_writes_every_screen_in_every_language(tmp_path):
    assert main(["screens", str(tmp_path)]) == 0
    for language in LANGUAGES:
        assert {path.stem for path in (tmp_path / language).iterdir()} >= set(SAMPLES)
    assert {"lobby-2", "race-race-12", "liars-result-2"} <= {p.stem for p in tmp_path.glob("tv/*")}


def test_screens_can_be_of_one_game(tmp_path):
    assert main(["screens", str(tmp_path), "--game", "greedy"]) == 0
    names = {path.stem for folder in ("fr", "tv") for path in (tmp_path / folder).iterdir()}
    assert {"greedy-lesson-1", "greedy-result-2"} <= names
    assert not [name for name in names if name.startswith(("race", "liars"))]


@pytest.mark.parametrize("command", ["", "autoplay", "replay", "screens"])
@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version(command, flag, capsys):
    with pytest.raises(SystemExit) as ended:
        main([*command.split(), flag])
    assert ended.value.code == 0
    assert "icetower" in capsys.readouterr().out


def test_autoplay_says_so_when_the_wiring_lacks_its_seats(tmp_path, capsys):
    (tmp_path / "file").write_text('wiring.kind = "none"')
    flags = [
        "--seats",
        "1,2",
        "--bots",
        "perfect",
        "--seed",
        "1",
        "--config",
        str(tmp_path / "file"),
    ]
    assert main(["autoplay", *flags]) == 0
    assert "play on the hub" in capsys.readouterr().err

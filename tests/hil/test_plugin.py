import json

import pytest
from PIL import Image

from dicetower_host.hil.remote import Timeout
from dicetower_host.hil.replies import CallRefused
from tests.hil.stations import plugged_in
from tests.processes import finished
from tests.promises.user import examples, simulator
from tests.wirings import TWO_PADS

EXAMPLE, *MORE_EXAMPLES = examples("python", "bench.md")


def run_pytest_on(folder, source, *flags):
    (folder / "test_mine.py").write_text(source)
    return finished("-m", "pytest", "-q", *flags, cwd=folder)[1]


def test_the_plugin_loads_nothing_until_used_and_then_says_what_it_needs(tmp_path):
    inert = "import sys\ndef test_inert(): assert not {'dicetower', 'serial'} & set(sys.modules)\n"
    printed = run_pytest_on(tmp_path, inert + EXAMPLE)
    assert "1 passed, 1 error" in printed
    assert "--dicetower-port PORT" in printed


def test_a_timeout_says_what_did_arrive():
    _, console = plugged_in()
    console.call("events")
    console.new_game([1, 2], hold=True)
    with pytest.raises(Timeout, match="'phase': 'throw'"):
        console.wait_for("race", within=1)
    with pytest.raises(Timeout, match="'event': 'round'"):
        console.wait_for_event("roll", within=1, seat=2)
    console.advance(5)
    assert (console.phase, console.view(2)["hidden"]) == ("race", 3)


def test_twelve_play_over_the_link():
    _, console = plugged_in()
    console.call("events")
    console.join(*range(12, 0, -1))
    assert console.view(12)["player"]["seat"] == 12
    assert len(console.call("state")["crcs"]) == 13
    console.new_game(range(1, 13), hold=True)
    console.advance(8)
    console.tap(12, "roll")
    assert console.wait_for_event("roll", seat=12)
    assert any(console.frame(12))
    console.new_game(range(1, 13), game="liars", bots=["quick"] * 4, hold=True)
    console.advance(8)
    assert len(console.call("state")["text"]) == 13
    console.call("lobby", empty=True)
    assert len(console.call("state")["crcs"]) == 7


@pytest.mark.slow
def test_a_golden_screen_that_is_missing_or_differs_fails_with_a_picture(tmp_path):
    def run(*flags):
        return run_pytest_on(
            tmp_path, "\n".join(MORE_EXAMPLES), "--dicetower-sim", "-k", "pause_screen", *flags
        )

    golden, sheet = tmp_path / "screens/paused.png", tmp_path / "screens/paused.difference.png"
    assert "There is no golden screen" in run()
    assert "1 passed" in run("--dicetower-update-screens")
    assert "1 passed" in run() and not sheet.exists()
    with Image.open(golden) as picture:
        picture.putpixel((0, 0), 0 if picture.getpixel((0, 0)) else 255)
        picture.save(golden)
    printed = run()
    assert "1 failed" in printed and str(sheet) in printed and "last lines on the link" in printed
    with Image.open(sheet) as picture:
        assert {(255, 0, 0), (0, 255, 0)} & {colour for _, colour in picture.getcolors()}


@pytest.mark.slow
def test_the_settings_file_wires_the_simulated_console(tmp_path):
    (tmp_path / "two.toml").write_text(TWO_PADS)
    source = """
def test_it(console):
    assert console.call("hello")["wiring"] == "direct"
    console.plant("dead-button:1:roll")
    console.join(1, 2)
    assert not console.view(1)["player"] and console.view(2)["player"]
"""
    flags = ("--dicetower-sim", "--dicetower-config", "two.toml")
    assert "1 passed" in run_pytest_on(tmp_path, source, *flags)


CHANGES_A_HANDICAP = """
import pytest

@pytest.mark.parametrize("turn", range(4))
def test_a_handicap(console, turn):
    console.tap(1, "depot")
    while console.view(1)["item"] != "handicap":
        console.tap(1, "right")
    assert console.view(1)["value"] == 0
    console.tap(1, "depot")
    assert console.view(1)["value"] == 1

def test_the_glass(console):
    console.glass(1)
"""


@pytest.mark.slow
def test_on_a_port_tests_take_turns_begin_from_the_defaults_and_leave_no_trace(tmp_path):
    (tmp_path / "mine.toml").write_text("[seats.seat1]\nhandicap = 3")
    storage = ("--data-dir", tmp_path / "data", "--config", tmp_path / "mine.toml")
    with simulator(*storage, connect=False) as running:
        flags = ("-n2", "-rs", "--dicetower-port", running.port)
        printed = run_pytest_on(tmp_path, CHANGES_A_HANDICAP, *flags)
    assert "4 passed, 1 skipped" in printed and "the link rig cannot see" in printed
    assert "handicap = 3" in finished("-m", "dicetower", "config", "show", *storage)[1]


def test_a_sandbox_saves_nothing_and_gives_the_party_back_even_if_its_test_dies(tmp_path):
    table, console = plugged_in(settings={"console.language": "de"}, data_folder=tmp_path)
    table.start([1, 2])
    saved = table.console.saved_game
    console.call("sandbox")
    assert (table.console.options.language, dict(table.console.seated)) == ("en", {})
    assert console.call("settings")["changed"] == {"console.language": "de"}
    table.choose(3, "sound")
    table.tap(3, "roll")
    table.start([4, 5])
    table.skip(301)
    assert (table.phase, set(table.console.seated)) == ("lobby", {1, 2})
    table.change_settings({})
    assert (table.console.saved_game.checkpoint, table.console.options.sound) == (
        json.loads(json.dumps(saved.checkpoint)),
        True,
    )
    table.power_off()


def test_a_bad_call_is_the_callers_mistake():
    _, console = plugged_in()
    console.new_game([1, 2], hold=True)
    with pytest.raises(CallRefused, match="mistake is in this call of `advance`"):
        console.advance(120)


def test_new_game_begins_the_game_that_is_named_and_otherwise_the_race():
    _, console = plugged_in(settings={"game.play": "greedy"})
    console.call("events")
    console.new_game([1, 2], game="liars", hold=True)
    assert console.wait_for_event("game")["game"] == "liars"
    console.new_game([1, 2], hold=True)
    assert console.phase == "throw"
    with pytest.raises(CallRefused, match="mistake is in this call of `new_game`"):
        console.new_game([1, 2], game="chess")

"""The samples that can be seen whole only from inside. `promises/test_stored.py` opens the rest."""

import json
import shutil
from pathlib import Path

import pytest

from dicetower.board.wear import FILE, Wear, read_lives
from dicetower.commands.cli import main
from dicetower.console.inputs import PadArrived
from dicetower.files.state_files import StateFiles
from dicetower.kit.events import GameEnded
from dicetower.store import database
from dicetower_host.hil.cli import main as bench
from dicetower_host.sim.autoplay import play_out, race_of
from tests.evening import Evening
from tests.store.requests import rows

RELEASED = Path(__file__).with_name("0.2.0")


@pytest.fixture
def open_saved(tmp_path):
    tables = []

    def open_saved(name):
        shutil.copy(RELEASED / f"saved-{name}.db", tmp_path / database.NAME)
        tables.append(table := Evening(data_folder=tmp_path))
        table.run(1)
        return table

    yield open_saved
    for table in tables:
        table.power_off()


@pytest.mark.parametrize(
    ("name", "game"),
    [("race", "race"), ("liars", "liars"), ("greedy", "greedy"), ("mix", "liars")],
)
def test_a_saved_game_carries_on_with_its_people_and_its_bot(open_saved, tmp_path, name, game):
    table = open_saved(name)
    untouched = shutil.copy(RELEASED / f"saved-{name}.db", tmp_path / "untouched.db")
    ((stored,),) = rows(untouched, "SELECT game FROM saved_game")
    assert table.console.saved_game.checkpoint == json.loads(stored)["checkpoint"]
    evening = table.firmware.store.writer.evening.evening
    rows_then = {
        (r["name"], r["bot"], r["wins"], r["points"]) for r in json.loads(stored)["tally"]["rows"]
    }
    assert {(p.name, p.bot, p.wins, p.points) for p in evening.people if p.games} == rows_then
    assert (evening.games, table.console.names[:3]) == (1, ("Zoé", "Tom", ""))
    assert {*table.console.scene.people.guests.listed()} == {"Ann", "Noé", "Tom", "Zoé"}
    table.tap_start()
    assert table.run(30, until=lambda: table.phase in ("playing", "throw"))
    assert table.console.scene.game.id == game
    assert table.console.names[:5] == ("Zoé", "Tom", "", "", "")
    assert table.console.seated == {1: "player", 2: "player", 4: "player", 5: "easy"}


def test_the_evening_goes_on_through_a_restart_with_the_same_people(
    open_saved,
):
    table = open_saved("race")
    table.tap_start()
    table.wait_for("race")
    table.power_off()
    table.power_on()
    table.run(1)
    table.tap_start()
    play_out(table, dict.fromkeys((1, 2, 4), "quick"))
    table.power_off()
    table.power_on()
    evening = table.firmware.store.writer.evening.evening
    assert sorted(p.name or p.bot or "" for p in evening.people) == ["", "Tom", "Zoé", "easy"]
    assert (evening.games, {person.games for person in evening.people}) == (2, {2})


def test_a_guests_handicap_and_a_seats_are_kept(open_saved):
    table = open_saved("race")
    table.tap_start()
    assert race_of(table.console).pace.tumble_ms == {1: 900, 2: 400, 4: 650, 5: 400}


def test_a_mix_goes_on_to_its_next_game(open_saved):
    table = open_saved("mix")
    table.tap_start()
    table.wait_for("playing")
    play_out(table, dict.fromkeys((1, 2, 4), "steady"))
    assert table.events(GameEnded)[-1].winners
    table.wait_for("playing", within=90)
    assert table.console.scene.game.id == "greedy"


def test_a_party_of_twelve_has_its_scores_and_carries_on(tmp_path, capsys):
    sample = RELEASED.with_name("twelve-0.3.0") / "saved-race.db"
    shutil.copy(sample, tmp_path / database.NAME)
    assert main(["scores", "--json", "--data-dir", str(tmp_path)]) == 0
    assert json.loads(capsys.readouterr().out) == json.loads(
        sample.with_suffix(".json").read_bytes()
    )
    table = Evening(data_folder=tmp_path)
    for seat in range(7, 12):
        table.tell(PadArrived(f"phone {seat}"))
    table.run(1)
    table.tap_start()
    table.wait_for("race")
    names, points = table.console.names, table.console.match.play.points
    table.power_off()
    assert " ".join(names) == "Ada Bo Cy Di Émile Flo Gus Hal Ivy Jo Kim "
    assert points == {seat: int(seat in (4, 6, 7, 9, 11)) for seat in range(1, 13)}


def test_the_switches_counts_are_read_whole():
    wear = Wear()
    wear.lives |= StateFiles(RELEASED).load(FILE, read_lives)
    stored = json.loads((RELEASED / "switches.json").read_text(encoding="utf-8"))
    assert json.loads(json.dumps(wear.as_stored())) == stored["switches"]


def test_the_reports_of_a_console_a_usb_pad_and_a_tower_are_summed_up(capsys):
    assert bench(["summary", str(RELEASED.with_name("reports-0.3.0"))]) == 1
    assert [" ".join(row.split()) for row in capsys.readouterr().out.splitlines()[1:4]] == [
        "B3 faulty ok no no no FAIL no again no no no no no seat 3, right diode",
        "P1 faulty ok - ok - FAIL - again ok - - - - seat 1, left button",
        "T1 good ok - ok - ok - ok ok ok - - -",
    ]

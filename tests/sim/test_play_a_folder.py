"""`dicetower-sim play FOLDER`, and the pictures of a plug-in's screens."""

import shutil
import signal
from urllib.request import urlopen

import pytest

from dicetower.console.snapshot import PERSON
from dicetower.kit import catalogue
from dicetower_host.sim import web
from dicetower_host.sim.gallery import write_screens
from dicetower_host.sim_cli import main
from tests.games.example import DICE_FOLDER, stopwatch
from tests.processes import finished, started

PLAY = ("-m", "dicetower_host.sim", "play", "--no-browser", "--port", "0")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(DICE_FOLDER, tmp_path / "my game")


@pytest.mark.slow
def test_it_serves_the_tv_with_no_install_and_stops_cleanly(folder):
    with started(*PLAY, folder) as process:
        url = process.stdout.readline().split()[-1]
        with urlopen(url) as page:
            assert url.endswith("/tv") and b"<canvas" in page.read()
        process.send_signal(signal.SIGTERM)
        assert (process.communicate()[1], process.returncode) == ("", 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong", "error"),
    [
        ("def land(self) -> Effects:", "def land(self)", "SyntaxError"),
        ("sum(self.cup.faces)", "sum(self.cup.face)", "AttributeError"),
        ("pip_die(face, 21)", "pip_die(face + 1, 21)", "The drawing of Cave on"),
    ],
)
def test_a_mistake_is_told_with_its_file_and_line(folder, right, wrong, error):
    source = (file := folder / "dragon.py").read_text(encoding="utf-8")
    file.write_text(source.replace(right, wrong), encoding="utf-8")
    line = source[: source.index(right)].count("\n") + 1
    status, _, errors = finished(*PLAY, folder)
    assert (status, "Traceback" in errors) == (2, False)
    assert error in errors and f'dragon.py", line {line}' in errors


def test_a_folder_with_no_game_is_refused(tmp_path, capsys):
    assert main(["play", str(tmp_path)]) == 2
    assert "Give the folder of a game" in capsys.readouterr().err


def test_the_game_flag_chooses_it_and_seats_you_with_bots(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr(web, "serve", lambda live, *_, **__: seen.append(live.table.console))
    assert main(["--game", "greedy", "--data-dir", str(tmp_path)]) == 0
    (console,) = seen
    occupants = [seat.occupant for seat in console.snapshot.seats if seat.occupant]
    assert (console.game.id, occupants) == ("greedy", [PERSON, "steady", "steady"])


def test_the_screens_include_a_plug_ins(tmp_path, monkeypatch):
    plug_in = catalogue.PlugIn(stopwatch.GAME, "stopwatch")
    monkeypatch.setattr(catalogue, "plug_ins", lambda: (plug_in,))
    monkeypatch.setattr("dicetower_host.sim.gallery.SAMPLES", {})
    write_screens(tmp_path)
    assert (tmp_path / "en/stopwatch-pad-Watch.png").is_file()

"""The laptop player's commands, on Python for Windows."""

import csv
import os
import socket
import struct
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from dicetower_host import sim_cli
from tests.store.requests import make_database
from tests.windows.players import RULES, play_a_game
from tests.windows.wine import PATIENCE_SECONDS, ROOT

PAGE = ROOT / "host/dicetower_host/sim/web/static"
TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}


def assert_serves_the_page(url):
    for file in PAGE.iterdir():
        address = url + {"index.html": "", "tv.html": "tv"}.get(file.name, file.name)
        with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE_SECONDS) as served:
            assert served.read() == file.read_bytes()
            assert served.headers["Content-Type"].startswith(TYPES.get(file.suffix, "image/"))


def hang_up(url):
    """Reset a connection that has been answered, as a browser does when it is closed."""
    with socket.create_connection(("127.0.0.1", urlsplit(url).port), PATIENCE_SECONDS) as browser:
        browser.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert browser.recv(12).endswith(b"200")
        browser.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def test_two_players_play_a_game_whose_score_and_log_are_kept(laptop):
    settings = RULES + '[seats.seat2]\nname = "Zoé"\n'
    (laptop.folder / "règles.toml").write_text(settings, "utf-8-sig", newline="\r\n")
    flags = ["--no-browser", "--seed", "1", "--config", "règles.toml"]
    with laptop.in_a_terminal(
        "dicetower-sim", *flags, "--port", "0", "--log", "Łucja.jsonl"
    ) as sim:
        url = sim.wait_for(r"http://[\d.:]+/")
        assert_serves_the_page(url)
        hang_up(url)
        second = [*flags, "--port", str(urlsplit(url).port)]
        assert "already using" in laptop.run("dicetower-sim", *second, status=2)
        second += ["--data-dir", "second"]
        assert "already in use" in laptop.run("dicetower-sim", *second, status=2)
        events = play_a_game(url, "Łucja")
        sim.press_ctrl_c()
        assert sim.status() == 0, sim.text
    assert sim.text.replace("^C", "").strip().endswith("Press Ctrl-C to stop it.")
    assert {event["seat"] for event in events if event["event"] == "roll"} == {1, 2}
    (winners,) = [event["winners"] for event in events if event["event"] == "end"]

    assert [(folder / "dicetower.db").is_file() for folder in laptop.data_folders()] == [True]
    rows = csv.DictReader(laptop.run("dicetower", "scores", "--csv").splitlines())
    assert winners and [(row["name"], row["won"] == "1") for row in rows] == [
        ("Łucja", 1 in winners),
        ("Zoé", 2 in winners),
    ]
    assert "Łucja" in laptop.run("dicetower", "scores")
    with laptop.in_a_terminal("dicetower", "scores") as scores:
        assert scores.status() == 0 and "Łucja" in scores.text and "Zoé" in scores.text
    assert f"the same {len(events)} events" in laptop.run("dicetower-sim", "replay", "Łucja.jsonl")


def test_a_seed_gives_the_same_game_as_on_linux_and_it_replays(laptop, tmp_path, capsys):
    flags = ["autoplay", "--seats", "1,4", "--seed", "1", "--bots", "quick", "--log"]
    assert sim_cli.main([*flags, str(tmp_path / "log")]) == 0
    assert laptop.run("dicetower-sim", *flags, r".\Łucja joue.jsonl") == capsys.readouterr().out
    assert (laptop.folder / "Łucja joue.jsonl").read_bytes() == (tmp_path / "log").read_bytes()
    assert "in 1 game." in laptop.run("dicetower-sim", "replay", "Łucja joue.jsonl")


def test_scores_are_read_from_a_network_share(laptop, tmp_path):
    (folder := tmp_path / "school/Łucja B").mkdir(parents=True)
    make_database(folder, 3)
    assert "Games played: 3" in laptop.run(
        "dicetower", "scores", "--data-dir", laptop.share(folder)
    )


def test_a_damaged_file_of_scores_is_replaced_though_windows_renames_no_open_file(laptop):
    path = make_database(laptop.folder, 250)
    path.write_bytes(path.read_bytes()[:-100])
    flags = ["--data-dir", "."]
    with laptop.in_a_terminal("dicetower-sim", *flags, "--no-browser", "--port", "0") as sim:
        sim.wait_for(r"kept as dicetower-damaged-1\.db")
        sim.wait_for("Ctrl-C")
        sim.press_ctrl_c()
        assert sim.status() == 0, sim.text
    assert "Games played: 2" in laptop.run("dicetower", "scores", *flags)


def test_a_reader_that_has_had_enough_is_no_failure(laptop):
    reader, writer = os.pipe()
    os.close(reader)
    with laptop.started("dicetower", "scores", stdout=writer) as scores:
        os.close(writer)
        _, errors = scores.communicate(timeout=PATIENCE_SECONDS)
    assert (scores.returncode, errors) == (0, b"")


def test_what_windows_cannot_do_is_refused_with_a_cure(laptop):
    assert "dicetower-sim" in laptop.run("dicetower", "run", status=2)
    assert "dicetower-sim" in laptop.run("dicetower", "doctor", status=1)
    flags = ["--no-browser", "--port", "0", "--link", "link"]
    assert "socket://" in laptop.run("dicetower-sim", *flags, status=2)

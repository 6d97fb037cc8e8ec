"""Rounds played in Chromium against the real simulator: pins, panels and all."""

import json
import re
import subprocess
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from dicetower.store.event_log import EventLog
from dicetower.store.settings import Settings
from dicetower.store.settings_file import Loaded
from dicetower_host.sim.cli import main
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.workbench import Workbench
from tests.browser.site import Site, scan

SIM = [sys.executable, "-m", "dicetower_host.sim"]
SEAT_2_KEYS = {"left": "1", "depot": "2", "right": "3", "roll": "w"}
TUMBLE_SECONDS = 0.05
PATIENCE_SECONDS = 20


@pytest.fixture
def log(tmp_path):
    return tmp_path / "game.jsonl"


@pytest.fixture
def url(tmp_path, log):
    config = tmp_path / "quick.toml"
    config.write_text(f"[game]\ntumble_seconds = {TUMBLE_SECONDS}\n")
    flags = ["--port", "0", "--no-browser", "--seed", "1", "--log", log, "--config", config]
    flags += ["--data-dir", tmp_path]
    with subprocess.Popen([*SIM, *flags], stdout=subprocess.PIPE, text=True) as sim:
        try:
            yield next(url for line in sim.stdout for url in re.findall(r"http://\S+", line))
        finally:
            sim.terminate()
    assert sim.returncode == 0 or sys.platform == "win32"  # where `terminate` is a kill


@pytest.fixture
def live_site(log):
    """In this process, so that phones can be made to look like other machines."""
    live = LiveTable(Loaded(Settings.of({"game.tumble_seconds": TUMBLE_SECONDS}), []), seed=1)
    workbench = Workbench(live.table)
    with closing(EventLog(log)) as events:
        live.table.listeners.append(events.add)
        with live, Site(live, workbench) as site:
            yield site


class Players:
    """Seat 2 has the keyboard, and the others a phone or the mouse. They read dice in the log."""

    def __init__(self, page, log, phones=()):
        self.page = page
        self.phones = dict(phones)
        self.log = log

    def events(self, name, **keys):
        whole_lines = self.log.read_text().split("\n")[:-1]
        wanted = {"event": name, **keys}.items()
        return [event for event in map(json.loads, whole_lines) if wanted <= event.items()]

    def tap(self, seat, button):
        if seat in self.phones:
            self.phones[seat].get_by_role("button", name=f"Seat {seat} {button}").tap()
        elif seat == 1:
            self.page.get_by_role("button", name=f"Seat 1 {button}").click()
        else:
            self.page.keyboard.press(SEAT_2_KEYS[button])

    def press(self, seat, button):
        """Tap once, and return the event that it causes."""
        name = "roll" if button == "roll" else "place"
        before = len(self.events(name, seat=seat))
        self.tap(seat, button)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            if events := self.events(name, seat=seat)[before:]:
                return events[0]
            time.sleep(0.005)
        pytest.fail(f"Seat {seat} {button} did nothing. The log:\n{self.log.read_text()}")

    def roll_and_place(self, seat, buttons):
        """Roll once, and place what matches on any of `buttons`."""
        (this_round,) = self.events("round")
        left, right = this_round["cards"][str(seat)]
        button_for = {left: "left", right: "right", this_round["lucky"]: "depot"}
        faces = self.press(seat, "roll")["faces"]
        time.sleep(TUMBLE_SECONDS)  # begun before it was logged, so over by the end of this
        for charm, button in button_for.items():
            if charm in faces and button in buttons:
                assert self.press(seat, button)["count"] == faces.count(charm)


def test_two_players_join_and_play_a_round_by_clicks_and_keys(page, url, log):
    players = Players(page, log)
    hint = page.get_by_role("status")
    screen = page.get_by_label("Seat 1 screen")
    page.goto(url)
    expect(hint).to_contain_text("Take a seat")
    players.tap(1, "roll")
    players.tap(2, "roll")
    expect(hint).to_contain_text("2 at the table")
    lobby = screen.evaluate("canvas => canvas.toDataURL()")
    page.get_by_role("button", name="Start").click()
    expect(hint).to_contain_text("Roll, roll, roll")
    assert screen.evaluate("canvas => canvas.toDataURL()") != lobby

    players.roll_and_place(1, ["depot"])
    while not players.events("stop"):
        players.roll_and_place(2, ["left", "depot", "right"])

    expect(hint).to_contain_text("Three last rolls")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not players.events("award") and time.monotonic() < deadline:
        players.tap(1, "roll")

    assert not players.events("miss")
    assert players.events("game")[0]["seats"] == [1, 2]
    assert players.events("stop")[0]["seat"] == 2
    assert 2 in players.events("award")[0]["seats"]


def test_two_phones_and_a_keyboard_finish_a_round_in_silence_and_it_replays(
    page, new_phone, live_site, log, tmp_path, capsys
):
    page.goto(live_site.url)
    phones = {seat: new_phone(scan(page, seat)) for seat in (1, 4)}
    for device in (page, *phones.values()):
        device.evaluate("delete window.AudioContext")
    players = Players(page, log, phones)
    for seat in (1, 2, 4):
        players.tap(seat, "roll")
    expect(page.get_by_role("status")).to_contain_text("3 at the table")
    screen = phones[4].get_by_label("Seat 4 screen")
    lobby = screen.evaluate("canvas => canvas.toDataURL()")
    page.keyboard.press("Enter")
    expect(phones[4].get_by_role("status")).to_contain_text("Roll, roll, roll")
    assert screen.evaluate("canvas => canvas.toDataURL()") != lobby

    for seat in (1, 2):
        players.roll_and_place(seat, ["depot"])
    while not players.events("stop"):
        players.roll_and_place(4, ["left", "depot", "right"])
    expect(phones[1].get_by_role("status")).to_contain_text("Three last rolls")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not players.events("award") and time.monotonic() < deadline:
        players.tap(1, "roll")
        players.tap(2, "roll")
    assert not players.events("miss")
    assert 4 in players.events("award")[0]["seats"]

    page.get_by_role("button", name="Workbench").click()
    expect(page.get_by_role("log")).to_contain_text("stop seat 4")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the evening").click()
    download.value.save_as(tmp_path / "evening.jsonl")
    assert main(["replay", str(tmp_path / "evening.jsonl")]) == 0
    assert "Game 1: 1 round," in capsys.readouterr().out

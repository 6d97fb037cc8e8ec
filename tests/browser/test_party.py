"""An evening of fourteen phones in Chromium, against the real command and in real time."""

import json
import re
import subprocess
import sys
from base64 import b64decode
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dicetower.console.views import Champion
from dicetower.kit.views import CHEER_FRAMES, Player
from dicetower.screens import draw
from tests.browser.site import button, wait_for

pytestmark = pytest.mark.slow

GUESTS = ["Ana", "Ben", "Cleo", "Dev", "Eva", "Finn", *"IJKLMN", "Gus", "Hana"]
# One round wins, and a wrong press costs nothing, so whoever alone presses blindly is the winner.
RULES = "[game]\ncards_to_win = 1\nlast_rolls = 0\ntumble_seconds = 0\nmiss_lock_seconds = 0\n"
PRESS_BLINDLY = """async () => {
    const names = ["roll", "depot", "left", "right"];
    for (let turn = 0; document.body.dataset.phase === "race"; turn++) {
        document.querySelector(`button[name=${names[turn % 4]}]`).click();
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
}"""


@contextmanager
def simulator(folder, port=0):
    """Yield its port, and then kill it."""
    flags = ["--lan", "--no-browser", "--seed", "1", "--port", str(port), "--data-dir", folder]
    command = [sys.executable, "-m", "dicetower_host.sim", *flags, "--config", folder / "rules"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as sim:
        try:
            yield urlsplit(sim.stdout.readline().split()[-1]).port
        finally:
            sim.kill()


def reaches(device, phase):
    expect(device.locator("body")).to_have_attribute("data-phase", phase)


def roll_to_join(phone):
    phone.locator("button[name=roll]").click()
    expect(phone.locator("#phone[data-joined]")).to_be_attached()


def win(phone):
    reaches(phone, "race")
    while phone.locator("body").get_attribute("data-phase") != "result":
        reaches(phone, re.compile("race|result"))
        phone.evaluate(PRESS_BLINDLY)


def seats_of(phones):
    joined = {name: phone.locator("#phone[data-joined]") for name, phone in phones.items()}
    return {name: int(it.get_attribute("data-seat")) for name, it in joined.items() if it.count()}


def winners_in(folder):
    command = [sys.executable, "-m", "dicetower", "scores", "--json", "--data-dir", folder]
    games = json.loads(subprocess.check_output(command))["games"]
    assert len({game["evening"] for game in games}) == 1
    return sorted(each["name"] for game in games for each in game["standings"] if each["won"])


def test_fourteen_phones_play_three_games_across_a_kill_and_the_right_guest_is_champion(
    page, new_phone, tmp_path
):
    (tmp_path / "rules").write_text(RULES)
    phones, updates = {}, []

    def listen(socket):
        if urlsplit(socket.url).path == "/link":  # With more than six, the page has a TV too.
            socket.on("framereceived", lambda text: updates.append(text))

    page.on("websocket", listen)

    with simulator(tmp_path) as port:
        page.goto(site := f"http://127.0.0.1:{port}")
        invitation = page.request.get(f"{site}/invitations").json()
        url = urlsplit(invitation["url"])
        assert url.hostname == invitation["address"]
        for name in GUESTS:
            phones[name] = phone = new_phone(site + url.path)
            phone.locator("#name").fill(name)
            phone.locator("#done").click()
            expect(phone.locator("header").first).to_contain_text(name)
        for name in GUESTS[:12]:
            expect(phones[name].locator("#phone[data-joined]")).to_be_attached()
        for winner, called in [("Ben", ["Gus", "Hana"]), ("Gus", ["Ana", "Cleo"])]:
            button(page, "Start").click()
            win(phones[winner])
            for name in called:
                roll_to_join(phones[name])
        button(page, "Start").click()
        reaches(page, "race")
        seats = seats_of(phones)
        assert seats.keys() == {*GUESTS} - {"Ben", "Dev"}  # They had played longest.

    for phone in phones.values():
        reaches(phone, "offline")
    with simulator(tmp_path, port):
        reaches(page, "offer")
        for phone in phones.values():
            reaches(phone, "lobby")
        assert seats_of(phones) == seats
        button(page, "Start").click()
        win(phones["Gus"])
        for name in ("Ben", "Dev"):  # The queue has outlasted the kill too.
            roll_to_join(phones[name])

        updates.clear()
        page.keyboard.down("Enter")  # The pads show the champion as the table is switched off.
        reaches(page, "off")
        assert wait_for(lambda: winners_in(tmp_path) == ["Ben", "Gus", "Gus"])

    shown = (panel for text in updates for panel in json.loads(text)["screens"].values())
    champion = Champion((Player(seats["Gus"], name="Gus"),), 2, 3, CHEER_FRAMES)
    assert draw(champion, "en") in {b64decode(panel["frame"]) for panel in shown}

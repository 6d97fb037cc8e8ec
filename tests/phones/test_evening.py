"""Fourteen phones in Chromium, and both real processes in real time. Only the pins are missing."""

import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from dicetower_host.benchmarks.browser import OFFLINE_FLAGS, find_chromium
from dicetower_host.benchmarks.phones import first_code
from tests.browser.phones import PHONE, TIMEOUT_MS
from tests.phones.browsers import eventually
from tests.processes import started

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", *"IJKLMN", "Gus", "Hal")
# One round wins, and a wrong press costs nothing, so the one guest who presses at all wins.
SETTINGS = """[phones]
enabled = true
[game]
cards_to_win = 1
last_rolls = 0
tumble_seconds = 0
miss_lock_seconds = 0
"""


def both_processes(home):
    """They are killed, with no warning, when the stack is closed."""
    stack, environment = ExitStack(), os.environ | {"DICETOWER_HOME": str(home)}
    for name in ("bare", "bare_room"):
        module = f"dicetower_host.benchmarks.{name}"
        stack.enter_context(started("-m", module, env=environment, stdout=None, stderr=None))
    return stack


def phase(phone):
    return phone.evaluate("document.body.dataset.phase")


def tap_until(phone, controls, phases, pause_ms):
    """The console ignores a press that comes too soon after a change of screen."""

    def once():
        for control in controls:
            if phase(phone) in phases:
                return True
            phone.dispatch_event(f"[data-control={control}]", "click")
            phone.wait_for_timeout(pause_ms)
        return False

    eventually(once)


def win(phone):
    tap_until(phone, ["start"], ("throw", "countdown", "race"), 1500)
    tap_until(phone, ["roll", "depot", "left", "right"], ("stop", "award", "result"), 40)
    phone.wait_for_selector("[data-phase=result]")


def test_fourteen_phones_get_through_three_games_and_a_restart_and_the_right_one_is_champion():
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory()))  # A socket's path must be short.
        (home / "dicetower.toml").write_text(SETTINGS)
        processes = stack.enter_context(both_processes(home))
        chromium = stack.enter_context(sync_playwright()).chromium
        browser = chromium.launch(executable_path=find_chromium(), args=OFFLINE_FLAGS)
        stack.callback(browser.close)
        eventually((home / "phones.json").exists)
        url = f"http://127.0.0.1:{(home / 'port').read_text()}/{first_code(home)}"

        phones = {}
        for name in NAMES:
            phone = phones[name] = browser.new_page(reduced_motion="reduce", **PHONE)
            phone.set_default_timeout(TIMEOUT_MS)
            phone.goto(url)
            phone.fill("#name", name)
            phone.press("#name", "Enter")
            phone.wait_for_selector(f"header:has-text('{name}')")
            phone.wait_for_selector("[data-joined], #phone:not([data-seat])")
        ada, bo, *_, gus, hal = phones.values()
        expect(hal.locator("#hint")).to_contain_text("number 2 in the queue", timeout=TIMEOUT_MS)

        win(bo)
        for phone in (gus, hal):
            phone.tap("[data-called] button[name=roll]")
            phone.wait_for_selector("[data-joined]")
        win(gus)

        headers = [phone.inner_text("h1") for phone in phones.values()]
        processes.close()
        for phone in phones.values():
            phone.wait_for_selector("[data-phase=offline]")
        stack.enter_context(both_processes(home))
        for phone in phones.values():
            phone.wait_for_selector("[data-phase=lobby]")
        assert [phone.inner_text("h1") for phone in phones.values()] == headers
        win(gus)

        tap_until(ada, ["roll"], ("lobby",), 1000)
        ada.wait_for_timeout(2000)
        tap_until(ada, ["depot", "left", "depot"], ("finale",), 500)
        expect(ada.locator("#panel")).to_contain_text("Gus", timeout=TIMEOUT_MS)

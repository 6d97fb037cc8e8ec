"""The page in Chromium, on the real server, in front of a table that only takes notes."""

import asyncio
import threading
import time
from itertools import combinations

import pytest
from aiohttp.test_utils import TestServer
from playwright.sync_api import expect

from dicetower.rules.charms import BUTTONS, SEATS
from dicetower_host.sim.web.app import make_app
from tests.sim.web.puppet import PuppetTable

CONTROLS = [f"Seat {seat} {button}" for seat in SEATS for button in BUTTONS] + ["Start"]


class Site:
    """The server, on a thread of its own since Playwright has this one's event loop."""

    def __init__(self, table):
        self.table = table
        self.port = 0
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)

    def open(self):
        self.server = TestServer(make_app(self.table, ()), port=self.port)
        asyncio.run_coroutine_threadsafe(self.server.start_server(), self.loop).result()
        self.port = self.server.port

    def close(self):
        asyncio.run_coroutine_threadsafe(self.server.close(), self.loop).result()


@pytest.fixture
def site():
    site = Site(PuppetTable())
    site.thread.start()
    site.open()
    yield site
    site.close()
    site.loop.call_soon_threadsafe(site.loop.stop)
    site.thread.join()
    site.loop.close()


@pytest.fixture
def table(site, page):
    page.goto(f"http://127.0.0.1:{site.port}/")
    expect(page.get_by_role("status")).to_contain_text("Take a seat")
    return site.table


def button(page, name):
    return page.get_by_role("button", name=name)


def hears(table, *expected):
    deadline = time.monotonic() + 10
    while len(table.heard) < len(expected) and time.monotonic() < deadline:
        time.sleep(0.005)
    assert table.heard == list(expected)
    table.heard.clear()


def taps(*controls):
    return [f"{control} {move}" for control in controls for move in ("down", "up")]


def test_every_control_has_a_name_of_its_own_and_the_key_on_its_label(page, table):
    table.show(seats={1: "player", 2: "easy"})
    expect(page.get_by_role("status")).to_contain_text("2 at the table")
    arrows = {"←": "ArrowLeft", "↓": "ArrowDown", "→": "ArrowRight", "↑": "ArrowUp"}
    for name in CONTROLS:
        label = button(page, name).locator("kbd").inner_text()  # fails on a second match
        page.keyboard.press(arrows.get(label, label))
    hears(table, *taps(*(name.lower().removeprefix("seat ") for name in CONTROLS)))


def test_labels_follow_an_azerty_keyboard(page, table):
    # A browser that cannot name the layout learns it from a key.
    page.dispatch_event("body", "keydown", {"code": "KeyA", "key": "q"})
    hears(table, "1 left down")
    expect(button(page, "Seat 1 left")).to_have_text("Q")
    expect(button(page, "Seat 2 roll")).to_have_text("Roll Z")

    page.add_init_script("navigator.keyboard.getLayoutMap = async () => new Map([['KeyM', ',']])")
    page.reload()
    expect(button(page, "Seat 6 roll")).to_have_text("Roll ,")


def test_a_held_key_presses_once_and_is_released_when_the_window_is_left(page, table):
    for _ in range(3):
        page.keyboard.down("x")
    page.evaluate("dispatchEvent(new Event('blur'))")
    hears(table, *taps("1 roll"))


def test_enter_is_start_unless_a_button_was_reached_by_keyboard(page, table):
    button(page, "Seat 1 roll").click()
    button(page, "Add a bot at seat 2").click()
    page.keyboard.press("Enter")
    hears(table, *taps("1 roll"), "2 bot easy", *taps("start"))

    button(page, "Seat 3 left").focus()
    for key in ("Enter", "Tab", "Space"):
        page.keyboard.press(key)
    button(page, "Add a bot at seat 4").press("Enter")
    button(page, "Seat 5 right").evaluate("button => button.click()")
    hears(table, *taps("3 left", "3 depot"), "4 bot easy", *taps("5 right"))


def test_two_fingers_hold_two_buttons_and_every_fast_tap_counts(page, table):
    boxes = [button(page, f"Seat {seat} roll").bounding_box() for seat in (1, 4)]
    fingers = [{"id": n, "x": box["x"] + 20, "y": box["y"] + 10} for n, box in enumerate(boxes)]
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    hears(table, "1 roll down", "4 roll down")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    for _ in range(3):
        page.touchscreen.tap(fingers[0]["x"], fingers[0]["y"])
    hears(table, "1 roll up", "4 roll up", *taps("1 roll") * 3)


def test_a_bot_changes_its_level_and_leaves(page, table):
    table.show(seats={3: "easy"})
    button(page, "easy bot at seat 3").click()
    button(page, "Remove the bot from seat 3").click()
    hears(table, "3 bot steady", "3 bot None")


def test_a_canvas_shows_the_panels_ram_dot_for_dot(page, table):
    frame = bytearray(1024)
    frame[0], frame[128 + 5], frame[1023] = 0x01, 0x04, 0x80
    table.paint(4, bytes(frame))
    table.show(phase="a phase from the future")
    expect(page.get_by_role("status")).to_contain_text("Follow the screens")
    lit = page.get_by_label("Seat 4 screen").evaluate(
        """canvas => [...canvas.getContext("2d").getImageData(0, 0, 128, 64).data].flatMap(
            (value, at) => (at % 4 === 3 && value ? [[(at >> 2) % 128, at >> 9]] : []))"""
    )
    assert lit == [[0, 0], [5, 10], [127, 63]]


def test_the_buzzer_sounds_after_any_key_until_it_is_muted(page, table):
    page.evaluate(
        """() => {
            const set = AudioParam.prototype.setTargetAtTime;
            AudioParam.prototype.setTargetAtTime = function (...args) {
                window.volume = args[0];
                return set.apply(this, args);
            };
        }"""
    )
    table.show(tone=880.0)
    page.keyboard.press("b")
    page.wait_for_function("window.volume > 0")
    page.get_by_role("switch", name="Sound").click()
    page.wait_for_function("window.volume === 0")


def test_it_says_when_the_table_is_gone_and_comes_back_with_nothing_held(page, site, table):
    page.keyboard.down("x")
    hears(table, "1 roll down")
    site.close()
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    hears(table, "1 roll up")
    site.open()
    expect(page.get_by_role("status")).to_contain_text("Take a seat")
    page.keyboard.down("Enter")
    hears(table, "start down")


def test_it_fits_a_laptop_with_whole_pixels_and_nothing_overlapping(page, table):
    for width, height, scale in [(1366, 650, 2), (1366, 768, 2), (1280, 720, 2), (1920, 1080, 3)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"innerWidth == {width} && innerHeight == {height}")
        page.evaluate("new Promise(requestAnimationFrame)")  # `resize` fires just before a frame
        for screen in ("Tower screen", "Seat 1 screen"):
            expect(page.get_by_label(screen)).to_have_css("width", f"{128 * scale}px")
        size = page.locator("html").evaluate("html => [html.scrollWidth, html.scrollHeight]")
        assert size == [width, height]
        boxes = page.locator(".pad, .note, .legend, #hint, .tower .glass").evaluate_all(
            "all => all.map(element => element.getBoundingClientRect().toJSON())"
        )
        assert min(min(box["left"], box["top"]) for box in boxes) >= 0
        for a, b in combinations(boxes, 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) <= 0, (width, height, a, b)

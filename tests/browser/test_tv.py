"""The TV's page, and the TV on the board's page, with the real firmware."""

from base64 import b64decode
from contextlib import contextmanager
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from dicetower.settings.settings import Settings
from dicetower.settings.settings_file import Loaded
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.workbench import Workbench
from tests.browser.site import Site, assert_laid_out, button, resize, wait_for
from tests.browser.test_gamepads import BOTTOM, connect, tap
from tests.sim.web.serving import WIFI, on_network, watched_renderers

pytestmark = pytest.mark.slow

COUNT_SOUNDS = """
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...args) {
        window.isHeard ||= this.buffer.getChannelData(0).some((sample) => sample);
        return start.apply(this, args);
    };
"""


@contextmanager
def party(page, settings=None):
    live = LiveTable(Loaded(Settings.of(settings or {}), []), seed=1)
    workbench = Workbench(live.table)
    with live, watched_renderers() as renderers, Site(live, workbench, lan=False) as site:
        page.goto(site.url)
        expect(page.locator("body")).to_have_attribute("data-phase", "lobby")
        yield site, renderers


def assert_shows_the_stage(page, renderers):
    def is_the_same():
        url = page.get_by_label("TV", exact=True).evaluate("canvas => canvas.toDataURL()")
        shown = Image.open(BytesIO(b64decode(url.partition(",")[2]))).convert("RGB")
        drawn = renderers[-1].photograph().convert("RGB")
        return len(shown.getcolors()) > 1 and shown.tobytes() == drawn.tobytes()

    assert wait_for(lambda: renderers and is_the_same())


def test_a_party_on_the_tvs_page_from_the_code_to_the_pause(page):
    page.add_init_script(COUNT_SOUNDS)
    with party(page) as (site, renderers):
        expect(page.get_by_label("TV", exact=True)).to_be_hidden()
        page.get_by_role("link", name="Play on the TV").click()
        expect(page.get_by_role("listitem").first).to_contain_text("Join with the keyboard")
        with on_network({}):
            button(page, "Invite phones").click()
            expect(page.get_by_role("alert")).to_contain_text("on no network")
        with on_network({WIFI: "wlan0"}):
            button(page, "Invite phones").click()
            expect(button(page, "Shut phones out")).to_be_visible()
            assert wait_for(lambda: renderers[-1]._room.invitation).modules
            page.keyboard.press("x")
            expect(page.get_by_role("listitem").first).to_contain_text(
                "Seat 1ANamesSMenuDNext gameXLeave"
            )
            page.wait_for_function("window.isHeard")
            page.keyboard.press("Enter")
            page.wait_for_function("document.body.classList.contains('running')")
            page.keyboard.press("Enter")
            expect(page.get_by_role("status")).to_contain_text("Paused")
            assert_shows_the_stage(page, renderers)
        site.close()
        expect(page.get_by_role("alert")).to_contain_text("not answering")
        site.open()
        expect(page.locator("body")).to_have_attribute("data-phase", "paused")
        assert_shows_the_stage(page, renderers)


def test_a_stranger_finds_the_way_to_a_code_and_a_full_screen(page):
    with party(page) as (site, _), on_network({WIFI: "wlan0"}):
        page.get_by_role("link", name="Play on the TV").press("Enter")
        expect(page.get_by_role("listitem").first).to_contain_text("Join with the keyboard")
        page.evaluate("document.body.classList.add('idle')")
        expect(page.locator("#sound")).to_have_css("opacity", "0")
        expect(button(page, "Invite phones")).to_have_css("opacity", "1")
        button(page, "Invite phones").click()
        methods = []
        page.on("request", lambda request: methods.append(request.method))
        button(page, "Shut phones out").wait_for()
        button(page, "Shut phones out").dispatch_event("click", {"detail": 2})

        page.set_viewport_size({"width": 1440, "height": 900})
        page.keyboard.press("f")
        expect(page.get_by_label("TV", exact=True)).to_have_css("width", "1440px")
        assert "DELETE" not in methods

        page.goto(site.url)
        button(page, "Phones and gamepads").click()
        expect(page.locator("#code img")).to_be_visible()
        page.evaluate("fetch('invitations', { method: 'DELETE' })")  # as another page does
        expect(page.locator("#code img")).to_be_hidden()


def test_the_tvs_page_says_how_to_wake_a_gamepad_and_is_dark_while_the_table_is_off(
    page, monkeypatch
):
    monkeypatch.setattr("dicetower.room.gamepads.gamepad.WAKING_SECONDS", 0)
    with party(page) as (site, _):
        page.goto(f"{site.url}tv")
        expect(page.locator("body")).to_have_attribute("data-phase", "lobby")
        connect(page, 0)
        tap(page, 0, BOTTOM)
        expect(page.get_by_role("status")).to_contain_text("Seat 1")
        page.keyboard.press("Enter")
        page.wait_for_function("document.body.classList.contains('running')")
        expect(page.get_by_text("wake the gamepad")).to_be_hidden()
        page.reload()
        expect(page.get_by_text("wake the gamepad")).to_be_visible()
        site.table.submit(site.table.table.power_off)
        expect(page.get_by_label("TV", exact=True)).to_have_css("opacity", "0")


def test_the_boards_page_has_the_tv_of_a_wiring_that_needs_one(page):
    with party(page, {"wiring.kind": "none"}) as (site, renderers):
        assert_shows_the_stage(page, renderers)
        expect(page.get_by_label("Seat 1 screen")).to_be_hidden()
        button(page, "Seat 2 roll").click()
        assert wait_for(lambda: site.table.state.console.seated) == {2: "player"}
        for size in [(1366, 650), (1024, 768), (1920, 940)]:
            resize(page, *size)
            assert_laid_out(page, ".pad, #hint, .tower, .tools, #tv")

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
        with on_network({}):
            button(page, "Invite phones").click()
            expect(page.get_by_role("alert")).to_contain_text("on no network")
        with on_network({WIFI: "wlan0"}):
            button(page, "Invite phones").click()
            expect(button(page, "Shut phones out")).to_be_visible()
            assert wait_for(lambda: renderers[-1]._room.invitation).modules
            expect(page.get_by_role("listitem").first).to_contain_text("Join with the keyboard")
            page.keyboard.press("x")
            expect(page.get_by_role("listitem").first).to_contain_text(
                "Seat 1ALeftSDepotDRightXRoll"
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


def test_the_boards_page_has_the_tv_of_a_wiring_that_needs_one(page):
    with party(page, {"wiring.kind": "none"}) as (site, renderers):
        assert_shows_the_stage(page, renderers)
        expect(page.get_by_label("Seat 1 screen")).to_be_hidden()
        button(page, "Seat 2 roll").click()
        assert wait_for(lambda: site.table.state.console.seated) == {2: "player"}
        for size in [(1366, 650), (1024, 768), (1920, 940)]:
            resize(page, *size)
            assert_laid_out(page, ".pad, #hint, .tower, .tools, #tv")

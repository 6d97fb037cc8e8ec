"""The workbench and the dialog of QR codes, from the keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import assert_laid_out, assert_received, button, wait_for
from tests.sim.web.serving import on_network

pytestmark = pytest.mark.slow


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(70):
        if target.evaluate("target => target === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def choose(page, target, *keys):
    tab_to(page, target)
    for key in keys or ["Enter"]:
        page.keyboard.press(key)


def test_the_code_opens_changes_address_and_closes(page, players):
    choose(page, button(page, "Phones and gamepads"))
    expect(page.get_by_role("img", name="QR code")).to_have_count(1)
    choose(page, page.get_by_label("address"), "ArrowDown", "x")
    expect(page.locator("a[href^='http://198.51.100.1:']")).to_have_count(1)
    assert page.get_by_role("dialog").evaluate("it => it.scrollHeight <= it.clientHeight")
    page.keyboard.press("Escape")
    expect(button(page, "Phones and gamepads")).to_be_focused()
    page.keyboard.press("w")
    assert wait_for(lambda: players.snapshot().seated) == {2: "player"}  # and not the dialog's x


def test_with_no_codes_to_show_it_says_what_to_do(page, site, table):
    with on_network({}):
        button(page, "Phones and gamepads").click()
        expect(page.get_by_text("on no network")).to_be_visible()
    site.close()
    site.lan = False
    site.open()
    page.keyboard.press("Escape")
    button(page, "Phones and gamepads").click()
    expect(page.get_by_text("closed to the network")).to_be_visible()


def test_faults_are_planted_and_cleared_and_a_cable_pulled(page, table):
    board = table.workbench.board
    choose(page, button(page, "Workbench"))
    expect(page.get_by_role("combobox", name="fault")).to_have_value("dead-button")
    choose(page, page.get_by_role("combobox", name="fault"), "ArrowDown")
    choose(page, page.get_by_role("combobox", name="seat"), "3")
    choose(page, button(page, "Plant"))
    expect(button(page, "Clear stuck-button:3:roll")).to_be_visible()
    choose(page, page.get_by_role("switch", name="Cable 2"), "Space")
    expect(page.get_by_role("switch", name="Cable 2")).not_to_be_checked()
    assert set(map(str, board.faults)) == {"stuck-button:3:roll", "unplugged:2"}
    expect(page.get_by_role("row", name="present").get_by_role("cell")).to_have_text([*"●·●●●●"])
    assert_laid_out(page, ".pad, #hint, .tower, .tools, #workbench")

    page.keyboard.press("Space")
    expect(page.get_by_role("switch", name="Cable 2")).to_be_checked()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    choose(page, button(page, "Clear stuck-button:3:roll"))
    expect(button(page, "Plant")).to_be_focused()
    assert not board.faults
    choose(page, button(page, "Save the evening"))
    expect(page.get_by_role("alert")).to_contain_text("No game has begun")
    page.keyboard.press("Escape")
    expect(button(page, "Workbench")).to_be_focused()
    assert_received(table)


def test_a_folded_workbench_asks_for_nothing(page, table):
    page.clock.install()
    page.evaluate(
        "() => { const real = fetch; asked = 0; fetch = (...args) => (asked++, real(...args)) }"
    )
    button(page, "Workbench").click()
    expect(page.get_by_role("row", name="present")).to_be_visible()
    button(page, "Fold away").click()
    asked = page.evaluate("asked")
    for _ in range(5):
        page.clock.run_for(1000)
    assert page.evaluate("asked") == asked > 0


def test_escape_folds_a_workbench_that_the_mouse_opened(page, table):
    button(page, "Workbench").click()
    expect(page.locator("#workbench")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#workbench")).to_be_hidden()

"""Each control of the page does what its label says, and a stray click or key does no harm."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site import assert_laid_out, assert_received, button, show, taps

RACERS = {1: "player", 2: "easy"}

pytestmark = pytest.mark.slow


def test_repeated_clicks_on_the_bot_button_never_remove_the_bot(page, table):
    control = page.locator(".seat[data-seat='3'] .bot")
    for across in (0.02, 0.5, 0.98):
        table.show(seats={})
        expect(control).to_have_text("+ bot")
        places = []
        for level in ("easy", "steady", "quick", "easy"):
            box = control.bounding_box()
            places.append((box["x"] + across * box["width"], box["y"] + box["height"] / 2))
            page.mouse.click(*places[-1])
            assert_received(table, f"3 bot {level}")
            table.show(seats={3: level})
            expect(control).to_contain_text(level.title())
            for x, y in places:
                assert control.evaluate(f"it => it === document.elementFromPoint({x}, {y})")


def test_the_seats_that_have_no_pad_are_listed_and_take_bots(page, table):
    listed = page.locator("#further-seats li:visible h4")
    button(page, "Phones and gamepads").click()
    expect(listed).to_have_count(0)
    table.show(most_seats=12)
    button(page, "Add a bot at seat 7").click()
    assert_received(table, "7 bot easy")
    table.show(seats={7: "easy", 8: "player"}, names=[*[""] * 7, "<b>Gus", ""])
    expect(listed).to_have_text(["Seat 7", "8 · <b>Gus", "Seat 9"])
    expect(button(page, "bot at seat 8")).to_have_count(0)
    button(page, "Remove the bot from seat 7").click()
    assert_received(table, "7 bot None")


def test_a_bot_is_offered_only_for_an_empty_seat_that_it_can_take(page, site, table):
    offers = button(page, "Add a bot")
    for phase, count in [("race", 0), ("lobby", 4), ("paused", 0), ("result", 4), ("off", 0)]:
        show(page, table, phase, seats=RACERS)
        expect(offers).to_have_count(count)
    show(page, table, "lobby")
    site.close()
    expect(button(page, "bot")).to_have_count(0)


def test_in_a_game_removing_a_bot_says_that_its_seat_drops_out(page, table):
    remove = button(page, "Remove the bot from seat 2")
    for phase in ("race", "paused"):
        names = ("", "WWWWWWWW", "", "", "", "")
        show(page, table, phase, seats=RACERS | {3: "easy"}, names=names)
        expect(remove).to_contain_text("drop out")
        expect(remove).to_have_attribute("title", re.compile("drops out of this game"))
        assert_laid_out(page, ".seat[data-seat='2'] :is(.strip > *, canvas)")
        widths = page.locator(".pad").evaluate_all("pads => pads.map(pad => pad.offsetWidth)")
        assert len(set(widths[:3])) == 1
        assert "again" not in remove.get_attribute("title")  # That is not so in Greedy pig.
    remove.click()
    assert_received(table, "2 bot None")
    table.show(last_rivals=(1, 2))
    expect(remove).to_contain_text("end game")
    show(page, table, "lobby")
    expect(remove).to_have_text("\N{MULTIPLICATION SIGN}")


def test_ending_a_game_asks_first(page, table):
    show(page, table, "playing", seats=RACERS, last_rivals=(1, 2))
    for answer, sent in [("Keep the bot", []), ("End the game", ["2 bot None"])]:
        button(page, "Remove the bot from seat 2").click()
        button(page, answer).click()
        button(page, "Start").click()
        assert_received(table, "pause", *sent, *taps("start"))


def test_no_button_shows_that_its_key_is_down_while_presses_are_secret(page, table):
    for hides_presses in (False, True):
        table.show(phase="playing", seats=RACERS, hides_presses=hides_presses)
        expect(page.locator("body.running.hides-presses")).to_have_count(int(hides_presses))
        expect(page.locator(".pad:visible")).to_have_count(2)
        before = page.screenshot()
        page.keyboard.down("a")
        assert_received(table, "1 left down")
        assert (page.screenshot() == before) == hides_presses
        page.keyboard.up("a")
        assert_received(table, "1 left up")


def test_in_a_race_enter_pauses_wherever_the_focus_is_and_then_carries_on(page, table):
    button(page, "Workbench").click()
    for target in (
        button(page, "Phones and gamepads"),
        button(page, "Remove the bot"),
        button(page, "Seat 1 roll"),
        page.get_by_role("combobox", name="fault"),
    ):
        show(page, table, "race", seats=RACERS)
        page.keyboard.press("Tab")
        target.press("Enter")
        show(page, table, "paused")
        page.keyboard.press("Enter")
        assert_received(table, *taps("start", "start"))
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_start_shows_its_key_only_while_that_key_is_start(page, table):
    key = button(page, "Start").locator("kbd")
    button(page, "Workbench").focus()
    expect(key).to_be_hidden()
    show(page, table, "race")
    expect(key).to_be_visible()


def test_a_dialog_pauses_the_game_and_closes_when_someone_carries_on(page, table):
    show(page, table, "countdown", seats=RACERS)
    button(page, "Phones and gamepads").click()
    assert_received(table, "pause")
    for phase in ("race", "paused"):  # the race began just before the pause arrived
        show(page, table, phase)
        expect(page.get_by_role("dialog")).to_be_visible()
    show(page, table, "countdown")
    expect(page.get_by_role("dialog")).to_be_hidden()
    button(page, "How to play").click()
    assert_received(table, "pause")


@pytest.mark.parametrize("clicked", ["#events", "#plant select"])
def test_the_pads_keys_work_after_a_click_in_the_workbench(page, table, clicked):
    button(page, "Workbench").click()
    kinds = page.get_by_role("combobox", name="fault")
    expect(kinds).to_have_value("dead-button")
    page.locator(clicked).first.click(click_count=2)  # a list opens, and closes again
    expect(page.locator(clicked).first).to_be_focused()
    for key in ("s", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert_received(table, *taps("1 depot", "5 depot", "start"))
    expect(kinds).to_have_value("dead-button")


def test_no_phone_is_shown_as_connected_once_the_table_has_gone(page, players, new_phone):
    players.seat_a_phone(new_phone, "Cy", 3)
    device = page.locator(".seat[data-seat='3'] .device")
    expect(device).to_have_text("phone")
    players.site.close()
    expect(device).to_have_text("")


def test_the_page_and_a_phone_go_on_saying_that_a_bug_stopped_the_simulator(
    page, players, new_phone, monkeypatch
):
    phone = players.seat_a_phone(new_phone, "Cy", 3)
    button(page, "Phones and gamepads").click()
    monkeypatch.setattr(players.live.table, "turn", lambda: 1 / 0)
    expect(phone.get_by_role("status")).to_contain_text("has stopped")
    with page.expect_websocket():  # It has tried to reconnect.
        players.site.close()
    for device in (page, phone):
        expect(device.get_by_role("status")).to_contain_text("has stopped")
        expect(device.get_by_role("status")).to_contain_text("met a bug. Run it again")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert_laid_out(page, ".pad, #hint")

"""The phone's page in Chromium, on the console's own server."""

import re
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from dicetower.console.commands import NamePad, SeatBot
from dicetower.kit.panels import Choice, Die, Label, Panel, Row
from dicetower.kit.seats import Button, Press
from dicetower.room import protocol
from dicetower.room.phones import messages, phones
from dicetower.room.phones.messages import PATIENCE_MS
from tests.browser.listener import Listener, heard_in
from tests.browser.phones import Guest, chromium_on_a_thread, patient_phones
from tests.browser.site import assert_laid_out, listen_to_the_buzzer
from tests.phones.browsers import eventually
from tests.room.conftest import make_phone_party  # noqa: F401
from tests.room.phone_party import LOOPBACK, QUICK_GAMES, SIX

ROLL = "button[name=roll]"


@pytest.fixture(scope="module")
def chromium():
    with chromium_on_a_thread() as chromium, patient_phones():
        yield chromium


@pytest.fixture
def party(request, make_phone_party, tmp_path):  # noqa: F811
    store = {"data_folder": tmp_path} if hasattr(request, "param") else {}
    return make_phone_party(settings=QUICK_GAMES, **store)


@pytest.fixture
def scan(party, chromium):
    """Its test fails if a script throws, or anything is asked of another host."""
    guests = []

    def scan(name=None, is_let_in=True, **more):
        guests.append(guest := Guest(party, *chromium, **more))
        guest.check("#guest", "to_be_visible" if is_let_in else "to_be_hidden")
        if name:
            guest.give_name(name)
        return guest

    yield scan
    for guest in guests:
        guest.do(guest.page.close)
        assert not guest.errors
        assert {urlsplit(url).hostname for url in guest.urls} == {LOOPBACK}


def until(guest, condition):
    guest.do(eventually, condition)


def hold(guest, selector):
    def touch():
        box = guest.page.locator(selector).bounding_box()
        event = {"type": "touchStart", "touchPoints": [{"x": box["x"] + 20, "y": box["y"] + 20}]}
        guest.page.context.new_cdp_session(guest.page).send("Input.dispatchTouchEvent", event)

    guest.do(touch)


def set_hidden(guest, hidden):
    script = """value => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    guest.do(guest.page.evaluate, script, hidden)


def test_a_name_is_never_blank_or_cut_short_and_its_spelling_is_shown_first(party, scan):
    guest = scan()
    for blank in ("", "\u3164\u200b"):
        guest.type(blank)
        guest.tap("#done")
        guest.reads("#problem", "Type a name first.")
    guest.type("Maximilian-Jo")
    guest.tap("#done")
    guest.reads("#problem", "12 letters at most")
    guest.type("李明")
    guest.reads("#spelling", "The screens will spell it LiMing.")
    assert party.console.names[0] == ""
    guest.tap("#respell")
    guest.check("#name", "to_have_value", "LiMing")
    guest.check("#spelling", "to_be_hidden")
    guest.give_name("Александрина")
    guest.reads("header", "Александрина")
    guest.reads("#hint", "The screens show Александ.")


def test_a_second_tom_is_told_so_and_a_name_stays_text(party, scan):
    party.scan("<b>Tom")
    guest = scan("<b>Tom")
    guest.reads("#hint", "You are <b>Tom 2")
    guest.check("[aria-label='Move to seat 1']", "to_be_disabled")
    guest.tap("#edit")
    guest.tap("[aria-label='Move to seat 5']")
    guest.check("h1", "to_have_text", "5 · <b>Tom 2")
    guest.check("#phone", "to_have_attribute", "data-seat", "5")


@pytest.mark.slow
def test_what_is_being_typed_outlasts_a_game_beginning_a_restart_and_a_reload(party, scan):
    (ada,) = party.seat("Ada")
    guest = scan()
    guest.tap("#later")
    guest.join()
    guest.tap("#edit")
    guest.type("Anna")
    party.run(1)
    ada.tap("start")
    party.wait_for("race")
    guest.reads("#news", "The game has begun")
    guest.check("#name", "to_have_value", "Anna")
    party.kill_room()
    guest.reads("#news", "Reconnecting")
    party.start_room()
    party.run(1)
    guest.check("#news", "to_be_empty")
    guest.reload()
    guest.check("#name", "to_have_value", "Anna")
    assert party.console.names[1] == ""
    party.kill_room()
    guest.type("Annabel")
    guest.tap("#done")
    party.start_room()
    party.run(1)
    guest.reads("header", "2 · Annabel")
    guest.check("#guest", "to_be_hidden")


@pytest.mark.slow
def test_a_remembered_name_is_only_offered_and_never_undoes_a_correction(party, scan):
    guest = scan("Zoe")
    guest.tap("#edit")
    guest.type("Zoo")
    guest.tap("#later")
    party.tell(NamePad(*party.room.pads, "Zoé"))
    guest.reads("header", "Zoé")
    guest.reload()
    guest.tap("#edit")
    guest.check("#name", "to_have_value", "Zoé")
    guest.do(guest.page.evaluate, "localStorage.removeItem('dicetower.guest')")
    guest.reload()
    guest.check("#name", "to_have_value", "Zoé")
    guest.check("h1", "to_have_text", "Seat 2")
    guest.tap("#missing button:has-text('Zoé')")
    guest.check("h1", "to_have_text", "1 · Zoé")


@pytest.mark.usefixtures("games_for_six")
def test_a_seventh_guest_gives_a_name_waits_is_called_and_answers(party, scan):
    ada, *_ = party.seat(*SIX)
    guest = scan("Gus")
    guest.reads("header", "Gus")
    guest.reads("#hint", "You are number 1 in the queue")
    guest.check("#phone[data-seat]", "to_have_count", 0)
    party.run(1)
    ada.tap("start")
    party.wait_for("race")
    guest.reads("#panel", "Lucky charm")
    party.finish_the_game(ada)
    guest.reads("#hint", "It’s your turn to play!")
    guest.join()
    assert "Gus" in party.console.names


@pytest.mark.slow
def test_a_host_is_asked_before_a_phone_gets_a_hidden_hand(party, scan):
    party.change_settings({"phones.enabled": True, "game.play": "liars"})
    party.run(1)
    host = scan("Ada")
    host.check("#phone[data-joined]", "to_be_visible")
    (bo,) = party.seat("Bo")
    party.deal(bo)
    bo.sleep()
    guest = scan()
    for answer in ("#no", "#yes:has-text('Bo')"):
        guest.tap("#missing button:has-text('Bo')")
        guest.reads("#hint", "Waiting for the host")
        host.reads("#question", "A phone says that it is Bo.")
        if answer == "#no":
            assert_accessible(host)
            assert_accessible(guest)
        host.tap(answer)
        if answer == "#no":
            guest.reads("#refused", "The host says that you are not Bo.")
    guest.reads("#phone[data-joined] header", "2 · Bo")
    host.check("#question", "to_be_hidden")


def test_it_speaks_its_browsers_language_or_else_the_consoles(party, scan):
    guest, german = scan(locale="ja-JP"), scan("Rose", locale="de-CH")
    guest.tap("#later")
    german.reads("#panel", "Du bist dabei")
    german.check("h1 [translate=no]", "to_have_text", "Rose")
    party.tell(SeatBot(1, "easy"))
    guest.reads("#hint", "A bot has this seat")
    party.change_settings({"phones.enabled": True, "console.language": "fr"})
    party.run(1)
    guest.reads("#panel", "Prends ta place")
    guest.reads("#help", "Comment jouer")
    german.reads("#help", "So geht es")


def test_a_held_button_is_repeated_and_a_sleeping_phone_lets_go(party, scan):
    guest = scan("Ada")
    guest.check("#phone[data-joined]", "to_be_visible")
    with patch("dicetower.room.phones.holds.Holds.repeat") as repeat:
        hold(guest, "button[name=left]")
        until(guest, lambda: repeat.call_count >= 2)
    assert party.console.controls.held == {Press(1, Button.LEFT)}
    set_hidden(guest, True)
    until(guest, lambda: not party.console.controls.held)
    set_hidden(guest, False)
    until(guest, lambda: sum("/link" in url for url in guest.urls) == 2)
    guest.check("h1", "to_have_text", "1 · Ada")


def test_fast_taps_all_count_zoom_nothing_and_start_the_sound(party, scan):
    guest = scan()
    guest.tap("#later")
    guest.join()
    page = guest.page

    def drum():
        press.reset_mock()
        listen_to_the_buzzer(page)
        box = page.locator(ROLL).bounding_box()
        spot = {"x": box["x"] + 40, "y": box["y"] + 40}
        page.context.new_cdp_session(page).send(
            "Input.synthesizeTapGesture", spot | {"tapCount": 2}
        )
        for _ in range(10):
            page.touchscreen.tap(**spot)
        page.wait_for_function("window.volume > 0")

    with patch.object(party.room, "press", wraps=party.room.press) as press:
        guest.do(drum)
        until(guest, lambda: press.call_count >= 24)
    assert [call.args[1:] for call in press.mock_calls] == [("roll", True), ("roll", False)] * 12
    assert guest.do(page.evaluate, "visualViewport.scale") == 1
    guest.check(ROLL, "to_have_css", "touch-action", "none")


def test_either_way_up_it_has_its_name_and_four_big_buttons_in_order(scan):
    guest = scan("W" * 12)
    page = guest.page

    def measure(width, height):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"innerWidth == {width} && innerHeight == {height}")
        assert_laid_out(page, "main > :not(.unseen)")
        assert_laid_out(page, "header > *")
        assert page.locator("h1").bounding_box()["width"] > 120
        boxes = [page.locator(f"button[name={name}]").bounding_box() for name in Button]
        assert min(min(box["width"], box["height"]) for box in boxes) >= 48
        assert sorted(box["x"] for box in boxes[:3]) == [box["x"] for box in boxes[:3]]

    guest.check("button[name]:visible", "to_have_count", 4)
    for size in [(390, 664), (320, 568), (844, 340), (568, 320)]:
        guest.do(measure, *size)


def show(guest, panel):
    """As if a plug-in had made it."""
    guest.party.room.receive(protocol.NewPanel(*guest.party.room.pads, "own", panel))
    guest.check("#panel h2", "to_have_text", panel.heading)


def test_a_plug_ins_words_stay_text_and_only_news_is_spoken_and_the_focus_is_kept(party, scan):
    guest = scan("Ada", script="window.buzzes = 0; navigator.vibrate = () => buzzes++")
    guest.check("#phone[data-joined]", "to_be_visible")
    evaluate, bad = guest.page.evaluate, "<img src=x>"
    choices = (Choice("Keep", (), bad, bad), Choice(bad, (), face=bad))
    panel = Panel(bad, (bad,), (Die(bad),), (Row(bad, bad),), choices, Label(bad, bad, bad))
    show(guest, panel._replace(spoken="News"))
    guest.check("img", "to_have_count", 0)
    guest.check(ROLL, "to_have_attribute", "aria-disabled", "true")
    guest.check(".glass", "to_be_hidden")
    guest.do(guest.page.focus, ".choice")
    guest.do(evaluate, "void (window.said = spoken.firstChild)")
    for heading in ("Two", "Three"):
        show(guest, Panel(heading, choices=choices[::-1], spoken="News", is_your_turn=True))
    guest.reads(":focus", "Keep")
    guest.reads("#turn", "Your turn")
    assert guest.do(evaluate, "[said.isConnected, said.data, buzzes]") == [True, "News", 1]
    show(guest, Panel("Four", ("More.",), shows_frame=True))
    guest.reads(":focus", "Four")
    guest.check("[role=status]", "to_have_text", "Four. More.")
    lit = """() => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 128, 64)
        .data.filter((value, at) => at % 4 == 3 && value).length"""
    assert guest.do(evaluate, lit) == int.from_bytes(party.room.frames[1]).bit_count() > 0


def test_a_touch_shows_before_any_answer_and_the_page_is_at_most_200_kb(scan):
    guest = scan("Ada")
    guest.check("#phone[data-joined]", "to_be_visible")
    touch = """element => {
        const look = () => ["filter", "background"].map((it) => getComputedStyle(element)[it]);
        const before = String(look());
        element.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
        return before != String(look());
    }"""
    for selector in (".choice", ROLL):
        assert guest.do(guest.page.eval_on_selector, selector, touch)
    sizes = "performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)"
    assert 50_000 < sum(guest.do(guest.page.evaluate, sizes)) <= 200_000


def test_ios_15_0_gets_in_and_an_older_browser_is_told_that_it_cannot(party, scan):
    lacks = ("showModal", "close", "open")
    script = "".join(f"delete HTMLDialogElement.prototype.{name};" for name in lacks)
    guest = scan("Ada", script=script + "delete Array.prototype.at; delete AbortSignal.timeout")
    guest.check("#phone[data-joined]", "to_be_visible")
    guest.check("#old", "to_be_hidden")
    unreadable = {"body": "class Link { ## }", "content_type": "text/javascript"}
    guest.do(guest.page.route, "**/link.js", lambda route: route.fulfill(**unreadable))
    guest.reload()
    guest.reads("#old", "This browser is too old")
    guest.check("#phone", "to_be_hidden")
    guest.errors.clear()


def assert_accessible(guest):
    found = guest.do(Axe().run, guest.page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], each["nodes"][0]["html"]) for each in serious]


@pytest.mark.slow
@pytest.mark.parametrize("party", ["with a store"], indirect=True)
def test_a_host_types_the_code_and_downloads_the_scores_and_axe_finds_nothing(party, scan):
    guest = scan(is_let_in=False, path="/mistyped")
    for code in ("aaaaaa", f" {party.code.lower()}"):
        guest.do(guest.page.fill, "#code", code)
        guest.tap("#code-form button")
        if code == "aaaaaa":
            guest.reads("#wrong-code", "That is not tonight’s code.")
            guest.check("#code", "to_have_value", "AAAAAA")
            assert_accessible(guest)
    guest.check("#guest", "to_be_visible")
    guest.give_name("Ada")
    guest.tap("#help")
    guest.reads("#rules", "Be the first to get rid of")
    assert_accessible(guest)
    guest.tap("#rules button")
    guest.tap("#edit")
    assert_accessible(guest)

    downloads = []
    guest.do(guest.page.on, "download", lambda it: downloads.append(it.suggested_filename))
    guest.do(guest.page.eval_on_selector, "#scores button", "it => it.click()")
    eventually(lambda: (party.run(0.5), guest.do(guest.page.wait_for_timeout, 50)) and downloads)
    assert downloads[0].endswith(".csv")
    guest.tap("#later")
    assert_accessible(guest)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["race", "liars", "greedy", "yacht"])
def test_a_game_is_played_to_its_end_from_the_accessibility_tree_alone(party, scan, game):
    if game != "race":
        party.change_settings({"phones.enabled": True, "game.play": game})
        party.run(1)
    guest = scan("Ada")
    page, checked = guest.page, set()

    def listen():
        heard = heard_in(guest.do(page.locator("main").aria_snapshot))
        if party.phase == "race":
            guest.check("[name].next, .marked", "to_have_count", 0)
            assert not re.search("left|right|depot", heard.status, re.IGNORECASE)
        if (
            state := (party.phase == "result", bool(heard.dice and heard.buttons[1:]))
        ) not in checked:
            checked.add(state)
            assert_accessible(guest)
        return heard

    def press(name):
        guest.do(page.get_by_role("button", name=name, exact=True).dispatch_event, "click")

    pressed = " ".join(Listener(party, listen, press).play())
    wanted = {
        "race": "Roll.*(Pass|Depot)",
        "liars": "twos?|threes?|fours?",
        "greedy": "Stay.*Bank",
        "yacht": "Die 1.*Rolls left.*Yacht",
    }
    assert re.search(wanted[game], pressed)
    assert re.search("win|won", listen().status)


@pytest.mark.slow
def test_it_says_why_it_cannot_get_in(party, scan):
    guest = scan("Ada")
    party.power_off()
    party.run(1)
    guest.reload()
    guest.reads("#hint", "Waiting for the table")
    assert_accessible(guest)
    party.power_on()
    party.run(1)
    guest.check("#phone[data-seat]", "to_be_visible")
    with patch.object(phones, "MAX_PHONES", 1):
        newcomer = scan(is_let_in=False)
        newcomer.reads("#hint", "Too many phones")
    newcomer.check("#guest", "to_be_visible")
    for is_on in (False, True):
        party.change_settings({"phones.enabled": is_on})
        party.run(1)
    guest.reads("#hint", "Scan the table’s code")
    guest.check("[data-control]:visible", "to_have_count", 0)


@pytest.mark.slow
def test_when_the_wifi_goes_silent_it_says_so_within_three_seconds(scan):
    guest = scan("Ada")
    page = guest.page

    def fall_silent():
        page.clock.install()
        page.add_init_script(
            """const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
            Object.defineProperty(WebSocket.prototype, "onmessage", {
                set(take) { set.call(this, take && ((event) => window.isSilent || take(event))); },
            });"""
        )
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
        page.reload()
        page.locator("#phone[data-seat]").wait_for()
        page.evaluate("window.isSilent = true")
        page.clock.run_for(2999)
        assert "Reconnecting" in page.inner_text("#hint")
        page.evaluate("window.isSilent = false")
        page.clock.resume()

    with patch.object(messages, "PATIENCE_MS", PATIENCE_MS):
        guest.do(fall_silent)
        guest.reads("#hint", "You’re in!")


def test_a_roll_just_after_a_name_has_joined_does_not_leave_but_a_later_one_does(party, scan):
    guest = scan("Ada", script="window.now = 5000; performance.now = () => now")
    guest.check("#phone[data-joined]", "to_be_visible")
    with patch.object(party.room, "press", wraps=party.room.press) as press:
        guest.tap(ROLL)
        guest.tap("button[name=right]")
        until(guest, lambda: ("right", False) in [call.args[1:] for call in press.mock_calls])
    party.run(0.1)
    assert party.console.seated
    guest.do(guest.page.evaluate, "now += 1000")
    guest.tap(ROLL)
    until(guest, lambda: not party.console.seated)


def test_a_double_tap_presses_nothing_that_its_first_half_brought_under_the_finger(party, scan):
    guest = scan("Ada", script="window.now = 5000; performance.now = () => now")
    guest.check("#phone[data-joined]", "to_be_visible")
    page = guest.page

    def tap_at(box):
        guest.do(page.touchscreen.tap, box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    with patch.object(party.room, "choose") as choose:
        # The last is meant, since it comes later. A setting may be tapped as fast as one likes.
        for words, ms in (("Sound", 2000), ("Sound", 100), ("Turn off", 100), ("Later", 500)):
            show(guest, Panel("Menu", choices=(Choice(words, ()),)))
            guest.reads(".choice", words)
            guest.do(page.evaluate, f"now += {ms}")
            tap_at(guest.do(page.locator(".choice").bounding_box))
        until(guest, lambda: choose.call_args and choose.call_args.args[2] == "Later")
    assert [call.args[2] for call in choose.mock_calls] == ["Sound", "Sound", "Later"]

    guest.do(page.set_viewport_size, {"width": 320, "height": 568})
    guest.tap("#help")
    close = guest.do(page.locator("#rules button").bounding_box)
    assert close["y"] > guest.do(page.locator(ROLL).bounding_box)["y"] - close["height"] / 2
    with patch.object(party.room, "press") as press:
        tap_at(close)
        tap_at(close)
        guest.do(page.dispatch_event, "button[name=left]", "click")
        until(guest, lambda: ("left", False) in [call.args[1:] for call in press.mock_calls])
    assert press.call_count == 2

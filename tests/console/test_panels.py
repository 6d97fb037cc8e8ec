"""The console's panels: what they offer, to whom, and that it is what happens."""

from random import Random

import pytest

import dicetower.screens  # noqa: F401
from dicetower.console import commands
from dicetower.console.console import Console
from dicetower.console.inputs import START, Controls, PadArrived, PadGone, PadPressed
from dicetower.console.options import Options
from dicetower.console.pads import PhoneNews
from dicetower.console.randomness import RandomStreams
from dicetower.kit import tunes
from dicetower.kit.catalogue import installed
from dicetower.kit.panels import Wording, plain_text
from dicetower.kit.seats import Button

HOST, GUEST, THIRD = "phone host", "phone guest", "phone third"
NAMES = {HOST: "Ann", GUEST: "Bo", THIRD: "Cy"}
BO = Wording("en").name("Bo")


class Phones:
    """Three guests who have joined, on a console with no other pad."""

    def __init__(self, **options):
        random, self.now = RandomStreams.from_seed(1), 0
        self.console = Console(installed(), Options(**options), random, 0, Controls())
        self.step(PhoneNews(is_needed=False, is_in_use=True, needs_country=True))
        for pad, name in NAMES.items():
            self.step(PadArrived(pad, None, True), commands.NamePad(pad, name), ms=2000)
            if self.panel(pad).heading != "You’re in!":
                self.press(pad, Button.ROLL)

    def step(self, *inputs, ms=0):
        self.now += ms
        return self.console.step(self.now, inputs)

    def panel(self, pad, language="en"):
        return self.console.panel_for(pad, language)

    def press(self, pad, *buttons):
        for button in buttons:
            self.step(PadPressed(pad, button, True), PadPressed(pad, button, False))

    def tap(self, pad, *path, group=""):
        for words in path:
            out = self.step(commands.Choose(pad, group, words, "en"))
        return out

    def offers(self, pad):
        return {choice.words: choice.detail for choice in self.panel(pad).choices}


@pytest.fixture
def phones():
    return Phones()


@pytest.mark.parametrize("settings", [{}, {"length": "long"}, {"length": "party"}])
@pytest.mark.parametrize("play", ["race", "liars", "mix"])
def test_a_host_picks_any_game_with_one_tap_and_one_click(play, settings):
    def shelf(phones):
        return [each for each in phones.panel(HOST).choices if each.group == "Which game?"]

    titles = [each.words for each in shelf(Phones())]
    assert {"Liar’s dice", "Greedy pig", "Mix"} < set(titles)
    for title in titles:
        phones = Phones(play=play, game_settings=settings)
        assert phones.tap(HOST, title, group="Which game?").tunes in ([], [tunes.CLICK])
        assert phones.panel(GUEST).sentences[0].startswith(title)
        assert [each.words for each in shelf(phones)] == titles
        assert [each.words for each in shelf(phones) if each.is_current] == [title]


def test_the_menu_is_a_list_with_its_values(phones):
    phones.press(HOST, Button.DEPOT)
    assert phones.offers(HOST)["Bots on empty seats"] == "None"
    phones.tap(HOST, "Bots on empty seats", "Brightness", "Bots on empty seats")
    assert phones.offers(HOST)["Bots on empty seats"] == "2"
    assert (phones.console.options.bots, phones.console.options.brightness) == (2, 5)


def test_a_country_and_a_name_are_tapped(phones):
    phones.press(HOST, Button.DEPOT)
    phones.tap(HOST, "Wi-Fi country")
    phones.tap(HOST, "N", group="First letter of its code")
    phones.tap(HOST, "NZ", group="Country code")
    assert phones.console.options.country == "NZ"
    phones.tap(HOST, "Your name")
    phones.tap(HOST, "Delete", "D", "É", group="Letters")
    phones.press(HOST, Button.ROLL)
    assert phones.console.names[0] == "Andé"


def test_removing_a_guest_asks_first_and_a_double_tap_is_no_answer(phones):
    phones.press(HOST, Button.DEPOT)
    phones.tap(HOST, "Remove", BO, BO)
    assert phones.panel(HOST).heading == f"Remove ({BO})"
    phones.tap(HOST, "No")
    assert len(phones.console.seated) == 3
    phones.tap(HOST, BO, "Yes")
    assert list(phones.console.seated) == [1, 3]


def test_turning_off_asks_first(phones):
    phones.press(HOST, Button.DEPOT)
    phones.tap(HOST, "Turn off", "Turn off", "No", "Yes", "Turn off")
    assert not phones.console.turned_off
    phones.tap(HOST, "Yes")
    assert phones.console.turned_off
    assert plain_text(phones.panel(HOST)) == "Switched off"


def test_a_hold_of_start_warns_on_the_hosts_phone_and_does_nothing_on_a_guests(phones):
    phones.step(PadPressed(GUEST, START, True))
    phones.step(ms=5000)
    phones.step(PadPressed(GUEST, START, False), PadPressed(HOST, START, True))
    phones.step(ms=1000)
    assert (phones.panel(HOST).heading, phones.panel(HOST).start.words) == ("Turn off?", "Turn off")
    assert (phones.panel(GUEST).heading, phones.console.turned_off) == ("You’re in!", False)


def test_a_guest_is_offered_nothing_of_a_hosts_and_cannot_do_it(phones):
    games, options = phones.offers(HOST), phones.console.options
    shelf = [each for each in phones.panel(GUEST).choices if each.group != "New here?"]
    assert {(each.is_locked, each.presses) for each in shelf} == {(True, ())}
    assert phones.panel(GUEST).right is None
    phones.tap(GUEST, *games, group="Which game?")
    phones.press(GUEST, Button.RIGHT, Button.DEPOT)
    phones.press(HOST, Button.DEPOT)
    own = {"Practice", "Lesson", "Your name", "Handicap: slower dice", "Records"}
    assert set(phones.offers(GUEST)) == own
    for words in phones.offers(HOST).keys() - own:
        phones.tap(GUEST, words, "Yes")
    assert (phones.console.options, phones.console.turned_off) == (options, False)
    assert phones.panel(GUEST).heading == "Menu"


@pytest.mark.parametrize("item", ["Turn off", "Remove", "Wi-Fi country", "Take turns"])
def test_what_a_host_has_open_closes_when_another_phone_is_made_the_host(phones, item):
    phones.step(PadArrived("usb 1", None, True))
    phones.press(HOST, Button.DEPOT)
    phones.tap(HOST, item)
    assert phones.panel(HOST).heading not in ("Menu", "You’re in!")
    phones.press("usb 1", Button.DEPOT)
    phones.tap("usb 1", "Host", BO, "Yes")
    assert phones.panel(HOST).heading == "You’re in!"


def test_a_phone_says_when_a_bot_has_its_seat(phones):
    phones.press(HOST, START)
    phones.step(commands.SeatBot(2, "easy"), ms=100)
    panel = phones.panel(GUEST)
    assert (panel.heading, panel.roll.words) == ("A bot has this seat", "Take over")
    assert (panel.left, panel.start, phones.panel(HOST).start.words) == (None, None, "Pause")
    phones.press(GUEST, Button.ROLL)
    assert phones.panel(GUEST).heading != panel.heading


@pytest.mark.parametrize("seed", range(6))
def test_a_button_does_something_if_and_only_if_it_has_a_label(seed):
    random = Random(seed)
    phones = Phones(game_settings={"cards_to_win": 1}, play=["race", "mix", "liars"][seed % 3])
    console, gone = phones.console, set()

    def shown():
        return [console.view(screen) for screen in range(console.screens)]

    for _ in range(400):
        pad = random.choice([HOST, HOST, GUEST, THIRD])
        if console.match and random.random() < 0.1:  # Bots finish the game.
            phones.step(*(commands.SeatBot(seat, "quick") for seat in console.seated))
            while console.match and console.phase != "paused" and phones.now % 50_000:
                phones.step(ms=100)
        phones.step(ms=random.choice([100, 100, 500, 2100, 4100]))
        if random.random() < 0.03:
            phones.step(PadArrived(THIRD, None, True) if gone else PadGone(THIRD))
            gone ^= {THIRD}
        if pad in gone:
            continue
        if not (panel := phones.panel(pad)) or panel.heading == "Turn off":
            phones.press(pad, Button.LEFT)
            continue
        assert len({(each.group, each.words) for each in panel.choices}) == len(panel.choices)
        if panel.choices and random.random() < 0.5:
            choice = random.choice(panel.choices)
            phones.press(pad, *choice.presses[:-1])
            now_shown = phones.panel(pad)
            if choice.presses[-1:] == (Button.DEPOT,) and console.phase in ("lobby", "paused"):
                assert choice.words in (now_shown.depot.detail, now_shown.depot.words)
            phones.tap(pad, choice.words, group=choice.group)
            continue
        button = random.choice([*Button, START])
        label, before = getattr(panel, "start" if button is START else button.value), shown()
        seat = console.scene.people.seat_of(pad)
        is_own = type(console.view(seat)).__module__.startswith("dicetower.console")
        phones.press(pad, button)
        if button is START or (is_own and not panel.shows_frame):
            assert (shown() != before) == bool(label), (button, before[seat], panel)

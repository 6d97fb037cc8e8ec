"""Random presses, cables, bots and restarts. Wherever they lead, the screens tell the truth."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicetower.console import views
from dicetower.console.commands import SeatBot, StoreNews
from dicetower.console.console import Console
from dicetower.console.inputs import Controls
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.console.pads import PhoneNews
from dicetower.console.randomness import RandomStreams
from dicetower.console.saved import GivenUp, KnownGuest, SavedEvening, Score, StoreStatus
from dicetower.console.views import Item
from dicetower.games.yacht.teaching import PRACTICE_BUTTONS
from dicetower.kit.catalogue import installed
from dicetower.kit.seats import TOWER, Button
from dicetower.rules.events import GameBegan
from dicetower.wiring.sockets import SOCKETS, WIRED_SCREENS
from tests.console.promises import (
    PROMISES,
    Hands,
    check,
    is_asked,
    names_known,
    position_of,
)
from tests.screens.reading import words_on

PADS = frozenset(SOCKETS)
# How often each move is made: in the lobby, in a game, and anywhere else.
WEIGHTS = {
    "press": (4, 6, 4),
    "pick_from_a_menu": (6, 2, 0),
    "pick_any_item": (3, 0, 0),
    "fiddle": (0, 1, 2),
    "wait": (3, 4, 1),
    "tap_start": (2, 4, 12),
    "sit_down_and_start": (5, 0, 0),
    "hold_start": (0.5, 0.5, 0.5),
    "move_a_cable": (1, 4, 1),
    "add_a_bot": (0.5, 0.5, 0.5),
    "let_bots_play": (0, 5, 0),
    "cut_the_power": (0.5, 1, 0.5),
}


class Walk:
    def __init__(self, random, play="race"):
        self.random, self.streams = random, RandomStreams.from_seed(1)
        options = Options(play=play, names=("Ann", "", "Marianne", "", "", ""))
        self.hands = Hands(Console(installed(), options, self.streams, 0, Controls(pads=PADS)), 0)
        self.phrases, self.people = set(), {"Cy": KnownGuest("Cy")}
        self.evening = None
        self.cut_the_power()

    def go(self, steps):
        for _ in range(steps):
            phase, scene = self.hands.phase, self.hands.console.scene
            place = 0 if phase == "lobby" else 1 if scene.is_lively or phase == "paused" else 2
            (move,) = self.random.choices(list(WEIGHTS), [each[place] for each in WEIGHTS.values()])
            getattr(self, move)()
            self.check_promises()
            names = [name.casefold() for name in self.hands.console.names if name]
            assert len(names) == len({*names})
            self.find_the_lobby()
            if self.random.random() < 0.5:
                self.hands.wait(2000)
                self.forget()
                self.check_promises()

    def act(self, seat, button, ms=0):
        """Press, and see that nothing was lost unless the screen said that it would be."""
        hands = self.hands
        hands.wait(self.random.choice([1, 100, 300]))
        self.forget()
        saved, names = hands.console.saved_game, names_known(hands)
        view = hands.view(seat)
        said = words_on(view)
        hands.tap(seat, button, ms)
        if GivenUp() in hands.saves:
            assert (button, True) in [("depot", "Give up" in said), ("left", "◀ give up" in said)]
        for began in hands.told(GameBegan):
            if saved and (saved.game != "race" or began.position != position_of(saved)):
                assert (button, "The unfinished game will be lost." in said) == ("start", True)
        for lost in {*names} - {*names_known(hands)}:
            assert isinstance(view, views.PadName) or (button, "forget it" in said) == (
                "depot",
                True,
            ), lost
        self.forget()
        if hands.console.turned_off:
            self.cut_the_power()

    def forget(self):
        for each in self.hands.saves:
            if isinstance(each, KnownGuest):
                self.people[each.name] = each
            elif isinstance(each, SavedEvening):
                self.evening = each
        self.hands.events, self.hands.saves = [], []

    def plugged_in_seat(self):
        pads = sorted(self.hands.console.controls.pads)
        return self.random.choice(pads[:3] * 2 + pads) if pads else None

    def press(self):
        if seat := self.plugged_in_seat():
            self.act(seat, self.random.choice([*Button, "roll"]))

    def fiddle(self):
        """Stay with one pad, to get deep into whatever it shows."""
        seat = self.plugged_in_seat()
        for _ in range(6 if seat else 0):
            self.act(seat, self.random.choice(["roll", "left", "left", "depot", "depot"]))
            self.hands.wait(400)
            self.check_promises()

    def pick_from_a_menu(self):
        if seat := self.plugged_in_seat():
            self.act(seat, "depot")
            way = self.random.choice(["left", "right"])
            for _ in range(self.random.choice([0, 0, 1, 1, 2, 2, 3, 4, 5, 6])):
                self.act(seat, way)
            self.check_promises()
            self.act(seat, "depot")
            self.check_promises()
            if self.random.random() < 0.7:
                self.do_as_the_practice_says()
                self.fiddle()

    def pick_any_item(self):
        """Go straight to one of the items that are far down the menu, and use it."""
        seat, hands = self.plugged_in_seat(), self.hands
        item = self.random.choice(
            [Item.WAITING_LIST, Item.REMOVE, Item.FORGET, Item.FINALE, Item.COUNTRY, "free_roll"]
        )
        if not (seat and isinstance(hands.view(seat), views.PadLobby)):
            return
        hands.tap(seat, "depot")
        for _ in range(10):
            if getattr(hands.view(seat), "item", None) == item:
                for button in self.random.choice(
                    [["depot"] * 3, ["depot", "left", *["depot"] * 3]]
                ):
                    self.act(seat, button)
                    self.check_promises()
                break
            hands.tap(seat, "left")

    def do_as_the_practice_says(self):
        for seat in self.hands.console.controls.pads:
            while wanted := getattr(self.hands.view(seat), "wanted", None):
                self.act(seat, wanted)
                self.hands.wait(500)
                self.check_promises()
            for button in ("right", "roll", "depot") * hasattr(self.hands.view(seat), "step"):
                self.act(seat, button)
                self.check_promises()

    def wait(self):
        hands = self.hands
        saved, names = hands.console.saved_game, names_known(hands)
        hands.wait(self.random.choice([400, 1000, 2000, 4300, 4300, 31_000, 61_000, 200_000]))
        is_finished = any(isinstance(kept, Score) for kept in hands.saves)
        assert hands.console.saved_game or is_finished or not saved
        assert names_known(hands) == names
        self.forget()

    def tap_start(self):
        self.act(1, "start")

    def sit_down_and_start(self):
        for seat in sorted(self.hands.console.controls.pads)[: self.random.randint(1, 4)]:
            if seat not in self.hands.people:
                self.act(seat, "roll")
        self.tap_start()

    def hold_start(self):
        self.hands.wait(1, start=True)
        self.hands.wait(1000)
        self.check_phrases(TOWER, set())
        phase = self.hands.phase
        self.hands.wait(0, start=False)
        assert self.hands.phase == phase
        self.forget()
        if self.random.random() < 0.3:
            self.act(1, "start", 3000)

    def move_a_cable(self):
        pads = self.hands.console.controls.pads
        pulled = pads - {self.plugged_in_seat()}
        self.hands.wait(1, pads=self.random.choice([*[pulled, PADS] * 4, frozenset()]))
        self.forget()

    def add_a_bot(self):
        self.hands.step(SeatBot(self.random.choice(SOCKETS), "quick"))
        self.hands.wait(1)
        self.forget()

    def let_bots_play(self):
        """Get as far as a later phase of a game, and then have people take the seats again."""
        hands = self.hands
        if not hands.console.scene.is_lively:
            return
        people = hands.people
        goal = self.random.choice(["stop", "last_rolls", "award", "result"])
        for seat in people:
            hands.step(SeatBot(seat, "perfect"))
        while hands.phase != goal and hands.console.scene.is_lively:
            hands.wait(250)
        if hands.console.scene.is_lively:
            for seat in people & hands.console.controls.pads:
                hands.tap(seat, "roll")
        self.forget()

    def cut_the_power(self):
        old = self.hands.console
        self.forget()
        controls = Controls(pads=old.controls.pads)
        console = Console(
            old.games, old.options, self.streams, 0, controls, old.saved_game, evening=self.evening
        )
        self.hands = Hands(console, 0)
        self.hands.step(StoreNews(StoreStatus(people=tuple(self.people.values()))))
        self.hands.step(PhoneNews(is_needed=False, is_in_use=False, needs_country=True))

    def check_promises(self):
        tried = set()
        for screen in WIRED_SCREENS:
            # The lobby's pads are all much alike, and each makes many promises.
            if (
                not isinstance(self.hands.view(screen), views.PadLobby)
                or self.random.random() < 0.2
            ):
                self.check_phrases(screen, tried)

    def check_phrases(self, screen, tried):
        view = self.hands.view(screen)
        on_screen = [] if type(view).__name__ == "Lesson" else words_on(view)  # arrows are pictures
        for phrase in on_screen:
            self.phrases.add(phrase)
            check(self.hands, phrase, screen, tried)

    def find_the_lobby(self):
        """Do what someone would who wants the lobby, with the pads that there are."""
        hands = self.hands.copy()
        for _ in range(25):
            hands.wait(2000)
            pads = {seat: hands.view(seat) for seat in sorted(hands.console.controls.pads)}
            if hands.phase == "lobby":
                return
            if hands.phase == "result" and not pads:
                hands.wait(120_000)
            elif hands.console.scene.is_lively and pads.keys().isdisjoint(hands.console.seated):
                while hands.console.scene.is_lively:  # a game between bots ends by itself
                    hands.wait(1000)
            else:
                hands.tap(*way_out(pads))
        raise AssertionError(f"There is no way out of {hands.phase}.")


def way_out(pads):
    for seat, view in pads.items():
        match view:
            case views.PadMenu(item):
                return seat, "depot" if item in (Item.GIVE_UP, Item.REALLY_GIVE_UP) else "left"
            case views.PadName() | views.PadNames():
                return seat, "roll"
            case views.PadResult(is_mix=True):
                return seat, "depot"
            case views.PadPaused():
                return seat, "depot"
            case views.PadResult() | views.NewGameQuestion() | views.Champion():
                return seat, "roll"
    if pads and all(isinstance(view, views.PadLobby) and not view.player for view in pads.values()):
        return min(pads), "roll"  # After a game between bots, someone must join to have a say.
    return 1, "start"


@pytest.mark.slow
@settings(max_examples=10)
@given(st.integers(0, 2**32))
def test_any_evening(seed):
    Walk(Random(seed)).go(40)


@pytest.mark.slow
@pytest.mark.parametrize("play", ["liars", "greedy", "yacht", "mix"])
@settings(max_examples=5)
@given(st.integers(0, 2**32))
def test_any_evening_of_the_other_games(play, seed):
    Walk(Random(seed), play).go(40)


def crowded_evening(walk):
    """There are more guests than pads, and one of them never takes a card."""
    hands = walk.hands
    hands.wait(1, pads=frozenset({3}))
    hands.console.scene.people.wait_or_not("Bo", Output(), waits=True)
    hands.step(SeatBot(1, "perfect"))
    hands.tap(3, "roll")
    for _ in range(6):
        hands.tap(1, "start")
        while hands.console.scene.is_lively:
            hands.wait(500)
        hands.wait(4000)
        walk.forget()
        walk.check_promises()
        if is_asked(hands.view(3)):
            break
        hands.tap(3, "left")  # Bo is not here.
    return walk


def yacht_evening(walk):
    """Chance seldom gets to the end of Yacht's practice, or holds all five dice."""
    hands = walk.hands

    def press(*buttons):
        for button in buttons:
            hands.tap(1, button)
            hands.wait(1000)
            walk.forget()
            walk.check_promises()

    press("roll", "depot")
    while hands.view(1).item is not views.Item.PRACTICE:
        hands.tap(1, "right")
    press("depot", *PRACTICE_BUTTONS, "start", "start")
    press("roll", *["depot", "right"] * 5, "depot", "depot", "depot", "roll")
    return walk


@pytest.mark.slow
def test_seeded_evenings_meet_every_promise():
    unmet = {phrase for phrase, promises in PROMISES.items() if promises}
    unmet -= crowded_evening(Walk(Random(0))).phrases
    unmet -= yacht_evening(Walk(Random(0), "yacht")).phrases
    for seed in range(200):
        walk = Walk(Random(seed), ("race", "liars", "race", "greedy", "race", "mix")[seed % 6])
        walk.go(40)
        if not (unmet := unmet - walk.phrases):
            break
    assert unmet == set()

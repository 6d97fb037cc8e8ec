"""Wherever a random evening leads, each button and choice does what its label says."""

import re
from collections import Counter
from random import Random

import pytest

import dicetower.screens  # noqa: F401  (It draws and describes the views.)
from dicetower.console import views
from dicetower.console.commands import Choose
from dicetower.console.inputs import wired_pad
from dicetower.kit import panels
from dicetower.kit.events import GameEnded, Pressed
from dicetower.kit.log import to_record
from dicetower.kit.panels import Choice, has_panel
from dicetower.kit.seats import BUTTONS, Button
from dicetower_host.sim.log_reader import Line
from dicetower_host.sim.replay import replay
from tests.console.labels import CHOICES, EFFECTS, panel, pattern_of
from tests.console.promises import Trial
from tests.console.test_any_evening import Walk, crowded_evening, yacht_evening

TRIES = 2  # of each button and choice, among panels that offer the same
# Any press shows that someone is there: it ends the lobby's slides, and restarts a turn's time.
WAKING = re.compile(r"(seconds_left|is_late|is_absent)'?[=:] ?\w+")
UNSEEN = ("Stay in", r"Bank \d+", "Here I am")  # A secret choice, or only waking.


def state(hands):
    console = hands.console
    shown = WAKING.sub("", repr([hands.view(screen) for screen in range(console.screens)]))
    events = [event for _, event in hands.events if not isinstance(event, Pressed)]
    return shown, events, console.snapshot, console.options, console.saved_game, console.names


class LabelWalk(Walk):
    """The same walk, which also taps choices, and tries panels in place of the screens' words."""

    def __init__(self, random, play, tried):
        super().__init__(random, play)
        self.tried, self.kept = tried, set()

    def press(self):
        seat = self.plugged_in_seat()
        if seat and (choices := panel(self.hands, seat).choices) and self.random.random() < 0.5:
            tap(self.hands, seat, self.random.choice(choices))
            self.forget()
        else:
            super().press()
        if self.hands.console.turned_off:
            self.cut_the_power()

    def find_the_lobby(self):
        pass

    def check_promises(self):
        hands = self.hands
        assert all(has_panel(hands.view(screen)) for screen in range(hands.console.screens))
        for seat in sorted(hands.console.controls.pads):
            view, shown = hands.view(seat), panel(hands, seat)
            labels = {**{button: shown.label(button) for button in BUTTONS}, "start": shown.start}
            offered = (hands.phase, type(view), *(each and each[::4] for each in labels.values()))
            for button, label in labels.items():
                if self.is_due(offered, button, getattr(view, "item", None)):
                    self.try_button(hands, seat, button, label)
            for choice in self.random.sample(shown.choices, min(len(shown.choices), 12)):
                if self.is_due(offered, choice.group, choice.words):
                    self.try_choice(seat, choice)

    def is_due(self, *case):
        self.tried[case] += 1
        return self.tried[case] <= TRIES or self.random.random() < 0.01

    def try_button(self, hands, seat, button, label):
        after, woken, view = afresh(hands), only_woken(hands), hands.view(seat)
        after.tap(seat, button)
        case = (button, label, seat, view)
        if isinstance(view, views.PadService | views.Pattern) and button != "start":
            assert label.words.lower() == button  # A test of the pads only names their buttons.
        elif label and not label.is_waiting:
            pattern = pattern_of(label)
            assert pattern in UNSEEN or state(after) != state(woken), ("It does nothing", *case)
            assert EFFECTS[pattern](Trial(hands, after, seat), label), ("It is untrue", *case)
            self.kept.add(pattern)
        else:
            assert state(after) == state(woken), ("It needs a label", *case)

    def try_choice(self, seat, choice):
        tapped, pressed = afresh(self.hands), afresh(self.hands)
        tap(tapped, seat, choice)
        if not choice.presses:  # It only keeps its place in the list.
            assert state(tapped) == state(only_woken(self.hands))
            return
        *moves, last = choice.presses
        for button in moves:
            pressed.tap(seat, button)
        case = (choice, seat, self.hands.view(seat))
        if is_kept := CHOICES.get(choice.group) or CHOICES.get(choice.words):
            assert is_kept(Trial(self.hands, tapped, seat), choice), case
        else:
            label = panel(pressed, seat).label(last)
            assert choice.words in (label.words, label.detail), case
            self.try_button(pressed, seat, last, label)
        pressed.tap(seat, last)
        assert state(tapped) == state(pressed), case
        self.kept |= {choice.group, choice.words}


def afresh(hands):
    copy = hands.copy()
    copy.events, copy.saves = [], []
    return copy


def only_woken(hands):
    woken = afresh(hands)
    woken.console.scene.touched_at = woken.now
    woken.step()
    return woken


def tap(hands, seat, choice):
    hands.step(Choose(wired_pad(seat), choice.group, choice.words, "en"))


def walks(seeds):
    tried = Counter()
    yield crowded_evening(LabelWalk(Random(0), "race", tried))
    yield yacht_evening(LabelWalk(Random(0), "yacht", tried))
    for seed in seeds:
        play = ("race", "liars", "race", "greedy", "race", "mix")[seed % 6]
        walk = LabelWalk(Random(seed), play, tried)
        walk.go(40)
        yield walk


@pytest.mark.slow
def test_every_button_and_choice_does_what_it_says():
    unmet = {*EFFECTS, *CHOICES}
    for walk in walks(range(100)):
        if not (unmet := unmet - walk.kept):
            break
    assert unmet == set()


@pytest.mark.parametrize(
    ("wrong", "complaint"),
    [
        (lambda right: right._replace(depot=None), "It needs a label"),
        (lambda right: right._replace(roll=right.depot, depot=right.roll), "It is untrue"),
        (lambda right: right._replace(choices=(Choice("Records", (Button.DEPOT,)),)), "Records"),
    ],
)
def test_a_wrong_label_is_found(wrong, complaint, monkeypatch):
    describe = panels._DESCRIPTIONS[views.PadLobby]
    monkeypatch.setitem(panels._DESCRIPTIONS, views.PadLobby, lambda *both: wrong(describe(*both)))
    with pytest.raises(AssertionError, match=complaint):
        LabelWalk(Random(0), "race", Counter()).check_promises()


@pytest.mark.parametrize("seed", range(3))
def test_a_game_of_taps_replays_from_its_log(seed):
    """Liar's dice is the logged game that has choices."""
    random = Random(seed)
    hands = Walk(random, "liars").hands
    for seat, button in ((1, "roll"), (2, "roll"), (4, "roll"), (1, "start")):
        hands.tap(seat, button)
    while not hands.told(GameEnded):
        assert hands.now < 10**7
        hands.wait(700)
        for seat in (1, 2, 4):
            shown = panel(hands, seat)
            if shown.depot and random.random() < 0.2:
                hands.tap(seat, "depot")
            elif shown.choices:
                tap(hands, seat, random.choice(shown.choices))
    assert sum(len(each.presses) > 2 for each in hands.told(Pressed)) > 10
    assert (
        replay([Line(n, to_record(*timed)) for n, timed in enumerate(hands.events)]) == hands.events
    )


def test_a_menu_stops_offering_a_list_that_has_emptied():
    walk = LabelWalk(Random(0), "race", Counter())
    hands = walk.hands
    for seat, button in ((1, "roll"), (2, "roll"), (1, "depot")):
        hands.tap(seat, button)
    while hands.view(1).item is not views.Item.REMOVE:
        hands.tap(1, "right")
    assert panel(hands, 1).depot.words == "Choose"
    hands.wait(5000)
    hands.tap(2, "roll")
    assert panel(hands, 1).depot.words == "Back"
    walk.check_promises()

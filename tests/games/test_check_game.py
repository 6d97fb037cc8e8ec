"""The public helper passes our games and the example, and fails a game with each kind of fault."""

import random
from dataclasses import replace
from itertools import islice

import pytest

from dicetower.console.options import Options
from dicetower.games import greedy, liars, race, yacht
from dicetower.kit import panels
from dicetower.kit.events import GameLost
from dicetower.kit.game import Outcome, Progress
from dicetower.kit.panels import Choice, Die, Label, Panel
from dicetower.kit.seats import Button
from dicetower.kit.views import phrase
from dicetower.kit.walkthrough import Walkthrough
from dicetower_host import panel_checks, testing
from dicetower_host.sim.autoplay import fast_games
from dicetower_host.testing import check_game
from tests.games.example import dragon, stopwatch


@pytest.mark.slow
@pytest.mark.parametrize("game", [race.GAME, liars.GAME, greedy.GAME], ids=lambda game: game.id)
def test_our_games_pass(game):
    check_game(game, games=30)


@pytest.mark.slow
def test_yacht_passes():
    check_game(yacht.GAME, games=5)


def test_the_example_passes():
    check_game(stopwatch.GAME)


class Endless(stopwatch.Stopwatch):
    def end_round(self, ms):
        self.times = {}
        return super().end_round(ms)


class OwnDice(stopwatch.Stopwatch):
    chance = random.Random(1)

    def begin_round(self, ms):
        self.dice = self.chance
        return super().begin_round(ms)


class Forgetful(stopwatch.Stopwatch):
    def __init__(self, setup):
        super().__init__(setup._replace(checkpoint=None))


class Uncounted(stopwatch.Stopwatch):
    def begin_round(self, ms):
        self.deals += 1
        return super().begin_round(ms)


class HeadStart(stopwatch.Stopwatch):
    def __init__(self, setup):
        super().__init__(setup)
        self.points[setup.seats[0]] += not setup.checkpoint


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"start": Endless}, "has not ended"),
        ({"start": OwnDice}, "does not replay"),
        ({"start": Forgetful}, "does not resume"),
        ({"progress": lambda saved: Progress(1, {})}, "misreads"),
        ({"start": Uncounted}, "counts afresh"),
        ({"start": HeadStart}, "favours a seat"),
        ({"goal": lambda _: phrase("Count the seconds in your head, and press")}, "does not fit"),
        ({"id": "Stop watch"}, "would not load"),
        ({"rules": lambda _: ["Count."]}, "rules are faulty.*`phrase`"),
        ({"rules": lambda _: [phrase("{a} or {b}", a=1)]}, "rules are faulty.*'b'"),
    ],
)
def test_a_faulty_game_fails(change, complaint, monkeypatch):
    monkeypatch.setattr(testing, "LONGEST_MS", 400_000)
    with pytest.raises(AssertionError, match=complaint):
        check_game(replace(stopwatch.GAME, **change))


STOP = Choice("Stop", (Button.ROLL,))


def stoppable(choice):
    return lambda _, view: Panel(
        "", choices=(choice,) * (view.is_running and view.stopped_ms is None)
    )


@pytest.mark.parametrize(
    ("describe", "complaint"),
    [
        (lambda _, view: Panel(view.seconds), "Watch on the tower at 0 ms .* `heading` has 0"),
        (lambda _, view: Panel("", "Count!"), "`sentences` has 'Count!', which is no tuple"),
        (lambda _, view: Panel("", dice=(Die(3),)), "`face` has 3"),
        (
            lambda _, view: Panel("", roll=Label(view.stopped_ms or "")),
            r"on seat \d at [1-9]\d* ms",
        ),
        (lambda _, view: Panel({"en": "", "fr": ""}[_.language]), "faulty in de"),
        (lambda _, view: Panel("", choices=(STOP, STOP)), "the same words"),
        (stoppable(STOP._replace(words="o" * 121)), "over 120"),
        (stoppable(STOP._replace(presses=(Button.LEFT,))), "“Stop” of Watch on seat 5 .* nothing"),
        (lambda _, view: Panel(str(view.seconds)), "tower at 3000 ms tells what its picture hides"),
    ],
)
def test_a_faulty_panel_fails(describe, complaint, monkeypatch):
    monkeypatch.setitem(panels._DESCRIPTIONS, stopwatch.Watch, describe)
    with pytest.raises(AssertionError, match=complaint):
        check_game(with_a_secret_time(monkeypatch), games=0)


def test_a_sound_panel_passes(monkeypatch):
    monkeypatch.setitem(panels._DESCRIPTIONS, stopwatch.Watch, stoppable(STOP))
    check_game(with_a_secret_time(monkeypatch), games=0)


def with_a_secret_time(monkeypatch):
    """The seconds are in each view, but no picture shows them."""
    monkeypatch.setattr(panel_checks, "draw", lambda view: view.is_running)
    return replace(stopwatch.GAME, private_screens=range(1, 7))


@pytest.mark.slow
def test_the_dice_example_passes_and_is_sometimes_lost_by_everyone():
    check_game(dragon.GAME)
    games = fast_games(dict.fromkeys((1, 2, 3), "steady"), Options(), 1, dragon.GAME)
    assert 5 < sum(type(log[-1][1]) is GameLost for log in islice(games, 100)) < 50


def ending_with(**fields):
    class Ending(stopwatch.Stopwatch):
        def end_round(self, ms):
            self.points = dict.fromkeys(self.points, -3)
            self.outcome = Outcome(**{"winners": ()} | fields)
            self.next_due += 100_000
            return stopwatch.Effects()

    return {"start": Ending, "progress": None}


def practice(*seconds):
    steps = [(stopwatch.Watch(each, True, None, ()), Button.LEFT) for each in seconds]
    return {"practice": lambda setup: Walkthrough(steps)}


class Leaky(stopwatch.Stopwatch):
    """Screen 0 gets the last seat's view, as an index of -1 gives it."""

    def view(self, screen, players, count):
        return stopwatch.Watch(self.seconds * (screen or max(players)), True, None, ())


class Tumbling(stopwatch.Stopwatch):
    """A roll tumbles for 400 ms, with no new prompt and no `busy_ms`. Then `depot` keeps it."""

    is_stale = False

    def __init__(self, setup):
        super().__init__(setup)
        self.prompt, self.next_due, self.rolled, self.ms = "roll", 30_000, {}, 0

    def step(self, ms, presses):
        self.ms = ms if presses or not self.is_stale else self.ms
        for seat, button in presses:
            if button is Button.ROLL:
                self.rolled.setdefault(seat, ms)
            elif button is Button.DEPOT and ms >= self.rolled.get(seat, ms) + 400:
                self.points[seat] = 1
        if ms >= self.next_due or all(self.points.values()):
            self.outcome, self.next_due = Outcome(tuple(self.points)), ms + 1
        return stopwatch.Effects()

    def view(self, screen, players, count):
        is_tumbling = 0 <= self.ms - self.rolled.get(screen, -400) < 400
        return stopwatch.Watch(self.points.get(screen), is_tumbling, self.rolled.get(screen), ())


class Stale(Tumbling):
    is_stale = True


def patient(view):
    if view.is_running or view.seconds:
        return None
    return 100, Button.ROLL if view.stopped_ms is None else Button.DEPOT


PATIENT = {"bots": {"steady": lambda random: patient}, "progress": None}


def test_a_bot_that_saw_dice_in_the_air_looks_again():
    game = replace(stopwatch.GAME, start=Tumbling, **PATIENT)
    ms, _ = next(fast_games({1: "steady", 2: "steady"}, Options(), 1, game))[-1]
    assert ms < 1500


@pytest.mark.parametrize("change", [ending_with(), practice(1, 2), {"start": Tumbling, **PATIENT}])
def test_a_sound_game_passes(change):
    check_game(replace(stopwatch.GAME, **change), games=0)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"practice": lambda _: 1 / 0}, r"(?s)practice on seat 1 .* ZeroDiv.*check_game.py., line"),
        (practice(1, 2, 3, 10**30), r"does not fit, in the practice's Watch on seat 1 at \d+ ms"),
        (ending_with(stats={5: {"best": None}}), "'best': None for seat 5, which the store would"),
        (ending_with(stats={6: {"mean": float("nan")}}), "which the store would drop"),
        (ending_with(stats={"sixes": {5: 1}}), "Key them by seat"),
        (ending_with(evening_points={5: 1}), "`evening_points` for seat 6"),
        (ending_with(winners=(9,)), "only seats that are still in"),
        (
            {"start": Leaky, "private_screens": range(1, 7)},
            r"Watch on the tower at \d+ ms is the private view of seat 6",
        ),
        ({"start": Stale, **PATIENT}, r"bot hangs on Watch on seat 1 at \d+ ms"),
    ],
)
def test_a_failure_says_where(change, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_game(replace(stopwatch.GAME, **change), games=0)

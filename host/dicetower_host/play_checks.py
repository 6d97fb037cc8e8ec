"""The part of `check_game` that is about the practice, the outcome and bots that do not act."""

import math
from collections.abc import Iterator, Mapping
from random import Random

from dicetower.console.bots import Bots
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.kit import tunes
from dicetower.kit.game import Game, Outcome
from dicetower.kit.seats import BUTTONS, SEATS, TOWER, Press, Seat
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player, View
from dicetower_host.failures import failing_as, place, require
from dicetower_host.panel_checks import check_panel
from dicetower_host.sim.autoplay import LONGEST_GAME_MS

PRACTICE_PRESSES = 1500
LONGEST_STALL_MS = 3000  # for which a game may wait for bots that have no plan


def practice_views(game: Game, seat: Seat) -> Iterator[tuple[View, str]]:
    """Press at random, and yield each view with its place.

    `roll` often closes a practice, so it is pressed rarely on a view where it has done that.
    """
    random, practice, ms = Random(0), None, 0
    closing, seen = set[View](), set[View]()
    for _ in range(PRACTICE_PRESSES if game.practice else 0):
        with failing_as(f"The practice on seat {seat} fails at {ms} ms"):
            if game.practice and not practice:
                practice, ms = game.practice(Options().setup(game, (seat,), random)), 0
            assert practice
            view = practice.view(ms)
            button = random.choice(
                BUTTONS[1:] if view in closing and random.random() < 0.95 else BUTTONS
            )
            if effects := practice.press(button, ms):
                list(map(tunes.playable, effects.tunes))
            else:
                practice = None
                closing.add(view)
        if view not in seen:
            seen.add(view)
            yield view, (where := f"the practice's {place(view, seat, ms)}")
            check_panel(view, where)
        ms += random.choice((50, 300, 1500))


def check_outcome(outcome: Outcome, points: Mapping[Seat, int], ms: int) -> None:
    """The store drops a score that it cannot hold, and the game with it."""
    at = f"The outcome at {ms} ms"
    require(
        set(outcome.winners) <= set(points),
        f"{at} has the winners {outcome.winners}. Give only seats that are still in `points`.",
    )
    require(
        set(outcome.stats) <= set(SEATS),
        f"{at} has stats that the store would drop. Key them by seat: {{1: {{'sixes': 2}}}}.",
    )
    require(
        _is_whole(outcome.rounds) and outcome.rounds >= 0,
        f"{at} has {outcome.rounds!r} rounds. Give a whole number from 0 up.",
    )
    for seat, count in points.items():
        require(
            _is_whole(count), f"{at} leaves seat {seat} with {count!r} points. Keep them whole."
        )
        require(
            not outcome.evening_points or _is_number(outcome.evening_points.get(seat)),
            f"{at} has no number in `evening_points` for seat {seat}. Give one for every seat.",
        )
        for stat, value in outcome.stats.get(seat, {}).items():
            require(
                isinstance(stat, str) and _is_number(value),
                f"{at} has the stat {stat!r}: {value!r} for seat {seat}, which the store would "
                "drop. Name each stat with text, and give it a number or leave it out.",
            )


def _is_whole(value: object) -> bool:
    return type(value) is int and abs(value) < 2**63


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < math.inf


class TowerWatcher:
    """Finds a tower that shows the view of one private pad, where the others have their own.

    A pad with nothing to hide may rightly look like the tower. So it is a leak only if what sets
    that pad apart keeps changing. Two seats are too few to tell.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._shown: dict[tuple[type[View], str], set[object]] = {}

    def look(self, views: Mapping[int, View]) -> None:
        match, tower = self._match, views[TOWER]
        pads = {s: views[s] for s in match.play.still_in if type(views[s]) is type(tower)}
        alike = [seat for seat, view in pads.items() if view == tower]
        if len(pads) < 3 or len(alike) != 1 or alike[0] not in match.game.private_screens:
            return
        for field, value in vars(tower).items():
            if sum(getattr(view, field) == value for view in pads.values()) == 1:
                (values := self._shown.setdefault((type(tower), field), set())).add(value)
                require(
                    len(values) < 3,
                    f"{place(tower, TOWER, match.played)} is the private view of seat {alike[0]}, "
                    f"with its `{field}`. Screen 0 is the tower, which everyone sees: give it a "
                    "view with no secrets.",
                )


def check_bots_act(game: Game, seats: tuple[Seat, ...], level: str) -> None:
    """Find a game that waits for a bot with no plan, even if a time-out would then move it on."""
    random, out = Random(0), Output()
    match = Match.begin(game, Options().setup(game, seats, random), 0, out)
    bots, play = Bots(match, dict.fromkeys(seats, level), random), match.play
    changes, changed_at = match.changes, 0
    while not match.is_over:
        with failing_as(f"A game between {level} bots fails at {match.played} ms"):
            match.press(bots.presses(match.now), random, out)
        if match.changes != changes or len(bots.idle) < len(play.points):
            changes, changed_at = match.changes, match.now
        elif match.now - changed_at >= LONGEST_STALL_MS:
            _check_nothing_is_asked(match, bots.idle, level, changed_at)
            changes, changed_at = match.changes, NEVER
        due = min(match.next_due, bots.next_due)
        require(
            match.is_over or due < LONGEST_GAME_MS,
            f"A game between {level} bots does not end. At {match.played} ms its prompt is "
            f"{play.prompt!r}, and these bots do nothing: {bots.idle}. They must act whenever it "
            "waits for them, and it must set its `outcome`.",
        )
        with failing_as(f"A game between {level} bots fails at {due} ms"):
            match.advance(match.now if match.is_over else due, out)


def _check_nothing_is_asked(match: Match, idle: Mapping[Seat, object], level: str, ms: int) -> None:
    play = match.play
    for seat, sight in idle.items():
        for button in BUTTONS if sight and seat in play.points else ():
            players = {each: Player(each, points) for each, points in play.points.items()}
            before = (view := play.view(seat, players, None), play.next_due)
            match.press([Press(seat, button)], Random(0), Output())
            require(
                before == (play.view(seat, players, None), play.next_due),
                f"The {level} bot hangs on {place(view, seat, ms)}: it returns None for {sight}, "
                f"though `{button}` would act. If that view is stale, make it from the time of the "
                "latest `step`. If the seat should wait, set `prompt` to None, or return None "
                "from `sight`.",
            )

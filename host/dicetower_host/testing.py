"""`check_game`: one call that tests a game as the console will play it.

def test_my_game():
    check_game(GAME)
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

import dicetower.screens  # noqa: F401  (It draws the console's own views.)
from dicetower.console.honours import honours
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.console.views import NextGame
from dicetower.kit import catalogue
from dicetower.kit.checks import Json
from dicetower.kit.drawing.canvas import Canvas
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.errors import Problem
from dicetower.kit.events import Timed
from dicetower.kit.game import BOT_LEVELS, Game
from dicetower.kit.log import to_line
from dicetower.kit.own_formats import GameWithOwnFormats
from dicetower.kit.seats import BUTTONS, SEATS, TOWER, USUAL_SEATS, Press, Seat
from dicetower.kit.stage.stage import Stage, has_stage
from dicetower.kit.views import Player, View
from dicetower_host.failures import failing_as, place, require
from dicetower_host.panel_checks import PanelWatcher, check_panel, check_rules, check_secrets
from dicetower_host.play_checks import (
    TowerWatcher,
    check_bots_act,
    check_outcome,
    practice_views,
)
from dicetower_host.sim.autoplay import GameLog, fast_games, outright_winners
from dicetower_host.sim.chi_squared import LIMITS, chi_squared
from dicetower_host.sim.log_reader import Differs, Line
from dicetower_host.sim.replay import replay
from dicetower_host.stage_checks import check_stage

LONGEST_MS = 60 * 60_000  # of random presses
LONGEST_CHECKPOINT = 16_384  # characters; a longer one slows each save
MOST_VIEWS = 400  # that are drawn, of each kind
NAMES = ("WWWWWWWW", "", "Zoé")  # the widest, none, and one with an accent


class _Played(NamedTuple):
    events: list[Timed]
    checkpoints: list[tuple[Json, dict[Seat, int], int]]  # with the points and the deals by then
    views: dict[View, str]  # with where each was seen


def check_game(game: Game, games: int = 200) -> None:
    """Raise AssertionError unless it ends, resumes, replays, is fair, and fits its text.

    Its practice, panels, rules and stage are checked too, if it has any. A failure says where.

    Everything is seeded, so the verdict is always the same. `games` is how many the bots play at
    each size of table. More of them find a smaller bias.
    """
    __tracebackhide__ = True
    try:
        if not isinstance(game, GameWithOwnFormats):  # The race's settings have no prefix.
            catalogue.check_description(game)
    except ValueError as error:
        raise AssertionError(f"The console would not load this game: {error}.") from None
    require(not game.is_open, "An open game has no end, so there is nothing here to check.")
    sizes = sorted({game.least_players, game.most_players})
    table = SEATS[: max(game.most_players, len(USUAL_SEATS))]
    goal = game.goal(game.setting_values({}))
    views: dict[View, str] = {NextGame(game.name, goal, True, True): "its name or its goal"}
    views |= {view: f"the lesson {type(view).__name__}" for view in (*game.lessons, *game.lore)}
    check_rules(game)
    for view, where in views.items():
        check_panel(view, where)
        if has_stage(view):
            check_stage(view, Stage(), where)
    views |= practice_views(game, table[0])
    for seed, size in enumerate(sizes * 2):
        played = _play_at_random(game, table[-size:], seed, has_a_leaver=seed >= len(sizes))
        _check_replay(game, played.events)
        with failing_as("It fails to carry on from a checkpoint"):
            _check_resuming(game, played, seed)
        views = played.views | views
    _check_text(views)
    check_secrets(game)
    for size, level in zip(sizes[:1] * 2 + sizes, cycle(BOT_LEVELS)):
        check_bots_act(game, table[:size], level)
    for size in sizes:
        _check_fairness(game, table[:size], games)
    for level in BOT_LEVELS:
        _check_replay(game, next(_bots_games(game, table[: sizes[0]], level)))


def _play_at_random(
    game: Game, seats: tuple[Seat, ...], seed: int, has_a_leaver: bool, saved: Json | None = None
) -> _Played:
    """Press anything at any time, with ties, pauses, and steps in between as a console makes."""
    random, out = Random(seed), Output()
    setup = Options().setup(game, seats, Random(seed))._replace(checkpoint=saved)
    with failing_as(f"It fails to start with the seats {seats}"):
        match, played = Match.begin(game, setup, 0, out), _Played(out.events, [], {})
        play = match.play
    try:
        _press_to_the_end(match, played, out, random, seed, has_a_leaver)
    except Exception:
        left = "".join(
            f", after seat {s} has left (see `Play.leave`)" for s in seats if s not in play.points
        )
        with failing_as(
            f"It fails at {match.played} ms, with the seats {tuple(play.points)}{left}"
        ):
            raise
    assert play.outcome
    check_outcome(play.outcome, play.points, match.played)
    with failing_as("Its feats are faulty"):
        for honour in honours(game.feats, {s: Player(s) for s in play.points}, play.outcome):
            played.views[honour] = "an honour"
    return played


def _press_to_the_end(
    match: Match, played: _Played, out: Output, random: Random, seed: int, has_a_leaver: bool
) -> None:
    game, play, seats = match.game, match.play, tuple(match.play.points)
    checkpoints, panels, tower = -1, PanelWatcher(match, out), TowerWatcher(match)
    next_stage = 0
    while not match.is_finished:
        require(
            match.now < LONGEST_MS,
            f"It has not ended after an hour of random presses, with the seats {seats}. "
            "Set its `outcome` at last, however badly it is played.",
        )
        if game.progress and match.checkpoints != checkpoints and not match.is_over:
            checkpoints = match.checkpoints
            played.checkpoints.append(
                (_as_stored(play.checkpoint()), dict(play.points), play.deals)
            )
        players = {s: Player(s, n, name=NAMES[(s + seed) % 3]) for s, n in play.points.items()}
        screen = random.choice([TOWER, *players])
        view = play.view(screen, players, match.count)
        where = place(view, screen, match.played)
        with failing_as(f"{where} must hold tuples, and no list, set or dict"):
            played.views.setdefault(view, where)
        tower.look(panels.look(players))
        if has_stage(play) and match.changes >= next_stage:
            # Each change at first, and ever fewer of them in a long game.
            next_stage = match.changes + 1 + match.changes // 60
            on_tv = () if game.private_screens else seats[::2]
            like = Stage("en", match.played, 0, players, on_tv, match.count)
            check_stage(play, like, f"{len(players)} players at {match.played} ms")
        match.advance(match.now + random.choice((10, 40, 150, 400)), out)
        panels.tap_a_choice(players)  # only now, since a choice may do no more than restart a clock
        pressing = random.choices(list(players), k=0 if match.is_over else random.randrange(4))
        match.press([Press(seat, random.choice(BUTTONS)) for seat in pressing], random, out)
        if random.random() < 0.01:
            match.pause(out)
            match.advance(match.now + 5000, out)
            match.resume(out)
        if has_a_leaver and match.now > 3000 and len(players) == len(seats) > game.least_players:
            match.leave(leaver := random.choice(seats), out)
            checkpoints = match.checkpoints  # One made in mid-round may have older points.
            if game.progress and not match.is_over:
                saved_seats = game.progress(_as_stored(play.checkpoint())).points.keys()
                require(
                    leaver not in saved_seats,
                    f"Seat {leaver} has left, and is still saved. Drop it in `leave`.",
                )


def _as_stored(checkpoint: Json) -> Json:
    text = json.dumps(checkpoint)
    require(
        len(text) < LONGEST_CHECKPOINT,
        f"A checkpoint is over {LONGEST_CHECKPOINT} characters of JSON. Save less.",
    )
    return dict(json.loads(text))


def _check_resuming(game: Game, played: _Played, seed: int) -> None:
    if not game.progress:
        return
    for saved, points, deals in played.checkpoints:
        read, cure = game.progress(saved).points, "JSON makes keys text: use `checks.by_seat`."
        require(
            read == points,
            f"`progress` misreads the points in {saved} as {read}, not {points}. {cure}",
        )
        setup = Options().setup(game, tuple(points), Random(seed))._replace(checkpoint=saved)
        play = game.start(setup)
        require(
            play.points == points,
            f"It does not resume with the points of {saved}: it has {play.points}, not {points}. "
            f"Read `setup.checkpoint`. {cure}",
        )
        require(
            play.deals >= deals, f"`deals` was {deals}, and counts afresh from {saved}. Save it."
        )
    saved, points, _ = played.checkpoints[len(played.checkpoints) // 2]
    _check_replay(game, _play_at_random(game, tuple(points), seed, False, saved).events)


def _check_replay(game: Game, events: Iterable[Timed]) -> None:
    lines = [Line(number, json.loads(to_line(*timed))) for number, timed in enumerate(events, 1)]
    for _, record in lines:
        require(
            record["event"] != "unknown",
            f"{record.get('type')} must be a dataclass that JSON can hold.",
        )
    try:
        replay(lines, [game])
    except (Differs, Problem) as difference:
        cure = "Take all chance from `setup.dice`, and act only at a press or at `next_due`."
        raise AssertionError(f"It does not replay. {difference}\n{cure}") from None


def _check_text(views: dict[View, str]) -> None:
    by_kind: dict[type[View], list[View]] = {}
    for view in views:
        by_kind.setdefault(type(view), []).append(view)
    for of_a_kind in by_kind.values():
        for view in of_a_kind[:: 1 + len(of_a_kind) // MOST_VIEWS]:
            for language in LANGUAGES:
                with failing_as(f"The drawing of {views[view]} is faulty in {language}"):
                    (canvas := Canvas(language)).show(view)
                require(
                    not canvas.overflows,
                    f"{canvas.overflows} does not fit, in {views[view]}, in {language}. Shorten "
                    f"it, give it a wider span, or use `canvas.paragraph`. The view is {view}.",
                )


def _bots_games(game: Game, seats: tuple[Seat, ...], level: str) -> Iterator[GameLog]:
    with failing_as(f"A game between {level} bots at the seats {seats} fails"):
        yield from fast_games(dict.fromkeys(seats, level), Options(), 1, game)


def _check_fairness(game: Game, seats: tuple[Seat, ...], games: int) -> None:
    """Only outright wins are counted, between equal bots."""
    wins = Counter[Seat]()
    for events in islice(_bots_games(game, seats, "steady"), games if seats[1:] else 0):
        wins.update(outright_winners(events))
    by_seat = {seat: wins[seat] for seat in seats}
    is_fair = not wins or chi_squared(list(by_seat.values())) < LIMITS[len(seats)]
    require(
        is_fair,
        f"It favours a seat: {by_seat} wins. Draw who begins from `setup.dice`.",
    )

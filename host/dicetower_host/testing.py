"""`check_game`: one call that tests a game as the console will play it.

def test_my_game():
    check_game(GAME)
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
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
from dicetower_host.panel_checks import PanelWatcher, check_panel, check_rules, check_secrets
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
    views: list[View]


def check_game(game: Game, games: int = 200) -> None:
    """Raise AssertionError unless it ends, resumes, replays, is fair, and fits its text.

    Its panels, rules and stage are checked too, if it has any.

    Everything is seeded, so the verdict is always the same. `games` is how many the bots play at
    each size of table. More of them find a smaller bias.
    """
    __tracebackhide__ = True
    try:
        if not isinstance(game, GameWithOwnFormats):  # The race's settings have no prefix.
            catalogue.check_description(game)
    except ValueError as error:
        raise AssertionError(f"The console would not load this game: {error}.") from None
    _require(not game.is_open, "An open game has no end, so there is nothing here to check.")
    sizes = sorted({game.least_players, game.most_players})
    table = SEATS[: max(game.most_players, len(USUAL_SEATS))]
    goal = game.goal(game.setting_values({}))
    views: list[View] = [NextGame(game.name, goal, True, True), *game.lessons, *game.lore]
    check_rules(game)
    for view in views:
        check_panel(view, type(view).__name__)
        if has_stage(view):
            check_stage(view, Stage(), type(view).__name__)
    for seed, size in enumerate(sizes * 2):
        played = _play_at_random(game, table[-size:], seed, has_a_leaver=seed >= len(sizes))
        _check_replay(game, played.events)
        _check_resuming(game, played, seed)
        views += played.views
    _check_text(views)
    check_secrets(game)
    for size in sizes:
        _check_fairness(game, table[:size], games)
    for level in BOT_LEVELS:
        _check_replay(game, next(_bots_games(game, table[: sizes[0]], level)))


def _require(is_true: object, complaint: str) -> None:
    __tracebackhide__ = True
    if not is_true:
        raise AssertionError(complaint)


def _play_at_random(
    game: Game, seats: tuple[Seat, ...], seed: int, has_a_leaver: bool, saved: Json | None = None
) -> _Played:
    """Press anything at any time, with ties, pauses, and steps in between as a console makes."""
    random, out = Random(seed), Output()
    setup = Options().setup(game, seats, Random(seed))._replace(checkpoint=saved)
    match, played = Match.begin(game, setup, 0, out), _Played(out.events, [], [])
    play, checkpoints, panels = match.play, -1, PanelWatcher(match, out)
    while not match.is_finished:
        _require(match.now < LONGEST_MS, "It has not ended after an hour of random presses.")
        if game.progress and match.checkpoints != checkpoints and not match.is_over:
            checkpoints = match.checkpoints
            played.checkpoints.append(
                (_as_stored(play.checkpoint()), dict(play.points), play.deals)
            )
        players = {s: Player(s, n, name=NAMES[(s + seed) % 3]) for s, n in play.points.items()}
        played.views.append(play.view(random.choice([TOWER, *players]), players, match.count))
        panels.look(players)
        if has_stage(play) and (match.changes % 7 == 0 or play.prompt is None):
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
            match.leave(seats[1], out)
            checkpoints = match.checkpoints  # One made in mid-round may have older points.
            if game.progress and not match.is_over:
                saved_seats = game.progress(_as_stored(play.checkpoint())).points.keys()
                _require(seats[1] not in saved_seats, "A seat that has left is still saved.")
    outcome = play.outcome
    assert outcome
    _require(
        set(outcome.winners) <= set(play.points) and outcome.winners,
        "Its winners must be seats that play.",
    )
    _require(0 <= outcome.rounds <= 999, "The store keeps 0 to 999 rounds.")
    is_storable = all(type(points) is int and points >= 0 for points in play.points.values())
    _require(is_storable, "The store keeps only points that are whole numbers from 0 up.")
    played.views.extend(honours(game.feats, {s: Player(s) for s in play.points}, outcome))
    return played


def _as_stored(checkpoint: Json) -> Json:
    text = json.dumps(checkpoint)
    _require(
        len(text) < LONGEST_CHECKPOINT,
        f"A checkpoint is over {LONGEST_CHECKPOINT} characters of JSON.",
    )
    return dict(json.loads(text))


def _check_resuming(game: Game, played: _Played, seed: int) -> None:
    if not game.progress:
        return
    for saved, points, deals in played.checkpoints:
        _require(
            game.progress(saved).points == points, f"`progress` misreads the points in {saved}."
        )
        setup = Options().setup(game, tuple(points), Random(seed))._replace(checkpoint=saved)
        play = game.start(setup)
        _require(play.points == points, f"It does not resume with the points of {saved}.")
        _require(play.deals >= deals, f"`deals` was {deals}, and counts afresh from {saved}.")
    saved, points, _ = played.checkpoints[len(played.checkpoints) // 2]
    _check_replay(game, _play_at_random(game, tuple(points), seed, False, saved).events)


def _check_replay(game: Game, events: Iterable[Timed]) -> None:
    lines = [Line(number, json.loads(to_line(*timed))) for number, timed in enumerate(events, 1)]
    for _, record in lines:
        _require(
            record["event"] != "unknown",
            f"{record.get('type')} must be a dataclass that JSON can hold.",
        )
    try:
        replay(lines, [game])
    except (Differs, Problem) as difference:
        cure = "Take all chance from `setup.dice`, and act only at a press or at `next_due`."
        raise AssertionError(f"It does not replay. {difference}\n{cure}") from None


def _check_text(views: Iterable[View]) -> None:
    by_kind: dict[type[View], list[View]] = {}
    for view in dict.fromkeys(views):
        by_kind.setdefault(type(view), []).append(view)
    for of_a_kind in by_kind.values():
        for view in of_a_kind[:: 1 + len(of_a_kind) // MOST_VIEWS]:
            for language in LANGUAGES:
                (canvas := Canvas(language)).show(view)
                _require(not canvas.overflows, f"{canvas.overflows} does not fit, in {view}.")


def _bots_games(game: Game, seats: tuple[Seat, ...], level: str) -> Iterator[GameLog]:
    try:
        yield from fast_games(dict.fromkeys(seats, level), Options(), 1, game)
    except Problem as problem:
        raise AssertionError(str(problem)) from None


def _check_fairness(game: Game, seats: tuple[Seat, ...], games: int) -> None:
    """Only outright wins are counted, between equal bots."""
    wins = Counter[Seat]()
    for events in islice(_bots_games(game, seats, "steady"), games if seats[1:] else 0):
        wins.update(outright_winners(events))
    by_seat = {seat: wins[seat] for seat in seats}
    is_fair = not wins or chi_squared(list(by_seat.values())) < LIMITS[len(seats)]
    _require(is_fair, f"It favours a seat: {by_seat} wins.")

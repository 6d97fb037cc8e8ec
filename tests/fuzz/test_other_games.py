"""The logs and saved games of the newer games, and a plug-in's wheel."""

import json
from contextlib import suppress

import pytest
from hypothesis import given

from dicetower.console.options import Options
from dicetower.games import greedy, liars, yacht
from dicetower.kit.checks import BadData
from dicetower.kit.errors import Problem
from dicetower.kit.log import to_line
from dicetower_host.prepare.games import read_new
from dicetower_host.sim.autoplay import fast_games
from tests.fuzz.damage import examples, randoms, scratch, spoil
from tests.fuzz.test_logs_and_saved_games import play
from tests.games.dice import Sitting
from tests.prepare.wheels import NAME, wheel


@pytest.fixture(
    scope="module", params=[liars.GAME, greedy.GAME, yacht.GAME], ids=lambda game: game.id
)
def game(request):
    return request.param


@pytest.fixture(scope="module")
def good(game):
    events = next(fast_games({1: "easy", 4: "quick"}, Options(), 1, game))
    return [to_line(*timed).strip().encode() for timed in events[:40]]


@examples(100)
@given(randoms)
def test_a_damaged_log_replays_or_has_its_line_named(tmp_path_factory, game, good, random):
    lines, at = list(good), random.choice([0, 1, random.randrange(len(good))])
    spoilt = json.dumps(spoil(json.loads(lines[at]), random)).encode()
    lines[at : at + 1] = random.choice(
        [[spoilt], [spoilt], [scratch(lines[at], random)], [random.choice(lines)], []]
    )
    said = play(tmp_path_factory.getbasetemp() / "log", lines)
    assert said.startswith(("Line ", game.id)) or "holds no game" in said


@examples(100)
@given(randoms)
def test_a_damaged_checkpoint_is_refused_or_can_be_played(game, random):
    sitting = Sitting(game, (1, 3, 4))
    for _ in range(random.randrange(12)):
        sitting.wait(1500)
        for seat in (1, 3, 4):
            sitting.press(seat, random.choice(["roll", "depot"]))
    saved = spoil(sitting.saved, random)
    try:
        points = game.progress(saved).points
    except BadData:
        return
    if len(points) >= game.least_players:
        sitting = Sitting(game, tuple(points), checkpoint=saved)
        assert sitting.play.points == points
        for ms in (0, 1500, 100_000):
            sitting.wait(ms)
            assert all(sitting.sees(screen) for screen in (0, *points))


@examples(100)
@given(randoms)
def test_a_damaged_wheel_is_taken_as_it_is_or_refused(tmp_path_factory, random):
    (path := tmp_path_factory.getbasetemp() / NAME).write_bytes(content := scratch(wheel(), random))
    with suppress(Problem):
        assert read_new([path], []) == {NAME: content}

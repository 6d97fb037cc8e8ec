"""A newcomer's usual mistakes are told by their cause and their cure."""

from dataclasses import replace
from typing import get_args

import pytest

from dicetower.kit import Effects, Player, Progress, tunes
from dicetower.kit.stage import Box, Move, Sprite, Stage, props
from dicetower_host.stage_checks import stage_faults
from dicetower_host.testing import check_game
from tests.games.example import dragon, stopwatch


@pytest.mark.parametrize("word", ["Eb5:120", "C5", "C5:0.5", "C9:100", "piano"])
def test_a_wrong_word_in_a_score(word):
    with pytest.raises(ValueError, match=f"'{word}' is no note.*no flats.*horn"):
        tunes.tune(f"horn C5:80 {word}")


@pytest.mark.parametrize(
    ("draw", "complaint"),
    [
        (lambda stage: props.die(stage, 3, 0, 0), "`face` is 3. Choose from '1', "),
        (lambda stage: props.die(stage, "3", 0, 0, size=40), "`size` is 40.* 16, 24, 32, 48"),
        (lambda stage: props.tumbling_die(stage, 0, 0, size=40), "`size` is 40"),
        (lambda stage: props.charm(stage, "dog", 0, 0), "`name` is 'dog'.*'pig'"),
        (lambda stage: props.mark(stage, "skull", 0, 0), "`name` is 'skull'.*'crown'"),
        (lambda stage: props.avatar(stage, Player(1), 0, 0, size=48), "`size` is 48.* 20, 32"),
        (lambda stage: props.avatar(stage, Player(1), 0, 0, mood="happy"), "`mood`.*'glad'"),
        (lambda stage: props.guest(stage, Player(1), Box(0, 0, 144, 64), 7), "7 is no text"),
    ],
)
def test_a_wrong_value_for_a_prop(draw, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        draw(Stage())


def test_the_help_names_every_mark():
    assert all(f'"{name}"' in props.mark.__doc__ for name in get_args(props.Mark))


@pytest.mark.parametrize(
    ("given", "complaint"),
    [({"colour": "gold"}, "`colour` is 'gold'"), ({"move": Move(0, 9, ease="up")}, "`ease`")],
)
def test_a_wrong_type_on_the_stage_is_named(given, complaint):
    (stage := Stage()).write("Ahoy", 320, 180, **given)
    assert f"in the text Ahoy: {complaint}" in next(stage_faults(stage))


def playing(sounds):
    class Noisy(stopwatch.Stopwatch):
        def begin_round(self, ms):
            super().begin_round(ms)
            return Effects(tunes=sounds)

    return {"start": Noisy}


class TextSeats(stopwatch.Stopwatch):
    def __init__(self, setup):
        super().__init__(setup)
        self.points = setup.checkpoint["points"] if setup.checkpoint else self.points


class KeepsTheLeaver(stopwatch.Stopwatch):
    def leave(self, seat):
        self.view = lambda screen, players, count: players[seat]
        return super().leave(seat)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (playing(tunes.ROLL), r"no tune. Give a list, such as `\[tunes.ROLL"),
        (playing(["C5:80"]), "holds 'C5:80', which is no tune"),
        ({"icon": Sprite("ship.png")}, "its icon must be .*from_rows"),
        ({"picture": "ship.png"}, r"its picture must be a Sprite\(path\)"),
        ({"picture": dragon.DRAGON}, "48 by 48"),
        ({"progress": lambda saved: Progress(1, saved["points"])}, r"as \{'5'.* not \{5.*by_seat"),
        ({"start": TextSeats}, r"it has \{'5'.* not \{5.*by_seat"),
        ({"start": KeepsTheLeaver}, r"after seat \d has left \(see `Play.leave`\)"),
    ],
)
def test_check_game_says_what_to_do(change, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_game(replace(stopwatch.GAME, **change), games=0)

"""A game may be lost by everyone, which is not giving up, and its points may be below zero."""

import json
from dataclasses import replace

import pytest

from dicetower.commands import cli
from dicetower.console import views
from dicetower.kit import SEATS, Canvas, Player, catalogue, tunes
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.game import Effects, Outcome
from dicetower.kit.log import to_line
from dicetower.kit.panels import Wording, plain_text
from dicetower.kit.seats import TOWER, Button
from dicetower.kit.stage import SAFE, Stage, props
from dicetower.screens.stage import podium, standings
from dicetower_host.sim.log_reader import Line
from dicetower_host.sim.replay import describe, replay
from dicetower_host.stage_checks import stage_faults
from tests.evening import Evening
from tests.kit.toy_game import GAME, TapThree
from tests.screens.reading import words_on


class Doom(TapThree):
    """`roll` costs 7 points. `left` ends it for all, and `right` wins it."""

    def step(self, ms, presses):
        for seat, button in presses:
            self.points[seat] -= 7 * (button is Button.ROLL)
            if button in (Button.LEFT, Button.RIGHT):
                self.outcome = Outcome((seat,) if button is Button.RIGHT else ())
        return Effects()


DOOM = replace(GAME, start=Doom, progress=None)


@pytest.fixture
def table(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogue, "installed", lambda: (DOOM,))
    table = Evening(data_folder=tmp_path)
    table.tap(1, "roll")
    table.tap(2, "roll")
    table.tap_start()
    table.tap(2, "roll", "roll")
    yield table
    table.power_off()


def test_everyone_is_told_that_they_lost_and_it_is_scored(table, tmp_path, capsys):
    table.tap(1, "left")
    assert table.phase == "result"
    assert table.board.tone == 2 * tunes.melody(tunes.LOSE)[0].hertz  # an octave up, on a buzzer
    for screen in (TOWER, 1, 2):
        said = plain_text(Wording("en").panel(view := table.sees(screen)))
        assert "Everyone loses" in words_on(view)
        assert "Everyone loses" in said and "win" not in said and "-14" in said
    table.power_off()
    assert cli.main(["scores", "--data-dir", str(tmp_path)]) == 0
    assert "Seat 1 0, Seat 2 -14  (everyone lost)" in capsys.readouterr().out


def test_the_winner_need_not_have_the_most_points(table):
    table.tap(2, "right")
    assert (table.sees(2).place, table.sees(1).place) == (1, 2)


def test_a_log_tells_a_lost_game_from_one_given_up(table):
    table.tap(1, "left")
    *lines, end = (Line(n, json.loads(to_line(*each))) for n, each in enumerate(table.story, 1))
    assert (end.record["winners"], end.record["lost"]) == ([], True)
    assert describe(replay([*lines, end], [DOOM])) == "tap_three, lost by everyone."
    del end.record["lost"]
    assert len(replay([*lines, end], [DOOM])) == len(table.story)
    assert describe(replay([*lines[:-1], end], [DOOM])) == "tap_three, given up."


@pytest.mark.parametrize("count", [1, 2, 6, 7, 12])
@pytest.mark.parametrize("winners", [(), (1,)])
def test_the_result_has_room_for_points_below_zero(count, winners):
    players = tuple(Player(seat, -83 * seat, name="Wolfgang") for seat in SEATS[:count])
    shown = [views.TowerResult(players, winners, 0), views.TowerStandings(players, True)]
    shown.append(views.PadResult(players[-1], 2, 0, winners=players[: len(winners)]))
    for language in LANGUAGES:
        for view in shown:
            (canvas := Canvas(language)).show(view)
            assert not canvas.overflows, view
        podium.result(stage := Stage(language), shown[0])
        assert not list(stage_faults(stage))


def test_bars_below_zero_still_differ():
    players = (Player(1, -1), Player(2, -5), Player(3, -9))
    standings.of_a_game(stage := Stage(), views.TowerStandings(players, True), SAFE)
    looks = [thing.look for part in stage.parts for thing in part]
    widths = {look.colour: look.width for look in looks if look.kind == "box"}
    first, second, third = (widths[props.plate_colour(seat)] for seat in (1, 2, 3))
    assert first > second > third

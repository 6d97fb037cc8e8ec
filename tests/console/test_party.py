"""The pace, the party game and levelling."""

from dataclasses import replace
from itertools import islice

import pytest

from dicetower.console.commands import SeatBot, Tap
from dicetower.console.inputs import START
from dicetower.console.options import Options
from dicetower.console.views import TowerOffer
from dicetower.games.race.levelling import LevelledRound
from dicetower.games.race.views import Allowance, PadTieBreak
from dicetower.kit.log import to_record
from dicetower.kit.seats import TOWER
from dicetower.rules import Length
from dicetower.rules.events import GameBegan, Rolled, RoundBegan
from dicetower_host.benchmarks.party import summed
from dicetower_host.sim.autoplay import fast_games, race_of
from dicetower_host.sim.log_reader import Line
from dicetower_host.sim.replay import replay
from dicetower_host.sim.summary import median
from tests.evening import PIG, Evening
from tests.screens.reading import words_on

QUICK_ROUNDS = {"game.last_rolls": 0}


def seconds_between_races(table):
    table.wait_for("race")
    table.stop(1)
    table.wait_for("award")
    began = table.clock.now()
    table.wait_for("race")
    return round(table.clock.now() - began, 1)


@pytest.mark.parametrize(("pace", "seconds"), [({}, 3.9), ({"game.pace": "relaxed"}, 7.2)])
def test_the_next_race_follows_briskly_unless_the_pace_is_relaxed(pace, seconds):
    table = Evening(QUICK_ROUNDS | pace)
    table.start()
    assert seconds_between_races(table) == seconds


def test_a_game_begun_over_the_link_has_the_partys_pace():
    table = Evening(QUICK_ROUNDS | {"game.pace": "brisk"})
    table.tap(1, "roll")
    table.tap(2, "roll")
    table.tell(Tap(START))
    assert seconds_between_races(table) == 3.9


def test_the_lobby_shows_the_game_and_one_press_changes_it(table):
    table.run(1)
    assert {"games ▶", "Lucky Dash: Standard"} <= {*words_on(replace(table.sees(4), beat=0))}
    table.tap(1, "right")
    table.tap(2, "right")  # They both wanted the party game.
    table.tap(1, "roll")
    assert {"Lucky Dash", "Party", "First to 8, levelled"} <= {*words_on(table.sees(TOWER))}
    table.tap_start()
    assert [hand.dice for hand in table.round.hands.values()] == [8, 8]


def test_a_key_that_is_set_overrides_the_party_game():
    table = Evening({"game.length": Length.PARTY, "game.dice": 4, "game.levelling": False})
    table.start()
    assert table.events(RoundBegan) == [RoundBegan(PIG, table.round.cards, {1: 4, 2: 4})]


def test_the_boxed_rules_are_logged_as_format_1_and_any_others_as_2():
    def heads(**settings):
        (log,) = islice(fast_games({1: "quick", 2: "quick"}, Options(game_settings=settings), 1), 1)
        game, pace, round_ = (to_record(*timed) for timed in log[:3])
        return game["format"], game.get("game"), "between_races" in pace, round_.get("dice")

    assert heads() == heads(length=Length.LONG, cards_to_win=9) == (1, None, True, None)
    assert heads(pace="relaxed") == (1, None, False, None)
    assert heads(length=Length.PARTY) == (2, "race", True, {"1": 8, "2": 8})
    assert heads(levelling=True) == heads(tie_break=True) == (2, "race", True, {"1": 3, "2": 3})


def test_each_game_of_a_levelled_evening_replays_by_itself():
    options = Options(game_settings={"length": Length.PARTY, "tie_break": True, "cards_to_win": 4})
    for log in islice(fast_games({1: "easy", 2: "quick", 5: "steady"}, options, 1), 3):
        assert replay([Line(n, to_record(*timed)) for n, timed in enumerate(log)]) == log


def test_levelling_is_shown_to_all_and_outlasts_a_power_cut(tmp_path):
    table = Evening({"game.length": Length.PARTY}, data_folder=tmp_path)
    table.tell(SeatBot(1, "easy"))
    table.tell(SeatBot(2, "quick"))
    table.tap_start()
    table.wait_for("award", within=90)
    table.wait_for("countdown")
    helped, slowed = table.sees(TOWER).allowances
    assert (helped.dice < 8, helped.delay_ms, slowed.dice, slowed.delay_ms > 0) == (
        True,
        0,
        8,
        True,
    )
    assert [table.sees(seat).allowance for seat in (1, 2)] == [helped, slowed]
    position = race_of(table.console).game.position

    table.flush()
    table.change_settings({})
    assert isinstance(table.sees(TOWER), TowerOffer)
    table.tap_start()
    assert table.events(GameBegan)[-1].position == position
    assert table.sees(2).allowance == slowed != Allowance(8, 0)
    table.power_off()


def test_a_delay_lengthens_the_tumble_in_the_race_and_not_in_the_last_rolls():
    options = Options(game_settings={"levelling": True})
    *_, log = islice(fast_games({1: "easy", 2: "perfect"}, options, 3), 3)
    shortest, delay, rolled_at = {}, 0, None
    for ms, event in log:
        if isinstance(event, LevelledRound):
            delay, rolled_at = event.delay_ms[2], None
        elif type(event).__name__ == "Stopped":
            delay, rolled_at = 0, None
        elif getattr(event, "seat", None) == 2:
            if rolled_at is not None:
                shortest[delay] = min(ms - rolled_at, shortest.get(delay, ms))
            rolled_at = ms if isinstance(event, Rolled) else None
    assert shortest.pop(0) == 620  # The bot takes 220 ms to look.
    assert shortest and all(ms == 620 + delay for delay, ms in shortest.items())


def test_levelling_gives_a_slow_player_a_chance_and_leaves_equals_alone():
    assert summed(("easy", "quick"), 3).wins[1] <= 1
    assert 8 <= summed(("easy", "quick"), 3, levelling=True).wins[1] <= 18
    equals = summed(("steady", "steady"), 3, levelling=True)
    assert equals.levelled_rounds < equals.rounds / 10


def test_the_wait_between_races_is_short_even_for_slow_players():
    assert median(summed(("easy", "easy"), 1).waits) <= 5500
    assert median(summed(("easy", "easy"), 1, pace="relaxed").waits) > 8500


def test_each_pad_tells_who_won_the_card_who_nearly_has_the_game_and_who_won_it():
    table = Evening(QUICK_ROUNDS | {"game.cards_to_win": 2, "seats.seat1.name": "Zoé"})
    table.start(seats=[1, 2, 3])
    table.stop(1)
    table.wait_for("award")
    assert {"A card for", "Zoé", "1 card to go: Zoé"} <= {*words_on(table.sees(3))}
    table.wait_for("race")
    table.stop(1)
    table.wait_for("result")
    assert {"The winner", "Zoé", "You: ★0"} <= {*words_on(table.sees(3))}


def test_a_tie_break_is_watched_by_the_others_and_can_be_carried_on(tmp_path):
    settings = QUICK_ROUNDS | {"game.cards_to_win": 1, "game.tie_break": True}
    table = Evening(settings, data_folder=tmp_path)
    table.start(seats=[1, 2, 3])
    table.roll(3, [PIG] * 3)
    table.stop(1)
    table.wait_for("award")
    assert "Tie-break: Seat 1, Seat 3" in words_on(table.sees(2))
    table.flush()
    table.change_settings({})
    table.tap_start()
    table.wait_for("race")
    assert isinstance(table.sees(2), PadTieBreak)
    table.tap(2, "roll", "depot")
    table.stop(3)
    table.wait_for("result")
    assert table.sees(TOWER).winners == (3,)
    table.power_off()

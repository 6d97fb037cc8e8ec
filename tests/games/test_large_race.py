"""The race with more than six, and with six or fewer on the later seats."""

import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from dicetower import rules
from dicetower.console.commands import Prefer
from dicetower.console.options import Options
from dicetower.console.saved import Choice
from dicetower.games.race import GAME
from dicetower.games.race.formats import position_keys, read_checkpoint, read_position
from dicetower.kit.checks import BadData
from dicetower.kit.log import to_record
from dicetower.kit.seats import SEATS
from dicetower.rules import CARDS, Length, Position
from dicetower.rules.events import Rolled
from dicetower_host.sim.autoplay import fast_games
from dicetower_host.sim.log_reader import Line
from dicetower_host.sim.replay import replay
from tests.console.test_story import cut_the_power
from tests.evening import Evening


def begin(players, **settings):
    return GAME.start(Options(game_settings=settings).setup(GAME, SEATS[:players], Random(1)))


def deck(position):
    return sorted((*position.cards.values(), *position.pile))


def a_game(seats, **settings):
    levels = dict.fromkeys(seats, "quick")
    return next(islice(fast_games(levels, Options(game_settings=settings), 4), 1))


def test_six_on_the_later_seats_play_the_very_game_of_the_first_six():
    first, later = a_game(rules.SEATS), a_game((2, 7, 9, 10, 11, 12))
    rolls = [[(ms, e.faces) for ms, e in log if type(e) is Rolled] for log in (first, later)]
    assert rolls[0] == rolls[1] != []
    assert later[0][1].position.is_boxed
    assert rules.SEATS == (1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("length", Length)
def test_seven_have_every_pair_once_whatever_the_owners_cards(length):
    own = (CARDS[0],) * 18
    assert deck(begin(6, length=length, cards=own).game.position) == list(own)
    cards = deck(begin(7, length=length, cards=own).game.position)
    assert len(cards) == len(set(cards)) == 30
    assert all(left is not right for left, right in cards)
    assert deck(Position.deal(SEATS, length, Random(1))) == cards


def test_a_large_party_has_its_own_numbers_but_for_those_that_the_host_set():
    def numbers(players, **settings):
        in_force = begin(players, length=Length.PARTY, **settings).game.position.rules
        return in_force.dice, in_force.cards_to_win

    assert (numbers(6), numbers(7), numbers(12, dice=8)) == ((8, 8), (5, 9), (8, 9))


@pytest.mark.parametrize("length", Length)
def test_seven_who_become_six_keep_their_rules_and_their_pile_through_a_save(length):
    race = begin(7, length=length)
    before = race.game.position
    race.leave(3)
    after, *_ = read_checkpoint(json.loads(json.dumps(race.checkpoint())))
    assert (len(after.seats), after.rules, after.pile) == (6, before.rules, before.pile)
    assert not after.is_boxed


def test_the_longest_game_of_twelve_can_be_saved_and_seven_are_never_boxed():
    position = begin(12, cards_to_win=15).game.position
    position = replace(position, won=dict.fromkeys(SEATS, 14), rounds_played=12 * 14)
    keys = position_keys(position)
    assert read_position(keys) == position
    del keys["rules"]
    with pytest.raises(BadData, match="rules"):
        read_position(keys)


@pytest.mark.parametrize("length", Length)
def test_a_game_of_twelve_replays(length):
    log = a_game(SEATS, length=length, cards_to_win=3, tie_break=True)
    assert replay([Line(n, to_record(*timed)) for n, timed in enumerate(log)]) == log


def test_the_rules_shown_are_of_this_table_and_then_of_the_game_that_is_carried_on(tmp_path):
    def told():
        return " ".join(table.console.rules("en").sentences)

    table = Evening({"game.length": Length.PARTY}, data_folder=tmp_path)
    table.tap(1, "roll")
    assert "your 8 dice" in told()
    assert "30 cards" not in told()
    table.tell(Prefer(Choice("bots", 11)))
    of_twelve = told()
    assert all(words in of_twelve for words in ("your 5 dice", "with 9 cards", "30 cards"))
    table.tap_start()
    table.wait_for("countdown")
    table.tell(Prefer(Choice("length", Length.LONG)))
    table.run(1)
    cut_the_power(table)
    assert table.console.options.game_settings["length"] == Length.LONG
    table.tap_start()
    table.wait_for("countdown")
    assert (len(table.round.seats), told()) == (12, of_twelve)

"""What a caller passes is read as it was meant, or refused by name."""

from random import Random

import pytest

from dicetower.kit.seats import Button
from dicetower.rules import (
    CARDS,
    Card,
    Charm,
    Game,
    IllegalMove,
    Length,
    Position,
    RandomChance,
    Round,
)

CARD = ("cat", "coin")
PAIR, NONE_WON = {1: CARD, 2: CARD}, {1: 0, 2: 0}


class DiceByName:
    def __init__(self, lucky="pig", faces=("cat", "coin", "pig")):
        self.lucky, self.faces = lambda: lucky, lambda dice: list(faces)


def begin(card=CARD, chance=None):
    events = []
    position = Position("standard", dict.fromkeys((1, 2, 4), card), [card], {1: 0, 2: 0, 4: 0})
    return Game(position, chance or DiceByName(), events.append), events


@pytest.mark.parametrize("card", [CARD, Card(*CARD), Card(Charm.CAT, Charm.COIN)])
@pytest.mark.parametrize(
    ("button", "charm", "to"), [("left", "cat", 2), ("right", "coin", 4), ("depot", "pig", None)]
)
def test_a_button_a_charm_and_a_card_may_be_given_by_name(card, button, charm, to):
    round_ = begin(card)[0].round
    round_.roll(1)
    placed = round_.place(1, button)
    assert placed.button is Button(button)
    assert placed.charm is Charm(charm)
    assert (placed.to, round_.hands[1].dice) == (to, 2)


def test_a_lucky_charm_given_by_name_still_goes_only_to_the_depot():
    round_ = begin(Card(Charm.PIG, Charm.COIN))[0].round
    round_.roll(1)
    assert round_.place(1, Button.LEFT) is None


def test_a_side_and_a_length_may_be_given_by_name():
    round_ = begin()[0].round
    assert (round_.neighbour(1, "left"), round_.neighbour(1, "right")) == (2, 4)
    position = Position.deal([1, 2], "standard", Random(1))
    assert position.length is Length.STANDARD
    assert position.after_award([1]).after_award([1]).after_award([1]).is_final(1)


@pytest.mark.parametrize(
    ("move", "given", "named"),
    [
        ("place", (1, "roll"), "left, depot or right"),
        ("place", (1, "up"), "'up'"),
        ("place", (1, None), "None"),
        ("place", (5, "left"), "seat 5"),
        ("roll", (5,), "seat 5"),
        ("roll", ("1",), "seat '1'"),
        ("roll", (True,), "seat True"),
        ("roll", ([1],), r"seat \[1\]"),
        ("bank", (5,), "seat 5"),
        ("may_roll", (5,), "seat 5"),
        ("neighbour", (5, "left"), "seat 5"),
        ("neighbour", (1, "depot"), "depot"),
    ],
)
def test_a_bad_move_is_refused_by_name_and_nothing_happens(move, given, named):
    game, events = begin()
    with pytest.raises(IllegalMove, match=named):
        getattr(game.round, move)(*given)
    assert len(events) == 2


@pytest.mark.parametrize("end", [Game.give_up, lambda game: game.leave(4)])
def test_a_round_that_was_given_up_or_replaced_takes_no_moves(end):
    game, events = begin()
    round_ = game.round
    end(game)
    told = events.copy()
    for move in (round_.roll, round_.bank, lambda seat: round_.place(seat, Button.LEFT)):
        with pytest.raises(IllegalMove, match="has ended"):
            move(1)
    assert (round_.may_roll(1), events) == (False, told)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: Position.deal([1, 2], "short", Random(1)), "'short'"),
        (lambda: Position.deal("12", "long", Random(1)), "'1', '2'"),
        (lambda: Position.deal(4, "long", Random(1)), "not 4"),
        (lambda: Position.deal([1, 2], "long", 7), "not 7"),
        (lambda: Position.deal([1, 2, 3], "long", Random(1), CARDS[:2]), "deck of 2"),
        (lambda: Position("long", {1: CARD, 13: CARD}, (), {1: 0, 13: 0}), "no seat 13"),
        (lambda: Position("long", PAIR, [("cat", "dog")], NONE_WON), "'dog'"),
        (lambda: Position("long", PAIR, ["cat coin"], NONE_WON), "'cat coin'"),
        (lambda: Position("long", PAIR, [("cat",)], NONE_WON), "left charm and a right"),
        (lambda: Position("long", PAIR, (), {1: 0}), "each of the seats"),
        (lambda: Position("long", PAIR, (), {1: 0, 2: -1}), "-1"),
        (lambda: Position("long", PAIR, (), NONE_WON, "2"), "'2'"),
        (lambda: Position("long", PAIR, (), NONE_WON).after_award([3]), "seat 3"),
        (lambda: Position("long", PAIR, CARDS, NONE_WON).after_draws([3]), "seat 3"),
        (lambda: Position("long", PAIR, (), NONE_WON).after_draws([1]), "pile of 0"),
        (lambda: Position("long", PAIR, (), NONE_WON).without(3), "seat 3"),
        (lambda: RandomChance(7), "not 7"),
        (lambda: Game([1, 2], DiceByName()), "is a Position"),
        (lambda: begin(chance=Random(1)), "RandomChance"),
        (lambda: Round(PAIR, DiceByName(), []), "tell is a function"),
        (lambda: begin(chance=DiceByName(lucky="dog")), "'dog'"),
        (lambda: begin(chance=DiceByName(faces=["dog"] * 3))[0].round.roll(1), "'dog'"),
        (lambda: begin(chance=DiceByName(faces=["cat"]))[0].round.roll(1), "1 faces for 3"),
    ],
)
def test_any_other_bad_argument_is_refused_by_name(call, named):
    with pytest.raises(ValueError, match=named):
        call()

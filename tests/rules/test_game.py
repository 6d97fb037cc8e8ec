from random import Random

import pytest

from dicetower.kit.events import GameEnded, SeatLeft
from dicetower.kit.seats import Button
from dicetower.rules import CARDS, SEATS, Game, IllegalMove, Length, Position
from dicetower.rules.events import Awarded, GameBegan, RoundBegan
from tests.evening import HAMSA, PIG


class Evening:
    """Rounds that are won by whoever the test says."""

    def __init__(self, seats, length=Length.STANDARD):
        self.events = []
        self.dealt = Position.deal(seats, length, Random(1))
        self.game = Game(self.dealt, self, self.events.append)

    def lucky(self):
        return PIG

    def faces(self, dice):
        return (self.face,) * dice

    def finish(self, *winners):
        round_, self.face = self.game.round, PIG
        round_.roll(winners[0])
        round_.place(winners[0], Button.DEPOT)
        for seat in round_.seats:
            self.face = PIG if seat in winners else HAMSA
            while round_.may_roll(seat):
                round_.roll(seat)
                round_.bank(seat)

    def win(self, *winners):
        self.finish(*winners)
        assert self.game.award() == tuple(sorted(winners))
        if not self.game.is_over:
            self.game.next_round()


def test_the_deal_shuffles_the_whole_deck():
    position = Position.deal([5, 2], Length.LONG, Random(1))
    dealt = (position.cards[2], position.cards[5], *position.pile)
    assert sorted(dealt) == sorted(CARDS)
    assert dealt != CARDS
    assert (position.won, position.rounds_played) == ({2: 0, 5: 0}, 0)


@pytest.mark.parametrize("seats", [[], [1], [1, 1], [1, 13], [0, 1]])
def test_a_game_needs_two_real_seats(seats):
    with pytest.raises(ValueError, match="two or more"):
        Position.deal(seats, Length.STANDARD, Random())


def test_winners_draw_and_the_others_keep_their_cards():
    evening = Evening([1, 2, 3])
    cards, pile = evening.dealt.cards, evening.dealt.pile
    evening.win(3, 1)
    drawn = {1: pile[0], 2: cards[2], 3: pile[1]}
    assert evening.events[:2] == [GameBegan(evening.dealt), RoundBegan(PIG, cards)]
    assert evening.events[-2:] == [Awarded((1, 3)), RoundBegan(PIG, drawn)]
    assert evening.game.position == Position("standard", drawn, pile[2:], {1: 1, 2: 0, 3: 1}, 1)


def test_three_cards_win_and_nobody_draws_after_the_last_round():
    evening = Evening([1, 2, 3])
    evening.win(1, 2)
    evening.win(1, 2, 3)
    before = evening.game.position
    evening.win(2, 1)
    assert evening.events[-1] == GameEnded((1, 2))
    assert (evening.game.position.pile, evening.game.position.cards) == (before.pile, before.cards)
    assert evening.game.position.rounds_played == 3


def test_the_pile_is_just_enough_for_six_who_all_win():
    evening = Evening(SEATS)
    for _ in range(3):
        evening.win(*SEATS)
    assert evening.game.winners == SEATS


def test_the_long_game_ends_when_the_winners_outnumber_the_pile():
    evening = Evening([1, 2], Length.LONG)
    for _ in range(8):
        evening.win(1, 2)
    assert evening.game.position.pile == ()
    assert not evening.game.is_over
    evening.win(2)
    assert evening.game.position.won == {1: 8, 2: 9}
    assert evening.game.winners == (2,)


def test_a_round_is_played_again_without_a_seat_that_leaves():
    evening = Evening([1, 2, 3])
    evening.win(3)
    evening.game.round.roll(1)
    evening.game.leave(2)
    assert evening.events[-2] == SeatLeft(2)
    assert [hand.unrolled for hand in evening.game.round.hands.values()] == [3, 3]
    assert evening.game.position.won == {1: 0, 3: 1}
    evening.game.leave(3)
    assert evening.events[-2:] == [SeatLeft(3), GameEnded(())]


def test_steps_out_of_order_are_refused():
    evening = Evening([1, 2])
    game = evening.game
    for step in (game.award, game.next_round, lambda: game.leave(5)):
        with pytest.raises(IllegalMove):
            step()
    evening.finish(1)
    game.award()
    with pytest.raises(IllegalMove, match=r"^cards are won once a round"):
        game.award()
    game.give_up()
    for step, why in [
        (game.award, "^cards are won"),
        (game.next_round, "^a round follows an award"),
        (game.give_up, "^the game is over"),
        (lambda: game.leave(1), "^seat 1 is not playing"),
    ]:
        with pytest.raises(IllegalMove, match=why):
            step()

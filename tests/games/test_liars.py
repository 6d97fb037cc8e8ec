import pytest

from dicetower.games.liars import GAME, views
from dicetower.games.liars.bids import Bid
from dicetower.games.liars.play import ABSENT_TURN_MS, TURN_MS, Called, Raised
from dicetower.kit.checks import BadData
from dicetower.kit.seats import SEATS, TOWER
from tests.games.dice import Sitting

HANDS = (1, 2, 2, 4, 6), (1, 3, 3, 3, 5)  # Two are wild, so there are four twos and five threes.


def two():
    return Sitting(GAME, (1, 2), [1, *HANDS[0], *HANDS[1]]).until_asked()


def carried_on(dice, faces):
    none = dict.fromkeys(map(str, dice), 0)
    saved = {"round": 9, "opener": 1, "dice": {str(seat): n for seat, n in dice.items()}}
    saved |= {"outlasted": none, "caught": none, "bluffs": none}
    return Sitting(GAME, tuple(dice), faces, saved).until_asked()


def bid(game, seat, wanted):
    while (offer := game.sees(seat).offer) != wanted:
        game.press(seat, "right" if wanted > offer else "left")
    game.press(seat, "roll")


@pytest.mark.parametrize(
    ("wanted", "found", "loser"),
    [(Bid(4, 2), 4, 2), (Bid(5, 2), 4, 1), (Bid(5, 3), 5, 2), (Bid(1, 6), 3, 2), (Bid(4, 6), 3, 1)],
)
def test_ones_are_wild_and_whoever_was_wrong_loses_a_die_and_opens(wanted, found, loser):
    game = two()
    bid(game, 1, wanted)
    game.press(2, "depot")
    assert game.told(Called) == [Called(2, found, loser)]
    tower = game.until_asked().sees(TOWER)
    assert (dict(tower.dice), tower.turn.seat) == ({loser: 4, 3 - loser: 5}, loser)


def test_only_a_higher_bid_can_be_chosen_and_only_in_turn():
    game = two()
    game.press(2, "roll", "depot")
    game.press(1, "depot")
    assert not game.told(Raised | Called)
    bid(game, 1, Bid(3, 6))
    game.press(2, "right", *["left"] * 9, "roll")
    assert game.told(Raised)[-1] == Raised(2, 4, 2)
    game.press(1, *["right"] * 60, "roll")
    game.press(2, "right", "roll")
    assert game.told(Raised)[-1] == Raised(1, 10, 6)
    assert game.sees(2).is_my_turn and game.sees(2).offer is None


def test_a_pad_has_only_its_own_hand_until_a_call_shows_them_all():
    game = two()
    assert (game.sees(1).hand, game.sees(2).hand) == HANDS
    game.press(1, "roll")
    game.press(2, "depot")
    game.wait(2500)
    assert game.sees(TOWER) == game.sees(1) == game.sees(2)
    assert tuple(hand for _, hand in game.sees(TOWER).hands) == HANDS


def test_the_last_with_dice_wins_and_the_points_are_the_order_of_going_out():
    game = carried_on({1: 1, 3: 1, 5: 1}, [2, 3, 4, 2, 2])
    bid(game, 1, Bid(2, 6))
    bid(game, 3, Bid(3, 6))
    game.press(5, "depot")
    assert isinstance(game.until_asked().sees(3), views.TowerBidding)
    bid(game, 5, Bid(2, 2))
    game.press(1, "depot")
    game.until_asked()
    assert (game.match.winners, game.play.points) == ((5,), {1: 1, 3: 0, 5: 2})
    assert (game.play.outcome.stats[5]["caught"], game.play.outcome.stats[1]["bluffs"]) == (1, 1)


def test_someone_who_has_walked_off_is_moved_for_and_sooner_the_next_time():
    game = two()
    game.wait(TURN_MS - 1)
    assert game.sees(1).seconds_left == 1
    game.wait(1)
    bid(game, 2, Bid(4, 2))
    game.wait(ABSENT_TURN_MS)
    assert game.told(Raised | Called) == [Raised(1, 2, 2), Raised(2, 4, 2), Called(1, 4, 1)]


def test_a_leaver_with_dice_has_the_round_played_again_and_one_without_does_not():
    game = carried_on({1: 2, 2: 0, 3: 1, 4: 1}, [])
    game.press(1, "roll")
    game.match.leave(2, game.out)
    assert game.sees(TOWER).bid == Bid(1, 2)
    game.match.leave(1, game.out)
    tower = game.until_asked().sees(TOWER)
    assert (tower.bid, tower.turn.seat, tower.dice) == (None, 3, ((3, 1), (4, 1)))


def test_if_the_last_rival_with_dice_leaves_the_other_has_won():
    game = carried_on({1: 2, 2: 0, 3: 1}, [])
    game.match.leave(1, game.out)
    assert (game.match.winners, game.match.is_finished) == ((3,), True)


@pytest.mark.parametrize(("seats", "dice"), [(SEATS[6:], 5), (SEATS[:7], 2), (SEATS, 2)])
def test_more_than_six_have_two_dice_each_and_keep_them_through_a_power_cut(seats, dice):
    game = Sitting(GAME, seats).until_asked()
    hands = [game.sees(seat).hand for seat in seats]
    assert set(map(len, hands)) == {dice}
    again = game.after_a_cut().until_asked()
    assert [again.sees(seat).hand for seat in seats] == hands


def test_a_saved_game_of_seven_with_three_dice_is_refused():
    with pytest.raises(BadData, match="more dice than it started with"):
        carried_on(dict.fromkeys(SEATS[:7], 3), [])

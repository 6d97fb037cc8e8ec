from collections import Counter
from itertools import islice, product
from math import comb, factorial
from random import Random
from statistics import mean

import pytest

from dicetower.console.options import Options
from dicetower.games.yacht import GAME
from dicetower.games.yacht.boxes import CHOICE, YACHT, scores
from dicetower.games.yacht.play import ABSENT_THINK_MS, SHOW_MS, THINK_MS, TUMBLE_MS, Filled
from dicetower.kit.checks import BadData
from dicetower.kit.panels import Wording
from dicetower.kit.seats import BUTTONS, SEATS, Press
from dicetower.kit.stage import Stage
from dicetower.kit.views import Player
from dicetower_host.sim.autoplay import fast_games
from dicetower_host.stage_checks import check_stage
from tests.games.dice import Sitting


def roll(game, seat):
    game.press(seat, "roll")
    game.wait(TUMBLE_MS)


def choices(game, seat):
    return {each.words: each for each in Wording("en").panel(game.sees(seat)).choices}


def tap(game, seat, words):
    presses = [Press(seat, button) for button in choices(game, seat)[words].presses]
    game.match.press(presses, Random(), game.out)
    game.wait(0)


def test_the_boxes_agree_with_a_count_of_all_7776_throws():
    throws = [scores(faces) for faces in product(range(1, 7), repeat=5)]
    found = [(sum(map(bool, box)), sum(box)) for box in zip(*throws, strict=True)]
    # Each of five dice shows a given face in 6**4 throws, and none does in 5**5.
    faces = [(6**5 - 5**5, face * 5 * 6**4) for face in range(1, 7)]
    houses, fours = 6 * 5 * comb(5, 3), 6 * (5 * 5 + 1)
    # By symmetry, the dice of a house or of four alike average 3.5.
    others = [(houses, houses * 17.5), (fours, fours * 14), *[(factorial(5), 30 * 120)] * 2]
    assert found == [*faces, *others, (6**5, 6**5 * 17.5), (6, 6 * 50)]


@pytest.mark.parametrize(
    ("faces", "gives"),
    [
        ((5, 4, 3, 2, 1), (1, 2, 3, 4, 5, 0, 0, 0, 30, 0, 15, 0)),
        ((2, 6, 3, 5, 4), (0, 2, 3, 4, 5, 6, 0, 0, 0, 30, 20, 0)),
        ((6, 1, 6, 1, 6), (2, 0, 0, 0, 0, 18, 20, 0, 0, 0, 20, 0)),
        ((2, 2, 6, 2, 2), (0, 8, 0, 0, 0, 6, 0, 8, 0, 0, 14, 0)),
        ((3, 3, 3, 3, 3), (0, 0, 15, 0, 0, 0, 0, 12, 0, 0, 15, 50)),
    ],
)
def test_what_a_throw_gives(faces, gives):
    assert scores(faces) == gives


def test_a_turn_by_buttons_holds_dice_rolls_three_times_and_fills_a_box():
    game = Sitting(GAME, (1, 2), [6, 6, 1, 2, 3, 6, 1, 2, 3, 3])
    roll(game, 1)
    game.press(1, "depot", "right", "depot")
    roll(game, 1)
    game.press(1, "right", "right", "depot")
    roll(game, 1)
    roll(game, 1)
    assert game.sees(1).hand.faces == (6, 6, 6, 3, 3)
    game.press(1, "left", "depot", "roll")
    assert game.told(Filled) == [Filled(1, (6, 6, 6, 3, 3), box=6, points=18)]


def test_a_game_by_taps_is_won_by_the_most_points():
    game = Sitting(GAME, (3, 12), [4, 4, 4, 4, 1, 4, 1, 2, 3, 4, 6] * 12)
    for name in list(choices(game, 3))[5:]:
        roll(game, 3)
        for die in (3, 1, 5, 4, 2, 5):
            tap(game, 3, f"Die {die}")
        roll(game, 3)
        roll(game, 12)
        promised = choices(game, 3)[name].detail
        for seat in (3, 3, 12):  # The second is a double tap.
            tap(game, seat, name)
        assert choices(game, 3)[name].detail == promised.replace("+", "✓")
        assert not game.play.thinking
        game.until_asked()
    assert (game.match.winners, game.play.points) == ((3,), {3: 20 + 16 + 20 + 50, 12: 32})
    assert game.play.outcome.stats[3] == {"best_box": 50, "zeros": 8}


def test_a_tap_does_what_it_says_wherever_the_buttons_have_left_the_cursor():
    for seed in range(150):
        game, random = Sitting(GAME, (1, 2), seed=seed), Random(seed)
        for button in ("roll", *random.choices(BUTTONS, k=random.randrange(9))):
            game.press(1, button)
            game.wait(TUMBLE_MS)
        before, offered = game.sees(1).hand, list(choices(game, 1).values())
        choice = offered[place := random.randrange(17)]
        tap(game, 1, choice.words)
        after = game.sees(1).hand
        assert after.faces == before.faces
        if choice.is_locked:
            assert after == before
        elif choice.die:
            assert after.held == tuple(
                is_held ^ (n == place) for n, is_held in enumerate(before.held)
            )
        else:
            assert after.card[place - 5] == int(choice.detail)


@pytest.mark.parametrize("rolls", [1, 3])
@pytest.mark.parametrize("button", BUTTONS)
def test_no_one_button_fills_a_box_however_often_it_is_pressed(button, rolls):
    game = Sitting(GAME, (1, 2))
    for _ in range(rolls):
        roll(game, 1)
    game.press(1, "left")
    for _ in range(9):
        game.press(1, button)
        game.wait(TUMBLE_MS)
    assert not game.told(Filled)


def test_a_double_tap_rolls_once_and_the_roll_is_not_seen_until_it_lands():
    seen = []
    for faces in ([1, 1, 2, 3, 6], [5] * 5):
        game = Sitting(GAME, (1,), [1] * 10 + faces)
        for _ in range(2):
            game.press(1, "roll")
            roll(game, 1)
        game.press(1, "roll")
        seen.append(game.sees(1))
    assert seen[0] == seen[1] and seen[0].hand.is_rolling and seen[0].hand.rolls == 3


def test_the_time_out_fills_the_least_harmful_box_and_is_then_short_until_a_press():
    game = Sitting(GAME, (1,), [1, 1, 2, 3, 6])
    game.wait(THINK_MS + TUMBLE_MS)
    assert game.sees(1).hand.card[0] == 2  # not 13 for Choice
    game.wait(SHOW_MS + ABSENT_THINK_MS + TUMBLE_MS)
    assert len(game.told(Filled)) == 2
    game.wait(SHOW_MS + ABSENT_THINK_MS - 1)
    assert game.sees(1).seconds_left == 1
    game.press(1, "left")
    game.wait(THINK_MS - 1)
    assert game.sees(1).hand.rolls == 0


def test_only_those_who_are_still_thinking_keep_the_table_waiting():
    game = Sitting(GAME, (1, 2, 3))
    for seat in (1, 2, 3):
        roll(game, seat)
    tap(game, 1, "Choice")
    game.leave(3)
    game.wait(THINK_MS - 1)
    game.press(1, "left")
    game.wait(1)
    assert [each.seat for each in game.told(Filled)] == [1, 2]


def test_the_round_ends_when_the_last_thinker_leaves():
    game = Sitting(GAME, (1, 2))
    roll(game, 1)
    tap(game, 1, "Choice")
    game.leave(2)
    game.wait(SHOW_MS)
    assert game.sees(1).round_number == 2


def test_a_power_cut_keeps_the_boxes_and_gives_no_roll_back():
    game = Sitting(GAME, (1, 2, 3), [6, 5, 4, 3, 3, 2, 2, 2, 1, 4, 5, 5, 5, 5])
    roll(game, 1)
    tap(game, 1, "Choice")
    roll(game, 2)
    game.press(2, "depot", "roll")  # The power goes while these are in the air.
    after = game.after_a_cut()
    assert (after.play.thinking, after.sees(1).hand.card[CHOICE]) == ((2, 3), 21)
    assert after.sees(2).hand[2:5] == ((2, 5, 5, 5, 5), (True, False, False, False, False), 2)


@pytest.mark.parametrize("damage", [{"card": [1] * 12}, {"filled": 3}, {"rolls": 2}])
def test_a_saved_turn_that_could_not_have_been_played_is_refused(damage):
    saved = Sitting(GAME, (1,)).saved
    saved["seats"]["1"] |= damage
    with pytest.raises(BadData):
        GAME.progress(saved)


@pytest.mark.parametrize("count", [1, 4, 8, 10, 12])
def test_everyone_on_the_tv_sees_the_box_under_their_cursor_and_a_yacht_sails(count):
    game = Sitting(GAME, seats := SEATS[:count], [2] * 5 * count)
    players = {seat: Player(seat, 297, name="Wolfgang") for seat in seats}

    def shown():
        stage = Stage("en", game.match.played, 0, players, seats)
        check_stage(game.play, stage, "a table")
        stage.show(game.play)
        return Counter(thing.look.name.rpartition("/")[2] for part in stage.parts for thing in part)

    for seat in seats:
        roll(game, seat)
        game.press(seat, "left", "depot", "left", "left", "left", "left")
    assert (shown()["+8"], shown()["boat.png"]) == (count, 0)
    assert shown()["Four of a kind"] >= count
    for seat in seats:
        tap(game, seat, "Yacht")
    assert shown()["boat.png"] == 1 and game.sees(1).hand.card[YACHT] == 50


@pytest.mark.parametrize("count", [2, 3, 4, 6, 8, 10, 12])
def test_the_tv_shows_every_players_card_and_always_in_one_place(count):
    game = Sitting(GAME, seats := SEATS[:count], [6, 6, 6, 5, 5] * 2 * count)
    players = {seat: Player(seat) for seat in seats}

    def filled():
        stage = Stage("en", game.match.played, 0, players, seats)
        check_stage(game.play, stage, "a table")
        stage.show(game.play)
        things = [thing for part in stage.parts for thing in part]
        chips = [t for t in things if t.look.radius == 2 and t.look.width == 18]
        return {(t.x, t.y) for t in (chips or [t for t in things if t.look.name == "18"])}

    for seat in seats:
        roll(game, seat)
        tap(game, seat, "Sixes")
    game.wait(SHOW_MS)
    before = filled()
    roll(game, count)
    game.press(count, "left", "depot")
    assert len(before) == count and filled() == before


def test_a_round_that_was_over_at_a_power_cut_is_shown_with_no_wait():
    game = Sitting(GAME, (1,))
    roll(game, 1)
    tap(game, 1, "Choice")
    after = game.after_a_cut()
    after.wait(0)
    after.wait(SHOW_MS)
    assert after.sees(1).round_number == 2


def test_each_bot_is_far_stronger_than_the_last():
    totals = {seat: [] for seat in (1, 2, 3)}
    for events in islice(fast_games({1: "easy", 2: "steady", 3: "quick"}, Options(), 1, GAME), 25):
        boxes = [event for _, event in events if isinstance(event, Filled)]
        for seat, each in totals.items():
            each.append(sum(box.points for box in boxes if box.seat == seat))
    easy, steady, quick = map(mean, totals.values())
    assert easy + 20 < steady < quick - 20

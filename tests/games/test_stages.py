"""What the TV shows of Liar's dice, Greedy pig and Free roll, and what it keeps to itself."""

from itertools import pairwise
from random import Random

import pytest

from dicetower.games import free_roll, greedy, liars
from dicetower.games.greedy.play import LAND_MS, SHOW_MS, TITLE_MS, TUMBLE_MS
from dicetower.games.liars.play import ABSENT_TURN_MS, CALL_MS, COUNT_MS, TURN_MS
from dicetower.kit.stage import Stage, props, seating
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box
from dicetower.kit.views import Player
from dicetower.room.tv import looks, motion
from dicetower_host.stage_checks import check_stage
from tests.games.dice import Sitting

SEATS = (1, 2, 3)
OPENER, MINE, THEIRS = [1], [2, 3, 3, 5, 6], [1, 4, 4, 5, 6, 2, 2, 3, 5, 6]
EVERYWHERE = Box(0, 0, WIDTH, HEIGHT)


def tv(game, on_tv=()):
    players = {seat: Player(seat, points) for seat, points in game.play.points.items()}
    stage = Stage("en", game.match.played, 0, players, on_tv)
    stage.show(game.play)
    return stage


def on_show(stage, box=EVERYWHERE, later=0):
    return [
        thing
        for part in stage.parts
        for thing in part
        if thing.begins <= stage.ms + later < thing.ends and box.holds(Box(thing.x, thing.y, 0, 0))
    ]


def words(stage, box=EVERYWHERE, later=0):
    things = on_show(stage, box, later)
    return [thing.look.name for thing in things if thing.look.kind in ("text", "headline")]


def sprites(stage, name, box=EVERYWHERE, later=0):
    return [each for each in on_show(stage, box, later) if each.look.name.endswith(f"{name}.png")]


def faces(stage, box):
    """Read the pips of the dice in a box, by drawing each face and comparing."""
    known = {}
    for face in range(1, 7):
        for size in (16, 24, 32, 48):
            props.die(drawn := Stage(), str(face), 0, 0, size=size)
            known[drawn.parts[0][-1].look.name, drawn.parts[0][-1].frame] = face
    seen = ((thing.look.name, thing.frame) for thing in on_show(stage, box))
    return [known[each] for each in seen if each in known]


def first(players):
    return tuple(range(1, players + 1))


def place(seat):
    return seating(SEATS).places[seat]


def liars_table(theirs=THEIRS):
    return Sitting(liars.GAME, SEATS, [*OPENER, *MINE, *theirs]).until_asked()


@pytest.mark.parametrize("on_tv", [(), (1,)])
def test_other_hands_and_the_choosing_of_a_bid_leave_the_stage_alone(on_tv):
    plain, dithering = games = liars_table(), liars_table([1] * 10)
    for seat, button in ((1, "roll"), (2, "roll"), (3, "depot")):
        before = tv(dithering, on_tv).parts
        for game in games:
            game.wait(700)
        if seat not in on_tv:
            dithering.press(seat, "right")
            assert tv(dithering, on_tv).parts == before
            dithering.press(seat, "left")
        for game in games:
            game.press(seat, button)
        assert tv(plain, on_tv).parts == tv(dithering, on_tv).parts
    for game in games:
        game.wait(CALL_MS)
    assert tv(plain, on_tv).parts != tv(dithering, on_tv).parts


def test_a_player_with_only_the_tv_sees_their_dice_their_offer_and_the_buttons():
    game = liars_table()
    assert [faces(tv(game, [1]), place(seat)) for seat in SEATS] == [MINE, [], []]
    assert faces(tv(game), place(1)) == []
    game.press(1, *["right"] * 7)
    assert {"4", "Bid"} <= set(words(tv(game, [1])))
    assert faces(tv(game, [1]), seating(SEATS).middle)[-1] == 4


def test_everyone_sees_the_bid_the_turn_and_the_last_seconds():
    game = liars_table()
    game.press(1, "roll")
    assert {"at least", "3", "Seat 2 to play", "15 dice"} <= set(words(tv(game)))
    assert game.play.next_due == game.match.played + TURN_MS - ABSENT_TURN_MS
    game.wait(TURN_MS - ABSENT_TURN_MS)
    assert "8" in words(tv(game)) and "2" in words(tv(game), later=6000)


@pytest.mark.parametrize(("raises", "is_a_lie"), [(0, False), (10, True)])
def test_the_dice_are_counted_one_by_one_and_only_a_liar_grows_a_nose(raises, is_a_lie):
    game = liars_table()
    game.press(1, *["right"] * raises, "roll")
    game.press(2, "depot")
    assert "Liar!" in words(tv(game))
    game.wait(CALL_MS)
    stage, top = tv(game), Box(200, 0, 240, 80)
    assert [words(stage, top, n * COUNT_MS)[-1] for n in range(5)] == list("01234")
    assert words(stage, top, 1000) == ["4 found: a lie!" if is_a_lie else "4 found: true!"]
    noses = [len(sprites(stage, "nose", later=ms)) for ms in (1000, 2400, 4000)]
    assert 0 == noses[0] < noses[1] < noses[2] if is_a_lie else noses == [0, 0, 0]
    game.wait(game.play.next_due - game.match.played)
    assert f"Seat {1 if is_a_lie else 2} loses a die" in words(tv(game))
    assert len(faces(tv(game), place(1 if is_a_lie else 2))) == 4


def test_staying_and_banking_make_one_stage_until_all_have_chosen():
    games = [Sitting(greedy.GAME, SEATS, [5]).until_asked() for _ in range(2)]
    assert {"5", "Round 1 of 5", "20", "Bank"} <= set(words(tv(games[0], SEATS)))
    for seat in (1, 2):
        for game, button in zip(games, ("roll", "depot"), strict=True):
            game.wait(400)
            game.press(seat, button)
        assert tv(games[0], SEATS).parts == tv(games[1], SEATS).parts
        assert "Decided" in words(tv(games[0]), place(seat))
    games[1].press(3, "roll")
    stage = tv(games[1])
    assert "+5" in words(stage, place(1)) and "Still in" in words(stage, place(3))
    assert [bool(sprites(stage, "coin", place(seat))) for seat in SEATS] == [True, True, False]
    assert "Banked!" in words(tv(games[1].after_a_cut()))


def test_a_one_does_not_show_until_the_die_is_at_rest():
    games = [Sitting(greedy.GAME, SEATS, [5, face]).until_asked() for face in (1, 6)]
    for game in games:
        for seat in SEATS:
            game.press(seat, "roll")
        game.wait(game.play.next_due - game.match.played + TUMBLE_MS)
    assert tv(games[0]).parts == tv(games[1]).parts
    for game in games:
        game.wait(LAND_MS)
    assert {"Bust!", "-5"} <= set(words(tv(games[0]))) and "11" in words(tv(games[1]))


def test_the_pig_fattens_with_the_pot():
    game, girths = Sitting(greedy.GAME, SEATS, [6] * 3), []
    game.wait(TITLE_MS)
    for _ in range(3):
        girths += [pig.frame for pig in sprites(tv(game.until_asked()), "pig")]
        for seat in SEATS:
            game.press(seat, "roll")
    assert girths == [0, 1, 2]


def test_free_roll_shows_the_dice_once_they_land_and_which_are_held():
    game = Sitting(free_roll.GAME, SEATS, [3, 6])
    game.press(2, "roll")
    assert faces(tv(game), place(2)) == [] and game.play.next_due == 400
    game.wait(400)
    assert faces(tv(game), place(2)) == [3, 6] and "9" in words(tv(game), place(2))
    assert "hold" in words(tv(game, SEATS))
    game.press(2, "depot", "roll")
    assert faces(tv(game), place(2)) == [3]


@pytest.mark.parametrize("players", [6, 8, 12])
def test_free_roll_fits_in_every_language_whatever_is_pressed(players):
    game, random = Sitting(free_roll.GAME, first(players)), Random(1)
    for _ in range(150):
        game.press(1, random.choice(["right", "right", "depot", "depot", "roll"]))
        game.wait(random.choice([100, 400]))
        check_stage(game.play, tv(game, [1]), "Free roll")


def frames_of(game):
    """Yield where each thing on show is, and its frame, for each frame of the next 1.5 seconds."""
    stage = tv(game)
    for later in range(0, 1500, 33):
        ms = stage.ms + later
        things = on_show(stage, Box(-999, -999, 3000, 3000), later)
        yield {each: (*motion.position(each, ms), motion.frame(each, ms)) for each in things}


def most_moving(game):
    pairs = pairwise(frames_of(game))
    return max(sum(old.get(each) != new[each] for each in new) for old, new in pairs)


def is_under_the_code(game, name):
    code, boxes = seating(game.play.points).code, []
    for things in frames_of(game):
        for thing, (x, y, frame) in things.items():
            if thing.look.name.endswith(f"{name}.png"):
                mask = looks.pixels_of(thing.look, frame).mask
                left, top, right, bottom = mask.getbbox()
                x, y = x - mask.width // 2, y - mask.height // 2
                boxes.append((x + left, y + top, x + right, y + bottom))
    assert boxes
    return any(
        left < code.right and code.x < right and top < code.bottom and code.y < bottom
        for left, top, right, bottom in boxes
    )


@pytest.mark.parametrize("players", [6, 7, 10, 12])
def test_the_cups_slam_and_lift_a_few_at_a_time_and_the_shout_is_clear_of_the_code(players):
    game = Sitting(liars.GAME, first(players), [1])
    assert most_moving(game) <= 25
    game.until_asked().press(1, "roll")
    game.press(2, "depot")
    assert not is_under_the_code(game, "burst")
    game.wait(CALL_MS)
    assert most_moving(game) <= 25


@pytest.mark.parametrize("players", [6, 7, 10, 12])
@pytest.mark.parametrize("last_choice", ["roll", "depot"])
def test_a_fat_pig_is_clear_of_the_code_and_few_coins_fly_at_once(players, last_choice):
    game = Sitting(greedy.GAME, first(players), [6] * 5 + [1])
    for choice in ["roll"] * 4 + [last_choice]:
        assert not is_under_the_code(game.until_asked(), "pig")
        for seat in first(players):
            game.press(seat, choice)
    if last_choice == "roll":
        for ms in (SHOW_MS, TUMBLE_MS, LAND_MS):
            game.wait(ms)
    assert {"Bust!", "Banked!"} & set(words(tv(game)))
    assert most_moving(game) <= 25


def test_free_rolls_tower_has_six_totals_until_a_later_seat_rolls():
    game = Sitting(free_roll.GAME, first(12), [3, 6])
    assert game.sees(0).totals == (None,) * 6
    game.press(9, "roll")
    game.wait(400)
    assert game.sees(0).totals == (*[None] * 8, 9)

"""What the room sees of a race."""

from dataclasses import replace
from random import Random

import pytest

from dicetower.games.race.levelling import Terms
from dicetower.games.race.pace import LEAD_MS, Pace
from dicetower.games.race.play import Race
from dicetower.games.race.stage.flights import _low_route
from dicetower.games.race.stage.layout import layout, slots
from dicetower.games.race.stage.pieces import FLIGHT_MS
from dicetower.games.race.stage.place import gasp, mat
from dicetower.games.race.views import LESSONS, Lesson, Lore
from dicetower.kit.seats import Button, Press
from dicetower.kit.stage import Colour, Stage, props, seating
from dicetower.kit.views import Player
from dicetower.room.core import LiveStage
from dicetower.room.tv import motion
from dicetower.rules import CARDS, Card, Charm, Length, Position
from dicetower_host.stage_checks import check_stage
from tests.evening import CAT, CLOVER, COIN, HAMSA, PIG
from tests.room.reading import drawn_whole
from tests.room.test_renderer import a_room

TUMBLE_MS, LOCK_MS = 400, 1500


def _face_frames():
    stage = Stage()
    for charm in Charm:
        props.die(stage, charm, 0, 0)
    return {thing.frame: charm for thing, charm in zip(stage.parts[0], Charm, strict=True)}


class Tv:
    """A race on the TV. Every card has a cat on its left and a coin on its right."""

    def __init__(
        self, seats=6, won=None, lucky=PIG, card=(CAT, COIN), on_tv=(), ms=LEAD_MS, tied=()
    ):
        self.seats, self.on_tv, self._lucky = range(1, seats + 1), on_tv, lucky
        won = {**dict.fromkeys(self.seats, 0), **(won or {})}
        cards = dict.fromkeys(self.seats, Card(*card))
        position = Position(Length.STANDARD, cards, (Card(CAT, PIG),) * 6, won)
        position = replace(position, tied=tied)
        self.race = Race(position, self, Pace(dict.fromkeys(self.seats, TUMBLE_MS), LOCK_MS), {})
        self.places, self.ms = seating(self.seats).places, 0
        self.wait(ms)

    def lucky(self):
        return self._lucky

    def faces(self, dice):
        return tuple(self._faces or Random(dice).choices([CLOVER, HAMSA], k=dice))

    def wait(self, ms):
        self.ms += ms
        self.race.step(self.ms, ())

    def press(self, seat, button, faces=()):
        self._faces = faces
        self.race.step(self.ms, [Press(seat, Button(button))])

    def roll(self, seat, *faces):
        self.press(seat, "roll", faces)
        self.wait(TUMBLE_MS)

    def stage(self, count=None):
        players = {seat: Player(seat, won) for seat, won in self.race.points.items()}
        stage = Stage("en", self.ms, 0, players, self.on_tv, count)
        stage.show(self.race)
        return stage

    def things(self, later=0, count=None):
        """Return what is in view, each with where it is."""
        ms, things = self.ms + later, sum(self.stage(count).parts, ())
        return [
            (each, motion.position(each, ms)) for each in things if each.begins <= ms < each.ends
        ]

    def dice(self, charm, later=0, count=None):
        """Return where each die is that shows this charm."""
        frames = _face_frames()
        return [
            at
            for each, at in self.things(later, count)
            if "/dice-" in each.look.name.replace("\\", "/") and frames.get(each.frame) is charm
        ]

    def seat_at(self, x, y):
        boxes = self.places.items()
        return next((s for s, b in boxes if b.x <= x < b.right and b.y <= y < b.bottom), None)

    def words_at(self, seat, later=0):
        """With no seat, return the words in the middle of the table."""
        return " ".join(
            each.look.name
            for each, at in self.things(later)
            if each.look.kind in ("text", "headline") and self.seat_at(*at) == seat
        )


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize(("button", "charm", "way"), [("left", CAT, -1), ("right", COIN, 1)])
def test_a_die_sets_off_the_buttons_way_and_lands_on_that_neighbour(seats, button, charm, way):
    for seat in range(1, seats + 1):
        for faces in ([charm, HAMSA, HAMSA], [HAMSA, HAMSA, charm]):
            tv, neighbour = Tv(seats), (seat - 1 - way) % seats + 1
            tv.roll(seat, *faces)
            (start,) = tv.dice(charm)
            tv.press(seat, button)
            (at_once,), (soon,), (last,) = (tv.dice(charm, ms) for ms in (0, 100, FLIGHT_MS - 1))
            assert tv.seat_at(*start) == seat
            assert at_once != start
            assert (soon[0] - start[0]) * way >= 10
            assert tv.seat_at(*last) == neighbour
            assert tv.words_at(neighbour, FLIGHT_MS - 1) == f"Seat {neighbour}"
            assert tv.words_at(neighbour, FLIGHT_MS) == f"Seat {neighbour} 1"


def test_a_die_that_is_rolled_before_it_lands_joins_the_hand():
    tv = Tv()
    tv.roll(4, COIN, HAMSA, HAMSA)
    tv.press(4, "right")
    tv.wait(150)
    in_the_air = tv.dice(COIN)
    tv.press(3, "roll", [HAMSA] * 4)
    assert tv.dice(COIN) == in_the_air
    assert [tv.seat_at(*at) for at in tv.dice(COIN, 90)] == [3]
    assert not tv.dice(COIN, 100)


def test_the_die_that_calls_stop_is_not_in_a_hand_until_it_lands():
    tv = Tv()
    tv.roll(3, CAT, CAT, CAT)
    tv.press(3, "left")

    def dice_in_hand(later):
        return sum(
            t.look.name.endswith("dice-32.png") and tv.seat_at(*at) == 4
            for t, at in tv.things(later)
        )

    assert dice_in_hand(FLIGHT_MS) - dice_in_hand(FLIGHT_MS - 1) == 3


def test_a_card_that_is_won_leaves_its_place():
    tv = Tv(2)
    tv.roll(1, PIG, PIG, PIG)
    tv.press(1, "depot")
    while not tv.race.card_winners:
        tv.wait(500)
    card = layout((1, 2), ()).places[1].card
    *_, top = (each.look for each, at in tv.things(2000) if at == card.centre)
    assert (top.kind, top.width, top.colour) == ("box", card.width, Colour.FELT - 2)


def test_only_the_caller_of_a_tie_break_is_lit_as_its_winner():
    tv = Tv(3, won={1: 3, 2: 3}, tied=(1, 2))
    tv.roll(2, PIG, PIG, PIG)
    tv.roll(1, PIG, PIG, PIG)
    tv.press(1, "depot")
    assert "All gone!" in tv.words_at(2)
    lit = [at for t, at in tv.things() if (t.look.kind, t.look.colour) == ("box", Colour.GOLD + 2)]
    assert [tv.seat_at(*at) for at in lit] == [1]


def test_one_roll_can_send_dice_three_ways_at_once():
    tv = Tv()
    tv.roll(4, COIN, HAMSA, HAMSA)
    tv.press(4, "right")
    tv.wait(FLIGHT_MS)
    tv.roll(3, CAT, PIG, COIN, HAMSA)
    for button in ("left", "depot", "right"):
        tv.press(3, button)
        tv.wait(50)
    assert [len(tv.dice(charm)) for charm in (CAT, PIG, COIN)] == [1, 1, 1]
    assert "0" in tv.words_at(None).split()
    assert "0" not in tv.words_at(None, FLIGHT_MS).split()


def test_no_face_is_in_view_before_it_lands():
    tv = Tv()
    before = tv.things()
    tv.press(2, "roll", [CAT, CAT, HAMSA])
    assert tv.things() != before
    assert not tv.dice(CAT) + tv.dice(CAT, TUMBLE_MS - 1)
    assert len(tv.dice(CAT, TUMBLE_MS)) == 2


def test_the_lucky_charm_is_no_part_of_the_stage_while_the_yellow_die_falls():
    pig, cat = (Tv(lucky=lucky, on_tv=(1,), ms=600) for lucky in (PIG, CAT))
    assert pig.stage().parts == cat.stage().parts


def test_the_count_after_a_pause_hides_the_faces():
    tv = Tv()
    tv.roll(2, CAT, CAT, HAMSA)
    assert not tv.dice(CAT, count=2)
    assert "2" in [each.look.name for each, _ in tv.things(count=2)]


@pytest.mark.parametrize("on_tv", [(), (2,)])
def test_a_match_is_never_pointed_out(on_tv):
    matching, other = Tv(on_tv=on_tv), Tv(on_tv=on_tv)
    matching.roll(2, CAT, PIG, COIN)
    other.roll(2, HAMSA, CLOVER, HAMSA)
    pairs = zip(sum(matching.stage().parts, ()), sum(other.stage().parts, ()), strict=True)
    differing = [(a, b) for a, b in pairs if a != b]
    assert len(differing) == 3
    assert all(a._replace(frame=b.frame) == b for a, b in differing)


def test_a_press_changes_only_the_parts_that_it_touches():
    tv = Tv()

    def parts_changed_by(button, faces=()):
        before = tv.stage().parts
        tv.wait(10)
        tv.press(2, button, faces)
        return sum(a is not b and a != b for a, b in zip(before, tv.stage().parts, strict=True))

    assert parts_changed_by("roll", [CAT, HAMSA, HAMSA]) == 1
    assert parts_changed_by("left") == 0  # The dice are still in the air.
    tv.wait(TUMBLE_MS)
    assert parts_changed_by("left") == 3  # the hand, the flight and the neighbour


def test_a_miss_shows_a_lock_that_runs_out():
    tv = Tv()
    tv.roll(2, HAMSA, HAMSA, CLOVER)
    tv.wait(1000)
    unlocked = len(tv.things())
    tv.press(2, "left")
    shown = [len(tv.things(ms)) for ms in (0, LOCK_MS // 2, LOCK_MS - 1, LOCK_MS)]
    assert shown[0] > shown[1] > shown[2] > shown[3] == unlocked
    assert tv.dice(CLOVER) != tv.dice(CLOVER, 50)


def test_anyone_can_see_who_is_about_to_call_stop_and_then_who_did():
    tv = Tv()
    tv.roll(3, PIG, PIG, CAT)
    assert "Last die!" not in tv.words_at(3)
    tv.press(3, "depot")
    assert [seat for seat in tv.seats if "Last die!" in tv.words_at(seat)] == [3]
    tv.press(3, "left")
    assert "STOP! Seat 3" in tv.words_at(None, 500)


def test_anyone_can_see_who_is_one_card_from_winning():
    tv, crown = Tv(won={2: 1, 5: 2}), Stage()
    props.mark(crown, "crown", 0, 0)
    ((mark,),) = crown.parts
    crowns = [at for t, at in tv.things() if (t.look.name, t.frame) == (mark.look.name, mark.frame)]
    assert {tv.seat_at(*at) for at in crowns} == {5}
    assert "One card to go!" in tv.words_at(None)
    assert "One card" not in Tv(won={2: 1}).words_at(None)


def test_a_hand_of_eighteen_stays_at_its_place():
    tv = Tv(on_tv=(1,))
    tv.race.game.round.hands[1].waiting = 18
    tv.roll(1, *[HAMSA] * 18)
    assert {tv.seat_at(*at) for at in tv.dice(HAMSA)} == {1}
    assert len(set(tv.dice(HAMSA))) == 18
    assert tv.words_at(1) == "Seat 1 3"


@pytest.mark.parametrize("view", [*map(Lesson, range(LESSONS)), *map(Lore, Charm)], ids=str)
def test_a_lesson_fits_in_every_language(view):
    check_stage(view, Stage(), str(view))


@pytest.mark.parametrize("seats", [8, 10, 12])
@pytest.mark.parametrize(("dice", "least"), [(3, 32), (6, 24)])
def test_a_player_with_only_the_tv_has_large_dice_at_a_crowded_table(seats, dice, least):
    tray = layout(tuple(range(1, seats + 1)), (2,)).places[2].tray
    assert slots(tray, dice)[0] >= least


@pytest.mark.parametrize("seats", [8, 10, 12])
def test_at_a_crowded_table_little_moves_and_no_die_goes_under_the_code(seats):
    tv, code = Tv(seats, on_tv=(1, 2)), seating(range(1, seats + 1)).code.inset(-12)
    for seat in tv.seats:
        tv.press(seat, "roll", (CAT, COIN, PIG))
    assert sum("tumble" in each.look.name for each, _ in tv.things(100)) == seats
    tv.wait(TUMBLE_MS)
    for button, charm in (("left", CAT), ("right", COIN), ("depot", PIG)):
        for seat in (1, 2, seats):
            tv.press(seat, button)
        for x, y in (at for later in range(0, FLIGHT_MS, 60) for at in tv.dice(charm, later)):
            assert not (code.x < x < code.right - 8 and y < code.bottom)


@pytest.mark.parametrize("seats", [8, 10, 12])
def test_a_crowded_table_shows_everyones_terms_and_names_every_winner(seats):
    tv = Tv(seats, on_tv=(1,), ms=0)
    tv.race.terms = Terms(dict.fromkeys(tv.seats, 3), dict.fromkeys(tv.seats, 1200))
    assert all("+1.2 s" in tv.words_at(seat) for seat in tv.seats)
    check_stage(tv.race, tv.stage(), "the throw")
    tv.race.terms = None
    tv.wait(LEAD_MS)
    for seat in tv.seats:
        tv.roll(seat, PIG, PIG, PIG)
    tv.press(1, "depot")
    check_stage(tv.race, tv.stage(), "Stop")
    tv.wait(2200)
    assert tv.words_at(None).count("Seat") == seats
    check_stage(tv.race, tv.stage(), "the award")


@pytest.mark.parametrize("players", [6, 12])
def test_a_gasp_looks_just_like_a_shocked_mat(players):
    seats = tuple(range(1, players + 1))
    place, player = layout(seats, seats).places[2], Player(2, 1)
    overlaid, shocked = Stage(), Stage()
    mat(overlaid, place, player, 9, CARDS[0], Charm.CAT)
    gasp(overlaid, place, player, 9, 0)
    mat(shocked, place, player, 9, CARDS[0], Charm.CAT, "shocked")
    one, other = (drawn_whole(a_room(), LiveStage(each.parts)) for each in (overlaid, shocked))
    assert one.tobytes() == other.tobytes()


def test_at_a_crowded_table_a_die_never_stands_still_on_its_way():
    at = layout(seats := tuple(range(1, 13)), seats)
    for place in at.places.values():
        start = place.tray.centre
        points = [start, *(point for point, _, _ in _low_route(start, at.ends[0][1], 0))]
        assert len(set(points)) == len(points)

"""What only a host may do, and who is one."""

import pytest

from dicetower.console.inputs import START
from dicetower.console.people import KEPT_MS
from dicetower.console.views import Item, PadMenu, TowerHold
from dicetower.kit.seats import TOWER

ANN, BOB = "phone ann", "phone bob"


@pytest.fixture
def two(party):
    party.join(ANN, BOB)
    party.room.name(BOB, "Bob")
    party.run(1)
    return party


def items(party, pad):
    seen = []
    party.press(pad, "depot")
    while (item := party.sees(party.seat_of(pad)).item) not in seen:
        seen.append(item)
        party.press(pad, "right")
        party.run(0.04)
    party.press(pad, "roll")
    return seen


def choose(party, pad, item, *then):
    party.press(pad, "depot")
    while party.sees(party.seat_of(pad)).item != item:
        party.press(pad, "left")
    party.press(pad, "depot", *then)


def hold_start(party, pad):
    party.room.press(pad, START, True)
    party.run(1.5)
    is_asked = isinstance(party.sees(TOWER), TowerHold)
    party.run(2)
    return is_asked, party.is_on


def test_a_guests_phone_changes_no_setting(two):
    before = two.console.options
    two.press(BOB, "right")
    assert items(two, BOB) == [Item.PRACTICE, Item.LESSON, Item.NAME, Item.HANDICAP, Item.RECORDS]
    assert two.console.options == before
    assert {Item.LANGUAGE, Item.REMOVE, Item.HOST} <= {*items(two, ANN)}


def test_only_a_host_turns_the_console_off(two):
    assert hold_start(two, BOB) == (False, True)
    assert hold_start(two, ANN) == (True, False)


def test_any_player_may_start_and_pause(two):
    two.press(BOB, "start")
    two.wait_for("race")
    two.press(BOB, "start")
    assert two.phase == "paused"


def test_the_host_can_hand_that_on(two):
    choose(two, ANN, Item.HOST, "depot", "depot")
    assert [two.room.state_of(pad).is_host for pad in (ANN, BOB)] == [False, True]


def test_the_host_can_remove_a_guest(two):
    choose(two, ANN, Item.REMOVE, "depot", "depot")
    assert two.console.seated.keys() == {1}


def test_another_phone_stands_in_only_once_the_hosts_seat_has_gone(two):
    two.go(ANN)
    assert not two.room.state_of(BOB).is_host
    two.skip(KEPT_MS / 1000)
    assert two.room.state_of(BOB).is_host
    two.press(BOB, "depot")
    two.arrive(ANN)
    two.press(BOB, "right")
    assert [two.room.state_of(pad).is_host for pad in (ANN, BOB)] == [True, False]
    assert not isinstance(two.sees(2), PadMenu)


def test_a_phone_that_takes_a_wired_pads_seat_does_not_get_its_open_menu(make_party):
    party = make_party(wired=range(1, 7))
    party.join(*(f"phone {n}" for n in range(5)))
    party.tap(6, "depot")
    assert party.arrive(BOB) == 6
    assert not isinstance(party.sees(6), PadMenu)

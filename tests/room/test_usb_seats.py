"""How the console seats USB pads. Their ports are tested in tests/pad."""

import pytest

from dicetower.console.views import Item, PadMenu
from dicetower.games.liars.views import PadBidding
from dicetower.kit.drawing.language import WITHOUT_START
from dicetower.room.phones.switch import PhoneSwitch
from dicetower.screens import draw

SIX = [f"usb {n}" for n in range(1, 7)]


def test_a_usb_pad_has_a_seat_at_once_and_the_one_that_it_wishes_for(party):
    party.room.arrive("usb a", 4)
    assert (party.arrive("usb b"), party.seat_of("usb a")) == (1, 4)


def test_the_menu_puts_six_pads_in_their_order_round_the_table(party):
    party.join(*SIX[:2])
    party.arrive(*SIX[2:])
    party.press("usb 1", "depot")
    while party.console.view(1).item is not Item.SEAT:
        party.press("usb 1", "right")
    party.press("usb 1", "depot", "depot")
    assert [party.seat_of(pad) for pad in SIX] == [3, 1, 2, 4, 5, 6]
    assert party.console.seated.keys() == {1, 3}
    assert isinstance(party.console.view(3), PadMenu)


@pytest.mark.usefixtures("games_for_six")
def test_a_phone_may_have_the_seat_of_a_pad_that_lies_on_the_table(party):
    party.join(*SIX[:5])
    party.arrive(SIX[5])
    assert (party.arrive("phone a"), party.seat_of(SIX[5])) == (6, None)


def test_the_screens_say_to_hold_depot_until_a_tower_brings_start(party):
    party.console._pads.fittings = party.console.fittings._replace(has_start=False)
    party.join("usb a")
    assert party.console.wording.endswith(WITHOUT_START)
    assert party.arrive("tower a") is None
    assert party.console.wording == "en"
    party.press("tower a", "start")
    party.wait_for("race")


def test_a_hand_goes_to_its_own_pad_alone(make_party):
    party = make_party(settings={"game.play": "liars"})
    party.join(*SIX[:2])
    party.press("usb 1", "start")
    party.wait_for("playing")
    party.run(1.5)
    assert isinstance(view := party.console.view(1), PadBidding)
    assert party.room.frame_for("usb 1") == draw(view) != party.room.frames[1]


def test_a_tower_is_no_pad_so_a_tv_with_only_that_still_turns_phones_on(party):
    party.room.set_has_tv(True)
    party.arrive("tower a")
    switch = PhoneSwitch(party.room)
    assert party.run(3, until=lambda: switch.turn() or switch.is_on)

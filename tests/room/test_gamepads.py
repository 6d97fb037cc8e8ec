import shutil
from pathlib import Path

import pytest

from dicetower.console.views import PadLobby, PadMenu
from dicetower.kit.seats import BUTTONS, Button
from dicetower.room.gamepads.device import Axis, Device
from dicetower.room.gamepads.gamepad import IDLE_KEYS_SECONDS, TEACH_AGAIN_SECONDS
from dicetower.room.gamepads.layouts import known_layouts
from dicetower.room.gamepads.lesson import PATIENCE_SECONDS
from dicetower.room.screens import PadLesson
from dicetower.rules import events
from dicetower.screens import draw
from dicetower_host.sim.autoplay import race_of
from dicetower_host.sim.gamepads import KEYBOARD, SNES, UNKNOWN_ENCODER, XBOX
from tests.room.lounge import mappings

A, B, X, Y, SELECT, START = 0x130, 0x131, 0x133, 0x134, 0x13A, 0x13B
ONE, TWO = range(0x120, 0x124), range(0x124, 0x128)  # two players' buttons on an encoder
KEY_X, KEY_UP, KEY_LEFT, KEY_ENTER = 45, 103, 105, 28


def asked_for(lounge, seat):
    """Return the button that a seat's screen asks for, "start", or None if it has no lesson."""
    lounge.run(0.05)
    language = lounge.console.options.language
    lessons = {draw(PadLesson(each), language): each or "start" for each in (*BUTTONS, None)}
    return lessons.get(lounge.room.frames[seat])


def held(lounge):
    return sorted(lounge.console.controls.held)


def two_players(lounge):
    pads = lounge.plug(XBOX, "usb-1"), lounge.plug(XBOX, "usb-2")
    for pad in pads:
        lounge.keys(pad, A)
    lounge.keys(pads[0], START)
    lounge.wait_for("race")
    return pads


def test_two_gamepads_play_a_round_with_no_settings_and_no_wired_pad(lounge):
    first, _ = two_players(lounge)
    lounge.dice.faces.append([lounge.round.lucky] * 3)
    lounge.keys(first, A)
    lounge.run(0.5)
    lounge.keys(first, Y)
    assert [stop.seat for stop in lounge.events(events.Stopped)] == [1]


@pytest.mark.parametrize(
    ("device", "meanings"),
    [
        (XBOX, {"key 304": "roll", "key 307": "left", "axis 17-": "depot", "key 315": "start"}),
        (SNES, {"key 290": "roll", "key 291": "left", "key 288": "depot", "axis 0+": "right"}),
        (SNES._replace(version=7), {"key 289": "right", "axis 1+": "roll", "key 297": "start"}),
        (XBOX._replace(vendor=0x1209), {"key 307": "left", "key 308": "depot", "axis 16-": "left"}),
        (XBOX._replace(vendor=0x054C, product=1), {"key 308": "left", "key 307": "depot"}),
    ],
)
def test_a_known_gamepad_has_its_buttons_in_their_places(device, meanings):
    (layout,) = known_layouts(device, mappings())
    assert meanings.items() <= layout.items()


def test_models_that_share_their_ids_are_told_apart_by_name():
    table = [
        f"030000001008000001e5000010010000,Pad,{crc}a:b{a},b:b7,x:b8,y:b9,"
        for crc, a in (("", 0), ("crc:bb3d,", 1), ("crc:0001,", 2))
    ]
    for name, roll in (("123456789", "key 289"), ("other", "key 288")):  # CRC-16's check value
        assert known_layouts(SNES._replace(name=name), table)[0][roll] == "roll"


def test_a_gamepad_on_the_generic_driver_is_not_guessed_at():
    assert not known_layouts(UNKNOWN_ENCODER._replace(keys=frozenset(range(0x130, 0x13C))), [])


def test_a_d_pad_on_two_axes_works_and_a_trembling_thumb_is_one_press(lounge):
    pad = lounge.plug(SNES)
    lounge.axis(pad, 1, 127, 255, 190, 255)
    assert (held(lounge), lounge.console.seated) == ([(1, Button.ROLL)], {1: "player"})
    lounge.axis(pad, 1, 0)
    assert held(lounge) == [(1, Button.DEPOT)]
    assert isinstance(lounge.sees(1), PadMenu)


@pytest.mark.parametrize("ports", [("usb-2", "usb-1"), ("usb-2", "usb-7")])
def test_two_of_one_model_come_back_to_their_own_seats(lounge, ports):
    lounge.unplug(*two_players(lounge))
    second, _ = (lounge.plug(XBOX, port) for port in ports)
    lounge.wait_for("race")
    lounge.keys(second, A)
    assert [roll.seat for roll in lounge.events(events.Rolled)] == [2]


def test_serial_numbers_tell_gamepads_apart_even_when_their_ports_are_swapped(lounge):
    ann, bob, other = (XBOX._replace(serial=serial) for serial in ("ann", "bob", "other"))
    pads = lounge.plug(ann, "usb-1"), lounge.plug(bob, "usb-2")
    for pad, key in ((pads[0], A), (pads[1], A), (pads[0], START)):
        lounge.keys(pad, key)
    lounge.unplug(*pads)
    lounge.plug(other, "usb-3")
    lounge.plug(bob, "usb-1")
    assert lounge.sees(2).seats == (1,)


def test_an_adapter_for_two_gamepads_is_two_seats(lounge):
    for pad in (lounge.plug(SNES), lounge.plug(SNES)):
        lounge.keys(pad, 290)
    assert lounge.console.seated.keys() == {1, 2}


@pytest.mark.parametrize("mapped", [False, True])
def test_an_adapters_empty_ports_hold_no_seat(lounge, mapped):
    axes = {n: Axis(0, 255, 128) for n in range(6)} | dict.fromkeys((16, 17), Axis(-1, 1, 0))
    adapter = Device(
        "Four-port adapter", 3, 0x79, 0x1843 + (not mapped), 0x110, frozenset(range(288, 304)), axes
    )
    ports = [lounge.plug(adapter) for _ in range(4)]
    lounge.keys(ports[2], 289)
    assert [lounge.arrive(f"phone {n}") for n in range(5)] == [2, 3, 4, 5, 6]


def test_the_press_that_wakes_a_gamepad_does_not_leave_the_game(lounge):
    lounge.unplug(*two_players(lounge))
    lounge.run(3)  # From now on, `left` drops the missing players.
    woken = lounge.plug(XBOX._replace(held=frozenset({X})), wait=0.05)
    lounge.keys(woken, X, X)
    assert (lounge.phase, race_of(lounge.console).game.round.seats) == ("paused", [1, 2])


def test_the_press_that_wakes_a_gamepad_does_not_join_or_begin_a_game(lounge):
    lounge.keys(lounge.plug(XBOX, "usb-1"), A)
    lounge.keys(lounge.plug(XBOX, "usb-2", wait=0.05), A, START)
    assert (lounge.phase, lounge.console.seated) == ("lobby", {1: "player"})


def test_select_moves_the_player_and_in_a_game_finds_the_missing_seat(lounge):
    first, second = two_players(lounge)
    lounge.keys(first, SELECT)
    assert lounge.console.controls.pads == {1, 2}
    lounge.unplug(second)
    lounge.keys(lounge.plug(SNES, "usb-3"), 0x128)
    lounge.wait_for("race")
    lounge.change_settings({})
    lounge.run(0.6)
    lounge.keys(first, A, SELECT)
    assert lounge.console.seated == {2: "player"}


def test_a_bystanders_unknown_gamepad_is_taught_beside_the_race(lounge):
    two_players(lounge)
    lounge.keys(lounge.plug(UNKNOWN_ENCODER, "usb-3"), ONE[0], *ONE)
    assert asked_for(lounge, 3) == "start"
    assert not lounge.run(0.5, until=lambda: lounge.phase != "race")


def test_an_unknown_gamepad_is_taught_in_four_presses_and_remembered(make_lounge):
    lounge = make_lounge(settings={"console": {"language": "de"}})
    lounge.keys(pad := lounge.plug(UNKNOWN_ENCODER), ONE[2])
    for button, code in zip(BUTTONS, ONE, strict=True):
        assert (asked_for(lounge, 1), lounge.console.seated) == (button, {})
        lounge.keys(pad, code, ONE[0] if code != ONE[-1] else 0x12B)  # A repeat is passed over.
    assert isinstance(lounge.sees(1), PadLobby)
    lounge.kill_room()
    lounge.start_room()
    lounge.keys(lounge.plug(UNKNOWN_ENCODER, "another port"), ONE[0], 0x12B)
    lounge.wait_for("race")


def test_hats_sticks_and_triggers_can_be_taught_and_their_rest_is_no_press(lounge):
    pad = lounge.plug(UNKNOWN_ENCODER)
    lounge.axis(pad, 0, 127)  # its first report
    assert asked_for(lounge, 1) is None
    lounge.keys(pad, ONE[0])
    lounge.axis(pad, 2, 10, 128, 0)  # The trigger is half pulled.
    assert asked_for(lounge, 1) == Button.ROLL
    lounge.axis(pad, 2, 255, 0)
    lounge.axis(pad, 0, 0, 127)
    lounge.axis(pad, 17, -1, 0)
    lounge.axis(pad, 16, 1, 0)
    lounge.axis(pad, 2, 255, 0)
    assert (lounge.console.seated, held(lounge)) == ({1: "player"}, [])
    lounge.axis(pad, 0, 0)
    assert held(lounge) == [(1, Button.LEFT)]


def test_an_encoder_with_eight_buttons_is_two_seats(lounge):
    pad = lounge.plug(UNKNOWN_ENCODER)
    lounge.keys(pad, ONE[0], *ONE, ONE[0], TWO[2])
    assert asked_for(lounge, 2) == Button.ROLL
    lounge.keys(pad, TWO[0], ONE[1], *TWO[1:], TWO[0])
    assert lounge.console.seated == {1: "player", 2: "player"}
    lounge.unplug(pad)
    lounge.keys(pad := lounge.plug(UNKNOWN_ENCODER), TWO[0])
    assert (lounge.console.controls.pads, lounge.console.seated) == ({1}, {1: "player"})
    lounge.keys(pad, TWO[2], seconds=1.2)  # It has no `start`.
    lounge.wait_for("race")


def test_a_lesson_that_nobody_takes_gives_up_its_seat_until_a_press(lounge):
    lounge.keys(pad := lounge.plug(UNKNOWN_ENCODER), ONE[0])
    lounge.skip(PATIENCE_SECONDS)
    assert (asked_for(lounge, 1), lounge.room.table.with_pads) == (None, ())
    lounge.keys(pad, ONE[0])
    assert asked_for(lounge, 1) == Button.ROLL


def test_a_long_hold_teaches_a_gamepad_again_and_half_a_lesson_changes_nothing(lounge):
    pad = lounge.plug(XBOX)
    lounge.keys(pad, X, seconds=TEACH_AGAIN_SECONDS + 0.5)
    lounge.keys(pad, B)
    assert asked_for(lounge, 1) == Button.LEFT
    lounge.skip(PATIENCE_SECONDS)
    lounge.keys(pad, A)
    assert lounge.console.seated == {1: "player"}
    lounge.keys(pad, X, seconds=TEACH_AGAIN_SECONDS + 0.5)
    lounge.keys(pad, B, A, X, Y, B)
    assert lounge.console.seated == {1: "player"}


def test_a_keyboard_takes_seats_only_as_its_keys_are_pressed(lounge):
    keyboard = lounge.plug(KEYBOARD)
    assert not lounge.console.controls.pads
    lounge.keys(keyboard, KEY_UP, KEY_X, 2)
    assert lounge.console.controls.pads == {1, 2, 5}
    lounge.skip(IDLE_KEYS_SECONDS)
    assert lounge.console.controls.pads == {1, 5}
    lounge.keys(keyboard, KEY_ENTER)
    lounge.wait_for("race")
    lounge.kill_room()
    lounge.start_room()
    lounge.plug(KEYBOARD)
    lounge.wait_for("race")


def test_a_keyboard_that_carries_a_game_on_brings_both_its_players_back(make_lounge, tmp_path):
    lounge = make_lounge(data_folder=tmp_path)
    keyboard = lounge.plug(KEYBOARD)
    lounge.keys(keyboard, KEY_X, KEY_UP, KEY_ENTER)
    lounge.wait_for("race")
    lounge.change_settings({})
    lounge.run(0.6)
    lounge.skip(IDLE_KEYS_SECONDS)
    assert not lounge.console.controls.pads
    lounge.keys(keyboard, KEY_ENTER)
    lounge.wait_for("race")
    assert lounge.console.controls.pads == set(lounge.console.seated) == {1, 5}


def test_select_on_a_gamepad_with_no_seat_takes_the_first(make_lounge):
    lounge = make_lounge()
    lounge.keys(lounge.plug(XBOX), 0x13A)
    assert lounge.console.controls.pads == {1}
    lounge.keys(lounge.plug(XBOX, "usb-2"), 0x13A)
    assert lounge.console.controls.pads == {1, 2}


@pytest.mark.usefixtures("games_for_six")
def test_a_gamepad_with_no_seat_waits_for_one(make_lounge):
    lounge = make_lounge(wired=range(1, 7))
    for seat in range(1, 7):
        lounge.tap(seat, "roll")
    lounge.keys(lounge.plug(UNKNOWN_ENCODER), *ONE)
    lounge.plant("unplugged:4")
    lounge.run(0.3)
    assert asked_for(lounge, 4) == Button.ROLL


def test_the_first_format_of_its_files_still_opens(make_lounge, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/room-1", tmp_path / "room")
    lounge = make_lounge()
    lounge.keys(lounge.plug(XBOX, "usb-1"), A)
    lounge.keys(lounge.plug(UNKNOWN_ENCODER, "usb-2"), ONE[0])
    assert lounge.console.seated == {2: "player", 3: "player"}

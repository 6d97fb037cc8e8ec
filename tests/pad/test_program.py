"""The pad's own program, with the console's end of the protocol, when nothing goes wrong."""

from dataclasses import replace
from random import Random

import pytest

from dicetower.board.controllers import controller
from dicetower.board.interfaces import BLANK
from dicetower.console.inputs import START
from dicetower.games.race.views import PadRace
from dicetower.kit import tunes
from dicetower.kit.errors import Problem
from dicetower.kit.seats import BUTTONS, Button
from dicetower.kit.views import Player
from dicetower.room.usb_pads import wire
from dicetower.room.usb_pads.link import Arrived
from dicetower.room.usb_pads.pages import TUMBLES
from dicetower.rules import CARDS, Charm
from dicetower.screens import draw
from dicetower.wiring.panels import PanelConfig
from dicetower_host.pad import tumbles
from dicetower_host.sim.board.faults import parse_fault
from dicetower_host.sim.board.panel import Panel
from tests.board.test_displays import StockScreen, on_glass
from tests.pad.pictures import comings_and_goings, moves, shown

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")

NOISE = Random(1).randbytes(1024)


@pytest.mark.parametrize(("is_tower", "chip"), [(False, "sh1106"), (True, "ssd1309")])
def test_its_panel_s_ram_matches_stock_luma_s(plug_in, is_tower, chip):
    cable, stock, random = plug_in(is_tower=is_tower), StockScreen(PanelConfig(chip)), Random(2)
    assert cable.events == [Arrived(cable.link.id, is_tower)]
    awkward = [bytes([byte]) * 1024 for byte in b"\x03\x04\r\n\xdb\xff"] + [bytes(range(256)) * 4]
    frame = bytearray(NOISE)
    for each in [*awkward, *[None] * 12, BLANK]:
        at = random.randrange(1000)
        frame[at : at + 24] = random.randbytes(24)
        wanted = each or bytes(frame)
        stock.display(wanted)
        assert shown(cable, wanted) == stock.panel.glass().frame == wanted
        assert on_glass(cable.pad.parts.panel) == on_glass(stock.panel)
    assert cable.pad.parts.panel.converter_misuses == 0
    assert not set(cable.written) & set(b"\x03\x04\r")


@pytest.mark.parametrize(("is_tower", "chip"), [(False, "sh1106"), (True, "ssd1309")])
def test_its_screen_is_set_up_and_dimmed_as_a_wired_one_is(plug_in, is_tower, chip):
    cable, wired = plug_in(is_tower=is_tower), Panel(chip, Random(0))
    wired.reset()
    for brightness in range(1, 6):
        cable.link.set_brightness(brightness)
        shown(cable, BLANK)
        wired.receive(controller(chip).set_up + controller(chip).turn_on(brightness), False)
        assert cable.pad.glass().contrast == wired.glass().contrast > 0


def test_pages_that_it_has_kept_are_not_sent_again_and_the_oldest_make_way(plug_in):
    cable, random = plug_in(), Random(3)
    frames = [random.randbytes(1024) for _ in range(wire.SLOTS // 8 + 2)]
    for frame in frames:
        assert shown(cable, frame) == frame
    for frame, is_kept in ((frames[-3], True), (frames[0], False), (frames[-1], True)):
        cable.written = b""
        assert shown(cable, frame) == frame
        assert (len(cable.written) < 25) == is_kept


def test_the_tumbles_that_are_sent_ahead_are_the_race_s():
    assert TUMBLES.read_text() == tumbles.text(), "Run `python -m dicetower_host.pad.tumbles`."
    assert len(tumbles.text().split()) <= wire.SLOTS - 10 * wire.PAGES


def test_a_roll_s_first_picture_is_on_the_pad_already_however_much_it_has_shown(plug_in):
    cable, random = plug_in(), Random(3)
    for _ in range(wire.SLOTS // 8):
        shown(cable, random.randbytes(1024))
    hand = PadRace(Player(4, 2), CARDS[5], Charm.PIG, hidden=5)
    shown(cable, draw(hand, "de"))
    cable.written, rolled = b"", draw(replace(hand, tumble=0), "de")
    assert shown(cable, rolled) == rolled
    assert len(cable.written) < 25


@pytest.mark.parametrize("seed", range(2))
def test_short_taps_with_chatter_are_never_lost_or_doubled_while_pictures_arrive(plug_in, seed):
    cable, random, taps = plug_in(seed=seed), Random(seed), 40
    for button in BUTTONS:
        at = cable.clock.now()
        for _ in range(taps):
            cable.pad.tap(button, 0.015, at := at + random.uniform(0.03, 0.09))
    while cable.pad.parts.switches.next_move < float("inf"):
        cable.link.show(random.randbytes(1024))
        cable.run(0.008)
    cable.run(0.1)
    assert len(cable.written) > 100_000
    for button in BUTTONS:
        assert [down for each, down in moves(cable) if each is button] == [True, False] * taps
    assert comings_and_goings(cable) == ["Arrived"]


def test_a_spike_is_no_press(plug_in):
    cable = plug_in()
    cable.pad.parts.switches.tap((1, Button.ROLL), 2e-6, chatter=0)
    cable.run(0.1)
    assert moves(cable) == []


def test_the_tower_has_start_and_plays_tunes(plug_in):
    cable = plug_in(is_tower=True)
    parts = cable.pad.parts
    cable.pad.tap(START)
    cable.link.play(melody := tunes.melody(tunes.AWARD))
    cable.run(0.55)
    assert parts.tone == 2 * 1047
    cable.run(0.06)
    assert (parts.tone, parts.tones) == (0, [2 * note.hertz for note in melody])
    assert moves(cable) == [(START, True), (START, False)]
    cable.link.play((tunes.Note(20_000, 30),) * tunes.MOST_NOTES)
    cable.run(0.2)
    assert parts.tone == 10_000
    cable.link.play(())
    cable.run(0.05)
    assert parts.tone == 0


@pytest.mark.parametrize("control", [*BUTTONS, START])
def test_alone_it_shows_each_button_held_and_then_tried(plug_in, control):
    cable = plug_in(is_awaited=False, is_tower=control is START)
    lit = []
    for is_down in (False, True, False):
        if lit:
            cable.pad.move(control, is_down)
        cable.clock.sleep(0.2)
        lit.append(int.from_bytes(cable.pad.glass().frame).bit_count())
    at_first, held, tried = lit
    assert 0 < at_first < tried < held
    assert bool(cable.pad.parts.tones) == (control is START)


def test_alone_it_goes_dark_after_ten_minutes_until_it_is_pressed(plug_in):
    cable = plug_in(is_awaited=False)

    def is_lit_after(seconds):
        cable.pad.freeze()  # so that the test need not run every tick
        cable.clock.sleep(seconds)
        cable.pad.freeze(False)
        cable.clock.sleep(0.2)
        return cable.pad.glass().frame != BLANK

    cable.clock.sleep(0.2)
    assert [is_lit_after(595), is_lit_after(5)] == [True, False]
    cable.pad.tap(Button.LEFT)
    cable.clock.sleep(0.2)
    assert [is_lit_after(595), is_lit_after(5)] == [True, False]
    assert cable.run(1, until=lambda: cable.link.is_caught_up)
    assert shown(cable, NOISE) == NOISE


def test_its_id_is_its_own_and_lasts(plug_in):
    """Every simulated Pico has the same serial number."""
    one, other = plug_in(seed=1), plug_in(seed=2)
    first = one.link.id
    one.pad.unplug()
    one.pad.plug_in()
    one.run(0.5)
    assert first == one.link.id != other.link.id
    assert comings_and_goings(one) == ["Arrived", "Gone", "Arrived"]


def test_a_bench_can_tell_each_fault_of_a_button(plug_in):
    cable = plug_in("stuck-button:1:left", "dead-button:1:depot", "bouncy-button:1:right")
    assert cable.link.held == {Button.LEFT}
    for button in BUTTONS:
        cable.pad.tap(button, 0.15)
    cable.run(0.4)
    assert {button for button, _ in moves(cable)} == {Button.RIGHT, Button.ROLL}
    assert cable.link.chatter_ms[Button.ROLL] <= 3
    assert 24 <= cable.link.chatter_ms[Button.RIGHT] <= 26


@pytest.mark.parametrize(
    "fault", ["dead-screen", "wrong-controller", "shifted-screen", "slow-screen", "mirrored-screen"]
)
def test_each_fault_of_a_screen_can_be_seen(plug_in, fault):
    """An SSD1306 ignores where it is pointed, so it shows whole pictures right, but no part."""
    cable, changed = plug_in(f"{fault}:1"), NOISE[:512] + bytes(128) + NOISE[640:]
    assert [shown(cable, NOISE), shown(cable, changed)] != [NOISE, changed]


def test_a_fault_that_it_cannot_have_is_refused(plug_in):
    with pytest.raises(Problem, match="seat 1's"):
        plug_in("dead-button:2:left")


def test_a_scrambled_screen_heals(plug_in):
    cable = plug_in()
    shown(cable, NOISE)
    cable.pad.parts.plant(parse_fault("scrambled-screen:1"))
    assert cable.pad.glass().frame != NOISE
    cable.run(5)
    assert cable.pad.glass().frame == NOISE

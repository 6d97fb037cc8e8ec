"""USB pads in the room: their own program, the real room and the real console."""

import json
import shutil
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import pytest

from dicetower.board.interfaces import BLANK
from dicetower.console.commands import SeatBot
from dicetower.console.views import Item
from dicetower.kit.drawing.language import WITHOUT_START
from dicetower.kit.events import GameEnded
from dicetower.kit.seats import TOWER, Button
from dicetower.kit.tunes import CLATTER, MISS, melody
from dicetower.room import protocol
from dicetower.room.core import TV_WAIT_SECONDS, Watcher
from dicetower.room.phones.invitation import Inviter, Way, tower_views
from dicetower.room.screens import NoSeat, WrongVersion
from dicetower.room.tv.tv import Tv
from dicetower.room.usb_pads import pads as usb_pads
from dicetower.room.usb_pads import wire
from dicetower.screens import draw
from dicetower_host.sim.tv import blank_tv
from pad.board import PITCH_FACTOR
from tests.room.usb_party import UsbParty

SHORT = {"game.cards_to_win": 1, "game.last_rolls": 0}
LIARS = {"game.play": "liars"}


@pytest.fixture
def make_party(tmp_path):
    with ExitStack() as stack:
        yield lambda **more: stack.enter_context(
            closing(UsbParty(folder=tmp_path / "room", **more))
        )


class Talker:
    """A serial device that says one thing over and over."""

    is_plugged_in = True

    def __init__(self, said):
        self.read = lambda: said

    def write(self, data):
        pass


def shows_its_seat(party, pad, within=0.5):
    """Held against the console's own view, and not the room's copy."""
    console = party.console
    return party.shows(pad, lambda: draw(console.view(party.seat(pad)), console.wording), within)


def pull_in_mid_picture(party, pad):
    write = pad.write

    def write_half(data):
        if len(data) < 40:
            return write(data)
        pad.write = write
        write(data[: len(data) // 2])
        party.clock.sleep(0.002)
        pad.catch_up()
        return pad.unplug()

    pad.write = write_half
    pad.tap(Button.ROLL)
    assert party.run(2, until=lambda: not pad.is_plugged_in)
    return pad.plug_in


def reset(party, pad):
    pad.reset()


def freeze(party, pad):
    pad.freeze()
    return lambda: pad.freeze(False)


def drop_to_repl(party, pad):
    pad.drop_to_repl()

    def restart():
        assert pad.pico.is_at_repl
        typed = pad.pico.typed
        party.run(1)
        assert pad.pico.typed == typed
        pad.reset()

    return restart


def send_only_noise(party, pad):
    random, read = Random(1), pad.read
    pad.read = lambda: random.randbytes(len(read()))
    return lambda: vars(pad).pop("read")


def flood(party, pad):
    pad.babble(Random(1).randbytes(30_000))


MISHAPS = [pull_in_mid_picture, reset, freeze, drop_to_repl, send_only_noise, flood]


def suffer(party, pads, victim, mishap):
    seats = [party.seat(pad) for pad in pads]
    cure = mishap(party, victim)
    party.wait_for("paused", within=1.5)
    assert party.console._party.people.lost_seats == {party.seat(victim)}
    assert [pad for pad in pads if not party.is_here(pad)] == [victim]
    if cure:
        assert all(shows_its_seat(party, pad) for pad in pads if pad is not victim)
        cure()
    assert party.run(8, until=lambda: party.is_here(victim))
    party.run(0.1)
    assert [party.seat(pad) for pad in pads] == seats
    assert shows_its_seat(party, victim)
    if not party.run(1, until=lambda: party.phase != "paused"):
        victim.tap(Button.DEPOT, 1.1)
    party.wait_for("race", within=10)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_game_pauses_for_one_pad_alone_and_it_comes_back(party, mishap):
    pads = party.plug_and_join(2)
    party.start_with(pads[0])
    party.wait_for("race")
    suffer(party, pads, pads[1], mishap)


@pytest.mark.slow
def test_six_pads_share_an_evening_with_every_mishap(make_party):
    party = make_party(settings=SHORT)
    pads = party.plug_and_join(6)
    party.start_with(pads[0])
    party.wait_for("race")
    for victim, mishap in zip(pads, MISHAPS, strict=True):
        suffer(party, pads, victim, mishap)
    party.play_to_the_end(pads)
    party.run(4)
    party.start_with(pads[3])
    party.play_to_the_end(pads)
    assert len(party.events(GameEnded)) == 2
    assert party.console.seated.keys() == {1, 2, 3, 4, 5, 6}
    assert all(shows_its_seat(party, pad) for pad in pads)


@pytest.mark.slow
def test_three_pads_share_an_evening_with_a_phone_and_a_bot(make_party):
    party = make_party(settings=SHORT)
    pads = party.plug_and_join(3)
    party.join("phone a")
    party.tell(SeatBot(5, "easy"))
    party.start_with(pads[0])
    party.wait_for("race")
    for number, mishap in enumerate(MISHAPS):
        suffer(party, pads, pads[number % 3], mishap)
    party.play_to_the_end(pads, ["phone a"])
    assert len(party.events(GameEnded)) == 1
    assert party.console.seated == {**dict.fromkeys((1, 2, 3, 4), "player"), 5: "easy"}
    assert all(shows_its_seat(party, pad) for pad in pads)


def test_a_burst_of_noise_pauses_nothing(party):
    pads = party.plug_and_join(2)
    party.start_with(pads[0])
    party.wait_for("race")
    pads[1].babble(Random(1).randbytes(500))
    pads[1].tap(Button.ROLL)
    assert not party.run(1.5, until=lambda: party.phase != "race")
    assert shows_its_seat(party, pads[1])


def test_a_pad_is_back_at_once_after_the_room_has_stalled(party):
    pad = party.plug()
    party.clock.sleep(5)
    party.run(1.5)
    assert party.is_here(pad) and shows_its_seat(party, pad)
    assert len(party.ports) == 1


def test_a_hand_reaches_only_its_own_pad(make_party, monkeypatch):
    given, show = {}, usb_pads.PadLink.show

    def record(link, frame):
        given.setdefault(link.id, set()).add(frame)
        show(link, frame)

    monkeypatch.setattr(usb_pads.PadLink, "show", record)
    party = make_party(settings=LIARS)
    ann, bob = party.plug_and_join(2)
    tower = party.plug(is_tower=True)
    party.push(tower, "start")
    party.wait_for("playing")
    party.run(1.5)
    hands = {pad: draw(party.console.view(party.seat(pad))) for pad in (ann, bob)}
    assert all(party.shows(pad, lambda pad=pad: hands[pad]) for pad in hands)
    assert not set(hands.values()) & set(party.room.frames)

    ann.unplug()  # A stranger takes her port, and she takes another.
    stranger = party.devices["port0"] = party.make_pad()
    party.devices["port3"] = ann
    party.run(0.5)
    ann.plug_in()
    party.run(0.5)
    assert party.is_here(stranger)
    assert party.seat(ann) == 1
    for pad, hand in hands.items():
        assert [id for id in given if hand in given[id]] == [pad.flash["/pad-id"].hex()]


@pytest.mark.parametrize("said", [b"", b">>> ", b"T:21.5\r\n", b"x" * 5000])
def test_a_device_that_is_no_pad_gets_no_byte_and_is_mostly_left_alone(party, said):
    device = party.devices["other"] = Talker(said)
    held = []
    party.run(10.5, until=lambda: held.append(bool(party.usb.paths)))
    assert party.written_to(device) == b""
    assert len(party.ports) == 2
    assert not party.ports[0].is_open
    assert sum(held) < len(held) / 2
    assert not party.room.pads


def test_pads_keep_their_seats_on_other_ports_and_after_a_restart(party):
    ann, bob = party.plug(), party.plug()
    party.push(ann, "roll")
    party.pick(ann, Item.SEAT)
    assert (party.seat(ann), party.seat(bob)) == (2, 1)
    party.kill_room()
    party.change_settings({})
    bob.unplug()
    party.devices = {"a": ann, "b": bob}
    party.start_room()
    assert party.run(2, until=lambda: party.seat(ann)) and party.seat(ann) == 2
    bob.plug_in()
    assert party.run(2, until=lambda: party.seat(bob)) and party.seat(bob) == 1


def test_pads_keep_their_new_seats_when_only_the_console_restarts(party):
    ann, bob = party.plug(), party.plug()
    party.push(ann, "roll")
    party.pick(ann, Item.SEAT)
    party.change_settings({})
    party.run(1)
    assert (party.seat(ann), party.seat(bob)) == (2, 1)


def test_the_first_format_of_its_file_opens_and_keeps_one_pad_for_each_seat(make_party, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "formats/usb-pads-1", tmp_path / "room")
    party = make_party()
    known, new = party.plug(), party.plug()
    assert (party.seat(known), party.seat(new)) == (4, 1)
    kept = json.loads((tmp_path / "room/usb-pads.json").read_text())["usb-pads"]
    assert kept == {"1": party.id_of(new), "4": party.id_of(known)}


def test_a_pad_that_moves_before_its_old_port_has_failed_is_the_same_pad(party):
    pad = party.plug()
    party.usb._devices["port0"].port.device = party.devices["port0"] = Talker(b"")
    party.devices["new"] = pad
    party.run(2)
    assert list(party.room.pads) == [party.id_of(pad)]
    assert party.seat(pad) == 1
    assert shows_its_seat(party, pad)


def test_two_pads_with_one_id_are_two_pads_and_neither_takes_the_others_place(party, caplog):
    first, twin = party.plug(seed=1), party.plug(seed=1)
    assert "port1 has another's id" in caplog.text
    party.push(twin, "roll")
    assert party.console.seated.keys() == {2}
    first.unplug()
    twin.reset()
    party.run(1)
    assert list(party.room.pads) == [party.id_of(twin) + " 2"]


@pytest.mark.usefixtures("games_for_six")
def test_a_pad_with_no_seat_says_so_until_one_is_free(party):
    party.join(*(f"usb {n}" for n in range(len(party.room.table.seats))))
    pad = party.plug()
    assert party.shows(pad, lambda: draw(NoSeat()))
    party.press("usb 0", "depot")
    party.go("usb 0")
    assert party.run(40, until=lambda: party.seat(pad))
    assert shows_its_seat(party, pad)


@pytest.mark.parametrize(("step", "cure"), [(-1, "`dicetower pad flash old`"), (1, "Update")])
def test_a_pad_of_another_version_is_named_with_its_cure_and_let_go(party, caplog, step, cure):
    tower = party.plug(is_tower=True)
    status = wire.encode(wire.STATUS + bytes([wire.VERSION + step]) + bytes(20))
    old = party.devices["old"] = Talker(status)
    notice = draw(WrongVersion(is_newer=step > 0))
    assert party.shows(tower, lambda: notice)
    assert not party.run(7.5, until=lambda: "old" in party.usb.paths)
    assert (caplog.text.count(cure), party.written_to(old)) == (1, b"")
    assert len(party.ports) == 3
    assert party.room.notice == WrongVersion(is_newer=step > 0)
    old.is_plugged_in = False
    party.clock.sleep(-party.clock.now() % usb_pads.NOTICE_EVERY_SECONDS)
    assert party.shows(tower, lambda: party.room.frames[TOWER], within=1)
    assert not party.shows(tower, lambda: notice)


def test_a_press_holds_the_tv_back_but_no_drumming_can_stop_it(party):
    ann, tv = party.plug(), Tv(party.room)
    tv.use(screen := blank_tv())
    ann.tap(Button.LEFT, 0.03)
    assert party.run(0.05, until=lambda: tv.wait_seconds)
    waits = []
    for _ in range(100):
        party.room.answer_before_the_tv()
        party.clock.sleep(0.001)
        waits.append(tv.wait_seconds)
    assert max(waits) <= TV_WAIT_SECONDS and waits.count(0) >= 45
    screen.close()


def test_on_a_tower_a_clatter_does_not_cut_off_a_miss(party):
    tower = party.plug(is_tower=True)
    for tune in (MISS, CLATTER):
        party.room.receive(protocol.Sound(tune))
    party.run(0.5)
    assert tower.parts.tones == [PITCH_FACTOR * MISS[-1].hertz]
    party.room.receive(protocol.Sound(CLATTER))
    party.run(0.5)
    assert len(tower.parts.tones) == 5


def test_pads_and_a_tower_are_a_whole_console_with_no_hub_tv_or_settings(party):
    ann = party.plug()
    assert party.console.wording.endswith(WITHOUT_START)
    tower = party.plug(is_tower=True)
    assert party.console.wording == "en"
    heard, listener = [], Watcher()
    listener.play = heard.append
    party.room.watch(listener)
    party.push(ann, "roll")
    party.run(0.5)
    pitches = [PITCH_FACTOR * note.hertz for tune in heard for note in melody(tune)]
    assert tower.parts.tones == pitches != []
    assert party.shows(tower, lambda: draw(party.console.view(TOWER)))

    way = Way("192.168.1.2", 8642, "KQMXWP")
    Inviter(party.room).show(way)
    assert party.shows(tower, lambda: draw(tower_views(way)[0]))

    before = tower.glass().contrast, ann.glass().contrast
    party.pick(ann, Item.BRIGHTNESS)
    party.run(0.1)
    assert tower.glass().contrast != before[0] and ann.glass().contrast != before[1]

    party.push(party.plug(), "roll")
    party.push(tower, "start")
    party.wait_for("race")
    assert party.shows(tower, lambda: draw(party.console.view(TOWER)))
    party.power_off()
    assert party.shows(tower, lambda: BLANK) and party.shows(ann, lambda: BLANK)

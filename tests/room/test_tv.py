import pytest
import segno
from PIL import ImageChops

from dicetower.console.commands import SeatBot
from dicetower.console.console import SLEEP_MS
from dicetower.room.core import Invitation
from dicetower.room.screens import WrongVersion
from dicetower.room.tv.hdmi import Hdmi
from dicetower_host.sim.gamepads import UNKNOWN_ENCODER
from dicetower_host.sim.tv import photograph
from tests.phones.camera import codes_in
from tests.room.reading import (
    can_be_read,
    drawn_whole,
    in_colour,
    stage_in,
    things_on,
    words_on_tv,
)


def shows(lounge, *words):
    """Whether the TV has the whole stage, as nearly as 16 bits can, with these words on it."""
    lounge.picture()
    lounge.clock.sleep(-lounge.clock.now() % (1 / 30) + 1e-7)
    while lounge.tv.paint():
        pass
    seen = photograph(lounge.screen)
    wrong = ImageChops.difference(stage_in(seen), in_colour(drawn_whole(lounge.room)))
    is_whole = max(most for _, most in wrong.getextrema()) <= 5
    return is_whole and all(can_be_read(seen, each) for each in words)


@pytest.mark.parametrize("mode", [(1280, 720, 16), (1366, 768, 32)])
def test_it_follows_a_race(lounge, mode):
    lounge.plug_tv(*mode)
    lounge.tell(SeatBot(5, "easy"))
    lounge.join("a")
    assert shows(lounge, "Press Start")
    lounge.press("a", "start")
    lounge.wait_for("race")
    pictures = set()
    for _ in range(4):
        lounge.press("a", "roll")
        assert shows(lounge) and not shows(lounge, "Press Start")
        pictures.add(lounge.picture().tobytes())
    assert len(pictures) > 1


def test_a_tv_that_is_plugged_in_late_shows_all(lounge):
    lounge.join("a", "b")
    lounge.plug_tv(720, 480)
    assert shows(lounge, "Press Start")


def test_a_bystanders_lesson_waits_until_the_game_is_paused(lounge):
    def has_the_lesson():
        assert shows(lounge)
        looks = [each.look for each in things_on(lounge.room.stage, 0)]
        return ("screen", "3") in [look[:2] for look in looks]

    lounge.plug_tv(720, 480)
    lounge.begin("a", "b")
    lounge.keys(lounge.plug(UNKNOWN_ENCODER), 0x120)
    assert not has_the_lesson()
    lounge.press("a", "start")
    assert has_the_lesson()


def test_it_goes_black_when_the_console_sleeps_and_wakes_with_it(lounge):
    lounge.plug_tv(720, 480)
    lounge.join("a")
    assert lounge.picture().getbbox() and lounge.tv.is_lit
    lounge.skip(SLEEP_MS / 1000)
    assert (lounge.picture().getbbox(), lounge.tv.is_lit) == (None, False)
    lounge.press("a", "roll")
    assert shows(lounge, "Start")


def test_with_no_console_it_says_so_and_then_catches_up(lounge):
    lounge.plug_tv(720, 480)
    lounge.link.close()
    while lounge.tv.paint():
        pass
    for words in ("Waiting for the console", "Ctrl+Alt+F1: log in"):
        assert can_be_read(photograph(lounge.screen), words)
    lounge.run(1)
    assert shows(lounge, "Roll to join")


def test_the_phones_code_is_shown_in_the_lobby_and_in_a_game(lounge):
    url = "http://192.0.2.1:8000/ABCDEFGHABCD"
    lounge.plug_tv(1280, 720)
    lounge.room.invite(Invitation(segno.make(url, micro=False).matrix, ("Scan", "192.0.2.1:8000")))
    lounge.join(*"abcdef")
    assert codes_in(lounge.picture()) == [url] and shows(lounge, "192.0.2.1:8000")
    lounge.press("a", "start")
    lounge.wait_for("race")
    assert codes_in(lounge.picture()) == [url]


@pytest.mark.parametrize(
    ("connected", "cards", "device"),
    [
        (1, ("Headphones", "vc4hdmi"), "default:CARD=vc4hdmi"),
        (1, ("vc4hdmi0", "vc4hdmi1"), "default:CARD=vc4hdmi0"),
        (2, ("vc4hdmi0", "vc4hdmi1"), "default:CARD=vc4hdmi1"),
        (1, ("Headphones",), "default"),
        (1, (), None),
    ],
)
def test_the_sound_goes_to_the_port_that_has_the_tv(tmp_path, connected, cards, device):
    files = {f"sound/card{number}/id": card for number, card in enumerate(cards)}
    for port in (1, 2):
        files[f"drm/card1-HDMI-A-{port}/status"] = "dis" * (port != connected) + "connected"
    for name, text in files.items():
        (path := tmp_path / "sys/class" / name).parent.mkdir(parents=True)
        path.write_text(text + "\n")
    assert Hdmi(tmp_path).sound_device() == device


@pytest.mark.parametrize("pads", [(), ("usb a", "usb b")])
def test_it_shows_a_notice_until_that_is_taken_down(lounge, pads):
    lounge.plug_tv(1280, 720)
    lounge.join(*pads)
    lounge.run(0.5)
    assert "pad flash" not in words_on_tv(lounge.room)
    lounge.room.set_notice(WrongVersion(is_newer=False))
    assert shows(lounge, "USB") and "pad flash" in words_on_tv(lounge.room)
    lounge.room.set_notice(None)
    assert shows(lounge) and "pad flash" not in words_on_tv(lounge.room)

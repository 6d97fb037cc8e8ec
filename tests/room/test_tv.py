import os
from contextlib import closing
from itertools import combinations

import pytest
import segno
from dicetower.room.tv.layout import lay_out
from PIL import Image

from dicetower.console.commands import SeatBot
from dicetower.console.console import SLEEP_MS
from dicetower.kit.drawing.picture import HEIGHT, WIDTH, frame_image
from dicetower.kit.seats import TOWER
from dicetower.room.core import Invitation
from dicetower.room.screens import WrongVersion
from dicetower.room.tv import art
from dicetower.room.tv.hdmi import Hdmi
from dicetower.wiring.sockets import SOCKETS
from dicetower_host.sim.gamepads import UNKNOWN_ENCODER
from dicetower_host.sim.tv import blank_tv, photograph
from tests.room.reading import glass_on

SIZES = [(1920, 1080), (1280, 720), (3840, 2160), (1366, 768), (1024, 768), (720, 480), (720, 1280)]


def shows(lounge, *seats):
    """Whether the TV has the tower and these seats, pixel for pixel, and lays out no others."""
    picture = lounge.picture()
    frames = lounge.loop.painter.frames
    return all(
        glass_on(picture, seats, screen).tobytes() == frame_image(frames[screen]).tobytes()
        for screen in (TOWER, *seats)
    )


@pytest.mark.parametrize("mode", [(1280, 720, 16), (1366, 768, 32)])
def test_it_follows_a_race_and_gives_its_room_to_the_seats_in_play(lounge, mode):
    lounge.plug_tv(*mode)
    lounge.room.arrive("phone onlooker")
    lounge.tell(SeatBot(5, "easy"))
    lounge.join("a")
    assert shows(lounge, 1, 2, 5)
    lounge.press("a", "start")
    lounge.wait_for("race")
    for _ in range(4):
        lounge.press("a", "roll")
        assert shows(lounge, 2, 5)


def test_a_tv_that_is_plugged_in_late_shows_all(lounge):
    lounge.begin("a", "b")
    lounge.plug_tv(720, 480)
    assert shows(lounge, 1, 2)


def test_a_bystanders_lesson_moves_no_card_until_the_game_is_paused(lounge):
    lounge.plug_tv(720, 480)
    lounge.begin("a", "b")
    lounge.keys(lounge.plug(UNKNOWN_ENCODER), 0x120)
    assert shows(lounge, 1, 2)
    lounge.press("a", "start")
    assert shows(lounge, 1, 2, 3)


def test_it_goes_black_when_the_console_sleeps_and_wakes_with_it(lounge):
    lounge.plug_tv(720, 480)
    lounge.join("a")
    assert lounge.picture().getbbox()
    lounge.skip(SLEEP_MS / 1000)
    assert (lounge.picture().getbbox(), lounge.tv.is_lit) == (None, False)
    lounge.press("a", "roll")
    assert shows(lounge, 1)


def test_the_phones_code_is_shown_outside_a_game(lounge):
    def white():
        return lounge.picture().convert("L").point(lambda value: 255 * (value == 255))

    modules = segno.make("http://192.0.2.1:8000/join/abcdefgh", micro=False).matrix
    lounge.plug_tv(1280, 720)
    lounge.room.invite(Invitation(modules, ("192.0.2.1:8000",)))
    lounge.join(*"abcdef")
    size = len(modules) + 2 * art.QUIET_MODULES
    code = white().crop(white().getbbox())
    assert code.width >= 3 * size
    code = code.resize((size, size), Image.Resampling.NEAREST).crop((4, 4, size - 4, size - 4))
    assert code.tobytes() == bytes(255 - 255 * module for row in modules for module in row)
    lounge.press("a", "start")
    assert white().getbbox() is None


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("count", SOCKETS)
def test_cards_are_on_the_screen_and_apart(size, count):
    cards, *sides = lay_out(*size, SOCKETS[:count])
    boxes = [(x, y, x + width, y + height) for x, y, width, height in sides]
    for screen, (x, y, scale) in cards.items():
        width, height = art.card(screen).size
        boxes.append((x, y, x + width * scale, y + height * scale))
    assert all(x >= 0 and y >= 0 and r <= size[0] and b <= size[1] for x, y, r, b in boxes)
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
    if size[0] * 9 == size[1] * 16:
        assert cards[1].scale * WIDTH > size[0] / 4


def test_a_screen_too_small_for_the_cards_cuts_them_off():
    with closing(blank_tv(100, 50, 32)) as tv:
        tv.paint(Image.new("L", (WIDTH, HEIGHT), 255), art.CHALK, 90, 40, 2)
        assert photograph(tv).getbbox() == (90, 40, 100, 50)
        assert os.fstat(tv.descriptor).st_size == tv.mode.stride * 50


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
    before = lounge.picture()
    lounge.room.set_notice(WrongVersion(is_newer=False))
    assert lounge.picture() != before
    lounge.room.set_notice(None)
    assert lounge.picture() == before

"""The TV as the kernel presents it: late, dark or turned. `FakeDriver` answers the ioctls."""

import struct
from contextlib import closing

import pytest
from PIL import Image

from dicetower.kit.errors import Problem
from dicetower.kit.stage import HEIGHT, WIDTH, Box
from dicetower.room.tv import hdmi
from dicetower.room.tv.hdmi import Hdmi
from dicetower.system import room_checks

PORT = "sys/class/drm/card1-HDMI-A-1"
GET_VARIABLE, PUT_VARIABLE, FORCE = 0x4600, 0x4601, 128


class FakeDriver:
    """As DRM does, it sets a mode that has not changed only when it is forced to."""

    def __init__(self, root, size):
        self.root, self.size, self.modes_set = root, size, 0
        self.write({"usr/bin/aplay": ""})

    def write(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_text(text + "\n")

    def port(self, **values):
        self.write({f"{PORT}/{name}": value for name, value in values.items()})

    def bind(self):
        self.write({"dev/fb0": "\0" * (4 * self.size[0] * self.size[1])})
        self.port(status="connected", enabled="disabled", dpms="On")

    def ioctl(self, descriptor, request, data):
        if request == PUT_VARIABLE:
            if struct.unpack_from("22I", data)[-1] & FORCE:
                self.modes_set += 1
                self.port(enabled="enabled", dpms="On")
            return data
        if request == GET_VARIABLE:
            fields = (*self.size, *self.size, 0, 0, 32, 0, 16, 8, 0, 8, 8, 0, 0, 8, 0, 0, 0, 0)
            return struct.pack("20I", *fields).ljust(len(data), b"\0")
        return struct.pack("16sL4I3HI", b"", *[0] * 8, 4 * self.size[0]).ljust(len(data), b"\0")

    def picture(self):
        return Image.frombytes(
            "RGB", self.size, (self.root / "dev/fb0").read_bytes(), "raw", "BGRX"
        )


@pytest.fixture
def driver(tmp_path, monkeypatch):
    driver = FakeDriver(tmp_path, (800, 1280))
    monkeypatch.setattr(hdmi.fcntl, "ioctl", driver.ioctl)
    return driver


@pytest.mark.parametrize("darkness", [{"enabled": "disabled"}, {"dpms": "Off"}])
def test_a_tv_is_lit_once_when_it_comes_and_again_when_it_is_dark(driver, darkness):
    def modes_set_after_looking():
        for _ in range(3):
            tv.look()
            tv.light()
        return driver.modes_set

    with closing(Hdmi(driver.root)) as tv:
        assert modes_set_after_looking() == 0
        driver.bind()
        assert modes_set_after_looking() == 1
        driver.port(**darkness)
        assert modes_set_after_looking() == 2
        driver.port(status="disconnected")
        assert modes_set_after_looking() == 2
        driver.port(status="connected")
        assert modes_set_after_looking() == 3


@pytest.mark.parametrize("darkness", [{"enabled": "disabled"}, {"dpms": "Off"}])
def test_the_doctor_fails_a_dark_tv_and_changes_nothing(driver, darkness):
    driver.bind()
    driver.port(enabled="enabled")
    assert room_checks.tv(driver.root).startswith("800 by 1280")
    driver.port(**darkness)
    with pytest.raises(Problem, match="no picture"):
        room_checks.tv(driver.root)
    assert driver.modes_set == 0


@pytest.mark.parametrize(
    ("rotate", "to_upright"),
    [
        (1, Image.Transpose.ROTATE_90),
        (2, Image.Transpose.ROTATE_180),
        (3, Image.Transpose.ROTATE_270),
    ],
)
def test_the_picture_is_turned_as_the_text_console_is(driver, rotate, to_upright):
    """For `video=HDMI-A-1:800x1280M@60,rotate=90`, the kernel's `rotate` is 3."""

    noise = Image.frombytes("L", (WIDTH, HEIGHT), (bytes(range(83)) * 3000)[: WIDTH * HEIGHT])

    def painted():
        driver.bind()
        with closing(Hdmi(driver.root)) as tv:
            screen = tv.look()
            screen.clear()
            for box in (Box(30, 70, 50, 21), Box(WIDTH - 40, HEIGHT - 20, 40, 20)):
                screen.paint(noise, box)
        return driver.picture()

    driver.write({"sys/class/graphics/fbcon/rotate": str(rotate)})
    seen = painted().transpose(to_upright)
    driver.write({"sys/class/graphics/fbcon/rotate": "0"})
    driver.size = seen.size
    assert seen.getbbox() and seen.tobytes() == painted().tobytes()

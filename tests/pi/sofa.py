"""People in front of the emulated Pi's TV, with gamepads that the guest's kernel makes."""

import json
import struct
from functools import cache

from dicetower_host.sim.studio import Studio
from tests.pi.player import wait_until
from tests.room.reading import can_be_read, likeness

EVENT = struct.Struct("<qqHHi")  # on a 64-bit kernel


class Gamepad:
    """A gamepad, or a keyboard."""

    def __init__(self, pi, device, port):
        self._pi = pi
        self._link = f"/run/gamepad-{port}"
        ids = [device.bus, device.vendor, device.product, device.version]
        description = json.dumps([device.name, ids, sorted(device.keys), device.axes])
        self._process = pi.run(f"/usr/local/bin/gamepad {port} '{description}'")

    def tap(self, *keys):
        """Press these keys in turn, and then release them."""
        events = (
            EVENT.pack(0, 0, 1, key, value) + EVENT.pack(0, 0, 0, 0, 0)
            for value in (1, 0)
            for key in keys
        )
        escaped = "".join(f"\\x{byte:02x}" for byte in b"".join(events))
        self._pi.run(f"printf '{escaped}' >{self._link}")

    def unplug(self):
        if self._process:
            self._pi.run(f"kill {self._process}; rm {self._link}")
            self._process = None


def tv_shows(pi, *words, angle=0):
    """Wait until these words can be read on the display, turned anticlockwise by `angle`."""

    def is_shown():
        photograph = pi.monitor.photograph().rotate(angle, expand=True)
        return all(can_be_read(photograph, each) for each in words)

    wait_until(is_shown, lambda: f"Wanted {words}. The display is in {pi.monitor.picture}.", 120)


def tv_shows_a_race_of_two(pi):
    """The cards are dealt at random, so the display is only much like a simulated race's."""
    wait_until(
        lambda: likeness(pi.monitor.photograph(), _race_of_two()) > 0.8,
        lambda: f"Wanted a race. The display is in {pi.monitor.picture}.",
        120,
    )


@cache
def _race_of_two():
    with Studio() as studio:
        studio.join("gamepad 1")
        studio.join("gamepad 2")
        studio.run(1)
        studio.tap("gamepad 1")
        assert studio.run(120, until=lambda: studio.room.table.phase == "race")
        studio.run(2)
        return studio.photograph()


def unit(pi, key, name="dicetower-room"):
    return pi.run(f"systemctl show {name} --value -p {key}")

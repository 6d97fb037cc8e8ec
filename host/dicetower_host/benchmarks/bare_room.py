"""`dicetower room`, with a file for its TV and two named pipes for its gamepads.

The pipes are `gamepad-1` and `gamepad-2` in `DICETOWER_HOME`. Phones are served on loopback, at a
free port, which it writes to the file `port` there, and uses again after a restart. There is
sound only if a program `aplay` is there too, which must then be first on the PATH.
"""

import os
import socket
from argparse import Namespace

from PIL import Image

from dicetower.commands import (
    cli,  # noqa: F401  (A real start loads `cli`, so its memory is measured too.)
    no_openssl,  # noqa: F401  (and then this)
    room,
)
from dicetower.files import places
from dicetower.files.safe_write import write_safely
from dicetower.kit.stage.things import Box
from dicetower.room.gamepads.evdev import EventFile
from dicetower.room.gamepads.hotplug import Finder
from dicetower.room.phones.network import Network
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.room.tv.hdmi import Hdmi
from dicetower_host.sim.gamepads import XBOX
from dicetower_host.sim.tv import blank_tv

LOOPBACK = "127.0.0.1"


class _Telling(FrameBuffer):
    _has_told = False

    def paint(self, picture: Image.Image, box: Box) -> None:
        if not self._has_told:
            self._has_told = True
            print("The TV is being painted.", flush=True)
        super().paint(picture, box)


class _FileTv(Hdmi):
    def __init__(self) -> None:
        super().__init__()
        blank = blank_tv()
        self._file = _Telling(blank.descriptor, blank.mode)

    def look(self) -> FrameBuffer:
        return self._file

    def sound_device(self) -> str | None:
        return "null" if (places.data_folder() / "aplay").exists() else None


class _Pipes(Finder):
    def __init__(self) -> None:
        super().__init__()
        self._unopened = sorted(places.data_folder().glob("gamepad-*"))

    def new_files(self) -> list[EventFile]:
        paths, self._unopened = self._unopened, []
        return [
            EventFile(os.open(path, os.O_RDWR | os.O_NONBLOCK), XBOX._replace(port=path.name))
            for path in paths
        ]


class _Loopback(Network):
    def __init__(self) -> None:
        last = places.data_folder() / "port"
        super().__init__(
            int(last.read_text()) if last.exists() else 0, LOOPBACK, root=places.data_folder()
        )

    def listen(self) -> socket.socket:
        listener = super().listen()
        write_safely(places.data_folder() / "port", b"%d" % listener.getsockname()[1])
        return listener

    def addresses(self) -> list[str]:
        super().addresses()  # What this loads counts towards the memory.
        return [LOOPBACK]


if __name__ == "__main__":
    room.run(Namespace(terminal=False), _FileTv(), _Pipes(), _Loopback(), list_ports=list)

"""What the room process runs on a Pi. Each service runs until it is cancelled."""

import logging
import socket
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from dicetower.room.console_link import stay_linked
from dicetower.room.core import Room
from dicetower.room.gamepads import hotplug
from dicetower.room.gamepads.gamepads import Gamepads
from dicetower.room.gamepads.layouts import sdl_mappings
from dicetower.room.phones.network import Network
from dicetower.room.phones.service import PhoneService
from dicetower.room.tv import speaker, tv
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.room.tv.hdmi import Hdmi
from dicetower.room.tv.terminal import Terminal
from dicetower.room.usb_pads import service as usb_pads

Service = Coroutine[None, None, None]  # An error in one ends the process, which systemd restarts.

logger = logging.getLogger(__name__)


@contextmanager
def services(
    room: Room,
    socket_path: Path,
    hdmi: Hdmi,
    finder: hotplug.Finder,
    network: Network,
    list_ports: usb_pads.ListPorts,
    takes_terminal: bool,
) -> Iterator[list[Service]]:
    """With `takes_terminal`, the standard input is a virtual terminal to show the TV on."""
    with ExitStack() as stack:
        stack.enter_context(closing(hdmi))
        terminal = _take_terminal(stack) if takes_terminal else None
        picture = tv.Tv(room)
        if terminal:
            terminal.on_leaving = lambda: picture.use(None)

        def look() -> FrameBuffer | None:
            screen = hdmi.look()
            room.set_has_tv(screen is not None)
            if terminal and not terminal.is_ours:
                return None
            hdmi.light()
            return screen

        gamepads = Gamepads(room, sdl_mappings())
        yield [
            stay_linked(room, lambda: _connect(socket_path)),
            hotplug.serve(gamepads, finder.new_files, terminal.filter_keys if terminal else list),
            usb_pads.serve(room, list_ports),
            PhoneService(room, network).run(),
            tv.serve(picture, look),
            speaker.serve(picture.mixer, lambda: hdmi.sound_device() if picture.is_lit else None),
        ]


def _take_terminal(stack: ExitStack) -> Terminal | None:
    try:
        terminal = Terminal(0)
        stack.enter_context(terminal.taken())
    except OSError as error:
        logger.warning("The text console may show on the TV: no terminal: %s.", error.strerror)
        return None
    return terminal


def _connect(path: Path) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    try:
        connection.setblocking(False)  # A Unix socket connects or fails at once.
        connection.connect(str(path))
    except OSError:
        connection.close()
        raise
    return connection

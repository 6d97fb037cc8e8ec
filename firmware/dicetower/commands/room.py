"""`dicetower room`: the second process, on a real Pi, until it is stopped."""

import argparse
import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

from dicetower.board.clock import MonotonicClock
from dicetower.commands import command
from dicetower.files import places
from dicetower.files.state_files import StateFiles
from dicetower.room.core import Room
from dicetower.room.gamepads.hotplug import Finder
from dicetower.room.phones.network import DEFAULT_PORT, Network
from dicetower.room.services import services
from dicetower.room.tv.hdmi import Hdmi
from dicetower.room.usb_pads.ports import PortFinder
from dicetower.room.usb_pads.service import ListPorts
from dicetower.system import systemd

WATCHDOG_SECONDS = 1.0


def run(
    flags: argparse.Namespace,
    hdmi: Hdmi | None = None,
    finder: Finder | None = None,
    network: Network | None = None,
    list_ports: ListPorts | None = None,
) -> int:
    with ThreadPoolExecutor(max_workers=1) as writer:
        room = Room(MonotonicClock(), StateFiles(command.data_folder(flags), writer.submit))
        network = network or Network(DEFAULT_PORT if flags.port is None else flags.port)
        hdmi, finder = hdmi or Hdmi(), finder or Finder()
        list_ports = list_ports or PortFinder().paths
        asyncio.run(_serve(room, hdmi, finder, network, list_ports, flags.terminal))
    return 0


async def _serve(
    room: Room,
    hdmi: Hdmi,
    finder: Finder,
    network: Network,
    list_ports: ListPorts,
    takes_terminal: bool,
) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    with (
        command.on_stop_signal(lambda _: loop.call_soon_threadsafe(stop.set)),
        services(
            room, places.room_socket(), hdmi, finder, network, list_ports, takes_terminal
        ) as everything,
    ):
        gc.freeze()  # A full collection of all that was imported would drop the TV's frames.
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(service) for service in (*everything, _feed_watchdog())]
            await stop.wait()
            systemd.notify("STOPPING=1")
            for task in tasks:
                task.cancel()


async def _feed_watchdog() -> None:
    """If the event loop hangs, this stops and systemd restarts the process."""
    systemd.notify("READY=1")
    while True:
        systemd.notify("WATCHDOG=1")
        await asyncio.sleep(WATCHDOG_SECONDS)

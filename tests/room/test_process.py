"""`dicetower room` in a process of its own, with the test as its console and its gamepad."""

import os
import signal
import socket
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path

from dicetower.commands import cli
from dicetower.console.snapshot import SeatState, Snapshot
from dicetower.kit.seats import Button
from dicetower.room import protocol
from dicetower.room.gamepads.evdev import EVENT
from tests.processes import PATIENCE_SECONDS, started


def messages(connection):
    reader = protocol.console_reader()
    while data := connection.recv(4096):
        reader.feed(data)
        while reader.has_line:
            yield reader.next()


def test_it_finds_the_console_again_passes_on_presses_and_stops_cleanly():
    with ExitStack() as stack:
        keep = stack.enter_context
        home = Path(keep(tempfile.TemporaryDirectory()))  # A socket's path must be short.
        os.mkfifo(home / "gamepad-1")
        gamepad = keep((home / "gamepad-1").open("r+b", buffering=0))
        systemd = keep(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        systemd.bind(str(home / "notify"))
        systemd.settimeout(PATIENCE_SECONDS)
        settings = {"DICETOWER_HOME": str(home), "NOTIFY_SOCKET": str(home / "notify")}
        module = "dicetower_host.benchmarks.bare_room"
        room = keep(started("-m", module, env=os.environ | settings))
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
        assert "libcrypto" not in Path(f"/proc/{room.pid}/maps").read_text()

        server = keep(socket.create_server(str(home / "room.sock"), family=socket.AF_UNIX))
        server.settimeout(PATIENCE_SECONDS)
        wired = SeatState(is_wired=True)
        for _ in range(2):
            with closing(server.accept()[0]) as console:
                console.sendall(protocol.encode(protocol.State(Snapshot("lobby", seats=(wired,)))))
                heard = messages(console)
                pad = next(each.pad for each in heard if isinstance(each, protocol.Arrived))
                assert pad.startswith("gamepad 045e:028e")
                while next(heard) != protocol.Pressed(pad, Button.ROLL, True):  # until it wakes
                    gamepad.write(EVENT.pack(0, 0, 1, 0x130, 1) + EVENT.pack(0, 0, 1, 0x130, 0))
        assert "aiohttp" not in Path(f"/proc/{room.pid}/maps").read_text()
        room.send_signal(signal.SIGTERM)
        painted, errors = room.communicate()
        assert (room.returncode, errors, bool(painted)) == (0, "", True)


def test_off_linux_it_names_the_simulator(monkeypatch, capsys):
    monkeypatch.setattr("sys.platform", "darwin")
    assert cli.main(["room"]) == 2
    assert "dicetower-sim" in capsys.readouterr().err

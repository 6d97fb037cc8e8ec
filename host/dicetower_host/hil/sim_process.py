"""A simulated console in its own process. Its link is a socket, and the rig controls it by stdio.

Its clock is virtual, and runs only while the runner waits. The two processes stay in step however
busy the computer is, so a stall is never mistaken for a slow loop, a bouncy switch or a dead link.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from itertools import count
from typing import Any

from dicetower.console.inputs import Switch, switch_name
from dicetower.settings.settings import Settings, as_toml
from dicetower.settings.settings_file import Loaded
from dicetower.settings.settings_text import read_text
from dicetower_host.hil.port import LinkError
from dicetower_host.hil.remote import read_switch
from dicetower_host.hil.rigs.simulated import LocalBoardControls
from dicetower_host.sim.board.faults import Fault, parse_fault
from dicetower_host.sim.link_endpoints import SocketEndpoint
from dicetower_host.sim.table import Table

CLOSING_SECONDS = 10


class SimProcess:
    """The runner's handle on that process. It is both a `BoardControls` and a `Clock`."""

    def __init__(self, settings: Settings, faults: list[Fault]) -> None:
        self._numbers = count()
        self._now = 0.0
        self._began = time.monotonic()
        text = as_toml(settings.tables(has_game_defaults=False))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, text, *map(str, faults)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # The child must survive Ctrl-C, while the runner tidies up. Windows needs the flag.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    @property
    def url(self) -> str:
        return str(self._request("address"))

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        """Let the console run, but no faster than a real one."""
        self._now = self._request("run", seconds)
        time.sleep(max(self._began + self._now - time.monotonic(), 0))

    def move(self, switch: Switch, down: bool) -> None:
        self._request("move", switch_name(switch), down)

    def glass(self, screen: int) -> bytes:
        return bytes.fromhex(self._request("glass", screen))

    def notes_heard(self) -> int:
        return int(self._request("notes"))

    def is_sounding(self) -> bool:
        return bool(self._request("sounding"))

    def close(self) -> None:
        try:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._process.communicate(timeout=CLOSING_SECONDS)  # This closes its stdin.
        finally:
            self._process.kill()
            self._process.wait()

    def _request(self, *request: object) -> Any:
        """Requests are numbered, because Ctrl-C can leave the reply to an earlier one unread."""
        assert self._process.stdin and self._process.stdout
        number = b"#%d " % next(self._numbers)
        with suppress(OSError):
            self._process.stdin.write(number + json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            for line in self._process.stdout:
                if line.startswith(number):
                    return json.loads(line.removeprefix(number))
        raise LinkError("The simulated console has ended.", "Run this again.")


def _handle(
    table: Table, controls: LocalBoardControls, endpoint: SocketEndpoint, request: list[Any]
) -> object:
    match request:
        case ["run", seconds]:
            endpoint.pump(table.board.wire)
            table.run(seconds)
            endpoint.pump(table.board.wire)
            return table.clock.now()
        case ["move", switch, down]:
            controls.move(read_switch(switch), down)
        case ["glass", screen]:
            return controls.glass(screen).hex()
        case ["notes"]:
            return controls.notes_heard()
        case ["sounding"]:
            return controls.is_sounding()
    return endpoint.address


def _serve(settings: Settings, faults: list[Fault]) -> None:
    table = Table(Loaded(settings, []), seed=None, faults=faults, link=True, recovers=True)
    table.skips_quiet_scans = False  # The suite checks the gaps between scans.
    controls = LocalBoardControls(table.board, faults)
    with closing(SocketEndpoint(0)) as endpoint, suppress(BrokenPipeError):  # The runner may die.
        for line in sys.stdin:
            number, _, request = line.partition(" ")
            reply = json.dumps(_handle(table, controls, endpoint, json.loads(request)))
            os.write(sys.stdout.fileno(), f"{number} {reply}\n".encode())


if __name__ == "__main__":
    _serve(Settings.of(read_text(sys.argv[1]).values), list(map(parse_fault, sys.argv[2:])))

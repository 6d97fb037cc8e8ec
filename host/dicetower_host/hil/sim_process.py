"""A simulated console in a process of its own. Its link is a socket; its senses are its stdio."""

import json
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from typing import Any

from dicetower.console.inputs import Press, Switch
from dicetower.rules import Button
from dicetower_host.hil.port import LinkError
from dicetower_host.hil.rigs.simulated import BoardSenses
from dicetower_host.sim.faults import Fault, parse_fault
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.outlets import SocketOutlet


class SimProcess:
    def __init__(self, faults: list[Fault]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *map(str, faults)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for us, and we still need it to tidy up
        )
        self.url = str(self._ask("address"))

    def move(self, switch: Switch, down: bool) -> None:
        self._ask("move", switch, down)

    def glass(self, screen: int) -> bytes:
        return bytes.fromhex(self._ask("glass", screen))

    def notes_heard(self) -> int:
        return int(self._ask("notes"))

    def close(self) -> None:
        with suppress(OSError):
            self._process.communicate()  # it ends with its input

    def _ask(self, *question: object) -> Any:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(json.dumps(question).encode() + b"\n")
            self._process.stdin.flush()
            return json.loads(self._process.stdout.readline())
        except (OSError, ValueError) as error:
            raise LinkError("The simulated console has ended.", "Run this again.") from error


def _answer(senses: BoardSenses, address: str, question: list[Any]) -> object:
    match question:
        case ["move", switch, down]:
            senses.move(switch and Press(switch[0], Button(switch[1])), down)
        case ["glass", screen]:
            return senses.glass(screen).hex()
        case ["notes"]:
            return senses.notes_heard()
    return address


def _serve(faults: list[Fault]) -> None:
    with closing(SocketOutlet(0)) as outlet, LiveTable(faults=faults, outlet=outlet) as live:
        answer = partial(_answer, BoardSenses(live.table.board), outlet.address)
        for line in sys.stdin:
            print(json.dumps(live.ask(partial(answer, json.loads(line))).result()), flush=True)


if __name__ == "__main__":
    _serve(list(map(parse_fault, sys.argv[1:])))

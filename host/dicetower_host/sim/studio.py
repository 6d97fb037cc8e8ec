"""A simulated console with a TV, on a virtual clock, to take the stage's pictures."""

import socket
from collections.abc import Callable, Mapping
from typing import Self

from PIL import Image

from dicetower.console.commands import NamePad
from dicetower.console.inputs import START, Control, PadId
from dicetower.kit.seats import Button
from dicetower.room.console_link import ConsoleLink
from dicetower.room.core import Room
from dicetower.room.tv.renderer import Renderer
from dicetower.settings.settings import Settings
from dicetower.settings.settings_file import Loaded
from dicetower_host.sim.table import Table


class Studio:
    """The real console, room and renderer. It has no wired pads unless `is_wired`.

    with Studio() as studio:
        studio.join("gamepad 1")
        studio.photograph().save("lobby.png")
    """

    def __init__(
        self, settings: Mapping[str, object] | None = None, seed: int = 4, is_wired: bool = False
    ) -> None:
        """`settings` has keys such as "console.language"."""
        ours, theirs = socket.socketpair()
        wiring = {} if is_wired else {"wiring.kind": "none"}
        loaded = Loaded(Settings.of({**wiring, **(settings or {})}), [])
        self.table = Table(loaded, seed=seed, accept_room=lambda: theirs)
        self.room = Room(self.table.clock)
        self.renderer = Renderer(self.room)
        self._link = ConsoleLink(self.room, ours)
        self.room.set_has_tv(True)
        self.run(1.5)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.table.power_off()
        self._link.close()

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> bool:
        """Run for this long, or until `until` is true. Return whether it became true."""

        def turn() -> object:
            self._link.turn()
            return until()

        return self.table.run(seconds, turn)

    def tap(self, pad: PadId, control: Control = START, seconds: float = 0.1) -> None:
        self.room.press(pad, control, True)
        self.room.press(pad, control, False)
        self.run(seconds)

    def join(self, pad: PadId, name: str = "") -> None:
        """Seat a pad such as "gamepad 1", or "phone 1", which may have a name."""
        self.room.arrive(pad)
        self.run(0.05)
        if name:
            self.table.tell(NamePad(pad, name))
        self.tap(pad, Button.ROLL)

    def photograph(self) -> Image.Image:
        self.renderer.draw()
        return self.renderer.photograph()

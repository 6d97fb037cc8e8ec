"""Drives a console over the link, in a player's verbs."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from PIL import Image

from dicetower.console.inputs import START, Switch, switch_name
from dicetower.console.views import Prompt
from dicetower.kit.checks import Json
from dicetower.kit.drawing.picture import PAGES, frame_image
from dicetower.kit.seats import BUTTONS, SEATS, Button, Press, Seat
from dicetower.wiring.panels import WIDTH
from dicetower.wiring.sockets import SOCKETS, WIRED_SCREENS
from dicetower_host.hil.client import Client
from dicetower_host.hil.replies import BadReply

WAIT_SECONDS = 15
_PAGES_A_CALL = 2  # A short reply is more likely to survive a noisy cable.
_SWITCHES: dict[str, Switch] = {
    "start": START,
    **{
        switch_name(Press(seat, button)): Press(seat, button)
        for seat in SOCKETS
        for button in BUTTONS
    },
}


class Timeout(AssertionError):
    """A wait that timed out. Its text says what was expected, and what came instead."""


class PinReading(NamedTuple):
    """The self-test's reading of the pins: pads present, slow lines, and closed switches."""

    pads: frozenset[Seat]
    slow: frozenset[Seat]
    forward: frozenset[Switch]  # conducting from column to row, as the diode should allow
    backward: frozenset[Switch]  # conducting from row to column
    presses: tuple[Switch, ...]  # since the screens were last told what to show
    silent: frozenset[int] = frozenset()  # the I2C screens that do not answer

    @property
    def contacts(self) -> frozenset[Switch]:
        return self.forward | self.backward


def read_switch(name: str) -> Switch:
    if name not in _SWITCHES:
        raise BadReply(f"there is no switch {name!r}")
    return _SWITCHES[name]


class RemoteConsole:
    """A console at the far end of the link. The `console` fixture is one of these.

    console.join(1, 4)
    console.tap_start()
    console.wait_for("race")
    """

    def __init__(self, client: Client) -> None:
        self.client = client
        self.clock = client.clock
        self.call = client.call
        self.press_switch: Callable[[Switch], None] = self.inject  # A rig may replace this.

    def tap(self, seat: Seat, *buttons: str) -> None:
        """A seat past the last socket has no switch, so it is always pressed over the link."""
        press = self.inject if seat in SEATS[len(SOCKETS) :] else self.press_switch
        for button in buttons:
            press(Press(seat, Button(button)))

    def tap_start(self) -> None:
        self.press_switch(START)

    def inject(self, switch: Switch) -> None:
        """Press over the link, which bypasses the switch and its wires."""
        self.call("press", **({"button": "start"} if switch is START else switch._asdict()))

    def join(self, *seats: Seat) -> None:
        for seat in seats:
            self.tap(seat, "roll")

    def new_game(self, seats: Iterable[Seat], **how: object) -> None:
        """Begin a game that is not scored: a relaxed race, unless `game` is another's id.

        It also takes `seed`, `length`, `bots`, `hold` and `pace`.
        """
        self.call("new_game", seats=list(seats), **how)

    def advance(self, seconds: float) -> None:
        """Move a held game's clock on, by up to 60 s."""
        self.call("advance", ms=round(seconds * 1000))

    def back_to_the_lobby(self) -> None:
        self.call("lobby")

    @property
    def phase(self) -> str:
        return str(self.call("state", screens=[])["phase"])

    def view(self, screen: int) -> Json:
        """Return what a screen shows: 0 is the tower's, and a pad's has its seat's number."""
        return dict(self.call("state", screens=[screen])["views"][str(screen)])

    def text(self, screen: int) -> str:
        """Return a screen's words, and what each button does, with a line for each."""
        if (text := self.call("state", screens=[screen]).get("text")) is None:
            raise BadReply("`state` has no `text`")
        return str(text[str(screen)])

    def wait_for(self, phase: str, within: float = WAIT_SECONDS) -> None:
        self.wait_until(f"the phase {phase!r}", lambda state: state["phase"] == phase, within)

    def wait_until(
        self, what: str, holds: Callable[[Json], object], within: float = WAIT_SECONDS
    ) -> Json:
        """Return the first state, without its views, for which `holds` is true."""
        end = self.clock.now() + within
        while not holds(state := self.call("state", screens=[])):
            if self.clock.now() > end:
                raise Timeout(f"Waited {within:g} s for {what}. The last state was {state}.")
        return state

    def wait_for_event(self, name: str, within: float = WAIT_SECONDS, **keys: object) -> Json:
        """Return the next event with these keys, and discard the events before it."""
        end, events, others = self.clock.now() + within, self.client.events, []
        while events or self.clock.now() < end:
            if not events:
                self.client.listen(0.01)
            elif {"event": name, **keys}.items() <= events[0].items():
                return events.popleft()
            else:
                others.append(events.popleft())
        arrived = "\n".join(map(str, others[-10:])) or "none"
        raise Timeout(f"Waited {within:g} s for {name} {keys}. The last events were:\n{arrived}")

    def frame(self, screen: int) -> bytes:
        """Return the picture that the firmware last sent to a screen."""
        parts = [
            self.call("frame", screen=screen, page=page, pages=_PAGES_A_CALL)
            for page in range(0, PAGES, _PAGES_A_CALL)
        ]
        if len({part["crc"] for part in parts}) > 1:  # The picture changed between the calls.
            parts = [self.call("frame", screen=screen)]
        with suppress(ValueError):
            if len(frame := b"".join(b64decode(part["data"]) for part in parts)) == PAGES * WIDTH:
                return frame
        raise BadReply("`frame` gave no picture")

    def screenshot(self, screen: int) -> Image.Image:
        """Return the picture that was sent, whether or not the screen shows it."""
        return frame_image(self.frame(screen))

    def show(self, *prompts: tuple[Sequence[int], Prompt], beeps: int = 0) -> PinReading:
        """Begin the self-test if need be, and put each prompt on its screens."""
        show = [
            {"ask": prompt.ask, "about": prompt.about, "buttons": prompt.buttons}
            | ({} if screens == WIRED_SCREENS else {"screens": screens})
            for screens, prompt in prompts
        ]
        return _pin_reading(self.call("selftest", show=show, **({"beeps": beeps} if beeps else {})))

    def probe(self) -> PinReading:
        return _pin_reading(self.call("selftest"))


def _pin_reading(reply: Json) -> PinReading:
    return PinReading(
        frozenset(reply["pads"]),
        frozenset(reply["slow"]),
        frozenset(map(read_switch, reply["forward"])),
        frozenset(map(read_switch, reply["backward"])),
        tuple(map(read_switch, reply["presses"])),
        frozenset(reply.get("silent") or ()),
    )

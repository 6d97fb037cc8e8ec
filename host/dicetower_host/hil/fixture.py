"""What the `console` fixture gives a test: the link's verbs, and those that need a rig."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from dicetower.kit.drawing.picture import frame_image
from dicetower.kit.seats import SCREENS, Button, Press, Seat
from dicetower.wiring.sockets import SOCKETS, WIRED_SCREENS
from dicetower_host.hil.golden import KEY, difference, read_golden
from dicetower_host.hil.remote import RemoteConsole
from dicetower_host.hil.rigs.rig import CannotCheck, Rig
from dicetower_host.sim.board.faults import parse_fault

UPDATE_FLAG = "--dicetower-update-screens"
GOLDEN_SECONDS = 7  # The lobby's pictures come round again in six.
LOOK_SECONDS = 0.03


class BenchConsole(RemoteConsole):
    """A console under test. Each verb returns once the console has seen what was done.

    A verb that the rig cannot do skips the test, and says why.
    """

    def __init__(self, rig: Rig, screens_folder: Path, updates_screens: bool) -> None:
        super().__init__(rig.console.client)
        self.press_switch = rig.tap
        self._rig = rig
        self._screens_folder, self._updates_screens = screens_folder, updates_screens

    def hold(self, seat: Seat, button: str) -> None:
        with _or_skip("hold"):
            self._rig.move(_press(seat, button), True)

    def release(self, seat: Seat, button: str) -> None:
        with _or_skip("release"):
            self._rig.move(_press(seat, button), False)

    def plant(self, fault: str) -> None:
        """Plant a fault, written as for `--fault`, such as "dead-screen:3"."""
        self._set_fault("plant", fault, True)

    def clear(self, fault: str) -> None:
        self._set_fault("clear", fault, False)

    def unplug(self, seat: Seat) -> None:
        self._set_fault("unplug", f"unplugged:{seat}", True)

    def plug(self, seat: Seat) -> None:
        self._set_fault("plug", f"unplugged:{seat}", False)

    def power_cycle(self) -> None:
        """Cut the power, and switch on again. What the console had saved is still there."""
        with _or_skip("power_cycle"):
            self._rig.power_cycle()
        self.client.events.clear()
        self.call("events")
        self._wait_for_the_screens()

    def glass(self, screen: int) -> Image.Image:
        """Return what a screen really shows. `screenshot` returns what it was sent."""
        _check_screen(screen, WIRED_SCREENS)
        self._wait_for_the_screens()
        if (frame := self._rig.glass(screen)) is None:
            pytest.skip(f"glass(): the {self._rig.name} rig cannot see the screens")
        return frame_image(frame)

    def assert_screen(self, screen: int, name: str, within: float = GOLDEN_SECONDS) -> None:
        """Wait for a screen to show `screens/NAME.png`, beside the test's file.

        It is the glass that is compared or, if the rig cannot see that, what was sent.
        """
        __tracebackhide__ = True
        _check_screen(screen, SCREENS)
        if not re.fullmatch(r"\w[\w .-]{0,99}", name):
            raise ValueError(f"{name!r} is no name for a screen: use letters, digits and dashes.")
        path = self._screens_folder / f"{name.removesuffix('.png')}.png"
        sheet = path.with_suffix(".difference.png")
        expected, end = read_golden(path), self.clock.now() + within
        self._wait_for_the_screens()
        first = actual = self._look(screen)
        while expected and actual.tobytes() != expected.tobytes() and self.clock.now() < end:
            self.clock.sleep(LOOK_SECONDS)
            actual = self._look(screen)
        sheet.unlink(missing_ok=True)
        if expected and actual.tobytes() == expected.tobytes():
            return
        path.parent.mkdir(exist_ok=True)
        if self._updates_screens:
            first.save(path)
            return
        difference(expected, first).save(sheet)
        cause = f"Screen {screen} differs from" if expected else "There is no golden screen at"
        raise AssertionError(
            f"{cause} {path}.\nSee {sheet}: {KEY}.\n"
            f"If the actual one is right, run pytest with {UPDATE_FLAG}."
        )

    def _look(self, screen: int) -> Image.Image:
        glass = self._rig.glass(screen) if screen in WIRED_SCREENS else None
        return frame_image(glass or self.frame(screen))

    def _set_fault(self, verb: str, fault: str, is_there: bool) -> None:
        parsed = parse_fault(str(fault))
        with _or_skip(verb):
            self._rig.set_fault(parsed, is_there)
        self._wait_for_the_screens()

    def _wait_for_the_screens(self) -> None:
        self.wait_until("the screens", lambda state: state["painted"])


@contextmanager
def _or_skip(verb: str) -> Iterator[None]:
    try:
        yield
    except CannotCheck as why:
        pytest.skip(f"{verb}(): {why}")


def _press(seat: Seat, button: str) -> Press:
    if seat not in SOCKETS:
        raise ValueError(f"There is no seat {seat!r} with switches: those are 1 to 6.")
    return Press(seat, Button(button))


def _check_screen(screen: int, screens: tuple[int, ...]) -> None:
    if screen not in screens:
        those = f"the tower's is 0, and the pads' 1 to {screens[-1]}"
        raise ValueError(f"There is no screen {screen!r}: {those}.")

"""The diode matrix, read raw. A seat is a column, so one row samples all six players at once."""

from typing import Any

from gpiozero import Factory

from dicetower.board.clock import Clock
from dicetower.board.pinmap import PinMap
from dicetower.console.inputs import Press
from dicetower.rules.charms import BUTTONS, SEATS

# A reading has one bit for each of these, from the lowest up.
SWITCHES = tuple(Press(seat, button) for button in BUTTONS for seat in SEATS)


class Matrix:
    def __init__(self, factory: Factory, pins: PinMap, clock: Clock, settle_seconds: float) -> None:
        self._clock = clock
        self._settle_seconds = settle_seconds
        self._columns = [_input(factory, gpio, "up") for gpio in pins.columns]
        self._rows = [_input(factory, gpio, "floating") for gpio in pins.rows]
        self._present_row = _input(factory, pins.present, "floating")
        self._start = _input(factory, pins.start, "up")
        self._driven: list[Any] = []
        self._anything_held = False

    def read_start(self) -> bool:
        return not self._start.state

    def read_buttons(self) -> int:
        # While nothing is held, all the rows stay low and six reads are a whole scan.
        if not self._anything_held and not self._read_columns(self._rows):
            return 0
        reading = 0
        for index, row in enumerate(self._rows):
            reading |= self._read_columns([row]) << (index * len(SEATS))
        self._anything_held = reading != 0
        return reading

    def read_pads(self) -> int:
        """Return a bit for each pad that is plugged in, seat 1 lowest."""
        return self._read_columns([self._present_row])

    def close(self) -> None:
        self._drive([])

    def _read_columns(self, rows: list[Any]) -> int:
        if rows != self._driven:
            self._drive(rows)
        reading = 0
        for index, column in enumerate(self._columns):
            if not column.state:
                reading |= 1 << index
        return reading

    def _drive(self, pins: list[Any]) -> None:
        """Pull these low and let the rest float: driven high, they would fight a bridged diode."""
        for pin in self._driven:
            if pin not in pins:
                pin.function = "input"
        for pin in pins:
            if pin not in self._driven:
                pin.function = "output"  # lgpio claims an output low
        self._driven = pins
        self._clock.sleep(self._settle_seconds)


def _input(factory: Factory, gpio: int, pull: str) -> Any:
    # A bare pin: gpiozero's buttons would start a polling thread, and drop short presses.
    pin = factory.pin(gpio)
    pin.input_with_pull(pin.info.pull or pull)
    return pin

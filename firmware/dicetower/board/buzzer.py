"""The buzzer: one tune at a time, a note at each turn of the loop."""

import math
from collections import deque
from typing import Any

from gpiozero import Factory, OutputDevice, PWMOutputDevice

from dicetower.board.gpio_errors import GpioGuard
from dicetower.kit.tunes import Note, OneVoice, Tune, melody
from dicetower.wiring.config import HardwareConfig

# lgpio's thread writes the pin once a cycle even in silence, and a note waits for the next cycle.
SILENT_HERTZ = 100
HIGHEST_HERTZ = 10_000  # lgpio refuses more.
LONGEST_GAP_MS = 30  # between two beeps


def as_beeps(tune: Tune) -> Tune:
    """Keep a tune's rhythm for a buzzer of one pitch, by ending each note with a gap."""
    notes = []
    for hertz, ms in tune:
        gap = min(ms // 3, LONGEST_GAP_MS)
        notes += [Note(hertz, ms - gap), Note(0, gap)]
    return tuple(notes)


class Buzzer:
    """The buzzer as an output: it plays tunes, and never waits for a note to end.

    A passive buzzer gets each pitch by PWM. One with its own tone is only turned on and off.
    Until `connect`, it leaves its pin alone, and is silent.
    """

    def __init__(self, factory: Factory, config: HardwareConfig, guard: GpioGuard) -> None:
        self._guard = guard
        self._pitch_factor = config.pitch_factor
        self._has_own_tone = config.buzzer.own_tone
        self._gpio = config.buzzer_gpio
        self._wired = {"active_high": not config.buzzer.active_low, "pin_factory": factory}
        self._output: Any = None
        self._notes: deque[Note] = deque()
        self._voice = OneVoice()
        self.next_due = math.inf

    def connect(self) -> None:
        if self._output:
            return
        if self._has_own_tone:
            self._output = OutputDevice(self._gpio, **self._wired)
        else:  # Not TonalBuzzer, which may leave the pin high when it stops.
            self._output = PWMOutputDevice(self._gpio, frequency=SILENT_HERTZ, **self._wired)

    def play(self, tune: Tune, now: float) -> None:
        """Begin a tune, unless one that matters more is playing."""
        if self._output and self._voice.takes(tune, now):
            notes = melody(tune)
            self._notes = deque(as_beeps(notes) if self._has_own_tone else notes)
            self.next_due = now

    def work(self, now: float) -> None:
        if now >= self.next_due:
            with self._guard:
                self._next_note()

    def close(self) -> None:
        if self._output:
            self._output.close()

    def _next_note(self) -> None:
        if not self._notes:
            self._output.off()
            if not self._has_own_tone:
                self._output.frequency = SILENT_HERTZ
            self.next_due = math.inf
            return
        hertz, ms = self._notes.popleft()
        if not hertz:
            self._output.off()
        elif self._has_own_tone:
            self._output.on()
        else:
            hertz *= self._pitch_factor
            while hertz > HIGHEST_HERTZ:
                hertz //= 2  # the same note, an octave lower
            self._output.frequency = hertz
            self._output.value = 0.5
        self.next_due += ms / 1000

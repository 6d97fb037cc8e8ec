"""A game that goes through timed phases, such as a shake, the bidding and a count."""

from __future__ import annotations

from enum import Enum

from dicetower.kit.events import Event
from dicetower.kit.game import Effects, Play
from dicetower.kit.timing import NEVER
from dicetower.kit.tunes import Tune

__all__ = ["PhasedPlay"]


class PhasedPlay(Play):
    """A `Play` that is in one phase at a time, and gathers what each step has to tell.

    Attributes:
        current_phase: What `enter` was last given. The console goes by `Play.phase` instead.
        phase_began: When `enter` was last called.
        phase_ends: When that phase's time is up.
        tunes: Add to this list, as to `events`.
        is_checkpoint: Set it to have the game saved.
        ms: The time of the latest step, which `step` must set first.
        events: Add to this list, and the next `effects` returns it.
    """

    current_phase: Enum

    def __init__(self) -> None:
        self.ms = self.phase_began = self.phase_ends = 0
        self.events: list[Event] = []
        self.tunes: list[Tune] = []
        self.is_checkpoint = False

    def enter(self, phase: Enum, for_ms: int = NEVER, sound: Tune | None = None) -> None:
        self.current_phase, self.phase_began = phase, self.ms
        self.next_due = self.phase_ends = min(self.ms + for_ms, NEVER)
        self.tunes += [sound] if sound else []

    def effects(self) -> Effects:
        effects = Effects(self.events, self.tunes, self.is_checkpoint)
        self.events, self.tunes, self.is_checkpoint = [], [], False
        return effects

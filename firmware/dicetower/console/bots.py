"""Gives each bot its turns: it looks, takes its time, presses, and looks again."""

from collections.abc import Hashable, Mapping
from enum import Enum, auto
from heapq import heappop, heappush
from random import Random
from typing import Final

from dicetower.console.match import Match
from dicetower.kit.game import Bot
from dicetower.kit.seats import Button, Press, Seat
from dicetower.kit.timing import NEVER

LIFT_MS = 30  # a finger comes off its button before the eye moves on
GLANCE_MS = 250  # between the looks of a bot that had nothing to do


class _Look(Enum):
    LOOK = auto()


_LOOK: Final = _Look.LOOK


class Bots:
    """The bots in one match, each with the time of its next look or its next press.

    A bot that finds nothing to do may only have seen dice in the air. So it is asked again when its
    sight has changed, if it has pressed at this prompt or no other bot has a plan.
    """

    def __init__(self, match: Match, levels: Mapping[Seat, str], random: Random) -> None:
        self._match, self._random = match, random
        self._levels: Mapping[Seat, str] = {}
        self._bots: dict[Seat, Bot] = {}
        self._plans: list[tuple[int, Seat, Button | _Look]] = []  # a heap
        self._prompt: Hashable | None = None
        self.idle: dict[Seat, object] = {}  # those with nothing to do, and what they last saw
        self._have_pressed: set[Seat] = set()
        self._next_glance = NEVER
        self.seat(levels)

    def seat(self, levels: Mapping[Seat, str]) -> None:
        """If these are other bots than before, they all look again."""
        if levels != self._levels:
            game, random = self._match.game, self._random
            self._bots = {seat: game.bot(level, random) for seat, level in levels.items()}
            self._levels, self._plans, self._prompt = levels, [], None
            self.idle = {}

    @property
    def next_due(self) -> int:
        due = self._plans[0][0] if self._plans else NEVER
        return min(due, self._next_glance) if self.idle and self._glancing() else due

    def presses(self, now: int) -> list[Press]:
        """Return what the bots press now. The match must have been advanced to now."""
        match, play = self._match, self._match.play
        prompt = play.prompt if match.is_running else None
        if prompt != self._prompt:
            self._prompt = prompt
            seats = () if prompt is None else sorted(self._bots.keys() & play.points)
            self._plans = [(now, seat, _LOOK) for seat in seats]
            self.idle, self._have_pressed = {}, set()
        plans, presses = self._plans, []
        if self.idle and now >= self._next_glance:
            self._next_glance = now + GLANCE_MS
            for seat in self._glancing():
                if seat not in play.points:
                    del self.idle[seat]
                elif play.sight(seat, match.played) != self.idle[seat]:
                    del self.idle[seat]
                    heappush(plans, (now, seat, _LOOK))
        while plans and plans[0][0] <= now:
            _, seat, action = heappop(plans)
            if action is not _LOOK:
                presses.append(Press(seat, action))
                self._have_pressed.add(seat)
                heappush(plans, (now + LIFT_MS, seat, _LOOK))
            elif seat not in play.points:
                continue
            elif busy_ms := play.busy_ms(seat, match.played):
                heappush(plans, (now + busy_ms, seat, _LOOK))
            elif (sight := play.sight(seat, match.played)) and (plan := self._bots[seat](sight)):
                heappush(plans, (now + plan[0], seat, plan[1]))
            else:
                self.idle[seat], self._next_glance = sight, now + GLANCE_MS
        return presses

    def _glancing(self) -> list[Seat]:
        return [seat for seat in self.idle if seat in self._have_pressed or not self._plans]

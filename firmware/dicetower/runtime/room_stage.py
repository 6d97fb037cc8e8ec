"""Keeps the room's copy of the stage up to date, for as long as it has a TV.

This runs in the scan's thread, so a stage is made and sent a slice at a time. A pad that has a
screen gets its picture first. A pad whose only screen is the TV gets the stage first.
"""

import itertools
import logging
import math
from collections.abc import Collection, Generator, Iterator
from typing import cast

import msgspec

from dicetower.board.clock import Clock
from dicetower.console.console import Console
from dicetower.console.views import TvNews, WholeTable
from dicetower.kit.game import Play
from dicetower.kit.stage.stage import Stage
from dicetower.kit.stage.things import MOST_THINGS, Part, check_look
from dicetower.kit.timing import FRAMES_PER_SECOND
from dicetower.room import protocol
from dicetower.runtime.game_clock import GameClock
from dicetower.screens.stage import Director

SLICE_SECONDS = 0.0007
SLICE_BYTES = 8 * 1024  # With one more line, this is still less than the channel will hold.
PIECE_THINGS = 24
FRAME_SECONDS = 1 / FRAMES_PER_SECOND
LONGEST_WAIT_SECONDS = 0.1  # for pads that never stop needing an answer
DRIFT_MS = 10  # The room's clock is set again if it would be out by more.

_UNSTAGED = cast(Play, object())  # This stands for a game that has no stage.
_PIECES = msgspec.json.Decoder(protocol.StagePiece)
logger = logging.getLogger(__name__)


class RoomStage:
    """Only the pieces that the room lacks are sent, and then the cue to show them."""

    def __init__(self, console: Console, clock: Clock, game_clock: GameClock) -> None:
        self.next_due = math.inf
        self._console, self._clock, self._game_clock = console, clock, game_clock
        self._director = Director()
        self._tv: TvNews | None = None
        self._job: Iterator[bytes] | None = None
        self._is_stale = self._is_urgent = False
        self._made_from: WholeTable | None = None
        self._made_at = -math.inf
        self._pieces: list[Part] = []  # as the room has them
        self._cued: tuple[bool, float] | None = None  # whether its clock runs, and what that adds
        self._faulty: set[type] = set()  # plays and views

    def want(self, tv: TvNews | None) -> None:
        self._tv = tv
        self.stepped()

    def stepped(self) -> None:
        """A stage is made at most once a frame, unless a player at the TV is waiting for it."""
        if self._tv:
            self._is_stale = True
            if self.next_due == math.inf:
                self.next_due = max(self._clock.now(), self._made_at + FRAME_SECONDS)

    def goes_first(self, pressed: Collection[int]) -> bool:
        """Return whether this goes before the screens, of which these wait for an answer."""
        now, on_tv = self._clock.now(), self._made_from.pads if self._made_from else ()
        at_the_tv = sum(seat in on_tv for seat in pressed)
        if at_the_tv:
            self._is_urgent, self.next_due = True, min(self.next_due, now)
        if at_the_tv < len(pressed):
            return now - self.next_due > LONGEST_WAIT_SECONDS
        return self._is_urgent or now - self.next_due >= (0 if on_tv else FRAME_SECONDS)

    def next_slice(self) -> bytes:
        """Do a little of the work, and return the lines to send."""
        now, lines = self._clock.now, b""
        until, self._job = now() + SLICE_SECONDS, self._job or self._update()
        for line in self._job:
            lines += line
            if len(lines) >= SLICE_BYTES or now() >= until:
                return lines
        self._job, self.next_due = None, math.inf
        self._is_urgent &= self._is_stale
        if self._is_urgent:
            self.next_due = now()
        elif self._is_stale:
            self.stepped()
        return lines

    def _update(self) -> Iterator[bytes]:
        """Yield the lines to send, and an empty one wherever the work can be put down."""
        self._is_stale = False
        if not self._tv:
            return
        table, order = self._console.whole_table(self._tv), None
        stepped_at, as_it_was = self._console.now, list(range(len(self._pieces)))
        if (made_from := table._replace(ms=0)) != self._made_from:
            self._made_from, self._made_at = made_from, self._clock.now()
            order = yield from self._make(table)
        now, is_running = self._clock.now(), table.is_running and not self._game_clock.is_held
        ms = table.ms + (self._game_clock.ms(now) - stepped_at if table.is_running else 0)
        ahead, drift = (ms - 1000 * now, DRIFT_MS) if is_running else (ms, 0)
        is_in_step = (
            self._cued and self._cued[0] == is_running and abs(self._cued[1] - ahead) <= drift
        )
        order = as_it_was if order is None else order
        if order != as_it_was or len(order) != len(self._pieces) or not is_in_step:
            self._pieces, self._cued = [self._pieces[each] for each in order], (is_running, ahead)
            yield protocol.encode(protocol.StageCue(tuple(order), ms, is_running))

    def _make(self, table: WholeTable) -> Generator[bytes, None, list[int]]:
        """A game whose stage has once been faulty gets its screens enlarged from then on."""
        if (kind := type(table.play or table.tower)) not in self._faulty:
            try:
                return (yield from self._send(self._director.stage(table)))
            except Exception as error:
                logger.warning("The stage of %s is faulty: %r", kind.__name__, error)
                self._faulty.add(kind)
        unstaged = table._replace(play=_UNSTAGED, tower=None)
        return (yield from self._send(self._director.stage(unstaged)))

    def _send(self, stage: Stage) -> Generator[bytes, None, list[int]]:
        """Return where each piece of the stage is among the room's."""
        pieces, order, things = self._pieces, [], 0
        kept = tuple(pieces)  # While these live, no other part can have one of their ids.
        known = dict(zip(map(id, kept), itertools.count()))
        for part in stage.each_part():
            if (things := things + len(part)) > MOST_THINGS:
                raise ValueError(f"A stage has at most {MOST_THINGS} things.")
            if id(part) in known:
                order.append(known[id(part)])
                continue
            for start in range(0, len(part), PIECE_THINGS):
                yield b""
                if (piece := part[start : start + PIECE_THINGS]) not in pieces:
                    line = _checked_line(piece)
                    pieces.append(piece)
                    yield line
                order.append(at := pieces.index(piece))
                pieces[at] = piece  # It will be known at a glance next time.
        return order


def _checked_line(piece: Part) -> bytes:
    """Raise, rather than send what the room would refuse."""
    line = protocol.encode(protocol.StagePiece(piece))
    _PIECES.decode(line[: protocol.LONGEST_CONSOLE_LINE])
    for thing in piece:
        check_look(thing.look)
    return line

"""A game on a clock that can pause. All pausing happens here.

A game sees only played time, which stands still in a pause and in the countdown after one. The log
has the time since the game began, pauses included:

    now      0 ---- 5000 .......... 9000 -- 3, 2, 1 -- 11100 ---- 12000
                    pause           resume
    played   0 ---- 5000            5000               5000 ----- 5900

A match also opens and closes the log, and puts ties in an order that favours no seat. Unless the
game has a log of its own, it logs each press and each random number, for a replay.
"""

from collections.abc import Collection
from itertools import groupby
from random import Random
from typing import Self

from dicetower.console.output import Output
from dicetower.console.recorded_dice import RecordedDice
from dicetower.kit import tunes
from dicetower.kit.checks import Json
from dicetower.kit.events import (
    Drawn,
    Event,
    GameEnded,
    GameKept,
    GameLost,
    GameOpened,
    Paused,
    Pressed,
    Resumed,
    SeatLeft,
)
from dicetower.kit.game import NO_EFFECTS, Effects, Game, Play, Setup
from dicetower.kit.own_formats import GameWithOwnFormats
from dicetower.kit.seats import Press, Seat
from dicetower.kit.timing import COUNT_MS, COUNTDOWN_MS, NEVER

MOST_DRAWN = 200  # numbers in one line of the log


class Match:
    """One `Play`, and its clock. Every method acts at the latest time given to `advance`."""

    def __init__(
        self, game: Game, play: Play, now: int, out: Output, recorded: Setup | None = None
    ) -> None:
        """Use `begin`, unless the play is already made. `recorded` has the `RecordedDice`."""
        self.game, self.play = game, play
        self._dice = recorded.dice if recorded and isinstance(recorded.dice, RecordedDice) else None
        self.now = self.last_event_at = self.paused_at = now
        self.played = 0
        self.is_paused = False
        self.is_running = True  # neither paused nor counting down
        self.count: int | None = None  # 3, 2 or 1 after a pause
        self.winners: tuple[Seat, ...] | None = None  # until the game ends
        self.is_broken_off = False  # It was given up or kept for later, and not played out.
        self.checkpoints = 0  # how many the game has reached
        self.changes = 0  # how many of its steps were more than animation
        self._began = now
        self._zero = now  # when played time would have been 0; each pause moves it on
        self._resumes_by_itself = False
        if recorded:
            self._log(GameOpened(game.id, tuple(play.points), _details(recorded)), out)
        self._take(play.step(0, ()), out)

    @classmethod
    def begin(cls, game: Game, setup: Setup, now: int, out: Output) -> Self:
        if isinstance(game, GameWithOwnFormats):
            return cls(game, game.start(setup), now, out)
        setup = setup._replace(dice=RecordedDice(setup.dice))
        return cls(game, game.start(setup), now, out, setup)

    @property
    def is_over(self) -> bool:
        return self.winners is not None

    @property
    def is_finished(self) -> bool:
        """Whether the game has nothing more to show."""
        return self.is_broken_off or self.play.is_finished

    @property
    def last_rivals(self) -> tuple[Seat, ...]:
        """The seats without any one of which the game would end."""
        seats = () if self.is_over else self.play.points
        return tuple(seat for seat in seats if self.ends_without((seat,)))

    def ends_without(self, seats: Collection[Seat]) -> bool:
        return len({*self.play.still_in} - {*seats}) < self.game.least_players

    @property
    def next_due(self) -> int:
        """When `advance` next has something to do."""
        if self.is_paused:
            return NEVER
        return self._zero + (self.play.next_due if self.is_running else self.played)

    @property
    def next_redraw(self) -> int:
        return self._zero + self.play.next_redraw if self.is_running else NEVER

    def advance(self, now: int, out: Output) -> None:
        """Let time pass. The game is stepped at each moment that it was due."""
        played, play = now - self._zero, self.play
        if not (self.is_running or self.is_paused):
            self._count_down(self.played - played, out)
        if self.is_running and not self.is_broken_off:
            while (due := play.next_due) <= played:
                self.now = self._zero + due
                self.changes += 1
                self._take(play.step(due, ()), out)
                if play.next_due <= due:
                    raise RuntimeError(f"The game {self.game.id} did not move its next_due on.")
            self.played = played
        self.now = now

    def press(self, presses: list[Press], ties: Random, out: Output) -> None:
        """Step the game with the presses that came together, the seats in a random order."""
        if len(presses) > 1:
            runs = [list(run) for _, run in groupby(presses, lambda press: press.seat)]
            ties.shuffle(runs)  # Unshuffled, as in a replay, the runs keep the logged order.
            # Each seat's own presses stay in order, since they may make one tap.
            own = {s: iter([each for each in presses if each.seat == s]) for s, _ in presses}
            presses = [next(own[seat]) for run in runs for seat, _ in run]
        if self.is_running and not self.is_broken_off:
            if presses and self._dice:
                self._log(Pressed(tuple(presses)), out)
            self.changes += bool(presses)
            self._take(self.play.step(self.played, presses), out)

    def pause(self, out: Output, resumes_by_itself: bool = False) -> None:
        if not self.is_paused and not self.is_over:
            self.is_paused, self.is_running, self.paused_at = True, False, self.now
            self._resumes_by_itself = resumes_by_itself
            self._log(Paused(), out)
            out.tunes.append(tunes.PAUSE)

    def resume(self, out: Output) -> None:
        if self.is_paused and not self.is_over:
            self.is_paused, self.count = False, None
            countdown_ms = COUNTDOWN_MS if self.play.resume(self.played) else 0
            self._zero = self.now + countdown_ms - self.played
            self.changes += 1
            self._log(Resumed(), out)
            self._count_down(countdown_ms, out)

    def resume_unless_asked(self, out: Output) -> None:
        """End a pause that the console made. One that people asked for goes on."""
        if self._resumes_by_itself:
            self.resume(out)

    def leave(self, seat: Seat, out: Output) -> None:
        """Go on without a seat, or end the game if too few would be left."""
        if self.is_over or seat not in self.play.points:
            return
        self._log(SeatLeft(seat), out)
        if len(self.play.points) <= self.game.least_players:
            self.give_up(out)
        else:
            self.changes += 1
            self._take(self.play.leave(seat), out)

    def give_up(self, out: Output) -> None:
        if not self.is_over:
            self._end(GameEnded(()), out)
            self.is_broken_off = True

    def keep(self, out: Output) -> None:
        """End the log of a game that stays saved."""
        if not self.is_over:
            self._end(GameKept(()), out)
            self.is_broken_off = True

    def _count_down(self, ms_left: int, out: Output) -> None:
        before, self.is_running = self.count, ms_left <= 0
        self.count = None if self.is_running else -(-ms_left // COUNT_MS)
        if self.count and self.count != before:
            out.tunes.append(tunes.COUNT)

    def _take(self, effects: Effects, out: Output) -> None:
        while self._dice and (drawn := self._dice.drawn):
            self._log(Drawn(tuple(drawn[:MOST_DRAWN])), out)
            del drawn[:MOST_DRAWN]
        if effects is not NO_EFFECTS:
            events, sounds, is_checkpoint = effects
            for event in events:
                self._log(event, out)
            out.tunes += map(tunes.playable, sounds)
            self.checkpoints += is_checkpoint
        if self.play.outcome and self.winners is None:
            winners = self.play.outcome.winners
            self._end(GameEnded(winners) if winners else GameLost(()), out)

    def _end(self, end: GameEnded, out: Output) -> None:
        self._log(end, out)
        self.winners = end.winners

    def _log(self, event: Event, out: Output) -> None:
        if self.winners is None:  # A log closes with its end, whatever a game does after that.
            out.events.append((self.now - self._began, event))
            self.last_event_at = self.now


def _details(setup: Setup) -> Json:
    details = {
        "settings": dict(setup.settings),
        "handicaps": {str(seat): steps for seat, steps in setup.handicaps.items() if steps},
        "checkpoint": setup.checkpoint,
        "memory": {str(seat): memory for seat, memory in setup.memory.items()},
    }
    return {key: value for key, value in details.items() if value}

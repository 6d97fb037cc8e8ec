"""The rules against the clock: tumbles, locks and countdowns.

A round passes through the phases in the order of `Phase`. All but the race and the last rolls end
by a timer. A timer acts at the moment that it was due, however late it is noticed, so the same
presses at the same times always give the same events.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import Any

from dicetower.games.race import formats, pace, play_views, tunes
from dicetower.games.race.bots import Sight
from dicetower.games.race.formats import Stats
from dicetower.games.race.levelling import Form, LevelledRound, Leveller, SetsTerms
from dicetower.games.race.pace import Pace
from dicetower.games.race.state import Pad, Phase, RaceState, Sent
from dicetower.kit import tunes as common_tunes
from dicetower.kit.checks import Json
from dicetower.kit.events import Event, GameEnded, SeatLeft
from dicetower.kit.game import NO_EFFECTS, Effects, Outcome, Play
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.timing import NEVER
from dicetower.kit.tunes import Tune
from dicetower.kit.views import Player, View
from dicetower.rules import Chance, Game, Position
from dicetower.rules.events import Placed, RoundBegan
from dicetower.rules.house import STARTING_DICE

_TABLE = 0  # owns the timer that ends a phase; each seat may have one too
_FRAMING = (GameEnded, SeatLeft)  # the console reports these for every game
_PHASE_TUNES = {
    Phase.THROW: tunes.THROW,
    Phase.RACE: common_tunes.GO,
    Phase.STOP: common_tunes.STOP,
    Phase.LAST_ROLLS: tunes.LAST_ROLLS,
    Phase.AWARD: common_tunes.AWARD,
}


class Race(RaceState, Play):
    """One game of the dice race.

    In a replay, the log has the hurried rolls of absent players, and `terms` takes the leveller's
    place in setting each round's terms.
    """

    phase: Phase

    def __init__(
        self,
        position: Position,
        chance: Chance,
        timing: Pace,
        stats: Stats,
        is_replay: bool = False,
        forms: Mapping[Seat, Form] | None = None,
        terms: SetsTerms | None = None,
    ) -> None:
        self._leveller = Leveller({s: (forms or {}).get(s) or Form() for s in position.seats})
        self._sets_terms = terms or self._leveller
        self.pace = timing
        self._is_replay = is_replay
        self._is_checkpoint = False
        self._stats = {s: {"misses": 0, "passed": 0, **stats.get(s, {})} for s in position.seats}
        self._events: list[Event] = []
        self._tunes: list[Tune] = []
        self._timers: dict[int, tuple[int, int, Callable[[], None]]] = {}  # due, owner, action
        self._announced: Phase | int | None = None  # the phase, or the count, that was last sounded
        self.game = Game(position, chance, self._events.append, self._level)
        self._events.insert(1, timing)  # after the opening
        self._throw()

    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        while self.next_due <= ms:
            self.clock, owner, action = min(self._timers.values())
            self._cancel(owner)
            action()
        self.clock = ms
        for seat, button in presses:
            self._press(seat, button)
        if self._has_absentees and self.phase is Phase.LAST_ROLLS:
            self._hurry_the_absent()
        return self._effects()

    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        if screen == TOWER:
            return play_views.tower_view(self, players, count)
        return play_views.pad_view(self, players, screen, count)

    def checkpoint(self) -> Json:
        """The game as it stood before the round that is being played."""
        position = self.game.position
        forms = {seat: self._leveller.memory(seat) for seat in position.seats}
        return formats.checkpoint(position, self._stats_before_the_round, forms)

    def settings_in_force(self) -> Mapping[str, Any]:
        position = self.game.position
        rules = {rule.name: getattr(position.rules, rule.name) for rule in fields(position.rules)}
        return {"length": position.length, **rules}

    def memory(self, seat: Seat) -> Json:
        return self._leveller.memory(seat)

    def leave(self, seat: Seat) -> Effects:
        self.game.leave(seat)
        if self.game.is_over:  # One seat alone is left in a tie-break.
            self._note_position()
            self._timers, self.next_due = {}, NEVER
            self._note_outcome()
            self._enter(Phase.OVER)
        else:
            self._throw()
        return self._effects()

    @property
    def still_in(self) -> Collection[Seat]:
        return self.game.position.tied or self.points

    def resume(self, ms: int) -> bool:
        self.clock = ms
        if self.phase is Phase.COUNTDOWN:
            self._count_down()
        is_in_play = self.phase in (Phase.RACE, Phase.STOP, Phase.LAST_ROLLS)
        if is_in_play:
            self._announced = None
        return is_in_play

    @property
    def is_finished(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def next_redraw(self) -> int:
        """Faces are shown the moment that they can be placed."""
        if self.prompt is None:
            return NEVER
        ends = (max(pad.lands_at, pad.locked_until) for pad in self.pads.values())
        return min((end for end in ends if end > self.clock), default=NEVER)

    def sight(self, seat: Seat, ms: int) -> Sight | None:
        round_, pad = self.game.round, self.pads.get(seat)
        if pad is None or not round_.may_roll(seat):
            return None
        locked_ms = pad.locked_until - ms
        return Sight(
            round_.cards[seat],
            round_.lucky,
            round_.hands[seat].faces,
            self.phase is Phase.LAST_ROLLS,
            locked_ms if locked_ms > 0 else 0,
        )

    def busy_ms(self, seat: Seat, ms: int) -> int:
        pad = self.pads.get(seat)
        return pad.lands_at - ms if pad and pad.lands_at > ms else 0

    def _effects(self) -> Effects:
        # A countdown is sounded number by number, and any other phase once.
        news = self.count if self.phase is Phase.COUNTDOWN else self.phase
        if news != self._announced:
            self._announced = news
            if news and news is not Phase.OVER:
                self._tunes.append(self._phase_tune)
        if not (self._events or self._tunes):
            return NO_EFFECTS
        effects = Effects(self._events.copy(), self._tunes, self._is_checkpoint)
        self._events.clear()
        self._tunes, self._is_checkpoint = [], False
        return effects

    @property
    def _phase_tune(self) -> Tune:
        if self.phase is Phase.THROW and self.interval.throw_ms < pace.RELAXED.throw_ms:
            return tunes.QUICK_THROW
        return _PHASE_TUNES.get(self.phase, common_tunes.COUNT)

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.phase_began = self.clock
        if phase is Phase.COUNTDOWN:
            self.landed_at = self.clock
        self.is_urgent = phase is Phase.RACE
        self.prompt = phase if phase in (Phase.RACE, Phase.LAST_ROLLS) else None

    def _after(self, ms: int, action: Callable[[], None], owner: int = _TABLE) -> None:
        self._timers[owner] = (self.clock + ms, owner, action)
        self.next_due = min(self._timers.values())[0]

    def _cancel(self, owner: int) -> None:
        del self._timers[owner]
        self.next_due = min(self._timers.values())[0] if self._timers else NEVER

    def _note_position(self) -> None:
        """Note that the rules have moved on to a new position."""
        self._events[:] = [event for event in self._events if not isinstance(event, _FRAMING)]
        self.points = self.game.position.won
        self._stats_before_the_round = {seat: self._stats[seat].copy() for seat in self.points}
        self._is_checkpoint = True

    def _level(self, position: Position) -> Mapping[Seat, int]:
        quickest = min(self.pace.tumble_ms.values())
        handicap_ms = {seat: ms - quickest for seat, ms in self.pace.tumble_ms.items()}
        self.terms = self._sets_terms.terms(position, handicap_ms)
        return self.terms.dice

    def _throw(self, interval: pace.Interval = pace.RELAXED) -> None:
        """A first round, one that is played again, and a tie-break all take their time."""
        self._note_position()
        if self.terms and isinstance(began := self._events[-1], RoundBegan):
            self._events[-1] = LevelledRound(
                began.lucky, began.cards, began.dice, self.terms.delay_ms
            )
        self.interval = pace.RELAXED if self.game.position.tied else interval
        self._timers, self.next_due, self._has_absentees = {}, NEVER, False
        self.pads, self.banked_at = {seat: Pad() for seat in self.game.round.seats}, ()
        self._enter(Phase.THROW)
        self._after(self.interval.throw_ms, self._count_down)

    def _count_down(self) -> None:
        self._enter(Phase.COUNTDOWN)
        self._after(self.interval.countdown_ms, partial(self._enter, Phase.RACE))

    def _press(self, seat: Seat, button: Button) -> None:
        pad = self.pads.get(seat)
        if pad is None or self.prompt is None:
            return
        pad.is_absent = False
        if self.clock < pad.lands_at or self.clock < pad.locked_until:
            return
        if self.is_urgent:
            could_press_at = max(self.phase_began, pad.lands_at, pad.locked_until, pad.placed_at)
            showing = len(self.game.round.hands[seat].faces)
            self._leveller.saw_press(seat, self.clock - could_press_at, showing)
        if button is Button.ROLL:
            if self.game.round.may_roll(seat):
                self._roll(seat)
        elif self.phase is Phase.RACE:
            self._place(seat, button)

    def _roll(self, seat: Seat) -> None:
        self.game.round.roll(seat)
        self._tunes.append(common_tunes.CLATTER)
        pad = self.pads[seat]
        pad.rolled_at, pad.rolled, pad.passed_at = self.clock, self.game.round.hands[seat].faces, ()
        pad.lands_at = self.clock + self.pace.tumble_ms[seat]
        if self.phase is Phase.LAST_ROLLS:
            self._await_landing(seat)
        elif self.terms:
            pad.lands_at += self.terms.delay_ms[seat]

    def _roll_for(self, seat: Seat) -> None:
        self.pads[seat].is_absent = True
        self._has_absentees = not self._is_replay
        self._roll(seat)

    def _hurry_the_absent(self) -> None:
        """This acts as a press and not as a timer, so logs with and without it replay alike."""
        for seat, pad in self.pads.items():
            is_due = pad.is_absent and self.clock >= pad.lands_at + pace.ABSENT_ROLL_MS
            if is_due and self.game.round.may_roll(seat):
                self._roll(seat)

    def _place(self, seat: Seat, button: Button) -> None:
        if placed := self.game.round.place(seat, button):
            self._send_off(placed)
            if self.game.round.stopper is not None:
                self._stop(seat)
            return
        pad = self.pads[seat]
        pad.missed, pad.locked_until = button, self.clock + self.pace.miss_lock_ms
        self._stats[seat]["misses"] += 1
        self._tunes.append(common_tunes.MISS)

    def _send_off(self, placed: Placed) -> None:
        pad = self.pads[placed.seat]
        pad.sent, pad.placed_at = (*pad.sent[-2:], Sent(placed, self.clock, pad.rolled)), self.clock
        if placed.to is None:
            self.banked_at += (self.clock,) * placed.count
        else:
            self.pads[placed.to].passed_at += (self.clock,) * placed.count
        self._tunes.append(tunes.PLACING[placed.button])
        if placed.button is not Button.DEPOT:
            self._stats[placed.seat]["passed"] += placed.count

    def _stop(self, stopper: Seat) -> None:
        stats, race_ms = self._stats[stopper], self.clock - self.phase_began
        dice = self.terms.dice[stopper] if self.terms else self.game.position.rules.dice
        if dice >= STARTING_DICE:  # With fewer, the record would be there for the taking.
            stats["fastest_ms"] = min(race_ms, stats.get("fastest_ms", race_ms))
        self._enter(Phase.STOP)
        self._after(pace.STOP_MS, self._open_last_rolls)
        for seat, pad in self.pads.items():
            pad.locked_until = 0
            self._await_landing(seat)

    def _open_last_rolls(self) -> None:
        self._enter(Phase.LAST_ROLLS)
        for seat in self.pads:
            if seat not in self._timers:
                self._await_roll(seat)

    def _await_landing(self, seat: Seat) -> None:
        if tumble_left := self.busy_ms(seat, self.clock):
            self._after(tumble_left, partial(self._land, seat), seat)
        else:
            self._land(seat)

    def _land(self, seat: Seat) -> None:
        if seat in self._timers:
            self._cancel(seat)
        if placed := self.game.round.bank(seat):
            self._send_off(placed)
        if self.phase is Phase.LAST_ROLLS:
            self._await_roll(seat)

    def _await_roll(self, seat: Seat) -> None:
        if self.game.round.may_roll(seat):
            self._after(pace.IDLE_ROLL_MS, partial(self._roll_for, seat), seat)
        elif self._timers.keys() <= {_TABLE} and self.game.round.is_over:
            self._after(self.pace.interval.settle_ms, self._award)

    def _award(self) -> None:
        game = self.game
        self.card_winners = game.award()
        self._leveller.saw_round(game.round.seats, self.card_winners)
        self._note_position()
        self._enter(Phase.AWARD)
        if game.winners:
            self._note_outcome()
            self._after(pace.RELAXED.award_ms, partial(self._enter, Phase.OVER))
        else:
            interval = pace.RELAXED if game.position.tied else self.pace.interval
            self._after(interval.award_ms, self._next_round)

    def _note_outcome(self) -> None:
        position, winners = self.game.position, self.game.winners or ()
        self.outcome = Outcome(
            winners, position.rounds_played, position.length, self._stats, position.won
        )

    def _next_round(self) -> None:
        self.game.next_round()
        self._throw(self.pace.interval)

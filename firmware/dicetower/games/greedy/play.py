"""The rules against the clock: a roll, everyone's choice, the showing of those, and a roll."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from dicetower.games.greedy import saving, views
from dicetower.games.greedy.saving import Round
from dicetower.games.greedy.views import ROUNDS, State
from dicetower.kit import tunes
from dicetower.kit.checks import Json
from dicetower.kit.cup import Tumble
from dicetower.kit.events import Event
from dicetower.kit.game import Effects, Outcome, Setup
from dicetower.kit.phases import PhasedPlay
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.timing import frames
from dicetower.kit.tunes import Tune, tune
from dicetower.kit.turns import TimeOut
from dicetower.kit.views import Player, View

TITLE_MS, TUMBLE_MS, SHOW_MS, END_MS = 2500, 1400, 1500, 3000
CHOOSE_MS, ABSENT_CHOOSE_MS = 20_000, 5000  # Whoever has not chosen by then banks.
LAND_MS = 300  # The die tumbles on for this long once it is rolled, while the roll is saved.
COIN_FRAMES = 15

DRUM_ROLL = tune(
    "drum C4:0 dice C6:30 -:70 " * 5
    + "drum E4:0 dice G5:30 -:70 " * 4
    + "drum G4:0 dice E6:30 -:70 " * 3
)
SAFE = tune("dice G5:0 coin E6:0 marimba E5:0 G5:0 C6:350")
COINS = tune("coin G5:0 C6:50 D6:0 E6:90 C6:0 -:40 A5:0 C6:50 G5:0 D6:0 E6:220")
CRASH = tune("coin C6:0 E6:0 horn E5:70 C5:70 G4:120 -:40 drum G3:0 horn C#4:0 G3:400")


class Phase(Enum):
    """A part of a round."""

    TITLE = auto()
    TUMBLE = auto()
    CHOOSE = auto()
    SHOW = auto()
    END = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """The die landed."""

    face: int
    pot: int  # 0 if it has been lost


@dataclass(frozen=True, slots=True)
class Decided(Event):
    """Everyone who was still in has chosen."""

    banked: tuple[Seat, ...]
    stayed: tuple[Seat, ...]


class _Landing(NamedTuple):
    """A roll that counts already, but is not yet seen or heard."""

    ends: int
    face_before: int
    pot_before: int
    sound: Tune


class GreedyPig(PhasedPlay):
    """One game."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        fresh = {str(seat): dict.fromkeys(saving.COUNTS, 0) for seat in setup.seats}
        self.round, self._counts = saving.read(setup.checkpoint or {"round": 1, "seats": fresh})
        self._random = setup.dice
        self._time_out = TimeOut(CHOOSE_MS, ABSENT_CHOOSE_MS)
        self.tumble = Tumble(TUMBLE_MS + LAND_MS)
        self._staying: set[Seat] = set()  # the secret choices
        self.moved_at: dict[Seat, int] = {}  # when each last chose, or had its choice shown
        self._landing: _Landing | None = None
        self._save()
        if not self.round.pot:
            self.enter(Phase.TITLE, TITLE_MS, tunes.JOIN)
        elif self.round.those(State.CHOOSING):
            self.enter(Phase.CHOOSE, CHOOSE_MS, tunes.GO)
        else:  # Whoever comes back to the table gets time to read it.
            self.enter(Phase.SHOW if self.round.those(State.STAYED) else Phase.END, END_MS)
        self._look_ahead()

    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        self.ms = ms
        if self._landing and self._landing.ends <= ms:
            self.tunes.append(self._landing.sound)
            self._landing = None
        if self.phase_ends <= ms:
            self._time_is_up()
        for seat, button in presses:
            self._press(seat, button)
        self._show_if_all_have_chosen()
        self._look_ahead()
        return self.effects()

    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        if self.current_phase is Phase.TITLE:
            frame = frames(self.ms - self.phase_began)
            return views.NewRound(self.round.number, tuple(players.values()), frame // 8)
        table, states = self.table(), self.states()
        if screen == TOWER:
            return views.TowerPig(table, tuple(players.values()), tuple(states.items()))
        rivals = [seat for seat in self.points if seat != screen]
        best_rival = max(self.points[seat] for seat in rivals)
        rivals_in = sum(states[seat] is not State.BANKED for seat in rivals)
        banked = self.round.banked.get(screen, 0)
        since = min(frames(self.ms - self.moved_at.get(screen, 0)), COIN_FRAMES) if banked else 0
        side = players[screen], states[screen], best_rival, rivals_in, banked, since
        is_absent = screen in self._time_out.absent and not self.outcome
        return views.PadPig(table, *side, is_absent=is_absent)

    def checkpoint(self) -> Json:
        return saving.checkpoint(self.round, self._counts)

    def leave(self, seat: Seat) -> Effects:
        """The round goes on: the others' pots and banks owe nothing to the seat that has left."""
        del self._counts[seat], self.round.states[seat]
        self._save()
        if self.current_phase is Phase.CHOOSE and not self.round.those(State.CHOOSING):
            # The next step shows the choices. A game that ends in `leave` is an unscored walkover.
            self.phase_ends = self.ms
        self._look_ahead()
        return self.effects()

    def resume(self, ms: int) -> bool:
        if self.current_phase is Phase.CHOOSE and self.round.those(State.CHOOSING):
            self.phase_ends = max(self.phase_ends, ms + ABSENT_CHOOSE_MS)
            self._look_ahead()
        return False

    @property
    def is_finished(self) -> bool:
        return self.current_phase is Phase.OVER

    def states(self) -> dict[Seat, State]:
        """Return what anyone may know of each seat. Until the die is at rest, that is little."""
        still_in = self.round.those(State.CHOOSING, State.CHOSEN, State.LOST)
        return self.round.states | dict.fromkeys(still_in if self._landing else (), State.STAYED)

    def table(self) -> views.Table:
        number, tumble = self.round.number, (self.tumble.frame(self.ms) or 0) // 3
        if landing := self._landing:
            return views.Table(number, landing.face_before, landing.pot_before, tumble)
        table = views.Table(number, self.round.face, self.round.pot)
        if self.current_phase is Phase.TUMBLE:
            return table._replace(tumble=tumble)
        seconds_left = self._time_out.seconds_left(self.phase_ends - self.ms)
        return (
            table._replace(seconds_left=seconds_left)
            if self.current_phase is Phase.CHOOSE
            else table
        )

    def _look_ahead(self) -> None:
        self.next_due = self._landing.ends if self._landing else self.phase_ends
        self.prompt = "choose" if self.current_phase is Phase.CHOOSE and not self._landing else None

    def _save(self) -> None:
        self.points = {seat: counts["points"] for seat, counts in self._counts.items()}
        self.is_checkpoint = True

    def _time_is_up(self) -> None:
        match self.current_phase:
            case Phase.TITLE | Phase.SHOW:
                self.tumble.began = self.ms
                self.enter(Phase.TUMBLE, TUMBLE_MS, DRUM_ROLL)
            case Phase.TUMBLE:
                self._roll()
            case Phase.CHOOSE:
                self._time_out.absent.update(self.round.those(State.CHOOSING))
                self._show()
            case _ if self.round.number == ROUNDS:
                self.outcome = self._outcome()  # A game carried on at its very end has none yet.
                self.enter(Phase.OVER)
            case _:
                self.round = Round.fresh(self.round.number + 1, self._counts)
                self._save()
                self.enter(Phase.TITLE, TITLE_MS, tunes.JOIN)

    def _roll(self) -> None:
        round_, face = self.round, self._random.randint(1, 6)
        still_in, is_lost = round_.those(State.STAYED), face == 1 and round_.pot > 0
        sound = CRASH if is_lost else SAFE
        self._landing = _Landing(self.ms + LAND_MS, round_.face, round_.pot, sound)
        round_.face = face
        round_.states |= dict.fromkeys(still_in, State.LOST if is_lost else State.CHOOSING)
        if is_lost:
            for seat in still_in:
                self._counts[seat]["lost"] += round_.pot
            self._end_round()
        else:
            round_.pot += face
            self._staying = set()
            self.enter(Phase.CHOOSE, CHOOSE_MS)
            self._hurry_the_absent()
        self._save()
        self.events.append(Rolled(face, 0 if is_lost else round_.pot))

    def _press(self, seat: Seat, button: Button) -> None:
        """Both choices look and sound the same, and either may be changed until the last is in."""
        self._time_out.absent.discard(seat)
        may_choose = self.round.states[seat] in (State.CHOOSING, State.CHOSEN)
        if may_choose and button in (Button.ROLL, Button.DEPOT):
            self.round.states[seat] = State.CHOSEN
            (self._staying.add if button is Button.ROLL else self._staying.discard)(seat)
            if not self._landing:  # A click would tell that the die is not a one.
                self.tunes.append(tunes.CLICK)
                self.moved_at[seat] = self.ms
            self._hurry_the_absent()

    def _hurry_the_absent(self) -> None:
        ms = self._time_out.ms_for(self.round.those(State.CHOOSING))
        self.phase_ends = min(self.phase_ends, self.ms + ms)

    def _show_if_all_have_chosen(self) -> None:
        if self.current_phase is Phase.CHOOSE and not self.round.those(State.CHOOSING):
            self._show()

    def _show(self) -> None:
        round_, self._landing = self.round, None
        choosers = round_.those(State.CHOOSING, State.CHOSEN)
        banking = tuple(seat for seat in choosers if seat not in self._staying)
        round_.states |= dict.fromkeys(choosers, State.STAYED)
        self.moved_at |= dict.fromkeys(choosers, self.ms)
        for seat in banking:
            round_.states[seat], round_.banked[seat] = State.BANKED, round_.pot
            counts = self._counts[seat]
            counts["points"] += round_.pot
            counts["best_pot"] = max(counts["best_pot"], round_.pot)
        self._save()
        self.events.append(Decided(banking, round_.those(State.STAYED)))
        if round_.those(State.STAYED):
            self.enter(Phase.SHOW, SHOW_MS, COINS if banking else None)
        else:
            self._end_round(COINS)

    def _end_round(self, sound: Tune | None = None) -> None:
        self.enter(Phase.END, END_MS, sound)
        if self.round.number == ROUNDS:
            self.outcome = self._outcome()

    def _outcome(self) -> Outcome:
        most = max(self.points.values())
        winners = tuple(seat for seat, points in self.points.items() if points == most)
        feats = {s: {"best_pot": n["best_pot"], "lost": n["lost"]} for s, n in self._counts.items()}
        return Outcome(winners, ROUNDS, stats=feats)

"""The rules against the clock: everyone takes a turn at once, and then the round is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from dicetower.games.yacht import boxes
from dicetower.games.yacht.boxes import DICE, ROLLS, ROUNDS, YACHT, Card
from dicetower.games.yacht.views import Hand, PadYacht, Step, TowerYacht
from dicetower.kit import checks, tunes
from dicetower.kit.checks import Json
from dicetower.kit.cup import Cup
from dicetower.kit.cursor import moved
from dicetower.kit.events import Event
from dicetower.kit.game import Effects, Outcome, Progress, Setup
from dicetower.kit.phases import PhasedPlay
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.tunes import tune
from dicetower.kit.turns import TimeOut
from dicetower.kit.views import Player, View

TUMBLE_MS = 600  # A roll is saved before it is seen, and a double tap rolls only once.
SHOW_MS, SAIL_MS = 3000, 5000
THINK_MS, ABSENT_THINK_MS = 25_000, 6000  # from the last press of anyone who is still thinking

HOLD = tune("background cup G4:45")
ZERO = tune("marimba E4:80 C4:160")
AHOY = tune("horn G3:0 C4:300 -:80 G3:0 C4:420 -:60 bell C6:110 E6:110 G6:110 E6:0 C7:400")

_SEAT = checks.record(
    card=checks.list_of(checks.optional(checks.whole(0, 50)), ROUNDS, ROUNDS),
    faces=checks.list_of(checks.whole(0, 6), DICE, DICE),
    held=checks.list_of(checks.flag, DICE, DICE),
    rolls=checks.whole(0, ROLLS),
    filled=checks.optional(checks.whole(0, ROUNDS - 1)),  # the box, once the turn is over
)
_CHECKPOINT = checks.record(round=checks.whole(1, ROUNDS), seats=checks.by_seat(_SEAT))


class Phase(Enum):
    """A part of a round."""

    TURN = auto()
    SHOW = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Filled(Event):
    """A seat's turn ended."""

    seat: Seat
    faces: tuple[int, ...]
    box: int  # from 1, down the card
    points: int


class Turn:
    """One seat's card, dice and cursor."""

    def __init__(self, card: Card = (None,) * ROUNDS) -> None:
        self.card, self.cup = card, Cup(DICE, tumble_ms=TUMBLE_MS)
        self.step, self.rolls, self.cursor, self.filled_at = Step.ROLL, 0, 0, 0

    @property
    def faces(self) -> boxes.Faces:
        return tuple(self.cup.faces)

    @property
    def lands(self) -> int:
        return self.cup.tumble.began + TUMBLE_MS

    def hand(self, ms: int) -> Hand:
        faces = self.cup.shown(ms) if ms < self.lands else self.faces
        cursor = 0 if ms < self.lands else self.cursor  # The box that it is on tells of the roll.
        return Hand(self.card, self.step, faces, tuple(self.cup.held), self.rolls, cursor)

    def look(self, at_the_card: bool = False) -> None:
        """Put the cursor on the first die or, if there is no roll left, on a box."""
        if at_the_card or self.rolls == ROLLS:
            self.step, self.cursor = Step.PICK, boxes.richest(self.card, self.faces)
        else:
            self.step, self.cursor = Step.HOLD, 0


def _read(saved: Json) -> tuple[int, dict[Seat, Turn]]:
    keys, turns = _CHECKPOINT("The checkpoint", saved), {}
    for seat, each in keys["seats"].items():
        turn = turns[seat] = Turn(each["card"])
        turn.rolls, box, unfilled = each["rolls"], each["filled"], boxes.open_boxes(turn.card)
        if len(unfilled) != ROUNDS - keys["round"] + (box is None) or box in unfilled:
            raise checks.BadData("A card has one box filled for each turn that is over.")
        if turn.rolls or box is not None:
            if 0 in each["faces"]:
                raise checks.BadData("Each die that has been rolled has a face.")
            turn.cup.faces, turn.cup.held = list(each["faces"]), list(each["held"])
            if box is None:
                turn.look()
            else:
                turn.step, turn.cursor = Step.DONE, box
    return keys["round"], turns


def _points(turns: Mapping[Seat, Turn]) -> dict[Seat, int]:
    return {seat: sum(filter(None, turn.card)) for seat, turn in turns.items()}


def progress(saved: Json) -> Progress:
    number, turns = _read(saved)
    return Progress(number, _points(turns))


class Yacht(PhasedPlay):
    """One game."""

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        saved, fresh = setup.checkpoint, {seat: Turn() for seat in setup.seats}
        self.round_number, self.turns = _read(saved) if saved else (1, fresh)
        self.points = _points(self.turns)
        self._random, self._time_out = setup.dice, TimeOut(THINK_MS, ABSENT_THINK_MS)
        self._landings: list[int] = []
        self._begin_round()

    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        self.ms = ms
        if self.phase_ends <= ms:
            self._time_is_up()
        for seat, button in presses:
            self._time_out.absent.discard(seat)
            if self.turns[seat].step is not Step.DONE:
                if self.turns[seat].lands <= ms:
                    self._press(seat, button)
                self.phase_ends = ms + self._time_out.ms_for(self.thinking)
        if presses and self.current_phase is Phase.TURN and not self.thinking:
            self._show()
        self._landings = [lands for lands in self._landings if lands > ms]
        self.next_due = min([self.phase_ends, *self._landings])
        return self.effects()

    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        number, left = self.round_number, None
        if self.current_phase is Phase.TURN:
            left = self._time_out.seconds_left(self.phase_ends - self.ms)
        if screen == TOWER:
            return TowerYacht(number, tuple(players.values()), self.thinking, self.sailors, left)
        turn = self.turns[screen]
        rival = max((n for seat, n in self.points.items() if seat != screen), default=None)
        left = None if turn.step is Step.DONE else left
        frame = (turn.cup.tumble.frame(self.ms) or 0) // 3
        return PadYacht(number, players[screen], turn.hand(self.ms), rival, left, frame)

    def sight(self, seat: Seat, ms: int) -> Hand:
        return self.turns[seat].hand(ms)

    def busy_ms(self, seat: Seat, ms: int) -> int:
        return max(self.turns[seat].lands - ms, 0)

    def checkpoint(self) -> Json:
        seats = {
            str(seat): {
                "card": list(turn.card),
                "faces": list(turn.cup.faces),
                "held": list(turn.cup.held),
                "rolls": turn.rolls,
                "filled": turn.cursor if turn.step is Step.DONE else None,
            }
            for seat, turn in self.turns.items()
        }
        return {"round": self.round_number, "seats": seats}

    def leave(self, seat: Seat) -> Effects:
        del self.turns[seat]
        if self.current_phase is Phase.TURN and not self.thinking:
            # The next step shows the round. A game that ends in `leave` is an unscored walkover.
            self.next_due = self.phase_ends = self.ms
        return super().leave(seat)

    def resume(self, ms: int) -> bool:
        if self.thinking:
            self.phase_ends = ms + self._time_out.ms_for(self.thinking)
            self.next_due = min([self.phase_ends, *self._landings])
        return False

    @property
    def is_finished(self) -> bool:
        return self.current_phase is Phase.OVER

    @property
    def thinking(self) -> tuple[Seat, ...]:
        return tuple([seat for seat, turn in self.turns.items() if turn.step is not Step.DONE])

    @property
    def sailors(self) -> tuple[Seat, ...]:
        """The seats that have scored a Yacht in this round."""
        done = ((seat, turn) for seat, turn in self.turns.items() if turn.step is Step.DONE)
        return tuple(seat for seat, turn in done if turn.cursor == YACHT and turn.card[YACHT])

    def _begin_round(self) -> None:
        # A game that is carried on may have every box of its round filled already.
        for_ms = self._time_out.ms_for(self.thinking) if self.thinking else 0
        self.enter(Phase.TURN, for_ms, tunes.JOIN)
        self.prompt, self.is_checkpoint = self.round_number, True

    def _press(self, seat: Seat, button: Button) -> None:
        turn = self.turns[seat]
        match turn.step, button:
            case Step.HOLD, Button.LEFT | Button.RIGHT:
                turn.cursor = moved(turn.cursor, button, DICE + 1)
            case Step.HOLD, Button.DEPOT if turn.cursor < DICE:
                turn.cup.hold(turn.cursor)
                self.tunes.append(HOLD)
            case Step.HOLD, _ if button is Button.DEPOT or all(turn.cup.held):
                turn.look(at_the_card=True)
            case Step.ROLL | Step.HOLD, Button.ROLL:
                self._roll(turn)
            case Step.PICK, Button.LEFT | Button.RIGHT:
                unfilled = boxes.open_boxes(turn.card)
                turn.cursor = unfilled[moved(unfilled.index(turn.cursor), button, len(unfilled))]
            case Step.PICK, Button.DEPOT:
                turn.step = Step.CONFIRM
            case Step.PICK, Button.ROLL if turn.rolls < ROLLS:
                turn.look()
            case Step.CONFIRM, Button.DEPOT:
                turn.step = Step.PICK
            case Step.CONFIRM, Button.ROLL:
                self._fill(seat, turn.cursor)

    def _roll(self, turn: Turn) -> None:
        turn.cup.roll(self._random, self.ms)
        turn.rolls += 1
        turn.look()
        self._landings.append(turn.lands)
        self.tunes.append(tunes.CLATTER)
        self.is_checkpoint = True

    def _fill(self, seat: Seat, box: int) -> None:
        turn = self.turns[seat]
        points = boxes.scores(turn.faces)[box]
        turn.card = (*turn.card[:box], points, *turn.card[box + 1 :])
        turn.step, turn.cursor, turn.filled_at = Step.DONE, box, self.ms
        self.points, self.is_checkpoint = {**self.points, seat: self.points[seat] + points}, True
        self.events.append(Filled(seat, turn.faces, box + 1, points))
        self.tunes.append(ZERO if not points else AHOY if box == YACHT else tunes.KEEP)

    def _time_is_up(self) -> None:
        late = {seat: self.turns[seat] for seat in self.thinking}
        self._time_out.absent.update(late)
        if unrolled := [turn for turn in late.values() if not turn.rolls]:
            for turn in unrolled:
                self._roll(turn)
            self.phase_ends = self.ms + TUMBLE_MS
        elif self.current_phase is Phase.TURN:
            for seat, turn in late.items():
                self._fill(seat, boxes.least_harmful(turn.card, turn.faces))
            self._show()
        elif self.outcome:
            self.enter(Phase.OVER)
        else:
            self.round_number += 1
            self.turns = {seat: Turn(turn.card) for seat, turn in self.turns.items()}
            self._begin_round()

    def _show(self) -> None:
        self.prompt, sailors = None, self.sailors
        self.enter(Phase.SHOW, SAIL_MS if sailors else SHOW_MS, AHOY if sailors else None)
        if self.round_number == ROUNDS:
            most = max(self.points.values())
            winners = tuple(seat for seat, points in self.points.items() if points == most)
            stats = {
                seat: {"best_box": max(n or 0 for n in turn.card), "zeros": turn.card.count(0)}
                for seat, turn in self.turns.items()
            }
            self.outcome = Outcome(winners, ROUNDS, stats=stats)

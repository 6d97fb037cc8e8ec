"""The rules against the clock. A round goes through the phases in the order of `Phase`."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from dicetower.games.liars import saving, views
from dicetower.games.liars.bids import LOWEST, Bid, highest, least_after
from dicetower.games.liars.deal import Deal
from dicetower.games.liars.standing import Standing
from dicetower.kit import tunes
from dicetower.kit.checks import Json
from dicetower.kit.cursor import STEPS
from dicetower.kit.events import Event
from dicetower.kit.game import Effects, Outcome, Setup
from dicetower.kit.phases import PhasedPlay
from dicetower.kit.seats import Button, Press, Seat
from dicetower.kit.timing import frames
from dicetower.kit.tunes import tune
from dicetower.kit.turns import TimeOut, after
from dicetower.kit.views import Player, View

SHAKE_MS, CALL_MS, LOSS_MS = 1200, 1200, 1800
COUNT_MS, VERDICT_MS = 200, 2200  # for each die that counts, and then for reading the result
TURN_MS, ABSENT_TURN_MS = 45_000, 8000  # The console then moves for the player.
WARNING_MS = 20_000  # before that, which is long enough to hear of it and ask for more

# The cups are shaken from side to side, and slammed down. It is the same whatever is in them.
SHAKE = tune(
    "cup "
    + "left C6:0 G5:0 E5:30 -:60 right E6:0 C6:0 G5:30 -:60 " * 3
    + "-:250 middle E5:0 G5:0 drum G3:90"
)
CALL = tune("drum G3:0 horn A#5:0 E6:110 -:30 drum G3:0 horn D#5:0 F#5:0 C6:320")
# After the verdict, a wooden nose shoots out in three spurts, each higher than the last.
NOSE = tune(
    "-:850 C4:70 E4:70 G4:70 C5:70 -:200 E4:70 G4:70 C5:70 E5:70 -:200 G4:70 C5:70 E5:70 G5:70"
)
LOSS = tune("horn G5:90 E5:90 C5:90 drum G3:0 horn G3:260")


class Phase(Enum):
    """A part of a round."""

    SHAKE = auto()
    BIDDING = auto()
    CALL = auto()
    COUNT = auto()
    LOSS = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Raised(Event):
    """A seat made a bid."""

    seat: Seat
    quantity: int
    face: int


@dataclass(frozen=True, slots=True)
class Called(Event):
    """A seat called the last bid a lie."""

    seat: Seat
    found: int
    loser: Seat


class Said(NamedTuple):
    """A bid, with who made it and when."""

    seat: Seat
    bid: Bid
    ms: int


class LiarsDice(PhasedPlay):
    """One game.

    Attributes:
        offer: The bid that the player in turn is choosing, which is their secret.
        bids: Those of this round. With `lies` and `shaken_at`, it is for the TV, and is not saved.
        lies: How often each has been caught lying.
    """

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        saved = setup.checkpoint
        self.standing, self.deals, deal = (
            saving.read(saved) if saved else (Standing.at_the_start(setup), 0, None)
        )
        self._random = setup.dice
        self._time_out = TimeOut(TURN_MS, ABSENT_TURN_MS)
        self._last: Deal | None = None  # the latest that was counted
        self.bids: list[Said] = []
        self.lies: Counter[Seat] = Counter()
        self.shaken_at = -2 * SHAKE_MS
        self._note_standing()
        if deal:
            self._carry_on(deal)
        else:
            self._shake()
        self._ask()

    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        self.ms = ms
        if self.phase_ends <= ms:
            self._time_is_up()
        for seat, button in presses:
            self._press(seat, button)
        self._ask()
        return self.effects()

    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        ms, bid = self.ms - self.phase_began, self.deal.bid
        if self.current_phase is Phase.SHAKE:
            return views.Shaking(self.standing.round_number, self.deal.total, frames(ms))
        if self.current_phase is Phase.BIDDING or bid is None:
            return self._bidding_view(screen, players)
        if self.current_phase is Phase.CALL:
            return views.Calling(players[self.deal.turn], bid, frames(ms))
        found = self.deal.found
        if self.current_phase is Phase.COUNT:
            hands = tuple((players[seat], hand) for seat, hand in self.deal.hands.items())
            return views.Counting(hands, bid, min(ms // COUNT_MS, found), ms >= found * COUNT_MS)
        loser = self.deal.loser
        dice_left = self.standing.dice[loser]
        return views.Losing(players[loser], dice_left, self.deal.is_a_lie, frames(ms))

    def checkpoint(self) -> Json:
        return saving.checkpoint(self.standing, self.deals, self.deal)

    def leave(self, seat: Seat) -> Effects:
        """A bid means little once some of the dice have gone, so the round is played again."""
        self.standing.remove(seat)
        self._note_standing()
        if self.outcome:
            self.enter(Phase.OVER)
        elif seat in self.deal.hands:
            self._shake()
        self._ask()
        return self.effects()

    @property
    def still_in(self) -> Collection[Seat]:
        return self.standing.still_in

    def resume(self, ms: int) -> bool:
        if self.current_phase is Phase.BIDDING:
            self.phase_ends = max(self.phase_ends, ms + ABSENT_TURN_MS)
            self._ask()
        return False

    @property
    def is_finished(self) -> bool:
        return self.current_phase is Phase.OVER

    def _bidding_view(self, screen: int, players: Mapping[Seat, Player]) -> View:
        turn, bidder = players[self.deal.turn], players[self.deal.bidder] if self.deal.bid else None
        ms_left, last, call = self.phase_ends - self.ms, self._last, None
        seconds_left = self._time_out.seconds_left(ms_left)
        if last and last.bid and last.loser in players:
            call = views.Call(last.bid, last.found, players[last.loser])
        if screen not in self.deal.hands:
            everyone, dice = tuple(players.values()), tuple(self.standing.dice.items())
            return views.TowerBidding(
                everyone, dice, turn, self.deal.bid, bidder, seconds_left, call
            )
        table = (self.deal.hands[screen], self.deal.total, turn, self.deal.bid, bidder)
        if screen != self.deal.turn:
            is_absent = screen in self._time_out.absent
            return views.PadBidding(*table, last_call=call, is_absent=is_absent)
        return views.PadBidding(*table, True, self.offer, seconds_left, call, ms_left <= WARNING_MS)

    def _ask(self) -> None:
        is_bidding, late = self.current_phase is Phase.BIDDING, self.phase_ends - ABSENT_TURN_MS
        self.prompt = (self.deal.turn, self.deal.bid) if is_bidding else None
        # It is due when the countdown begins too, so that the TV can then show it.
        self.next_due = late if is_bidding and self.ms < late else self.phase_ends

    def _note_standing(self) -> None:
        standing = self.standing
        self.points = dict(standing.outlasted)
        self.is_checkpoint = True
        if len(standing.still_in) == 1:
            stats = {
                seat: {"caught": standing.caught[seat], "bluffs": standing.bluffs[seat]}
                for seat in standing.dice
            }
            self.outcome = Outcome(tuple(standing.still_in), standing.round_number - 1, stats=stats)

    def _time_is_up(self) -> None:
        match self.current_phase:
            case Phase.SHAKE:
                self._begin_turn(self.deal.turn)
            case Phase.BIDDING:
                self._move_for_the_absent()
            case Phase.CALL:
                found = self.deal.found
                ticks = tune("-:200 " + "A5:30 -:170 " * found + "drum C4:0 marimba C6:200")
                ticks += NOSE if self.deal.is_a_lie else ()
                self.enter(Phase.COUNT, found * COUNT_MS + VERDICT_MS, ticks)
            case Phase.COUNT:
                self._settle()
            case _ if self.outcome:
                self.enter(Phase.OVER)
            case _:
                self._shake()

    def _carry_on(self, deal: Deal) -> None:
        """A call is shown again from its start, since the cut may have come before the count."""
        self.deal = deal
        self.bids = [Said(deal.bidder, deal.bid, 0)] if deal.bid else []
        if deal.is_paid:
            self.enter(Phase.LOSS, LOSS_MS, LOSS)
        elif deal.is_called:
            self.enter(Phase.CALL, CALL_MS, CALL)
        else:
            self._begin_turn(deal.turn)

    def _shake(self) -> None:
        standing, roll = self.standing, self._random.randint
        hands = {
            seat: tuple(sorted(roll(1, 6) for _ in range(standing.dice[seat])))
            for seat in standing.still_in
        }
        self.deal = Deal(hands, turn=standing.opener, bidder=standing.opener)
        self.deals += 1
        self.bids, self.shaken_at = [], self.ms
        self.is_checkpoint = True
        self.enter(Phase.SHAKE, SHAKE_MS, SHAKE)

    def _begin_turn(self, seat: Seat) -> None:
        self.enter(Phase.BIDDING, self._time_out.ms_for([seat]))
        self.deal.turn = seat
        bid, total = self.deal.bid, self.deal.total
        # An opening offer starts near a sensible bid, which saves dozens of presses.
        offer = bid.raised() if bid else Bid(max(total // 4, 1), LOWEST.face)
        self.offer = offer if offer <= highest(total) else None

    def _press(self, seat: Seat, button: Button) -> None:
        self._time_out.absent.discard(seat)
        if self.current_phase is not Phase.BIDDING or seat != self.deal.turn:
            return
        self.enter(Phase.BIDDING, TURN_MS)
        if button is Button.DEPOT:
            self._call()
        elif button is Button.ROLL:
            self._raise()
        elif self.offer:
            offer = self.offer.raised(STEPS[button])
            self.offer = min(max(offer, least_after(self.deal.bid)), highest(self.deal.total))

    def _move_for_the_absent(self) -> None:
        """It never looks at the hand, so the move gives nothing away."""
        self._time_out.absent.add(self.deal.turn)
        if self.deal.bid and 3 * self.deal.bid.quantity > self.deal.total:
            self._call()
        else:
            self._raise()

    def _raise(self) -> None:
        if self.offer is None:
            self.tunes.append(tunes.MISS)
            return
        self.deal.raise_to(self.offer)
        self.bids.append(Said(self.deal.turn, self.offer, self.ms))
        self.is_checkpoint = True
        self.events.append(Raised(self.deal.turn, *self.offer))
        self.tunes.append(tunes.CLICK)
        self._begin_turn(after(self.deal.turn, self.standing.still_in))

    def _call(self) -> None:
        if self.deal.bid is None:
            self.tunes.append(tunes.MISS)
            return
        self.deal.is_called = self.is_checkpoint = True
        self.events.append(Called(self.deal.turn, self.deal.found, self.deal.loser))
        self.enter(Phase.CALL, CALL_MS, CALL)

    def _settle(self) -> None:
        standing, deal = self.standing, self.deal
        standing.caught[deal.turn] += deal.is_a_lie
        self.lies[deal.bidder] += deal.is_a_lie
        for seat, count in deal.bluffs.items():
            standing.bluffs[seat] += count
        standing.lose_a_die(deal.loser)
        deal.is_paid, self._last = True, deal
        self._note_standing()
        self.enter(Phase.LOSS, LOSS_MS, LOSS)

"""Races between the quickest bots, recorded so that they can be played at the pins."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from dicetower.console.options import Options
from dicetower.games.race.pace import LEAD_MS
from dicetower.kit.seats import Button, Press, Seat
from dicetower.rules import Card, Charm, Length, Round
from dicetower.rules.events import Missed, Placed, Rolled, RoundBegan, Stopped
from dicetower_host.sim.autoplay import fast_games

SEED = 7
UNTUNED_SEED = 812_000  # The rules for seven to twelve were chosen with other seeds.


@dataclass
class Race:
    """One recorded race: its cards, its presses with their times, and its rolls."""

    lucky: Charm
    cards: Mapping[Seat, Card]
    presses: list[tuple[float, Press]] = field(default_factory=list)  # seconds after the start call
    rolls: list[Rolled] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return self.presses[-1][0]

    def load(self, round_: Round) -> None:
        """Make a round use this race's cards, and make each seat roll its recorded faces."""
        round_.lucky, round_.cards, roll = self.lucky, self.cards, round_.roll
        faces = {seat: deque(r.faces for r in self.rolls if r.seat == seat) for seat in self.cards}

        def loaded_roll(seat: Seat) -> None:
            roll(seat)
            hand = round_.hands[seat]
            if faces[seat]:  # With lag, the seat may have one die more or fewer than recorded.
                hand.faces = (faces[seat].popleft() + hand.faces)[: len(hand.faces)]

        round_.roll = loaded_roll  # type: ignore[method-assign]


def recorded_races(seats: Iterable[Seat], length: Length, seed: int) -> Iterator[Race]:
    """The pace only sets the time between races. A relaxed one has the same lead for each."""
    options = Options(game_settings={"pace": "relaxed", "length": length, "levelling": False})
    for events in fast_games(dict.fromkeys(seats, "quick"), options, seed):
        race, began = None, 0
        for ms, event in events:
            if isinstance(event, RoundBegan):
                race, began = Race(event.lucky, event.cards), ms + LEAD_MS
            elif race and isinstance(event, Stopped):
                yield race
                race = None
            elif race and isinstance(event, Rolled):
                race.presses.append(((ms - began) / 1000, Press(event.seat, Button.ROLL)))
                race.rolls.append(event)
            elif race and isinstance(event, Placed | Missed):
                race.presses.append(((ms - began) / 1000, Press(event.seat, event.button)))

"""`roll` rolls a pad's dice, and `left` and `right` move along them and on to three controls: one
fewer, their kind, and one more. `depot` holds a die, or works the control.
"""

from collections.abc import Mapping, Sequence

from dicetower.games.free_roll.tray import Tray
from dicetower.games.free_roll.views import TowerFreeRoll
from dicetower.kit import tunes
from dicetower.kit.game import Effects, Play, Setup
from dicetower.kit.seats import TOWER, USUAL_SEATS, Button, Press, Seat
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player, View


class FreeRoll(Play):
    """A tray of dice for each pad."""

    phase = "free_roll"

    def __init__(self, setup: Setup) -> None:
        self.points = dict.fromkeys(setup.seats, 0)
        self.trays = {seat: Tray() for seat in setup.seats}
        self._dice = setup.dice
        self._ms = 0
        self._last_shown = USUAL_SEATS[-1]  # The tower adds later seats once they roll.
        self.latest: Seat | None = None  # who rolled last
        self.by_last_press = list(setup.seats)

    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        self._ms, sounds = ms, []
        for seat, button in presses:
            tray = self.trays[seat]
            self.by_last_press.sort(key=seat.__eq__)
            if button in (Button.LEFT, Button.RIGHT):
                tray.move(button)
            elif tray.cup.tumble.frame(ms) is not None:
                continue
            elif button is Button.ROLL:
                tray.cup.roll(self._dice, ms)
                self.latest, self._last_shown = seat, max(self._last_shown, seat)
                if tray.cursor >= len(tray.cup.faces):  # so that `depot` now holds a die
                    tray.cursor = 0
                sounds.append(tunes.ROLL)
            else:
                tray.choose()
        landings = (tray.cup.tumble.began + tray.cup.tumble.ms for tray in self.trays.values())
        self.next_due = min((each for each in landings if each > ms), default=NEVER)
        return Effects(tunes=sounds)

    def resume(self, ms: int) -> bool:
        self._ms = ms
        for tray in self.trays.values():
            tray.cursor = 0
        return False

    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        if screen == TOWER:
            trays = (tray for seat, tray in self.trays.items() if seat <= self._last_shown)
            return TowerFreeRoll(tuple(tray.view(self._ms).total for tray in trays))
        return self.trays[screen].view(self._ms)

"""What lasts from one scene to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from dicetower.console.inputs import Controls
from dicetower.console.luck import Luck
from dicetower.console.match import Timed
from dicetower.console.memory import Keepsake, Ledger, SavedGame
from dicetower.console.options import Options
from dicetower.console.sounds import Tune
from dicetower.console.views import Notice, Player
from dicetower.rules import Length, Seat


@dataclass
class Party:
    options: Options
    luck: Luck
    seated: dict[Seat, str | None] = field(default_factory=dict)  # a bot's level; None is a person
    controls: Controls = field(default_factory=Controls)
    lost: frozenset[Seat] = frozenset()  # pads that were plugged in, and now are not
    notices: list[Notice] = field(default_factory=list)
    saved: SavedGame | None = None  # a game that could be carried on
    ledger: Ledger = field(default_factory=Ledger)

    # On their way out: the loop takes them after each step.
    tunes: list[Tune] = field(default_factory=list)
    events: list[Timed] = field(default_factory=list)

    keepsakes: list[Keepsake] = field(default_factory=list)

    _own: tuple[Options, Luck, dict[Seat, str | None]] | None = None  # while it is lent

    @property
    def bots(self) -> dict[Seat, str]:
        return {seat: level for seat, level in self.seated.items() if level}

    def player(self, seat: Seat, cards_won: int = 0) -> Player:
        return Player(seat, cards_won, self.seated.get(seat))

    def lend(self, seated: Mapping[Seat, str | None], length: Length, luck: Luck) -> None:
        """Put the party's own ways aside, for a game that is the same on every console."""
        own = self.options
        self._own = (own, self.luck, self.seated)
        self.options = Options(
            length, language=own.language, sound=own.sound, brightness=own.brightness
        )
        self.luck, self.seated = luck, dict(seated)

    def take_back(self) -> None:
        if self._own:
            self.options, self.luck, self.seated = self._own
            self._own = None
            self.unseat_the_lost()

    def unseat_the_lost(self) -> None:
        for seat in self.lost - self.bots.keys():
            self.seated.pop(seat, None)

    def play(self, tune: Tune) -> None:
        if self.options.sound:
            self.tunes.append(tune)

"""How a party likes to play: the settings that the menu can change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Self

from dicetower.console.output import Output
from dicetower.console.saved import Choice
from dicetower.kit.game import Game, Setup
from dicetower.kit.seats import SEATS, Seat

MOST_BOTS = len(SEATS) - 1
MOST_HANDICAP = 4


@dataclass(frozen=True, slots=True)
class Options:
    """The console's own options, and the values given for the games' settings."""

    play: str = "race"  # a game's id, or the mix
    bot_level: str = "steady"
    language: str = "en"
    sound: bool = True
    brightness: int = 4  # 1 to 5
    phones: bool | None = None  # Unset, they are on only for a TV that has no other pad.
    country: str = ""  # for the Wi-Fi, where the system has none
    bots: int = 0  # how many join each game, on empty seats
    names: tuple[str, ...] = ("",) * len(SEATS)  # These two are each seat's defaults.
    handicaps: tuple[int, ...] = (0,) * len(SEATS)
    game_settings: Mapping[str, Any] = field(default_factory=dict)  # the rest have their defaults

    def value(self, option: str, seat: Seat | None = None, default: Any = None) -> Any:
        """Return an option, one seat's part of one, or else a game's setting."""
        whole = getattr(self, option, self.game_settings.get(option, default))
        return whole[seat - 1] if seat else whole

    def handicap_at(self, seat: Seat) -> int:
        return self.handicaps[seat - 1]

    def after(self, choice: Choice) -> Self:
        value: Any = choice.value
        if choice.seat:
            parts = self.value(choice.option)
            value = (*parts[: choice.seat - 1], value, *parts[choice.seat :])
        if hasattr(self, choice.option):
            return replace(self, **{choice.option: value})
        return replace(self, game_settings={**self.game_settings, choice.option: value})

    def setup(self, game: Game, seats: tuple[Seat, ...], dice: Random) -> Setup:
        """Return what a game starts with, if nobody has brought a handicap of their own."""
        handicaps = {seat: self.handicap_at(seat) for seat in seats}
        return Setup(seats, game.setting_values(self.game_settings, len(seats)), handicaps, dice)


class Preferences:
    """The options in force, which change as people choose."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self._chosen: set[tuple[str, Seat | None]] = set()

    def has_chosen(self, option: str, seat: Seat | None = None) -> bool:
        """Return whether an option has been changed since power-on."""
        return (option, seat) in self._chosen

    def choose(self, choice: Choice, out: Output) -> None:
        self._chosen.add((choice.option, choice.seat))
        self.options = self.options.after(choice)
        out.saves.append(choice)

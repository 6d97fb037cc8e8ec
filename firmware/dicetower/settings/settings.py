"""Every setting: its key, how its value is read, and what it sets."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from dicetower.console.countries import COUNTRIES
from dicetower.console.options import MOST_BOTS, MOST_HANDICAP, Options
from dicetower.console.saved import Choice
from dicetower.kit import catalogue, values
from dicetower.kit.catalogue import MIX
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.game import BOT_LEVELS
from dicetower.kit.seats import SEATS, Seat
from dicetower.kit.values import Reader
from dicetower.settings import hardware, readers
from dicetower.wiring.config import HardwareConfig
from dicetower.wiring.hubs import LATEST_HUB
from dicetower.wiring.panels import PanelConfig

_LANGUAGE_NAMES = {
    "english": "en",
    "french": "fr",
    "français": "fr",
    "german": "de",
    "deutsch": "de",
}
_GAMES = [game for game in catalogue.installed() if not game.is_open]
_GAME_NAMES = {
    values.folded(game.name.message).replace("’", apostrophe): game.id
    for game in reversed(_GAMES)  # so that a plug-in cannot take over one of our names
    for apostrophe in ("’", "'", "")
}
_GAME_SETTINGS = {each.name: each for game in catalogue.installed() for each in game.settings}


def _guarded(read: Reader) -> Reader:
    """A plug-in's reader may fail in any way, and that must not keep the console from starting."""

    def guarded(value: Any) -> Any:
        try:
            return read(value)
        except values.BadValue:
            raise
        except (Exception, SystemExit) as error:
            raise values.BadValue("The game cannot use that value.") from error

    return guarded


def _country(value: Any) -> str:
    code = values.folded(value).upper().replace("UK", "GB")
    if code and code not in COUNTRIES:
        raise values.BadValue(
            'Give the country\'s code of two letters, such as "FR", "GB" or "US".'
        )
    return code


# The keys of [game] and [console] are the games' settings and the fields of Options.
READERS: dict[str, Reader] = {
    "game.play": values.one_of(*(game.id for game in _GAMES), MIX, also=_GAME_NAMES),
    **{f"game.{name}": _guarded(setting.read) for name, setting in _GAME_SETTINGS.items()},
    "game.bot_level": values.one_of(*BOT_LEVELS),
    "game.bots": values.whole(0, MOST_BOTS),
    "console.language": values.one_of(*LANGUAGES, also=_LANGUAGE_NAMES),
    "console.sound": values.yes_or_no,
    "console.brightness": values.whole(1, 5),
    "phones.enabled": values.yes_or_no,
    "phones.country": _country,
    **{f"seats.seat{seat}.name": readers.name for seat in SEATS},
    **{f"seats.seat{seat}.handicap": values.whole(0, MOST_HANDICAP) for seat in SEATS},
    **hardware.READERS,
}
# The key for each field of Options, or for one seat's part of it.
OPTION_KEYS: dict[tuple[str, Seat | None], str] = {
    **{(key.split(".")[1], None): key for key in READERS if key.startswith(("game.", "console."))},
    ("phones", None): "phones.enabled",
    ("country", None): "phones.country",
    **{("names", seat): f"seats.seat{seat}.name" for seat in SEATS},
    **{("handicaps", seat): f"seats.seat{seat}.handicap" for seat in SEATS},
}


@dataclass(frozen=True, slots=True, eq=False)
class Settings:
    """The values of all settings: how to play, and how the hardware is wired."""

    options: Options = field(default_factory=Options)
    hardware: HardwareConfig = field(default_factory=HardwareConfig)
    panel: PanelConfig = field(default_factory=PanelConfig)  # for a screen with no table of its own
    given: Mapping[str, Any] | None = field(default=None, compare=False)  # None with no file

    @classmethod
    def of(cls, given: Mapping[str, Any], usual_hub: str = LATEST_HUB) -> Self:
        """Take values that READERS has read, by their dotted keys. The rest are the defaults."""
        options = with_values(Options(), given)
        return cls(options, hardware.hardware_of(given, usual_hub), hardware.panel_of(given), given)

    def __eq__(self, other: object) -> bool:
        """A game's setting that is left out equals one that is given its default."""
        return isinstance(other, Settings) and self.tables() == other.tables()

    def tables(self, has_game_defaults: bool = True) -> dict[str, dict[str, Any]]:
        """Return the values in force, laid out as in the file.

        A game's default that is written out is fixed, and no longer follows the size of the table.
        """
        tables: dict[str, dict[str, Any]] = {"game": {}, "console": {}, "phones": {}, "seats": {}}
        defaults: dict[str, Any] = {}  # Some depend on which game is chosen.
        for game in catalogue.installed():
            defaults |= game.setting_values(self.options.game_settings)
        for (option, seat), key in OPTION_KEYS.items():
            within, *_, name = key.split(".")
            table = tables[within].setdefault(f"seat{seat}", {}) if seat else tables[within]
            if has_game_defaults or option not in defaults or option in self.options.game_settings:
                table[name] = self.options.value(option, seat, defaults.get(option))
        if self.options.phones is None:  # It is neither true nor false until someone says.
            del tables["phones"]["enabled"]
        hardware.add_tables(tables, self.hardware, self.panel)
        return tables

    def changed(self) -> dict[str, Any]:
        """Return the values that are not the defaults, by their dotted keys."""
        defaults = dict(_dotted(Settings().tables()))
        return {key: value for key, value in _dotted(self.tables()) if defaults.get(key) != value}


def _dotted(tables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def with_values(options: Options, given: Mapping[str, Any]) -> Options:
    for (option, seat), key in OPTION_KEYS.items():
        if key in given:
            options = options.after(Choice(option, given[key], seat))
    return options


def as_toml(tables: Mapping[str, Mapping[str, Any]]) -> str:
    """Write tables of plain values, whose JSON is TOML too."""
    sections = []
    for name, table in tables.items():
        inner = {f"{name}.{key}": value for key, value in table.items() if isinstance(value, dict)}
        plain = [f"{k} = {_written(k, v)}" for k, v in table.items() if not isinstance(v, dict)]
        sections += ["\n".join([f"[{name}]", *plain]) if plain else "", as_toml(inner)]
    return "\n\n".join(filter(None, sections))


def _written(key: str, value: Any) -> str:
    if key == "address":
        return f"0x{value:02X}"
    if isinstance(value, tuple) and isinstance(value[0], tuple):
        return "[\n" + "".join(f"  {json.dumps(row)},\n" for row in value) + "]"
    return json.dumps(value, ensure_ascii=False)

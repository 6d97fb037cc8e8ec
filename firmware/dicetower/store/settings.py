"""Every setting: its key, how its value is read, and what it sets."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from dicetower.board.board import Build
from dicetower.board.controllers import CONTROLLERS, Module
from dicetower.board.pinmap import PinMap
from dicetower.console.bots import LEVELS
from dicetower.console.options import Options
from dicetower.rules import SEATS, Length
from dicetower.screens import LANGUAGES
from dicetower.store import values
from dicetower.store.values import Reader

SCREEN_TABLES = ("screens.tower", *(f"screens.seat{seat}" for seat in SEATS))

_LANGUAGE_NAMES = {
    "english": "en",
    "french": "fr",
    "français": "fr",
    "german": "de",
    "deutsch": "de",
}
_length = values.one_of(*Length)
_gpio = values.whole(2, 27)
_MODULE: dict[str, Reader] = {
    "controller": values.one_of(*CONTROLLERS),
    "column_offset": values.whole(0, 4),
    "rotation": values.rotation,
}

# The keys of [game] and [console] are the fields of Options, and those of [pins] of PinMap.
READERS: dict[str, Reader] = {
    "game.length": lambda value: Length(_length(value)),
    "game.tumble_seconds": values.seconds(0, 3),
    "game.miss_lock_seconds": values.seconds(0, 10),
    "game.bot_level": values.one_of(*LEVELS),
    "console.language": values.one_of(*LANGUAGES, also=_LANGUAGE_NAMES),
    "console.sound": values.yes_or_no,
    "console.brightness": values.whole(1, 5),
    "screens.spi_hz": values.whole(500_000, 10_000_000, {"hz": 1, "khz": 1e3, "mhz": 1e6}),
    **{
        f"{table}.{name}": read
        for table in ("screens", *SCREEN_TABLES)
        for name, read in _MODULE.items()
    },
    "buttons.settle_microseconds": values.whole(2, 50_000),
    "pins.dc": _gpio,
    "pins.reset": _gpio,
    "pins.selects": values.several(7, _gpio, "GPIO numbers: the tower's, then seats 1 to 6"),
    "pins.columns": values.several(6, _gpio, "GPIO numbers: seats 1 to 6"),
    "pins.rows": values.several(4, _gpio, "GPIO numbers: roll, left, depot, right"),
    "pins.present": _gpio,
    "pins.start": _gpio,
    "pins.buzzer": _gpio,
}
OPTION_KEYS = {key.split(".")[1]: key for key in READERS if key.startswith(("game.", "console."))}


@dataclass(frozen=True, slots=True)
class Settings:
    options: Options = field(default_factory=Options)
    build: Build = field(default_factory=Build)
    module: Module = field(default_factory=Module)  # for a screen with no table of its own

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """Take values that READERS has read, by their dotted keys. The rest are the defaults."""

        def table(name: str) -> dict[str, Any]:
            keys = ((key.rpartition("."), value) for key, value in given.items())
            return {key: value for (within, _, key), value in keys if within == name}

        screens = table("screens")
        clock = {"spi_hz": screens.pop("spi_hz")} if "spi_hz" in screens else {}
        modules = tuple(Module(**screens | table(name)) for name in SCREEN_TABLES)
        build = Build(PinMap(**table("pins")), modules, **clock, **table("buttons"))
        return cls(Options(**table("game"), **table("console")), build, Module(**screens))

    def tables(self) -> dict[str, dict[str, Any]]:
        """Return the values in force, laid out as in the file."""
        build = self.build
        tables: dict[str, dict[str, Any]] = {"game": {}, "console": {}}
        for option in fields(Options):
            within = OPTION_KEYS[option.name].split(".")[0]
            tables[within][option.name] = getattr(self.options, option.name)
        tables["screens"] = {**asdict(self.module), "spi_hz": build.spi_hz}
        for name, module in zip(SCREEN_TABLES, build.modules, strict=True):
            if module != self.module:
                tables["screens"][name.removeprefix("screens.")] = asdict(module)
        tables["buttons"] = {"settle_microseconds": build.settle_microseconds}
        tables["pins"] = asdict(build.pins)
        return tables


def as_toml(tables: Mapping[str, Mapping[str, Any]]) -> str:
    """Write tables of plain values, whose JSON is TOML too."""
    sections = []
    for name, table in tables.items():
        inner = {f"{name}.{key}": value for key, value in table.items() if isinstance(value, dict)}
        plain = [f"{k} = {json.dumps(v)}" for k, v in table.items() if not isinstance(v, dict)]
        sections += ["\n".join([f"[{name}]", *plain]), *([as_toml(inner)] if inner else [])]
    return "\n\n".join(sections)

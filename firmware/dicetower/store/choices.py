"""The menu's choices. Each holds until its key is changed in the settings file.

To notice a change, the database keeps what the file last said. An overridden choice is deleted.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from sqlite3 import Connection
from typing import Any, Self

from dicetower.console.options import Options
from dicetower.console.saved import Choice
from dicetower.settings.settings import OPTION_KEYS, READERS
from dicetower.settings.settings_file import Loaded
from dicetower.store.old_evening import NAME_KEYS

_KEYS = frozenset(OPTION_KEYS.values()) - {"game.cards"}


@dataclass(frozen=True, slots=True)
class FileValues:
    """The values that the settings file certainly has. None stands for a key that it omits."""

    values: Mapping[str, Any]

    @classmethod
    def of(cls, loaded: Loaded) -> Self:
        given, errors = loaded.settings.given, loaded.errors
        if given is None or any(error.line == 0 for error in errors):
            return cls({})
        # In a file with errors, a key that seems to be omitted may only be misspelt.
        certain = _KEYS & given.keys() - {e.key for e in errors} if errors else _KEYS
        return cls({key: given.get(key) for key in certain})


def write(db: Connection, choice: Choice) -> None:
    key = OPTION_KEYS[choice.option, choice.seat]
    db.execute("REPLACE INTO choices (key, value) VALUES (?, ?)", (key, json.dumps(choice.value)))


def drop_overridden(db: Connection, file: FileValues) -> None:
    before = dict(db.execute("SELECT key, value FROM file_values"))
    for key, value in file.values.items():
        if (now := json.dumps(value)) != before.get(key, "null"):
            db.execute("DELETE FROM choices WHERE key = ?", (key,))
            for seat, name_key in NAME_KEYS.items():
                if key == OPTION_KEYS["names", seat]:  # The host has said who sits here now.
                    db.execute("DELETE FROM choices WHERE key = ?", (name_key,))
            db.execute("REPLACE INTO file_values (key, value) VALUES (?, ?)", (key, now))


def read(db: Connection) -> dict[str, Any]:
    """Return the choices by their keys in the settings, ignoring any that is unknown."""
    known = {}
    for key, value in db.execute("SELECT key, value FROM choices").fetchall():
        with suppress(ValueError, TypeError, RecursionError):
            if key in _KEYS:
                known[key] = READERS[key](json.loads(value))
    return known


def read_all(db: Connection) -> tuple[Choice, ...]:
    """Return the same as `read`, as the console would have made them."""
    chosen = read(db)
    keys = OPTION_KEYS.items()
    return tuple(Choice(option, chosen[key], seat) for (option, seat), key in keys if key in chosen)


def applied(db: Connection, options: Options) -> Options:
    return reduce(Options.after, read_all(db), options)

"""Finds the games, so that nothing else has to name one.

Ours are the folders under `games/`. Another package adds one with an entry point. If that cannot be
loaded it is left out, with a warning, and costs nothing else.
"""

import logging
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from pkgutil import iter_modules
from typing import NamedTuple

from dicetower.kit.errors import printable
from dicetower.kit.game import Game
from dicetower.kit.seats import SEATS
from dicetower.kit.views import Phrase, View

ENTRY_POINTS = "dicetower.games"
MIX = "mix"  # It is chosen like a game, and plays them all in turn.

_PACKAGE = "dicetower.games"
_NAME = re.compile(r"[a-z][a-z0-9_]{0,31}")

logger = logging.getLogger(__name__)


class PlugIn(NamedTuple):
    """A game from another package."""

    game: Game
    module: str  # that its entry point names


@cache
def installed() -> tuple[Game, ...]:
    """Return our games, with the default first, and then the plug-ins."""
    return (*_built_in(), *(each.game for each in plug_ins()))


@cache
def plug_ins() -> tuple[PlugIn, ...]:
    found: list[PlugIn] = []
    for entry in _entry_points():
        try:
            game = entry.load()
            check_description(game, [*_built_in(), *(each.game for each in found)])
        except (Exception, SystemExit) as error:
            cause = printable(f"{type(error).__name__}: {error}")
            cure = "Update or uninstall its package. The other games are not affected."
            logger.warning("The game %r cannot be loaded: %s\n%s", entry.name, cause, cure)
        else:
            found.append(PlugIn(game, entry.module))
    return tuple(found)


def is_plug_in(game: Game) -> bool:
    return any(each.game is game for each in plug_ins())


def check_description(game: object, others: Sequence[Game] = ()) -> None:
    """Raise ValueError for what would trouble the lobby or the settings, before any play."""
    if not isinstance(game, Game):
        raise ValueError("its entry point must name a dicetower.kit.game.Game")
    if not _NAME.fullmatch(game.id) or game.id in (MIX, *(other.id for other in others)):
        raise ValueError(f"its id {game.id!r} is taken, or is not small letters, digits and _")
    if not 1 <= game.least_players <= game.most_players <= len(SEATS):
        raise ValueError(f"it must be for 1 to {len(SEATS)} players")
    if not set(game.private_screens) <= set(SEATS):
        raise ValueError(f"only the pads' screens, 1 to {len(SEATS)}, can be private")
    for setting in game.settings:
        if not (_NAME.fullmatch(setting.name) and setting.name.startswith(f"{game.id}_")):
            raise ValueError(f"the name of its setting {setting.name!r} must begin {game.id}_")
        if any(setting.name == each.name for other in others for each in other.settings):
            raise ValueError(f"another game has the setting {setting.name!r}")
    if not all(
        isinstance(each, Phrase) for each in (game.name, game.goal(game.setting_values({})))
    ):
        raise ValueError("its name and its goal must be made with phrase()")
    _check_its_box(game)


def _check_its_box(game: Game) -> None:
    if game.minutes_for({}) not in range(1000):
        raise ValueError("its minutes must be a whole number below 1000")
    # Two classes are called Sprite, and to import them here would slow the start.
    if game.icon and not hasattr(game.icon, "bits"):
        raise ValueError(
            'its icon must be a one-bit Sprite, such as Sprite.from_rows([".#.", "###"]) '
            "from dicetower.kit.drawing.picture"
        )
    if game.picture and not hasattr(game.picture, "path"):
        raise ValueError("its picture must be a Sprite(path) from dicetower.kit.stage")
    if game.icon and max(game.icon.width, game.icon.height) > 24:
        raise ValueError("its icon must be at most 24 by 24 pixels")
    if game.picture:
        # Pillow's reader would slow the start, and a PNG's size is always at this place.
        head = Path(game.picture.path).read_bytes()[:24]
        if head[1:4] != b"PNG" or head[16:] != (48).to_bytes(4) * 2 or game.picture.frames != 1:
            raise ValueError("its picture must be a PNG of 48 by 48 pixels, with one frame")


def main_game(games: Sequence[Game]) -> Game:
    """Return the game that the lobby offers first, and that the link plays."""
    return next(game for game in games if not game.is_open)


def samples() -> dict[str, View]:
    """Return our games' sample views, by the names of their pictures."""
    modules = (import_module(f"{name}.samples") for name in _packages())
    return {name: view for module in modules for name, view in module.SAMPLES.items()}


@cache
def _built_in() -> tuple[Game, ...]:
    games: list[Game] = [import_module(name).GAME for name in _packages()]
    order = import_module(_PACKAGE).ORDER
    return tuple(sorted(games, key=lambda game: [*order, game.id].index(game.id)))


def _entry_points() -> list[metadata.EntryPoint]:
    try:
        return sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name)
    except (OSError, TypeError, ValueError) as error:  # Some package's list of them is damaged.
        logger.warning("Cannot look for more games: %s.\nReinstall the latest package.", error)
        return []


def _packages() -> Iterator[str]:
    return (each.name for each in iter_modules(import_module(_PACKAGE).__path__, f"{_PACKAGE}."))

"""Power-on: puts the firmware together on a machine, real or simulated."""

import logging
import math
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from dicetower.board.board import Board, Machine
from dicetower.console.luck import Luck
from dicetower.console.party import Party
from dicetower.console.views import Notice, Trouble
from dicetower.link.methods import Methods
from dicetower.link.server import Server
from dicetower.loop import Loop
from dicetower.screens.sheets import every_sprite
from dicetower.store import settings_file
from dicetower.store.keeper import Keeper
from dicetower.store.settings_file import Loaded

logger = logging.getLogger(__name__)


class Bookkeeping:
    """The chore that tells the party how the keeping is going."""

    next_due = math.inf

    def __init__(self, keeper: Keeper, party: Party) -> None:
        self.keeper = keeper
        self._party = party

    def work(self, now: float) -> None:
        self._party.ledger = self.keeper.ledger


class WarmUp:
    """The chore that reads the artwork in the lobby, so that no race has to wait for it."""

    next_due = math.inf

    def __init__(self) -> None:
        self._sprites = every_sprite()

    def work(self, now: float) -> None:
        next(self._sprites, None)


def take_settings(loaded: Loaded, data_folder: Path) -> Loaded:
    """Report what is wrong with the settings, or keep them to fall back on."""
    for mistake in loaded.mistakes:
        logger.warning("%s", mistake.problem)
    settings_file.remember(loaded, data_folder)
    return loaded


@contextmanager
def start_up(
    machine: Machine, loaded: Loaded, luck: Luck, data_folder: Path | None = None
) -> Iterator[Loop]:
    """With no data folder, nothing is kept."""
    options, build = loaded.settings.options, loaded.settings.build
    with ExitStack() as stack:
        keeper = stack.enter_context(closing(Keeper(loaded, data_folder))) if data_folder else None
        options = keeper.options if keeper else options
        board = stack.enter_context(closing(Board(machine, build, options.brightness)))
        loop = Loop(board, options, luck)
        loop.chores.append(WarmUp())
        if keeper:
            party = loop.console.party
            party.saved, party.ledger, loop.keep = keeper.saved, keeper.ledger, keeper.keep
            loop.chores.append(Bookkeeping(keeper, party))
        for line, _, _ in loaded.mistakes[:1]:
            trouble = Trouble.SETTINGS_LINE if line else Trouble.SETTINGS_FILE
            loop.console.party.notices.append(Notice(trouble, line))
        if machine.serial:
            server = Server(machine.serial, Methods(loop))
            loop.chores.append(server)
            loop.listeners.append(server.tell)
        yield loop

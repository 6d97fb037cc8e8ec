"""Power-on: puts the firmware together on a machine, real or simulated."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from dicetower.board.board import Board, Machine
from dicetower.console.luck import Luck
from dicetower.console.views import Notice, Trouble
from dicetower.link.methods import Methods
from dicetower.link.server import Server
from dicetower.loop import Loop
from dicetower.store import settings_file
from dicetower.store.settings_file import Loaded

logger = logging.getLogger(__name__)


def take_settings(loaded: Loaded, data_folder: Path) -> Loaded:
    """Report what is wrong with the settings, or keep them to fall back on."""
    for mistake in loaded.mistakes:
        logger.warning("%s", mistake.problem)
    settings_file.remember(loaded, data_folder)
    return loaded


@contextmanager
def start_up(machine: Machine, loaded: Loaded, luck: Luck) -> Iterator[Loop]:
    options, build = loaded.settings.options, loaded.settings.build
    with closing(Board(machine, build, options.brightness)) as board:
        loop = Loop(board, options, luck)
        for line, _, _ in loaded.mistakes[:1]:
            trouble = Trouble.SETTINGS_LINE if line else Trouble.SETTINGS_FILE
            loop.console.party.notices.append(Notice(trouble, line))
        if machine.serial:
            server = Server(machine.serial, Methods(loop))
            loop.chores.append(server)
            loop.listeners.append(server.tell)
        yield loop

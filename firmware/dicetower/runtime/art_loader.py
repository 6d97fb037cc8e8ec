"""Reads the artwork in the lobby, so that no race has to wait for it."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice

from dicetower.kit.drawing.dice import every_die
from dicetower.kit.drawing.sheets import KIT_ART, every_sprite
from dicetower.kit.game import Game

SPRITES_A_TURN = 12  # A dozing lobby has 20 turns a second, and there are about 500 sprites.


class ArtLoader:
    """An idle task that reads a few sprites at each turn."""

    next_due = math.inf

    def __init__(self, games: Sequence[Game]) -> None:
        folders = [game.art for game in games if game.art]
        self._sprites = chain(every_sprite([KIT_ART]), every_die(), every_sprite(folders))

    def work(self, now: float) -> None:
        with suppress(OSError, ValueError):  # A plug-in's bad sheet fails again if it is played.
            list(islice(self._sprites, SPRITES_A_TURN))

"""The manual's example games, imported without being installed."""

import sys
from importlib import import_module
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "docs/example-game"

DICE_FOLDER = FOLDER.with_name("example-dice-game")

sys.path += [str(FOLDER), str(DICE_FOLDER)]
stopwatch = import_module("stopwatch")
dragon = import_module("dragon")

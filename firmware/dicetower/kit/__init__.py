"""All that a game may import. The usual names are here: `from dicetower.kit import Game, Play`.

Begin with `Game` and `Play`, which are what a game gives the console. The TV's names are
in `dicetower.kit.stage`. Nothing here imports any other part of Dicetower.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "SEATS",
    "TOWER",
    "Bot",
    "Button",
    "Canvas",
    "Choice",
    "Cup",
    "Die",
    "Effects",
    "Feat",
    "Game",
    "Label",
    "Outcome",
    "Panel",
    "Play",
    "Player",
    "Press",
    "Progress",
    "Row",
    "Seat",
    "Setting",
    "Setup",
    "View",
    "Wording",
    "button_labels",
    "describes",
    "draws",
    "phrase",
    "pip_die",
    "players_strip",
]  # fmt: skip

if TYPE_CHECKING:
    from dicetower.kit.cup import Cup
    from dicetower.kit.drawing.canvas import Canvas, draws
    from dicetower.kit.drawing.parts import button_labels, players_strip
    from dicetower.kit.drawing.pips import pip_die
    from dicetower.kit.game import Bot, Effects, Feat, Game, Outcome, Play, Progress, Setting, Setup
    from dicetower.kit.panels import Choice, Die, Label, Panel, Row, Wording, describes
    from dicetower.kit.seats import SEATS, TOWER, Button, Press, Seat
    from dicetower.kit.views import Player, View, phrase
else:

    def __dir__():
        return set(__all__) - {"Bot", "Seat"}  # For `Seat`, `help()` would explain all of `int`.

    def __getattr__(name):
        """Import a name when it is first used, so that no process loads more than it needs."""
        homes = (
            "cup",
            "drawing.canvas",
            "drawing.parts",
            "drawing.pips",
            "game",
            "panels",
            "seats",
            "views",
        )
        for home in homes if name in __all__ else ():
            if name in vars(module := import_module(f"{__name__}.{home}")):
                return vars(module)[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

"""The console's own scenes on the TV.

`director` chooses what is on, and lays it out. `lobby`, `results`, `intervals` and `idle` have the
pictures, and any other view gets a board from `boards`. `bar` is where the guests stand, with the
hints on its front. `code` is the phones' way in, and `pads` has the screens of those who lack one.
"""

from dicetower.screens.stage.director import Director

__all__ = ["Director"]

"""The console's own scenes on the TV.

`director` chooses what is on, and lays it out. `lobby`, `podium`, `standings`, `intervals` and
`idle` have the pictures, and any other view gets a board from `boards`. The guests stand at the
`bar`, and `hints` says what the buttons do. `code` is the phones' way in, and `pads` has the
screens of those who lack one, whose lists are `cards`.
"""

from dicetower.screens.stage.director import Director

__all__ = ["Director"]

"""A practice round that is a row of pictures, each waiting for one button."""

from __future__ import annotations

from collections.abc import Sequence

from dicetower.kit import tunes
from dicetower.kit.game import Effects
from dicetower.kit.panels import Die, Label, Panel, Wording
from dicetower.kit.seats import TOP_ROW, Button
from dicetower.kit.views import View

__all__ = ["Walkthrough", "step_panel"]


class Walkthrough:
    """A `Practice`. After its last step it closes, and `roll` closes it unless a step wants that.

    Walkthrough([(Ask(), Button.LEFT), (WellDone(), Button.ROLL)])
    """

    def __init__(self, steps: Sequence[tuple[View, Button]]) -> None:
        self._steps = list(steps)

    def press(self, button: Button, ms: int) -> Effects | None:
        if button is not self._steps[0][1]:
            return None if button is Button.ROLL else Effects(tunes=[tunes.MISS])
        del self._steps[0]
        return Effects(tunes=[tunes.CLICK]) if self._steps else None

    def view(self, ms: int) -> View:
        return self._steps[0][0]


def step_panel(_: Wording, text: str, dice: tuple[Die, ...], button: Button, words: str) -> Panel:
    """Return the panel of a step that waits for this button, which has these words."""
    labels = {Button.ROLL: Label(_("End the practice")), button: Label(words, is_next=True)}
    left, depot, right = map(labels.get, TOP_ROW)
    return Panel(_("Practice"), (text,), dice, (), (), left, depot, right, labels[Button.ROLL])

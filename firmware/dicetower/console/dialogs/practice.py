"""A game's practice round, on one pad."""

from dicetower.console.dialogs.dialog import PadDialog
from dicetower.console.output import Output
from dicetower.kit.game import Practice
from dicetower.kit.seats import Button
from dicetower.kit.tunes import playable
from dicetower.kit.views import View


class PracticeDialog(PadDialog):
    """Gives a `Practice` its presses, and the time since it began."""

    def __init__(self, practice: Practice, now: int) -> None:
        self._practice = practice
        self._began = now

    def press(self, button: Button, now: int, out: Output) -> PadDialog | None:
        effects = self._practice.press(button, now - self._began)
        if effects is None:
            return None
        out.tunes += map(playable, effects.tunes)
        return self

    def view(self, now: int) -> View:
        return self._practice.view(now - self._began)

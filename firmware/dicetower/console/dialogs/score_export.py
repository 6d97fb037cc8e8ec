"""Asks for the scores as a file, and shows what came of it."""

from dicetower.console.dialogs.dialog import PadDialog
from dicetower.console.history import History
from dicetower.console.output import Output
from dicetower.console.views import Export, PadExport
from dicetower.kit.seats import Button
from dicetower.kit.views import View


class ScoreExport(PadDialog):
    """`roll` closes it, and the work goes on. Pads that ask together share one export."""

    def __init__(self, history: History) -> None:
        self._history = history
        history.export = Export.WORKING

    def press(self, button: Button, now: int, out: Output) -> PadDialog | None:
        return None if button is Button.ROLL else self

    def view(self, now: int) -> View:
        assert self._history.export
        return PadExport(self._history.export)

"""Runs the menu's export of the scores on a thread, so that the loop never waits for it."""

import math
from collections.abc import Callable
from threading import Thread

from dicetower.console.commands import ExportNews
from dicetower.console.console import Console
from dicetower.console.views import Export
from dicetower.store.writer import StoreWriter


class Exporter:
    """An idle task that starts an export when the console wants one, and reports how it ended."""

    next_due = math.inf

    def __init__(self, export: Callable[[], Export], writer: StoreWriter, console: Console) -> None:
        self._export, self._writer, self._console = export, writer, console
        self._thread: Thread | None = None
        self._outcome = Export.NO_ANSWER

    def work(self, now: float) -> ExportNews | None:
        if self._thread and not self._thread.is_alive():
            self._thread = None
            return ExportNews(self._outcome)
        if self._console.is_exporting and not self._thread:
            self._outcome = Export.NO_ANSWER
            self._thread = Thread(target=self._run, name="score export", daemon=True)
            self._thread.start()
        return None

    def _run(self) -> None:
        self._writer.flush()  # The game that has just ended belongs in the file.
        outcome = self._export()
        is_written = outcome in (Export.ON_CARD, Export.IN_DATA_FOLDER)
        self._outcome = Export.PARTIAL if is_written and self._writer.status.is_failing else outcome

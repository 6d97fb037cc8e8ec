"""Keeps the room's copy of the stage up to date, for as long as it has a TV."""

from collections.abc import Iterator

from dicetower.console.console import Console
from dicetower.console.views import TvNews
from dicetower.kit.stage.things import Part
from dicetower.room import protocol
from dicetower.screens.stage import Director


class RoomStage:
    """Only the parts that have changed are sent, and then the cue to show them."""

    def __init__(self, console: Console) -> None:
        self.tv: TvNews | None = None
        self._console, self._director = console, Director()
        self._made_from: object = None
        self._sent: list[Part] = []
        self._was_running = False

    def changes(self) -> Iterator[protocol.StagePart | protocol.StageCue]:
        if not self.tv:
            return
        table = self._console.whole_table(self.tv)
        made_from = table._replace(ms=0)
        if made_from == self._made_from:
            return
        self._made_from, parts = made_from, self._director.stage(table).parts
        sent, self._sent = self._sent, parts
        was_running, self._was_running = self._was_running, table.is_running
        if parts != sent or table.is_running != was_running:
            for index, part in enumerate(parts):
                if index >= len(sent) or part != sent[index]:
                    yield protocol.StagePart(index, part)
            yield protocol.StageCue(len(parts), table.ms, table.is_running)

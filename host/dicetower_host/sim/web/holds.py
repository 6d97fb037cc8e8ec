"""Who is holding which button, when several pages are open on one table."""

from collections import defaultdict

from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.web.messages import Control


class Holds:
    """A button is down while any page holds it, so a page can release only its own presses."""

    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._holders: defaultdict[Control, set[object]] = defaultdict(set)

    def move(self, page: object, control: Control, down: bool) -> None:
        holders = self._holders[control]
        was_down = bool(holders)
        if down:
            holders.add(page)
        else:
            holders.discard(page)
        if bool(holders) == was_down:
            return
        if isinstance(control, tuple):
            self._table.set_button(*control, down)
        else:
            self._table.set_start(down)

    def release_all(self, page: object) -> None:
        for control in self._holders:
            self.move(page, control, False)

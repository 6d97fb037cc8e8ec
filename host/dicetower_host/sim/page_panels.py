"""The panels for the table's page. Like the wired screens, they hold no other pad's secret."""

import logging
from collections.abc import Callable
from functools import lru_cache, partial

from dicetower.console.audience import EVERYONE
from dicetower.console.console import Console
from dicetower.console.inputs import wired_pad
from dicetower.kit.panels import Panel, Wording, frame_panel
from dicetower.kit.seats import TOWER

logger = logging.getLogger(__name__)


def panels_of(console: Console) -> tuple[Panel, ...]:
    """A gamepad's seat has a panel too, since the page is its screen."""
    language = console.options.language

    def panel(screen: int) -> Panel:
        viewer = EVERYONE if screen == TOWER else wired_pad(screen)
        return console.panel_seen_by(viewer, screen, language)

    return tuple(_guarded(partial(panel, screen), language) for screen in range(console.screens))


def rules_of(console: Console) -> Panel:
    language = console.options.language
    return _guarded(lambda: console.rules(language), language)


def _guarded(make_panel: Callable[[], Panel], language: str) -> Panel:
    """A plug-in's faulty words must not stop the simulator."""
    try:
        return make_panel()
    except Exception as error:
        _warn_once(repr(error))
        return frame_panel(Wording(language))


@lru_cache
def _warn_once(error: str) -> None:
    logger.warning("A panel is faulty: %s", error)

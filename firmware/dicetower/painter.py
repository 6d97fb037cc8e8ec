"""Keeps the screens up with the console's views, one screen at a time."""

from collections.abc import Callable, Iterable

from dicetower.board.displays import BLANK, Displays
from dicetower.console.views import SCREENS, View
from dicetower.screens import draw


class Painter:
    def __init__(self, displays: Displays, view_of: Callable[[int], View]) -> None:
        self._displays = displays
        self._view_of = view_of
        self.views: list[View | None] = [None] * len(SCREENS)  # as last painted
        self.frames = [BLANK] * len(SCREENS)
        self.stale: list[int] = []  # screens that may have changed, the most urgent first
        self._language = ""
        self._first = 0

    def look_again(self, language: str, pressed: Iterable[int]) -> None:
        """Note that any view may have changed. The pads just pressed go to the front."""
        if language != self._language:
            self._language = language
            self.views = [None] * len(SCREENS)
        # Taking turns to be first keeps the screens' lag equal.
        self._first = first = (self._first + 1) % len(SCREENS)
        in_turn = SCREENS[first:] + SCREENS[:first]
        urgent = [screen for screen in in_turn if screen in pressed]
        self.stale = list(dict.fromkeys([*urgent, *self.stale, *in_turn]))

    def paint_next(self) -> int | None:
        """Paint the most urgent screen that has changed, and return it."""
        while self.stale:
            screen = self.stale.pop(0)
            view = self._view_of(screen)
            if view != self.views[screen]:
                self.views[screen] = view
                self.frames[screen] = draw(view, self._language)
                self._displays.show(screen, self.frames[screen])
                return screen
        return None

"""Keeps the outputs up to date with the console's views, a piece of one screen at a time.

After each step any view may have changed, so every screen joins the `stale` queue. The painter
takes them from the front, skips those whose view is unchanged, and stops when a scan is due.

Suppose that the tower (screen 0) is half sent when seat 4 presses a button:

    call                  stale afterwards   what happens
                          0 5 6
    invalidate(pressed=4) 4 0 5 6 1 2 3      4 goes to the front
    paint                 4 0 5 6 1 2 3      4 is drawn and partly sent, and time runs out
    invalidate()          4 0 5 6 1 2 3      an animation ticks; 4 keeps the frame that it has
    paint                 0 5 6 1 2 3 4      4 is finished, and queued again for the newer view
    paint                 (empty)            the rest of 0 is sent; no other view has changed

A frame is finished before a newer one is drawn, or a fast animation would leave it torn for ever.
Only a press interrupts a frame, because its player is waiting for the answer.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Protocol

from dicetower.board.clock import Clock
from dicetower.board.interfaces import BLANK, FrameOutput
from dicetower.console.audience import EVERYONE, Audience, may_see
from dicetower.console.inputs import PadId, wired_pad
from dicetower.console.views import Secret
from dicetower.kit.seats import SCREENS, USUAL_SEATS
from dicetower.kit.views import View
from dicetower.screens import draw


class RoomOutput(FrameOutput, Protocol):
    """The output whose frames everyone sees, and which can pass a secret on to one of its pads."""

    def show(
        self, screen: int, frame: bytes, secret: tuple[PadId, bytes] | None = None
    ) -> None: ...

    def work_first(self, pressed: Collection[int]) -> bool:
        """Work on the TV's stage if that is more urgent than the screens, and say if it was."""


class Painter:
    """Draws each changed view once, and gives the frame to every output.

    A screen with secrets goes only to its audience, and any other output gets a cover. `room` is
    one of `outputs`, and the rest are the wired screens.

    `on_sent` is called with a screen when a new frame for it has been sent in full.
    """

    def __init__(
        self,
        outputs: Sequence[FrameOutput],
        clock: Clock,
        view_of: Callable[[int], View],
        on_sent: Callable[[int], None],
        room: RoomOutput | None = None,
    ) -> None:
        self.view_of = view_of
        self.screens = SCREENS[: 1 + len(USUAL_SEATS)]  # those that have been in use
        self.views: list[View | None] = [None] * len(self.screens)  # as last drawn
        self.frames = [BLANK] * len(self.screens)  # with no covers
        self.stale: list[int] = []  # screens that may have changed, the most urgent first
        self._outputs, self._room = outputs, room
        self._audiences: Mapping[int, Audience] = {}
        self._shown: dict[int, tuple[bytes, Audience]] = {}
        self._clock = clock
        self._on_sent = on_sent
        self._pressed: list[int] = []  # pads that wait for an answer, in the order of their presses
        self._unsent: set[int] = set()  # screens whose latest frame is not yet sent in full
        self._current: int | None = None  # the screen that is being sent
        self._is_current_outdated = False  # Its view may have changed since it was drawn.
        self._language = ""
        self._first = 0

    @property
    def is_up_to_date(self) -> bool:
        is_drawn = all(self.views[screen] == self.view_of(screen) for screen in self.screens)
        return is_drawn and all(output.is_caught_up for output in self._outputs)

    @property
    def is_answering(self) -> bool:
        """Whether a pad that was pressed still waits for its frame."""
        return bool(self._pressed)

    def forget_views(self) -> None:
        """Have every screen drawn again after the next `invalidate`, changed or not."""
        self.views, self._current = [None] * len(self.screens), None

    def follow(self, screens: int, audiences: Mapping[int, Audience]) -> None:
        """Take the number of screens, and who may see those that are not for everyone."""
        if (more := screens - len(self.screens)) > 0:
            self.screens = SCREENS[:screens]
            self.views += [None] * more
            self.frames += [BLANK] * more
        if audiences != self._audiences:
            self._audiences = audiences
            self.forget_views()

    def invalidate(self, language: str, pressed: Collection[int]) -> None:
        """Note that any view may have changed. The pads just pressed go to the front."""
        if language != self._language:
            self._language = language
            self.forget_views()
        # Taking turns to be first keeps the screens' lag equal.
        self._first = first = (self._first + 1) % len(self.screens)
        in_turn = self.screens[first:] + self.screens[:first]
        self._pressed += [
            screen for screen in in_turn if screen in pressed and screen not in self._pressed
        ]
        self.stale = list(dict.fromkeys([*self._pressed, *self.stale, *in_turn]))
        self._is_current_outdated = True
        if self._current in pressed:
            self._current = None

    def paint(self, until: float, draws_until: float = math.inf) -> None:
        """Draw and send the screens that have changed, the most urgent first, until this time.

        Neither a drawing nor a frame's first write can be interrupted. So neither is begun after
        `draws_until`, unless it is the first thing that there is to do.
        """
        if self._room and self._room.work_first(self._pressed):
            return
        stale, now = self.stale, -math.inf
        while stale:
            screen = stale[0]
            if screen != self._current:
                if now >= draws_until:
                    return
                self._current, self._is_current_outdated = screen, False
                if (view := self.view_of(screen)) != self.views[screen]:
                    self._draw(screen, view)
                    if self._clock.now() >= min(until, draws_until):
                        return
            if screen in self._unsent:
                for output in self._outputs:
                    if not output.send(screen, until):
                        return
                self._unsent.remove(screen)
                self._on_sent(screen)
            del stale[0]
            self._current = None
            if self._is_current_outdated:
                stale.append(screen)
            if screen in self._pressed:
                self._pressed.remove(screen)
            if (now := self._clock.now()) >= until:
                return

    def _draw(self, screen: int, view: View) -> None:
        self.views[screen] = view
        self.frames[screen] = frame = draw(view, self._language)
        audience = self._audiences.get(screen, EVERYONE)
        if (frame, audience) != self._shown.get(screen, (BLANK, EVERYONE)):
            self._shown[screen] = frame, audience
            self._unsent.add(screen)
        # Even the same frame is shown again, since an error may have kept it from an output.
        if audience is not EVERYONE:
            self._show_in_private(screen, frame, audience)
            return
        for output in self._outputs:
            output.show(screen, frame)

    def _show_in_private(self, screen: int, frame: bytes, audience: PadId) -> None:
        cover, is_wired = draw(Secret(), self._language), may_see(wired_pad(screen), audience)
        for output in self._outputs:
            if self._room and output is self._room:
                self._room.show(screen, cover, None if is_wired else (audience, frame))
            else:
                output.show(screen, frame if is_wired else cover)

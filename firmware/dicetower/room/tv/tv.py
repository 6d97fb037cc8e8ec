"""Keeps the TV's frame buffer up to date with the stage, a slice at a time."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress

from dicetower.board.interfaces import BLANK
from dicetower.room.core import Room
from dicetower.room.sound.mixer import Mixer
from dicetower.room.tv import looks
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.room.tv.renderer import Renderer

LOOK_SECONDS = 1.0
SLICE_SECONDS = 0.001  # After this, a press or a heartbeat goes before the next step.

logger = logging.getLogger(__name__)


class Tv:
    """Call `paint` after `wait_seconds`, which may be less whenever `on_change` has been called."""

    def __init__(self, room: Room) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.renderer = Renderer(room)
        self.mixer = Mixer()  # Its new sounds are made here, between two pictures.
        self.renderer.on_change = self.mixer.on_wanting = self._changed
        room.watch(self.mixer)
        self._room = room
        self._screen: FrameBuffer | None = None
        self._is_new = False
        self._sprites, self._is_loading = looks.warm_up(), True

    @property
    def is_lit(self) -> bool:
        """Whether it shows a console that is awake."""
        return self._screen is not None and any(frame != BLANK for frame in self._room.frames)

    @property
    def next_due(self) -> float:
        """When there is next something to paint, on the room's clock. It may be infinite."""
        can_work_ahead = self.renderer.to_come or self.mixer.is_making or self._is_loading
        due = 0.0 if can_work_ahead else self.renderer.next_due
        return max(due, self._room.tv_waits_until) if self._screen else math.inf

    @property
    def wait_seconds(self) -> float:
        return max(0, self.next_due - self._room.clock.now())

    def use(self, screen: FrameBuffer | None) -> None:
        """Paint on this frame buffer from now on, or on none."""
        if screen is not self._screen:
            self._screen, self._is_new = screen, True
            self.renderer.draw_all_again()
            self.on_change()

    def paint(self) -> bool:
        """Do one slice of the work, and return whether there was any."""
        screen, renderer, now = self._screen, self.renderer, self._room.clock.now
        if not screen:
            return False
        if renderer.next_due > (began := now()):
            return self._work_ahead()
        if self._is_new:
            self._is_new = False
            screen.clear()
        while True:
            if box := renderer.step():
                screen.paint(renderer.picture, box)
            if renderer.next_due > began or now() - began >= SLICE_SECONDS:
                return True

    def _work_ahead(self) -> bool:
        """With nothing to paint, make pixels or a sound that will be wanted, or load a sprite."""
        if to_come := self.renderer.to_come:
            looks.pixels_of(*to_come.popitem(last=False)[0])
        elif self.mixer.is_making:
            self.mixer.make_a_little()
        elif self._is_loading:
            self._is_loading = next(self._sprites, None) is not None
        else:
            return False
        return True

    def _changed(self) -> None:
        self.on_change()


async def serve(tv: Tv, look: Callable[[], FrameBuffer | None]) -> None:
    """Run until cancelled. `look` returns the frame buffer that may be painted, if any."""
    has_changed = asyncio.Event()
    tv.on_change = has_changed.set

    async def keep_looking() -> None:
        while True:
            tv.use(look())
            await asyncio.sleep(LOOK_SECONDS)

    async with asyncio.TaskGroup() as group:
        group.create_task(keep_looking())
        while True:
            if wait := tv.wait_seconds:
                has_changed.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait if wait < math.inf else None):
                        await has_changed.wait()
                continue
            try:
                tv.paint()
            except OSError as error:
                logger.warning("The TV cannot be painted: %s", error)
                tv.use(None)
            await asyncio.sleep(0)

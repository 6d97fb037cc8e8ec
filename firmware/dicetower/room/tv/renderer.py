"""Draws the stage. A Pi's TV and the laptop's page both show this one picture."""

import math
from collections.abc import Callable

from PIL import Image, ImageChops

from dicetower.kit.stage.colours import BLACK, PALETTE
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box, Look
from dicetower.kit.timing import FRAMES_PER_SECOND
from dicetower.room.core import Room, Watcher
from dicetower.room.tv import looks, motion


class Renderer(Watcher):
    """Call `draw` at `next_due`, which may be sooner whenever `on_change` has been called."""

    def __init__(self, room: Room, frames_per_second: int = FRAMES_PER_SECOND) -> None:
        self.picture = Image.new("L", (WIDTH, HEIGHT), BLACK)  # of indexes into the palette
        self.next_due = 0.0  # on the room's clock
        self.on_change: Callable[[], None] = lambda: None
        self._room, self._frame_seconds = room, 1 / frames_per_second
        room.watch(self)

    def stage_changed(self) -> None:
        self.next_due = 0.0
        self.on_change()

    def changed(self) -> None:
        self.stage_changed()

    def frame_changed(self, screen: int) -> None:
        self.stage_changed()

    def draw(self) -> list[Box]:
        """Bring the picture up to date, and return the boxes in which it may have changed."""
        now = self._room.clock.now()
        ms, picture = self._room.stage.ms(now), Image.new("L", (WIDTH, HEIGHT), BLACK)
        self.next_due = math.inf
        for part in self._room.stage.parts:
            for thing in part:
                if ms < thing.ends and (thing.move or thing.frame_ms or thing.ends < 2**60):
                    self.next_due = now + self._frame_seconds
                if ms < thing.begins:
                    self.next_due = now + self._frame_seconds
                elif ms < thing.ends and (
                    drawn := self._pixels(thing.look, motion.frame(thing, ms))
                ):
                    (x, y), (width, height) = motion.position(thing, ms), drawn.picture.size
                    picture.paste(drawn.picture, (x - width // 2, y - height // 2), drawn.mask)
        changed = ImageChops.difference(picture, self.picture).getbbox()
        self.picture = picture
        if not changed:
            return []
        left, top, right, bottom = changed
        return [Box(left, top, right - left, bottom - top)]

    def photograph(self) -> Image.Image:
        """Return a copy of the picture, in colour."""
        copy = self.picture.copy()
        copy.putpalette(PALETTE)
        return copy

    def _pixels(self, look: Look, frame: int) -> looks.Pixels | None:
        if look.kind == "screen":
            return looks.screen_pixels(look, self._room.frames[int(look.name)])
        if look.kind != "code":
            return looks.pixels_of(look, frame)
        modules = self._room.invitation.modules if self._room.invitation else ()
        return looks.code_pixels(look, tuple(map(bytes, modules))) if modules else None

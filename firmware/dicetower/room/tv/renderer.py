"""Draws the stage. A Pi's TV and the laptop's page both show this one picture.

Only what has changed is drawn again. The work comes in small steps:

1. A new stage is compared with the last, or else a frame finds the things that are due to change.
2. Each of those things is put in its place, which marks where it was and where it is as dirty.
3. Each dirty box is drawn, from the back to the front. Those of a new stage go before a frame's.
"""

import logging
import math
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from itertools import groupby, zip_longest

from PIL import Image, ImageChops

from dicetower.kit.stage.colours import BLACK, PALETTE
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box, Look, Part, Thing
from dicetower.kit.timing import FRAMES_PER_SECOND
from dicetower.room.core import LiveStage, Room, Watcher
from dicetower.room.tv import looks, motion
from dicetower.room.tv.layers import WHOLE, Edges, Layer, Layers, bands, merged, swept
from dicetower.room.tv.no_console import no_console

MOST_WAITING_BOXES = 200  # Past this, it is quicker to draw everything.
MOST_TO_COME = 200
JUMP_MS = 100  # If the stage's clock is set by more than this, nothing waits for the next frame.

logger = logging.getLogger(__name__)


class Renderer(Watcher):
    """Call `draw` at `next_due`, which may be sooner whenever `on_change` has been called.

    To work in slices, call `step` instead, for as long as `next_due` has come.
    """

    def __init__(self, room: Room, frames_per_second: int = FRAMES_PER_SECOND) -> None:
        self.picture = Image.new("L", (WIDTH, HEIGHT), BLACK)  # of indexes into the palette
        self.on_change: Callable[[], None] = lambda: None
        self.frames_begun = 0
        # Looks and their frames that are not on show yet, whose pixels can be made ahead.
        self.to_come: OrderedDict[tuple[Look, int], None] = OrderedDict()
        self._room, self._rate = room, frames_per_second
        self._stage, self._ms = LiveStage(), 0.0
        self._is_stale = True  # The room may have a newer stage.
        self._parts: list[list[Layer]] = []
        self._layers = Layers()
        self._timed: set[Layer] = set()  # those that move, turn, come or go
        self._live: set[Layer] = set()  # screens and codes
        self._stale_looks: set[str] = set()  # their names; a code's is empty
        self._invitation, self._language = room.invitation, room.table.language
        self._has_console = room.table.phase != "off"
        self._unplaced: list[Layer] = []
        self._dirty: list[Edges] = []
        self._boxes: deque[Box] = deque()
        self._framed_at = self._frame_due = -math.inf
        self._has_warned = False
        room.watch(self)

    @property
    def next_due(self) -> float:
        """On the room's clock. It is infinite for a stage that will stay still."""
        if self._is_stale or self._unplaced or self._boxes:
            return 0.0
        return max(self._frame_due, 0.0)

    @property
    def stage(self) -> LiveStage:
        """The console's or, while there is no console, the room's own."""
        return self._room.stage if self._has_console else no_console(self._language)

    def stage_changed(self) -> None:
        self._is_stale = True
        self.on_change()

    def changed(self) -> None:
        if self._room.invitation != self._invitation:
            self._invitation = self._room.invitation
            self._look_changed("")
        if (has_console := self._room.table.phase != "off") != self._has_console:
            self._has_console = has_console
            self.stage_changed()
        if has_console:
            self._language = self._room.table.language

    def frame_changed(self, screen: int) -> None:
        self._look_changed(str(screen))

    def draw(self) -> list[Box]:
        """Bring the picture up to date, and return the boxes in which it may have changed."""
        boxes = self._finish()
        self._begin_frame()
        return boxes + self._finish()

    def step(self) -> Box | None:
        """Do a small piece of the work, and return the box that it drew, if any."""
        if self._unplaced:
            self._place(self._unplaced.pop())
        elif self._is_stale:
            self._follow()
        elif self._boxes:
            x, y, width, height = box = self._boxes.popleft()
            self._layers.draw(self.picture, (x, y, x + width, y + height))
            return box
        else:
            self._begin_frame()
        if not self._unplaced:
            self._queue_boxes()
        return None

    def draw_all_again(self) -> None:
        self._boxes = deque(bands([WHOLE]))

    def photograph(self) -> Image.Image:
        """Return a copy of the picture, in colour."""
        copy = self.picture.copy()
        copy.putpalette(PALETTE)
        return copy

    def _finish(self) -> list[Box]:
        boxes = []
        while self._is_stale or self._unplaced or self._boxes:
            if box := self.step():
                boxes.append(box)
        return boxes

    def _look_changed(self, name: str) -> None:
        if any(layer.thing.look.name == name for layer in self._live):
            self._stale_looks.add(name)
            self.stage_changed()

    def _begin_frame(self) -> None:
        self.frames_begun += 1
        self._framed_at = now = self._room.clock.now()
        self._ms = ms = self._stage.ms(now)
        self._unplaced = [layer for layer in self._timed if not layer.since <= ms < layer.due]
        if not self._unplaced:
            self._queue_boxes()

    def _follow(self) -> None:
        """Take the room's stage. What was already moving waits for the next frame."""
        old, new, now = self._stage, self.stage, self._room.clock.now()
        self._is_stale, self._stage, self._ms = False, new, new.ms(now)
        pairs = zip_longest(old.parts, new.parts, fillvalue=())
        are_same = [before is after for before, after in pairs]
        self._parts += [[] for _ in are_same[len(self._parts) :]]
        for is_same, run in groupby(range(len(are_same)), are_same.__getitem__):
            if not is_same:
                self._replace(list(run), new.parts)
        for layer in self._live:
            if layer.thing.look.name in self._stale_looks:
                layer.frame = -1
                self._unplaced.append(layer)
        self._stale_looks.clear()
        if new.cued_at is None or abs(self._ms - old.ms(now)) > JUMP_MS:
            self._unplaced += self._timed

    def _replace(self, indexes: list[int], parts: Sequence[Part]) -> None:
        """Replace a run of parts. A thing keeps its layer if it is still in the same order."""
        old = [layer for index in indexes for layer in self._parts[index]]
        gone, known = set(old), {layer.thing: layer for layer in reversed(old)}
        reached = (-1, -1)
        for index in indexes:
            layers = self._parts[index] = []
            for place, thing in enumerate(parts[index] if index < len(parts) else ()):
                if (layer := known.pop(thing, None)) and layer.depth > reached:
                    reached = layer.depth
                    gone.remove(layer)
                else:
                    self._unplaced.append(layer := Layer(thing))
                    if thing.look.kind in ("screen", "code"):
                        self._live.add(layer)
                    elif thing.begins > self._ms or thing.frame_ms:
                        self._expect(thing)
                layer.depth = (index, place)
                layers.append(layer)
        self._timed -= gone
        self._live -= gone
        for layer in filter(gone.__contains__, old):
            if layer.edges:
                self._dirty.append(layer.edges)
                self._layers.move(layer, None)

    def _expect(self, thing: Thing) -> None:
        look, to_come = thing.look, self.to_come
        if len(to_come) < MOST_TO_COME and look.frames > 0:
            frames = min(look.frames, MOST_TO_COME) if thing.frame_ms else 1
            if not looks.is_kept(look, (thing.frame + frames - 1) % look.frames):
                for turn in range(frames):
                    to_come[look, (thing.frame + turn) % look.frames] = None

    def _place(self, layer: Layer) -> None:
        thing, ms, before, edges = layer.thing, self._ms, layer.pixels, None
        try:
            layer.since, layer.due = ms, motion.next_change(thing, ms)
            if thing.begins <= ms < thing.ends:
                if (frame := motion.frame(thing, ms)) != layer.frame:
                    layer.frame, layer.pixels = frame, self._pixels(thing.look, frame)
                    layer.cores = layer.pixels.cores if layer.pixels else ()
                if layer.pixels:
                    (x, y), (width, height) = motion.position(thing, ms), layer.pixels.size
                    x, y = x - width // 2, y - height // 2
                    edges = (x, y, x + width, y + height)
        except Exception as error:  # A plug-in's thing must not end the room, and every pad in it.
            layer.due = math.inf
            if not self._has_warned:
                self._has_warned = True
                logger.warning("The TV leaves out %s: %r", thing.look, error)
        if layer.due < math.inf or thing.move or thing.begins or ms >= thing.ends:
            self._timed.add(layer)
        if edges != layer.edges:
            self._dirty += swept(layer.edges, edges)
            self._layers.move(layer, edges)
        elif edges and before and layer.pixels and layer.pixels is not before:
            if thing.look.kind != "screen":
                self._dirty.append(edges)
            elif box := ImageChops.difference(before.picture, layer.pixels.picture).getbbox():
                self._dirty.append((x + box[0], y + box[1], x + box[2], y + box[3]))

    def _queue_boxes(self) -> None:
        """Everything is in its place, so the boxes are known, and so is the next frame."""
        boxes, self._dirty = merged(self._dirty), []
        if boxes == [WHOLE] or len(self._boxes) > MOST_WAITING_BOXES:
            self.draw_all_again()
        else:
            self._boxes.extendleft(reversed(list(bands(boxes))))
        stage, self._frame_due = self._stage, math.inf
        ms = min([layer.due for layer in self._timed], default=math.inf)
        if stage.cued_at is not None and ms < math.inf:
            # Frames keep to a steady beat, whenever the presses come.
            due = max(stage.cued_at + (ms - stage.cue_ms) / 1000, self._framed_at + 1e-6)
            self._frame_due = math.ceil(due * self._rate) / self._rate

    def _pixels(self, look: Look, frame: int) -> looks.Pixels | None:
        if look.kind == "screen":
            return looks.screen_pixels(look, self._room.frames[int(look.name)])
        if look.kind != "code":
            return looks.pixels_of(look, frame)
        modules = self._room.invitation.modules if self._room.invitation else ()
        return looks.code_pixels(look, tuple(map(bytes, modules))) if modules else None

"""The things that are on show, indexed by area, so that a small box is quick to draw again."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter, itemgetter
from typing import Any

from PIL import Image

from dicetower.kit.stage.colours import BLACK
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box, Thing
from dicetower.room.tv.looks import Pixels

Edges = tuple[int, int, int, int]  # left, top, right, bottom
_Sized = tuple[int, int, int, int, int]  # with the area

WHOLE: Edges = (0, 0, WIDTH, HEIGHT)
BOX_PIXELS = 2000  # Drawing and showing one more box costs as much as this many more pixels.
BAND_PIXELS = 8000  # A larger box is cut up, so that a press does not wait for it.
_FEW = 16
_SHORT_STEP = 20
_CELL = 40
_COLUMNS = WIDTH // _CELL


class Layer:
    """A thing, as it now lies on the stage."""

    __slots__ = ("cells", "cores", "depth", "due", "edges", "frame", "pixels", "since", "thing")

    def __init__(self, thing: Thing) -> None:
        self.thing = thing
        self.depth = (0, 0)  # its part, and its place in that
        self.pixels: Pixels | None = None
        self.cores: tuple[Any, ...] = ()  # Pillow's own, of its picture and any mask
        self.frame = -1
        self.edges: Edges | None = None  # None while it is not on show
        self.cells: tuple[int, ...] = ()
        self.since = self.due = 0.0  # It looks the same between these times on the stage's clock.


class Layers:
    """A grid, each of whose cells knows the layers that reach into it."""

    def __init__(self) -> None:
        self._cells: list[set[Layer]] = [set() for _ in range(_COLUMNS * HEIGHT // _CELL)]
        self._black = Image.new("L", (WIDTH, HEIGHT), BLACK).im

    def move(self, layer: Layer, edges: Edges | None) -> None:
        layer.edges = edges
        if (cells := _cells_under(*edges) if edges else ()) != layer.cells:
            for cell in layer.cells:
                self._cells[cell].remove(layer)
            for cell in cells:
                self._cells[cell].add(layer)
            layer.cells = cells

    def draw(self, picture: Image.Image, box: Edges) -> None:
        """This uses Pillow's core images: for a small box, its wrappers cost the most."""
        left, top, right, bottom = box
        near: set[Layer] = set().union(*map(self._cells.__getitem__, _cells_under(*box)))
        seen = []
        for layer in sorted(near, key=attrgetter("depth"), reverse=True):
            x0, y0, x1, y1 = layer.edges or WHOLE
            if x0 < right and x1 > left and y0 < bottom and y1 > top:
                image, *mask = layer.cores
                seen.append((image, (x0 - left, y0 - top, x1 - left, y1 - top), *mask))
                if not mask and x0 <= left and y0 <= top and x1 >= right and y1 >= bottom:
                    break
        tile = self._black.crop(box)
        for each in reversed(seen):
            tile.paste(*each)
        picture.im.paste(tile, box)


def swept(before: Edges | None, after: Edges | None) -> Iterable[Edges]:
    """Return where a thing was and where it is. One box for both spares `merged` half its work."""
    if before and after and abs(before[0] - after[0]) + abs(before[1] - after[1]) < _SHORT_STEP:
        (x0, y0, x1, y1), (left, top, right, bottom) = before, after
        return [(min(x0, left), min(y0, top), max(x1, right), max(y1, bottom))]
    return filter(None, (before, after))


def merged(dirty: Iterable[Edges]) -> list[Edges]:
    """Cut boxes to the stage, and join those that are cheaper to draw as one.

    The largest come first, since a move changes more at its player's place than elsewhere.
    """
    boxes = list(dict.fromkeys(dirty))
    if len(boxes) > _FEW:  # Things that follow each other mostly lie together.
        boxes = [box[:4] for box in _joined(boxes, reach=1)]
    return [box[:4] for box in sorted(_joined(boxes, len(boxes)), key=itemgetter(4), reverse=True)]


def _joined(dirty: Iterable[Edges], reach: int) -> list[_Sized]:
    """Try each box with so many of those before it."""
    boxes: list[_Sized] = []
    for left, top, right, bottom in dirty:
        left, top = left if left > 0 else 0, top if top > 0 else 0
        right, bottom = right if right < WIDTH else WIDTH, bottom if bottom < HEIGHT else HEIGHT
        if left >= right or top >= bottom:
            continue
        area = (right - left) * (bottom - top)
        for other in boxes[: -reach - 1 : -1]:
            x0, y0, x1, y1, its_area = other
            if x0 <= left and y0 <= top and x1 >= right and y1 >= bottom:
                break
            x0, x1 = x0 if x0 < left else left, x1 if x1 > right else right
            y0, y1 = y0 if y0 < top else top, y1 if y1 > bottom else bottom
            if (joined := (x1 - x0) * (y1 - y0)) <= area + its_area + BOX_PIXELS:
                boxes.remove(other)
                left, top, right, bottom, area = x0, y0, x1, y1, joined
        else:
            boxes.append((left, top, right, bottom, area))
        if area == WIDTH * HEIGHT:
            return [(*WHOLE, area)]
    return boxes


def bands(boxes: Iterable[Edges]) -> Iterator[Box]:
    for left, top, right, bottom in boxes:
        rows = BAND_PIXELS // (right - left)
        for y in range(top, bottom, rows):
            yield Box(left, y, right - left, min(rows, bottom - y))


def _cells_under(left: int, top: int, right: int, bottom: int) -> tuple[int, ...]:
    return _cells(left // _CELL, top // _CELL, (right - 1) // _CELL, (bottom - 1) // _CELL)


@lru_cache(maxsize=2048)
def _cells(left: int, top: int, right: int, bottom: int) -> tuple[int, ...]:
    columns = range(max(left, 0), min(right + 1, _COLUMNS))
    rows = range(max(top, 0), min(bottom + 1, HEIGHT // _CELL))
    return tuple(row * _COLUMNS + column for row in rows for column in columns)

"""What a stage is made of. These values cross to the room process, which draws them."""

from __future__ import annotations

from functools import lru_cache
from typing import Literal, NamedTuple

from dicetower.kit.seats import SCREENS
from dicetower.kit.stage.colours import PALETTE
from dicetower.kit.tidy_help import tidy_help
from dicetower.kit.timing import NEVER

WIDTH, HEIGHT = 640, 360  # This enlarges exactly to 720p, 1080p and 4K.
MOST_THINGS = 1000
LARGEST_SCALE = 12
LARGEST_SIDE = 2 * WIDTH  # of a box or an oval


@tidy_help
class Box(NamedTuple):
    """A rectangle, from its top left corner.

    Attributes:
        x: From the left of the stage, which is 640 pixels wide.
        y: From its top. It is 360 high.
        width: In pixels.
        height: In pixels.
    """

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, other: Box) -> bool:
        is_across = self.x <= other.x and other.right <= self.right
        return is_across and self.y <= other.y and other.bottom <= self.bottom

    def inset(self, margin: int) -> Box:
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)


SAFE = Box(32, 18, 576, 324)  # A TV may cut off the outer 5%.


@tidy_help
class Move(NamedTuple):
    """How a thing comes to its place. Until the movement begins, it waits at the start.

    Attributes:
        began: When it sets off, in milliseconds, on the clock of `Stage.ms`.
        ms: How long it takes.
        dx: How far to the right of its place it starts.
        dy: How far below its place it starts.
        arc: How high it hops on the way.
        hops: How many hops it makes, each lower than the last.
        ease: "out" slows down, "in" speeds up as in a fall, and "even" does neither.
        repeats: It starts again each time that it arrives.
    """

    began: float
    ms: float
    dx: float = 0
    dy: float = 0
    arc: float = 0
    hops: int = 1
    ease: Literal["out", "in", "even"] = "out"
    repeats: bool = False


class Look(NamedTuple):
    """All that decides a thing's pixels.

    Attributes:
        name: A sprite's file, the words of a text or a headline, or a screen's number.
        colour: Of the words, the shape or the screen's lit pixels; for a sprite, its tint.
        edge: The colour of the outline, if it has one.
        width: Of a box, an oval or the phones' code.
        radius: Of a box's corners.
        frames: How many pictures lie side by side in a sprite's file.
    """

    kind: Literal["sprite", "text", "headline", "box", "oval", "screen", "code"]
    name: str = ""
    colour: int = 0
    edge: int | None = None
    scale: int = 1
    width: int = 0
    height: int = 0
    radius: int = 0
    frames: int = 1
    is_mirrored: bool = False


class Thing(NamedTuple):
    """A look, with its middle at (x, y), from the time `begins` until `ends`.

    With `frame_ms`, it turns through its sprite's frames, and shows `frame` at `begins`.
    """

    look: Look
    x: int
    y: int
    move: Move | None = None
    begins: int = 0
    ends: int = NEVER
    frame: int = 0
    frame_ms: int = 0


Part = tuple[Thing, ...]  # the first at the back; a part is sent only when it has changed


@lru_cache(maxsize=512)
def check_look(look: Look) -> None:
    """Raise `ValueError` for a look that is past the limits."""
    if not all(0 <= colour < len(PALETTE) // 3 for colour in (look.colour, look.edge or 0)):
        raise ValueError(f"A colour is a shade of a `Colour`: {look}")
    if not 1 <= look.scale <= LARGEST_SCALE or max(look.width, look.height) > LARGEST_SIDE:
        raise ValueError(f"A scale is 1 to {LARGEST_SCALE}, a side at most {LARGEST_SIDE}: {look}")
    if look.frames < 1 or (look.kind == "screen" and look.name not in map(str, SCREENS)):
        raise ValueError(f"There is no such frame or screen: {look}")

"""Counts the stage's work that is not lines of Python: Pillow's, msgspec's and the mixer's.

Each unit is named after the part that does it, as in "tv: paste", and has a price beside the
lines' prices. `tests/pi/count_inside.py` finds them.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from PIL import Image, ImageChops

from dicetower.kit.stage.things import Box
from dicetower.room import protocol
from dicetower.room.core import Room
from dicetower.room.sound.mixer import CHUNK_BLOCKS, Mixer
from dicetower.room.tv import looks
from dicetower.room.tv.frame_buffer import FrameBuffer
from dicetower.room.tv.layers import Edges, Layers, _cells_under
from dicetower_host.benchmarks.zero.meter import LineMeter, Meter

Units = Mapping[str, int]

# These are priced by the pixels of their result, or else of the picture that they read.
BY_THE_PIXEL = {
    Image: ("new", "frombytes"),
    ImageChops: ("difference",),
    Image.Image: (
        *("convert", "copy", "crop", "getbbox", "getchannel"),
        *("paste", "point", "quantize", "resize", "tobytes", "transpose"),
    ),
}


@contextmanager
def counting(console: Meter, room: Meter) -> Iterator[None]:
    """Add the units to meters of lines. Any other meter sees this work for itself."""

    def follow(meter: Meter, part: str, owner: object, name: str, of: Callable[..., Units]) -> None:
        action = getattr(owner, name)

        def followed(*arguments: Any, **keywords: Any) -> Any:
            result = action(*arguments, **keywords)
            if meter.part == part:
                for unit, count in meter.run(
                    None, lambda: of(result, *arguments, **keywords)
                ).items():
                    meter.spent[f"{part}: {unit}"] += count
            return result

        stack.enter_context(patch.object(owner, name, followed))

    with ExitStack() as stack:
        if isinstance(room, LineMeter):
            for owner, names in BY_THE_PIXEL.items():
                for name in names:
                    follow(room, "tv", owner, name, _pixels_of(name))
            follow(room, "tv", looks, "_loaded", _pixels_of("loaded pixel"))
            follow(
                room,
                "tv",
                looks,
                "_drawn",
                lambda new, *_: _pixels_of("translate")(new.picture, None),
            )
            follow(room, "tv", Layers, "draw", _layered)
            follow(room, "tv pixels", FrameBuffer, "paint", _painted)
            follow(room, "sound", Mixer, "read", _mixed)
            follow(room, "room", Room, "receive", lambda _, room, message: _things(message))
            follow(console, "stage", protocol, "encode", lambda _, message: _things(message))
        yield


def _pixels_of(name: str) -> Callable[..., Units]:
    def units(result: object, source: Any, *_: object, **__: object) -> Units:
        picture = result if isinstance(result, Image.Image) else source
        return {name: picture.width * picture.height}

    return units


def _layered(_: None, layers: Layers, picture: Image.Image, box: Edges) -> Units:
    """The things in a box are pasted, as far back as one that fills it."""
    left, top, right, bottom = box
    units = Counter(
        {"pasted pixel": 2 * (right - left) * (bottom - top), "row": 2 * (bottom - top)}
    )
    near = {layer for cell in _cells_under(*box) for layer in layers._cells[cell]}
    for layer in sorted(near, key=lambda each: each.depth, reverse=True):
        assert layer.edges and layer.pixels
        x0, y0, x1, y1 = layer.edges
        across, down = min(x1, right) - max(x0, left), min(y1, bottom) - max(y0, top)
        if across > 0 and down > 0:
            units["masked pixel" if layer.pixels.mask else "pasted pixel"] += across * down
            units["row"] += down
            if not layer.pixels.mask and (across, down) == (right - left, bottom - top):
                break
    return units


def _painted(_: None, screen: FrameBuffer, picture: Image.Image, box: Box) -> Units:
    """These are the stage's pixels and rows, whose price depends on the TV's height."""
    lines = screen.mode.height
    return {f"pixel at {lines}": box.width * box.height, f"row at {lines}": box.height}


def _mixed(_: bytes, mixer: Mixer) -> Units:
    return {"block": 0 if mixer.is_silent else CHUNK_BLOCKS * len(mixer._notes)}


def _things(message: protocol.Message) -> Units:
    return {"thing": len(message.things)} if isinstance(message, protocol.StagePiece) else {}

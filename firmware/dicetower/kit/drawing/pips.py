"""Ordinary dice, with pips, at any size from 9 pixels."""

from __future__ import annotations

from functools import lru_cache

from dicetower.kit.drawing.picture import Picture, Sprite
from dicetower.kit.drawing.shapes import outline, slab

# The places of each face's pips, on a grid of three by three.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


@lru_cache(maxsize=96)
def pip_die(face: int, size: int, is_lit: bool = True) -> Sprite:
    """A lit die has dark pips, and the other kind is only an outline. Odd sizes look best."""
    pip = 1 if size < 13 else 3 if size < 25 else 5 if size < 35 else 7
    margin = max((size - 3 * pip) // 4, 1) + 1
    corner = 1 if size < 13 else 2 if size < 25 else 3
    dot, step = slab(pip, pip, max(pip // 2 - 1, 0)), (size - 2 * margin - pip) // 2
    pips = Picture()
    for place in _PIPS[face]:
        row, column = divmod(int(place), 3)
        pips.draw(dot, margin + column * step, margin + row * step)
    body = slab(size, size, corner) if is_lit else outline(size, size, corner)
    return Sprite(size, size, body.bits ^ pips.bits)

"""Plain shapes, of any size."""

from __future__ import annotations

from functools import lru_cache

from dicetower.kit.drawing.picture import Picture, Sprite


@lru_cache(maxsize=64)
def slab(width: int, height: int, corner: int = 0) -> Sprite:
    """A lit rectangle, with so many pixels taken off each corner."""
    bits = 0
    for inset in range(corner + 1):
        rise = corner - inset
        bits |= Sprite.block(width - 2 * inset, height - 2 * rise).at(inset, rise)
    return Sprite(width, height, bits)


@lru_cache(maxsize=64)
def outline(width: int, height: int, corner: int = 2, weight: int = 1) -> Sprite:
    inside = slab(width - 2 * weight, height - 2 * weight, max(corner - 1, 0))
    return inlaid(slab(width, height, corner), inside)


@lru_cache(maxsize=128)
def inlaid(ground: Sprite, figure: Sprite) -> Sprite:
    """Put a figure in the middle of a ground: lit where that is dark, and dark where it is lit."""
    x, y = (ground.width - figure.width) // 2, (ground.height - figure.height) // 2
    return Sprite(ground.width, ground.height, ground.bits ^ figure.at(x, y))


def bar(width: int, height: int, part: int, whole: int) -> Sprite:
    """A gauge that fills from the left."""
    gauge = Picture(outline(width, height, 1).bits)
    gauge.draw(Sprite.block((width - 4) * part // whole, height - 4), 2, 2)
    return Sprite(width, height, gauge.bits)

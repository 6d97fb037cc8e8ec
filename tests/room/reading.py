"""Reads a screen back out of a photograph of the TV."""

from dicetower.room.tv.layout import lay_out
from PIL import Image

from dicetower.kit.drawing.picture import HEIGHT, WIDTH
from dicetower.room.tv import art


def glass_on(photograph, seats, screen):
    """Return a screen's pixels, given the seats that the TV should be showing."""
    x, y, scale = lay_out(*photograph.size, seats).cards[screen]
    left, top = art.glass_corner(screen)
    x, y = x + left * scale, y + top * scale
    glass = photograph.crop((x, y, x + WIDTH * scale, y + HEIGHT * scale))
    glass = glass.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST).convert("L")
    return glass.point(lambda value: 255 * (value > 200), "1")

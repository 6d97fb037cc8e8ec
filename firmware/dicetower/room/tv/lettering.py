"""Letters for the TV: the small screens' fonts, enlarged with smooth corners, and outlined."""

from PIL import Image

from dicetower.kit.drawing.picture import HEIGHT, Sprite
from dicetower.kit.stage.colours import CLEAR, shade
from dicetower.kit.stage.things import Look

_NEAREST = Image.Resampling.NEAREST


def lettered(words: Sprite, look: Look) -> Image.Image:
    """Return a picture as wide as the words and their outline, with the capitals at its middle."""
    scale, colour = look.scale, look.colour
    lit = _enlarged(words, scale, is_thin=look.kind == "text")
    is_raised = look.kind == "headline" and look.edge is not None and scale > 1
    depth = scale if is_raised else 0
    drop = 0 if look.edge is None else depth + 1  # how far the shadow falls
    picture = Image.new("L", (lit.width + 2, lit.height + 2 + 2 * drop), CLEAR)
    top = drop + 1
    if look.edge is not None:
        wide = Image.new("1", (picture.width, lit.height))
        for x in range(3):
            wide.paste(255, (x, 0), lit)
        for y in (*range(-1, drop + 1, 2), drop + 1):  # No stroke is thinner than two pixels.
            picture.paste(look.edge, (0, top + y), wide)
    if is_raised:
        picture.paste(shade(colour, -2), (1, top + depth), lit)
    picture.paste(colour, (1, top), lit)
    if is_raised:
        picture.paste(shade(colour, 1), (1, top), lit.crop((0, 0, lit.width, lit.height // 2)))
    return picture


def _enlarged(words: Sprite, scale: int, *, is_thin: bool) -> Image.Image:
    width, height = words.width, words.height
    columns = words.bits.to_bytes(width * HEIGHT // 8, "little")
    on_its_side = Image.frombytes("1", (HEIGHT, width), columns, "raw", "1;R")
    lit = on_its_side.crop((0, 0, height, width)).transpose(Image.Transpose.TRANSPOSE)
    while scale % 2 == 0:
        lit, scale = _doubled(lit, is_thin), scale // 2
    return lit if scale == 1 else lit.resize((lit.width * scale, lit.height * scale), _NEAREST)


def _doubled(lit: Image.Image, is_thin: bool) -> Image.Image:
    """Enlarge by Scale2x: where two neighbours meet at a corner, that quarter takes their colour.

    The picture is held as one number, a bit to a pixel, so each step works on all of it at once.
    """
    width, height = 2 * lit.width, 2 * lit.height
    row = (width // 8 + 2) * 8  # The spare bits keep each row apart from the next.
    blocks = lit.resize((width, height), _NEAREST).crop((0, 0, row, height)).tobytes()
    pixels = int.from_bytes(blocks)
    above, below, left, right = pixels >> 2 * row, pixels << 2 * row, pixels >> 2, pixels << 2
    is_upper = int.from_bytes((b"\xff" * (row // 8) + bytes(row // 8)) * lit.height)
    is_left = int.from_bytes(b"\xaa" * len(blocks))
    end, side = above & is_upper | below & ~is_upper, left & is_left | right & ~is_left
    turned = (above ^ below) & (left ^ right) & (end ^ pixels) & (side ^ pixels)
    if is_thin:  # To fill the corners where thin strokes cross would make a diamond of a "t".
        turned &= pixels | ~(end >> 2 & is_left | end << 2 & ~is_left)
    rows = (pixels ^ turned).to_bytes(len(blocks))
    return Image.frombytes("1", (width, height), rows, "raw", "1", row // 8)

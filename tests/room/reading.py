"""Reads the TV: the words on its stage, and the picture that they should make."""

from PIL import Image, ImageChops

from dicetower.kit.stage.colours import BLACK, PALETTE, Colour
from dicetower.kit.stage.things import HEIGHT, WIDTH, Look
from dicetower.room.tv import looks, motion
from dicetower.room.tv.frame_buffer import stage_on


def things_on(stage, ms):
    return [thing for part in stage.parts for thing in part if thing.begins <= ms < thing.ends]


def words_on_tv(room):
    things = things_on(room.stage, room.stage.ms(room.clock.now()))
    return " ".join(each.look.name for each in things if each.look.kind in ("text", "headline"))


def drawn_whole(room, stage=None):
    """Draw every thing in turn, with none of the renderer's short cuts."""
    stage, picture = stage or room.stage, Image.new("L", (WIDTH, HEIGHT), BLACK)
    ms = stage.ms(room.clock.now())
    for thing in things_on(stage, ms):
        if (look := thing.look).kind == "screen":
            pixels = looks.screen_pixels(look, room.frames[int(look.name)])
        elif look.kind != "code":
            pixels = looks.pixels_of(look, motion.frame(thing, ms))
        elif room.invitation and room.invitation.modules:
            pixels = looks.code_pixels(look, tuple(map(bytes, room.invitation.modules)))
        else:
            continue
        image, (x, y) = pixels.picture, motion.position(thing, ms)
        picture.paste(image, (x - image.width // 2, y - image.height // 2), pixels.mask)
    return picture


def in_colour(picture):
    copy = picture.copy()
    copy.putpalette(PALETTE)
    return copy.convert("RGB")


def stage_in(photograph):
    """Return the stage in a photograph of a screen, at its own size."""
    x, y, width, height = stage_on(*photograph.size)
    stage = photograph.convert("RGB").crop((x, y, x + width, y + height))
    return stage.resize((WIDTH, HEIGHT), Image.Resampling.NEAREST)


def indexes_in(photograph):
    """Return the stage as indexes into the palette, whatever a screen's few bits did to it."""
    palette, stage = Image.new("P", (1, 1)), stage_in(photograph)
    palette.putpalette(PALETTE)
    indexes = stage.quantize(palette=palette, dither=Image.Dither.NONE)
    return Image.frombytes("L", stage.size, indexes.tobytes())


def can_be_read(photograph, words):
    """Whether these words are anywhere in a photograph, to the pixel, in any colour and size."""
    stage, shapes = indexes_in(photograph), []
    for kind, scale in (("text", 2), ("text", 3), ("headline", 1), ("headline", 2)):
        sample = looks.pixels_of(Look(kind, words, Colour.GOLD, BLACK, scale)).picture
        mask = sample.point(lambda each: 255 * (each == Colour.GOLD))  # A title has two tones.
        shapes.append(mask.crop(mask.getbbox()))
    for _, colour in stage.getcolors():
        lit = stage.point([255 * (each == colour) for each in range(256)]).tobytes()
        for shape in shapes:
            data, width = shape.tobytes(), shape.width
            rows = [data[at : at + width] for at in range(0, len(data), width)]
            busiest = max(rows, key=lambda row: row.count(b"\0\xff"))
            at = -1
            while (at := lit.find(busiest, at + 1)) >= 0:
                top = at - rows.index(busiest) * WIDTH
                if all(lit.startswith(row, top + y * WIDTH) for y, row in enumerate(rows)):
                    return True
    return False


def likeness(photograph, other):
    """Return the share of the stage that is the same in two photographs."""
    difference = ImageChops.difference(indexes_in(photograph), indexes_in(other))
    return difference.histogram()[0] / (WIDTH * HEIGHT)

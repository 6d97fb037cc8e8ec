"""Reads the TV: the words on its stage, and the picture that they should make."""

from PIL import Image

from dicetower.kit.stage.colours import BLACK, PALETTE
from dicetower.kit.stage.things import HEIGHT, WIDTH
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
            image, mask = looks.screen_pixels(look, room.frames[int(look.name)])
        elif look.kind != "code":
            image, mask = looks.pixels_of(look, motion.frame(thing, ms))
        elif room.invitation and room.invitation.modules:
            image, mask = looks.code_pixels(look, tuple(map(bytes, room.invitation.modules)))
        else:
            continue
        x, y = motion.position(thing, ms)
        picture.paste(image, (x - image.width // 2, y - image.height // 2), mask)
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

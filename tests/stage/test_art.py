"""The sprites keep to the palette, and can be told apart by someone who sees few colours."""

import io
import math
import zipfile
from functools import cache
from itertools import combinations
from pathlib import Path
from statistics import fmean

import pytest
from PIL import Image

import dicetower
from dicetower.kit.stage import BODY, HEIGHT, WIDTH, Box, Colour, Stage, props
from dicetower.kit.stage.colours import CLEAR, PALETTE
from dicetower.kit.stage.things import Look
from dicetower.kit.views import Player
from dicetower.room.tv import looks
from dicetower_host.prepare import firmware_wheel

PACKAGE = Path(dicetower.__file__).parent
SPRITES = sorted(PACKAGE.rglob("*.png"))
COLOURS = [PALETTE[start : start + 3] for start in range(0, len(PALETTE), 3)]
SEATS = range(1, 13)

LUMINANCE = (0.2126, 0.7152, 0.0722)
TO_XYZ = ((0.4124, 0.3576, 0.1805), LUMINANCE, (0.0193, 0.1192, 0.9505))
# In linear RGB. The three in the middle are Machado, Oliveira and Fernandes's (2009), at their
# most severe. The last keeps the luminance alone.
VISIONS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.303900),
    ),
    "achromatopsia": (LUMINANCE,) * 3,
}
PLAINLY = 20  # a distance in CIELAB, where about 2 can just be noticed
LEAST_SHARE = 0.25  # of two pictures' pixels, which must differ plainly


def dot(row, vector):
    return sum(a * b for a, b in zip(row, vector, strict=True))


def linear(colour):
    parts = [byte / 255 for byte in COLOURS[colour]]
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]


@cache
def lab(colour, vision):
    seen = [min(max(dot(row, linear(colour)), 0), 1) for row in VISIONS[vision]]
    shares = [dot(row, seen) / sum(row) for row in TO_XYZ]
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@cache
def distance(one, other, vision):
    return math.dist(lab(one, vision), lab(other, vision))


def contrast(*colours):
    darker, lighter = sorted(dot(LUMINANCE, linear(colour)) + 0.05 for colour in colours)
    return lighter / darker


def drawn(prop, subject, **how):
    """Return a prop's pixels, on the felt."""
    stage = Stage()
    prop(stage, subject, 0, 0, **how)
    ((thing,),) = stage.parts
    picture = looks.pixels_of(thing.look, thing.frame).picture
    return picture.tobytes().replace(bytes([CLEAR]), bytes([Colour.FELT]))


def difference(one, other, vision):
    """Return the share of pixels in which two pictures differ plainly."""
    return fmean([distance(*pair, vision) >= PLAINLY for pair in zip(one, other, strict=True)])


def most_alike(pictures, vision):
    pairs = combinations(pictures.items(), 2)
    return min((difference(a, b, vision), one, other) for (one, a), (other, b) in pairs)


def charms(size, colour):
    return {name: drawn(props.die, name, size=size, colour=colour) for name in props.CHARMS}


def faces(size, bot=None):
    players = [Player(seat, bot=bot) for seat in SEATS]
    return {repr(player): drawn(props.avatar, player, size=size) for player in players}


@pytest.mark.parametrize("path", SPRITES, ids=lambda path: path.name)
def test_each_pixel_of_a_sprite_is_clear_or_in_the_palette_and_reaches_the_tv(path):
    with Image.open(path) as file:
        original = file.convert("RGBA")
    indexes = {colour + b"\xff": index for index, colour in enumerate(COLOURS)}
    used = {bytes(pixel): count for count, pixel in original.getcolors(2**16) if pixel[3]}
    assert used.keys() <= indexes.keys()
    shown = looks.pixels_of(Look("sprite", str(path), Colour.TINT)).picture
    counts = {index: count for count, index in shown.getcolors() if index != CLEAR}
    assert counts == {indexes[pixel]: count for pixel, count in used.items()}


def test_the_sprites_reach_a_pi_unchanged():
    wheel = zipfile.ZipFile(io.BytesIO(firmware_wheel.build()))
    assert props.ART / "inn.png" in SPRITES
    for path in SPRITES:
        assert wheel.read(path.relative_to(PACKAGE.parent).as_posix()) == path.read_bytes()


@pytest.mark.parametrize("vision", VISIONS)
def test_any_two_charms_look_different(vision):
    for size in (16, 24, 32, 48):
        for colour in (Colour.PAPER, Colour.GOLD):
            share, *pair = most_alike(charms(size, colour), vision)
            assert share >= LEAST_SHARE, (size, colour, pair)


@pytest.mark.parametrize("vision", VISIONS)
def test_a_person_looks_different_from_any_other_player(vision):
    for size in (20, 32):
        people, bots = faces(size), faces(size, bot="easy")
        for person, face in people.items():
            for other, theirs in (people | bots).items():
                assert person == other or difference(face, theirs, vision) >= LEAST_SHARE


@pytest.mark.parametrize("size", [20, 32])
def test_bots_share_a_face_but_no_two_players_have_one_outline(size):
    pictures = (faces(size) | faces(size, bot="easy")).values()
    outlines = {tuple(pixel == Colour.FELT for pixel in picture) for picture in pictures}
    assert len(outlines) == 2 * len(SEATS)


def test_any_two_seats_differ_in_colour_for_those_who_see_them_all():
    for one, other in combinations(map(props.plate_colour, SEATS), 2):
        assert distance(one, other, "usual") >= PLAINLY, (one, other)


@pytest.mark.parametrize("is_out", [False, True])
@pytest.mark.parametrize("seat", SEATS)
def test_a_long_name_and_a_score_fit_their_plate_and_stand_out(seat, is_out):
    stage = Stage()
    props.guest(stage, Player(seat, name="Wolfgang"), Box(0, 0, 144, 64), "125", is_out=is_out)
    (things,) = stage.parts
    plate = things[0].look.colour
    texts = [thing.look for thing in things if thing.look.kind == "text"]
    assert {text.name for text in texts} == {"Wolfgang", "125"}
    assert any(thing.look.kind == "sprite" for thing in things)
    assert all(contrast(text.colour, plate) >= 4.5 for text in texts)  # as WCAG asks


@pytest.mark.parametrize("count", range(2, 13))
def test_every_place_lies_on_the_table(count):
    stage = Stage(players={seat: Player(seat) for seat in SEATS[:count]})
    places = props.table(stage).places.values()
    table = looks.pixels_of(stage.parts[0][0].look).picture
    assert table.size == (WIDTH, HEIGHT)
    for place in places:
        under = table.crop((place.x, place.y, place.right, place.bottom))
        assert all(abs(colour - Colour.FELT) <= 2 for _, colour in under.getcolors())


def test_a_banner_shrinks_its_words_before_it_cuts_them():
    def words_in(width):
        stage = Stage()
        props.banner(stage, "Wolfgang wins!", 320, 180, width=width)
        look = stage.parts[0][-1].look
        return look.kind, look.scale, stage.overflows

    assert words_in(560) == ("headline", 2, [])
    assert words_in(300) == ("headline", 1, [])
    assert words_in(BODY.width_of("Wolfgang wins!") + 48) == ("text", 2, [])
    assert words_in(100) == ("text", 2, ["Wolfgang wins!"])

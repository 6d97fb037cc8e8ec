"""How a thing becomes pixels, even when a plug-in has got it wrong."""

import weakref

import pytest
from PIL import Image

from dicetower.kit.stage import BODY, HEADLINE, HUGE, TITLE, Colour, Stage, props
from dicetower.kit.stage.colours import CLEAR, PALETTE
from dicetower.kit.stage.things import Look
from dicetower.room.tv import looks

MARKS = Look("sprite", str(props.ART / "marks.png"), Colour.PAPER, frames=14)
BOX = Look("box", width=9, height=9)


@pytest.fixture(autouse=True)
def _nothing_is_logged_yet():
    looks._warn_once.cache_clear()


def written(text, **how):
    stage = Stage()
    stage.write(text, 0, 0, **how)
    return looks.pixels_of(stage.parts[0][0].look)


@pytest.mark.parametrize("size", [BODY, HEADLINE, TITLE, HUGE])
def test_a_text_is_as_wide_as_was_measured_and_its_capitals_are_at_its_middle(size):
    assert written("Würfel 12", size=size).mask.getbbox()[::2] == (
        0,
        size.width_of("Würfel 12") + 2,
    )
    bare, outlined = written("H", size=size, edge=None), written("H", size=size)
    _, top, _, bottom = bare.mask.getbbox()
    assert top == bare.mask.height - bottom
    assert outlined.mask.getbbox()[1] + 1 - outlined.mask.height // 2 == top - bare.mask.height // 2


def test_the_steps_of_a_letter_are_filled_and_its_crossings_are_not():
    def lit(text):
        return written(text, edge=None).mask.convert("L").tobytes().count(255)

    def lit_in_blocks(text):
        return 4 * looks.font.line(text).bits.bit_count()

    assert lit("X") > lit_in_blocks("X")
    assert lit("+") == lit_in_blocks("+")


@pytest.mark.parametrize(
    ("look", "frame"),
    [
        (MARKS._replace(name="missing.png"), 0),
        (MARKS._replace(name=__file__), 0),
        (MARKS._replace(name=str(props.ART)), 0),
        *((MARKS, frame) for frame in (-1, 14)),
        *((MARKS._replace(frames=frames), 0) for frames in (0, 10**6)),
        *((MARKS._replace(scale=scale), 0) for scale in (-1, 0, 10**6)),
        *((MARKS._replace(colour=colour), 0) for colour in (-1, 85, 999)),
        *((BOX._replace(width=width), 0) for width in (-5, 0, 10**9)),
        (BOX._replace(edge=300), 0),
        *((Look("text", "Hello", scale=scale), 0) for scale in (0, 10**6)),
        (Look("text", "Hello" * 10**5), 0),
    ],
    ids=lambda _: "",
)
def test_a_mistake_draws_nothing_and_is_logged_once(look, frame, caplog):
    for is_mirrored in (False, True):
        assert looks.pixels_of(look._replace(is_mirrored=is_mirrored), frame) is looks.NOTHING
    assert len(caplog.records) == 1


def test_a_file_that_was_cut_short_and_a_huge_screen_draw_nothing(tmp_path):
    (path := tmp_path / "cut.png").write_bytes((props.ART / "inn.png").read_bytes()[:2000])
    assert looks.pixels_of(Look("sprite", str(path))) is looks.NOTHING
    assert looks.screen_pixels(Look("screen", "0", scale=999), bytes(1024)) is looks.NOTHING


@pytest.mark.parametrize("mode", ["RGBA", "P"])
def test_a_sprite_from_any_paint_program_keeps_its_colours_and_takes_its_tint(mode, tmp_path):
    count = len(PALETTE) // 3
    sprite = Image.new("RGBA", (count + 1, 1))
    sprite.paste(Image.frombytes("RGB", (count, 1), PALETTE))
    if mode == "P":
        sprite = Image.frombytes("P", sprite.size, bytes([*range(1, count + 1), 0]))
        sprite.putpalette(bytes(3) + PALETTE)
        sprite.info["transparency"] = 0
    sprite.save(path := tmp_path / "sprite.png")
    picture = looks.pixels_of(Look("sprite", str(path), Colour.RED + 1)).picture
    reds = [Colour.RED + step for step in (-1, 0, 1, 2, 2)]
    assert list(picture.tobytes()) == [*range(count - 5), *reds, CLEAR]


def test_large_things_do_not_pile_up_in_memory():
    boxes = [BOX._replace(width=640, height=360, colour=colour) for colour in range(40)]
    pictures = [weakref.ref(looks.pixels_of(box).picture) for box in boxes]
    assert 0 < sum(640 * 360 for picture in pictures if picture()) <= 2_000_000


def test_after_warming_up_no_prop_waits_for_its_file(monkeypatch):
    list(looks.warm_up())
    monkeypatch.delattr(looks, "PngImageFile")
    for path in props.ART.glob("*.png"):
        assert looks.pixels_of(Look("sprite", str(path), Colour.TEAL - 2)) is not looks.NOTHING

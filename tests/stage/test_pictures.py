"""Every scene of an evening on the TV: as it looked before, readable, and safe to watch."""

from collections import Counter, deque
from functools import cache

import pytest
from PIL import Image, ImageChops

from dicetower.kit import catalogue
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.stage import HEIGHT, WIDTH
from dicetower.kit.stage.colours import PALETTE
from dicetower.screens.stage import Director
from dicetower_host.sim.stage_gallery import SHORT_GAMES, Evening, stage_pictures
from dicetower_host.sim.studio import Studio
from dicetower_host.stage_checks import stage_faults
from tests import golden

GAMES = [game for game in catalogue.installed() if not catalogue.is_plug_in(game)]
TABLES = {
    "2": (2, GAMES),
    "6": (6, GAMES),
    "12": (12, GAMES),
    "gamepads": (4, GAMES, "gamepad"),
}


@pytest.mark.parametrize(
    "table", ["2", *(pytest.param(each, marks=pytest.mark.slow) for each in [*TABLES][1:])]
)
def test_every_scene_looks_as_it_did(table):
    golden.assert_golden_folder(stage_pictures(*TABLES[table]), f"tv/{table}")


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("guests", "pads"), [(2, "gamepad"), (6, "phone"), (12, "phone"), (12, "gamepad")]
)
def test_every_text_of_an_evening_fits_and_can_be_read(language, guests, pads, monkeypatch):
    faults, make, made = set(), Director.stage, []

    def make_and_check(director, table):
        made.append(stage := make(director, table))
        faults.update(stage_faults(stage))
        return stage

    monkeypatch.setattr(Director, "stage", make_and_check)
    with Studio({**SHORT_GAMES, "console.language": language}) as studio:
        scenes = set(Evening(studio, guests, pads, tick_seconds=0.25).ticks(GAMES))
    assert "finale-champion" in scenes and len(made) > len(scenes)
    assert not faults


@cache
def luminances():
    """Return the relative luminance of each of the palette's colours, from 0 to 255."""
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in UNITS]
    colours = zip(linear[::3], linear[1::3], linear[2::3], strict=True)
    levels = [round(255 * (0.2126 * r + 0.7152 * g + 0.0722 * b)) for r, g, b in colours]
    return levels + [0] * (256 - len(levels))


UNITS = [level / 255 for level in PALETTE]
# As WCAG 2.2 has it, a flash is a rise and a fall of a tenth of white, over a quarter of any ten
# degrees of the view, which it puts at a third of the screen's width and height.
FIELD, MOST_FLASHING = (WIDTH // 3, HEIGHT // 3), 0.25


def worst_flashing(frames):
    """Return the greatest part of a field that flashes over three times in 30 frames, and when."""
    blank = Image.new("L", (WIDTH, HEIGHT))
    rises, falls, counts = deque(), deque(), [blank, blank]
    before, worst = None, (0.0, "")
    for scene, picture in frames:
        now = picture.point(luminances())
        for n, (window, pair) in enumerate(((rises, (now, before)), (falls, (before, now)))):
            change = ImageChops.subtract(*pair).point([0] * 26 + [1] * 230) if before else blank
            window.append(change)
            counts[n] = ImageChops.add(counts[n], change)
            if len(window) > 30:
                counts[n] = ImageChops.subtract(counts[n], window.popleft())
        before = now
        flashing = ImageChops.darker(*counts).point([0] * 4 + [255] * 252)
        if flashing.getbbox():
            cells = flashing.reduce((FIELD[0] // 3 + 1, FIELD[1] // 3))
            fields = (cells.crop((x, y, x + 3, y + 3)) for x in range(7) for y in range(7))
            worst = max(worst, (max(sum(f.tobytes()) for f in fields) / 9 / 255, scene))
    return worst


@pytest.mark.slow
@pytest.mark.parametrize(("guests", "dice"), [(2, 3), (6, 8), (12, 3)])
def test_nothing_flashes_more_than_three_times_a_second(guests, dice):
    """Each scene is watched for its first ten seconds."""
    with Studio({**SHORT_GAMES, "game.dice": dice}) as studio:

        def frames():
            seen, games = Counter(), GAMES if dice == 3 else GAMES[:1]
            for scene in Evening(studio, guests, tick_seconds=1 / 30).ticks(games):
                seen[scene] += 1
                if seen[scene] <= 300:
                    studio.renderer.draw()
                    yield scene, studio.renderer.picture

        part, scene = worst_flashing(frames())
    assert part < MOST_FLASHING, scene


@pytest.mark.parametrize(("frames_lit", "is_safe"), [(3, False), (5, True)])
def test_a_blinking_sign_is_found_if_it_is_quick(frames_lit, is_safe):
    dark = Image.new("L", (WIDTH, HEIGHT))
    lit = dark.copy()
    lit.paste(14, (100, 100, 220, 180))
    part, _ = worst_flashing(("", (dark, lit)[n // frames_lit % 2]) for n in range(60))
    assert (part < MOST_FLASHING) == is_safe

"""Films an evening on the TV, with four pads: `python -m dicetower_host.sim.film FILE.gif`."""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from dicetower.kit import catalogue
from dicetower.kit.drawing.picture import frame_image
from dicetower.kit.stage import HEIGHT, WIDTH, Colour, props
from dicetower.kit.stage.colours import BLACK, PALETTE
from dicetower_host.sim.stage_gallery import SHORT_GAMES, Evening
from dicetower_host.sim.studio import Studio

GUESTS = 4
SEED = 3  # With this one, the first bid to be called is a lie, so a nose grows.
FRAME_MS = 60
PAD_WIDTH, PAD_HEIGHT = 152, HEIGHT // GUESTS
# The scenes that are kept, and for how many seconds at most.
CUT = {
    "lobby": 3,
    "race-throw": 3,
    "race-countdown": 3,
    "race-race": 7,
    "race-stop": 1.5,
    "race-award": 2.5,
    "race-result": 2.5,
    "liars-shake": 1.5,
    "liars-bidding": 3,
    "liars-call": 1.5,
    "liars-count": 3,
    "liars-loss": 2.5,
    "greedy-tumble": 1,
    "greedy-choose": 1,
    "greedy-show": 1.5,
    "yacht-turn": 3,
    "yacht-show": 1.5,
    "finale-champion": 4,
}
COVER = "race-race"  # A viewer that does not animate shows the first frame.


def still(studio: Studio) -> Image.Image:
    picture = Image.new("P", (WIDTH + PAD_WIDTH, HEIGHT), Colour.INK)
    picture.putpalette(PALETTE)
    picture.paste(studio.photograph())
    pen = ImageDraw.Draw(picture)
    for seat in range(1, GUESTS + 1):
        x, y, colour = WIDTH + 12, (seat - 1) * PAD_HEIGHT + 13, props.seat_colour(seat)
        pen.rounded_rectangle((x - 7, y - 7, x + 134, y + 70), 6, BLACK, colour, 3)
        picture.paste(Colour.SKY + 2, (x, y), frame_image(studio.table.loop.painter.frames[seat]))
    return picture


def stills() -> Iterator[tuple[str, Image.Image]]:
    """Yield each scene of the cut, the first time that it comes."""
    kept, current, over = Counter[str](), "", set()
    with Studio(SHORT_GAMES, SEED) as studio:
        evening = Evening(studio, GUESTS, tick_seconds=FRAME_MS / 1000)
        for scene in evening.ticks(catalogue.installed()):
            if scene != current:
                over.add(current)
                current = scene
            if scene not in over and kept[scene] * FRAME_MS < CUT.get(scene, 0) * 1000:
                kept[scene] += 1
                yield scene, still(studio)


def film(path: Path) -> None:
    scenes, pictures = zip(*stills(), strict=True)
    first = scenes.index(COVER) + 30
    cover, *rest = pictures[first:] + pictures[:first]
    cover.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


if __name__ == "__main__":
    film(Path(sys.argv[1]))

"""Draws the manual's picture of the games: `python -m dicetower_host.sim.games_picture FILE`."""

import sys
from pathlib import Path

from dicetower.kit.drawing.picture import frame_image
from dicetower.screens import draw
from dicetower_host.sim.gallery import SAMPLES, contact_sheet

ROWS = (
    ("liars-tower", "liars-pad-turn", "liars-counted", "liars-losing-a-lie"),
    ("greedy-tower", "greedy-pad-choosing", "greedy-pad-banked", "greedy-pad-lost"),
    ("yacht-tower", "yacht-pad-hold", "yacht-pad-pick", "yacht-pad-yacht"),
)

if __name__ == "__main__":
    images = [frame_image(draw(SAMPLES[name])) for row in ROWS for name in row]
    contact_sheet(images, len(ROWS[0])).save(Path(sys.argv[1]), optimize=True)

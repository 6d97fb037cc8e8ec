"""The phones' way in: a poster with the code and its address, or the code alone in a corner."""

from dicetower.console.views import TvNews
from dicetower.kit.stage import BODY, SAFE, Box, Colour, Stage, props, seating
from dicetower.kit.stage.colours import OUTLINE, WHITE

POSTER = Box(SAFE.right - 212, SAFE.y, 212, 202)
CORNER = seating((1,)).code


def poster(stage: Stage, tv: TvNews, box: Box) -> None:
    heading, *lines = tv.invitation
    x = box.centre[0]
    stage.box(box, WHITE if tv.has_code else Colour.PAPER, edge=OUTLINE, radius=3)
    if tv.has_code:
        stage.code(Box(x - 68, box.y + 25, 136, 136))
        for row, line in enumerate(lines[:2]):
            y = box.bottom - 33 + 19 * row
            stage.write(line, x, y, colour=OUTLINE, edge=None, width=box.width - 2)
    else:
        props.mark(stage, "phone", x, box.y + 52, scale=2)
        words = Box(box.x + 6, box.y + 74, box.width - 12, 124)
        stage.paragraph(" ".join(lines), words, colour=OUTLINE, edge=None)
    stage.box(box._replace(height=26), Colour.RED - 1, edge=OUTLINE, radius=3)
    stage.write(heading, x, box.y + 13, width=box.width - 2)


def in_a_corner(stage: Stage, tv: TvNews, box: Box, is_tag_below: bool = True) -> None:
    """On a hotspot two codes take turns, so there a tag says which step this one is."""
    stage.code(box)
    if (step := "".join(tv.invitation)[:2]) in ("1.", "2."):
        stage.part(_tag, step, box, is_tag_below)


def _tag(stage: Stage, step: str, box: Box, is_below: bool) -> None:
    _ = stage.wording
    words = step + " " + (_("Wi-Fi") if step == "1." else _("Game"))
    width = max(BODY.width_of(words) + 4, box.width)
    right, y = (box.right, box.bottom + 2) if is_below else (box.x - 2, box.y)
    tag = Box(right - width, y, width, 22)
    stage.box(tag, Colour.RED - 1, edge=OUTLINE, radius=3)
    stage.write(words, *tag.centre)

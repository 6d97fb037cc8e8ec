"""Words on a board, as large as they fit. Any view that has a panel can be shown so."""

from collections.abc import Sequence

from dicetower.kit.drawing.font import wrap
from dicetower.kit.panels import unmarked
from dicetower.kit.stage import BODY, HEADLINE, TITLE, Box, Colour, Move, Stage, props
from dicetower.kit.stage.stage import LINE_PITCH
from dicetower.kit.views import View

GOLD, CHALK = Colour.GOLD + 1, Colour.PAPER + 1


def drop(began: int, order: int = 0) -> Move:
    """A small thing falls into its place, after those before it in order."""
    return Move(began + 70 * order, 320, dy=-14, arc=6)


def large(stage: Stage, text: str, box: Box, colour: int = GOLD, move: Move | None = None) -> None:
    """Write in the largest size that fits a box."""
    for size in (TITLE, HEADLINE):
        if size.width_of(text) <= box.width and box.height >= 18 * size.scale:
            stage.write(text, *box.centre, size=size, colour=colour, move=move)
            return
    stage.paragraph(text, box, colour=colour, move=move)


def height_of(text: str, width: int) -> int:
    return len(wrap(unmarked(text), width // BODY.scale)) * LINE_PITCH


def board(
    stage: Stage, focus: Box, heading: str, sentences: Sequence[str], picture: int = 0
) -> Box:
    """Hang a board in the middle of `focus`. Return a space, `picture` high, under its heading."""
    width = focus.width - 24
    heights = [height_of(each, width) + 2 for each in sentences]
    top = 44 if heading else 4
    height = min(top + picture + sum(heights) + 20, focus.height)
    outside = focus._replace(y=focus.y + (focus.height - height) // 2, height=height)
    inside = props.board(stage, outside)
    x, y = inside.x + 6, inside.y + top + picture
    large(stage, heading, Box(x, inside.y + 2, width, 40), move=drop(stage.began))
    for sentence, tall in zip(sentences, heights, strict=True):
        stage.paragraph(sentence, Box(x, y, width, min(tall, inside.bottom - y)))
        y += tall
    return Box(x, inside.y + top, width, picture)


def of_a_view(stage: Stage, view: View, focus: Box) -> None:
    panel = stage.wording.panel(view)
    rows = ", ".join(f"{row.words} {row.figure}".strip() for row in panel.rows)
    board(stage, focus, panel.heading, [*filter(None, (*panel.sentences, rows))])

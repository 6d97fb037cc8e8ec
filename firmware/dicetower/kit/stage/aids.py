"""What a game that waits for its players tends to need: room for dice, a timer and a legend."""

from dicetower.kit.stage import props
from dicetower.kit.stage.colours import OUTLINE, Colour
from dicetower.kit.stage.props import DieSize
from dicetower.kit.stage.seating import Seating
from dicetower.kit.stage.stage import BODY, HEADLINE, Stage
from dicetower.kit.stage.things import SAFE, WIDTH, Box

Spot = tuple[int, int]

_SIZES: tuple[DieSize, ...] = (48, 32, 24, 16)


def heading(seats: Seating) -> Box:
    """Return the top of the middle, short of the phones' code. At least 128 pixels lie below it."""
    middle, code = seats.middle, seats.code
    margin = max(middle.right - code.x + 2, 0)
    left = middle.x + (margin if middle.width == SAFE.width else 0)
    return Box(left, middle.y, middle.right - margin - left, 72)


def spread(count: int, box: Box, gap: int = 3) -> tuple[DieSize, list[Spot]]:
    """Return the largest size at which so many dice fit in a box, and the middle of each."""
    for size in _SIZES:
        pitch = size + gap
        rows = -(-count // max((box.width + gap) // pitch, 1))
        if rows * pitch - gap <= box.height:
            break
    (x, y), across, spots = box.centre, -(-count // max(rows, 1)), []
    for number in range(count):
        row, column = divmod(number, across)
        in_row = min(across, count - row * across)
        dx, dy = 2 * column - in_row + 1, 2 * row - rows + 1
        spots.append((x + dx * pitch // 2, y + dy * pitch // 2))
    return size, spots


def timer(stage: Stage, x: int, y: int, ends: int, seconds: int) -> None:
    """Count down the last seconds before a time, on a plate of 54 by 24 pixels."""
    shown = (ends - 1000 * seconds, ends)
    stage.box(Box(x - 27, y - 12, 54, 24), Colour.INK, edge=OUTLINE, radius=6, during=shown)
    props.mark(stage, "hourglass", x - 15, y, during=shown)
    for left in range(1, seconds + 1):
        colour, began = Colour.PAPER + 1 if left > 5 else Colour.RED + 1, ends - 1000 * left
        stage.write(
            str(left), x + 10, y, size=HEADLINE, colour=colour, during=(began, began + 1000)
        )


def legend(stage: Stage, y: int, *labels: str) -> None:
    """Say what the buttons do, in a row of keys, for those who have no screen of their own."""
    widths = [BODY.width_of(label) + 10 for label in labels]
    x = (WIDTH - sum(widths) - 4 * (len(labels) - 1)) // 2
    for label, width in zip(labels, widths, strict=True):
        stage.box(Box(x, y - 9, width, 22), Colour.PAPER - 2, edge=OUTLINE, radius=5)
        stage.box(Box(x, y - 11, width, 22), Colour.PAPER, edge=OUTLINE, radius=5)
        stage.write(label, x + width // 2, y - 1, colour=Colour.INK, edge=None)
        x += width + 4


def caption(stage: Stage, text: str) -> None:
    """Put a lesson's one sentence on a board under its picture, which may reach down to y = 250."""
    stage.paragraph(text, props.board(stage, Box(80, 256, 480, 56)).inset(2))

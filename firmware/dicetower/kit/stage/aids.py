"""What a game that waits for its players tends to need: room for dice, a timer and a legend."""

from __future__ import annotations

from collections.abc import Sequence

from dicetower.kit.seats import Button
from dicetower.kit.stage import props
from dicetower.kit.stage.colours import OUTLINE, Colour
from dicetower.kit.stage.props import DieSize
from dicetower.kit.stage.seating import Seating
from dicetower.kit.stage.stage import ALWAYS, BODY, HEADLINE, During, Stage
from dicetower.kit.stage.things import SAFE, WIDTH, Box

__all__ = ["caption", "diamond", "heading", "legend", "spread", "timer", "width_of"]

Spot = tuple[int, int]
Key = tuple[Button | None, str]  # a button, if there is one to show, and what it does

DIAMOND = {Button.LEFT: (0, 1), Button.DEPOT: (1, 0), Button.RIGHT: (2, 1), Button.ROLL: (1, 2)}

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


def diamond(stage: Stage, button: Button, x: int, y: int, during: During = ALWAYS) -> None:
    """Show a button by its place among a gamepad's four, in 18 pixels square."""
    for each, (column, row) in DIAMOND.items():
        dot = Box(x - 9 + 6 * column, y - 9 + 6 * row, 6, 6)
        stage.box(
            dot, Colour.GOLD + 1 if each is button else Colour.INK + 2, radius=1, during=during
        )


def width_of(keys: Sequence[Key]) -> int:
    return sum(BODY.width_of(words) + 22 * bool(button) + 16 for button, words in keys) - 16


def legend(stage: Stage, y: int, *keys: Key, x: int = WIDTH // 2) -> None:
    """Say what the buttons do, in a row, for those who have no screen of their own.

    Each key is a pair, such as `(Button.ROLL, "Roll")`.
    """
    x -= width_of(keys) // 2
    stage.box(Box(x - 8, y - 11, width_of(keys) + 16, 23), OUTLINE, radius=8)
    for button, words in keys:
        if button:
            diamond(stage, button, x + 9, y)
            x += 22
        stage.write(words, x, y, align="left", colour=(Colour.PAPER if button else Colour.GOLD) + 1)
        x += BODY.width_of(words) + 16


def caption(stage: Stage, text: str, tab: str = "") -> None:
    """Put a lesson's one sentence on a board under its picture, which may reach down to y = 250.

    @stages(Lesson)  # a view in `Game.lessons`
    def show(stage: Stage, view: Lesson) -> None:
        props.inn(stage)
        props.die(stage, "6", 320, 180, size=48)
        aids.caption(stage, stage.wording("A 6 is your ship."))
    """
    stage.paragraph(text, props.board(stage, Box(40, 260, 560, 56)).inset(2))
    if tab:
        half = BODY.width_of(tab) // 2 + 8
        stage.box(Box(320 - half, 245, 2 * half, 21), Colour.RED - 1, edge=OUTLINE, radius=4)
        stage.write(tab, 320, 255)

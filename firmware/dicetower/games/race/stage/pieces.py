"""The race's own pieces: its sprites, a card, the yellow die, and a number that goes up."""

from collections.abc import Iterator, Sequence

from dicetower.games.race.screens.marks import ART
from dicetower.kit.stage import Box, Colour, Move, Sprite, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.stage.stage import ALWAYS, During
from dicetower.kit.timing import NEVER
from dicetower.rules import Card, Charm

FLIGHT_MS = 520
_BAR_STEPS = 12

TOWER_BACK, TOWER_FRONT = Sprite(ART / "tower-back.png"), Sprite(ART / "tower-front.png")
CHEST_BACK, CHEST_FRONT = Sprite(ART / "chest-back.png"), Sprite(ART / "chest-front.png")
BURST, PILE = Sprite(ART / "burst.png"), Sprite(ART / "pile.png")
RAYS, _EMBLEM = Sprite(ART / "rays.png"), Sprite(ART / "emblem.png")
BUMP, SPARKLE = Sprite(ART / "bump.png", 3), Sprite(ART / "sparkle.png", 4)
ARROW, _YELLOW_DIE = Sprite(ART / "arrow.png"), Sprite(ART / "yellow-die.png")


def card(
    stage: Stage,
    charms: Card,
    box: Box,
    *,
    colour: int = Colour.PAPER,
    back: int = Colour.RED,
    lucky: Charm | None = None,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a card, with arrows if it is wide enough. Passed dice lie on its `back` colour.

    A side with the `lucky` charm is closed.
    """
    stage.box(box, colour - 1, edge=OUTLINE, radius=4, move=move, during=during)
    face = Box(box.x + 1, box.y + 1, box.width - 2, box.height - 4)
    stage.box(face, colour + 1, radius=3, move=move, during=during)
    (x, y), scale = face.centre, max(box.height // 32, 1)
    size: props.DieSize = 32 if box.height >= 32 else 16
    has_arrows = box.width > 3 * box.height
    if has_arrows:
        field = Box(
            box.x + (size + 11) * scale, box.y, box.width - 2 * (size + 11) * scale, box.height
        )
        stage.box(field, back - 2, edge=OUTLINE, move=move, during=during)
        stage.draw(_EMBLEM, *field.centre, scale=scale, tint=back, move=move, during=during)
    for side, charm in zip((-1, 1), charms, strict=True):
        edge = x + side * box.width // 2
        at = edge - side * scale * (size // 2 + (11 if has_arrows else 1))
        if charm is lucky:
            shutter = Box(at - size // 2 + 1, face.y + 1, size - 2, face.height - 2)
            stage.box(shutter, Colour.STONE - 1, radius=3, move=move, during=during)
            props.mark(stage, "cross", at, y, move=move, during=during)
            continue
        props.charm(stage, charm.value, at, y, size=size, scale=scale, move=move, during=during)
        if has_arrows:
            at, is_left = edge - side * 7 * scale, side < 0
            stage.draw(ARROW, at, y, scale=scale, is_mirrored=is_left, move=move, during=during)


def yellow_die(stage: Stage, charm: Charm, x: int, y: int, move: Move | None = None) -> None:
    stage.draw(_YELLOW_DIE, x, y, move=move)
    props.charm(stage, charm.value, x, y + 5, scale=2, move=move)


def running_out(stage: Stage, bar: Box, began: int, ends: int) -> None:
    step = bar.width // _BAR_STEPS
    stage.box(bar._replace(width=step * _BAR_STEPS).inset(-1), OUTLINE, during=(began, ends))
    for n in range(_BAR_STEPS):
        during = (began, ends - (ends - began) * n // _BAR_STEPS)
        stage.box(bar._replace(x=bar.x + n * step, width=step), Colour.RED + 1, during=during)


def totals(total: int, sent_at: Sequence[int]) -> Iterator[tuple[int, During]]:
    """Yield what a heap holds as the latest dice land on it. `sent_at` has a time for each die."""
    until = NEVER
    for sent in reversed(sent_at[-6:]):
        if sent + FLIGHT_MS < until:
            yield total, (sent + FLIGHT_MS, until)
        total, until = total - 1, sent + FLIGHT_MS
    yield total, (0, until)

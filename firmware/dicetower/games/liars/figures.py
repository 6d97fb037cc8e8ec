"""What the stage and the lessons are both made of: cups, bids, the shout and the nose."""

from functools import partial

from dicetower.games.liars.bids import Bid
from dicetower.games.liars.screens import ART
from dicetower.kit.stage import HEADLINE, HUGE, TITLE, Box, Colour, Move, Sprite, Stage, props
from dicetower.kit.stage.colours import OUTLINE, WHITE
from dicetower.kit.stage.stage import ALWAYS, During
from dicetower.kit.timing import NEVER

CUP, SMALL_CUP = Sprite(ART / "cup.png", 4), Sprite(ART / "cup-small.png", 4)
FALLEN_CUP, SMALL_FALLEN_CUP = Sprite(ART / "cup-over.png"), Sprite(ART / "cup-over-small.png")
DUST, THINKING = Sprite(ART / "dust.png", 3), Sprite(ART / "thinking.png", 4)
HALO, FINGER = Sprite(ART / "halo.png"), Sprite(ART / "finger.png")

_NOSE, _TIP = Sprite(ART / "nose.png", 3), Sprite(ART / "nose-tip.png")
_LEAF, _BIRD = Sprite(ART / "leaf.png"), Sprite(ART / "bird.png", 2)
_TAIL, _BURST = Sprite(ART / "tail.png"), Sprite(ART / "burst.png", 2)
_WINGS = Sprite(ART / "wings.png", 2)

_TIMES = "\N{MULTIPLICATION SIGN}"
LINK = 16  # pixels of nose
_SPURTS, _SPURT_MS, _GROWING_MS = 3, 480, 280


def bid(
    stage: Stage,
    said: Bid,
    x: int,
    y: int,
    size: props.DieSize,
    colour: int = Colour.PAPER + 1,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a number, a cross and a die."""
    figures, cross = {48: (HUGE, TITLE), 32: (TITLE, TITLE)}.get(size, (HEADLINE, HEADLINE))
    number, gap = str(said.quantity), size // 8
    times = cross.width_of(_TIMES) + 2 * gap
    x += (figures.width_of(number) - times - size) // 2
    edge = None if colour == Colour.INK else OUTLINE
    write = partial(stage.write, colour=colour, edge=edge, move=move, during=during)
    write(number, x, y, size=figures, align="right")
    write(_TIMES, x + times // 2, y, size=cross)
    props.die(stage, str(said.face), x + times + size // 2, y, size=size, move=move, during=during)


def bubble(
    stage: Stage,
    said: Bid,
    box: Box,
    seat: int,
    move: Move | None = None,
    during: During = ALWAYS,
) -> None:
    """Draw a speech bubble, 88 pixels high, for a speaker on its left."""
    colour, (x, y) = props.seat_colour(seat), box.centre
    stage.box(box, colour + 2, edge=OUTLINE, radius=14, move=move, during=during)
    stage.draw(_TAIL, box.x - 7, y + 6, tint=colour, move=move, during=during)
    _ = stage.wording
    words = _("at least")
    stage.write(words, x, box.y + 13, colour=Colour.INK, edge=None, move=move, during=during)
    bid(stage, said, x, y + 10, 48, Colour.INK, move, during)


def shout(stage: Stage, x: int, y: int, width: int, began: int) -> None:
    """Cry "Liar!" in a burst, as large as the width allows."""
    _ = stage.wording
    words, scale = _("Liar!"), 3 if width >= 400 else 2
    sizes = (HUGE, TITLE._replace(scale=3), TITLE)
    size = next((each for each in sizes if each.width_of(words) <= width * 0.85), TITLE)
    shown = (began, NEVER)
    stage.draw(_BURST, x, y, scale=scale, frame_ms=400, during=shown)
    move = Move(began, 500, arc=22, hops=3)
    stage.write(words, x, y, size=size, colour=WHITE, move=move, during=shown)


def stub_of_nose(stage: Stage, x: int, y: int, move: Move) -> None:
    stage.draw(_NOSE, x + 4, y + 10, scale=2, move=move)
    stage.draw(_TIP, x + LINK + 12, y + 10, scale=2, move=move)


def growing_nose(stage: Stage, x: int, y: int, links: int, birds: int, began: int) -> None:
    """It shoots out in three spurts and comes into leaf, and then birds settle on it."""
    x, y = x + 2, y + 13
    stage.draw(_NOSE, x, y, scale=2, during=(began, NEVER))
    for spurt in range(_SPURTS):
        first, last = links * spurt // _SPURTS, links * (spurt + 1) // _SPURTS
        begins = began + spurt * _SPURT_MS
        for link in range(first + 1, last + 1):
            shown = (begins + _GROWING_MS * (link - first) // (last - first), NEVER)
            frame = 2 if link % 4 == 3 else 1
            stage.draw(_NOSE, x + LINK * link, y, frame=frame, scale=2, during=shown)
        move = Move(begins, _GROWING_MS, dx=LINK * (first - last), ease="even")
        shown = (begins, NEVER if last == links else begins + _SPURT_MS)
        stage.draw(_TIP, x + LINK * last + 8, y, scale=2, move=move, during=shown)
    grown, tip = began + _SPURTS * _SPURT_MS, x + LINK * links
    for number, leaf in enumerate((x + 4 * LINK, tip + 4)):
        sprouts = grown - 200 + 120 * number
        move = Move(sprouts, 250, dy=6, arc=8)
        stage.draw(_LEAF, leaf, y - 17, scale=2, move=move, during=(sprouts, NEVER))
    for bird in range(min(birds, (links - 5) // 2)):
        perch, flies = tip - 2 * LINK * (bird + 1) + 4, grown - 400 + 150 * bird
        move, lands = Move(flies, 700, dx=150, dy=-y), flies + 700
        stage.draw(_BIRD, perch, y - 20, scale=2, frame_ms=90, move=move, during=(flies, lands))
        hop = Move(lands, 400, arc=8, hops=2)
        stage.draw(_BIRD, perch, y - 20, scale=2, move=hop, during=(lands, NEVER))


def winged_die(stage: Stage, face: int, x: int, y: int, to_x: int, began: int) -> None:
    """A lost die flaps away through the top of the picture."""
    move, shown = Move(began, 1600, x - to_x, y + 20, arc=30, ease="in"), (began, began + 1600)
    stage.draw(_WINGS, to_x, -26, scale=2, frame_ms=130, move=move, during=shown)
    props.die(stage, str(face), to_x, -20, size=24, move=move, during=shown)

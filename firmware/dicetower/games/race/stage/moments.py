"""The two moments that take over the middle of the table: the call of Stop, and the award."""

from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Place, Point
from dicetower.games.race.stage.place import stars_at
from dicetower.kit.stage import BODY, HEADLINE, HUGE, TITLE, Box, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.rules import Card

_CARD_LEAVES_MS, STAR_MS = 750, 1150  # into the award
BEAT_MS = 70


def stop(stage: Stage, at: Point, caller: Player, began: int, has_burst: bool = True) -> None:
    """The burst, the word and the name come a beat apart, so that each fits in a frame."""
    (x, y), _ = at, stage.wording
    first, second, third = ((began + beat * BEAT_MS, NEVER) for beat in (1, 2, 3))
    if has_burst:
        stage.draw(pieces.BURST, x, y - 16, scale=2, during=first)
    else:
        props.board(stage, Box(x - 142, y - 70, 284, 136), Colour.RED, during=first)
    slam, words = Move(second[0], 420, arc=16, hops=3), _("STOP!")
    size = HUGE if HUGE.width_of(words) <= 236 else HUGE._replace(scale=3)
    stage.write(words, x, y - 34, size=size, colour=Colour.PAPER + 2, move=slam, during=second)
    name, rise = _.text(caller), Move(third[0], 260, dy=24)
    half = TITLE.width_of(name) // 2
    plate = Box(x - half - 26, y + 8, 2 * half + 62, 52)
    props.board(stage, plate, props.seat_colour(caller.seat) - 1, move=rise, during=third)
    props.avatar(stage, caller, x - half - 2, y + 34, mood="glad", move=rise, during=third)
    stage.write(name, x + 22, y + 32, size=TITLE, move=rise, during=third)


def award(
    stage: Stage, at: Point, winners: tuple[tuple[Player, Card, Place], ...], began: int
) -> None:
    """Each winner's card is held up by their name, and then flies to their stars."""
    (x, y), leaves = at, began + _CARD_LEAVES_MS
    for _player, _won, place in winners:  # The card has left it.
        stage.box(place.card, Colour.FELT - 2, edge=OUTLINE, radius=4)
    rows = max(-(-len(winners) // 2), 2)
    taller = 26 * max(rows - 4, 0)
    props.board(stage, Box(x - 142, y - 52 - taller, 284, 118 + taller), Colour.WINE - 1)
    props.confetti(stage, Box(x - 142, y - 46, 284, 106), began - 900)
    if len(winners) == 1:
        ((player, card, place),), cheer = winners, Move(began, 500, arc=5, repeats=True)
        props.avatar(stage, player, x - 44, y - 11, scale=2, mood="glad", move=cheer)
        stage.write(stage.wording.text(player), x, y + 37, size=TITLE, colour=Colour.GOLD)
        props.mark(stage, "star", x + 44, y - 12, scale=3, during=(leaves, NEVER))
        _card(stage, card, place, Box(x + 10, y - 30, 68, 36), began)
        return
    is_large = len(winners) == 2
    width, height, room = (68, 36, 184) if is_large else (38, 22, 90)
    sizes = (TITLE, HEADLINE) if is_large else (HEADLINE,)
    for number, (player, card, place) in enumerate(winners):
        column, row = divmod(number, rows)
        left = x - (120 if is_large else 132) + 134 * column
        middle = y + 7 - taller // 2 + (2 * row + 1 - rows) * min(24, (52 + taller // 2) // rows)
        face_x, name = left + width // 2, stage.wording.text(player)
        props.avatar(
            stage,
            player,
            face_x,
            middle,
            size=32 if rows == 2 else 20,
            mood="glad",
            during=(leaves, NEVER),
        )
        size = next((size for size in sizes if size.width_of(name) <= room), BODY)
        stage.write(name, left + width + 4, middle, size=size, colour=Colour.GOLD, align="left")
        _card(stage, card, place, Box(left, middle - height // 2, width, height), began)


def _card(stage: Stage, card: Card, place: Place, held: Box, began: int) -> None:
    leaves, lands = began + _CARD_LEAVES_MS, began + STAR_MS
    (from_x, from_y), (x, y), (star_x, star_y) = place.card.centre, held.centre, stars_at(place)
    pieces.card(
        stage, card, held, move=Move(began, 320, from_x - x, from_y - y), during=(0, leaves)
    )
    flight = Move(leaves, lands - leaves, x - star_x, y - star_y, 40, ease="even")
    small = Box(star_x - 19, star_y - 11, 38, 22)
    pieces.card(stage, card, small, move=flight, during=(leaves, lands))
    stage.draw(pieces.BUMP, star_x, star_y, frame_ms=90, during=(lands, lands + 270))

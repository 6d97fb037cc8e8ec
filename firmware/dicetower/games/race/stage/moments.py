"""The two moments that take over the middle of the table: the call of Stop, and the award."""

from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Place, Point
from dicetower.games.race.stage.place import stars_at
from dicetower.kit.stage import HEADLINE, HUGE, TITLE, Box, Colour, Move, Stage, props
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.rules import Card

_CARD_LEAVES_MS, STAR_MS = 750, 1150  # into the award


def stop(stage: Stage, at: Point, caller: Player, began: int) -> None:
    (x, y), _ = at, stage.wording
    stage.draw(pieces.BURST, x, y - 16, scale=2)
    slam, words = Move(began, 420, arc=16, hops=3), _("STOP!")
    size = HUGE if HUGE.width_of(words) <= 236 else HUGE._replace(scale=3)
    stage.write(words, x, y - 34, size=size, colour=Colour.PAPER + 2, move=slam)
    name, rise = _.text(caller), Move(began, 260, dy=24)
    half = TITLE.width_of(name) // 2
    plate = Box(x - half - 26, y + 8, 2 * half + 62, 52)
    props.board(stage, plate, props.seat_colour(caller.seat) - 1, move=rise)
    props.avatar(stage, caller, x - half - 2, y + 34, mood="glad", move=rise)
    stage.write(name, x + 22, y + 32, size=TITLE, move=rise)


def award(
    stage: Stage, at: Point, winners: tuple[tuple[Player, Card, Place], ...], began: int
) -> None:
    """Each winner's card is held up, and then flies to their stars."""
    x, y = at
    drop = Move(began, 220, dy=-20)
    props.board(stage, Box(x - 140, y - 52, 280, 116), Colour.WINE - 1, move=drop)
    props.confetti(stage, Box(x - 144, y - 56, 288, 120), began - 900)
    pitch = min(130, 264 // len(winners))
    leaves, lands = began + _CARD_LEAVES_MS, began + STAR_MS
    for number, (player, card, place) in enumerate(winners):
        at_x = x + (2 * number + 1 - len(winners)) * pitch // 2
        name, is_alone = stage.wording.text(player), len(winners) == 1
        face_x, face_y = (x - 44, y - 14) if is_alone else (at_x, y - 26)
        cheer = Move(began, 500, arc=5, repeats=True)
        props.avatar(
            stage,
            player,
            face_x,
            face_y,
            size=32 if pitch > 32 else 20,
            scale=1 + is_alone,
            mood="glad",
            move=cheer,
        )
        size = TITLE if is_alone else HEADLINE
        if is_alone or size.width_of(name) < pitch:
            stage.write(name, at_x, y + (36 if is_alone else 46), size=size, move=drop)
        card_x, card_y = (x + 44, y - 14) if is_alone else (at_x, y + 14)
        width, height = (68, 36) if pitch > 70 else (38, 22)
        (from_x, from_y), (star_x, star_y) = place.card.centre, stars_at(place)
        for (to_x, to_y), move, during in (
            ((card_x, card_y), Move(began, 320, from_x - card_x, from_y - card_y), (0, leaves)),
            (
                (star_x, star_y),
                Move(leaves, lands - leaves, card_x - star_x, card_y - star_y, 40, ease="even"),
                (leaves, lands),
            ),
        ):
            box = Box(to_x - width // 2, to_y - height // 2, width, height)
            pieces.card(stage, card, box, move=move, during=during)
        props.mark(
            stage, "star", card_x, card_y, scale=1 + (pitch > 32) + is_alone, during=(leaves, NEVER)
        )
        stage.draw(pieces.BUMP, star_x, star_y, frame_ms=90, during=(lands, lands + 270))

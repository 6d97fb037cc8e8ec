"""What stays still at a player's place: their mat, their stars and their card."""

from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Place
from dicetower.kit.stage import BODY, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.rules import Card, Charm

_STAR_PITCH = 14


def is_one_card_short(player: Player, goal: int | None) -> bool:
    return player.cards_won > 0 and player.cards_won + 1 == goal


def stars_at(place: Place) -> tuple[int, int]:
    return place.box.right - 12, place.box.bottom - 1 - props.NAME_HEIGHT // 2


def mat(
    stage: Stage,
    place: Place,
    player: Player,
    goal: int | None,
    card: Card | None,
    lucky: Charm | None,
    mood: props.Mood = "calm",
    *,
    dealt_at: int | None = None,
    star_at: int = 0,
) -> None:
    """A player with no card is out of a tie-break. Their latest star appears at `star_at`."""
    won = player.cards_won
    stars = won if _has_room_for_stars(stage, place, player) else 0
    figure = "" if stars == won else f"★{won}"
    if place.has_name or not card:
        is_lit = mood == "glad"
        props.guest(stage, player, place.box, figure, mood=mood, is_lit=is_lit, is_out=not card)
    else:
        stars = 0
        stage.box(place.box.inset(1), props.plate_colour(player.seat), edge=OUTLINE, radius=5)
        stage.box(place.box.inset(3), Colour.FELT - 2, radius=3)
    right, y = stars_at(place)
    for number in range(stars):
        during = (0 if number else star_at, NEVER)
        props.mark(stage, "star", right - (stars - 1 - number) * _STAR_PITCH, y, during=during)
    if not card:
        x, y = place.box.centre[0], place.box.centre[1] - props.NAME_HEIGHT // 2 + 1
        props.avatar(stage, player, x, y, scale=1 + (place.box.height > 100), mood=mood)
        return
    is_close = is_one_card_short(player, goal)
    move = None if dealt_at is None else Move(dealt_at, 300, dy=24)
    colour = Colour.GOLD if is_close else Colour.PAPER
    pieces.card(
        stage,
        card,
        place.card,
        colour=colour,
        back=props.seat_colour(player.seat),
        lucky=lucky,
        move=move,
    )
    x, y = place.card.centre
    is_tall = place.card.height >= 32
    if place.is_on_tv and lucky:
        x = min(x, place.pile[0] - 25)
        props.die(stage, lucky.value, x, y - 1, size=24 if is_tall else 16, colour=Colour.GOLD)
    elif is_close:
        props.mark(stage, "crown", x, y - 1, scale=1 + is_tall, move=move)
    if not place.has_name:
        props.avatar(stage, player, place.card.x + 41, y + 1, size=20, mood=mood)
    elif is_close:
        props.mark(stage, "crown", place.box.x + 12, stars_at(place)[1] - 15)


def gasp(stage: Stage, place: Place, player: Player, goal: int | None, at: int) -> None:
    """Lay a shocked face over the mat's calm one, unless that wears a crown or may be missing."""
    if not place.has_name:
        x, y = place.card.x + 41, place.card.centre[1] + 1
    elif _has_room_for_stars(stage, place, player) and not is_one_card_short(player, goal):
        x, y = place.box.x + 12, stars_at(place)[1]
    else:
        return
    props.avatar(stage, player, x, y, size=20, mood="shocked", during=(at, NEVER))


def _has_room_for_stars(stage: Stage, place: Place, player: Player) -> bool:
    name = BODY.width_of(stage.wording.text(player))
    return name + 34 + player.cards_won * _STAR_PITCH <= place.box.width

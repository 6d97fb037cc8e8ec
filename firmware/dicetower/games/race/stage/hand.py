"""A player's dice: in the air, on the table, and waiting on the card. No match is pointed out."""

from itertools import product

from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Place, slots
from dicetower.games.race.views import Allowance
from dicetower.kit.seats import Button
from dicetower.kit.stage import BODY, Box, Colour, Move, Stage, aids, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.rules import Charm

Roll = tuple[tuple[Charm, ...], int, int]  # its faces, when it was made, and when it lands
Lock = tuple[Button, int, int]  # the wrong button, when it was pressed, and when the lock ends

_MOODS: tuple[props.Mood, ...] = ("glad", "shocked")
_SHAKE_MS = 300
_ROOM_FOR_WORDS = 42  # the height of a tray that holds a line of them under its dice


def ready(stage: Stage, place: Place, dice: int, allowance: Allowance | None, until: int) -> None:
    """The dice before the race, with what levelling has given.

    In a low place those words lie over the dice, `until` the last count, which spares Go the work.
    """
    _, words = stage.wording, ""
    if allowance and allowance.delay_ms:
        whole, tenths = divmod(allowance.delay_ms // 100, 10)
        words = _("⏳+{whole}.{tenths} s", whole=whole, tenths=tenths)
    elif allowance:
        words = _("Dice: {count}", count=dice)
    if place.tray.height >= _ROOM_FOR_WORDS or not allowance:
        _blanks(stage, place, dice, words)
        return
    _blanks(stage, place, dice, "")
    words = f"⚂{dice} {words}" if allowance.delay_ms else words
    stage.box(place.tray, Colour.INK, radius=3, during=(0, until))
    stage.write(words, *place.tray.centre, width=place.tray.width, during=(0, until))


def in_the_wings(stage: Stage, place: Place, dice: int, players: tuple[Player, ...]) -> None:
    """These never come on. They have the TV make its pixels for Go and Stop, while it has time."""
    _, never, size = stage.wording, (NEVER, NEVER), _in_air(slots(place.tray, dice)[0], dice)
    for turn in (0, 1):
        props.tumbling_die(stage, 0, 0, size=size, has_pips=False, turn=turn, during=never)
    for words in (_("Roll!"), _("All gone!")):
        stage.write(words, *place.tray.centre, during=never)
    for player, mood in product(players, _MOODS):
        props.avatar(stage, player, 0, 0, size=20, mood=mood, during=never)


def racing(
    stage: Stage,
    place: Place,
    roll: Roll,
    faces: tuple[Charm, ...],
    unrolled: int,
    waiting: int,
    passed_at: tuple[int, ...],
    lock: Lock,
) -> None:
    _, tray, missed_at = stage.wording, place.tray, lock[1]
    if len(faces) + unrolled + waiting == 1:
        tray = _last_die(stage, tray)
        roll = (faces, *roll[1:])
    if not faces:
        is_prompted = place.is_on_tv and tray is place.tray
        _blanks(
            stage,
            place._replace(tray=tray),
            unrolled,
            _("Roll!") if is_prompted else "",
            Button.ROLL,
        )
    has_missed = missed_at > 0 and missed_at >= roll[2]
    _dice(stage, place._replace(tray=tray), roll, faces, missed_at if has_missed else None)
    _waiting(stage, place, waiting, passed_at)
    if has_missed:
        _locked(stage, place, lock)


def finishing(
    stage: Stage,
    place: Place,
    roll: Roll,
    faces: tuple[Charm, ...],
    others: int,
    passed_at: tuple[int, ...],
    rolls: int | None,
    covered_at: int,
) -> None:
    """After Stop, the card counts for nothing, and the number of `rolls` left covers it."""
    _, tray = stage.wording, place.tray
    if not faces and not others:
        stage.box(tray, Colour.GREEN - 1, edge=Colour.GREEN + 1, radius=4)
        stage.paragraph(_("All gone!"), tray)
        return
    if others:
        roll = (faces, *roll[1:])
    arrivals = (0,) * others + tuple(at + pieces.FLIGHT_MS for at in passed_at)
    _dice(stage, place, roll, faces, None, arrivals[len(passed_at) :])
    if rolls is not None:
        edge, during = Colour.GOLD if rolls else OUTLINE, (covered_at, NEVER)
        stage.box(place.card, Colour.INK, edge=edge, radius=4, during=during)
        words = _("Rolls left: {rolls}", rolls=rolls)
        (x, y), is_prompted = place.card.centre, place.is_on_tv and rolls > 0
        width = place.card.width - 20 * is_prompted
        stage.write(words, x + 10 * is_prompted, y, width=width, during=during)
        if is_prompted:
            aids.diamond(stage, Button.ROLL, x - BODY.width_of(words) // 2 - 1, y, during=during)


def _blanks(stage: Stage, place: Place, dice: int, words: str, key: Button | None = None) -> None:
    """On the TV, room is kept for the prompt, so that the dice stay put as the race begins."""
    tray = place.tray
    if (words or (place.is_on_tv and not key)) and tray.height >= _ROOM_FOR_WORDS:
        tray = tray._replace(height=tray.height - 18)
    if words and tray is not place.tray:
        stage.write(words, tray.centre[0] + 11 * bool(key), tray.bottom + 8, width=tray.width)
        if key:
            aids.diamond(stage, key, tray.centre[0] - BODY.width_of(words) // 2, tray.bottom + 8)
    size, points = slots(tray, dice)
    for x, y in points:
        props.die(stage, "?", x, y, size=32 if size > 32 else size)


def _dice(
    stage: Stage,
    place: Place,
    roll: Roll,
    faces: tuple[Charm, ...],
    missed_at: int | None,
    blanks: tuple[int, ...] = (),  # when each unrolled die gets here
) -> None:
    """Dice that have been placed leave gaps, so that the others stay where the eye has them."""
    rolled, rolled_at, lands_at = roll
    size, points = slots(place.tray, len(rolled) + len(blanks))
    in_air = _in_air(size, len(rolled))
    for turn, (face, (x, y)) in enumerate(zip(rolled, points, strict=False)):
        if face not in faces:
            continue
        if place.is_crowded and turn != len(rolled) // 2:  # The middle die moves for them all.
            props.die(stage, "", x, y, size=in_air, during=(0, lands_at))
            still_at = lands_at
        elif missed_at is None:
            hop = Move(rolled_at, lands_at - rolled_at, arc=6 + turn % 3 * 3, hops=2)
            props.tumbling_die(
                stage, x, y, size=in_air, has_pips=False, turn=turn, move=hop, during=(0, lands_at)
            )
            still_at = lands_at
        else:
            shake, still_at = Move(missed_at, 100, dx=-6, repeats=True), missed_at + _SHAKE_MS
            props.die(stage, face, x + 2, y, size=size, move=shake, during=(missed_at, still_at))
        props.die(stage, face, x, y, size=size, during=(still_at, NEVER))
    for arrives, (x, y) in zip(blanks, points[len(rolled) :], strict=True):
        props.die(stage, "?", x, y, size=size, during=(arrives, NEVER))


def _in_air(size: props.DieSize, dice: int) -> props.DieSize:
    return 32 if size > 32 and dice > 2 else size  # The TV pays by area.


def _last_die(stage: Stage, tray: Box) -> Box:
    """Light up the tray of whoever is about to call Stop, and return the room left for the die."""
    stage.box(tray, Colour.RED - 1, edge=Colour.GOLD + 1, radius=4)
    _, room = stage.wording, min(tray.height, 54)
    words = Box(tray.x + room, tray.y, tray.width - room - 2, tray.height)
    stage.paragraph(_("Last die!"), words, colour=Colour.GOLD + 2)
    return tray._replace(x=tray.x + 2, width=room)


def _waiting(stage: Stage, place: Place, waiting: int, passed_at: tuple[int, ...]) -> None:
    size: props.DieSize = 24 if place.card.height >= 32 else 16
    x, y = place.pile
    for dice, during in pieces.totals(waiting, passed_at):
        bump = Move(during[0], 240, arc=9, hops=2) if during[0] else None
        for under in range(min(dice, 3) - 1, 0, -1):
            props.die(stage, "", x - 2 * under, y + 2 * under - 3, size=size, during=during)
        if dice:
            props.die(stage, "", x, y - 2, size=size, move=bump, during=during)
            stage.write(
                str(dice), x, y - 3, colour=Colour.RED - 1, edge=None, move=bump, during=during
            )


def _locked(stage: Stage, place: Place, lock: Lock) -> None:
    """A padlock lies between the card's charms, and a cross marks the side that was pressed."""
    button, began, ends = lock
    (x, y), card, during = place.card.centre, place.card, (began, ends)
    stage.box(Box(x - 24, card.y, 48, card.height), Colour.RED - 1, edge=OUTLINE, during=during)
    jolt = Move(began, _SHAKE_MS, arc=8, hops=3)
    props.mark(stage, "lock", x, y, scale=max(card.height // 16, 1), move=jolt, during=during)
    if button is not Button.DEPOT:
        props.mark(
            stage,
            "cross",
            card.x + 7 if button is Button.LEFT else card.right - 7,
            y,
            during=during,
        )
    pieces.running_out(stage, Box(card.x + 3, card.bottom - 3, card.width - 6, 5), *during)

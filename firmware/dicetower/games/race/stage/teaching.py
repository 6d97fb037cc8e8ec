"""The lessons, each a little play of three seconds, and the stories of the charms."""

from dicetower.games.race.panels.charms import named
from dicetower.games.race.stage import pieces
from dicetower.games.race.stage.layout import Point
from dicetower.games.race.teaching import LESSON_WORDS, STORIES
from dicetower.games.race.views import LESSONS, Lesson, Lore
from dicetower.kit.stage import HEADLINE, TITLE, Box, Colour, Move, Stage, aids, props, stages
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player
from dicetower.rules import Card, Charm

_CARD = Card(Charm.CAT, Charm.HORSESHOE)
_TUMBLE_MS, _FLIGHT_MS = 500, 600


@stages(Lesson)
def lesson(stage: Stage, view: Lesson) -> None:
    _ = stage.wording
    _set(stage, _("How to play"), _.text(LESSON_WORDS[view.number]))
    for number in range(LESSONS):
        colour = Colour.GOLD + 1 if number == view.number else Colour.WOOD - 1
        size = 12 if number == view.number else 8
        stage.oval(
            Box(288 + 16 * number - size // 2, 260 - size // 2, size, size), colour, edge=OUTLINE
        )
    (_rolling, _depot, _passing, _missing, _winning)[view.number](stage, stage.began)


@stages(Lore)
def lore(stage: Stage, view: Lore) -> None:
    _, began = stage.wording, stage.began
    _set(stage, named(_, view.charm).capitalize(), _.text(STORIES[view.charm]))
    stage.draw(pieces.RAYS, 320, 168, scale=2)
    props.charm(
        stage, view.charm, 320, 168, size=48, scale=3, move=Move(began, 700, arc=24, hops=3)
    )
    for turn, (x, y) in enumerate(((226, 116), (420, 134), (212, 206), (408, 226))):
        stage.draw(pieces.SPARKLE, x, y, frame=turn, frame_ms=200, scale=2)
    others = [charm for charm in Charm if charm is not view.charm]
    for turn, at in enumerate(((84, 128), (140, 176), (76, 222), (552, 146), (516, 212))):
        props.die(stage, others[turn], *at, move=Move(began + 70 * turn, 500, arc=14, hops=2))


def _set(stage: Stage, heading: str, words: str) -> None:
    props.table(stage)
    props.banner(stage, heading, 320, 44, width=420)
    aids.caption(stage, words)


def _rolling(stage: Stage, began: int) -> None:
    faces = [*Charm] * 2
    for guest, x in enumerate((130, 320, 510)):
        props.avatar(stage, Player(guest + 1), x, 122, scale=2, mood="glad")
        stage.box(
            Box(x - 86, 160, 172, 84), Colour.FELT - 2, edge=props.seat_colour(guest + 1), radius=8
        )
        for roll in range(7):
            at = began + max(1200 * roll - 300 * guest, 0)
            until = began + 1200 * (roll + 1) - 300 * guest if roll < 6 else NEVER
            for die in range(3):
                face = faces[(roll + 2 * guest) % 6 + die * (1 + roll % 2)]
                _roll(stage, face, (x - 54 + 54 * die, 204), at, until)


def _depot(stage: Stage, began: int) -> None:
    _, leaves = stage.wording, began + 1300
    pieces.yellow_die(stage, Charm.CLOVER, 88, 126, Move(began, 400, arc=14, hops=2))
    stage.write(_("Lucky charm"), 136, 126, size=HEADLINE, colour=Colour.GOLD + 1, align="left")
    stage.box(Box(44, 180, 184, 72), Colour.FELT - 2, edge=Colour.RED, radius=8)
    _roll(stage, Charm.PIG, (80, 216), began)
    _roll(stage, Charm.COIN, (136, 216), began)
    stage.draw(pieces.CHEST_BACK, 490, 176, scale=2)
    for x in (270, 314, 358):
        props.mark(stage, "right", x, 216, scale=2)
    _pass(stage, Charm.CLOVER, (192, 216), (490, 164), began, leaves)
    stage.draw(pieces.CHEST_FRONT, 490, 176, scale=2)
    stage.write(_("Depot"), 490, 217, colour=Colour.GOLD + 2)


def _passing(stage: Stage, began: int) -> None:
    _hand(stage)
    _roll(stage, Charm.PIG, (320, 216), began)
    for seat, side, charm, wait in ((3, -1, _CARD.left, 900), (2, 1, _CARD.right, 1800)):
        x, lands = 320 + 226 * side, began + wait + _FLIGHT_MS
        props.avatar(stage, Player(seat), x, 138, scale=2, during=(0, lands))
        jump = Move(lands, 300, arc=10)
        props.avatar(
            stage, Player(seat), x, 138, scale=2, mood="shocked", move=jump, during=(lands, NEVER)
        )
        stage.box(Box(x - 44, 180, 88, 72), Colour.FELT - 2, edge=props.seat_colour(seat), radius=8)
        props.mark(stage, "left" if side < 0 else "right", 320 + 138 * side, 216, scale=2)
        _pass(stage, charm, (320 + 56 * side, 216), (x, 216), began, began + wait)


def _missing(stage: Stage, began: int) -> None:
    _, missed = stage.wording, began + 1100
    _hand(stage)
    for x, face in ((264, Charm.PIG), (320, Charm.COIN), (376, Charm.HAMSA)):
        _roll(stage, face, (x, 216), began)
    before, after, jolt = (0, missed), (missed, NEVER), Move(missed, 400, arc=14, hops=3)
    props.avatar(stage, Player(1), 104, 130, scale=2, during=before)
    props.avatar(stage, Player(1), 104, 130, scale=2, mood="sad", during=after)
    stage.oval(Box(70, 192, 68, 56), Colour.STONE - 2, edge=OUTLINE)
    for y, during in ((182, before), (188, after)):
        stage.oval(Box(74, y, 60, 52), Colour.PAPER, edge=OUTLINE, during=during)
        props.mark(stage, "left", 104, y + 26, scale=2, during=during)
    stage.draw(pieces.BUMP, 104, 214, scale=2, frame_ms=80, during=(missed, missed + 240))
    props.mark(stage, "cross", 156, 216, scale=3, move=jolt, during=after)
    props.mark(stage, "lock", 530, 156, scale=6, move=jolt, during=after)
    stage.write(_("Locked!"), 530, 220, size=HEADLINE, colour=Colour.RED + 2, during=after)
    pieces.running_out(stage, Box(470, 236, 120, 10), missed, missed + 2400)


def _winning(stage: Stage, began: int) -> None:
    _, gone = stage.wording, began + 800 + _FLIGHT_MS
    before, after, cheer = (0, gone), (gone, NEVER), Move(gone, 500, arc=8, repeats=True)
    stage.draw(pieces.RAYS, 320, 168, scale=2, during=after)
    stage.box(Box(252, 196, 136, 60), Colour.FELT - 2, edge=Colour.RED, radius=8, during=before)
    stage.draw(pieces.CHEST_BACK, 540, 200)
    _pass(stage, Charm.CLOVER, (320, 226), (540, 190), began, began + 800)
    stage.draw(pieces.CHEST_FRONT, 540, 200)
    props.avatar(stage, Player(1), 320, 138, scale=3, during=before)
    props.avatar(stage, Player(1), 320, 138, scale=3, mood="glad", move=cheer, during=after)
    pieces.card(stage, _CARD, Box(250, 190, 140, 68), move=Move(gone, 400, dy=30), during=after)
    props.mark(stage, "star", 396, 192, scale=3, move=cheer, during=(gone + 400, NEVER))
    stage.draw(pieces.BURST, 122, 166, during=after)
    stage.write(_("STOP!"), 122, 164, size=TITLE, move=Move(gone, 400, arc=8, hops=3), during=after)


def _hand(stage: Stage) -> None:
    stage.box(Box(228, 180, 184, 72), Colour.FELT - 2, edge=Colour.RED, radius=8)
    pieces.card(stage, _CARD, Box(196, 98, 248, 68))


def _roll(stage: Stage, face: Charm, at: Point, began: int, until: int = NEVER) -> None:
    lands, hop = began + _TUMBLE_MS, Move(began, _TUMBLE_MS, arc=18, hops=2)
    props.tumbling_die(
        stage, *at, size=48, has_pips=False, turn=at[0] // 50, move=hop, during=(began, lands)
    )
    props.die(stage, face, *at, size=48, during=(lands, until))


def _pass(stage: Stage, face: Charm, start: Point, end: Point, rolled: int, leaves: int) -> None:
    _roll(stage, face, start, rolled, leaves)
    flight = Move(leaves, _FLIGHT_MS, start[0] - end[0], start[1] - end[1], 70, ease="even")
    props.die(stage, face, *end, size=48, move=flight, during=(leaves, NEVER))
    lands = leaves + _FLIGHT_MS
    stage.draw(pieces.BUMP, *end, scale=2, frame_ms=70, during=(lands, lands + 210))

"""Dice in the air, on their way to a neighbour's card or to the depot."""

from itertools import pairwise

from dicetower.games.race.stage.layout import Place, Point, slots
from dicetower.games.race.stage.pieces import BUMP, FLIGHT_MS
from dicetower.games.race.state import Sent
from dicetower.kit.seats import Button, Seat
from dicetower.kit.stage import SAFE, Move, Stage, props
from dicetower.kit.timing import NEVER

_MOST_SHOWN = 5  # of the dice of one press
_HEAD_START_MS = 16  # so that the first frame after a press already differs
_SWING = 60  # how far a die goes the button's way before it may turn
_FAR_SIDE = 84
_SNATCH_MS = 100
_LANE = 108  # the highest that a die crosses a crowded table, under the sign and the phones' code

Leg = tuple[Point, float, int]  # where it ends, how much of the time has gone by then, and its arc

Catch = tuple[Point, int]  # the hand of a neighbour who rolled before the dice had landed, and when


def flights(
    stage: Stage,
    place: Place,
    sent: tuple[Sent, ...],
    ends: tuple[tuple[Seat | None, Point], ...],
    *catches: Catch | None,
) -> None:
    for each, catch in zip(sent, catches, strict=True):
        stage.part(_flight, place, each, dict(ends)[each.placed.to], catch)


def _flight(stage: Stage, place: Place, sent: Sent, end: Point, catch: Catch | None) -> None:
    """Dice that are rolled while still in the air are snatched into the hand that rolls them."""
    hand, caught = catch or (end, NEVER)
    placed, at, rolled = sent
    points = slots(place.tray, len(rolled))[1]
    starts = [point for point, face in zip(points, rolled, strict=True) if face is placed.charm]
    side = {Button.LEFT: -1, Button.RIGHT: 1}.get(placed.button, 0)
    goes_round = placed.to is not None and (placed.to - placed.seat) * side > 0
    for number, start in enumerate(starts[: 1 if place.is_crowded else _MOST_SHOWN]):
        if place.is_crowded:
            legs = _low_route(start, end, side)
        else:
            legs = _route(start, end, side, goes_round, lift=18 * number)
        route = [(start, 0.0, 0), *legs]
        for ((from_x, from_y), before, _), ((x, y), after, arc) in pairwise(route):
            begins, ends = at + round(before * FLIGHT_MS), at + round(after * FLIGHT_MS)
            began = begins if before else begins - _HEAD_START_MS
            move = Move(began, ends - began, from_x - x, from_y - y, arc, ease="even")
            face, during = placed.charm.value, (begins, min(ends, caught))
            if begins < caught:
                props.die(stage, face, x, y, size=24, move=move, during=during)
            if begins <= caught < ends:
                left = (ends - caught) / move.ms
                dx, dy = x + move.dx * left, y + move.dy * left - 4 * arc * left * (1 - left)
                snatch = Move(caught, _SNATCH_MS, dx - hand[0], dy - hand[1])
                during = (caught, caught + _SNATCH_MS)
                props.die(stage, face, *hand, size=24, move=snatch, during=during)
    if not catch:
        stage.draw(BUMP, *end, frame_ms=60, during=(at + FLIGHT_MS, at + FLIGHT_MS + 180))


def _low_route(start: Point, end: Point, side: int) -> list[Leg]:
    """At a crowded table, a die keeps to its own column until it is clear of the phones' code."""
    if abs(end[0] - start[0]) < 70 and side:  # to the place above or below
        return [((end[0] + side * 40, (start[1] + end[1]) // 2), 0.5, 0), (end, 1, 0)]
    if min(start[1], end[1]) > _LANE + 56:
        return [(end, 1, 40)]
    turns = (start, 0.2), (end, 0.8)
    return [*(((x, _LANE), share, 0) for (x, y), share in turns if y < _LANE), (end, 1, 0)]


def _route(start: Point, end: Point, side: int, goes_round: bool, lift: int) -> list[Leg]:
    """A die always sets off to the side that its button names, wherever that neighbour sits."""

    def beside(point: Point, way: int) -> int:
        return min(max(point[0] + way * _SWING, SAFE.x - 8), SAFE.right + 8)

    if goes_round:
        out = beside(start, side), max(start[1] - 70 - lift, SAFE.y)
        back = beside(end, -side), max(end[1] - 50 - lift, SAFE.y)
        arc = max((out[1] + back[1]) // 2 - _FAR_SIDE, 0)
        return [(out, 0.22, -10), (back, 0.84, arc), (end, 1, -6)]
    if side and (end[0] - start[0]) * side < _SWING:
        turn = beside(start, side), (start[1] + end[1]) // 2 - lift
        arc = 16 if end[1] > start[1] else -16
        return [(turn, 0.5, arc), (end, 1, -arc)]
    return [(end, 1, 56 + lift)]

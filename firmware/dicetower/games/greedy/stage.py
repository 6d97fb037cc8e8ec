"""Greedy pig on the TV. It goes by the tower's view, which holds no choice until all are made."""

import math

from dicetower.games.greedy import teaching, views
from dicetower.games.greedy.play import CHOOSE_MS, LAND_MS, GreedyPig, Phase
from dicetower.games.greedy.screens import ART
from dicetower.games.greedy.views import ROUNDS, State
from dicetower.kit.seats import Button
from dicetower.kit.stage import (
    BODY,
    HUGE,
    TITLE,
    Box,
    Colour,
    Move,
    Sprite,
    Stage,
    aids,
    props,
    stages,
)
from dicetower.kit.stage.stage import ALWAYS, During
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player

_HEIGHTS = (74, 84, 94, 106, 116)  # of the pig, at each girth
_GIRTHS, _COINS_A_GIRTH = len(_HEIGHTS), 7
_PIG = Sprite(ART / "pig.png", 2 * _GIRTHS)  # from thin to fat, and then each again, worried
_HALVES, _STATES = Sprite(ART / "pig-broken.png", 2), Sprite(ART / "states.png", len(State))
_DIE, _TUMBLING = Sprite(ART / "die.png", 6), Sprite(ART / "die-tumbling.png", 12)
_COIN, _FLAT_COIN = Sprite(ART / "coin.png", 4), Sprite(ART / "coin-flat.png")

_HEAP_LEVELS = 8
_MOST_COINS = 12  # in the air at once, since a Pi Zero can move about 25 things
_FLIGHT_MS = 600


@stages(GreedyPig)
def show(stage: Stage, play: GreedyPig) -> None:
    _, seats, phase = stage.wording, props.table(stage), play.current_phase
    table, states, began = play.table(), play.states(), play.phase_began
    head, floor = aids.heading(seats), min(seats.middle.bottom, 260)
    reach, y = 150 if seats.middle.width > 400 else 90, floor - 36
    landed, most = play.tumble.began + play.tumble.ms, max(play.points.values())
    is_bust, is_rolling = State.LOST in states.values(), table.tumble is not None
    for seat, state in states.items():
        amount = table.pot if state is State.LOST else play.round.banked.get(seat, 0)
        values = state, amount, play.moved_at.get(seat, 0), 0 < most == play.points[seat]
        stage.part(_place, stage.players[seat], seats.places[seat], *values)
    if phase is Phase.TITLE:
        stage.part(_new_round, table.round_number, head, y, began)
        return
    if not is_bust:
        stage.part(_rounds, table.round_number, head)
    if is_rolling:
        _throw(stage, 320 - reach, y, play.tumble.began, play.tumble.ms)
    else:
        _die(stage, table.face, 320 - reach, y, landed)
    if is_bust:
        stage.part(_bust, table.pot, 306 + reach, y, landed)
        drop = Move(landed, 500, arc=14, hops=2)
        props.banner(stage, _("Bust!"), *head.centre, width=head.width, move=drop)
        stage.paragraph(_("A one! The pot is lost."), Box(176, floor - 26, 288, 20))
        return
    is_empty = phase in (Phase.END, Phase.OVER) and not is_rolling
    new, since = (0, play.tumble.began) if is_rolling else (table.face, landed)
    pot, ceiling = 0 if is_empty else table.pot, seats.code.bottom if head.width < 288 else 0
    stage.part(_pot, pot, new, 320, 320 + reach, y, since, is_rolling, ceiling)
    if is_rolling:
        words = _("No ones, please!") if table.pot else _("The first roll is safe")
        stage.write(words, 320, floor - 16, width=288)
    elif phase is Phase.CHOOSE:
        corner = (head.centre[0] + 112, head.y + 18) if head.width >= 288 else (210, head.y + 52)
        stage.part(aids.timer, *corner, play.phase_ends, CHOOSE_MS // 1000)
        if any(states.get(seat) in (State.CHOOSING, State.CHOSEN) for seat in stage.on_tv):
            aids.legend(stage, floor - 16, (Button.DEPOT, _("Bank")), (Button.ROLL, _("Stay in")))
        else:
            stage.write(_("Stay in, or bank?"), 320, floor - 16, colour=Colour.GOLD + 1, width=288)
    else:
        bankers = [seat for seat in states if play.round.banked.get(seat) == table.pot]
        for seat in bankers:
            stage.part(_pay, (320, y - 12), seats.places[seat].centre, began, len(bankers))
        words = _("Banked!") if bankers or is_empty else _("Nobody banks!")
        stage.write(words, 320, floor - 16, colour=Colour.GOLD + 1, move=Move(began, 250, dy=14))


def _place(
    stage: Stage, player: Player, place: Box, state: State, amount: int, since: int, leads: bool
) -> None:
    _ = stage.wording
    moods: dict[State, props.Mood] = {State.BANKED: "glad", State.LOST: "sad"}
    figure, is_lit, mood = str(player.cards_won), state is State.CHOOSING, moods.get(state, "calm")
    mat = props.guest(stage, player, place, figure, mood=mood, is_lit=is_lit)
    words, colour = {
        State.CHOOSING: (_("Hmm..."), Colour.PAPER - 1),
        State.CHOSEN: (_("Decided"), Colour.PAPER + 1),
        State.STAYED: (_("Still in"), Colour.PINK + 1),
        State.BANKED: (f"+{amount}", Colour.GOLD + 1),
        State.LOST: (f"-{amount}", Colour.RED + 1),
    }[state]
    (x, y), frame = mat.centre, list(State).index(state)
    hops = since + _FLIGHT_MS * (state is State.BANKED)  # as the first coin arrives
    hop = None if state is State.LOST else Move(hops, 450, arc=6, hops=2)
    if mat.height >= 90:
        props.avatar(stage, player, x - 32, y - 13, scale=2, mood=mood, move=hop)
        stage.draw(_STATES, x + 34, y - 15, frame=frame, scale=2, move=hop)
        stage.write(words, x, y + 31, size=TITLE if amount else BODY, colour=colour)
    elif mat.height >= 76:
        stage.draw(_STATES, x, y - 11, frame=frame, scale=2, move=hop)
        stage.write(words, x, y + 28, colour=colour)
    else:
        stage.draw(_STATES, mat.x + 18, y, frame=frame, move=hop)
        stage.write(words, mat.x + 36, y, colour=colour, align="left")
    if leads:
        if mat.height >= 90:
            props.mark(stage, "crown", x - 32, y - 40, scale=2, move=hop)
        else:
            props.mark(stage, "crown", mat.right - 10, mat.y + 9)


def _new_round(stage: Stage, number: int, head: Box, y: int, began: int) -> None:
    """The pig trots in, thin again."""
    _ = stage.wording
    words = _("Round {number} of {rounds}", number=number, rounds=ROUNDS)
    words = _("Last round") if number == ROUNDS else words
    props.banner(stage, words, *head.centre, width=head.width, move=Move(began, 400, dy=-70))
    stage.draw(_PIG, 320, y - 68, scale=3, move=Move(began, 1400, dx=80, arc=30, hops=4))


def _rounds(stage: Stage, number: int, head: Box) -> None:
    _ = stage.wording
    sign = props.board(stage, Box(head.centre[0] - 80, head.y, 160, 36))
    words = _("Round {number} of {rounds}", number=number, rounds=ROUNDS)
    stage.write(words, *sign.centre, width=sign.width)


def _shadow(stage: Stage, x: int, y: int, width: int) -> None:
    stage.oval(Box(x - width // 2, y - 10, width, 14), Colour.FELT - 1)


def _throw(stage: Stage, x: int, y: int, began: int, ms: int, during: During = ALWAYS) -> None:
    """Throw the die, to come down on the line y."""
    _shadow(stage, x, y, 92)
    move = Move(began, ms, dx=-20, dy=-30, arc=44, hops=3)
    # A die this large would flash if it turned any faster.
    stage.draw(_TUMBLING, x, y - 48, frame_ms=125, scale=2, move=move, during=during)


def _die(stage: Stage, face: int, x: int, y: int, landed: int, during: During = ALWAYS) -> None:
    _shadow(stage, x, y, 92)
    move = Move(landed, LAND_MS, arc=8, hops=2)
    stage.draw(_DIE, x, y - 44, frame=face - 1, scale=2, move=move, during=during)


def _pot(
    stage: Stage,
    pot: int,
    new: int,
    x: int,
    pig_x: int,
    y: int,
    ms: int,
    is_at_risk: bool = False,
    ceiling: int = 0,
) -> None:
    """Draw the pig and its heap, on which the `new` coins are falling, below a `ceiling`."""
    fattest = sum(height <= y - ceiling for height in _HEIGHTS) - 1
    girth, is_worried = min(pot // _COINS_A_GIRTH, fattest), is_at_risk and pot > 0
    arc = min(y - ceiling - _HEIGHTS[girth], 14)
    move = Move(ms, 300, dx=3, repeats=True) if is_worried else Move(ms, 600, arc=arc, hops=2)
    _shadow(stage, pig_x, y, 70 + 8 * girth)
    stage.draw(_PIG, pig_x - 10, y - 58, frame=girth + _GIRTHS * is_worried, scale=2, move=move)
    _heap(stage, pot, new, x, y, ms, is_wide=pig_x - x > 100)


def _heap(
    stage: Stage,
    pot: int,
    new: int,
    x: int,
    y: int,
    ms: int,
    is_wide: bool,
    during: During = ALWAYS,
) -> None:
    """Stack the coins outwards and upwards, for as long as there is room, under their number."""
    columns = (0, -1, 1, -2, 2) if is_wide else (0, -1, 1)
    heap = [(column, level) for column in columns for level in range(_HEAP_LEVELS - abs(column))]
    heap = sorted(heap, key=lambda coin: 1.5 * abs(coin[0]) + coin[1])[:pot]
    for number, (column, level) in enumerate(heap):
        falls = ms + 70 * (number - pot + new)
        move = Move(falls, 300, dy=-40, ease="in") if falls >= ms else None
        dx, dy = 24 * column + level % 2 * 2, -6 * level - 2 * abs(column) - 8
        shown = (falls, during[1]) if move else during
        stage.draw(_FLAT_COIN, x + dx, y + dy, scale=2, move=move, during=shown)
    if pot:
        size, above = (HUGE, 50) if is_wide else (TITLE, 36)
        top, pop = (
            y - 6 * max(level for _, level in heap) - above,
            Move(ms, 400, arc=10 * bool(new)),
        )
        stage.write(str(pot), x, top, size=size, colour=Colour.GOLD + 1, move=pop, during=during)


def _pay(stage: Stage, start: aids.Spot, end: aids.Spot, began: int, bankers: int = 1) -> None:
    for coin in range(min(_MOST_COINS // bankers, 4)):
        x, y, leaves = end[0] + (coin % 3 - 1) * 8, end[1] - 28, began + 130 * coin
        move = Move(leaves, _FLIGHT_MS, start[0] - x, start[1] - y, arc=50 + 6 * coin, ease="even")
        stage.draw(
            _COIN,
            x,
            y,
            frame=coin % 4,
            frame_ms=80,
            move=move,
            during=(leaves, leaves + _FLIGHT_MS),
        )


def _bust(stage: Stage, pot: int, x: int, y: int, began: int) -> None:
    """The pig cracks in two, and its coins fly everywhere."""
    shown = (began, NEVER)
    _shadow(stage, x, y, 110)
    for half, dx in enumerate((-10, 4)):
        move = Move(began, 600, dx=-dx, arc=34, hops=2)
        stage.draw(_HALVES, x + dx, y - 58, frame=half, scale=2, move=move, during=shown)
    lost, pop = f"-{pot}", Move(began, 500, arc=14, hops=2)
    stage.write(
        lost, min(x - 88, 320), y - 68, size=TITLE, colour=Colour.RED + 1, move=pop, during=shown
    )
    for coin in range(min(pot + 6, _MOST_COINS)):
        dx, ms = round(300 * math.sin(coin * 2.4)), 1100 + 130 * (coin % 5)
        move = Move(began, ms, x - 320 - dx, y - 420, arc=130 + 25 * (coin % 4), ease="even")
        flying = (began, began + ms)
        stage.draw(_COIN, 320 + dx, 372, frame=coin % 4, frame_ms=80, move=move, during=flying)


@stages(views.Lesson)
def lesson(stage: Stage, view: views.Lesson) -> None:
    props.table(stage)
    _, began, y = stage.wording, stage.began, 244
    lands = began + 1200
    props.banner(stage, _("How to play"), 320, 44, width=420)
    if view.page == 1:
        _pot(stage, 15, 0, 270, 370, y, began)
        for x, state, words in ((120, State.STAYED, _("Stay in")), (520, State.BANKED, _("Bank"))):
            sealed, opened = (list(State).index(each) for each in (State.CHOSEN, state))
            stage.draw(_STATES, x, 170, frame=sealed, scale=4, during=(0, lands))
            hop, shown = Move(lands, 600, arc=24, hops=2), (lands, NEVER)
            stage.draw(_STATES, x, 170, frame=opened, scale=4, move=hop, during=shown)
            stage.write(words, x, y - 8, colour=Colour.GOLD + 1, during=shown)
        _pay(stage, (270, y - 12), (520, 170), lands + 300)
    else:
        face, after = 1 if view.page else 6, (lands, NEVER)
        _throw(stage, 160, y, began, 1200, (0, lands))
        _die(stage, face, 160, y, lands, after)
        stage.draw(
            _PIG, 470, y - 87, frame=_GIRTHS + 3 if view.page else 1, scale=3, during=(0, lands)
        )
        _heap(stage, 15, 0, 300, y, began, is_wide=True, during=(0, lands))
        if view.page:
            _bust(stage, 15, 470, y, lands)
        else:
            hop = Move(lands, 600, arc=16, hops=2)
            stage.draw(_PIG, 470, y - 87, frame=3, scale=3, move=hop, during=after)
            _heap(stage, 21, 6, 300, y, lands, is_wide=True, during=after)
    aids.caption(stage, _.text(teaching.MOTTOES[view.page]))

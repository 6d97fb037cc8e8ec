"""Liar's dice on the TV. Until the count, it reads a hand or an offer only for `stage.on_tv`."""

from dicetower.games.liars import figures, teaching, views
from dicetower.games.liars.bids import WILD, Bid, matches
from dicetower.games.liars.play import (
    ABSENT_TURN_MS,
    COUNT_MS,
    SHAKE_MS,
    VERDICT_MS,
    LiarsDice,
    Phase,
    Said,
)
from dicetower.games.liars.standing import FEWER_DICE, USUAL_DICE, starting_dice
from dicetower.kit.seats import Button
from dicetower.kit.stage import (
    TITLE,
    Box,
    Colour,
    Move,
    Seating,
    Sprite,
    Stage,
    aids,
    props,
    seating,
    stages,
)
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player

_Die = tuple[int, aids.Spot]  # a die that is on show, and where

_SLAM_MS = 790  # when the tune of the shake has its thud
_READING_MS = 900  # from the verdict until the nose grows
_FACE_X, _BUBBLE_X, _BUBBLE_WIDTH = 212, 268, 190
_LESSON_HANDS = {USUAL_DICE: (teaching.HAND, (2, 3, 3, 4, 5)), FEWER_DICE: ((1, 4), (4, 4))}


@stages(LiarsDice)
def show(stage: Stage, play: LiarsDice) -> None:
    seats, deal = props.table(stage), play.deal
    head, floor = aids.heading(seats), min(seats.middle.bottom, 260)
    is_open = play.current_phase in (Phase.COUNT, Phase.LOSS, Phase.OVER) and deal.is_called
    if is_open and deal.bid and deal.hands.keys() <= seats.places.keys():
        _reveal(stage, play, deal.bid, seats, floor)
        return
    is_shaking = play.current_phase is Phase.SHAKE
    for seat, place in seats.places.items():
        hand = deal.hands.get(seat, ()) if seat in stage.on_tv else ()
        is_turn = seat == deal.turn and not is_shaking
        values = play.standing.dice.get(seat, 0), hand, play.shaken_at, is_turn
        stage.part(_place, stage.players[seat], place, *values, is_turn and not deal.is_called)
    if is_shaking:
        stage.part(_new_round, play.standing.round_number, deal.total, head, floor, play.shaken_at)
    elif play.current_phase is Phase.BIDDING:
        _bidding(stage, play, head, floor)
    elif play.current_phase is Phase.CALL and deal.bid:
        caller, bidder = stage.players[deal.turn], stage.players[deal.bidder]
        stage.part(_call, caller, bidder, deal.bid, head, floor, play.phase_began)


def _place(
    stage: Stage,
    player: Player,
    place: Box,
    dice: int,
    hand: views.Hand,
    shaken: int,
    is_lit: bool = False,
    is_thinking: bool = False,
) -> None:
    _ = stage.wording
    mat = props.guest(stage, player, place, str(dice or ""), is_lit=is_lit, is_out=not dice)
    (cup, x, y), tint = _cup_on(mat), props.seat_colour(player.seat)
    is_tall = cup is figures.CUP
    if not dice:
        fallen = figures.FALLEN_CUP if is_tall else figures.SMALL_FALLEN_CUP
        stage.draw(fallen, x, y, tint=Colour.STONE)
        stage.write(_("Out"), mat.centre[0] + 36, y, colour=Colour.STONE + 1)
        return
    slam, lift = shaken + _SLAM_MS, mat.height // 6
    rattle, drop = Move(shaken, 180, arc=6, repeats=True), Move(slam - 90, 90, dy=-lift, ease="in")
    stage.draw(cup, x, y - lift, frame_ms=90, tint=tint, move=rattle, during=(shaken, slam - 90))
    lifted = shaken + SHAKE_MS if hand else NEVER
    stage.draw(cup, x, y, tint=tint, move=drop, during=(slam - 90, lifted))
    dust = (slam, slam + 270)
    stage.draw(figures.DUST, x, y + lift, frame_ms=90, scale=1 + is_tall, during=dust)
    beside = Box(x + 30, y - 6, 56, 38) if is_tall else Box(x + 16, y - 8, 104, 16)
    size, spots = aids.spread(dice, mat.inset(2) if hand else beside, 2)
    for number, spot in enumerate(spots):
        face, shown = (str(hand[number]), lifted) if hand else ("?", slam)
        hops = shown + 25 * (player.seat - 1) + 90 * number  # A Pi Zero cannot move all at once.
        hop, shown = Move(hops, 130, arc=8), shown if hand else hops
        props.die(stage, face, *spot, size=size, move=hop, during=(shown, NEVER))
    if is_thinking and is_tall and not hand:
        stage.draw(figures.THINKING, x + 52, y - 26, frame_ms=350)


def _cup_on(mat: Box) -> tuple[Sprite, int, int]:
    x, y = mat.centre
    return (figures.CUP, x - 30, y) if mat.height >= 80 else (figures.SMALL_CUP, mat.x + 17, y)


def _new_round(stage: Stage, number: int, total: int, head: Box, floor: int, began: int) -> None:
    _ = stage.wording
    words, drop = _("Round {number}", number=number), Move(began, 350, dy=-70)
    props.banner(stage, words, *head.centre, width=head.width, move=drop)
    words = _("{total} dice", total=total)
    stage.write(words, 320, floor - 90, size=TITLE, move=Move(began, 500, arc=14, hops=2))
    props.die(stage, str(WILD), 320, floor - 48, colour=Colour.GOLD + 1)
    stage.write(_("Ones are wild"), 320, floor - 18)


def _bidding(stage: Stage, play: LiarsDice, head: Box, floor: int) -> None:
    _, deal, players = stage.wording, play.deal, stage.players
    turn, is_on_tv = players[deal.turn], deal.turn in stage.on_tv
    recent = tuple((players[each.seat], each) for each in play.bids[-4:])
    stage.part(_slate, recent if is_on_tv else recent[:-1], deal.total, head, is_on_tv)
    box = Box(_BUBBLE_X, floor - 122, _BUBBLE_WIDTH, 88)
    began = play.bids[-1].ms if play.bids else play.shaken_at + SHAKE_MS
    if is_on_tv:
        box = box._replace(y=box.y - 4)
        stage.part(_speaker, turn, play.offer, box, play.lies[turn.seat] > 0, began)
        if play.offer:
            props.mark(stage, "left", box.x + 14, box.y + 13)
            props.mark(stage, "right", box.right - 14, box.y + 13)
        keys = [(Button.ROLL, _("Bid"))] if play.offer else []
        aids.legend(stage, floor - 16, *keys, *[(Button.DEPOT, _("Liar!"))] * bool(deal.bid))
    else:
        speaker = players[deal.bidder]
        stage.part(_speaker, speaker, deal.bid, box, play.lies[speaker.seat] > 0, began)
        words, move = _("{names} to play", names=turn), Move(began, 300, dx=40)
        stage.write(words, 320, floor - 16, colour=Colour.GOLD + 1, width=288, move=move)
    if play.next_due == play.phase_ends:  # Earlier, its time would tell of each press.
        stage.part(aids.timer, _FACE_X, box.y + 2, play.phase_ends, ABSENT_TURN_MS // 1000)


def _slate(
    stage: Stage, bids: tuple[tuple[Player, Said], ...], total: int, head: Box, is_to_beat: bool
) -> None:
    """Chalk up the bids before the one in the bubble, and what there is to bid on."""
    _, (x, _y), width = stage.wording, head.centre, min(head.width - 4, 300)
    slate = props.board(stage, Box(x - width // 2, head.y, width, head.height - 2))
    top, foot = slate.y + 17, slate.bottom - 11
    words = _("{total} dice", total=total)
    stage.write(words, slate.x + 5, foot, align="left", colour=Colour.STONE + 1)
    props.die(stage, str(WILD), slate.right - 13, foot, size=16, colour=Colour.GOLD + 1)
    stage.write(_("wild"), slate.right - 25, foot, align="right", colour=Colour.GOLD + 1)
    if not bids:
        stage.write(_("You bid first") if is_to_beat else _("Liar’s dice"), x, top)
    elif is_to_beat:
        player, said = bids[-1]
        stage.write(_("To beat:"), slate.x + 5, top, align="left")
        props.avatar(stage, player, slate.right - 112, top + 1, size=20)
        figures.bid(stage, said.bid, slate.right - 50, top + 1, 32, Colour.GOLD + 1)
    else:
        shown = bids[-(slate.width // 86) :]
        for column, (player, said) in enumerate(shown):
            left = x - 44 * len(shown) + 88 * column
            props.avatar(stage, player, left + 14, top, size=20)
            figures.bid(stage, said.bid, left + 54, top, 16)


def _speaker(
    stage: Stage, player: Player, bid: Bid | None, box: Box, has_lied: bool, ms: int
) -> None:
    """Someone who has been caught lying keeps some of the nose for the rest of the game."""
    y, hop = box.centre[1] + 6, Move(ms, 400, arc=14, hops=2)
    x = _FACE_X if bid else 320
    props.avatar(stage, player, x, y, scale=2, move=hop)
    if bid:
        figures.bubble(stage, bid, box, player.seat, Move(ms, 220, dx=-26))
    else:
        stage.draw(figures.THINKING, x + 78, y - 18, frame_ms=350, scale=2)
    if has_lied:
        figures.stub_of_nose(stage, x, y, hop)


def _call(
    stage: Stage, caller: Player, bidder: Player, bid: Bid, head: Box, floor: int, began: int
) -> None:
    if head.width >= 288:
        x, y, reach = 320, floor - 36, min(head.width // 2 - 34, 150)
        figures.shout(stage, x, floor - 128, head.width, began)
        finger_y, said, arc = y + 8, (x + reach - 76, y + 10), 24
    else:  # The phones' code is in the way, so the two go beside it, and the shout below.
        (x, y), reach = head.centre, head.width // 2 - 34
        figures.shout(stage, 320, (head.bottom + floor) // 2, 288, began)
        finger_y, said, arc = y - 12, (x, y + 22), 6
    props.avatar(stage, caller, x - reach, y, scale=2, move=Move(began, 200, dx=-30))
    jab = Move(began, 380, dx=-10, repeats=True)
    tint = props.seat_colour(caller.seat)
    stage.draw(figures.FINGER, x - reach + 62, finger_y, scale=2, tint=tint, move=jab)
    jump = Move(began + 150, 600, arc=arc, hops=3)
    props.avatar(stage, bidder, x + reach, y, scale=2, mood="shocked", move=jump)
    figures.bid(stage, bid, *said, 32 if reach > 120 else 24)


def _reveal(stage: Stage, play: LiarsDice, bid: Bid, seats: Seating, floor: int) -> None:
    """The cups lift, and each die that counts flies to a gap in the row under the bid."""
    _, deal, middle = stage.wording, play.deal, seats.middle
    found, is_paid = deal.found, play.current_phase is not Phase.COUNT
    began = play.phase_began - is_paid * (found * COUNT_MS + VERDICT_MS)
    verdict, row = began + (found + 1) * COUNT_MS, Box(middle.x, floor - 36, middle.width, 34)
    _verdict(stage, play, bid, middle, floor - 78, verdict)
    stage.part(_tally, found, bid.quantity, aids.heading(seats), began)
    if is_paid:
        loser = stage.players[deal.loser]
        words = _("{names} loses a die") if play.standing.dice[loser.seat] else _("{names} is out")
        words, move = words.format(names=_.text(loser)), Move(play.phase_began, 250, dy=16)
        stage.write(words, *row.centre, colour=Colour.GOLD + 1, width=row.width, move=move)
    hands = tuple((stage.players[seat], deal.hands.get(seat, ())) for seat in seats.places)
    loss = (deal.loser, play.phase_began) if is_paid else (0, NEVER)
    stage.part(_open_hands, hands, bid, row, began, *loss)


def _open_hands(
    stage: Stage,
    hands: tuple[tuple[Player, views.Hand], ...],
    bid: Bid,
    row: Box,
    began: int,
    loser: int,
    lost_at: int,
) -> None:
    places = seating(player.seat for player, _hand in hands).places
    counting: list[_Die] = []
    lost, ripple = None, began
    for player, hand in hands:
        seat, place = player.seat, places[player.seat]
        if not hand:
            _place(stage, player, place, 0, (), 0)
            continue
        is_loser = seat == loser
        mood: props.Mood = "sad" if is_loser else "calm"
        left = str(len(hand) - is_loser)
        mat = props.guest(stage, player, place, left, mood=mood, is_lit=is_loser)
        size, spots = aids.spread(len(hand), mat.inset(2), 4)
        dice, (cup, x, y) = list(zip(hand, spots, strict=True)), _cup_on(mat)
        lost = dice.pop() if is_loser else lost
        counted = began + len(counting) * COUNT_MS
        # The cups lift one after another, but each before its first die is counted.
        lifts = min(ripple, counted) if matches(hand, bid.face) else ripple
        ripple += 20 * len(hand)
        counting += _open_hand(stage, dice, size, bid.face, counted, (x, lifts))
        lift, shown = Move(lifts, 300, dy=mat.height // 2), (began, lifts + 300)
        tint = props.seat_colour(seat)
        stage.draw(cup, x, y - mat.height // 2, frame=1, tint=tint, move=lift, during=shown)
    if lost:
        face, (x, y) = lost
        figures.winged_die(stage, face, x, y, 110 if x < 320 else 500, lost_at)
    else:
        _row(stage, counting, bid.quantity, row, began)


def _open_hand(
    stage: Stage,
    dice: list[_Die],
    size: props.DieSize,
    face: int,
    began: int,
    cup: tuple[int, int] | None = None,
) -> list[_Die]:
    """Return the dice that count, each of which gets a gold ring in its turn.

    With a `cup`, which is its x and the time that it lifts, the dice slide out from under it.
    """
    counting: list[_Die] = []
    lifts = cup[1] if cup else 0
    for die, (x, y) in dice:
        move = Move(lifts, 250, dx=cup[0] - x) if cup else None
        if die not in (face, WILD):
            colour, shown = Colour.STONE, (lifts, NEVER)
            props.die(stage, str(die), x, y, size=size, colour=colour, move=move, during=shown)
            continue
        counted = began + (len(counting) + 1) * COUNT_MS
        counting.append((die, (x, y)))
        ring, shown = Box(x, y, 0, 0).inset(-size // 2 - 2), (counted, NEVER)
        props.die(stage, str(die), x, y, size=size, move=move, during=(lifts, counted))
        stage.box(ring, Colour.GOLD + 2, radius=size // 5, during=shown)
        props.die(stage, str(die), x, y, size=size, colour=Colour.GOLD + 1, during=shown)
    return counting


def _row(stage: Stage, dice: list[_Die], wanted: int, row: Box, began: int) -> None:
    size, gaps = aids.spread(max(len(dice), wanted), row, 1)
    for number, (x, y) in enumerate(gaps[:wanted]):
        gap = Box(x, y, 0, 0).inset(-size // 2)
        stage.box(gap, Colour.FELT - 2, edge=Colour.FELT + 2, radius=4)
        if number >= len(dice):
            props.mark(stage, "cross", x, y, during=(began + (len(dice) + 1) * COUNT_MS, NEVER))
    for number, ((die, start), (x, y)) in enumerate(zip(dice, gaps, strict=False), 1):
        leaves = began + number * COUNT_MS
        move = Move(leaves, 1.5 * COUNT_MS, start[0] - x, start[1] - y, arc=24)
        colour, shown = Colour.GOLD + 1, (leaves, NEVER)
        props.die(stage, str(die), x, y, size=size, colour=colour, move=move, during=shown)


def _tally(stage: Stage, found: int, wanted: int, head: Box, began: int) -> None:
    """Count up on a board, until a banner takes its place."""
    _, (x, y), verdict = stage.wording, head.centre, began + (found + 1) * COUNT_MS
    props.board(stage, Box(x - 76, y - 28, 152, 56), during=(0, verdict))
    stage.write(f"/{wanted}", x - 4, y, size=TITLE, align="left", during=(0, verdict))
    for count in range(found + 1):
        shown = (began + count * COUNT_MS, began + (count + 1) * COUNT_MS)
        colour = Colour.GOLD + 1
        stage.write(str(count), x - 8, y, size=TITLE, colour=colour, align="right", during=shown)
    is_a_lie = found < wanted
    words = _("{found} found: a lie!") if is_a_lie else _("{found} found: true!")
    if head.width < 288:
        words = _("False!") if is_a_lie else _("True!")
    words, colour = words.format(found=found), Colour.RED if is_a_lie else Colour.GREEN
    pop, shown = Move(verdict, 400, arc=10, hops=2), (verdict, NEVER)
    props.banner(stage, words, x, y, colour=colour, width=head.width, move=pop, during=shown)


def _verdict(stage: Stage, play: LiarsDice, bid: Bid, middle: Box, y: int, began: int) -> None:
    """An honest bidder gets a halo. A liar's nose is longer, with one more bird, each time."""
    deal = play.deal
    bidder, box = stage.players[deal.bidder], Box(_BUBBLE_X, y - 50, _BUBBLE_WIDTH, 88)
    if not deal.is_a_lie:
        props.avatar(stage, bidder, _FACE_X, y, scale=2, during=(0, began))
        hop, shown = Move(began, 900, arc=16, hops=3), (began, NEVER)
        props.avatar(stage, bidder, _FACE_X, y, scale=2, mood="glad", move=hop, during=shown)
        stage.draw(figures.HALO, _FACE_X, y - 40, scale=2, move=hop, during=shown)
        figures.bubble(stage, bid, box, bidder.seat)
        return
    grows, lies = began + _READING_MS, play.lies[bidder.seat] + (not deal.is_paid)
    props.avatar(stage, bidder, _FACE_X, y, scale=2, during=(0, grows))
    figures.bubble(stage, bid, box, bidder.seat, during=(0, grows))
    x, y = max(middle.x + 48, 130), y - 6
    jolt, shown = Move(grows, 150, dx=_FACE_X - x), (grows, NEVER)
    props.avatar(stage, bidder, x, y, scale=3, mood="shocked", move=jolt, during=shown)
    links = min(14 + 4 * lies, (middle.right - x - 24) // figures.LINK)
    stage.part(figures.growing_nose, x, y, links, lies, grows + 150)


@stages(views.Lesson)
def lesson(stage: Stage, view: views.Lesson) -> None:
    props.table(stage)
    _, began, first, second = stage.wording, stage.began, Player(1), Player(2)
    hands = _LESSON_HANDS[starting_dice(len(stage.players))]
    if view.page == 0:
        _peek(stage, first, hands[0], began)
    elif view.page == 1:
        props.avatar(stage, first, 200, 96, scale=2)
        figures.bubble(stage, Bid(4, 4), Box(256, 46, 190, 88), 1, Move(began, 300, dx=-30))
        for hand, x, delay in zip(hands, (48, 332), (900, 1500), strict=True):
            size, spots = aids.spread(len(hand), Box(x, 160, 260, 70))
            _open_hand(stage, list(zip(hand, spots, strict=True)), size, 4, began + delay)
    elif view.page == 2:
        for player, said, x, delay in ((first, Bid(3, 4), 68, 0), (second, Bid(5, 6), 324, 900)):
            ms = began + delay
            props.avatar(stage, player, x, 84, scale=2, move=Move(ms, 400, arc=14, hops=2))
            box, move = Box(x + 50, 34, 156, 88), Move(ms, 220, dx=-26)
            figures.bubble(stage, said, box, player.seat, move, (ms, NEVER))
        figures.shout(stage, 320, 188, 288, began + 2000)
    else:
        props.avatar(stage, first, 130, 150, scale=4, during=(0, began + 300))
        props.avatar(stage, first, 130, 150, scale=4, mood="shocked", during=(began + 300, NEVER))
        figures.growing_nose(stage, 130, 156, 24, 2, began + 300)
        props.die(stage, "6", 320, 214, size=24, during=(0, began + 2000))
        figures.winged_die(stage, 6, 320, 214, 480, began + 2000)
    aids.caption(stage, _.text(teaching.MOTTOES[view.page]), _("How to play"))


def _peek(stage: Stage, player: Player, hand: views.Hand, began: int) -> None:
    """One cup lifts for its owner, between two that stay down."""
    for seat, x in ((2, 104), (3, 536)):
        stage.draw(figures.CUP, x, 190, scale=2, tint=props.seat_colour(seat))
        hop = Move(began + 200 * seat, 900, arc=8, repeats=True)
        stage.write("?", x, 116, size=TITLE, move=hop)
    lifts = began + 700
    for number, die in enumerate(hand):
        x = 346 - 26 * len(hand) + 52 * number
        move, shown = Move(lifts + 150, 400, dx=320 - x, arc=10), (lifts + 150, NEVER)
        props.die(stage, str(die), x, 204, size=48, move=move, during=shown)
    tint, lift = props.seat_colour(player.seat), Move(lifts, 350, dx=-10, dy=84)
    stage.draw(figures.CUP, 320, 176, scale=2, frame_ms=90, tint=tint, during=(0, lifts))
    stage.draw(figures.CUP, 330, 92, scale=2, frame=3, tint=tint, move=lift, during=(lifts, NEVER))
    props.avatar(stage, player, 224, 128, scale=2, mood="glad")

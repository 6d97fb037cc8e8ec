"""Yacht on the TV: everyone's dice at their places, and the score card between them."""

from dicetower.games.yacht import teaching, views
from dicetower.games.yacht.boxes import DICE, NAMES, ROLLS, ROUNDS, YACHT, scores
from dicetower.games.yacht.panels import round_words
from dicetower.games.yacht.play import ABSENT_THINK_MS, SAIL_MS, TUMBLE_MS, Phase, Yacht
from dicetower.games.yacht.screens import ART
from dicetower.games.yacht.views import Hand, Step
from dicetower.kit.seats import Button
from dicetower.kit.stage import BODY, TITLE, Box, Colour, Move, Sprite, Stage, aids, props, stages
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player

_BOAT, _WAVE = Sprite(ART / "boat.png", 2), Sprite(ART / "wave.png")
_SIGNS = Sprite(ART / "signs.png", 7)  # for the last six boxes, and then for the whole card
_ROW, _FACES_ROW = 17, 22  # of the card, in pixels
_ON_THE_CARD = (Step.PICK, Step.CONFIRM)


@stages(Yacht)
def show(stage: Stage, play: Yacht) -> None:
    _, seats = stage.wording, props.table(stage)
    hands = {seat: turn.hand(stage.ms) for seat, turn in play.turns.items()}
    head, most = aids.heading(seats), max(play.points.values())
    for seat, hand in hands.items():
        since = max(play.turns[seat].cup.tumble.began, play.turns[seat].filled_at)
        values = hand, since, seat in stage.on_tv, 0 < most == play.points[seat]
        stage.part(_place, stage.players[seat], seats.places[seat], *values)
    board = Box(seats.middle.x, 93, seats.middle.width, 6 * _ROW + _FACES_ROW)
    if play.current_phase is not Phase.TURN and (sailors := play.sailors):
        stage.part(
            _regatta, tuple(map(stage.players.__getitem__, sailors)), board, play.phase_began
        )
        drop = Move(play.phase_began, 500, arc=14, hops=2)
        props.banner(stage, _("Yacht!"), *head.centre, width=head.width, move=drop)
        return
    stage.part(_sign, play.round_number, head)
    waiting = [seat for seat in play.thinking if seat in stage.on_tv]
    (x, _y), y = head.centre, head.y + 55
    if waiting:
        aids.legend(stage, y, (Button.DEPOT, _("Pick")), (Button.ROLL, _("Roll")), x=x)
    elif play.thinking:
        stage.write(_("Still thinking: {count}", count=len(play.thinking)), x, y)
    if play.thinking:
        stage.part(aids.timer, head.x + 27, head.y + 18, play.phase_ends, ABSENT_THINK_MS // 1000)
    # The card has few columns. First come those who need it to choose a box, then the leaders.
    needs = {s: (hands[s].step in _ON_THE_CARD) + 1 if s in waiting else 0 for s in hands}
    ranked = sorted(hands, key=lambda seat: (-needs[seat], -play.points[seat]))
    shown = sorted(ranked[:4])
    pitch = 32 if board.width > 400 else min(122 // len(shown), 40)
    half = min(board.width // 2, 158 + pitch * len(shown))
    board = board._replace(x=board.centre[0] - half, width=2 * half)
    board = board._replace(y=board.y + max(seats.middle.bottom - board.bottom, 0) // 2)
    stage.part(_card, board)
    for column, seat in enumerate(shown):
        x = board.x + half - 2 - pitch * (len(shown) - column)
        cell = Box(x, board.y + _FACES_ROW - 2, pitch, _ROW)
        hand = hands[seat]
        if hand.step is Step.HOLD:  # What is held does not show here, so it need not be redrawn.
            hand = hand._replace(held=(), cursor=0)
        stage.part(_column, stage.players[seat], hand, cell, half, seat in waiting)


def _sign(stage: Stage, number: int, head: Box) -> None:
    is_wide = head.width > 400
    x = head.centre[0] if is_wide else min(320, head.right - 52)
    sign = props.board(stage, Box(x - (96 if is_wide else 50), head.y, 192 if is_wide else 100, 36))
    words = round_words(stage.wording, number) if is_wide else f"{number}/{ROUNDS}"
    stage.write(words, *sign.centre, width=sign.width)


def _card(stage: Stage, board: Box) -> None:
    """Draw the empty card, in two halves of six boxes."""
    stage.box(board, Colour.PAPER + 1, edge=Colour.WOOD - 2, radius=4)
    half = board.width // 2
    for box, name in enumerate(NAMES):
        x, y = board.x + box // 6 * half + 2, board.y + _FACES_ROW - 2 + box % 6 * _ROW
        if box % 2 == 0:
            stage.box(Box(x, y, half - 4, _ROW), Colour.PAPER)
        if box < 6:
            props.die(stage, str(box + 1), x + 9, y + 8, size=16)
        else:
            stage.draw(_SIGNS, x + 9, y + 8, frame=box - 6)
        if half > 144:
            words = stage.wording.text(name)
            stage.write(words, x + 20, y + 8, colour=Colour.WOOD - 1, edge=None, align="left")


def _column(stage: Stage, player: Player, hand: Hand, top: Box, half: int, is_asked: bool) -> None:
    """Write a player's points on the card and, if they play on the TV, what each box would give."""
    for x in (top.x, top.x + half):
        props.avatar(stage, player, x + top.width // 2, top.y - 9, size=20)
    for box, points in enumerate(hand.card):
        cell = top._replace(x=top.x + box // 6 * half, y=top.y + box % 6 * _ROW)
        ink: int = Colour.INK
        if points is None and is_asked and all(hand.faces):
            points, ink = scores(hand.faces)[box], Colour.PAPER + 2
            stage.box(cell, Colour.FELT + (points > 0), edge=Colour.PAPER + 1, radius=2)
        if box == hand.cursor and points is not None and hand.step not in (Step.ROLL, Step.HOLD):
            stage.box(cell, Colour.GOLD + 1, edge=Colour.RED - 1, radius=2)
            ink = Colour.INK
        if points is not None:
            stage.write(str(points), *cell.centre, colour=ink, edge=None)


def _place(
    stage: Stage, player: Player, place: Box, hand: Hand, since: int, is_on_tv: bool, leads: bool
) -> None:
    _, is_done = stage.wording, hand.step is Step.DONE
    has_box = is_done or (hand.step in _ON_THE_CARD and not hand.is_rolling)
    points = scores(hand.faces)[hand.cursor] if has_box else 0
    mood: props.Mood = "calm" if not is_done else "glad" if points else "sad"
    mat = props.guest(stage, player, place, str(player.cards_won), mood=mood, is_lit=not is_done)
    x, is_tall = mat.centre[0], mat.height >= 70
    size: props.DieSize = 24 if is_tall else 16
    left, pitch = (x - 54, 27) if is_tall else (mat.x + 10, 18)
    y = mat.y + (mat.height // 2 - 24 if is_tall else mat.height // 2 - 8)
    for die, face in enumerate(hand.faces):
        at, is_held = left + pitch * die, hand.held[die] and not has_box
        if is_on_tv and hand.step is Step.HOLD and die == hand.cursor and not hand.is_rolling:
            ring = Box(at - size // 2 - 2, y - size // 2 - 2, size + 4, size + 4)
            stage.box(ring, Colour.RED + 1, radius=4)
            props.mark(stage, "up", at, y + size // 2 + 8)
        elif is_held:
            props.mark(stage, "lock", at, y + size // 2 + 8)
        if face or not hand.rolls:
            colour: int = Colour.GOLD if is_held else Colour.PAPER if face else Colour.FELT
            props.die(stage, str(face or ""), at, y + 3 * is_held, size=size, colour=colour)
        else:
            hop = Move(since, TUMBLE_MS, arc=4 + die % 3 * 2, hops=2)
            props.tumbling_die(stage, at, y, size=size, turn=die, move=hop)
    low = mat.bottom - 12 if is_tall else y + 18
    if has_box:
        colour = Colour.GOLD + 1 if is_done and points else Colour.PAPER + 1
        name, pop = _.text(NAMES[hand.cursor]), Move(since, 450, arc=5, hops=2) if is_done else None
        if hand.step is Step.CONFIRM and is_on_tv:
            aids.legend(stage, low + (-2 if is_tall else 1), (Button.ROLL, _("Fill it")), x=x)
        else:
            stage.write(name, x, low, colour=colour, width=mat.width + 2)
        if is_tall:
            font = TITLE if mat.height >= 90 else BODY
            stage.write(f"+{points}", x, (y + low) // 2 + 1, size=font, colour=colour, move=pop)
        else:
            stage.write(f"+{points}", mat.right - 2, y, colour=colour, align="right", move=pop)
    elif not hand.rolls:
        stage.write(_("Roll!"), x, low, colour=Colour.GOLD + 1)
    else:
        spot = (mat.right - 14, low if is_tall else y)
        if is_on_tv and hand.cursor == DICE:
            stage.box(Box(spot[0] - 11, spot[1] - 10, 22, 20), Colour.RED + 1, radius=4)
            stage.write(_("Score card"), x - 12 * is_tall, low)
        elif is_tall:
            stage.write(f"⚂ {hand.rolls}/{ROLLS}", x, low)
        else:
            stage.write(f"{hand.rolls}/{ROLLS}", mat.right - 2, low, align="right")
        if is_on_tv:
            stage.draw(_SIGNS, *spot, frame=6)
    if leads:
        props.mark(stage, "crown", place.x + 9, place.bottom - 24)


def _sea(stage: Stage, box: Box, began: int) -> None:
    """A boat sails into a picture of the sea."""
    stage.box(box, Colour.SKY + 1, edge=Colour.WOOD - 2, radius=4)
    stage.oval(Box(box.right - 52, box.y + 10, 32, 32), Colour.GOLD + 1)
    stage.box(Box(box.x + 1, box.bottom - 28, box.width - 2, 27), Colour.SKY - 1, radius=3)
    sail = Move(began, SAIL_MS // 2, dx=60 - box.width // 2, arc=6, hops=4)
    stage.draw(_BOAT, box.centre[0], box.bottom - 62, frame_ms=400, scale=2, move=sail)
    for x in range(box.x + 24, box.right - 16, 48):
        stage.draw(_WAVE, x, box.bottom - 12, scale=2)


def _regatta(stage: Stage, sailors: tuple[Player, ...], box: Box, began: int) -> None:
    _sea(stage, box, began)
    for number, player in enumerate(sailors[:3]):
        hop = Move(began + 200 * number, 900, arc=12, hops=3)
        props.avatar(stage, player, box.x + 24 + 34 * number, box.y + 26, mood="glad", move=hop)
    stage.write("+50", box.right - 48, box.y + 70, size=TITLE, colour=Colour.GOLD + 1)
    props.confetti(stage, box._replace(y=20, height=box.bottom - 20), began)


@stages(views.Lesson)
def lesson(stage: Stage, view: views.Lesson) -> None:
    props.table(stage)
    _, began, hand = stage.wording, stage.began, teaching.SHOWN[view.page]
    props.banner(stage, _("How to play"), 320, 44, width=420)
    lands, y = began + 1000, 100 if view.page else 150
    size: props.DieSize = 32 if view.page else 48
    for die, face in enumerate(hand.faces):
        x, is_held = 320 + (size + 12) * (die - 2), hand.held[die] and not view.page
        if is_held:
            props.mark(stage, "lock", x, y + 50, scale=2)
        else:
            throw = Move(began, 1000, dx=30, arc=24, hops=3)
            props.tumbling_die(stage, x, y, size=size, turn=die, move=throw, during=(0, lands))
        colour, during = (Colour.GOLD, (0, NEVER)) if is_held else (Colour.PAPER, (lands, NEVER))
        props.die(stage, str(face), x, y, size=size, colour=colour, during=during)
    board = Box(130, 124, 380, 6 * _ROW + _FACES_ROW)
    if hand.cursor == YACHT:
        _sea(stage, board, began)
    elif view.page:
        _card(stage, board)
        _column(stage, Player(1), hand, Box(286, 122 + _FACES_ROW, 32, _ROW), 190, is_asked=True)
    aids.caption(stage, _.text(teaching.MOTTOES[view.page]))

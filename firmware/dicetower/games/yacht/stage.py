"""Yacht on the TV: everyone's dice at their places, and the score card between them."""

from dicetower.games.yacht import teaching, views
from dicetower.games.yacht.boxes import DICE, NAMES, ROLLS, ROUNDS, YACHT, Card, Faces, scores
from dicetower.games.yacht.panels import round_words
from dicetower.games.yacht.play import ABSENT_THINK_MS, SAIL_MS, TUMBLE_MS, Phase, Yacht
from dicetower.games.yacht.screens import ART
from dicetower.games.yacht.views import Hand, Step
from dicetower.kit.seats import Button
from dicetower.kit.stage import BODY, TITLE, Box, Colour, Move, Sprite, Stage, aids, props, stages
from dicetower.kit.stage.colours import shade
from dicetower.kit.timing import NEVER
from dicetower.kit.views import Player

_BOAT, _WAVE = Sprite(ART / "boat.png", 2), Sprite(ART / "wave.png")
_SIGNS = Sprite(ART / "signs.png", 7)  # for the last six boxes, and then for the whole card
_ROW, _FACES_ROW = 17, 22  # of the card, in pixels
_ROOMY = 6  # With more lines, the card shows what a throw gives only under the cursor.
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
    x, y = head.centre[0], head.y + 55
    if waiting:
        keys = (None, "◀▶"), (Button.DEPOT, _("Pick")), (Button.ROLL, _("Roll"))
        aids.legend(stage, y, *keys[aids.width_of(keys) + 16 > head.width :], x=x)
    elif play.thinking:
        stage.write(_("Still thinking: {count}", count=len(play.thinking)), x, y)
    if play.thinking:
        stage.part(aids.timer, head.x + 27, head.y + 18, play.phase_ends, ABSENT_THINK_MS // 1000)
    if seats.middle.width > 400:
        half = 158 + 32 * len(hands)
        board = board._replace(x=board.centre[0] - half, width=2 * half)
    else:
        board = board._replace(y=head.bottom + 2, height=seats.middle.bottom - head.bottom - 3)
    stage.part(_card, board, len(hands))
    for line, (seat, hand) in enumerate(sorted(hands.items())):
        # A line is redrawn only when what it shows has changed.
        is_marked = hand.step not in (Step.ROLL, Step.HOLD) and not hand.is_rolling
        is_asked = seat in waiting and all(hand.faces) and (is_marked or len(hands) <= _ROOMY)
        shown = hand.card, hand.faces if is_asked else (), hand.cursor if is_marked else None
        stage.part(_line, stage.players[seat], board, line, len(hands), *shown)


def _sign(stage: Stage, number: int, head: Box) -> None:
    """It leaves room for the timer on its left."""
    sign = props.board(stage, Box(min(head.centre[0] + 27, 320) - 79, head.y, 158, 36))
    stage.write(round_words(stage.wording, number), *sign.centre, width=sign.width)


def _cell(board: Box, box: int, line: int, lines: int) -> Box:
    """Return where a player's box is. Box -1 has their face, and line -1 the box's sign.

    A wide card has room for the boxes' names, and a column for each player in each half. A narrow
    one has a row for each. So everyone's boxes are always in view, and always in one place.
    """
    if board.width > 300:
        half, y = board.width // 2, board.y + _FACES_ROW - 2 + (box % 6 if box >= 0 else -1) * _ROW
        left = board.x + (box >= 6) * half + 2
        return Box(left + half - 4 - 32 * (lines - line) if line >= 0 else left - 7, y, 32, _ROW)
    pitch = min((board.height - 17) // lines, 24)
    y, height = (board.y + 17 + pitch * line, pitch) if line >= 0 else (board.y + 1, 16)
    return Box(board.x + 1 + 22 * (box + 1), y, 22, height)


def _card(stage: Stage, board: Box, lines: int) -> None:
    """Draw the empty card."""
    is_wide, last = board.width > 300, _cell(board, YACHT, lines - 1, lines)
    paper = board._replace(height=last.bottom + 1 - board.y)
    stage.box(paper, Colour.PAPER + 1, edge=Colour.WOOD - 2, radius=4)
    for box in reversed(range(ROUNDS)):  # Upwards, so that no stripe covers the tail of a letter.
        sign, end = _cell(board, box, -1, lines), _cell(board, box, lines - 1, lines)
        x, y = sign.centre
        if box % 2 == 0:
            left = x - 9 if is_wide else sign.x
            stage.box(Box(left, sign.y, end.right - left, end.bottom - sign.y), Colour.PAPER)
        if box < 6:
            props.die(stage, str(box + 1), x, y, size=16)
        else:
            stage.draw(_SIGNS, x, y, frame=box - 6)
        if is_wide:
            words = stage.wording.text(NAMES[box])
            stage.write(words, x + 11, y, colour=Colour.WOOD - 1, edge=None, align="left")


def _line(
    stage: Stage,
    player: Player,
    board: Box,
    line: int,
    lines: int,
    card: Card,
    faces: Faces,
    cursor: int | None,
) -> None:
    """Mark the boxes that a player has filled, and write what any `faces` give in the rest."""
    face, colour = _cell(board, -1, line, lines), props.plate_colour(player.seat)
    for box, points in enumerate(card):
        cell, ink = _cell(board, box, line, lines), int(Colour.INK)
        words = "" if points is None else str(points)
        gives = scores(faces)[box] if faces and points is None else None
        if gives is not None and (box == cursor or (gives and lines <= _ROOMY)):
            words, ink = str(gives), Colour.PAPER + 2
        if words and box == cursor:
            ink = Colour.INK
            stage.box(cell, Colour.GOLD + 1, edge=Colour.RED - 1, radius=2)
        elif points is not None:
            words = words if board.width > 300 else ""  # On a narrow card they would run together.
            chip = Box(cell.x, cell.y, cell.width - 1, cell.height - 1) if words else cell.inset(2)
            stage.box(chip, colour, edge=None if words else shade(colour, -2), radius=2)
        elif words:
            stage.box(cell._replace(height=cell.height - 1), Colour.FELT - 2, radius=2)
        else:
            stage.box(Box(cell.centre[0] - 2, cell.centre[1] - 1, 4, 2), shade(colour, -1))
        if words:
            stage.write(words, *cell.centre, colour=ink, edge=None)
    for x in (0, board.width // 2) if board.width > 300 else (0,):
        props.avatar(stage, player, face.centre[0] + x, face.centre[1], size=20)


def _place(
    stage: Stage, player: Player, place: Box, hand: Hand, since: int, is_on_tv: bool, leads: bool
) -> None:
    _, is_done = stage.wording, hand.step is Step.DONE
    has_box = is_done or (hand.step in _ON_THE_CARD and not hand.is_rolling)
    points = scores(hand.faces)[hand.cursor] if has_box else 0
    mood: props.Mood = "calm" if not is_done else "glad" if points else "sad"
    mat = props.guest(stage, player, place, str(player.cards_won), mood=mood, is_lit=not is_done)
    x, is_tall = mat.centre[0], mat.height >= 70
    # On a low mat the dice are large while they are held, and then make room for the box's name.
    is_at_the_card = is_on_tv and hand.step is Step.HOLD and hand.cursor == DICE
    is_small = (has_box or is_at_the_card) and not is_tall
    size: props.DieSize = 16 if is_small else 24
    left, pitch = (x - 54, 27) if is_tall else (mat.x + 10, 18) if is_small else (mat.x + 12, 23)
    y = mat.y + mat.height // 2 - (24 if is_tall else 8 if is_small else 5)
    under = y + (20 if is_tall else 17)
    for die, face in enumerate(hand.faces):
        at, is_held = left + pitch * die, hand.held[die] and not has_box
        if is_on_tv and hand.step is Step.HOLD and die == hand.cursor and not hand.is_rolling:
            ring = Box(at - size // 2 - 2, y - size // 2 - 2, size + 4, size + 4)
            stage.box(ring, Colour.RED + 1, radius=4)
            props.mark(stage, "up", at, under)
        elif is_held and not is_small:
            props.mark(stage, "lock", at, under)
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
        stage.write(_("Roll!"), x, low if is_tall else y, colour=Colour.GOLD + 1)
    else:
        spot = (mat.right - 11, low if is_tall else y)
        if is_at_the_card:
            stage.box(Box(spot[0] - 11, spot[1] - 10, 22, 20), Colour.RED + 1, radius=4)
            stage.write(_("Score card"), x - 12, low)
        elif is_tall:
            stage.write(f"⚂ {hand.rolls}/{ROLLS}", x, low)
        for roll in range(0 if is_tall else ROLLS):  # One is lit for each roll that is left.
            colour = Colour.GOLD + 1 if roll < ROLLS - hand.rolls else Colour.FELT - 2
            stage.box(Box(spot[0] - 9 + 6 * roll, y + 13, 5, 5), colour, radius=1)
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
        _card(stage, board, 1)
        _line(stage, Player(1), board, 0, 1, hand.card, hand.faces, hand.cursor)
    aids.caption(stage, _.text(teaching.MOTTOES[view.page]))

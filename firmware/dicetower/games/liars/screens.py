"""The pictures of a round."""

from pathlib import Path

from dicetower.games.liars import views
from dicetower.games.liars.bids import WILD, Bid
from dicetower.kit.drawing.canvas import ACROSS, Canvas, Span, draws
from dicetower.kit.drawing.font import LARGE, SMALL, line
from dicetower.kit.drawing.parts import (
    BESIDE_PICTURE,
    button_labels,
    large_if_it_fits,
    name_among,
    player_name,
    players_strip,
    rule,
    with_names,
)
from dicetower.kit.drawing.picture import Sprite
from dicetower.kit.drawing.pips import pip_die
from dicetower.kit.drawing.shapes import slab
from dicetower.kit.drawing.sheets import sprite
from dicetower.kit.seats import USUAL_SEATS
from dicetower.kit.turns import after

ART = Path(__file__).with_name("art")

_RATTLE = ((0, 0), (2, -2), (4, 0), (2, 2))
_NOSE_TIP = (29, 17)  # in the picture of the face


def art(name: str) -> Sprite:
    return sprite("marks", name, ART)


def draw_bid(canvas: Canvas, bid: Bid, y: int, span: Span = ACROSS, is_large: bool = True) -> None:
    """Write a bid as a number and a die, whose top is at y."""
    font, size = (LARGE, 17) if is_large else (SMALL, 11)
    number, times = line(str(bid.quantity), font).width, art("times")
    x = (span[0] + span[1] - number - times.width - size - 6) // 2
    canvas.write(str(bid.quantity), y + 2, (x, x + number), font)
    canvas.draw(times, x + number + 3, y + (size - times.height) // 2)
    canvas.draw(pip_die(bid.face, size), x + number + times.width + 6, y)


def draw_hand(canvas: Canvas, hand: views.Hand, x: int, y: int, face: int | None = None) -> None:
    """With a face, only the dice that count as it are lit."""
    for place, die in enumerate(hand):
        canvas.draw(pip_die(die, 15, face is None or die in (face, WILD)), x + 17 * place, y)


def draw_liar(canvas: Canvas, x: int, y: int, nose: int) -> None:
    canvas.draw(art("face"), x, y)
    canvas.draw(slab(nose + 3, 3, 1), x + _NOSE_TIP[0] - 3, y + _NOSE_TIP[1])


@draws(views.Shaking)
def shaking(canvas: Canvas, view: views.Shaking) -> None:
    _ = canvas.gettext
    x, y = _RATTLE[view.frame // 2 % len(_RATTLE)] if view.frame < 24 else (2, 6)
    canvas.draw(art("beaker"), 3 + x, 11 + y)
    canvas.draw(slab(42, 1), 0, 53)
    canvas.write(_("Round {number}").format(number=view.round_number), 9, BESIDE_PICTURE)
    large_if_it_fits(canvas, _("{total} dice").format(total=view.total), 24, BESIDE_PICTURE)
    canvas.write(_("Ones are wild"), 46, BESIDE_PICTURE)


@draws(views.TowerBidding)
def tower_bidding(canvas: Canvas, view: views.TowerBidding) -> None:
    _ = canvas.gettext
    dice, wide = dict(view.dice), (0, 100)
    if view.bid and view.bidder:
        canvas.write(with_names(canvas, _("Bid by {names}:"), [view.bidder], wide), 2, wide)
        draw_bid(canvas, view.bid, 15, wide)
    else:
        canvas.write(_("The first bid:"), 2, wide)
        large_if_it_fits(canvas, player_name(canvas, view.turn), 17, wide)
    canvas.paragraph(_("{total} dice").format(total=sum(dice.values())), 2, 2, (100, 128))
    if view.seconds_left is not None:
        canvas.write(f"⏳{view.seconds_left}", 25, (100, 128))
    turn, blanks = view.turn.seat, [""] * len(view.players)
    following = after(turn, [seat for seat in dice if dice[seat]])
    focus = ((view.bidder or view.turn).seat, turn, following)
    for seat, (left, right) in players_strip(canvas, view.players, True, blanks, focus).items():
        held, pitch = dice.get(seat, 0), 3 if 4 < len(view.players) <= len(USUAL_SEATS) else 5
        for place in range(held):
            x = (left + right + 1 - pitch * held) // 2 + pitch * place
            canvas.draw(slab(pitch - 1, 4), x, 59)
        if seat == turn:
            canvas.write("▼", 36, (left, right))


@draws(views.PadBidding)
def pad_bidding(canvas: Canvas, view: views.PadBidding) -> None:
    _ = canvas.gettext
    draw_hand(canvas, view.hand, 0, 0)
    is_late = view.seconds_left is not None
    corner = f"⏳{view.seconds_left}" if is_late else _("of {total}").format(total=view.total)
    canvas.write(corner, 4, (86, 128))
    rule(canvas, 17)
    if view.is_my_turn:
        _my_turn(canvas, view)
        return
    if view.bid and view.bidder:
        canvas.write(with_names(canvas, _("Bid by {names}:"), [view.bidder]), 21)
        draw_bid(canvas, view.bid, 32)
    else:
        canvas.write(_("Hide your dice!"), 31)
    canvas.write(with_names(canvas, _("{names} to play"), [view.turn]), 54)


def _my_turn(canvas: Canvas, view: views.PadBidding) -> None:
    _ = canvas.gettext
    if view.bid and view.bidder:
        canvas.write(with_names(canvas, _("Bid by {names}:"), [view.bidder], (0, 90)), 21, (0, 90))
        draw_bid(canvas, view.bid, 19, (90, 128), is_large=False)
    else:
        canvas.write(_("You bid first"), 21)
    if view.offer:
        draw_bid(canvas, view.offer, 34, (0, 60))
        canvas.write(_("Roll: bid"), 39, (58, 128))
    else:
        canvas.write(_("No higher bid"), 39)
    less, more = ("◀ " + _("less"), _("more") + " ▶") if view.offer else ("", "")
    button_labels(canvas, less, _("Liar!") if view.bid else "", more)


@draws(views.Calling)
def calling(canvas: Canvas, view: views.Calling) -> None:
    _ = canvas.gettext
    beside = (40, 128)
    draw_liar(canvas, 0, 14, 2 + view.frame // 3 % 2)
    canvas.write(with_names(canvas, _("{names} calls"), [view.player]), 2)
    large_if_it_fits(canvas, _("Liar!"), 19, beside)
    draw_bid(canvas, view.bid, 41, beside)


@draws(views.Counting)
def counting(canvas: Canvas, view: views.Counting) -> None:
    _ = canvas.gettext
    # More than six hands have two dice at most, and lie in two columns.
    columns = 1 if len(view.hands) <= len(USUAL_SEATS) else 2
    rows, edge = -(-len(view.hands) // columns), 78 if columns == 1 else 89
    pitch, width = 11 if rows > 4 else 14, 23 if columns == 1 else 22
    top, lit = (64 - pitch * (rows - 1) - 9) // 2, 0
    for number, (player, hand) in enumerate(view.hands):
        x, y = width + number // rows * 44, top + number % rows * pitch
        name = name_among(player, (each for each, _hand in view.hands), width - columns + 1)
        _name_a_hand(canvas, name, x, y)
        for place, die in enumerate(hand):
            is_lit = die in (view.bid.face, WILD) and lit < view.counted
            lit += is_lit
            canvas.draw(pip_die(die, 9, is_lit), x + 4 - columns + 10 * place, y)
    beside = (edge + 2, 128)
    canvas.draw(slab(1, 64), edge, 0)
    draw_bid(canvas, view.bid, 2, beside, is_large=False)
    canvas.headline(str(view.counted), 24, beside)
    if view.is_done:
        canvas.write(_("False!") if view.counted < view.bid.quantity else _("True!"), 50, beside)


def _name_a_hand(canvas: Canvas, name: str, x: int, y: int) -> None:
    """Set it flush right, and let the screen's edge clip an accent or a tail, as six rows must."""
    canvas.draw(words := line(name), x - words.width, y + 1 - SMALL.accent)


@draws(views.Losing)
def losing(canvas: Canvas, view: views.Losing) -> None:
    _ = canvas.gettext
    words = _("{names} loses a die") if view.dice_left else _("{names} is out")
    canvas.write(with_names(canvas, words, [view.player]), 2)
    if view.was_a_lie:
        draw_liar(canvas, 4, 13, min(3 * view.frame, 90))
    else:
        canvas.draw(art("face-sorry"), 4, 13)
        canvas.write(_("It was true!"), 24, (38, 128))
    for place in range(view.dice_left):
        canvas.draw(art("hidden-die"), 46 + 15 * place, 40)
    drop = max(view.frame - 15, 0) ** 2 // 12
    canvas.draw(art("lost-die"), 46 + 15 * view.dice_left, 40 + min(drop, 24))

"""The pictures of a round."""

from pathlib import Path

from dicetower.games.yacht import views
from dicetower.games.yacht.boxes import DICE, NAMES, ROLLS, ROUNDS, YACHT, open_boxes, scores
from dicetower.games.yacht.views import Hand, Step
from dicetower.kit.drawing import parts
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.picture import Sprite
from dicetower.kit.drawing.pips import pip_die
from dicetower.kit.drawing.shapes import outline, slab
from dicetower.kit.drawing.sheets import sprite

ART = Path(__file__).with_name("art")

_BESIDE_BOAT = (28, 128)


def art(name: str) -> Sprite:
    return sprite("marks", name, ART)


def dice(canvas: Canvas, hand: Hand, y: int, frame: int = 0) -> None:
    """Draw the dice, with a lock under each that is held, and the cursor."""
    for die, face in enumerate(hand.faces):
        x = 2 + 21 * die
        if face:
            canvas.draw(pip_die(face, 17), x, y)
        elif hand.rolls:  # These faces say nothing of the roll.
            canvas.draw(pip_die((frame + 2 * die) * 5 % 6 + 1, 17, False), x, y + (frame + die) % 2)
        else:
            canvas.draw(outline(17, 17), x, y)
        if hand.held[die]:
            canvas.draw(art("lock"), x + 5, y + 20)
    if hand.step is Step.HOLD and not hand.is_rolling:
        canvas.draw(art("card"), 107, y)
        canvas.draw(outline(21, 31), 21 * hand.cursor, y - 2)


def _card(canvas: Canvas, hand: Hand) -> None:
    """List the open boxes round the cursor, with what each would give."""
    unfilled = open_boxes(hand.card)
    first = max(min(unfilled.index(hand.cursor) - 1, len(unfilled) - 3), 0)
    for row, box in enumerate(unfilled[first : first + 3]):
        y, points = 11 + 10 * row, line(f"+{scores(hand.faces)[box]}")
        put = canvas.erase if box == hand.cursor else canvas.draw
        if box == hand.cursor:
            canvas.draw(slab(128, 10, 1), 0, y + 1)
            put(line("◀"), 2, y)
            put(line("▶"), 126 - line("▶").width, y)
        put(line(canvas.translate(NAMES[box])), 11, y)
        put(points, 117 - points.width, y)


@draws(views.PadYacht)
def pad(canvas: Canvas, view: views.PadYacht) -> None:
    _, hand, mine = canvas.gettext, view.hand, view.player.cards_won
    is_late = view.seconds_left is not None
    canvas.write(
        f"⏳{view.seconds_left}" if is_late else f"{view.round_number}/{ROUNDS}", 1, (0, 32)
    )
    canvas.write(parts.cards_won(view.player), 1, (96, 128))
    if hand.step in (Step.ROLL, Step.HOLD) or hand.is_rolling:
        canvas.write(f"⚂ {hand.rolls}/{ROLLS}", 1)
        dice(canvas, hand, 12, view.frame)
    else:
        for die, face in enumerate(hand.faces):
            canvas.draw(pip_die(face, 9), 38 + 11 * die, 0)
        if hand.step is Step.PICK:
            _card(canvas, hand)
        else:
            points = scores(hand.faces)[hand.cursor]
            canvas.write(canvas.translate(NAMES[hand.cursor]), 13)
            canvas.headline(f"+{points}" + "?" * (hand.step is Step.CONFIRM), 25)
            for x in (4, 100) if points and hand.cursor == YACHT else ():
                canvas.draw(art("icon"), x, 15)
    if view.player.bot:
        hints = parts.player_name(canvas, view.player), _("Roll: take over")
    elif hand.step is Step.DONE:
        standing = _("You {mine}, best rival {theirs}").format(mine=mine, theirs=view.best_rival)
        hints = _("Box filled"), "" if view.best_rival is None else standing
    else:
        hints = _hints(canvas, hand)
    parts.choices(canvas, *hints)


def _hints(canvas: Canvas, hand: Hand) -> tuple[str, str]:
    _ = canvas.gettext
    if hand.is_rolling:
        return "", ""
    if hand.step is Step.ROLL:
        return _("Your turn"), _("Roll: throw the dice")
    if hand.step is Step.CONFIRM:
        return _("Depot: not this box"), _("Roll: fill it")
    if hand.step is Step.PICK:
        return _("Depot: this box"), _("Roll: back to the dice") if hand.rolls < ROLLS else ""
    roll = _("Roll: score card") if all(hand.held) else _("Roll: throw the dice")
    if hand.cursor == DICE:
        return _("Depot: score card"), roll
    return _("◀ Depot: let go ▶") if hand.held[hand.cursor] else _("◀ Depot: hold ▶"), roll


@draws(views.TowerYacht)
def tower(canvas: Canvas, view: views.TowerYacht) -> None:
    _ = canvas.gettext
    canvas.draw(art("icon"), 2, 3)
    canvas.write(_("Round"), 1, _BESIDE_BOAT)
    canvas.headline(f"{view.round_number}/{ROUNDS}", 13, _BESIDE_BOAT)
    if view.seconds_left is not None:
        canvas.write(f"⏳{view.seconds_left}", 1, (108, 128))
    seats, words = (view.thinking, "⏳ {names}") if view.thinking else (view.sailors, "{names} +50")
    named = [player for player in view.players if player.seat in seats]
    if len(view.thinking) > 4:
        canvas.write(_("Still thinking: {count}").format(count=len(named)), 33)
    elif named:
        canvas.write(parts.with_names(canvas, words, named), 33)
    parts.players_strip(canvas, view.players)

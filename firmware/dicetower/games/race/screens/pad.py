"""A pad before and after the race itself."""

from dicetower.games.race.screens.dice import card_side, yellow_die
from dicetower.games.race.screens.marks import race_mark
from dicetower.games.race.views import PadAward, PadCountdown, PadStop, PadTieBreak
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.dice import charm, die
from dicetower.kit.drawing.parts import (
    BESIDE_ICON,
    OVER_BUTTONS,
    button_labels,
    cards_won,
    mark,
    name_them,
    player_name,
    players_strip,
    rule,
    with_names,
)
from dicetower.kit.drawing.shapes import outline
from dicetower.rules.house import MOST_BOXED_PLAYERS


@draws(PadCountdown)
def countdown(canvas: Canvas, view: PadCountdown) -> None:
    _ = canvas.gettext
    if view.count is not None:
        canvas.headline(str(view.count), 0)
    elif view.player.bot:
        canvas.write(_("Roll: take over"), 4, (20, 128))
    else:
        canvas.write(_("Tie-break") if view.is_tie_break else _("Learn your card"), 4, (20, 108))
    canvas.write(cards_won(view.player), 4, (0, 19))
    left, middle, right = OVER_BUTTONS
    canvas.centre(yellow_die(view.lucky, 30) if view.lucky else die(None, 30), 17, middle)
    for side, span in zip(view.card, (left, right), strict=True):
        canvas.centre(card_side(side, view.lucky, 26), 21, span)
    if view.allowance:
        dice, delay_ms = view.allowance
        whole, tenths = divmod(delay_ms // 100, 10)
        delay = "  " + _("⏳+{whole}.{tenths} s").format(whole=whole, tenths=tenths)
        canvas.write(_("Levelled:") + f"  ⚂{dice}{delay if delay_ms else ''}", 55)
        return
    button_labels(
        canvas,
        _("out") if view.card.left is view.lucky else "◀ " + _("left"),
        "▲ " + _("depot"),
        _("out") if view.card.right is view.lucky else _("right") + " ▶",
    )


@draws(PadStop)
def stop(canvas: Canvas, view: PadStop) -> None:
    _ = canvas.gettext
    canvas.centre(outline(92, 28, corner=6, weight=2), 0)
    canvas.headline(_("STOP!"), 7, (22, 106))
    canvas.write(cards_won(view.player), 11, (0, 18))
    if view.stopper.seat == view.player.seat:
        canvas.write(_("You were first!"), 34)
    else:
        canvas.write(_("{name} was first").format(name=player_name(canvas, view.stopper)), 34)
    canvas.write(_last_rolls(canvas, view), 53)
    rule(canvas)


def _last_rolls(canvas: Canvas, view: PadStop) -> str:
    _, rolls = canvas.gettext, view.last_rolls
    if not rolls:
        return _("No last rolls")
    if view.stopper.seat == view.player.seat:
        if not view.has_last_rolls:
            return _("No dice are left")
        words = _("The others roll {rolls} times") if rolls > 1 else _("The others roll once")
    elif not view.has_last_rolls:
        return _("Yours are gone too!")
    else:
        words = _("{rolls} last rolls for you") if rolls > 1 else _("One last roll for you")
    return words.format(rolls=rolls)


@draws(PadAward)
def award(canvas: Canvas, view: PadAward) -> None:
    _ = canvas.gettext
    winners = [player for player in view.players if player.seat in view.winners]
    if view.won:
        canvas.draw(outline(40, 26), 1, 3)
        canvas.draw(charm(view.card.left, 16), 4, 8)
        canvas.draw(charm(view.card.right, 16), 22, 8)
        others = [player for player in winners if player.seat != view.player.seat]
        canvas.headline(_("Yes!"), 2, BESIDE_ICON)
        for index, x in enumerate((43, 120)):
            canvas.draw(mark(f"spark-{(view.frame // 5 + index) % 3}"), x, 2 + 8 * index)
        words = _("Also: {names}") if others else _("You win the card")
        canvas.write(with_names(canvas, words, others, BESIDE_ICON), 22, BESIDE_ICON)
    else:
        canvas.draw(race_mark("big-card"), 8, 0)
        canvas.write(_("A card for"), 2, BESIDE_ICON)
        name_them(canvas, winners, top=14, rows=1)
    canvas.write(_news(canvas, view), 34)
    players_strip(canvas, view.players, focus=[view.player.seat])


def _news(canvas: Canvas, view: PadAward) -> str:
    _ = canvas.gettext
    if view.is_last:
        return _("That was the last round")
    if view.tied:
        tied = [player for player in view.players if player.seat in view.tied]
        return with_names(canvas, _("Tie-break: {names}"), tied)
    if nearly := [player for player in view.players if player.cards_won + 1 == view.goal]:
        return with_names(canvas, _("1 card to go: {names}"), nearly)
    return _("You draw a new card") if view.won else _("You keep your card")


@draws(PadTieBreak)
def tie_break(canvas: Canvas, view: PadTieBreak) -> None:
    canvas.headline(canvas.gettext("Tie-break"), 6)
    canvas.write(canvas.gettext("The first to finish wins"), 29)
    players_strip(canvas, view.tied, cards=len(view.tied) <= MOST_BOXED_PLAYERS)

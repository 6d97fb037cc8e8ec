"""A pad in a pause and after a game."""

from dicetower.console.views import (
    Dark,
    PadHidden,
    PadPaused,
    PadResult,
    PadWatching,
    Secret,
)
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.dice import CHARM_NAMES, charm
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.parts import (
    BESIDE_ICON,
    cards_won,
    choices,
    large_if_it_fits,
    mark,
    name_them,
    player_name,
    rule,
    seat_name,
    trophy,
    with_names,
)
from dicetower.kit.drawing.picture import WIDTH
from dicetower.kit.drawing.shapes import outline, slab
from dicetower.kit.names import short_forms


@draws(Dark)
def dark(canvas: Canvas, view: Dark) -> None:
    pass


def join_as(canvas: Canvas, name: str) -> str:
    """Say whom `roll` would seat, in as many words as there is room for."""
    _ = canvas.gettext
    ways = (_("Roll: join as {name}"), _("Roll: {name}"))
    lines = [words.format(name=short_forms([name])[0]) for words in ways]
    return next((each for each in lines if line(each).width <= WIDTH), lines[-1])


@draws(PadWatching)
def watching(canvas: Canvas, view: PadWatching) -> None:
    canvas.write(seat_name(canvas, view.seat), 4)
    for index, each in enumerate(CHARM_NAMES):
        canvas.draw(charm(each, 16), 3 + index * 21, 18)
    canvas.write(canvas.gettext("A game is on"), 42)
    canvas.write(canvas.gettext("Join the next one!"), 53)


@draws(PadResult)
def result(canvas: Canvas, view: PadResult) -> None:
    _ = canvas.gettext
    if view.page:
        canvas.show(view.page)
        return
    others = [player for player in view.winners if player.seat != view.player.seat]
    if view.place == 1:
        trophy(canvas, view.frame)
        canvas.headline(_("You win!"), 3, BESIDE_ICON)
        if others:
            canvas.write(
                with_names(canvas, _("Also: {names}"), others, BESIDE_ICON), 26, BESIDE_ICON
            )
        else:
            canvas.headline(cards_won(view.player), 24, BESIDE_ICON)
    elif not view.winners:
        canvas.write(_("Everyone loses"), 10)
        canvas.write(_("You: {cards}").format(cards=cards_won(view.player)), 26)
    else:
        canvas.draw(mark("medal"), 6, 1)
        canvas.headline(str(view.place), 18, (10, 30))
        canvas.write(_("The winner") if len(others) == 1 else _("The winners"), 2, BESIDE_ICON)
        name_them(canvas, others, top=14, rows=1)
        canvas.write(_("You: {cards}").format(cards=cards_won(view.player)), 32, BESIDE_ICON)
    start, close = _("Start: rematch"), _("Roll: lobby")
    if view.is_mix:
        start = _("Start: next game")
        close = _("Roll: leave") if view.offers_to_leave else _("Depot: lobby")
    choices(canvas, start, close if view.may_close else "")


@draws(PadPaused)
def paused(canvas: Canvas, view: PadPaused) -> None:
    _ = canvas.gettext
    canvas.draw(mark("pause"), 6, 8)
    name = view.taker.name if view.taker else ""
    large_if_it_fits(canvas, name or _("Pause"), 7, BESIDE_ICON)
    may_pick = view.taker and view.has_menu and not view.is_next
    canvas.write("◀ " + _("name") if may_pick else cards_won(view.player), 30, BESIDE_ICON)
    last_line = _("Depot: menu") if view.has_menu else ""
    if view.taker and not view.is_next:
        last_line = _("Roll: that’s me") if name else _("Roll: take over")
    choices(canvas, _("Start: play on"), last_line)


@draws(PadHidden)
def hidden(canvas: Canvas, view: PadHidden) -> None:
    _ = canvas.gettext
    canvas.draw(mark("robot"), 5, 8)
    canvas.write(player_name(canvas, view.player), 8, BESIDE_ICON)
    canvas.headline(_("Secret"), 21, BESIDE_ICON)
    rule(canvas, 50)
    canvas.write(_take_over(canvas, view) or _("No peeking!"), 54)


def _take_over(canvas: Canvas, view: PadHidden) -> str:
    _ = canvas.gettext
    if view.is_next:
        return _("Yours from the next deal")
    if view.taker and view.taker.name:
        return join_as(canvas, view.taker.name)
    return _("Roll: take over") if view.taker else ""


@draws(Secret)
def secret(canvas: Canvas, view: Secret) -> None:
    _ = canvas.gettext
    canvas.draw(outline(15, 20, 4, weight=2), 56, 2)
    canvas.draw(slab(23, 16, 2), 52, 12)
    canvas.erase(slab(3, 7, 1), 62, 16)
    canvas.headline(_("Secret"), 33)
    canvas.write(_("On its own screen"), 53)

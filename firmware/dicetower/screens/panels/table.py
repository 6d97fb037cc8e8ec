"""A pause and a result, on the pads and the tower."""

from collections.abc import Sequence

from dicetower.console import views
from dicetower.kit.panels import Label, Panel, Row, Wording, describes
from dicetower.kit.views import Player, place_of


def join_label(_: Wording, name: str) -> Label:
    return Label(_("Join"), _.name(name) if name else "", is_next=True)


def standings(_: Wording, players: Sequence[Player], you: Player | None = None) -> tuple[Row, ...]:
    return tuple(
        Row(f"{place_of(each, players)}. {_.text(each)}", str(each.cards_won), (), each == you)
        for each in sorted(players, key=lambda each: -each.cards_won)
    )


@describes(views.NextGame)
def next_game(_: Wording, view: views.NextGame) -> Panel:
    then = _("Here is how to play.") if view.has_lessons else _("The next game is about to begin.")
    return Panel(_.text(view.title), (f"{_.text(view.goal)}.", then))


@describes(views.PadWatching)
def watching(_: Wording, view: views.PadWatching) -> Panel:
    return Panel(_("A game is on"), (_("You can join the next one."),))


@describes(views.Secret)
def secret(_: Wording, view: views.Secret) -> Panel:
    return Panel(_("Secret"), (_("Only its own player may see this."),))


@describes(views.PadHidden)
def hidden(_: Wording, view: views.PadHidden) -> Panel:
    return _bots_seat(_, view)


def _bots_seat(_: Wording, view: views.PadHidden | views.PadPaused) -> Panel:
    heading, taker = _("A bot has this seat"), view.taker
    if view.is_next:
        return Panel(heading, (_("It is yours from the next deal."),))
    name = _.name(taker.name) if taker and taker.name else ""
    return Panel(heading, roll=Label(_("Take over"), name, is_next=True) if taker else None)


@describes(views.PadPaused)
def pad_paused(_: Wording, view: views.PadPaused) -> Panel:
    menu = Label(_("Menu")) if view.has_menu and not view.is_onlooker else None
    panel = Panel(_("Paused"), (_("Start carries on."),), depot=menu)
    if not view.player.bot:
        return panel
    bot = _bots_seat(_, view)
    return panel._replace(
        sentences=(f"{bot.heading}.", *bot.sentences),
        left=Label(_("Names")) if bot.roll and view.has_menu else None,
        roll=bot.roll,
    )


@describes(views.TowerPaused)
def tower_paused(_: Wording, view: views.TowerPaused) -> Panel:
    """Those who read this are watching, and may have no `start` of their own."""
    sentences = (_("It goes on when a player presses Start."),)
    return Panel(_("Paused"), sentences, rows=standings(_, view.players))


@describes(views.PadResult)
def pad_result(_: Wording, view: views.PadResult) -> Panel:
    page = _.panel(view.page) if view.page else None
    if page and isinstance(view.page, views.HandOver):
        return page
    depot, roll = None, Label(_("Lobby")) if view.may_close else None
    if view.is_mix and roll:
        depot, roll = roll, Label(_("Join") if view.has_bot else _("Leave"))
    if page and isinstance(view.page, views.LevellingOffer):
        return page._replace(depot=depot, roll=roll)
    has_won = view.place == 1 and not view.player.bot
    heading, sentences = _("You win!") if has_won else _("Game over"), _winners(_, view.winners)
    if view.winners and not (has_won or view.player.bot):
        sentences += (_("Your place: {place}.", place=view.place),)
    rows = standings(_, view.players, view.player)
    spoken = " ".join((heading, *sentences))  # The pages turn for minutes, so they are not spoken.
    if page and not isinstance(view.page, views.TowerStandings):
        sentences, rows = (*sentences, page.heading, *page.sentences), page.rows or rows
    return Panel(heading, sentences, rows=rows, depot=depot, roll=roll, spoken=spoken)


@describes(views.TowerResult)
def tower_result(_: Wording, view: views.TowerResult) -> Panel:
    winners = [player for player in view.players if player.seat in view.winners]
    return Panel(_("Game over"), _winners(_, winners), rows=standings(_, view.players))


def _winners(_: Wording, winners: Sequence[Player]) -> tuple[str, ...]:
    if len(winners) > 1:
        return (_("The winners are {names}.", names=winners),)
    return (_("The winner is {name}.", name=winners) if winners else _("Everyone loses"),)

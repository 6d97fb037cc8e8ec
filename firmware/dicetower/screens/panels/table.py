"""The lobby, a pause and a result, on the pads and the tower."""

from collections.abc import Sequence

from dicetower.console import views
from dicetower.kit.panels import Choice, Label, Panel, Row, Wording, describes
from dicetower.kit.seats import Button
from dicetower.kit.views import Player, place_of


def join_label(_: Wording, name: str) -> Label:
    return Label(_("Join"), _.name(name) if name else "", is_next=True)


def standings(_: Wording, players: Sequence[Player], you: Player | None = None) -> tuple[Row, ...]:
    return tuple(
        Row(f"{place_of(each, players)}. {_.text(each)}", str(each.cards_won), (), each == you)
        for each in sorted(players, key=lambda each: -each.cards_won)
    )


def _line_up(_: Wording, players: Sequence[Player], you: Player | None = None) -> tuple[Row, ...]:
    return tuple(Row(_.text(each), is_marked=each == you) for each in players)


@describes(views.PadLobby)
def pad_lobby(_: Wording, view: views.PadLobby) -> Panel:
    player, game = view.player, view.game
    roll: Label | None = join_label(_, view.name)
    if player and not player.bot:
        heading, roll = _("You’re in!"), Label(_("Leave")) if view.may_leave else None
        if view.may_confirm:
            roll = Label(_("That’s me"), _.text(player))
    else:
        heading = _("A bot has this seat") if player else _("Take your seat")
    if not game:
        return Panel(heading, (_("Game over") + ".",), roll=roll)
    sentences = [f"{_.text(game.title)}.", f"{_.text(game.goal)}."]
    if not game.is_playable:
        sentences.append(_why_not(_))
    if view.handicap:
        sentences.append(_("Your dice are slower: handicap {steps}.", steps=view.handicap))
    return Panel(
        heading,
        tuple(sentences),
        rows=_line_up(_, view.players, player),
        choices=tuple(
            Choice(_.text(title), (Button.RIGHT,) * moves, _("Which game?"), is_current=not moves)
            for title, moves in view.games
        ),
        left=Label(_("Names")) if view.has_shortcuts else None,
        depot=Label(_("Menu"), _("Bots, settings, guests") if view.games else ""),
        right=Label(_("Next game")) if view.has_shortcuts and game.may_change else None,
        roll=roll,
    )


@describes(views.TowerLobby)
def tower_lobby(_: Wording, view: views.TowerLobby) -> Panel:
    if not view.is_playable:
        advice = _why_not(_)
    elif not view.players:
        advice = _("Roll on a free pad joins the next game.")
    elif len(view.players) == 1 and not view.players[0].bot:
        advice = _("Start begins a game with a bot.")
    else:
        advice = _("Start begins the game.")
    title = _.text(view.title or "Dicetower")
    return Panel(title, (f"{_.text(view.goal)}.", advice), rows=_line_up(_, view.players))


def _why_not(_: Wording) -> str:
    return _("These players cannot play it, so the host must choose another game.")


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

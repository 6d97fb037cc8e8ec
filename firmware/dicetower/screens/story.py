"""The evening's story: standings, honours, records, and the game that was left unfinished."""

from dicetower.console.views import (
    Champion,
    EveningQuestion,
    EveningStandings,
    Honour,
    LevellingOffer,
    NewGameQuestion,
    NoRecords,
    PadOffer,
    TowerOffer,
    TowerStandings,
)
from dicetower.kit.drawing.canvas import LINE_PITCH, Canvas, draws
from dicetower.kit.drawing.font import LARGE, SMALL, line
from dicetower.kit.drawing.parts import (
    BESIDE_ICON,
    BESIDE_PICTURE,
    cards_won,
    choices,
    mark,
    name_among,
    name_them,
    player_name,
    players_strip,
    rule,
    trophy,
    with_names,
)
from dicetower.kit.drawing.shapes import slab
from dicetower.kit.views import Player, place_of
from dicetower.screens.people import yes_or_no

_ROWS = 6  # that fit on a screen
_TIGHT_PITCH = 9


@draws(TowerStandings)
def standings(canvas: Canvas, view: TowerStandings) -> None:
    ranked = sorted(view.players, key=lambda player: -player.cards_won)
    if len(ranked) > _ROWS:
        _two_columns(canvas, ranked, view.is_saved)
        return
    top, left = 33 - len(ranked) * LINE_PITCH // 2, 0 if view.is_saved else 17
    extra = _extra_width(ranked, 20)
    for row, player in enumerate(ranked):
        y = top + row * LINE_PITCH
        canvas.write(f"{place_of(player, ranked)}.", y, (left, left + 9))
        name = player_name(canvas, player)
        if extra and line(name).width > 64 - extra:
            name = name_among(player, ranked, 64 - extra)
        canvas.write(name, y, (left + 9, left + 73 - extra))
        canvas.write(cards_won(player, 20), y, (left + 73 - extra, left + 93))
    if view.is_saved:
        canvas.centre(mark("tick"), 11, (96, 128))
        canvas.write(canvas.gettext("Saved"), 44, (94, 128))


def _extra_width(players: list[Player], usual: int) -> int:
    """Long figures, such as -120, take room from the names."""
    return min(max([usual, *(line(str(each.cards_won)).width for each in players)]) - usual, 12)


def _two_columns(canvas: Canvas, ranked: list[Player], is_saved: bool) -> None:
    rows, extra = -(-len(ranked) // 2), _extra_width(ranked, 18)
    have_stars = all(line(cards_won(player)).width <= 18 for player in ranked)
    top = (28 if is_saved else 33) - rows * _TIGHT_PITCH // 2
    for index, player in enumerate(ranked):
        x, y = index // rows * 65, top + index % rows * _TIGHT_PITCH
        canvas.write(str(place_of(player, ranked)), y, (x, x + 12))
        canvas.write(name_among(player, ranked, 30 - extra), y, (x + 13, x + 44 - extra))
        points = cards_won(player) if have_stars else str(player.cards_won)
        canvas.write(points, y, (x + 45 - extra, x + 63))
    canvas.draw(slab(1, rows * _TIGHT_PITCH - 1), 64, top)
    if is_saved:
        canvas.write(canvas.gettext("Saved"), 56)


@draws(EveningStandings)
def evening(canvas: Canvas, view: EveningStandings) -> None:
    _ = canvas.gettext
    top = 33 - len(view.placings) * LINE_PITCH // 2
    for row, (place, player, wins) in enumerate(view.placings):
        y = top + row * LINE_PITCH
        name = player_name(canvas, player)
        canvas.write(f"{place}.", y, (0, 14))
        if line(name).width > 52:
            name = name_among(player, (each.player for each in view.placings), 52)
        canvas.write(name, y, (14, 66))
        canvas.write(f"🏆{wins}", y, (66, 89))
        if view.has_stars:
            canvas.write(cards_won(player, 38), y, (90, 128))
    if view.has_stars:
        return
    canvas.draw(slab(1, 64), 90, 0)
    canvas.write(_("Tonight"), 9, (92, 128))
    canvas.write(str(view.games), 25, (92, 128), LARGE if view.games < 100 else SMALL)
    canvas.write(_("games"), 45, (92, 128))


@draws(Champion)
def champion(canvas: Canvas, view: Champion) -> None:
    _ = canvas.gettext
    if view.page:
        canvas.show(view.page)
        return
    trophy(canvas, view.frame)
    canvas.write(_("Champion") if len(view.players) == 1 else _("Champions"), 2, BESIDE_PICTURE)
    name_them(canvas, view.players, top=14, rows=1)
    wins = _("🏆{wins} of {games}").format(wins=view.wins, games=view.games)
    canvas.write(wins, 32, BESIDE_PICTURE)
    if view.may_choose:
        choices(canvas, _("Start: a new evening"), _("Roll: more games"))
    else:
        rule(canvas, 42)
        canvas.write(_("Thanks for playing!"), 50)


@draws(LevellingOffer)
def levelling_offer(canvas: Canvas, view: LevellingOffer) -> None:
    _ = canvas.gettext
    canvas.write(with_names(canvas, _("No card: {names}"), view.players), 2)
    canvas.headline(_("Levelling?"), 15)
    canvas.write(_("Everyone gets a chance"), 35)
    yes_or_no(canvas, _("no"), _("yes"))


@draws(EveningQuestion)
def evening_question(canvas: Canvas, view: EveningQuestion) -> None:
    _ = canvas.gettext
    canvas.write(_("Still the same evening?"), 4)
    canvas.write(_("Games played: {games}").format(games=view.games), 20)
    canvas.write(with_names(canvas, "🏆 {names}", view.leaders), 32)
    yes_or_no(canvas, _("a new one"), _("go on"), view.may_answer)


@draws(Honour)
def honour(canvas: Canvas, view: Honour) -> None:
    _ = canvas.gettext
    title, figure = canvas.translate(view.title), canvas.translate(view.figure)
    if view.is_record:
        canvas.draw(mark("cup"), 5, 7)
        figure = _("Record") + "  ★  " + figure
    else:
        canvas.draw(mark("medal"), 6, 1)
        canvas.write("★", 22, (10, 30))
    canvas.write(title, 4, (42, 128))
    name_them(canvas, view.players)
    rule(canvas)
    canvas.write(figure, 52)


@draws(NoRecords)
def no_records(canvas: Canvas, view: NoRecords) -> None:
    _ = canvas.gettext
    canvas.draw(mark("cup"), 5, 7)
    canvas.paragraph(_("No records yet"), 12, 2, BESIDE_PICTURE)
    rule(canvas)
    canvas.write(_("Finish a game to set one"), 52)


@draws(TowerOffer)
def tower_offer(canvas: Canvas, view: TowerOffer) -> None:
    _ = canvas.gettext
    canvas.draw(mark("pause"), 6, 8)
    canvas.write(_("Unfinished game"), 2, BESIDE_ICON)
    canvas.write(canvas.translate(view.title), 13, BESIDE_ICON)
    canvas.write(_("Round {number}").format(number=view.round_number), 23, BESIDE_ICON)
    canvas.write(_("Start: play on"), 34, BESIDE_ICON)
    players_strip(canvas, view.players, figures=view.figures)


@draws(PadOffer)
def pad_offer(canvas: Canvas, view: PadOffer) -> None:
    _ = canvas.gettext
    if view.player.name:  # A new game would be joined under it.
        canvas.write(view.player.name, 33)
    canvas.write(_("Unfinished game"), 0 if view.player.name else 5)
    canvas.headline(_("Carry on?"), 12 if view.player.name else 20)
    choices(canvas, _("Start: play on"), _("Roll: a new game"))


@draws(NewGameQuestion)
def new_game_question(canvas: Canvas, view: NewGameQuestion) -> None:
    _ = canvas.gettext
    canvas.headline(_("New game?"), 1)
    canvas.paragraph(_("The unfinished game will be lost."), 21, 2)
    choices(canvas, _("Start: new game") if view.may_agree else "", _("Roll: keep the old one"))

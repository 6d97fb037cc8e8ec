"""The lobby on a pad and on the tower, with the chosen game's card."""

from dicetower.console.views import Item, PadLobby, Shelf, TowerLobby
from dicetower.kit.drawing.canvas import Canvas, draws
from dicetower.kit.drawing.dice import CHARM_NAMES, charm, die
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.parts import (
    BESIDE_ICON,
    large_if_it_fits,
    mark,
    player_name,
    players_strip,
    rule,
    seat_name,
)
from dicetower.kit.drawing.picture import WIDTH
from dicetower.kit.drawing.shapes import outline, slab
from dicetower.kit.panels import Wording
from dicetower.kit.views import Player
from dicetower.screens import boxes
from dicetower.screens.pad import join_as


@draws(PadLobby)
def pad(canvas: Canvas, view: PadLobby) -> None:
    _, player, shelf = canvas.gettext, view.player, view.shelf
    if shelf and view.is_browsing:
        _card(canvas, shelf)
        _buttons(canvas, view, 55)
        return
    if player is None:
        canvas.draw(die(CHARM_NAMES[(view.seat - 1 + view.beat // 2) % len(CHARM_NAMES)], 30), 4, 0)
        canvas.write(view.name or seat_name(canvas, view.seat), 2, BESIDE_ICON)
        canvas.headline(_("Play?"), 13, BESIDE_ICON)
        canvas.write(_("Roll to join"), 55, (10, 118))
        canvas.write("▼", 54 + view.beat % 2 * 2, (0, 10))
        canvas.write("▼", 54 + view.beat % 2 * 2, (118, 128))
    else:
        handicap = f" ⏳+{view.handicap}" if view.handicap else ""
        canvas.draw(mark("robot" if player.bot else "tick"), 5, 1)
        canvas.write(player_name(canvas, player) + handicap, 2, (36, 128))
        canvas.headline(_("Ready!"), 13, (36, 128))
        canvas.write(_prompt(canvas, view, player), 55)
    rule(canvas, 42)
    if shelf:
        canvas.write(_name(canvas, shelf) if view.beat % 6 < 3 else _goal(canvas, shelf), 33)
        _buttons(canvas, view, 45)


def _prompt(canvas: Canvas, view: PadLobby, player: Player) -> str:
    """The hints share a line, and take turns."""
    _ = canvas.gettext
    if player.bot:
        return join_as(canvas, view.name) if view.name else _level(canvas, player.bot)
    if view.beat >= 8 and view.may_leave:
        return _("Roll: leave")
    if view.shelf and (obstacle := view.shelf.chosen.obstacle):
        return canvas.translate(obstacle[1])
    if view.beat >= 4 and (Item.PRACTICE, 0) in view.lessons:
        return _("New? Depot: practice")
    return _("Start: begin")


def _level(canvas: Canvas, bot: str) -> str:
    _ = canvas.gettext
    levels = {"easy": _("Easy bot"), "steady": _("Steady bot"), "quick": _("Quick bot")}
    return levels.get(bot, _("Bot"))


def _buttons(canvas: Canvas, view: PadLobby, y: int) -> None:
    _ = canvas.gettext
    if view.has_shortcuts:
        canvas.write("◀ " + _("name"), y, (0, 40))
    canvas.write(_("menu"), y, (44, 80))
    if view.may_choose:
        canvas.write(_("games ▶"), y, (84, 128))


def _name(canvas: Canvas, shelf: Shelf) -> str:
    """With its variant, if there is room."""
    title = canvas.translate(shelf.chosen.title)
    both = f"{title}: {canvas.translate(shelf.variant)}" if shelf.variant else title
    return both if line(both).width <= WIDTH else title


def _goal(canvas: Canvas, shelf: Shelf) -> str:
    box = shelf.chosen
    return canvas.translate(box.obstacle[0] if box.obstacle else box.goal)


def _lid(canvas: Canvas, shelf: Shelf, second_line: str = "") -> None:
    """Fill the top 25 rows. A long title takes the icon's room."""
    box = shelf.chosen
    title, icon = canvas.translate(box.title), boxes.icon(box)
    span = (icon.width + 1, WIDTH)
    second_line = second_line or boxes.facts(Wording(canvas.language), box)
    if max(line(title).width, line(second_line).width) > span[1] - span[0]:
        span = (0, WIDTH)
    else:
        canvas.draw(icon, 0, (24 - icon.height) // 2)
    large_if_it_fits(canvas, title, 0, span)
    canvas.write(second_line, 18, span)


def _card(canvas: Canvas, shelf: Shelf) -> None:
    """Under the game's facts is the shelf, with a small box for each game."""
    _lid(canvas, shelf)
    if obstacle := shelf.chosen.obstacle:
        lines = [canvas.translate(each) for each in obstacle]
    else:
        lines = [canvas.translate(each) for each in (shelf.variant, shelf.chosen.goal) if each]
    for row, words in enumerate(lines):
        canvas.write(words, 36 - 5 * len(lines) + 10 * row)
    pitch = min(WIDTH // len(shelf.boxes), 10)
    left, width = (WIDTH - pitch * len(shelf.boxes)) // 2 + 1, max(pitch - 2, 1)
    for place, box in enumerate(shelf.boxes):
        small = outline(width, 3, 0) if width > 2 else slab(width, 2)
        sprite = small if box.moves else slab(width, 5)
        canvas.draw(sprite, left + place * pitch, 52 - sprite.height)
    rule(canvas, 52)


@draws(TowerLobby)
def tower(canvas: Canvas, view: TowerLobby) -> None:
    _, shelf = canvas.gettext, view.shelf
    players_strip(canvas, view.players, cards=False)
    if not view.players:
        canvas.headline("Dicetower", 0)
        for index, each in enumerate(CHARM_NAMES):
            hop = 2 if index == view.beat % len(CHARM_NAMES) else 0
            canvas.draw(charm(each, 16), 3 + index * 21, 17 - hop)
        canvas.write(_goal(canvas, shelf) if view.beat < 6 else _name(canvas, shelf), 36)
        canvas.write(_("Roll on a pad to join"), 52)
        return
    _lid(canvas, shelf, canvas.translate(shelf.variant) if shelf.variant and view.beat < 6 else "")
    canvas.write(_goal(canvas, shelf), 27)
    canvas.write(boxes.advice(Wording(canvas.language), view), 36)

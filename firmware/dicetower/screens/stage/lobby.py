"""The lobby: the shelf of games, the one that has been taken down, and the queue."""

from dicetower.console import views
from dicetower.kit.stage import BODY, Box, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.screens import boxes
from dicetower.screens.stage.boards import CHALK, GOLD, large

_LID, _PLANK = 48, 16  # pixels high
_SHELF_HEIGHT, _NOTICE_HEIGHT = 72, 84


def show(stage: Stage, table: views.WholeTable, view: views.TowerLobby, focus: Box) -> None:
    """A notice from the room takes the place of the shelf, and of the game's goal and facts."""
    _, shelf, box = stage.wording, view.shelf, view.shelf.chosen
    top = focus._replace(height=_NOTICE_HEIGHT if table.tv.notice else _SHELF_HEIGHT)
    card = focus._replace(y=top.bottom, height=focus.height - top.height)
    if table.tv.notice:
        stage.part(notice, table.tv.notice, top)
    else:
        stage.part(_shelf, shelf.boxes, top)
    stage.part(_card, shelf, boxes.advice(_, view), card, not table.tv.notice)
    x, y, move = card.x + 58, card.y + 56, None
    if view.chosen_at is not None:
        from_x, from_y = _places(len(shelf.boxes), top)[shelf.boxes.index(box)]
        move = Move(view.chosen_at, 300, from_x - x, from_y + _LID // 2 - y)
    stage.part(_game_box, box, x, y, 2, move)
    if table.tv.notice:
        return
    stage.part(_facts, box, x, card.bottom - 16)
    if table.queue and table.turn % 3:
        stage.part(_queue, table.queue, Box(top.x, top.bottom - 19, top.width, 20))


def _places(count: int, shelf: Box) -> list[tuple[int, int]]:
    """Return the middle of each box. More than six overlap, so that all are still in view."""
    pitch = min((shelf.width - _LID - 22) / max(count - 1, 1), 68)
    left, y = shelf.centre[0] - pitch * (count - 1) / 2 - 1, shelf.bottom - _PLANK - _LID // 2 - 1
    return [(round(left + n * pitch), y) for n in range(count)]


def _shelf(stage: Stage, games: tuple[views.GameBox, ...], box: Box) -> None:
    wood = Colour.WOOD
    stage.box(box._replace(y=box.y - 6, height=box.height), wood, edge=OUTLINE, radius=4)
    stage.box(Box(box.x + 2, box.y - 5, box.width - 4, 1), wood + 2)
    stage.box(Box(box.x + 5, box.y - 1, box.width - 10, box.height - 8), wood - 2, edge=OUTLINE)
    for x in range(box.x + 27, box.right - 10, 22):
        stage.box(Box(x, box.y, 1, box.height - 10), OUTLINE)
    placed = zip(games, _places(len(games), box), strict=True)
    for game, (x, y) in sorted(placed, key=lambda each: not each[0].moves):
        if not game.moves:
            stage.box(Box(x - 28, y - 29, 59, 56), Colour.GOLD + 1, edge=Colour.GOLD - 1, radius=4)
        _game_box(stage, game, x, y)
    plank = Box(box.x - 3, box.bottom - _PLANK, box.width + 6, _PLANK - 2)
    stage.box(plank, wood + 1, edge=OUTLINE, radius=2)
    stage.box(Box(plank.x + 1, plank.y + 1, plank.width - 2, 2), wood + 2)
    stage.box(Box(plank.x + 1, plank.bottom - 3, plank.width - 2, 2), wood)
    for x, y, width in ((14, 5, 46), (84, 8, 28), (250, 6, 38), (306, 8, 44)):
        stage.box(Box(plank.x + x, plank.y + y, width, 1), wood)
    x, y = plank.centre
    stage.box(Box(x - 56, y - 9, 112, 18), Colour.GOLD, edge=Colour.GOLD - 2, radius=3)
    stage.write("Dicetower", x, y, colour=wood - 2, edge=None)


def _game_box(
    stage: Stage, game: views.GameBox, x: int, y: int, scale: int = 1, move: Move | None = None
) -> None:
    """Its side shows on the right. One that this table cannot play has a red tag."""
    half = _LID // 2 * scale + 1
    lid = Box(x - half, y - half, 2 * half, 2 * half)
    stage.box(lid._replace(width=lid.width + 3 * scale), Colour.PAPER - 1, edge=OUTLINE, move=move)
    stage.box(lid, Colour.PAPER, edge=OUTLINE, move=move)
    stage.draw(boxes.picture(game), x, y, scale=scale, move=move)
    if game.obstacle:
        tag = Box(lid.x + 1, lid.bottom - 23, 22, 22)
        stage.oval(tag, Colour.RED - 1, edge=CHALK, move=move)
        stage.write("!", *tag.centre, edge=None, move=move)


def _card(stage: Stage, shelf: views.Shelf, advice: str, card: Box, has_goal: bool) -> None:
    _, box, inside = stage.wording, shelf.chosen, props.board(stage, card, Colour.FELT - 1)
    column = Box(inside.x + 110, inside.y + 3, inside.width - 112, inside.height - 34)
    title = _.text(box.title)
    is_long = BODY.width_of(title) > column.width
    large(stage, title, column._replace(height=44 if is_long else 24))
    y = column.y + (44 if is_long else 24)
    if shelf.variants and not (is_long or box.obstacle):
        _variants(stage, shelf, column._replace(y=y, height=22))
        y += 22
    rest = column._replace(y=y, height=column.bottom - y)
    if box.obstacle or has_goal:
        stage.paragraph(_.text(box.obstacle[0] if box.obstacle else box.goal), rest)
    width = min(BODY.width_of(advice) + 24, column.width)
    button = Box(column.centre[0] - width // 2, column.bottom + 1, width, 24)
    colour = Colour.RED if box.obstacle else Colour.GREEN
    stage.box(button._replace(y=button.y + 3), colour - 2, edge=OUTLINE, radius=8)
    stage.box(button, colour - 1, edge=colour + 1, radius=8)
    stage.write(advice, *button.centre, width=width)


def _variants(stage: Stage, shelf: views.Shelf, row: Box) -> None:
    """In a row, or only the chosen one if they do not fit."""
    tabs = [(stage.wording.text(each.title), not each.moves) for each in shelf.variants]
    if sum(BODY.width_of(words) + 10 for words, _ in tabs) > row.width:
        tabs = [tab for tab in tabs if tab[1]]
    widths = [min(BODY.width_of(words) + 10, row.width) for words, _ in tabs]
    x = row.centre[0] - sum(widths) // 2
    for (words, is_chosen), width in zip(tabs, widths, strict=True):
        tab = row._replace(x=x, width=width)
        if is_chosen:
            stage.box(tab, Colour.PAPER, edge=OUTLINE, radius=5)
        colour = OUTLINE if is_chosen else Colour.STONE + 1
        stage.write(words, *tab.centre, colour=colour, edge=None, width=width)
        x += width


def _facts(stage: Stage, game: views.GameBox, x: int, y: int) -> None:
    """The players are on a corner of the lid, as on a real box, and the length is under it."""
    players = f"♟ {boxes.players(game)}"
    width = BODY.width_of(players) + 8
    tag = Box(x + 48 - width, y - 32, width, 20)
    stage.box(tag, OUTLINE, radius=3)
    stage.write(players, *tag.centre, edge=None)
    if game.minutes:
        stage.write(f"⏳ {boxes.length(stage.wording, game.minutes)}", x + 3, y, width=110)


def _queue(stage: Stage, names: tuple[str, ...], box: Box) -> None:
    """As many names as fit, and a count of the rest."""
    _ = stage.wording
    for shown in range(min(len(names), 6), 0, -1):
        rest = f" +{len(names) - shown}" if shown < len(names) else ""
        listed = ", ".join(name or _("Guest") for name in names[:shown])
        words = f"{_('Waiting list')}  ⏳ {listed}{rest}"
        if BODY.width_of(words) <= box.width - 8 or shown == 1:
            stage.box(box, OUTLINE, radius=8)
            stage.write(words, *box.centre, colour=GOLD, width=box.width)
            return


def notice(stage: Stage, text: str, box: Box) -> None:
    stage.box(box, Colour.GOLD + 2, edge=OUTLINE, radius=3)
    stage.paragraph(text, box.inset(2), colour=OUTLINE, edge=None)

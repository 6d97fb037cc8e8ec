"""The lobby: the shelf of games, the one that has been taken down, and the queue."""

from dicetower.console import views
from dicetower.kit.stage import BODY, Box, Colour, Move, Stage, props
from dicetower.kit.stage.colours import OUTLINE
from dicetower.screens import boxes
from dicetower.screens.stage.boards import CHALK, GOLD, large

_LID, _PLANK = 48, 16  # pixels high
_SHELF_HEIGHT, _NOTICE_HEIGHT, _FOOT = 72, 84, 20


def show(stage: Stage, table: views.WholeTable, view: views.TowerLobby, focus: Box) -> None:
    """A notice from the room takes the place of the shelf, and of the card's last line."""
    _, shelf, box = stage.wording, view.shelf, view.shelf.chosen
    top = focus._replace(height=_NOTICE_HEIGHT if table.tv.notice else _SHELF_HEIGHT)
    card = focus._replace(y=top.bottom, height=focus.height - top.height)
    foot = Box(card.x + 6, card.bottom - 6 - _FOOT, card.width - 12, _FOOT)
    if table.tv.notice:
        stage.part(notice, table.tv.notice, top)
    else:
        stage.part(_shelf, shelf.boxes, top)
    stage.part(_card, shelf, boxes.advice(_, view), card)
    x, y, move = card.x + 58, card.y + 56, None
    if view.chosen_at is not None:
        from_x, from_y = _places(len(shelf.boxes), top)[shelf.boxes.index(box)]
        move = Move(view.chosen_at, 300, from_x - x, from_y + _LID // 2 - y)
    stage.part(_game_box, box, x, y, 2, move)
    if table.tv.notice:
        return
    if table.queue and table.turn % 3:
        stage.part(_queue, table.queue, foot)
    else:
        stage.part(_last_line, boxes.facts(_, box) if box.obstacle else _.text(box.goal), foot)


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


def _card(stage: Stage, shelf: views.Shelf, advice: str, card: Box) -> None:
    _, box, inside = stage.wording, shelf.chosen, props.board(stage, card, Colour.FELT - 1)
    words = Box(inside.x + 110, inside.y + 2, inside.width - 112, 24)
    x, y, title = words.centre[0], words.bottom, _.text(box.title)
    if BODY.width_of(title) > words.width:  # It has two lines, and the facts keep the third.
        words = words._replace(height=44)
    large(stage, title, words)
    if box.obstacle and words.bottom == y:
        stage.paragraph(_.text(box.obstacle[0]), words._replace(y=y, height=44))
    else:
        has_variants = shelf.variants and words.bottom == y
        if has_variants:
            _variants(stage, shelf, words._replace(y=y, height=22))
        is_low = has_variants or words.bottom > y
        stage.write(boxes.facts(_, box), x, y + (33 if is_low else 21), width=words.width)
    width = min(BODY.width_of(advice) + 24, words.width)
    button = Box(x - width // 2, y + 45, width, 24)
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


def _last_line(stage: Stage, words: str, box: Box) -> None:
    stage.write(words, box.centre[0], box.y + 9, width=box.width)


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

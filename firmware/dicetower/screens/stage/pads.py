"""The small screens, enlarged: the dialogs of those who have only the TV, and unstaged games."""

from collections.abc import Sequence

from dicetower.console import views
from dicetower.console.views import WholeTable
from dicetower.kit.seats import TOWER, Seat
from dicetower.kit.stage import BODY, SAFE, WIDTH, Box, Colour, Stage, props
from dicetower.kit.stage.colours import BLACK, OUTLINE
from dicetower.kit.views import Player
from dicetower.screens.stage import bar, code
from dicetower.screens.stage.boards import GOLD, large
from dicetower.screens.wording import menu_words

IN_A_ROW, FILL_THE_STAGE = 2, 4  # so many pads, at twice their size
_ACROSS, _DOWN = 128, 64  # a screen's pixels
_EDGE, _NAME = 4, 22


def with_dialogs(table: WholeTable) -> list[Seat]:
    """Return the seats that have more to see than the whole room has."""
    seats = {seat for seat in table.tv.overlaid if 1 <= seat <= len(table.seats)}
    for seat, view in table.pads.items():
        page = view.page if isinstance(view, views.PadResult) else view
        if isinstance(page, views.HandOver) or (seat in table.dialogs and view != table.tower):
            seats.add(seat)
    return sorted(seats)


def dialogs(stage: Stage, table: WholeTable, seats: Sequence[Seat], right: int) -> None:
    """One alone is as near its player's place as it can be without passing `right`."""
    width, height = _size(2)
    if len(seats) > FILL_THE_STAGE:
        for seat, box in zip(seats, _grid(len(seats), SAFE), strict=True):
            _brief_dialog(stage, table, seat, box.inset(1))
        return
    foot = SAFE.bottom if len(seats) > IN_A_ROW else SAFE.bottom - 24  # The hints are below.
    for n, seat in enumerate(seats):
        x = SAFE.right - width if n % 2 else SAFE.x
        if len(seats) == 1:
            place = bar.places(len(table.seats))[seat - 1]
            x = min(max(place.centre[0] - width // 2, SAFE.x), right - width - _EDGE)
        y = foot - height - n // 2 * (height + _EDGE)
        _pad(stage, _player(table, seat), Box(x, y, width, height), 2)


def _brief_dialog(stage: Stage, table: WholeTable, seat: Seat, box: Box) -> None:
    """There is no room for its screen to be read, so a list shows only the entry that it is at."""
    view = None if seat in table.tv.overlaid else table.pads[seat]
    panel = view and stage.wording.panel(view)
    entry = next((each for each in panel.choices if each.is_current), None) if panel else None
    if not (panel and entry):
        _pad(stage, _player(table, seat), box, 1)
        return
    inside = _frame(stage, _player(table, seat), box)
    above, words = entry.detail, entry.words
    if isinstance(view, views.PadMenu):
        above, words, _verb = menu_words(stage.wording, view)
    elif isinstance(view, views.PadName):
        above = f"{view.name}_"
    stage.paragraph(above, inside._replace(height=40))
    middle = Box(inside.x + 12, inside.y + 40, inside.width - 24, 40)
    large(stage, words, middle)
    for x, arrow in ((inside.x + 6, "◀"), (inside.right - 6, "▶")):
        stage.write(arrow, x, middle.centre[1], colour=GOLD)
    for row, (arrow, label) in enumerate((("▲", panel.depot), ("▼", panel.roll))):
        if label and (y := middle.bottom + 18 + 20 * row) < inside.bottom - 8:
            stage.write(f"{arrow} {label.words}", inside.centre[0], y, width=inside.width)


def enlarged(stage: Stage, table: WholeTable) -> Box | None:
    """Show the tower's screen, and the pads that have none. Return any free corner for the code."""
    seats = list(table.pads)
    stage.part(props.inn)
    if not seats:
        tower(stage, 3 if table.tv.has_code else 4, *SAFE.centre)
    elif len(seats) < FILL_THE_STAGE:
        _beside_the_tower(stage, table, seats)
    else:
        _under_the_tower(stage, table, seats)
    return None if len(seats) == FILL_THE_STAGE - 1 or len(seats) > 8 else code.CORNER


def _beside_the_tower(stage: Stage, table: WholeTable, seats: Sequence[Seat]) -> None:
    width, height = _size(2)
    low, right = SAFE.bottom - height, SAFE.right - width
    first = (WIDTH - width) // 2 if len(seats) == 1 else SAFE.x
    tower(stage, 2, SAFE.x + width // 2 + 4 if len(seats) == 3 else WIDTH // 2, SAFE.y + 78)
    for seat, (x, y) in zip(seats, ((first, low), (right, low), (right, SAFE.y)), strict=False):
        _pad(stage, _player(table, seat), Box(x, y, width, height), 2)


def _under_the_tower(stage: Stage, table: WholeTable, seats: Sequence[Seat]) -> None:
    """Four pads and the tower do not fit at twice their size. Three rows share their edges."""
    (width, height), rows = _size(1), -(-len(seats) // 4)
    across, pitch = -(-len(seats) // rows), height if rows < 3 else height - 5
    tower(stage, *((2, WIDTH // 2, SAFE.y + 70) if rows < 3 else (1, WIDTH // 2, SAFE.y + 32)))
    for n, seat in enumerate(seats):
        x = (WIDTH - across * (width + 8)) // 2 + n % across * (width + 8) + 4
        y = SAFE.bottom - height - (rows - 1 - n // across) * pitch
        _pad(stage, _player(table, seat), Box(x, y, width, height), 1)


def tower(stage: Stage, scale: int, x: int, y: int) -> None:
    width, height = _ACROSS * scale, _DOWN * scale
    glass = Box(x - width // 2, y - height // 2, width, height)
    props.board(stage, glass.inset(-8), Colour.INK - 1)
    stage.screen(TOWER, x, y, scale=scale, colour=Colour.GOLD + 2)


def _size(scale: int) -> tuple[int, int]:
    return _ACROSS * scale + 2 * _EDGE, _DOWN * scale + _EDGE + _NAME


def _grid(count: int, area: Box) -> list[Box]:
    across = 3 if count <= 9 else 4
    width, height = area.width // across, area.height // -(-count // across)
    return [
        Box(area.x + n % across * width, area.y + n // across * height, width, height)
        for n in range(count)
    ]


def _player(table: WholeTable, seat: Seat) -> Player:
    player = table.players.get(seat)
    return player if player and not player.bot else table.seats[seat - 1].player


def _pad(stage: Stage, player: Player, box: Box, scale: int) -> None:
    stage.screen(player.seat, *_frame(stage, player, box).centre, scale=scale)


def _frame(stage: Stage, player: Player, box: Box) -> Box:
    """Draw a case in a player's colour, with their name at its foot, and return its glass."""
    glass = Box(box.x + _EDGE, box.y + _EDGE, box.width - 2 * _EDGE, box.height - _EDGE - _NAME)
    stage.box(box, props.plate_colour(player.seat), edge=OUTLINE, radius=5)
    stage.box(glass.inset(-1), BLACK)
    name, (x, y) = stage.wording.text(player), (box.centre[0] + 12, box.bottom - _NAME // 2)
    props.avatar(stage, player, x - BODY.width_of(name) // 2 - 14, y, size=20)
    stage.write(name, x, y, colour=OUTLINE, edge=None)
    return glass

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
        stage.box(SAFE, Colour.WOOD - 2, radius=6)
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
    above = f"{view.name}_" if isinstance(view, views.PadName) else entry.detail
    half = inside._replace(height=inside.height // 2)
    stage.paragraph(above, half)
    large(stage, entry.words, Box(half.x + 12, half.bottom, half.width - 24, half.height))
    for x, arrow in ((half.x + 6, "◀"), (half.right - 6, "▶")):
        stage.write(arrow, x, half.bottom + half.height // 2, colour=GOLD)


def enlarged(stage: Stage, table: WholeTable) -> Box | None:
    """Show the tower's screen, and the pads that have none. Return any free corner for the code."""
    seats = list(table.pads)
    stage.part(props.inn)
    if not seats:
        tower(stage, 3 if table.tv.has_code else 4, *SAFE.centre)
        return code.CORNER
    if len(seats) > 3:
        tower(
            stage, 2 if len(seats) <= 8 else 1, WIDTH // 2, SAFE.y + (72 if len(seats) <= 8 else 40)
        )
        width, height = _size(1)
        rows = -(-len(seats) // 4)
        across = -(-len(seats) // rows)
        for n, seat in enumerate(seats):
            x = (WIDTH - across * 144) // 2 + n % across * 144 + 4
            y = SAFE.bottom - (rows - n // across) * (height - 2) - 2
            _pad(stage, _player(table, seat), Box(x, y, width, height), 1)
        return code.CORNER
    width, height = _size(2)
    tower(stage, 2, SAFE.x + width // 2 + 4 if len(seats) == 3 else WIDTH // 2, SAFE.y + 78)
    low, right = SAFE.bottom - height, SAFE.right - width
    corners = {1: [((WIDTH - width) // 2, low)], 2: [(SAFE.x, low), (right, low)]}
    for seat, (x, y) in zip(
        seats, corners.get(len(seats)) or [*corners[2], (right, SAFE.y)], strict=True
    ):
        _pad(stage, _player(table, seat), Box(x, y, width, height), 2)
    return code.CORNER if len(seats) < 3 else None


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

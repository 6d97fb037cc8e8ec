"""The small screens, enlarged: the dialogs of those who have only the TV, and unstaged games."""

from collections.abc import Sequence

from dicetower.console import views
from dicetower.console.views import WholeTable
from dicetower.kit.seats import TOWER, Seat
from dicetower.kit.stage import SAFE, WIDTH, Box, Colour, Stage, props
from dicetower.kit.views import Player, View
from dicetower.screens.stage import bar, cards, code
from dicetower.screens.stage.cards import EDGE, NAME

IN_A_ROW, FILL_THE_STAGE = 2, 4  # so many pads, at twice their size
_ACROSS, _DOWN = 128, 64  # a screen's pixels


def with_dialogs(table: WholeTable) -> list[Seat]:
    """Return the seats that have more to see than the whole room has."""
    seats = {seat for seat in table.tv.overlaid if 1 <= seat <= len(table.seats)}
    for seat, view in table.pads.items():
        if isinstance(_page(view), views.HandOver) or (
            seat in table.dialogs and view != table.tower
        ):
            seats.add(seat)
    return sorted(seats)


def spare_the_poster(table: WholeTable, seats: Sequence[Seat]) -> bool:
    return len(seats) < IN_A_ROW + all(_is_list(table, seat) for seat in seats)


def dialogs(stage: Stage, table: WholeTable, seats: Sequence[Seat], has_poster: bool) -> None:
    """One or two lists lie along the bar, each at its player's end if it can, and hide no more."""
    if len(seats) > FILL_THE_STAGE:
        for seat, box in zip(seats, _grid(len(seats), SAFE), strict=True):
            _dialog(stage, table, seat, box.inset(1), 1)
        return
    foot = SAFE.bottom if len(seats) > IN_A_ROW else SAFE.bottom - 24  # The hints are below.
    for n, seat in enumerate(seats):
        is_list, (width, height) = _is_list(table, seat), _size(2)
        if is_list:
            width = SAFE.width // 2
            height = height if len(seats) > IN_A_ROW else foot - bar.TOP
        is_right = n % 2 == 1
        if len(seats) == 1 and (is_list or not has_poster):
            is_right = bar.places(len(table.seats))[seat - 1].x >= WIDTH // 2
        x, y = SAFE.right - width if is_right else SAFE.x, foot - height - n // 2 * (height + EDGE)
        _dialog(stage, table, seat, Box(x, y, width, height), 2)


def _is_list(table: WholeTable, seat: Seat) -> bool:
    return seat not in table.tv.overlaid and isinstance(_page(table.pads[seat]), cards.KINDS)


def _page(view: View | None) -> View | None:
    return view.page if isinstance(view, views.PadResult) else view


def _dialog(stage: Stage, table: WholeTable, seat: Seat, box: Box, scale: int) -> None:
    if (view := _page(table.pads.get(seat))) and _is_list(table, seat):
        stage.part(cards.show, _player(table, seat), view, box)
    else:
        _pad(stage, _player(table, seat), box, scale)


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
    return _ACROSS * scale + 2 * EDGE, _DOWN * scale + EDGE + NAME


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
    stage.screen(player.seat, *cards.frame(stage, player, box).centre, scale=scale)

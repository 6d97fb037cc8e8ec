"""The line at the foot of the stage, which says what the buttons do."""

from collections.abc import Iterator, Sequence

from dicetower.console import views
from dicetower.kit.panels import Wording
from dicetower.kit.seats import Button
from dicetower.kit.stage import BODY, SAFE, WIDTH, Box, Colour, Stage
from dicetower.kit.stage.colours import OUTLINE
from dicetower.kit.stage.stage import LINE_PITCH
from dicetower.kit.views import View
from dicetower.screens.stage.boards import GOLD

_DIAMOND = {Button.LEFT: (0, 1), Button.DEPOT: (1, 0), Button.RIGHT: (2, 1), Button.ROLL: (1, 2)}
_ICON, _GAP = 22, 16

Hint = tuple[Button | None, str]


def show(stage: Stage, table: views.WholeTable, view: View) -> None:
    """Say what `start` does, and the buttons of those with no screen. More lines take turns."""
    _ = stage.wording
    own = buttons(_, table)
    if table.start and not isinstance(view, views.TowerLobby):  # Its card says that.
        own.insert(0, (None, _("Start: {action}", action=table.start)))
    lines = _lines([*_waiting(_, table), *own])
    if isinstance(view, views.TowerLobby) or (table.phase == "lobby" and not table.has_pads):
        lines += _lobby_lines(_, table)
        lines = [lines[table.turn % len(lines)]] if lines else []
    for row, line in enumerate(reversed(lines)):
        stage.part(strip, line, SAFE.bottom - 11 - row * (LINE_PITCH + 2))


def buttons(_: Wording, table: views.WholeTable) -> list[Hint]:
    """A pad that has a dialog of its own on the TV is left out, since that names its buttons."""
    panels = [
        _.panel(view)
        for seat, view in table.pads.items()
        if view and (seat not in table.dialogs or view == table.tower)
    ]
    found: list[Hint] = []
    for button in _DIAMOND:
        labels = (panel.label(button) for panel in panels if not panel.shows_frame)
        if words := dict.fromkeys(label.words for label in labels if label):
            found.append((button, " / ".join(words)))
    return found


def _waiting(_: Wording, table: views.WholeTable) -> Iterator[Hint]:
    """Tell those who have just pressed to get into a game that it has worked."""
    for view in table.pads.values():
        if isinstance(view, views.PadPaused) and view.is_next:
            yield None, f"{_.text(view.taker or view.player)}: {_('Yours from the next deal')}"
        elif isinstance(view, views.PadLobby) and view.player and not view.game:
            yield None, f"{_.text(view.player)}: {_('Ready!')}"


def _lobby_lines(_: Wording, table: views.WholeTable) -> list[tuple[Hint, ...]]:
    texts = [*table.tv.invitation[3:]]
    legend: list[Hint] = []
    if table.tv.has_gamepad:
        legend += zip(_DIAMOND, (_("Left"), _("Depot"), _("Right"), _("Roll")), strict=True)
        texts.append(_("Select: next seat"))
    if not any(seat.has_pad for seat in table.seats):
        plug_in = _("Plug in a gamepad, or press X on a keyboard")
        press = _("Press a gamepad’s bottom button to join")
        return [((None, text),) for text in (press if legend else plug_in, *texts)]
    if any(seat.has_pad and seat.player.seat not in table.players for seat in table.seats):
        texts.append(_("Roll on a pad to join"))
    return _lines(legend) + _lines([(None, text) for text in texts])


def _lines(hints: Sequence[Hint]) -> list[tuple[Hint, ...]]:
    lines: list[tuple[Hint, ...]] = []
    for hint in hints:
        if lines and _width((*lines[-1], hint)) <= SAFE.width:
            lines[-1] += (hint,)
        else:
            lines.append((hint,))
    return lines


def _width(line: Sequence[Hint]) -> int:
    return sum(BODY.width_of(words) + _ICON * bool(button) + _GAP for button, words in line) - _GAP


def strip(stage: Stage, line: tuple[Hint, ...], y: int) -> None:
    """A button is shown by its place among a gamepad's four."""
    x = (WIDTH - _width(line)) // 2
    stage.box(Box(x - 10, y - 11, _width(line) + 20, 23), OUTLINE, radius=8)
    for button, words in line:
        if button:
            for each, (column, row) in _DIAMOND.items():
                dot = Box(x + 6 * column, y - 9 + 6 * row, 6, 6)
                stage.box(dot, GOLD if each is button else Colour.INK + 2, radius=1)
            x += _ICON
        stage.write(words, x, y, align="left", colour=Colour.PAPER + 1 if button else GOLD)
        x += BODY.width_of(words) + _GAP

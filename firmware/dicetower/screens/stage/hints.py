"""The line at the foot of the stage, which says what the buttons do."""

from collections.abc import Iterator, Sequence

from dicetower.console import views
from dicetower.kit.panels import Wording
from dicetower.kit.seats import Button
from dicetower.kit.stage import SAFE, Stage
from dicetower.kit.stage.aids import DIAMOND, Key, legend, width_of
from dicetower.kit.stage.stage import LINE_PITCH
from dicetower.kit.views import View


def show(stage: Stage, table: views.WholeTable, view: View) -> None:
    """Say what `start` does, and the buttons of those with no screen. More lines take turns."""
    _ = stage.wording
    own = buttons(_, table)
    if isinstance(view, views.TowerOffer) and not table.pads:  # A gamepad has no seat yet.
        own += [(Button.ROLL, _("Join a new game"))] * table.tv.has_gamepad
    if table.start and not isinstance(view, views.TowerLobby):  # Its card says that.
        own.insert(0, (None, _("Start: {action}", action=table.start)))
    lines = _lines([*_waiting(_, table), *own])
    if table.is_lesson:  # What the buttons do in the lobby would be taken for part of it.
        lines = _lines([(key, words) for key, words in own if key in (None, Button.ROLL)][:1])
    if isinstance(view, views.TowerLobby) or (table.phase == "lobby" and not table.has_pads):
        lines += _lobby_lines(_, table)
        lines = [lines[table.turn % len(lines)]] if lines else []
    for row, line in enumerate(reversed(lines)):
        stage.part(legend, SAFE.bottom - 11 - row * (LINE_PITCH + 2), *line)


def buttons(_: Wording, table: views.WholeTable) -> list[Key]:
    """A pad that has a dialog of its own on the TV is left out, since that names its buttons."""
    panels = [
        _.panel(view)
        for seat, view in table.pads.items()
        if view and (seat not in table.dialogs or view == table.tower)
    ]
    found: list[Key] = []
    for button in DIAMOND:
        labels = (panel.label(button) for panel in panels if not panel.shows_frame)
        if words := dict.fromkeys(label.words for label in labels if label):
            found.append((button, " / ".join(words)))
    return found


def _waiting(_: Wording, table: views.WholeTable) -> Iterator[Key]:
    """Tell those who have just pressed to get into a game that it has worked."""
    told = False  # One of those who watch can stand for them all.
    for seat, view in table.pads.items():
        if isinstance(view, views.PadPaused) and view.is_next:
            yield None, f"{_.text(view.taker or view.player)}: {_('Yours from the next deal')}"
        elif isinstance(view, views.PadWatching) and not told:
            told = True
            yield None, f"{_.text(table.seats[seat - 1].player)}: {_.panel(view).sentences[0]}"
        elif isinstance(view, views.PadLobby) and view.player and not view.shelf:
            yield None, f"{_.text(view.player)}: {_('Ready!')}"


def _lobby_lines(_: Wording, table: views.WholeTable) -> list[tuple[Key, ...]]:
    texts = [*table.tv.invitation[3:]]
    names: list[Key] = []
    if table.tv.has_gamepad:
        names += zip(DIAMOND, (_("Left"), _("Depot"), _("Right"), _("Roll")), strict=True)
        texts.append(_("Select: next seat"))
    if not any(seat.has_pad for seat in table.seats):
        plug_in = _("Plug in a gamepad, or press X on a keyboard")
        press = _("Press a gamepad’s bottom button to join")
        if table.tv.has_code:
            plug_in = _("Scan the code, plug in a gamepad, or press X")
            press = _("Scan the code, or press a gamepad’s bottom button")
        return [((None, text),) for text in (press if names else plug_in, *texts)]
    if any(seat.has_pad and seat.player.seat not in table.players for seat in table.seats):
        texts.append(_("Roll on a pad to join"))
    if any(isinstance(view, views.PadLobby) and view.lessons for view in table.pads.values()):
        texts.insert(0, _("New here? The menu has a lesson"))
    return _lines(names) + _lines([(None, text) for text in texts])


def _lines(hints: Sequence[Key]) -> list[tuple[Key, ...]]:
    lines: list[tuple[Key, ...]] = []
    for hint in hints:
        if lines and width_of((*lines[-1], hint)) <= SAFE.width:
            lines[-1] += (hint,)
        else:
            lines.append((hint,))
    return lines

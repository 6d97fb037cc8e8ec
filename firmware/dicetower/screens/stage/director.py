"""Chooses what is on the TV, and shares the stage out."""

from dicetower.console import views
from dicetower.console.views import WholeTable
from dicetower.kit.seats import TOWER, Seat
from dicetower.kit.stage import SAFE, Box, Stage, props, seating
from dicetower.kit.stage.stage import has_stage
from dicetower.kit.views import View
from dicetower.screens.stage import (
    bar,
    boards,
    code,
    hints,
    idle,
    intervals,
    lobby,
    pads,
    podium,
    standings,
)

# These change while they are shown. Any other view is a slide, and a different one enters afresh.
_LIVE = (
    *(views.TowerLobby, views.TowerPaused, views.TowerResult, views.TowerStandings),
    *(views.TowerHold, views.TowerUnplugged, views.NextGame, views.Champion),
    *(views.NewGameQuestion, views.EveningQuestion),
)
_TESTS = (views.TowerService, views.Pattern, views.Prompt)

_BESIDE_THE_CODE = Box(SAFE.x, SAFE.y, 360, bar.TOP - SAFE.y)
_OVER_THE_BAR = _BESIDE_THE_CODE._replace(x=140)
_ALONE = Box(112, SAFE.y, 416, 296)  # clear of the code's corner, and of the hints
_UNDER_A_SLIDE = Box(SAFE.x, 272, SAFE.width, 46)


class Director:
    """Makes the stage for whatever the console is doing, and remembers when each thing came on."""

    def __init__(self) -> None:
        self._shown: object = None
        self._began = 0
        self._arrivals: dict[tuple[Seat, bool], int] = {}  # by seat, and whether it is a bot's

    def stage(self, table: WholeTable) -> Stage:
        view = None if table.play else _subject(table)
        if (shown := type(view) if isinstance(view, _LIVE) else view) != self._shown:
            self._shown, self._began = shown, table.ms
        began = self._began if view else table.began
        stage = Stage(
            table.language, table.ms, began, table.players, table.pads.keys(), table.countdown
        )
        if not view:
            _game(stage, table)
        elif isinstance(view, views.Dark | views.Drifting):
            idle.show(stage, table, view)
        elif isinstance(view, _TESTS):
            pads.enlarged(stage, table)
        else:
            here = ((seat, bool(player.bot)) for seat, player in table.players.items())
            self._arrivals = {each: self._arrivals.get(each, table.ms) for each in here}
            _between_games(stage, table, view, {s: ms for (s, _), ms in self._arrivals.items()})
        return stage


def _subject(table: WholeTable) -> View | None:
    """Only the pads ask about levelling, so for one that has no screen the whole TV does."""
    if isinstance(table.tower, views.Champion):
        return table.tower.page or table.tower
    pages = (view.page for view in table.pads.values() if isinstance(view, views.PadResult))
    return next((page for page in pages if isinstance(page, views.LevellingOffer)), table.tower)


def _game(stage: Stage, table: WholeTable) -> None:
    corner: Box | None
    if has_stage(table.play):
        stage.show(table.play)
        corner = seating(table.players).code
    else:
        corner = pads.enlarged(stage, table)
    if table.tv.has_code and corner:
        code.in_a_corner(stage, table.tv, corner, is_tag_below=len(table.players) <= 4)
    if table.tower:
        intervals.over_a_game(stage, table, table.tower)


def _between_games(stage: Stage, table: WholeTable, view: View, arrivals: dict[Seat, int]) -> None:
    dialogs, is_staged = pads.with_dialogs(table), has_stage(view)
    # A lesson with no stage is the tower's picture. While that is the code, its words must do.
    is_picture = table.is_lesson and not (is_staged or TOWER in table.tv.overlaid)
    has_bar = table.phase in ("lobby", "paused") and not (is_staged or is_picture)
    has_poster = has_bar and bool(table.tv.invitation) and pads.spare_the_poster(table, dialogs)
    focus = _BESIDE_THE_CODE if has_poster else _OVER_THE_BAR if has_bar else _ALONE
    if len(dialogs) > pads.IN_A_ROW:  # They would leave only scraps of anything else.
        stage.part(props.inn)
    elif is_staged:
        stage.show(view)
        hints.show(stage, table, view)
    else:
        stage.part(props.inn)
        if is_picture:
            pads.tower(stage, 3, *_ALONE.centre)
        else:
            _picture(stage, table, view, focus)
        if isinstance(view, views.TowerOffer):
            bar.line_up(stage, view.players, view.figures)
        elif has_bar:
            bar.guests(stage, table, arrivals)
        hints.show(stage, table, view)
    if table.tv.notice and table.phase == "lobby" and not isinstance(view, views.TowerLobby):
        stage.part(lobby.notice, table.tv.notice, _UNDER_A_SLIDE)
    if has_poster:
        stage.part(code.poster, table.tv, code.POSTER)
    elif table.tv.has_code and len(dialogs) < pads.FILL_THE_STAGE:
        code.in_a_corner(stage, table.tv, code.CORNER)
    pads.dialogs(stage, table, dialogs, has_poster)


def _picture(stage: Stage, table: WholeTable, view: View, focus: Box) -> None:
    match view:
        case views.TowerLobby():
            lobby.show(stage, table, view, focus)
        case views.TowerResult():
            podium.result(stage, view)
        case views.Champion():
            podium.champion(stage, view)
        case views.TowerStandings():
            standings.of_a_game(stage, view, focus)
        case views.EveningStandings():
            standings.of_the_evening(stage, view, focus)
        case views.Honour():
            standings.honour(stage, view, focus)
        case _:
            (intervals.PICTURES.get(type(view)) or boards.of_a_view)(stage, view, focus)

"""Gathers all that the TV's stage is made from, and nothing that the room may not see."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from dicetower.console import views
from dicetower.console.audience import EVERYONE, may_see
from dicetower.console.inputs import is_phone
from dicetower.console.people import People
from dicetower.console.scenes.game_runner import GameRunner
from dicetower.console.scenes.lobby import TURN_MS, Lobby
from dicetower.console.scenes.open_game import OpenGame
from dicetower.console.scenes.result import Result
from dicetower.console.scenes.scene import Scene
from dicetower.console.views import TvNews, WholeTable
from dicetower.kit.seats import TOWER, Seat
from dicetower.kit.views import View

Interruption = Callable[[int], View | None]  # what the console shows in place of a scene's screen


def whole_table(
    scene: Scene, now: int, language: str, tv: TvNews, interruption: Interruption
) -> WholeTable:
    """In a game this is called at every step, so there it asks the scene for no view."""
    people, tower = scene.people, interruption(TOWER)
    if isinstance(scene, GameRunner) and not scene.match.is_paused:
        match, players = scene.match, scene.players
        humans = _on_tv(scene, [seat for seat in players if not players[seat].bot])
        pads = {seat: tower and interruption(seat) for seat in humans}
        game = (match.play, match.changes, match.count)
        return WholeTable(language, match.played, match.is_running, tv, tower, players, pads, *game)
    with_pads = [seat for seat in people.seats if people.pad_at(seat) in people.pads.present]
    # Nobody joins an open game, so there each pad on the board's page may be in use.
    if not (isinstance(scene, OpenGame) and people.pads.fittings.most_sharing):
        with_pads = [seat for seat in with_pads if not people.is_spare(seat)]
    if isinstance(scene, OpenGame) and not isinstance(tower, views.Dark | views.Drifting):
        players = {seat: people.would_join(seat) for seat in with_pads if seat in scene.play.points}
        pads = {seat: tower and interruption(seat) for seat in _on_tv(scene, players)}
        return WholeTable(
            language,
            now,
            True,
            tv,
            tower,
            players,
            pads,
            scene.play,
            scene.changes,
            None,
            scene.began,
        )
    if isinstance(scene, GameRunner | Lobby | Result):
        players = scene.players
    else:
        players = {seat: people.player(person, seat) for seat, person in people.seated.items()}
    pads = {
        seat: _still(interruption(seat) or scene.view_under(seat, now) or scene.view(seat, now))
        for seat in _on_tv(scene, with_pads)
    }
    return WholeTable(
        language,
        now,
        True,
        tv,
        _still(shown := tower or scene.view(TOWER, now)),
        players,
        pads,
        phase=scene.phase,
        is_lesson=scene.game is not None and shown in scene.game.lessons,
        start=None if tower else scene.start_words(now),
        seats=tuple(_seat(people, seat, seat in with_pads) for seat in people.seats),
        dialogs=tuple(scene.dialogs.by_seat) if scene.dialogs and not tower else (),
        queue=tuple(map(people.short_name, people.queue)),
        has_pads=bool(people.pads.present),
        turn=now // TURN_MS,
    )


def _still(view: View) -> View:
    """The TV has its own movement, so a small screen's must not have the stage made again."""
    if isinstance(view, views.TowerResult | views.PadResult | views.Champion):
        return replace(view, frame=0)
    if isinstance(view, views.PadLobby):
        return replace(view, beat=0, is_browsing=False)
    return replace(view, beat=0) if isinstance(view, views.TowerLobby) else view


def _on_tv(scene: Scene, seats: Iterable[Seat]) -> list[Seat]:
    people, audiences = scene.people, scene.audiences()
    return [
        seat
        for seat in seats
        if not people.pads.has_own_screen(people.pad_at(seat))
        and may_see(EVERYONE, audiences.get(seat, EVERYONE))
    ]


def _seat(people: People, seat: Seat, has_pad: bool) -> views.SeatNews:
    return views.SeatNews(
        people.would_join(seat),
        has_pad,
        is_phone(people.pad_at(seat)),
        people.players_handicap(seat),
    )

"""A game in progress: the match, its bots and its sounds."""

from dicetower.console import match_views, sounds, views
from dicetower.console.bots import Bots
from dicetower.console.inputs import Press
from dicetower.console.match import Match, Paused, Stage
from dicetower.console.party import Party
from dicetower.console.scenes.result import Result
from dicetower.console.scenes.scene import Next, Scene
from dicetower.rules import Chance, Position, Seat
from dicetower.rules.events import Event, Missed, Placed

_STAGE_TUNES = {
    Stage.THROW: sounds.THROW,
    Stage.RACE: sounds.GO,
    Stage.STOP: sounds.STOP,
    Stage.LAST_ROLLS: sounds.LAST_ROLLS,
    Stage.AWARD: sounds.AWARD,
}


def _tune_for(event: Event) -> sounds.Tune | None:
    match event:
        case Placed(to=to):
            return sounds.PASS if to else sounds.DEPOT
        case Missed():
            return sounds.MISS
        case Paused():
            return sounds.PAUSE
    return None


class Playing(Scene):
    def __init__(self, party: Party, now: int, position: Position, chance: Chance) -> None:
        super().__init__(party, now)
        self.match = Match(position, chance, party.options.pace(position.seats), now)
        self._bots = Bots(self.match, party.bots, party.luck.bots)
        self._sounded: tuple[Stage | None, int | None] = (None, None)
        self._players: dict[Seat, views.Player] = {}
        self._report()

    @property
    def phase(self) -> str:
        if self.match.paused:
            return "paused"
        return Stage.COUNTDOWN if self.match.resuming_ms else self.match.stage

    def next_due(self, now: int) -> int:
        match = self.match
        due = min(match.next_due, self._bots.next_due)
        if match.takes_presses:  # faces are shown the moment that they can be placed
            for pad in match.pads.values():
                if (busy_ms := max(pad.lands_at, pad.locked_until) - match.clock) > 0:
                    due = min(due, now + busy_ms)
        return due

    def step(self, now: int, presses: list[Press]) -> Next | Scene | None:
        match = self.match
        match.advance(now)
        by_people = [press for press in presses if not self.party.seated.get(press.seat)]
        match.press_together(by_people + self._bots.presses(now), self.party.luck.ties)
        self._report()
        if match.stage is not Stage.OVER:
            return None
        return Result(self.party, now, match.game) if match.game.winners else Next.LOBBY

    def tap_start(self, now: int) -> None:
        if self.match.paused:
            self.match.resume()
        else:
            self.match.pause()
        self._report()

    def seat_bot(self, seat: Seat, level: str | None) -> None:
        if seat in self.match.pads:
            self.party.seated[seat] = level
            self._bots = Bots(self.match, self.party.bots, self.party.luck.bots)
            self._report()

    def close(self) -> None:
        if not self.match.game.is_over:
            self.match.give_up()
            self._report()

    def view(self, screen: int, now: int) -> views.View:
        match, players = self.match, self._players
        if screen == views.TOWER:
            if match.paused:
                return views.TowerPaused(tuple(players.values()))
            return match_views.tower_view(match, players)
        if screen not in players:
            return views.PadWatching(screen)
        if match.paused:
            return views.PadPaused(players[screen])
        return match_views.pad_view(match, players, screen)

    def _report(self) -> None:
        """Pass on what has happened, and sound it."""
        match, party = self.match, self.party
        for _, event in match.events:
            if tune := _tune_for(event):
                party.play(tune)
        party.events += match.events
        match.events.clear()

        stage, count = match.stage, match_views.count(match)
        if count and count != self._sounded[1]:
            party.play(sounds.COUNT)
        elif stage in _STAGE_TUNES and (
            stage is not self._sounded[0] or (self._sounded[1] and not count)
        ):
            party.play(_STAGE_TUNES[stage])
        self._sounded = (stage, count)

        won = match.game.position.won
        self._players = {seat: party.player(seat, won[seat]) for seat in won}

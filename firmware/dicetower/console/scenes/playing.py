"""A game in progress: the match, its bots and its sounds."""

from dicetower.console import match_views, sounds, views
from dicetower.console.bots import Bots
from dicetower.console.inputs import Press
from dicetower.console.match import Match, Paused, Stage
from dicetower.console.pace import DRUMMING_MS
from dicetower.console.party import Party
from dicetower.console.scenes.result import Result
from dicetower.console.scenes.scene import Next, Scene
from dicetower.rules import Button, Chance, Position, Seat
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
        self._missing: tuple[Seat, ...] = ()  # people whose pads are unplugged
        self._missing_since = now
        self._paused_for_cables = False
        self._now = now
        self._players: dict[Seat, views.Player] = {}
        self._report()

    @property
    def phase(self) -> str:
        if self.match.paused:
            return "paused"
        return Stage.COUNTDOWN if self.match.resuming_ms else self.match.stage

    @property
    def is_lively(self) -> bool:
        return not self.match.paused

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
        self._now = now
        if self._missing and now - self._missing_since >= DRUMMING_MS:
            self._decide_on_missing(presses)
        by_people = [press for press in presses if not self.party.seated.get(press.seat)]
        match.press_together(by_people + self._bots.presses(now), self.party.luck.ties)
        self._report()
        if match.stage is not Stage.OVER:
            return None
        return Result(self.party, now, match.game) if match.game.winners else Next.LOBBY

    def tap_start(self, now: int) -> None:
        if not self.match.paused:
            self.match.pause()
        elif self._missing:
            self.party.play(sounds.MISS)
        else:
            self.match.resume()
        self._report()

    def cables_changed(self, plugged_in: bool) -> None:
        if not self.match.paused and (plugged_in or self._people_without_pads()):
            self._paused_for_cables = True
            self._missing_since = self._now
            self.match.pause()
        self._find_missing()

    def seat_bot(self, seat: Seat, level: str | None) -> None:
        if seat in self.match.pads:
            self.party.seated[seat] = level
            self._bots = Bots(self.match, self.party.bots, self.party.luck.bots)
            self._find_missing()

    def close(self) -> None:
        if not self.match.game.is_over:
            self.match.give_up()
            self._report()
        self.party.unseat_the_lost()

    def view(self, screen: int, now: int) -> views.View:
        match, players = self.match, self._players
        if screen == views.TOWER:
            if self._missing:
                return views.TowerUnplugged(tuple(players.values()), self._missing)
            if match.paused:
                return views.TowerPaused(tuple(players.values()))
            return match_views.tower_view(match, players)
        if screen not in players:
            return views.PadWatching(screen)
        if self._missing:
            return views.PadUnplugged(self._missing)
        if match.paused:
            return views.PadPaused(players[screen])
        return match_views.pad_view(match, players, screen)

    def _people_without_pads(self) -> tuple[Seat, ...]:
        people = () if self.match.game.is_over else self.match.pads.keys() - self.party.bots.keys()
        return tuple(sorted(self.party.lost.intersection(people)))

    def _find_missing(self) -> None:
        match = self.match
        self._missing = self._people_without_pads()
        if self._missing:
            match.pause()
        elif self._paused_for_cables:
            self._paused_for_cables = False
            match.resume()
        self._report()

    def _decide_on_missing(self, presses: list[Press]) -> None:
        buttons = {button for seat, button in presses if seat in self.match.pads}
        for seat in self._missing:
            if Button.RIGHT in buttons:
                self.seat_bot(seat, self.party.options.bot_level)
            elif Button.LEFT in buttons and not self.match.game.is_over:
                del self.party.seated[seat]
                self.match.leave(seat)
                self._find_missing()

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

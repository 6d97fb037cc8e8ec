"""The winner, the standings and the honours. `start` is a rematch, and `roll` is the lobby."""

from dicetower.console import sounds, views
from dicetower.console.honours import honours
from dicetower.console.inputs import Press
from dicetower.console.pace import DRUMMING_MS, frames
from dicetower.console.party import Party
from dicetower.console.scenes.scene import Next, Scene
from dicetower.console.scorer import Scorer
from dicetower.rules import Button, Game

PAGE_MS = 4000
LEFT_MS = 120_000


class Result(Scene):
    def __init__(self, party: Party, now: int, game: Game, scorer: Scorer) -> None:
        super().__init__(party, now)
        self._players = {seat: party.player(seat, won) for seat, won in game.position.won.items()}
        self._winners = game.winners or ()
        self._honours = honours(self._players, scorer.tallies)
        self._is_scored = scorer.is_scored
        party.play(sounds.WIN)

    @property
    def phase(self) -> str:
        return "result"

    def step(self, now: int, presses: list[Press]) -> Next | None:
        rolled = any(button is Button.ROLL for _, button in presses)
        has_been_left = now - max(self.began, self.stirred_at) >= LEFT_MS
        return Next.LOBBY if has_been_left or (rolled and now - self.began >= DRUMMING_MS) else None

    def tap_start(self, now: int) -> Next:
        return Next.GAME

    def view(self, screen: int, now: int) -> views.View:
        frame = min(frames(now - self.began), views.CHEER_FRAMES)
        everyone = tuple(self._players.values())
        if screen == views.TOWER:
            party = self.party
            is_saved = self._is_scored and party.ledger.scores_saved >= party.scores_kept
            pages = [
                views.TowerResult(everyone, self._winners, frame),
                views.TowerStandings(everyone, is_saved),
                *self._honours,
                *[views.Notice(views.Trouble.NOT_SAVING)] * party.ledger.is_failing,
            ]
            return pages[(now - self.began) // PAGE_MS % len(pages)]
        if (player := self._players.get(screen)) is None:
            return views.PadLobby(screen, None)
        return views.PadResult(player, views.place_of(player, everyone), frame)

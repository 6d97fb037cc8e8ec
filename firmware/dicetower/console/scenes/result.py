"""The winner's moment. `start` is a rematch, and `roll` goes back to the lobby."""

from dicetower.console import sounds, views
from dicetower.console.inputs import Press
from dicetower.console.pace import DRUMMING_MS, frames
from dicetower.console.party import Party
from dicetower.console.scenes.scene import Next, Scene
from dicetower.rules import Button, Game


class Result(Scene):
    def __init__(self, party: Party, now: int, game: Game) -> None:
        super().__init__(party, now)
        self._players = {seat: party.player(seat, won) for seat, won in game.position.won.items()}
        self._winners = game.winners or ()
        party.play(sounds.WIN)

    @property
    def phase(self) -> str:
        return "result"

    def step(self, now: int, presses: list[Press]) -> Next | None:
        rolled = any(button is Button.ROLL for _, button in presses)
        return Next.LOBBY if rolled and now - self.began >= DRUMMING_MS else None

    def tap_start(self, now: int) -> Next:
        return Next.GAME

    def view(self, screen: int, now: int) -> views.View:
        frame = min(frames(now - self.began), views.CHEER_FRAMES)
        everyone = tuple(self._players.values())
        if screen == views.TOWER:
            return views.TowerResult(everyone, self._winners, frame)
        if (player := self._players.get(screen)) is None:
            return views.PadLobby(screen, None)
        ahead = sum(other.cards_won > player.cards_won for other in everyone)
        return views.PadResult(player, ahead + 1, frame)

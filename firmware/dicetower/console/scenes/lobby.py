"""The lobby: `roll` joins or leaves, and `start` begins."""

from dicetower.console import sounds, views
from dicetower.console.inputs import Press
from dicetower.console.scenes.scene import Next, Scene
from dicetower.rules import Button, Length, Seat

BEAT_MS = 500
BEATS = 12


class Lobby(Scene):
    @property
    def phase(self) -> str:
        return "lobby"

    def step(self, now: int, presses: list[Press]) -> None:
        for seat, button in presses:
            if button is Button.ROLL:
                self._join_or_leave(seat)

    def tap_start(self, now: int) -> Next:
        return Next.GAME

    def view(self, screen: int, now: int) -> views.View:
        party = self.party
        beat = (now - self.began) // BEAT_MS % BEATS
        if screen == views.TOWER:
            players = tuple(party.player(seat) for seat in sorted(party.seated))
            return views.TowerLobby(players, party.options.length is Length.LONG, beat)
        return views.PadLobby(
            screen, party.player(screen) if screen in party.seated else None, beat
        )

    def _join_or_leave(self, seat: Seat) -> None:
        party = self.party
        if seat in party.seated and seat not in party.bots:
            del party.seated[seat]
            party.play(sounds.LEAVE)
        else:
            party.seated[seat] = None
            party.play(sounds.JOIN)

"""The lobby: `roll` joins or leaves, `depot` opens the menu, and `start` begins."""

from dicetower.console import sounds, views
from dicetower.console.inputs import Press
from dicetower.console.menu import Menu
from dicetower.console.party import Party
from dicetower.console.scenes.scene import Next, Scene
from dicetower.console.views import Item
from dicetower.rules import Button, Length, Seat

BEAT_MS = 500
BEATS = 12


class Lobby(Scene):
    def __init__(self, party: Party, now: int) -> None:
        super().__init__(party, now)
        self._menus: dict[Seat, Menu] = {}

    @property
    def phase(self) -> str:
        return "lobby"

    def step(self, now: int, presses: list[Press]) -> Next | None:
        for seat, button in presses:
            if seat in self._menus:
                if button is Button.ROLL:
                    del self._menus[seat]
                elif self._menus[seat].press(button) is Item.SERVICE:
                    return Next.SERVICE
            elif button is Button.ROLL:
                self._join_or_leave(seat)
            elif button is Button.DEPOT:
                self._menus[seat] = Menu([Item.SERVICE])
        return None

    def tap_start(self, now: int) -> Next:
        return Next.GAME

    def view(self, screen: int, now: int) -> views.View:
        party = self.party
        beat = (now - self.began) // BEAT_MS % BEATS
        if screen in self._menus:
            return self._menus[screen].view()
        if screen == views.TOWER:
            turn = (now - self.began) // (BEAT_MS * BEATS)
            if party.notices and turn % 3 == 0:
                return party.notices[turn // 3 % len(party.notices)]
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

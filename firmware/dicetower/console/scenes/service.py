"""The service screen: buttons, test patterns and the buzzer. `start` turns its pages."""

from collections import Counter

from dicetower.console import sounds, views
from dicetower.console.inputs import Press
from dicetower.console.party import Party
from dicetower.console.scenes.scene import Next, Scene
from dicetower.console.views import ServicePage
from dicetower.rules.charms import BUTTONS


class Service(Scene):
    def __init__(self, party: Party, now: int) -> None:
        super().__init__(party, now)
        self._pages = list(ServicePage)
        self._presses: Counter[Press] = Counter()

    @property
    def phase(self) -> str:
        return "service"

    def step(self, now: int, presses: list[Press]) -> None:
        self._presses.update(presses)
        if presses and self._pages[0] is ServicePage.BUZZER:
            self._sound()

    def tap_start(self, now: int) -> Next | None:
        if len(self._pages) == 1:
            return Next.LOBBY
        del self._pages[0]
        if self._pages[0] is ServicePage.BUZZER:
            self._sound()
        return None

    def view(self, screen: int, now: int) -> views.View:
        page, controls = self._pages[0], self.party.controls
        if page not in (ServicePage.BUTTONS, ServicePage.BUZZER):
            return views.Pattern(screen, page)
        if screen == views.TOWER:
            return views.TowerService(page, tuple(sorted(controls.pads)))
        switches = [Press(screen, button) for button in BUTTONS]
        held = tuple(switch.button for switch in switches if switch in controls.held)
        return views.PadService(screen, held, tuple(self._presses[s] % 1000 for s in switches))

    def _sound(self) -> None:
        self.party.tunes.append(sounds.AWARD)  # even with the sound turned off

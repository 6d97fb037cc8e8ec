"""A bench test has the console: it shows what it is told to, and notes what is pressed."""

from collections.abc import Mapping

from dicetower.console import sounds, views
from dicetower.console.inputs import Press
from dicetower.console.party import Party
from dicetower.console.scenes.scene import Scene

MOST_ANSWERS = 32


class SelfTest(Scene):
    def __init__(self, party: Party, now: int) -> None:
        super().__init__(party, now)
        self._prompts: Mapping[int, views.Prompt] = {}

    @property
    def phase(self) -> str:
        return "selftest"

    @property
    def is_lively(self) -> bool:
        return True

    def show(self, prompts: Mapping[int, views.Prompt]) -> None:
        self._prompts = prompts
        self.answers = ()

    def beep(self, times: int) -> None:
        if times:
            self.party.tunes.append(sounds.BEEP * times)  # even with the sound turned off

    def step(self, now: int, presses: list[Press]) -> None:
        self.answers = (*self.answers, *presses)[:MOST_ANSWERS]

    def tap_start(self, now: int) -> None:
        self.answers = (*self.answers, None)[:MOST_ANSWERS]

    def view(self, screen: int, now: int) -> views.View:
        return self._prompts.get(screen) or views.Prompt(views.Ask.WAIT, screen)

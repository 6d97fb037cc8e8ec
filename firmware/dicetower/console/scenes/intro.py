"""Names the game that is about to begin and, the first time, teaches it. `start` skips ahead."""

from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.scenes.scene import REACTION_MS, Next, Scene
from dicetower.console.views import NextGame
from dicetower.kit import tunes
from dicetower.kit.game import Game
from dicetower.kit.seats import Press
from dicetower.kit.views import Phrase, View, phrase

TITLE_MS = 2500
LESSON_MS = 3500


class Intro(Scene):
    """The same slides on every screen."""

    game: Game

    def __init__(
        self, now: int, people: People, game: Game, goal: Phrase, teaches: bool, out: Output
    ) -> None:
        super().__init__(now, people)
        self.game, self._goal = game, goal
        self._lessons = game.lessons if teaches else ()
        out.tunes.append(tunes.AWARD)

    @property
    def phase(self) -> str:
        return "intro"

    @property
    def is_lively(self) -> bool:
        return True

    def step(self, now: int, presses: list[Press], out: Output) -> Next | None:
        if not self.people.seated:
            return Next.LOBBY
        return Next.GAME if self._lesson(now) >= len(self._lessons) else None

    def start_words(self, now: int) -> Phrase | None:
        return phrase("Skip") if self._may_skip(now) else None

    def tap_start(self, now: int, out: Output) -> Next | None:
        return Next.GAME if self._may_skip(now) else None

    def view(self, screen: int, now: int) -> View:
        if 0 <= (lesson := self._lesson(now)) < len(self._lessons):
            return self._lessons[lesson]
        game, may_skip = self.game, self._may_skip(now)
        return NextGame(game.name, self._goal, bool(self._lessons), may_skip, game.picture)

    def _lesson(self, now: int) -> int:
        return (now - self.began - TITLE_MS) // LESSON_MS

    def _may_skip(self, now: int) -> bool:
        return now - self.began >= REACTION_MS  # A double tap of `start` skips nothing.

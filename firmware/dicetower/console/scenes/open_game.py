"""A game that anyone can use without joining, such as Free roll."""

from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.scenes.scene import Next, Scene
from dicetower.console.views import PadWatching
from dicetower.kit.game import Game, Play
from dicetower.kit.seats import Press
from dicetower.kit.tunes import playable
from dicetower.kit.views import Phrase, View, phrase


class OpenGame(Scene):
    """Shows an open game until `start` is tapped. Its `Play` lasts the whole evening."""

    def __init__(self, now: int, people: People, game: Game, play: Play) -> None:
        super().__init__(now, people)
        self.game, self.play = game, play
        self.changes = 0  # how many of its steps were more than animation
        play.resume(now)

    @property
    def phase(self) -> str:
        return self.play.phase

    def step(self, now: int, presses: list[Press], out: Output) -> None:
        presses = [press for press in presses if press.seat in self.people.allowed_seats]
        self.changes += bool(presses) or now >= self.play.next_due
        out.tunes += map(playable, self.play.step(now, presses).tunes)

    def start_words(self, now: int) -> Phrase | None:
        return phrase("Lobby")

    def tap_start(self, now: int, out: Output) -> Next:
        return Next.LOBBY

    def view(self, screen: int, now: int) -> View:
        if screen > len(self.people.allowed_seats):  # Nobody is moved for an open game.
            return PadWatching(screen)
        return self.play.view(screen, {}, None)

"""An evening in a `Studio`, played by a script, and a picture of each scene on its TV."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PIL import Image

from dicetower.console import views
from dicetower.console.bots import Bots
from dicetower.console.commands import GoToLobby, Prefer
from dicetower.console.saved import Choice
from dicetower.console.scenes.lobby import TEACH_AFTER_MS
from dicetower.kit import catalogue
from dicetower.kit.game import Game
from dicetower.kit.phases import PhasedPlay
from dicetower.kit.seats import TOWER, Button
from dicetower.room.phones.invitation import Inviter, Way
from dicetower_host.sim.studio import Studio

NAMES = (
    *("Zoé", "Wolfgang", "Max", "Amara", "Jérôme", "Li"),
    *("Oksana", "Tom", "Priya", "Noé", "Hannah", "Diego"),
)
SHORT_GAMES = {"game.cards_to_win": 2}
WAY = Way("192.168.1.20", 8642, "KQMXWP")
FRAME_SECONDS = 1 / 30
POSE_SECONDS = 2.0  # A scene is photographed at this age, or else as it ends.
LONGEST_GAME_SECONDS = 3600

Ticks = Iterator[str]  # the name of the scene, after each tick


class Evening:
    """Guests come, play each game with the skill of bots, and crown a champion.

    for scene in Evening(studio, guests=6).ticks(games):
        studio.photograph()
    """

    def __init__(
        self, studio: Studio, guests: int, pads: str = "phone", tick_seconds: float = 0.1
    ) -> None:
        self._studio, self._console = studio, studio.table.console
        self._pads = [f"{pads} {number}" for number in range(1, guests + 1)]
        self._tick_seconds = tick_seconds
        self._inviter = Inviter(studio.room)

    def ticks(self, games: Sequence[Game], idle_seconds: float = 30) -> Ticks:
        studio = self._studio
        studio.table.tell(Prefer(Choice("play", catalogue.main_game(games).id)))
        yield from self._wait(1.5, "empty-lobby")
        for pad, name in zip(self._pads, NAMES, strict=False):
            studio.join(pad, name)
            yield from self._wait(0.3, "lobby")
        yield from self._wait(2, "lobby")
        studio.run(TEACH_AFTER_MS / 1000)
        yield from self._wait(idle_seconds)
        studio.table.tell(GoToLobby())
        for game in games:
            if game.is_open:
                yield from self._try_out(game)
            elif game.least_players <= len(self._pads) <= game.most_players:
                yield from self._play(game)
        if self._choose(views.Item.FINALE):
            yield from self._wait(11)

    def _play(self, game: Game) -> Ticks:
        studio, console = self._studio, self._console
        studio.table.tell(Prefer(Choice("play", game.id)))
        studio.tap(self._pads[0])
        yield from self._wait(60, until=lambda: console.match)
        if not (match := console.match):
            return
        bots = Bots(match, dict.fromkeys(console.seated, "quick"), studio.table.random.bots)
        pads = {studio.room.seat_of(pad): pad for pad in self._pads}
        pauses_at = 9 if game is catalogue.main_game(console.games) else -1
        for tick in range(int(LONGEST_GAME_SECONDS / self._tick_seconds)):
            if console.match is not match:
                break
            if tick == int(pauses_at / self._tick_seconds):
                studio.tap(self._pads[0])
                yield from self._wait(2.5)
                studio.tap(self._pads[0])
            for seat, button in bots.presses(match.now):
                studio.tap(pads[seat], button, 0)
            yield from self._wait(self._tick_seconds)
        yield from self._wait(16)
        studio.table.tell(GoToLobby())

    def _try_out(self, game: Game) -> Ticks:
        name = game.id.replace("_", "-")
        if self._choose(game.id):
            for pad in self._pads:
                self._studio.tap(pad, Button.ROLL, 0)
                yield from self._wait(0.2, name)
            yield from self._wait(2, name)
            self._studio.table.tell(GoToLobby())

    def _choose(self, item: str) -> bool:
        """Choose an item of the first guest's menu, if it is there."""
        studio, pad = self._studio, self._pads[0]
        studio.tap(pad, Button.DEPOT)
        menu = self._console.view(studio.room.seat_of(pad) or TOWER)
        items = [each.item for each in menu.entries] if isinstance(menu, views.PadMenu) else []
        for _ in range(items.index(item) if item in items else 0):
            studio.tap(pad, Button.RIGHT)
        studio.tap(pad, Button.DEPOT if item in items else Button.ROLL)
        return item in items

    def _wait(self, seconds: float, name: str = "", until: Callable[[], object] = bool) -> Ticks:
        for _ in range(max(round(seconds / self._tick_seconds), 1)):
            if until():
                return
            self._inviter.show(WAY)
            # Only the last frame of a tick is looked at, so the console sleeps through the rest.
            skipped = max(self._tick_seconds - FRAME_SECONDS, 0)
            self._studio.table.clock.sleep(skipped)
            self._studio.run(self._tick_seconds - skipped)
            yield name or self._scene()

    def _scene(self) -> str:
        console = self._console
        game, view = console.game, console.view(TOWER)
        if game and console.match:
            play, phase = console.match.play, console.phase
            if isinstance(play, PhasedPlay) and console.match.is_running:
                phase = play.current_phase.name.lower()
            return f"{game.id}-{phase}".replace("_", "-")
        if game and view in game.lessons:
            return f"{game.id}-lesson-{game.lessons.index(view) + 1}"
        kind = type(getattr(view, "page", None) or view).__name__.removeprefix("Tower")
        words = "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in kind)
        return f"{game.id if game else console.phase}{words}"


def poses(studio: Studio, evening: Ticks) -> Iterator[str]:
    """Yield a scene's name at each tick of its first seconds. The last is the one to keep."""
    began: dict[str, float] = {}
    current = ""
    for scene in evening:
        now = studio.table.clock.now()
        if scene not in began:
            began[scene], current = now, scene
        if scene != current:
            current = ""
        elif now - began[scene] <= POSE_SECONDS or scene == "lobby":
            yield scene


def stage_pictures(
    guests: int, games: Sequence[Game], pads: str = "phone"
) -> dict[str, Image.Image]:
    with Studio(SHORT_GAMES) as studio:
        evening = Evening(studio, guests, pads, tick_seconds=0.2).ticks(games)
        return {scene: studio.photograph() for scene in poses(studio, evening)}


def write_stages(folder: Path, games: Sequence[Game]) -> int:
    """Write `<scene>-<guests>.png`, for the smallest table and the largest. Return how many."""
    folder.mkdir(parents=True, exist_ok=True)
    written = 0
    for guests in sorted({size for game in games for size in (2, game.most_players)}):
        for scene, picture in stage_pictures(guests, games).items():
            picture.save(folder / f"{scene}-{guests}.png")
            written += 1
    return written

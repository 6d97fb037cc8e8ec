"""One party: its people, its options and its evening, and which scene follows which."""

from collections.abc import Sequence

from dicetower.console.evening import Evening
from dicetower.console.game_choice import GameChoice
from dicetower.console.history import History
from dicetower.console.options import Options, Preferences
from dicetower.console.output import Output
from dicetower.console.pads import Pads
from dicetower.console.people import People
from dicetower.console.randomness import RandomStreams
from dicetower.console.saved import SavedEvening, SavedGame
from dicetower.console.scenes.confirm import ConfirmNewGame
from dicetower.console.scenes.finale import Finale
from dicetower.console.scenes.game_runner import GameRunner
from dicetower.console.scenes.intro import Intro
from dicetower.console.scenes.lobby import Lobby
from dicetower.console.scenes.open_game import OpenGame
from dicetower.console.scenes.result import Result
from dicetower.console.scenes.same_evening import SameEvening
from dicetower.console.scenes.scene import Next, Scene
from dicetower.console.scenes.service import Service
from dicetower.console.scorer import Scorer
from dicetower.kit.catalogue import main_game
from dicetower.kit.game import Game, Play, Setup


class Party:
    """The console has one for its guests, and makes another for a test."""

    def __init__(
        self,
        games: Sequence[Game],
        options: Options,
        pads: Pads,
        random: RandomStreams,
        history: History,
        evening: SavedEvening,
        now: int,
    ) -> None:
        self.games, self.random, self.history = games, random, history
        self.preferences = Preferences(options)
        self.people = People(pads, self.preferences, evening, history.saved_game, now)
        self.evening = Evening(self.people, evening)
        self.open_plays: dict[str, Play] = {}
        if evening.is_crowned:
            self.evening.begin_again(history.saved_game)

    def lobby(self, now: int) -> Lobby:
        self.people.resize(self.choice().most_players)
        parts = (self.preferences, self.evening, self.history, self.random.dice)
        return Lobby(now, self.people, self.games, *parts)

    def choice(self) -> GameChoice:
        return GameChoice(self.games, self.preferences, self.people, self.evening)

    def scene_after(
        self, scene: Scene, where: Next | Game, now: int, out: Output, is_scored: bool = True
    ) -> Scene:
        """Close a scene, and return the next. An unscored game has no question or lesson first."""
        people, evening, history, choice = self.people, self.evening, self.history, self.choice()
        scene.close(out)
        if where is Next.RESULT and isinstance(scene, GameRunner):
            parts = (people, self.preferences, evening, history)
            return Result(now, scene, *parts, choice.is_mix, out)
        game = scene.game if isinstance(scene, Intro) else choice.game
        if where is Next.GAME and people.seated and not choice.obstacle(game):
            before = self._before_a_game(scene, now, out) if is_scored else None
            return before or self._begin(game, None, is_scored, now, out)
        if where is Next.SAVED_GAME and (saved := history.saved_game):
            game = next(game for game in self.games if game.id == saved.game)
            return self._begin(game, saved, is_scored, now, out)
        if isinstance(where, Game):
            return self._open(where, now)
        if where is Next.FINALE:
            return Finale(now, people, evening, history, out)
        return Service(now, people) if where is Next.SERVICE else self.lobby(now)

    def _before_a_game(self, scene: Scene, now: int, out: Output) -> Scene | None:
        """Return the next of the two questions and the lesson that is still to come, if any is."""
        people, evening, history, choice = self.people, self.evening, self.history, self.choice()
        if isinstance(scene, Intro):
            return None
        if evening.is_in_doubt and evening.games:
            return SameEvening(now, people, evening, history)
        if history.saved_game and not isinstance(scene, ConfirmNewGame):
            return ConfirmNewGame(now, people, history)
        # The mix names every game. Otherwise a game is taught once, unless it is the main one.
        game = choice.game
        is_new = bool(game.lessons) and game.id not in evening.played
        if not (choice.is_mix or (is_new and game is not main_game(self.games))):
            return None
        goal = game.goal(choice.settings(game))
        return Intro(now, people, game, goal, is_new, out)

    def _open(self, game: Game, now: int) -> OpenGame:
        self.people.resize(game.most_players)
        if game.id not in self.open_plays:
            seats = self.people.allowed_seats
            setup = self.preferences.options.setup(game, seats, self.random.dice)
            self.open_plays[game.id] = game.start(setup)
        return OpenGame(now, self.people, game, self.open_plays[game.id])

    def _begin(
        self, game: Game, saved: SavedGame | None, is_scored: bool, now: int, out: Output
    ) -> GameRunner:
        people, options, evening = self.people, self.preferences.options, self.evening
        people.resize(game.most_players)
        if saved:
            people.carry_on(saved, is_scored)
        else:
            people.begin_game(game.least_players, game.most_players, is_scored)
        if is_scored:
            evening.note_game(game.id)
        seats = tuple(sorted(people.seated))
        setup = Setup(
            seats,
            game.setting_values(options.game_settings, len(seats)),
            {seat: people.players_handicap(seat) for seat in seats},
            self.random.dice,
            checkpoint=saved.checkpoint if saved else None,
            memory=evening.memories(game.id) if is_scored else {},
        )
        scorer = Scorer(people, evening, self.history, saved, is_scored)
        deals = saved.deals if saved else None
        return GameRunner(now, people, game, setup, options, self.random, scorer, deals, out)

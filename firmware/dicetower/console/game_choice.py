"""Which game `start` begins. `right` goes round the games and their variants, and then the mix."""

from collections.abc import Sequence

from dicetower.console.evening import Evening
from dicetower.console.options import Options, Preferences
from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.saved import Choice
from dicetower.console.views import ChosenGame
from dicetower.kit.catalogue import MIX
from dicetower.kit.game import Game, SettingValues
from dicetower.kit.views import Phrase, phrase

OPTION = "play"
_MIX_TITLE = phrase("Mix")


class GameChoice:
    """The choice as it stands, for these people. One that is not installed means the first game."""

    def __init__(
        self, games: Sequence[Game], preferences: Preferences, people: People, evening: Evening
    ) -> None:
        self._games = [game for game in games if not game.is_open]
        self._preferences, self._people, self._evening = preferences, people, evening
        self._ring: tuple[Options | None, tuple[tuple[Phrase, int], ...]] = (None, ())  # a cache

    @property
    def is_mix(self) -> bool:
        return self._preferences.options.play == MIX and len(self._games) > 1

    @property
    def game(self) -> Game:
        """In the mix, this is the next game that these people can play."""
        games, ids = self._games, [game.id for game in self._games]
        if not self.is_mix:
            chosen = self._preferences.options.play
            return games[ids.index(chosen) if chosen in ids else 0]
        latest = next((each for each in reversed(self._evening.played) if each in ids), ids[-1])
        turn = ids.index(latest) + 1
        return next((g for g in games[turn:] + games[:turn] if not self.obstacle(g)), games[0])

    @property
    def can_change(self) -> bool:
        return len(self._games) > 1 or self._games[0].variant is not None

    def obstacle(self, game: Game) -> Phrase | None:
        """Return why these people cannot play a game, if they cannot."""
        people = self._people
        if len(people.seated) > game.most_players:
            return phrase("At most {count} players", count=game.most_players)
        if game.private_screens and people.exposed(people.humans):
            return phrase("Needs a screen each")
        return None

    def shown(self, may_change: bool = True) -> ChosenGame:
        may_change &= self.can_change
        if self.is_mix:
            return ChosenGame(_MIX_TITLE, phrase("Every game in turn"), may_change)
        game = self.game
        settings, obstacle = self.settings(game), self.obstacle(game)
        title = game.variant.choices[settings[game.variant.name]] if game.variant else game.name
        return ChosenGame(title, obstacle or game.goal(settings), may_change, not obstacle)

    def ring(self) -> tuple[tuple[Phrase, int], ...]:
        """Return every title, in an order that stays, and how many moves on it is."""
        options = self._preferences.options
        if self._ring[0] is not options:
            titles = [
                title
                for game in self._games
                for title in (game.variant.choices.values() if game.variant else [game.name])
            ] + [_MIX_TITLE] * (len(self._games) > 1)
            trial = GameChoice(self._games, Preferences(options), self._people, self._evening)
            reached = []
            for _ in titles * 2:  # The first lap may come in part of the way through some variants.
                reached.append(trial.shown().title)
                trial.move_on(Output())
            self._ring = options, tuple((title, reached.index(title)) for title in titles)
        return self._ring[1]

    def move_on(self, out: Output) -> None:
        game, choose = self.game, self._preferences.choose
        if game.variant and not self.is_mix:
            # Backwards, so that the newest variant is one press from the first.
            variants = list(game.variant.choices)
            place = variants.index(self.settings(game)[game.variant.name])
            choose(Choice(game.variant.name, variants[place - 1]), out)
            if (place - 1) % len(variants):
                return
        ring = [each.id for each in self._games] + [MIX] * (len(self._games) > 1)
        following = ring[(ring.index(MIX if self.is_mix else game.id) + 1) % len(ring)]
        choose(Choice(OPTION, following), out)

    def settings(self, game: Game) -> SettingValues:
        """Return the settings that a game would begin with, for these people and their bots."""
        options = self._preferences.options
        players = min(len(self._people.seated) + options.bots, game.most_players)
        return game.setting_values(options.game_settings, max(players, game.least_players))

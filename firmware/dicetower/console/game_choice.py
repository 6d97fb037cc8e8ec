"""Which game `start` begins. `right` goes round the games and their variants, and then the mix."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicetower.console.evening import Evening
from dicetower.console.options import Preferences
from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.saved import Choice
from dicetower.console.views import GameBox, Shelf, Variant
from dicetower.kit.catalogue import MIX
from dicetower.kit.game import USUAL_PLAYERS, Game, SettingValues
from dicetower.kit.views import Phrase, phrase

OPTION = "play"


class GameChoice:
    """The choice as it stands, for these people. One that is not installed means the first game."""

    def __init__(
        self, games: Sequence[Game], preferences: Preferences, people: People, evening: Evening
    ) -> None:
        self._games = [game for game in games if not game.is_open]
        self._preferences, self._people, self._evening = preferences, people, evening
        self._shelf: tuple[object, Shelf] = (None, Shelf(()))  # a cache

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
    def most_players(self) -> int:
        """In the mix, a guest must be able to sit down for any of its games."""
        return max(game.most_players for game in (self._games if self.is_mix else [self.game]))

    @property
    def can_change(self) -> bool:
        return len(self._games) > 1 or self._games[0].variant is not None

    def obstacle(self, game: Game) -> Phrase | None:
        """Return why these people cannot play a game, if they cannot."""
        return found[0] if (found := self._obstacle_and_cure(game)) else None

    def shelf(self) -> Shelf:
        people = self._people
        key = (self._preferences.options, people.version, people.exposed(people.humans))
        if key != self._shelf[0]:
            self._shelf = key, self._fill_the_shelf()
        return self._shelf[1]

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

    def _obstacle_and_cure(self, game: Game) -> tuple[Phrase, Phrase] | None:
        people, most = self._people, game.most_players
        if (extra := len(people.seated) - most) > 0:
            cure = phrase("{count} must sit out", count=extra)
            why = phrase("At most {count} players", count=most)
            return why, cure if extra > 1 else phrase("One must sit out")
        if game.private_screens and people.exposed(people.humans):
            return phrase("Needs a screen each"), phrase("Use phones")
        return None

    def _fill_the_shelf(self) -> Shelf:
        stops = self._stops()
        ids = [each for each, _ in stops]
        boxes = [self._box(game, ids.index(game.id)) for game in self._games]
        if len(boxes) > 1:
            boxes.append(_mix_of(boxes, ids.index(MIX)))
        if self.is_mix or not (variant := (game := self.game).variant):
            return Shelf(tuple(boxes))
        variants = tuple(
            Variant(title, self._minutes(game, {variant.name: each}), stops.index((game.id, each)))
            for each, title in variant.choices.items()
        )
        return Shelf(tuple(boxes), variants)

    def _stops(self) -> list[tuple[str, Any]]:
        """Return the game and its variant after no press of `right`, after one, and so on."""
        options = Preferences(self._preferences.options)
        trial, stops = GameChoice(self._games, options, self._people, self._evening), []
        lap = 1 + sum(len(game.variant.choices) if game.variant else 1 for game in self._games)
        for _ in range(2 * lap):  # The first lap may come in part of the way through some variants.
            game = trial.game
            variant = game.variant and trial.settings(game)[game.variant.name]
            stops.append((MIX, None) if trial.is_mix else (game.id, variant))
            trial.move_on(Output())
        return stops

    def _box(self, game: Game, moves: int) -> GameBox:
        return GameBox(
            game.name,
            game.goal(self.settings(game)),
            (game.least_players, game.most_players),
            self._minutes(game, {}),
            game.picture,
            game.icon,
            self._obstacle_and_cure(game),
            moves,
        )

    def _minutes(self, game: Game, changes: Mapping[str, Any]) -> int:
        options, seated = self._preferences.options, len(self._people.seated)
        players = seated + options.bots if seated else USUAL_PLAYERS
        return game.minutes_for({**options.game_settings, **changes}, players)


def _mix_of(boxes: Sequence[GameBox], moves: int) -> GameBox:
    """Its length is once through the games that this table can play."""
    lengths = [box.minutes for box in boxes if not box.obstacle]
    players = min(box.players[0] for box in boxes), max(box.players[1] for box in boxes)
    return GameBox(
        phrase("Mix"),
        phrase("Every game in turn"),
        players,
        sum(lengths) if all(lengths) else 0,
        obstacle=None if lengths else boxes[0].obstacle,
        moves=moves,
        is_mix=True,
    )

"""The lobby's menu. `depot` opens an item, or moves it on to its next value.

A guest's has only what concerns themself. The rest is for a host.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from dicetower.console import game_choice
from dicetower.console.dialogs.country_picker import CountryPicker
from dicetower.console.dialogs.dialog import PadDialog
from dicetower.console.dialogs.name_list import WhoIsHost, WhoToForget, WhoToRemove, who_is_waiting
from dicetower.console.dialogs.name_wheel import OwnName
from dicetower.console.dialogs.practice import PracticeDialog
from dicetower.console.dialogs.record_book import RecordBook
from dicetower.console.dialogs.score_export import ScoreExport
from dicetower.console.evening import Evening
from dicetower.console.game_choice import GameChoice
from dicetower.console.history import History
from dicetower.console.honours import records
from dicetower.console.inputs import PadId
from dicetower.console.menu import Menu
from dicetower.console.options import MOST_BOTS, MOST_HANDICAP, Preferences
from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.saved import Choice
from dicetower.console.scenes.scene import REACTION_MS, Next
from dicetower.console.views import Item, PadMenu, Wording
from dicetower.kit import tunes
from dicetower.kit.catalogue import main_game
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.game import BOT_LEVELS, Game, Setting
from dicetower.kit.seats import Button, Seat
from dicetower.kit.views import View

# For each item that has a value: its field of `Options`, and the values that it steps through.
OPTIONS: Mapping[Item, tuple[str, Sequence[Any]]] = {
    Item.HANDICAP: ("handicaps", range(MOST_HANDICAP + 1)),
    Item.BOTS: ("bots", range(MOST_BOTS + 1)),
    Item.BOT_LEVEL: ("bot_level", BOT_LEVELS),
    Item.LANGUAGE: ("language", LANGUAGES),
    Item.SOUND: ("sound", (True, False)),
    Item.BRIGHTNESS: ("brightness", range(1, 6)),
    Item.PHONES: ("phones", (False, True)),
}

Entry = Item | Setting | Game  # the console's own item, a game's setting, or an open game


class _Value(NamedTuple):
    option: str
    current: Any
    choices: Sequence[Any]


class Lesson(NamedTuple):
    """Someone has asked for a game's lessons to be shown to the room."""

    game: Game
    seat: Seat
    began: int


class LobbyMenus:
    """What the pads' menus share: their entries, their values, and who last changed each."""

    def __init__(
        self,
        games: Sequence[Game],
        choice: GameChoice,
        people: People,
        preferences: Preferences,
        evening: Evening,
        history: History,
        dice: Random,
    ) -> None:
        self.people, self.preferences, self.history = people, preferences, history
        self.games, self.choice, self.evening, self.dice = games, choice, evening, dice
        self._changes: dict[str, tuple[Seat, int]] = {}  # by option: who changed it, and when
        self._open_games = [game for game in games if game.is_open]
        self.lesson: Lesson | None = None  # the latest that was asked for
        self.practised: set[PadId] = set()

    @property
    def game(self) -> Game:
        return self.choice.game

    def change_the_game(self, seat: Seat, now: int, out: Output) -> bool:
        """Return whether it was changed."""
        if not (self.choice.can_change and self.may_change_the_game(seat, now)):
            return False
        self._changes[game_choice.OPTION], self.lesson = (seat, now), None
        self.choice.move_on(out)
        out.tunes.append(tunes.CLICK)
        return True

    @property
    def chosen_at(self) -> int | None:
        """When a pad last changed the game."""
        return change[1] if (change := self._changes.get(game_choice.OPTION)) else None

    def lessons_for(self, seat: Seat) -> tuple[tuple[Item, int], ...]:
        """Offer the main game's to a player who is new to it. Any other game teaches itself."""
        game, person = self.game, self.people.humans.get(seat)
        if not person or game is not main_game(self.games) or person.pad in self.practised:
            return ()
        has_been_before = person.name and not person.has_new_name
        if game.id in person.memories or (has_been_before and self.history.status.records.games):
            return ()
        items = enumerate(self._first_items())
        return tuple((item, place) for place, item in items if item is not Item.RESUME)

    def _first_items(self) -> list[Item]:
        items = [Item.RESUME] if self.history.saved_game else []
        items += [Item.PRACTICE] if self.game.practice else []
        return items + ([Item.LESSON] if self.game.lessons else [])

    def is_host(self, seat: Seat) -> bool:
        return self.people.is_host(self.people.pad_at(seat))

    def may_change_the_game(self, seat: Seat, now: int) -> bool:
        options = (game_choice.OPTION, *([self.game.variant.name] if self.game.variant else []))
        was_changed = any(self._was_changed_by_another(option, seat, now) for option in options)
        return self.is_host(seat) and not was_changed

    def open(self, seat: Seat) -> PadDialog:
        people = self.people
        entries: list[Entry] = [*self._first_items(), Item.NAME, Item.HANDICAP]
        entries += [Item.SEAT] if people.may_swap(seat) else []
        if not self.is_host(seat):
            return LobbyMenu(self, seat, [*entries, Item.RECORDS])
        entries += [setting for setting in self.game.settings if setting.choices]
        entries += [item for item in OPTIONS if item not in (*entries, Item.PHONES)]
        entries += [Item.PHONES] if people.pads.phones else []
        entries += [Item.COUNTRY] if people.pads.needs_country else []
        entries += [Item.HOST] if people.possible_hosts() else []
        entries += [Item.REMOVE] if people.removable(people.pad_at(seat)) else []
        entries += [Item.WAITING_LIST]
        entries += [Item.FORGET] if people.forgettable() else []
        entries += [Item.RECORDS]
        entries += [Item.EXPORT] if people.pads.fittings.can_export else []
        entries += [Item.TURN_OFF, *self._open_games, Item.SERVICE]
        entries += [Item.FINALE] if self.evening.games else []
        return LobbyMenu(self, seat, entries)

    def value(self, entry: Entry | None, seat: Seat) -> _Value | None:
        options = self.preferences.options
        if isinstance(entry, Setting):
            owner = next(game for game in self.games if entry in game.settings)
            current = owner.setting_values(options.game_settings)[entry.name]
            return _Value(entry.name, current, list(entry.choices))
        if not isinstance(entry, Item) or entry not in OPTIONS:
            return None
        option, choices = OPTIONS[entry]
        if entry is Item.HANDICAP:
            return _Value(option, self.people.handicap(seat), choices)
        if entry is Item.PHONES:
            return _Value(option, bool(options.phones), choices)
        return _Value(option, options.value(option), choices)

    def step(self, entry: Entry, seat: Seat, now: int, out: Output) -> None:
        """Move an entry on to its next value."""
        if not (value := self.value(entry, seat)) or self.was_just_changed(entry, seat, now):
            return
        option, current, choices = value
        following = choices[(choices.index(current) + 1) % len(choices)]
        if entry is Item.HANDICAP:
            self.people.set_handicap(seat, following, out)
        else:
            self._changes[option] = (seat, now)
            self.preferences.choose(Choice(option, following), out)
        out.tunes.append(tunes.CLICK)

    def was_just_changed(self, entry: Entry | None, seat: Seat, now: int) -> bool:
        """Two people who press at once both want the value after the one that they saw."""
        if not (self._changes and (value := self.value(entry, seat))):
            return False
        return self._was_changed_by_another(value.option, seat, now)

    def _was_changed_by_another(self, option: str, seat: Seat, now: int) -> bool:
        changer, when = self._changes.get(option, (seat, now))
        return changer != seat and now - when < REACTION_MS


class LobbyMenu(PadDialog):
    """The menu as one pad has it open."""

    def __init__(self, shared: LobbyMenus, seat: Seat, entries: Sequence[Entry]) -> None:
        self._shared, self._seat, self._menu = shared, seat, Menu(entries)
        self._is_a_hosts = shared.is_host(seat)
        self._has_asked = False  # whether to turn off

    @property
    def is_stale(self) -> bool:
        return self._shared.is_host(self._seat) != self._is_a_hosts

    def press(self, button: Button, now: int, out: Output) -> PadDialog | Next | Game | None:
        shared, seat = self._shared, self._seat
        game, people = shared.game, shared.people
        if button is Button.ROLL or self.is_stale:
            return None
        chosen, had_asked = self._menu.press(button), self._has_asked
        self._has_asked = chosen is Item.TURN_OFF
        match chosen:
            case None:
                pass
            case Item.TURN_OFF:
                return Next.OFF if had_asked else self
            case Game() as open_game:
                return open_game
            case Item.RESUME:
                return Next.SAVED_GAME
            case Item.SERVICE:
                return Next.SERVICE
            case Item.FINALE:
                return Next.FINALE
            case Item.PRACTICE if game.practice:
                setup = shared.preferences.options.setup(game, (seat,), shared.dice)
                setup = setup._replace(handicaps={seat: people.handicap(seat)})
                shared.practised.add(people.pad_at(seat))
                return PracticeDialog(game.practice(setup), now)
            case Item.PRACTICE:
                pass  # Another pad has chosen a game that has none.
            case Item.LESSON:
                shared.lesson = Lesson(game, seat, now)
                return None
            case Item.NAME:
                return OwnName(people, seat)
            case Item.SEAT:
                self._seat = people.swap_with_the_next(seat)
                out.tunes.append(tunes.CLICK)
            case Item.WAITING_LIST:
                return who_is_waiting(people, seat)
            case Item.FORGET:
                return WhoToForget(people, seat, names) if (names := people.forgettable()) else None
            case Item.REMOVE:
                guests = people.removable(people.pad_at(seat))
                return WhoToRemove(people, seat, guests) if guests else None
            case Item.HOST:
                return (
                    WhoIsHost(people, seat, hosts) if (hosts := people.possible_hosts()) else None
                )
            case Item.RECORDS:
                feats = main_game(shared.games).feats
                return RecordBook(records(feats, shared.history.status.records))
            case Item.EXPORT:
                return ScoreExport(shared.history)
            case Item.PHONES if people.pads.needs_phones:
                pass  # Turning them off would leave nothing to press.
            case Item.PHONES:
                shared.step(Item.PHONES, seat, now, out)
                options = shared.preferences.options
                if options.phones and people.pads.needs_country and not options.country:
                    return CountryPicker(shared.preferences, self)
            case Item.COUNTRY:
                return CountryPicker(shared.preferences, self)
            case entry:
                shared.step(entry, seat, now, out)
        return self

    def view(self, now: int) -> View:
        entries = tuple(self._entry_view(place, now) for place in range(len(self._menu.items)))
        shown = entries[self._menu.place]
        item = Item.REALLY_TURN_OFF if self._has_asked else shown.item
        return replace(shown, item=item, entries=entries)

    def _entry_view(self, place: int, now: int) -> PadMenu:
        shared, entry, seat = self._shared, self._menu.items[place], self._seat
        value = shared.value(entry, seat)
        shown, wording = value.current if value else None, None
        if isinstance(entry, Game):
            item, wording = entry.id, Wording(entry.goal(entry.setting_values({})), entry.name)
        elif isinstance(entry, Setting):
            item, wording = entry.name, entry.title and Wording(entry.title, entry.choices[shown])
        elif (item := entry) is Item.NAME:
            shown = shared.people.name_on(shared.people.pad_at(seat)) or seat
        elif item is Item.PHONES and shared.people.pads.needs_phones:
            shown = None
        elif item is Item.SEAT:
            shown = seat
        elif item is Item.COUNTRY:
            shown = shared.preferences.options.country
        elif item is Item.RECORDS:
            shown = shared.history.status.records.games
        elif item is Item.FINALE:
            shown = shared.evening.games
        was_just_changed = shared.was_just_changed(entry, seat, now)
        return PadMenu(
            item,
            shown,
            place,
            len(self._menu.items),
            was_just_changed,
            wording,
            has_nobody=self._has_nobody(item),
        )

    def _has_nobody(self, item: str) -> bool:
        people = self._shared.people
        if item is Item.REMOVE:
            return not people.removable(people.pad_at(self._seat))
        if item is Item.HOST:
            return not people.possible_hosts()
        return item is Item.FORGET and not people.forgettable()

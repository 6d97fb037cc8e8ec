"""The lobby.

`roll` joins or leaves, `left` opens the list of names, `depot` opens the menu, a host's `right`
changes the game, and `start` begins.
"""

from collections.abc import Sequence
from random import Random

from dicetower.console import views
from dicetower.console.dialogs.dialog import OpenDialogs
from dicetower.console.dialogs.lobby_menu import LobbyMenus
from dicetower.console.dialogs.name_list import who_are_you
from dicetower.console.dialogs.practice import PracticeDialog
from dicetower.console.dialogs.record_book import RecordBook
from dicetower.console.evening import Evening
from dicetower.console.game_choice import GameChoice
from dicetower.console.history import History
from dicetower.console.honours import records
from dicetower.console.inputs import is_phone
from dicetower.console.options import Preferences
from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.saved import SavedGame
from dicetower.console.scenes import calls
from dicetower.console.scenes.scene import DRUMMING_MS, REACTION_MS, Next, Scene
from dicetower.kit import tunes
from dicetower.kit.catalogue import main_game
from dicetower.kit.game import Game
from dicetower.kit.names import short_forms
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.views import Phrase, Player, View, phrase

BEAT_MS = 500
BEATS = 12
TICK_MS = BEAT_MS // 2  # often enough for the idle screens' drift too
TURN_MS = BEAT_MS * BEATS  # how long each of the slides that share a screen is shown
TEACH_AFTER_MS = 5 * TURN_MS
CARD_MS = 4000  # for which a pad shows the card of the game that it has chosen
DIALOG_UNTOUCHED_MS = 60_000  # after which every dialog closes


class Lobby(Scene):
    """Where people gather. It offers any saved game and, if it is left alone, it teaches."""

    dialogs: OpenDialogs

    def __init__(
        self,
        now: int,
        people: People,
        games: Sequence[Game],
        preferences: Preferences,
        evening: Evening,
        history: History,
        dice: Random,
    ) -> None:
        super().__init__(now, people)
        self.dialogs = OpenDialogs(people)
        self._games, self._choice = games, GameChoice(games, preferences, people, evening)
        self._evening, self._history = evening, history
        self._menus = LobbyMenus(games, self._choice, people, preferences, evening, history, dice)
        self._joined_at: dict[Seat, int] = {}
        self._card_ends: dict[Seat, int] = {}

    @property
    def phase(self) -> str:
        return "lobby"

    @property
    def game(self) -> Game:  # type: ignore[override]
        return self._choice.game

    def next_due(self, now: int) -> int:
        if self.dialogs.by_seat or now < self.shown_at + REACTION_MS:
            return super().next_due(now)
        return now + TICK_MS - (now - self.began) % TICK_MS

    def step(self, now: int, presses: list[Press], out: Output) -> Next | Game | None:
        people, dialogs = self.people, self.dialogs
        if dialogs.by_seat and now - self.touched_at >= DIALOG_UNTOUCHED_MS:
            dialogs.close_all()
            self.shown_at = now
        people.were_calls_shown |= now - self.began >= DRUMMING_MS and self._takes_shortcuts(now)
        for seat, button in presses:
            if button is not Button.RIGHT:
                self._card_ends.pop(seat, None)
            if seat in dialogs.by_seat:
                if where := dialogs.press(seat, button, now, out):
                    return where
            elif self._call_at(seat, now):
                calls.answer(people, seat, button, out)
            elif button is Button.DEPOT:
                dialogs.open(seat, self._menus.open(seat))
            elif button is Button.ROLL:
                self._join_or_leave(seat, now, out)
            elif not self._takes_shortcuts(now):
                continue
            elif button is Button.LEFT:
                dialogs.open(seat, who_are_you(people, seat))
            elif self._menus.change_the_game(seat, now, out):
                self._card_ends[seat] = now + CARD_MS
        people.resize(self._choice.most_players)
        return None

    def close(self, out: Output) -> None:
        self.dialogs.close_all()

    def start_words(self, now: int) -> Phrase | None:
        if self._history.is_offering:
            return phrase("Play on")
        is_ready = self.people.seated and not self._choice.obstacle(self.game)
        return phrase("Begin") if is_ready else None

    def tap_start(self, now: int, out: Output) -> Next | None:
        if self._history.is_offering:
            return Next.SAVED_GAME
        for seat, dialog in tuple(self.dialogs.by_seat.items()):
            # Whoever is learning the game means to play it.
            has_room = 0 < len(self.people.seated) < self.game.most_players
            if isinstance(dialog, PracticeDialog) and has_room and seat not in self.people.humans:
                self.people.join(seat)
        if not self.people.seated or self._choice.obstacle(self.game):
            out.tunes.append(tunes.MISS)
            return None
        return Next.GAME

    def people_changed(self, out: Output) -> None:
        self.dialogs.close_the_abandoned()

    def view(self, screen: int, now: int) -> View:
        if dialog := self.dialogs.by_seat.get(screen):
            return dialog.view(now)
        if screen == TOWER:
            return self._tower_view(now, self._beat(now), self._idle_turn(now))
        return self._slide(screen, now) or self._pad_view(screen, now)

    def view_under(self, screen: int, now: int) -> View | None:
        is_covered = screen not in (TOWER, *self.dialogs.by_seat) and self._slide(screen, now)
        return self._pad_view(screen, now) if is_covered else None

    def _beat(self, now: int) -> int:
        return (now - self.began) // BEAT_MS % BEATS

    def _idle_turn(self, now: int) -> int:
        """It is below 0 until the lobby has been left alone for long enough to teach."""
        return (now - self.touched_at - TEACH_AFTER_MS) // TURN_MS

    def _lesson(self, screen: int, now: int) -> View | None:
        """Return a lesson that was asked for. The asker has it too, on a phone or with no tower."""
        if not (asked := self._menus.lesson) or asked.game is not self.game:
            return None
        has_tower = self.people.pads.fittings.has_tower_screen
        is_on_pad = not has_tower or is_phone(self.people.pad_at(asked.seat))
        is_shown = screen == TOWER or (screen == asked.seat and is_on_pad)
        lessons, place = asked.game.lessons, (now - asked.began) // TURN_MS
        return lessons[place] if is_shown and place < len(lessons) else None

    def _slide(self, seat: Seat, now: int) -> View | None:
        """Return a notice or a lesson that covers a pad's own view for a while."""
        people, turn = self.people, self._idle_turn(now)
        has_tower = people.pads.fittings.has_tower_screen
        if lesson := self._lesson(seat, now):
            return lesson
        if not has_tower and self._beat(now) < BEATS // 2 and (notice := self._notice(now)):
            return notice
        if turn < 0 or turn % 2 or self._history.is_offering or self._call_at(seat, now):
            return None
        lore = self.game.lore if has_tower else self.game.lessons
        # A pad always shows whose name it has.
        if not lore or seat in people.seated or people.would_join(seat).name:
            return None
        return lore[((seat - 1) * has_tower + turn // 2) % len(lore)]

    def _pad_view(self, seat: Seat, now: int) -> View:
        people = self.people
        if self._history.is_offering:
            return views.PadOffer(people.would_join(seat))
        if call := self._call_at(seat, now):
            return call
        players, is_in = self.players, seat in people.humans
        may_roll, was_called = self._may_leave(seat, now), people.was_just_called(seat)
        has_shortcuts, menus = self._takes_shortcuts(now), self._menus
        may_choose = self._choice.can_change and menus.may_change_the_game(seat, now)
        return views.PadLobby(
            seat,
            players.get(seat),
            self._beat(now),
            may_leave=(may_roll and not was_called) or not is_in,
            handicap=people.players_handicap(seat),
            shelf=self._choice.shelf(),
            has_shortcuts=has_shortcuts,
            name="" if is_in else people.would_join(seat).name,
            players=tuple(players.values()),
            may_choose=may_choose and has_shortcuts,
            is_browsing=now < self._card_ends.get(seat, 0),
            lessons=menus.lessons_for(seat),
            may_confirm=may_roll and was_called,
        )

    def _takes_shortcuts(self, now: int) -> bool:
        """`left` and `right` do nothing while they could be meant for the screen before."""
        return not self._history.is_offering and now >= self.shown_at + REACTION_MS

    def _call_at(self, seat: Seat, now: int) -> View | None:
        return calls.hand_over(self.people, seat) if self._takes_shortcuts(now) else None

    def _tower_view(self, now: int, beat: int, idle_turn: int) -> View:
        game, history = self.game, self._history
        if lesson := self._lesson(TOWER, now):
            return lesson
        for dialog in self.dialogs.by_seat.values():
            if isinstance(dialog, RecordBook):
                return dialog.view(now)
        if notice := self._notice(now):
            return notice
        if history.saved_game and history.is_offering:
            return self._offer(history.saved_game)
        if beat < BEATS // 2 and (next_up := calls.next_up(self.people)):
            return next_up
        if idle_turn >= 0:
            best = records(main_game(self._games).feats, history.status.records)
            slides = [*self._evening.pages(), *game.lessons, *best]
            if (place := idle_turn % (len(slides) + 1)) < len(slides):
                return slides[place]
        players, shelf = tuple(self.players.values()), self._choice.shelf()
        return views.TowerLobby(players, shelf, beat, self._menus.chosen_at)

    def _notice(self, now: int) -> View | None:
        """Return a notice for one turn in three, if there are any."""
        notices, turn = self._history.notices, (now - self.began) // TURN_MS
        return notices[turn // 3 % len(notices)] if notices and turn % 3 == 0 else None

    def _offer(self, saved: SavedGame) -> View:
        game = next(game for game in self._games if game.id == saved.game)
        assert game.progress
        progress, seats = game.progress(saved.checkpoint), sorted(saved.bots)
        found = {seat: self.people.saved_player(saved, seat) for seat in seats}
        names = [p.name if (p := found[seat]) else saved.names.get(seat, "") for seat in seats]
        players = tuple(
            Player(seat, progress.points[seat], saved.bots[seat], "" if saved.bots[seat] else name)
            for seat, name in zip(seats, short_forms(names), strict=True)
        )
        figures = tuple(progress.figures.get(seat, "") for seat in seats if progress.figures)
        return views.TowerOffer(players, progress.round_number, game.name, figures)

    @property
    def players(self) -> dict[Seat, Player]:
        """Those who have joined, and the bots that would fill in."""
        people = self.people
        players = {seat: people.player(person, seat) for seat, person in people.seated.items()}
        for seat, level in people.line_up(0, self.game.most_players).items():
            players[seat] = Player(seat, bot=level)
        return dict(sorted(players.items()))

    def _may_leave(self, seat: Seat, now: int) -> bool:
        """A `roll` that was meant for the screen before must not take anyone from the table."""
        has_just_joined = self._joined_at.get(seat, self.shown_at) > self.shown_at
        return has_just_joined or now >= self.shown_at + REACTION_MS

    def _join_or_leave(self, seat: Seat, now: int, out: Output) -> None:
        if self._history.is_offering:
            self._history.is_declined = True
            self.shown_at = now
            self.people.join(seat)
            out.tunes.append(tunes.JOIN)
        elif seat not in self.people.humans or self._may_leave(seat, now):
            self._joined_at[seat] = now
            self._join_or_leave_the_table(seat, out)

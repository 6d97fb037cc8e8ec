"""The end of a game.

`start` is a rematch, a player's `roll` is the lobby, and anyone else's `roll` joins the rematch.
In the mix the next game follows by itself, so there `roll` leaves, and `depot` is the lobby.
Once the winner has been shown, a pad may have a question: a call to the queue or, on a host's,
the offer of levelling.
"""

from dicetower.console import views
from dicetower.console.evening import Evening
from dicetower.console.history import History
from dicetower.console.honours import honours
from dicetower.console.options import Preferences
from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.saved import Choice
from dicetower.console.scenes import calls
from dicetower.console.scenes.game_runner import GameRunner
from dicetower.console.scenes.scene import DRUMMING_MS, PAGE_MS, UNTOUCHED_MS, Next, Scene
from dicetower.kit import tunes
from dicetower.kit.game import Game, Outcome
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.timing import frames
from dicetower.kit.views import CHEER_FRAMES, Phrase, Player, View, phrase, place_of

MIX_RESULT_MS = 4 * PAGE_MS  # By then every screen has shown the evening's standings.
MIX_QUESTION_MS = 10 * PAGE_MS


class Result(Scene):
    """The winner, the standings, the honours, and who plays next."""

    game: Game

    def __init__(
        self,
        now: int,
        runner: GameRunner,
        people: People,
        preferences: Preferences,
        evening: Evening,
        history: History,
        is_mix: bool,
        out: Output,
    ) -> None:
        super().__init__(now, people)
        play, scorer = runner.match.play, runner.scorer
        self.game, self._is_mix = runner.game, is_mix
        self._moves_on = is_mix and runner.was_played  # It does not play on to an empty room.
        self._preferences, self._evening, self._history = preferences, evening, history
        self._outcome, self._points = play.outcome or Outcome(()), play.points
        self._owners = {seat: scorer.owner(seat) for seat in play.points}
        self._finishers = {
            seat: scorer.players[seat] for seat in play.points
        }  # who are still at their seats
        self._is_scored = scorer.is_scored
        self._offers_levelling = False
        if self._is_scored:
            settings = self.game.setting_values(preferences.options.game_settings)
            is_off = self.game.levelling is not None and not settings[self.game.levelling.name]
            self._offers_levelling = is_off and bool(evening.left_behind(self._owners.values()))
            people.call(play.points)
        self.people_changed(out)
        out.tunes.append(tunes.WIN if self._outcome.winners else tunes.LOSE)

    @property
    def phase(self) -> str:
        return "result"

    def people_changed(self, out: Output) -> None:
        people = self.people
        self._finishers = {s: p for s, p in self._finishers.items() if people.seated.get(s) is p}
        self.players: dict[Seat, Player] = {
            seat: people.player(owner, seat, self._points[seat])
            for seat, owner in self._owners.items()
        }
        standings = self._evening.pages() if self._is_scored else []
        self._later_pages = [*standings, *honours(self.game.feats, self.players, self._outcome)]

    def step(self, now: int, presses: list[Press], out: Output) -> Next | None:
        people, is_done = self.people, now - self.touched_at >= UNTOUCHED_MS
        people.were_calls_shown |= now - self.began >= PAGE_MS + DRUMMING_MS
        closes = Button.DEPOT if self._is_mix else Button.ROLL
        for seat, button in presses:
            question = self._question(seat, now)
            if isinstance(question, views.HandOver):
                calls.answer(people, seat, button, out)
            elif question and button in (Button.LEFT, Button.RIGHT):
                self._answer_the_offer(button is Button.RIGHT, out)
            elif seat in self._finishers and button is closes:
                is_done |= self._may_close(now)
            elif button is Button.ROLL and (seat not in self._finishers or self._may_close(now)):
                self._join_or_leave_the_table(seat, out)
        if is_done:
            return Next.LOBBY
        is_asking = self._offers_levelling or bool(people.calls)
        wait_ms = MIX_QUESTION_MS if is_asking else MIX_RESULT_MS
        has_waited = now - self.began >= wait_ms and now - self.touched_at >= DRUMMING_MS
        if self._moves_on and has_waited:
            return Next.GAME if people.humans else Next.LOBBY
        return None

    def start_words(self, now: int) -> Phrase | None:
        return phrase("Next game") if self._is_mix else phrase("Rematch")

    def tap_start(self, now: int, out: Output) -> Next:
        return Next.GAME

    def view(self, screen: int, now: int) -> View:
        people, frame = self.people, min(frames(now - self.began), CHEER_FRAMES)
        everyone, turn = tuple(self.players.values()), (now - self.began) // PAGE_MS
        winners = self._outcome.winners
        if screen == TOWER:
            pages = [views.TowerResult(everyone, winners, frame), *self._pages()]
            return pages[turn % len(pages)]
        page = self._question(screen, now)
        if screen not in self._finishers:
            return page or self._newcomers_view(screen)
        # A pad comes back to its own result every other turn, since that names the buttons.
        if not page and turn % 2:
            page = (pages := self._pages())[turn // 2 % len(pages)]
        player = self.players[screen]
        return views.PadResult(
            player,
            1 if screen in winners else max(place_of(player, everyone), 2),
            frame,
            may_close=self._may_close(now),
            winners=tuple(self.players[seat] for seat in winners),
            page=page,
            is_mix=self._is_mix,
            offers_to_leave=self._is_mix and turn % 4 == 0 and screen in people.humans,
            players=everyone,
            has_bot=screen not in people.humans,
        )

    def _newcomers_view(self, seat: Seat) -> View:
        people, person = self.people, self.people.seated.get(seat)
        return views.PadLobby(
            seat,
            people.player(person, seat) if person else None,
            handicap=people.players_handicap(seat),
            name="" if person else people.would_join(seat).name,
            may_confirm=people.was_just_called(seat),
        )

    def _pages(self) -> list[View]:
        is_saved = self._is_scored and self._history.are_scores_saved
        standings = views.TowerStandings(tuple(self.players.values()), is_saved)
        next_up = [page] if (page := calls.next_up(self.people)) else []
        return [*next_up, standings, *self._later_pages, *self._history.saving_notices]

    def _question(self, seat: Seat, now: int) -> View | None:
        people = self.people
        if now - self.began < PAGE_MS:
            return None
        if call := calls.hand_over(people, seat):
            return call
        is_asked = seat in self._finishers and seat in people.humans and seat not in people.calls
        if not (self._offers_levelling and is_asked and people.is_host(people.pad_at(seat))):
            return None
        behind = self._evening.left_behind(self._owners.values())
        seats = (seat for seat, owner in self._owners.items() if owner in behind)
        return views.LevellingOffer(tuple(self.players[seat] for seat in seats))

    def _answer_the_offer(self, is_wanted: bool, out: Output) -> None:
        self._offers_levelling = False
        self._evening.count_blank_games_afresh()
        if is_wanted and self.game.levelling:
            self._preferences.choose(Choice(self.game.levelling.name, True), out)
        out.tunes.append(tunes.JOIN if is_wanted else tunes.CLICK)

    def _may_close(self, now: int) -> bool:
        return now - self.began >= DRUMMING_MS

"""The game runner: what any game needs around it, as people and pads come and go."""

from dicetower.console import views
from dicetower.console.audience import EVERYONE, Audience
from dicetower.console.bots import Bots
from dicetower.console.dialogs.dialog import OpenDialogs
from dicetower.console.dialogs.name_list import who_are_you
from dicetower.console.dialogs.pause_menu import PauseMenu
from dicetower.console.inputs import is_phone, wired_pad
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.console.people import People
from dicetower.console.person import Person
from dicetower.console.randomness import RandomStreams
from dicetower.console.scenes.scene import DRUMMING_MS, REACTION_MS, Next, Scene
from dicetower.console.scorer import Scorer
from dicetower.console.views import Item
from dicetower.kit import tunes
from dicetower.kit.game import Game, Setup
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.views import Phrase, Player, View, phrase

STALLED_MS = 60_000  # with nothing happening, after which the game is kept for later
LONGEST_PAUSE_MS = 15 * 60_000


class GameRunner(Scene):
    """Runs one game: its bots and stand-ins, its secrets, its pause and its missing pads."""

    game: Game
    dialogs: OpenDialogs

    def __init__(
        self,
        now: int,
        people: People,
        game: Game,
        setup: Setup,
        options: Options,
        random: RandomStreams,
        scorer: Scorer,
        saved_deals: int | None,
        out: Output,
    ) -> None:
        super().__init__(now, people)
        self.game, self.setup, self.dialogs = game, setup, OpenDialogs(people)
        self.match = Match.begin(game, setup, now, out)
        self.was_played = False  # by a person
        self.scorer = scorer
        self.players: dict[Seat, Player] = {}
        self._options, self._random = options, random
        self._bots = Bots(self.match, {}, random.bots)
        self._holders: dict[Seat, tuple[int, str | None, str]] = {}  # as the bots and scorer know
        self._deals = saved_deals  # as the people's secrets are
        self._next_deal: dict[Seat, Person] = {}  # who takes each seat from its bot then
        self._just_left: set[Seat] = set()  # Their bots have not moved yet.
        self._missing: tuple[Seat, ...] = ()  # people whose pads have gone
        self._points: dict[Seat, int] = {}  # as `players` has them
        self.people_changed(out)

    @property
    def phase(self) -> str:
        if self.match.is_paused:
            return "paused"
        return self.match.play.phase if self.match.is_running else "countdown"

    @property
    def is_lively(self) -> bool:
        return not self.match.is_paused

    @property
    def is_urgent(self) -> bool:
        return self.match.is_running and self.match.play.is_urgent

    @property
    def is_asking_anyone(self) -> bool:
        return bool(self._missing)

    def audiences(self) -> dict[int, Audience]:
        """Return the screens that are not for everyone.

        A player with no screen of their own has the TV against bots. With other people, they have
        their pad on a laptop's page, which the TV does not show.
        """
        people, private = self.people, self.game.private_screens
        if not private or self.match.is_paused:
            return {}
        audiences: dict[int, Audience] = {}
        # Someone who has left their seat to a bot may come back to it.
        played = [
            it for it in people.everyone.values() if it.id in people.game_seats and not it.bot
        ]
        is_alone = len(played if people.pads.fittings.most_sharing else people.humans) == 1
        for seat in people.humans.keys() & private:
            if people.pads.has_own_screen(pad := people.pad_at(seat)):
                audiences[seat] = pad
            else:
                audiences[seat] = EVERYONE if is_alone else wired_pad(seat)
        return audiences

    def next_due(self, now: int) -> int:
        match = self.match
        return min(match.next_due, match.next_redraw, self._bots.next_due, super().next_due(now))

    def step(self, now: int, presses: list[Press], out: Output) -> Next | Game | None:
        match, moves = self.match, []
        match.advance(now, out)
        for press in presses:
            if self._is_a_move(press):
                moves.append(press)
            elif where := self._take(press, out):
                return where
        self.was_played |= bool(moves)
        moves += self._bots.presses(now)
        if moves and match.is_running:
            self._count(moves)
        match.press(moves, self._random.ties, out)
        self._follow(out)
        if match.is_finished:
            return Next.LOBBY if match.is_broken_off else Next.RESULT
        quiet_ms = now - max(match.last_event_at, self.touched_at)
        is_abandoned = quiet_ms > (LONGEST_PAUSE_MS if match.is_paused else STALLED_MS)
        return Next.LOBBY if is_abandoned else None

    def start_words(self, now: int) -> Phrase | None:
        if self._missing:
            return phrase("Keep it for later") if self._may_decide else None
        if self.match.is_over:
            return None
        return phrase("Play on") if self.match.is_paused else phrase("Pause")

    def tap_start(self, now: int, out: Output) -> Next | None:
        if self._missing and self._may_decide:
            return Next.LOBBY
        self.dialogs.close_all()
        if not self.match.is_paused:
            self.match.pause(out)
        elif self._missing:
            out.tunes.append(tunes.MISS)
        else:
            self.match.resume(out)
        return None

    def people_changed(self, out: Output) -> None:
        match, people = self.match, self.people
        if not match.is_over:
            self._guard_secrets()
            for seat in match.play.points.keys() - people.seated.keys():
                self._stand_in(seat)
        holders = {seat: (each.id, each.bot, each.name) for seat, each in people.seated.items()}
        if holders != self._holders:
            self._holders = holders
            self._bots.seat(people.bots)
            self.scorer.players_changed(match, out)
        self.dialogs.close_the_abandoned()
        lost = self._lost_seats or self._exposed(set(people.humans))
        missing = () if match.is_over else tuple(sorted(lost))
        if missing != self._missing:
            self._missing, self.shown_at = missing, match.now
        if missing:
            self.dialogs.close_all()
            match.pause(out, resumes_by_itself=True)
        else:
            match.resume_unless_asked(out)
        self._points = {}
        self._follow(out)

    def seat_bot(self, seat: Seat, level: str | None, out: Output) -> None:
        if seat not in self.players or self.match.is_over:
            return
        if level:
            self.dialogs.close(seat)
            self.people.seat_bot(seat, level)
        elif seat in self.people.bots:
            self._drop_out(seat, out)

    def close(self, out: Output) -> None:
        """The scorer is not told, so a game that is not over stays saved."""
        (self.match.keep if self._is_saved else self.match.give_up)(out)
        self.dialogs.close_all()
        for seat in self._just_left:
            self.people.let_go(seat)
        self.people.end_game()

    def view(self, screen: int, now: int) -> View:
        match, players = self.match, self.players
        if self._missing:
            return self._missing_view(screen)
        if screen != TOWER and screen not in players:
            return views.PadWatching(screen)
        if not match.is_paused:
            if screen in match.game.private_screens and players[screen].bot:
                return self._bots_view(screen)
            return match.play.view(screen, players, match.count)
        if screen == TOWER:
            return views.TowerPaused(tuple(players.values()))
        if dialog := self.dialogs.by_seat.get(screen):
            return dialog.view(now)
        taker = self._taker(screen) if players[screen].bot else None
        is_onlooker = not self._may_use_the_menu(screen)
        has_menu = self._has_menu and (taker is not None or not is_onlooker)
        is_next = screen in self._next_deal
        return views.PadPaused(players[screen], has_menu, taker, is_next, is_onlooker)

    def view_under(self, screen: int, now: int) -> View | None:
        player = self.players.get(screen)
        is_shown = not (self.match.is_paused or screen in self.game.private_screens)
        return self._bots_view(screen) if player and player.bot and is_shown else None

    def _bots_view(self, seat: Seat) -> View:
        taker = None if self.match.is_over else self._taker(seat)
        return views.PadHidden(self.players[seat], taker, seat in self._next_deal)

    def _missing_view(self, screen: int) -> View:
        people, missing, players = self.people, self._missing, self.players
        lacks_screen = not self._lost_seats
        on_phones = not lacks_screen and all(is_phone(people.pad_at(seat)) for seat in missing)
        away = tuple(players[seat] for seat in missing) if on_phones else ()
        if screen == TOWER:
            everyone = tuple(players.values())
            return views.TowerUnplugged(everyone, missing, self._may_decide, lacks_screen, away)
        may_decide, would_end = self._may_decide_at(screen), self.match.ends_without(missing)
        return views.PadUnplugged(missing, may_decide, would_end, lacks_screen, away)

    def _may_decide_at(self, seat: Seat) -> bool:
        """An onlooker's phone may only if none of the game's own pads is left."""
        people = self.people
        is_entitled = people.may_press_start(people.pad_at(seat))
        return self._may_decide and (is_entitled or people.humans.keys() <= people.lost_seats)

    @property
    def _lost_seats(self) -> set[Seat]:
        return self.people.lost_seats.intersection(self.match.play.still_in)

    @property
    def _may_decide(self) -> bool:
        """Whether the question about a missing pad has been up for long enough to be answered."""
        return self.match.now - self.shown_at >= DRUMMING_MS

    @property
    def _has_menu(self) -> bool:
        return self.match.now - self.match.paused_at >= REACTION_MS

    @property
    def _is_saved(self) -> bool:
        return self.scorer.is_scored and self.game.progress is not None

    def _taker(self, seat: Seat) -> Player | None:
        """Return who would take over from a seat's bot, if its pad may."""
        people = self.people
        if not people.may_join(seat) or self._exposed({*people.humans, *self._next_deal, seat}):
            return None
        return people.would_join(seat)

    def _may_use_the_menu(self, seat: Seat) -> bool:
        people = self.people
        return (
            seat in people.humans or seat in self._next_deal or people.is_host(people.pad_at(seat))
        )

    def _exposed(self, seats: set[Seat]) -> set[Seat]:
        return self.people.exposed(seats) if self.game.private_screens else set()

    def _is_a_move(self, press: Press) -> bool:
        player = self.players.get(press.seat)
        return not (player is None or player.bot or self.match.is_paused or self.match.is_over)

    def _take(self, press: Press, out: Output) -> Next | Game | None:
        """Act on a press that is not a move in the game."""
        (seat, button), match = press, self.match
        has_menu = match.is_paused and self._has_menu
        if self._missing:
            if self._may_decide_at(seat):
                self._decide_on_missing(button, out)
        elif match.is_over or seat not in self.players:
            pass
        elif seat in self.dialogs.by_seat:
            return self.dialogs.press(seat, button, match.now, out)
        elif button is Button.DEPOT and has_menu and self._may_use_the_menu(seat):
            self.dialogs.open(seat, PauseMenu(self.people, seat, self._is_saved, self._choose))
        elif seat in self.people.bots and seat not in self._next_deal and self._taker(seat):
            if button is Button.ROLL:
                self._take_over(seat, out)
            elif button is Button.LEFT and has_menu:
                self.dialogs.open(seat, who_are_you(self.people, seat))
        return None

    def _take_over(self, seat: Seat, out: Output) -> None:
        out.tunes.append(tunes.JOIN)
        bot = self.people.seated[seat]
        self.people.join(seat)
        self._guard_secrets(bot.bot)

    def _choose(self, item: Item, seat: Seat, out: Output) -> None:
        if item is Item.PLAY_ON:
            self.tap_start(self.match.now, out)
        elif item is Item.LEAVE:
            out.tunes.append(tunes.LEAVE)
            self._just_left.add(seat)
            self.people.leave_the_game(seat)
        else:
            self.match.give_up(out)

    def _decide_on_missing(self, button: Button, out: Output) -> None:
        for seat in self._missing:
            if button is Button.RIGHT:
                self._stand_in(seat)
            elif button is Button.LEFT:
                self._drop_out(seat, out)

    def _stand_in(self, seat: Seat, level: str | None = None) -> None:
        self.people.seat_bot(seat, level or self._options.bot_level, is_stand_in=True)

    def _drop_out(self, seat: Seat, out: Output) -> None:
        if not self.match.is_over:
            self.match.leave(seat, out)
            self.scorer.is_walkover = self.match.is_over
            self.people.vacate(seat)
            self.people_changed(out)

    def _guard_secrets(self, level: str | None = None) -> None:
        """Secrets belong to the person they were dealt to. Anyone else waits for the next deal."""
        people, private = self.people, self.game.private_screens
        if not private:
            return
        self._next_deal = {
            seat: person
            for seat, person in self._next_deal.items()
            if person.pad == people.pad_at(seat) and seat in people.bots
        }
        if self.match.play.deals != self._deals:
            self._deals = self.match.play.deals
            for seat in self._next_deal:
                if people.pad_at(seat) in people.pads.present and self._taker(seat):
                    people.join(seat)
            self._next_deal = {}
            people.deal_secrets(private, self.scorer.is_scored)
        for seat, person in people.humans.items():
            if seat in private and person.secrets_on != person.pad:
                self._next_deal[seat] = person
                self._stand_in(seat, level)

    def _count(self, moves: list[Press]) -> None:
        self.scorer.count(moves)
        for seat, _ in moves if self._just_left else ():
            if seat in self._just_left:  # Whoever picks the pad up now may be anyone.
                self._just_left.remove(seat)
                if seat not in self._next_deal:
                    self.people.let_go(seat)

    def _follow(self, out: Output) -> None:
        """Bring the saved game and the players up to date with the match."""
        match, people = self.match, self.people
        if self.game.private_screens and match.play.deals != self._deals and not match.is_over:
            self.people_changed(out)
        self.scorer.follow(match, out)
        if match.play.points != self._points:
            self._points = dict(match.play.points)
            self.players = {
                seat: people.player(self.scorer.players[seat], seat, points)
                for seat, points in self._points.items()
            }

"""The console: which party and scene are on, and whether the screens are awake.

The loop calls `step` whenever there is an input or a command, and whenever `next_due` has come.
Then it asks for the views and the snapshot. Nothing outside this package looks at the scene, or
assigns to the console's state.

A test gets a `Party` of its own, so no scene knows of tests, and the guests' party is left as it
was. A sandbox lasts until it is turned off, and a test game's party until its lobby.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from dicetower.console import commands, views
from dicetower.console.audience import EVERYONE, Audience, may_see
from dicetower.console.commands import Command
from dicetower.console.covered import shown_over, with_buttons_of
from dicetower.console.dialogs.name_wheel import NameWheel
from dicetower.console.history import History
from dicetower.console.input_router import InputRouter
from dicetower.console.inputs import (
    Controls,
    Input,
    PadArrived,
    PadGone,
    PadId,
    PadMoved,
    PadPressed,
    Switch,
    SwitchMoved,
    is_phone,
)
from dicetower.console.make_snapshot import snapshot_of
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.console.pads import Fittings, Pads, PhoneNews
from dicetower.console.party import Party
from dicetower.console.randomness import RandomStreams
from dicetower.console.saved import Choice, GivenUp, SavedEvening, SavedGame, StoreStatus
from dicetower.console.scenes.game_runner import GameRunner
from dicetower.console.scenes.lobby import Lobby
from dicetower.console.scenes.scene import REACTION_MS, Next, Scene
from dicetower.console.scenes.self_test import SelfTest
from dicetower.console.scenes.service import Service
from dicetower.console.snapshot import PERSON, Occupant, Snapshot
from dicetower.console.whole_table import whole_table
from dicetower.kit import tunes
from dicetower.kit.drawing.language import WITHOUT_START
from dicetower.kit.game import Game, SettingValues
from dicetower.kit.names import tidy_name
from dicetower.kit.panels import Label, Panel, Wording
from dicetower.kit.seats import TOWER, Button, Press, Seat
from dicetower.kit.timing import next_frame
from dicetower.kit.views import Phrase, View, phrase

DRIFT_MS = 3 * 60_000  # a still picture burns in, so idle screens move, and then go dark
DRIFT_STEP_MS = 250
SLEEP_MS = 10 * 60_000
NEW_EVENING_MS = 6 * 60 * 60_000  # with no press, after which the standings start afresh

_MOVES = (SwitchMoved, PadPressed, PadMoved, PadArrived, PadGone)
_NEWS = (commands.StoreNews, commands.SwitchNews, commands.SharingNews, commands.TimeOff, PhoneNews)


class Console:
    """The whole evening, as a state machine with no I/O.

    output = console.step(now, [SwitchMoved(Press(1, Button.ROLL), is_down=True)])
    console.view(1)  # PadLobby, with seat 1 joined

    A saved `evening` is in doubt until `TimeOff` says for how long the console was off.
    """

    def __init__(
        self,
        games: Sequence[Game],
        options: Options,
        random: RandomStreams,
        now: int,
        controls: Controls,
        saved_game: SavedGame | None = None,
        notices: Sequence[views.Notice] = (),
        fittings: Fittings | None = None,
        evening: SavedEvening | None = None,
    ) -> None:
        self.turned_off = False
        self.next_due = now
        self.audiences: Mapping[int, Audience] = {}  # of the screens that are not for everyone
        self._now = self._active_at = now
        self._pads = Pads(controls, fittings or Fittings(), now)
        self._router = InputRouter(self._pads, controls.start)
        history, evening = History(saved_game, notices), evening or SavedEvening()
        self._own = Party(games, options, self._pads, random, history, evening, now)
        self._own.evening.is_in_doubt = bool(evening.people)
        self._sandbox: Party | None = None
        self._party = self._own  # the one that is on
        self._saved_evening = self._own.evening.as_saved()  # It is saved when it differs.
        self._version = self._own.people.version  # of the people, when the scene was last told
        self._snapshot: tuple[object, Snapshot] = (None, Snapshot())  # a cache
        self._rules: dict[str, tuple[object, Panel]] = {}  # a cache, by language
        people = self._own.people
        self.scene: Scene = Service(now, people) if controls.start else self._own.lobby(now)

    @property
    def games(self) -> Sequence[Game]:
        return self._own.games

    @property
    def game(self) -> Game | None:
        """The game that is being played or shown."""
        return self.scene.game

    @property
    def match(self) -> Match | None:
        return self.scene.match if isinstance(self.scene, GameRunner) else None

    @property
    def now(self) -> int:
        """The time of the last step."""
        return self._now

    @property
    def phase(self) -> str:
        return self.scene.phase

    @property
    def is_urgent(self) -> bool:
        """Whether players are racing, so that every millisecond of lag counts."""
        return self.scene.is_urgent

    @property
    def is_lively(self) -> bool:
        """Whether the screens must stay awake, though nobody presses."""
        return self.scene.is_lively

    @property
    def answers(self) -> tuple[Switch, ...]:
        """What has been pressed in a self-test."""
        return self.scene.answers

    @property
    def options(self) -> Options:
        return self._party.preferences.options

    @property
    def own_options(self) -> Options:
        """The party's options, even while a sandbox or a test game has others."""
        return self._own.preferences.options

    @property
    def wording(self) -> str:
        """What the screens are drawn in: the language, with any mark of a missing `start`."""
        return self.options.language + ("" if self._pads.says_start else WITHOUT_START)

    @property
    def fittings(self) -> Fittings:
        return self._pads.fittings

    @property
    def screens(self) -> int:
        """How many there are: the tower's, and one for each seat."""
        return 1 + len(self._party.people.seats)

    @property
    def controls(self) -> Controls:
        """The pads that are here and the buttons that are held, by their seats."""
        return self._party.people.controls._replace(start=self._router.is_start_held)

    @property
    def seated(self) -> Mapping[Seat, Occupant]:
        return {seat: person.bot or PERSON for seat, person in self._party.people.seated.items()}

    @property
    def names(self) -> tuple[str, ...]:
        """The name on each seat's pad, from seat 1, whether or not its owner has joined."""
        people = self._party.people
        return tuple(people.name_on(people.pad_at(seat)) for seat in people.seats)

    @property
    def saved_game(self) -> SavedGame | None:
        return self._own.history.saved_game

    @property
    def is_evening_in_doubt(self) -> bool:
        return self._own.evening.is_in_doubt

    @property
    def store_status(self) -> StoreStatus:
        return self._own.history.status

    @property
    def switch_problems(self) -> Mapping[Switch, views.SwitchProblem]:
        return self._pads.switch_problems

    @property
    def is_sandboxed(self) -> bool:
        return self._sandbox is not None

    @property
    def is_exporting(self) -> bool:
        return self._party.history.export is views.Export.WORKING

    @property
    def snapshot(self) -> Snapshot:
        """It is the same object for as long as nothing in it has changed."""
        party, scene, own = self._party, self.scene, self._own
        dialogs = scene.dialogs.by_seat if scene.dialogs else {}
        spelling = tuple(seat for seat in dialogs if isinstance(dialogs[seat], NameWheel))
        options = (party.preferences.options, own.preferences.options)
        key = (party.people, party.people.version, scene, scene.phase, spelling, *options)
        if key != self._snapshot[0]:
            snapshot = snapshot_of(party.people)._replace(
                phase=scene.phase,
                is_in_game=isinstance(scene, GameRunner),
                language=self.options.language,
                brightness=self.options.brightness,
                spelling=spelling,
                hides_presses=isinstance(scene, GameRunner) and scene.game.has_secret_presses,
                evening=own.evening.number,
                has_phones=own.preferences.options.phones,
                country=own.preferences.options.country,
            )
            self._snapshot = key, self._snapshot[1] if snapshot == self._snapshot[1] else snapshot
        return self._snapshot[1]

    def step(self, now: int, inputs: Sequence[Input | Command] = ()) -> Output:
        """Obey the commands, let time pass, and act on the switches and pads that have moved."""
        self._now, out, router = now, Output(), self._router
        party, scene = self._party, self.scene
        idle_ms, is_touched = now - self._active_at, False
        if idle_ms >= NEW_EVENING_MS and self._own.evening.games:
            self._own.evening.begin_again(self.saved_game, has_everyone_gone=True)
        party.people.let_time_pass(now)
        played = 0  # of the presses
        for each in inputs:
            if isinstance(each, commands.Choose) and self._has_pressed(each.pad, out, played):
                # Wi-Fi delivers quick taps together. Each is read against what the last one did.
                waiting, played = out.presses[played:], len(out.presses)
                self._go(self.scene.step(now, waiting, out), out)
            if isinstance(each, _MOVES):
                # The press that wakes the screens does nothing else.
                router.take(each, now, self.scene, idle_ms >= DRIFT_MS, out)
                is_touched = True
            else:
                is_touched |= isinstance(each, commands.Tap | commands.Choose)
                self._obey(each, out)
        self._go(self.scene.step(now, out.presses[played:], out), out)
        if router.is_timing:
            self._watch_start(out)
        if is_touched:
            self.scene.touched_at = self._active_at = now
            if idle_ms >= DRIFT_MS:
                self.scene.shown_at = now
        elif self.scene.is_lively:
            self._active_at = now
        has_changed = self._party.people.version != self._version or self.scene is not scene
        if has_changed:
            self.scene.people_changed(out)
            self._version = self._party.people.version
        if party is not self._own:
            out.saves.clear()
        if has_changed or out.saves or (inputs and not self.scene.is_urgent):
            self._save_the_evening(out)
        if not (self.options.sound or self.scene.is_always_audible):
            out.tunes.clear()
        elif len(out.tunes) > 1 and any(isinstance(each, commands.Choose) for each in inputs):
            # One tap may be many presses, and its cursor's clicks are not for hearing.
            sounds = [tune for tune in dict.fromkeys(out.tunes) if tune != tunes.CLICK]
            out.tunes[:] = sounds or [tunes.CLICK]
        self.audiences = self.scene.audiences()
        self.next_due = self.scene.next_due(now)
        if router.is_timing:
            self.next_due = min(self.next_due, next_frame(now))
        return out

    def view(self, screen: int) -> View:
        return self._interruption(screen) or self.scene.view(screen, self._now)

    def _interruption(self, screen: int) -> View | None:
        """Return what a screen shows in place of the scene, if anything."""
        idle_ms, party = self._now - self._active_at, self._party
        if self.turned_off or idle_ms >= SLEEP_MS or screen > len(party.people.seats):
            return views.Dark()
        if idle_ms >= DRIFT_MS:
            return views.Drifting(screen, (idle_ms - DRIFT_MS) // DRIFT_STEP_MS)
        if (held := self._router.start.progress(self._now, self.scene)) is not None:
            # Whoever holds it on a phone may not be looking at the tower.
            holders = self._router.start.hosts_holding
            is_warned = screen == TOWER or party.people.pad_at(screen) in holders
            if is_warned or not self._pads.fittings.has_tower_screen:
                return views.TowerHold(held)
            if party.evening.games > 1 and not self.scene.is_lively:
                return party.evening.champion()
        return self._router.question(screen, self._now, self.scene) if party.people.claims else None

    def panel(self, screen: int, language: str) -> Panel:
        """Like `view`, this hides no secret."""
        _, scene, now = Wording(language), self.scene, self._now
        if self.turned_off:
            return Panel(_("Switched off"))
        view, people = self.view(screen), self._party.people
        panel, start = _.panel(view), scene.start_words(now)
        if screen > len(people.seats):
            return Panel(panel.heading)
        pad = None if screen == TOWER else people.pad_at(screen)
        under: View | None
        if isinstance(view, views.Dark | views.Drifting):
            start = phrase("Wake")
        elif self._router.start.progress(now, scene) is not None:
            under = scene.view_under(screen, now) or scene.view(screen, now)
            panel = with_buttons_of(panel, _.panel(under))
            if pad is None or pad in self._router.start.hosts_holding:
                start = phrase("Turn off")
        elif not isinstance(view, views.ClaimQuestion) and (under := scene.view_under(screen, now)):
            panel = shown_over(panel, _.panel(under))
        if pad is None:
            panel = with_buttons_of(panel, Panel(""))
        elif not people.may_press_start(pad):
            start = None
        return panel._replace(start=Label(_.text(start)) if start else None)

    def panel_for(self, pad: PadId, language: str) -> Panel | None:
        """Return the panel of a pad's seat, as far as that pad may see it."""
        seat = self._party.people.seat_of(pad)
        return self.panel_seen_by(pad, seat, language) if seat else None

    def panel_seen_by(self, viewer: PadId | None, screen: int, language: str) -> Panel:
        if may_see(viewer, self.audiences.get(screen, EVERYONE)):
            return self.panel(screen, language)
        return Wording(language).panel(views.Secret())

    def whole_table(self, tv: views.TvNews) -> views.WholeTable:
        if self.turned_off:
            return views.WholeTable(self.wording, self._now, True, tv, views.Dark(), {}, {})
        return whole_table(self.scene, self._now, self.wording, tv, self._interruption)

    def rules(self, language: str) -> Panel:
        """Return the rules of the game that is on or, between games, of the one that is chosen."""
        scene, choice = self.scene, self._party.choice()
        game = self.game or choice.game
        if isinstance(scene, GameRunner):
            in_force = {**scene.setup.settings, **scene.match.play.settings_in_force()}
            settings = SettingValues(in_force, len(scene.setup.seats))
        else:
            settings = choice.settings(game)
        key = (game.id, settings, settings.players)
        if language not in self._rules or self._rules[language][0] != key:
            _ = Wording(language)
            paragraphs = game.rules(settings) if game.rules else [game.goal(settings)]
            self._rules[language] = key, Panel(_.text(game.name), tuple(map(_.text, paragraphs)))
        return self._rules[language][1]

    def obstacle(self, command: commands.StartTestGame) -> Phrase | None:
        """Return why a test game could not begin, if it could not."""
        choice = self._test_party(command).choice()
        return choice.obstacle(choice.game)

    def _obey(self, command: Command, out: Output) -> None:
        if not isinstance(command, _NEWS):
            self._active_at = self._now
        own, people = self._own, self._party.people
        match command:
            case commands.Tap(Press() as press):
                out.presses.append(press)
            case commands.Tap():
                self._go(self.scene.tap_start(self._now, out), out, is_scored=False)
            case commands.Choose():
                self._choose(command, out)
            case commands.Prefer(choice, is_default=False):
                self._party.preferences.choose(choice, out)
            case commands.Prefer(choice) if not own.preferences.has_chosen(choice.option):
                own.preferences.options = own.preferences.options.after(choice)
            case commands.SeatBot(seat, level, keeps_offer) if seat in people.allowed_seats:
                self.scene.touched_at = self._now
                self.scene.seat_bot(seat, level, out)
                if level and not keeps_offer and isinstance(self.scene, Lobby):
                    self._party.history.is_declined = True
            case commands.NameSeat(seat, name, is_draft) if seat in people.allowed_seats:
                self._type_for(seat, tidy_name(name), is_draft, out)
            case commands.NamePad(pad, name) if is_phone(pad) and pad in self._pads.present:
                people.rename(pad, tidy_name(name), out)
            case commands.MovePad(pad, seat) if pad in self._pads.present:
                people.move(pad, seat)
            case commands.Claim(pad, person):
                people.claim(pad, person, out)
            case commands.AnswerClaim(pad, person, is_true):
                people.answer_claim(pad, person, is_true)
            case commands.Pause() if isinstance(self.scene, GameRunner):
                self.scene.match.pause(out)
            case commands.GoToLobby(empty):
                self._go_to_the_lobby(out)
                self._party.people.vacate(*(self._party.people.seats if empty else ()))
            case commands.StartTestGame():
                self._go(Next.LOBBY, out)
                self._party = self._test_party(command)
                self._go(Next.GAME, out)
            case commands.RunSelfTest(prompts, beeps):
                if not isinstance(self.scene, SelfTest):
                    self._go_to_the_lobby(out)
                    self.scene = SelfTest(self._now, self._party.people)
                self.scene.show(prompts, beeps, out)
            case commands.Sandbox(is_on):
                self._go(Next.LOBBY, out)
                self._sandbox = self._new_party(Options(), own.random) if is_on else None
                self._go_to_the_lobby(out)
            case commands.Recover(play_on, culprit):
                self._recover(play_on, culprit, out)
            case _:
                self._hear(command)

    def _hear(self, news: Command) -> None:
        own = self._own
        preferences, history = own.preferences, own.history
        match news:
            case PhoneNews(is_needed, is_in_use):
                self._pads.phones = news
                if is_needed and is_in_use:  # This is not saved, so it lasts until power-off.
                    preferences.options = preferences.options.after(Choice("phones", True))
            case commands.SharingNews(most_sharing):
                self._pads.fittings = self.fittings._replace(most_sharing=most_sharing)
                self._party.people.pads_changed()
            case commands.SwitchNews(problems):
                self._pads.switch_problems = problems
            case commands.ExportNews(outcome):
                self._party.history.export = outcome
            case commands.TimeOff(ms) if own.evening.is_in_doubt:
                own.evening.is_in_doubt = False
                if ms >= NEW_EVENING_MS:
                    own.evening.begin_again(history.saved_game, has_everyone_gone=True)
            case commands.StoreNews(status, choices, saved_game):
                history.status = status
                own.people.guests.learn(status.people)
                history.saved_game = history.saved_game or saved_game
                for choice in choices:
                    preferences.options = preferences.options.after(choice)

    def _has_pressed(self, pad: PadId, out: Output, since: int) -> bool:
        return self._party.people.seat_of(pad) in [press.seat for press in out.presses[since:]]

    def _choose(self, tap: commands.Choose, out: Output) -> None:
        if not (panel := self.panel_for(tap.pad, tap.language)):
            return
        choices = (
            each for each in panel.choices if (each.group, each.words) == (tap.group, tap.words)
        )
        for button in next((choice.presses for choice in choices), ()):
            for is_down in (True, False):
                press = PadPressed(tap.pad, button, is_down)
                self._router.take(press, self._now, self.scene, False, out)

    def _type_for(self, seat: Seat, name: str, is_draft: bool, out: Output) -> None:
        people, dialogs = self._party.people, self.scene.dialogs
        if dialogs and isinstance(wheel := dialogs.by_seat.get(seat), NameWheel):
            self.scene.touched_at = self._now
            wheel.type(name, out)
            if not is_draft:
                wheel.press(Button.ROLL, self._now, out)
                dialogs.close(seat)
        elif not (is_phone(pad := people.pad_at(seat)) or is_draft):
            if seat not in people.humans:
                people.hand_to_a_newcomer(pad)
            people.rename(pad, name, out)

    def _watch_start(self, out: Output) -> None:
        if (self._router.start.progress(self._now, self.scene) or 0) >= views.HOLD_STEPS:
            self._go(Next.OFF, out)
        elif self._router.take_tap_of_start(self._now, self.scene):
            self._go(self.scene.tap_start(self._now, out), out)

    def _save_the_evening(self, out: Output) -> None:
        if (evening := self._own.evening.as_saved()) != self._saved_evening:
            self._saved_evening = evening
            out.saves.append(evening)

    def _go_to_the_lobby(self, out: Output) -> None:
        self._go(Next.LOBBY, out)
        self.scene.shown_at = self._now - REACTION_MS  # A program makes no late presses.

    def _test_party(self, command: commands.StartTestGame) -> Party:
        own = (self._sandbox or self._own).preferences.options
        options = Options(
            play=command.game,
            language=own.language,
            sound=own.sound,
            brightness=own.brightness,
            game_settings=command.settings,
        )
        party = self._new_party(options, command.random)
        party.people.resize(party.choice().game.most_players)
        for seat, occupant in command.seated.items():
            if occupant == PERSON:
                party.people.join(seat)
            else:
                party.people.seat_bot(seat, occupant)
        return party

    def _new_party(self, options: Options, random: RandomStreams) -> Party:
        """Its pads keep the seats that they have."""
        history, seats = History(None, ()), SavedEvening(phones=self._party.people.room_pads)
        return Party(self.games, options, self._pads, random, history, seats, self._now)

    def _recover(self, play_on: bool, culprit: str | None, out: Output) -> None:
        for party in (self._own, self._sandbox or self._own, self._party):
            party.open_plays.clear()
            party.games = [game for game in party.games if game.id != culprit]
            party.history.has_failed_game |= culprit is not None
            if party.history.saved_game and party.history.saved_game.game == culprit:
                party.history.save(GivenUp(), out)
        failed, self.scene = self.scene, self._party.lobby(self._now)
        was_playing = isinstance(failed, GameRunner) and failed.scorer.is_scored
        with suppress(Exception):  # It is closed only so that its log may get an end.
            failed.close(out)
        self._party.people.end_game()
        self._go(Next.SAVED_GAME if play_on and was_playing else Next.LOBBY, out)

    def _go(self, where: Next | Game | None, out: Output, is_scored: bool = True) -> None:
        if where is None:
            return
        self.turned_off |= where is Next.OFF  # The scene is closed as it is for the lobby.
        lasting = self._sandbox or self._own
        is_scored &= self._party is lasting
        self.scene = self._party.scene_after(self.scene, where, self._now, out, is_scored)
        if self._party is not lasting and isinstance(self.scene, Lobby):
            self._party, self.scene = lasting, lasting.lobby(self._now)
            lasting.people.let_time_pass(self._now)
            lasting.people.pads_changed()

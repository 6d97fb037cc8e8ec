"""The part of `check_game` that is about panels and rules. A game that has none passes."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any, get_args, get_origin, get_type_hints

from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.output import Output
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.events import Pressed
from dicetower.kit.game import Game
from dicetower.kit.panels import Choice, Panel, Wording, has_panel
from dicetower.kit.seats import BUTTONS, SEATS, TOWER, Press, Seat
from dicetower.kit.stage.stage import Stage, has_stage
from dicetower.kit.stage.things import Part
from dicetower.kit.views import Phrase, Player, View
from dicetower.room.protocol import LONGEST_CHOICE
from dicetower.screens import draw
from dicetower_host.failures import failing_as, place

TRIES = 3  # of a choice, since it may have nothing to change at first
EVERY_PANEL = 300  # of a kind, in one game; after that only some are tried in every language
DEALS, STEPS_OF_A_DEAL = 12, 100  # in the search for a secret on the tower

_fields: Callable[[type], dict[str, Any]] = cache(get_type_hints)


def _check_type(name: str, value: Any, kind: Any) -> None:
    if get_origin(kind) is tuple:
        _check_type(name, value, tuple)
        for each in value:
            _check_type(name, each, get_args(kind)[0])
    elif not isinstance(value, kind):
        raise TypeError(f"`{name}` has {value!r}, which is no {getattr(kind, '__name__', kind)}.")
    elif hasattr(value, "_fields"):
        for field, its_kind in _fields(type(value)).items():
            _check_type(field, getattr(value, field), its_kind)


def check_panel(view: View, where: str) -> None:
    for language in LANGUAGES if has_panel(view) else ():
        with failing_as(f"The panel of {where} is faulty in {language}"):
            panel = Wording(language).panel(view)
            _check_type("panel", panel, Panel)
            names = [(choice.group, choice.words) for choice in panel.choices]
            if len({*names}) < len(names):
                raise ValueError("two choices have the same words and group. Give one other words.")
            if any(len(text) > LONGEST_CHOICE for name in names for text in name):
                raise ValueError(f"a choice has over {LONGEST_CHOICE} characters. Shorten it.")


def check_rules(game: Game) -> None:
    """Try the usual settings, and each one that the menu offers."""
    if not game.rules:
        return
    for given in ({}, *({s.name: value} for s in game.settings for value in s.choices)):
        with failing_as(f"The rules are faulty with {given or 'the usual settings'}"):
            for paragraph in game.rules(game.setting_values(given)):
                if not isinstance(paragraph, Phrase):
                    raise TypeError("give a list, with each paragraph as a `phrase`.")
                for language in LANGUAGES:
                    Wording(language).text(paragraph)


class PanelWatcher:
    """Checks each panel that a match shows, and taps each choice until it has been accepted."""

    def __init__(self, match: Match, out: Output) -> None:
        self._match, self._out = match, out
        self._choices: dict[View, tuple[Choice, ...]] = {}
        self._seen = Counter[type[View]]()
        self._tries_left: dict[tuple[type[View], str, str], int] = {}

    def look(self, players: dict[Seat, Player]) -> dict[int, View]:
        match, views = self._match, self._views(players)
        for screen, view in views.items():
            if has_panel(view) and view not in self._choices:
                self._seen[type(view)] += 1
                if (seen := self._seen[type(view)]) <= EVERY_PANEL or seen % 7 == 0:
                    check_panel(view, place(view, screen, match.played))
                self._choices[view] = Wording("en").panel(view).choices
        return views

    def tap_a_choice(self, players: dict[Seat, Player]) -> None:
        match, views = self._match, self.look(players)
        for seat in players if match.is_running and not match.is_over else ():
            for choice in self._choices.get(view := views[seat], ()):
                key = (type(view), choice.group, choice.words)
                if not choice.is_locked and (left := self._tries_left.get(key, TRIES)):
                    where = place(view, seat, match.played)
                    with failing_as(f"The choice “{choice.words}” of {where} is not accepted"):
                        is_accepted = self._tap(choice, seat, players) or choice.is_current
                        if left == 1 and not is_accepted:
                            raise ValueError("its presses change nothing. Leave it out here.")
                    self._tries_left[key] = 0 if is_accepted else left - 1
                    return

    def _tap(self, choice: Choice, seat: Seat, players: dict[Seat, Player]) -> bool:
        """Return whether anything came of it."""
        play, events = self._match.play, self._out.events
        before, told = (self._views(players), play.next_due), len(events)
        self._match.press([Press(seat, each) for each in choice.presses], Random(0), self._out)
        is_news = any(not isinstance(event, Pressed) for _, event in events[told:])
        return is_news or before != (self._views(players), play.next_due)

    def _views(self, players: dict[Seat, Player]) -> dict[int, View]:
        play, count = self._match.play, self._match.count
        players = {s: p._replace(cards_won=play.points.get(s, 0)) for s, p in players.items()}
        return {screen: play.view(screen, players, count) for screen in (TOWER, *players)}


def check_secrets(game: Game) -> None:
    """Make the same presses on several deals. While their towers look alike, so must the rest."""
    seats = SEATS[: game.least_players]
    panels: dict[int, Panel] = {}  # by all that the tower has shown so far
    stages: dict[int, list[Part]] = {}
    for deal in range(DEALS if game.private_screens else 0):
        random, out, shown = Random(0), Output(), 0
        match = Match.begin(game, Options().setup(game, seats, Random(deal)), 0, out)
        for _ in range(STEPS_OF_A_DEAL):
            players = {seat: Player(seat, points) for seat, points in match.play.points.items()}
            view = match.play.view(TOWER, players, None)
            shown, panel = hash((shown, draw(view))), Wording("en").panel(view)
            if has_panel(view) and panels.setdefault(shown, panel) != panel:
                raise AssertionError(
                    f"The panel of {place(view, TOWER, match.played)} tells what its picture "
                    f"hides. With other dice, {panel} is {panels[shown]}. "
                    "Keep secrets out of the tower's view."
                )
            if has_stage(match.play):
                (stage := Stage("en", match.played, 0, players)).show(match.play)
                if stages.setdefault(shown, stage.parts) != stage.parts:
                    raise AssertionError(
                        f"The stage at {match.played} ms tells what the tower's screen hides: "
                        "with other dice, it is different. Stage only what the tower shows."
                    )
            match.advance(match.now + 250, out)
            if match.is_over:
                break
            match.press([Press(random.choice(seats), random.choice(BUTTONS))], random, out)

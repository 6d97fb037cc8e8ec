"""What a game gives the console.

A `Game` describes it, and starts a `Play` for each time that it is played. Played time and presses
go into a `Play`; events, tunes and checkpoints come back. It knows nothing of pauses, cables, files
or pins: the console stops the clock, orders ties fairly, runs the bots, saves and logs.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, Protocol

from dicetower.kit.checks import Json
from dicetower.kit.drawing.picture import Sprite as OneBitSprite
from dicetower.kit.events import Event
from dicetower.kit.seats import BUTTONS, USUAL_SEATS, Button, Press, Seat
from dicetower.kit.stage.stage import Sprite
from dicetower.kit.tidy_help import TidyHelp, tidy_help
from dicetower.kit.timing import NEVER
from dicetower.kit.tunes import Tune
from dicetower.kit.views import Phrase, Player, View

__all__ = [
    "BOT_LEVELS", "NO_EFFECTS", "Effects", "Feat", "Game", "Outcome", "Play",
    "Progress", "Setting", "SettingValues", "Setup",
]  # fmt: skip

BOT_LEVELS = ("easy", "steady", "quick")
USUAL_PLAYERS = 4  # for whom a game's length is given, until there is a table

# A bot is given its seat's `Play.sight`. It returns how many milliseconds it takes, and what it
# presses then.
Bot = Callable[[Any], tuple[int, Button] | None]


@tidy_help
class Effects(NamedTuple):
    """What came of one step of a game.

    Attributes:
        events: Lines for the log: frozen dataclasses of `events.Event`.
        tunes: What to play, such as `[tunes.ROLL]`.
        is_checkpoint: `Play.checkpoint` has changed, so the game should be saved.
    """

    events: Sequence[Event] = ()
    tunes: Sequence[Tune] = ()
    is_checkpoint: bool = False


NO_EFFECTS = Effects()


@tidy_help
class Outcome(NamedTuple):
    """How a game that was played out has ended.

    Attributes:
        winners: A tuple of seats. With none, everyone has lost.
        rounds: How many were played, for the scores.
        variant: A word for the way that it was played, for the scores.
        stats: Each seat's counts by `Feat.stat`, such as `{1: {"sixes": 2}}`. Only numbers.
        evening_points: What each seat adds to the evening's tie-break. By default, how many players
            it has beaten on points.
    """

    winners: tuple[Seat, ...]
    rounds: int = 1
    variant: str = "standard"
    stats: Mapping[Seat, Mapping[str, int]] = {}
    evening_points: Mapping[Seat, int] | None = None


class SettingValues(dict[str, Any], metaclass=TidyHelp):
    """A value for each of a game's settings, by name.

    Attributes:
        players: How many play, bots included, or 0 where there is no table to count.
    """

    def __init__(self, values: Mapping[str, Any], players: int) -> None:
        super().__init__(values)
        self.players = players


class Play(ABC):
    """One game in progress. Its times are played milliseconds, which stand still in a pause.

    Attributes:
        points: A whole number, of either sign, for each seat that has not left. Set it first.
        phase: One word for what is going on, for the link and for tests.
        next_due: When `step` has something to do though nobody presses, or `timing.NEVER`.
        outcome: Set it to an `Outcome` to end the game.
        deals: How many times secrets have been dealt in this game, counted across a checkpoint. The
            console gives a seat with secrets to anyone else only when this changes. So a game that
            carries on with its saved secrets has the number that it was saved with, and one that
            deals afresh has another.
        is_urgent: Speed counts now, so the buttons are scanned at the full rate.
        prompt: Any hashable value for what the seats are being asked, or None while presses do
            nothing. Whenever it changes, bots drop their plans and look again.
    """

    points: Mapping[Seat, int]
    phase = "playing"
    next_due = NEVER
    outcome: Outcome | None = None
    deals: int = 0
    is_urgent = False
    prompt: Hashable | None = "press"

    @abstractmethod
    def step(self, ms: int, presses: Sequence[Press]) -> Effects:
        """Let time pass, and then take presses in the order given. The first step is at 0.

        It is called at each press and at `next_due`, which it must then move on. It is also called
        in between, for animation, and nothing else may come of those calls.
        """

    @abstractmethod
    def view(self, screen: int, players: Mapping[Seat, Player], count: int | None) -> View:
        """Return what a screen shows. Screen 0 is the tower, and any other is that seat's pad.

        `count` is 3, 2 or 1 in a countdown after a pause, and otherwise None.
        """

    def checkpoint(self) -> Json:
        """Return all that is needed to carry on after a power cut. It comes back in `Setup`.

        It comes back from JSON, so seats that were keys are text: `checks.by_seat` reads them.
        """
        return {}

    def settings_in_force(self) -> Mapping[str, Any]:
        """Return any settings that came with a checkpoint, so that `Game.rules` tells the truth."""
        return {}

    def memory(self, seat: Seat) -> Json | None:
        """Return anything learnt of a seat's player. It comes back in `Setup` all evening."""
        return None

    def leave(self, seat: Seat) -> Effects:
        """Go on without a seat. This is not called if too few would be left."""
        self.points = {other: points for other, points in self.points.items() if other != seat}
        return Effects(is_checkpoint=True)

    @property
    def still_in(self) -> Collection[Seat]:
        """The seats that have not been knocked out. The game waits for no other's pad."""
        return self.points

    def resume(self, ms: int) -> bool:
        """Get ready to go on after a pause. Return whether to count down first."""
        return False

    @property
    def is_finished(self) -> bool:
        """Whether the result may be shown. A game can hold that back, to finish an animation."""
        return self.outcome is not None

    @property
    def next_redraw(self) -> int:
        """When a view changes in a way that should not wait for the next frame."""
        return NEVER

    def sight(self, seat: Seat, ms: int) -> object:
        """Return what a bot may know, which is what its pad shows, or None if it cannot act."""
        return self.view(
            seat, {each: Player(each, self.points[each]) for each in self.points}, None
        )

    def busy_ms(self, seat: Seat, ms: int) -> int:
        """Return how long a bot must wait before there is anything to look at."""
        return 0


class Practice(Protocol):
    """A lesson on one pad, while the others wait in the lobby."""

    def press(self, button: Button, ms: int) -> Effects | None:
        """Take a press, or return None to close the lesson."""

    def view(self, ms: int) -> View:
        """Return what the pad shows, so long after the lesson opened."""


@tidy_help
class Setup(NamedTuple):
    """All that a game is started with.

    Attributes:
        seats: Those that play, in order. They need not begin at 1, or be neighbours.
        settings: A value for each of the game's own, by name.
        handicaps: From 0 to 4, by seat. A game may ignore them.
        dice: A `random.Random`. Take all chance from it, so that the game replays.
        checkpoint: That of a saved game which is being carried on, or None.
        memory: By seat, `Play.memory` from the last such game that its player finished.
    """

    seats: tuple[Seat, ...]
    settings: Mapping[str, Any]
    handicaps: Mapping[Seat, int]
    dice: Random
    checkpoint: Json | None = None
    memory: Mapping[Seat, Json] = {}


@tidy_help
class Progress(NamedTuple):
    """How far a saved game has got.

    Attributes:
        round_number: Shown when the game is offered.
        points: Those of each seat that is still playing.
        figures: What "Unfinished game" shows under each player in place of their points, such as
            "⚂3" for three dice left. Anyone may see it.
    """

    round_number: int
    points: Mapping[Seat, int]
    figures: Mapping[Seat, str] = {}


@tidy_help
class Setting(NamedTuple):
    """A key of the settings file's `[game]` table. With `choices` it is in the menu too.

    Attributes:
        name: It begins with the game's id and `_`.
        default: A value, or a function of the `SettingValues` before this one.
        read: Reads what was typed, such as `values.whole(1, 9)`.
        title: A `phrase` for the menu.
        choices: A `phrase` for each value that the menu offers.
    """

    name: str
    default: Any
    read: Callable[[Any], Any]
    title: Phrase | None = None
    choices: Mapping[Any, Phrase] = {}


@tidy_help
class Feat(NamedTuple):
    """Something that a player can be honoured for.

    Attributes:
        stat: Its key in `Outcome.stats`.
        title: A `phrase`, such as "Most sixes".
        figure: A function from the count to a `phrase`.
        more_is_better: The highest count earns it, unless that is 0. Otherwise the lowest does.
    """

    stat: str
    title: Phrase
    figure: Callable[[int], Phrase]
    more_is_better: bool = True


@dataclass(frozen=True, kw_only=True)
class Game(metaclass=TidyHelp):
    """A game that the console can offer. Only the first four fields are needed.

    Attributes:
        id: Small letters, digits and `_`. Its scores are kept under this.
        name: A `phrase`, for the shelf.
        goal: A function from the `SettingValues` to a short `phrase`, for the lobby.
        start: A function from a `Setup` to a `Play`, such as your class.
        least_players: From 1. Bots count.
        most_players: Up to 12.
        private_screens: The pads' screens that only their own player may see, such as `SEATS`. They
            never reach the TV or a spectator.
        has_secret_presses: Which button a player has pressed is a secret, so no shared screen or
            page shows it.
        is_open: It has no players to join it and no end. It opens from the menu, Start closes it,
            and it is neither logged nor scored.
        settings: A list of `Setting`.
        variant: One of those, which the lobby shows and one press changes.
        levelling: One of those, offered when someone keeps scoring nothing.
        bots: By level ("easy", "steady", "quick"), a function from a `Random` to a bot. A bot is a
            function from `Play.sight` to (its delay in ms, a `Button`), or to None.
        feats: A list of `Feat`.
        rules: A function from the `SettingValues` to a list of `phrase`, which a phone can show.
        practice: A function from a `Setup` to a lesson on one pad, such as a
            `walkthrough.Walkthrough`. Its `view(ms)` returns a `View`, and its `press(button, ms)`
            returns `Effects`, or None to close it.
        lessons: Views that are shown before the first game, and while the lobby is left alone.
            Each has a few seconds, and may have a panel and a stage: see `aids.caption`.
        lore: Views for the empty pads, at the same time.
        art: A folder of one-bit sprites to load before play.
        progress: A function from a checkpoint to its `Progress`, which raises `checks.BadData` for
            a damaged one. Without it a game is not saved.
        picture: The lid of its box on the shelf, for the TV and the phones: a PNG of 48 by 48
            pixels. Without one it gets a pair of dice.
        icon: The same for the pads' one-bit screens, at most 24 by 24 pixels. It is not a PNG,
            but `Sprite.from_rows([".#.", "###"])` from `dicetower.kit.drawing.picture`.
        minutes: About how long it takes. It may be a function of the settings and the number of
            players. Without it the shelf gives no length.
    """

    id: str
    name: Phrase
    goal: Callable[[SettingValues], Phrase]
    start: Callable[[Setup], Play]

    least_players: int = 2
    most_players: int = len(USUAL_SEATS)
    private_screens: Collection[Seat] = ()
    has_secret_presses: bool = False
    is_open: bool = False
    settings: Sequence[Setting] = ()
    variant: Setting | None = None
    levelling: Setting | None = None
    bots: Mapping[str, Callable[[Random], Bot]] = field(default_factory=dict)
    feats: Sequence[Feat] = ()
    rules: Callable[[SettingValues], Sequence[Phrase]] | None = None
    practice: Callable[[Setup], Practice] | None = None
    lessons: Sequence[View] = ()
    lore: Sequence[View] = ()
    art: Path | None = None

    progress: Callable[[Json], Progress] | None = None

    picture: Sprite | None = None
    icon: OneBitSprite | None = None
    minutes: int | Callable[[Mapping[str, Any], int], float] | None = None

    def bot(self, level: str, random: Random) -> Bot:
        """A missing level is played by another or, with no bots at all, by blind presses."""
        for make in (self.bots.get(level), self.bots.get("steady"), *self.bots.values()):
            if make:
                return make(random)
        return lambda sight: (random.randint(300, 1500), random.choice(BUTTONS))

    def minutes_for(self, given: Mapping[str, Any], players: int = USUAL_PLAYERS) -> int:
        """Return about how long it takes with these settings, or 0 if it does not say."""
        if not callable(self.minutes):
            return self.minutes or 0
        players = min(max(players, self.least_players), self.most_players)
        return max(round(self.minutes(self.setting_values(given, players), players)), 1)

    def setting_values(self, given: Mapping[str, Any], players: int = 0) -> SettingValues:
        """Return a value for each of this game's settings: the one given, or its default."""
        values = SettingValues({}, players)
        for name, default, *_ in self.settings:
            values[name] = given.get(name, default(values) if callable(default) else default)
        return values

"""What the link, the page, the room, the store and crash recovery can ask of the console."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dicetower.console.inputs import PadId, RoomInput, Switch
from dicetower.console.pads import PhoneNews
from dicetower.console.person import PersonId
from dicetower.console.randomness import RandomStreams
from dicetower.console.saved import Choice, SavedGame, StoreStatus
from dicetower.console.snapshot import Occupant
from dicetower.console.views import Export, Prompt, SwitchProblem
from dicetower.kit.seats import Seat


@dataclass(frozen=True, slots=True)
class Tap:
    """Press and release a button, past its switch. A game that this begins is not scored."""

    switch: Switch


@dataclass(frozen=True, slots=True)
class Choose:
    """A choice was tapped on a pad's panel. If it is still there, its presses are made."""

    pad: PadId
    group: str
    words: str
    language: str


@dataclass(frozen=True, slots=True)
class Prefer:
    """Set an option, as the menu does. A default is not saved, and gives way to a choice."""

    choice: Choice
    is_default: bool = False


@dataclass(frozen=True, slots=True)
class SeatBot:
    """Give a seat to a bot or, with no level, take its bot away."""

    seat: Seat
    level: str | None
    keeps_offer: bool = False  # Nobody chose it just now, so a saved game is still offered.


@dataclass(frozen=True, slots=True)
class NameSeat:
    """A name was typed on a keyboard for a seat's shared pad, in place of spelling it."""

    seat: Seat
    name: str
    is_draft: bool = False  # It is still being typed, so it only goes on an open wheel.


@dataclass(frozen=True, slots=True)
class NamePad:
    """A name was typed on a phone. An empty one is no name."""

    pad: PadId
    name: str


@dataclass(frozen=True, slots=True)
class MovePad:
    """Take one of the room's pads to another seat, with its player."""

    pad: PadId
    seat: Seat


@dataclass(frozen=True, slots=True)
class Claim:
    """A phone says that it is a person whom the table is missing."""

    pad: PadId
    person: PersonId


@dataclass(frozen=True, slots=True)
class AnswerClaim:
    """A host says whether a phone is who it says. With no pad, the host is at the laptop."""

    pad: PadId | None
    person: PersonId
    is_true: bool


@dataclass(frozen=True, slots=True)
class TimeOff:
    """The clock can now tell for how long the console was off before this start."""

    ms: int


@dataclass(frozen=True, slots=True)
class Pause:
    """Pause the game, if one is running."""


@dataclass(frozen=True, slots=True)
class GoToLobby:
    """End a self-test or a game. With `empty`, clear the seats too."""

    empty: bool = False


@dataclass(frozen=True, slots=True)
class StartTestGame:
    """Begin a game that is the same on every console. The party's own seats and options return
    with the lobby.
    """

    seated: Mapping[Seat, Occupant]
    settings: Mapping[str, Any]
    random: RandomStreams
    game: str = ""  # its id; the first game if there is none


@dataclass(frozen=True, slots=True)
class RunSelfTest:
    """Give the screens and the buzzer to a bench test. Without prompts, the last ones stay."""

    prompts: Mapping[int, Prompt] | None = None
    beeps: int = 0


@dataclass(frozen=True, slots=True)
class Recover:
    """Drop a scene that has failed. With `play_on`, its game goes on from the last checkpoint."""

    play_on: bool
    culprit: str | None = None  # the id of a plug-in, which is then left out until power-off


@dataclass(frozen=True, slots=True)
class StoreNews:
    """The store's status, and anything that it could not read until after power-on."""

    status: StoreStatus
    choices: Sequence[Choice] = ()
    saved_game: SavedGame | None = None  # only for a lobby that has none


@dataclass(frozen=True, slots=True)
class SwitchNews:
    """The switches that are wearing out, or have gone silent."""

    switch_problems: Mapping[Switch, SwitchProblem]


@dataclass(frozen=True, slots=True)
class Sandbox:
    """Set the party aside, and begin from the defaults with nothing saved. Or bring it back."""

    is_on: bool


@dataclass(frozen=True, slots=True)
class ExportNews:
    """How the export of the scores has ended."""

    outcome: Export


@dataclass(frozen=True, slots=True)
class SharingNews:
    """`Fittings.most_sharing` has changed, since a laptop shows the board or only the TV."""

    most_sharing: int


Command = (
    Tap
    | SeatBot
    | Choose
    | Prefer
    | NameSeat
    | NamePad
    | MovePad
    | Claim
    | AnswerClaim
    | TimeOff
    | Pause
    | GoToLobby
    | StartTestGame
    | RunSelfTest
    | Recover
    | StoreNews
    | PhoneNews
    | RoomInput
    | SwitchNews
    | Sandbox
    | ExportNews
    | SharingNews
)

"""What the console's own screens show."""

from collections.abc import Mapping
from enum import StrEnum, auto
from string import ascii_uppercase
from typing import NamedTuple

from dicetower.kit.drawing.picture import Sprite as OneBitSprite
from dicetower.kit.game import Play
from dicetower.kit.seats import TOWER, Button, Seat
from dicetower.kit.stage import Sprite
from dicetower.kit.views import Phrase, Player, View

HOLD_STEPS = 20
DELETE = "\b"  # on the wheel of letters
WHEEL = ascii_uppercase + "ÀÂÄÆÇÉÈÊËÎÏÔÖŒÙÛÜŸẞ-" + DELETE


class NoticeKind(StrEnum):
    """What a notice is about."""

    SETTINGS_LINE = auto()
    SETTINGS_FILE = auto()
    WIRING_LINE = auto()
    NOT_SAVING = auto()
    ONLY_IN_RAM = auto()
    DAMAGED_FILE = auto()
    FAILED_GAME = auto()


class Item(StrEnum):
    """One of the console's own items in a menu."""

    RESUME = auto()
    PRACTICE = auto()
    LESSON = auto()
    NAME = auto()
    HANDICAP = auto()
    SEAT = auto()
    BOTS = auto()
    BOT_LEVEL = auto()
    LANGUAGE = auto()
    SOUND = auto()
    BRIGHTNESS = auto()
    PHONES = auto()
    COUNTRY = auto()
    HOST = auto()
    REMOVE = auto()
    WAITING_LIST = auto()
    FORGET = auto()
    RECORDS = auto()
    EXPORT = auto()
    TURN_OFF = auto()
    REALLY_TURN_OFF = auto()
    SERVICE = auto()
    FINALE = auto()
    PLAY_ON = auto()
    LEAVE = auto()
    KEEP = auto()
    GIVE_UP = auto()
    REALLY_GIVE_UP = auto()


class Export(StrEnum):
    """How an export of the scores stands."""

    WORKING = auto()
    ON_CARD = auto()  # on the boot partition
    IN_DATA_FOLDER = auto()
    PARTIAL = auto()  # It was written, but the store is failing and may lack the latest games.
    UNWRITABLE = auto()
    UNREADABLE = auto()
    FEWER = auto()  # The earlier file has more games than the store, so it stays.
    NO_ANSWER = auto()


class NameAction(StrEnum):
    """What `depot` does in a list of names."""

    SIT = auto()
    SIT_UNNAMED = auto()
    NONE = auto()  # Its owner has taken a pad since the list was opened.
    SPELL = auto()
    WAIT = auto()
    STOP_WAITING = auto()
    SPELL_WAITING = auto()
    ASK_TO_FORGET = auto()
    FORGET = auto()
    ASK_TO_REMOVE = auto()
    REMOVE = auto()
    ASK_TO_MAKE_HOST = auto()
    MAKE_HOST = auto()


class ServicePage(StrEnum):
    """The pages of the service screen, in their order."""

    BUTTONS = auto()
    BORDER = auto()
    CHECKS = auto()
    LIT = auto()
    BUZZER = auto()


class SwitchProblem(StrEnum):
    """What the counts of a switch's life say is wrong with it."""

    WORN = auto()  # It often chatters for too long.
    SILENT = auto()  # It is never pressed, while its neighbours are.


class Ask(StrEnum):
    """What a bench test wants of its operator."""

    WAIT = auto()
    FIND = auto()  # press on the pad that is at this seat
    HOLD = auto()  # these buttons, or `start` if it is about the tower
    CARD = auto()  # a border, and two buttons to press in turn
    LOOK = auto()  # at another screen's card
    LISTEN = auto()


class Dark(View):
    """Nothing at all."""


class GameBox(NamedTuple):
    """A game on the shelf, as it would be for this table."""

    title: Phrase
    goal: Phrase
    players: tuple[int, int]  # the least and the most
    minutes: int = 0  # if it is known
    picture: Sprite | None = None
    icon: OneBitSprite | None = None
    obstacle: tuple[Phrase, Phrase] | None = None  # why this table cannot play it, and the cure
    moves: int = 0  # how many presses of `right` away it is
    is_mix: bool = False


class Variant(NamedTuple):
    """One way to play the chosen game."""

    title: Phrase
    minutes: int = 0
    moves: int = 0


class Shelf(NamedTuple):
    """Every game. The one that `start` would begin is no moves away, and so is its variant."""

    boxes: tuple[GameBox, ...]
    variants: tuple[Variant, ...] = ()

    @property
    def chosen(self) -> GameBox:
        return next(box for box in self.boxes if not box.moves)

    @property
    def variant(self) -> Phrase | None:
        return next((each.title for each in self.variants if not each.moves), None)


class PadLobby(View):
    """A pad in the lobby, free or taken."""

    seat: Seat
    player: Player | None  # None until someone joins
    beat: int = 0  # two a second, from 0 to 11 and round again
    may_leave: bool = True  # False while `roll` could be meant for the screen before
    handicap: int = 0
    shelf: Shelf | None = None  # None for a newcomer at a result, where only `roll` works
    has_shortcuts: bool = True  # False while `left` or `right` could be meant for the screen before
    name: str = ""  # that `roll` would join under
    players: tuple[Player, ...] = ()  # everyone who would play
    may_choose: bool = False  # `right` moves along the shelf
    is_browsing: bool = False  # It has just done so, and the game's card is shown.
    # For someone who is new to the game: the menu's items that teach it, and their places there.
    lessons: tuple[tuple[Item, int], ...] = ()
    may_confirm: bool = False  # They were called to this seat, so `roll` says that they are here.


class PadWatching(View):
    """A seat that is not in this game."""

    seat: Seat


class PadHidden(View):
    """A bot's seat, in a game whose pads hold secrets."""

    player: Player
    taker: Player | None = None  # whom `roll` would seat, if it may
    is_next: bool = False  # They take the seat at the next deal.


class Secret(View):
    """Stands in for a screen that only its own player may see."""


class NextGame(View):
    """The game that is about to begin."""

    title: Phrase
    goal: Phrase
    has_lessons: bool
    may_skip: bool
    picture: Sprite | None = None


class PadResult(View):
    """The game is over. `start` begins a rematch, and `roll` goes back to the lobby."""

    player: Player
    place: int  # 1 for each winner
    frame: int  # up to CHEER_FRAMES
    may_close: bool = True  # False while `roll` could be meant for the race
    winners: tuple[Player, ...] = ()
    page: View | None = None  # shown in its place: one of the tower's pages, or a question
    is_mix: bool = False  # `start` begins the next game, and `depot` is the lobby
    offers_to_leave: bool = False  # In the mix, this hint takes turns with that one.
    players: tuple[Player, ...] = ()
    has_bot: bool = False  # In the mix, `roll` takes the seat from it.


class PadPaused(View):
    """A player's pad while the game is paused."""

    player: Player
    has_menu: bool = True  # False while `depot` could be meant for the race
    taker: Player | None = None  # whom `roll` would seat in a bot's place, if it may
    is_next: bool = False  # They take the seat at the next deal.
    is_onlooker: bool = False  # They may take over, but the menu is not for them.


class TowerLobby(View):
    """Who has joined, and what they will play."""

    players: tuple[Player, ...]
    shelf: Shelf
    beat: int = 0  # as on the pads
    chosen_at: int | None = None  # when a pad last changed the game


class TowerResult(View):
    """The winners."""

    players: tuple[Player, ...]
    winners: tuple[Seat, ...]
    frame: int  # up to CHEER_FRAMES


class TowerPaused(View):
    """The tower while the game is paused."""

    players: tuple[Player, ...]


class TowerHold(View):
    """`start` is being held, and the console turns off when the bar is full."""

    progress: int  # up to HOLD_STEPS


class Notice(View):
    """Something that the host should know, though the party goes on."""

    trouble: NoticeKind
    line: int = 0


class Drifting(View):
    """A charm that wanders about an idle screen, so that nothing burns in."""

    screen: int
    step: int


class Wording(NamedTuple):
    """The words for a menu item that a game has added."""

    title: Phrase
    value: Phrase


class PadMenu(View):
    """`left` and `right` browse, `depot` chooses, and `roll` closes."""

    item: str  # an `Item`, a game's setting, or an open game's id
    value: str | int | None
    place: int
    places: int
    was_just_changed: bool = False  # from another pad, so `depot` would only undo that
    wording: Wording | None = None
    entries: tuple["PadMenu", ...] = ()  # the whole menu, for a panel
    has_nobody: bool = False  # Its list has emptied since the menu opened, so `depot` closes it.


class PadCountry(View):
    """Asks for the Wi-Fi's country."""

    code: str  # its first letter, or both
    index: int
    among: int
    entries: tuple[str, ...] = ()  # the whole list, for a panel


class PadExport(View):
    """The scores are being written as a file, or have been. `roll` closes."""

    state: Export


class PadUnplugged(View):
    """Another pad has gone. `left` goes on without it, and `right` gives it to a bot."""

    seats: tuple[Seat, ...]
    may_decide: bool = True  # False while a press could be meant for the screen before
    would_end: bool = False  # too few seats are left to go on without it
    lacks_screen: bool = False  # The pad is there, but has no screen that could keep a secret.
    away: tuple[Player, ...] = ()  # the same seats' players, if they are all on phones


class TowerUnplugged(View):
    """A pad has gone. `start` leaves the game saved, and goes to the lobby."""

    players: tuple[Player, ...]
    seats: tuple[Seat, ...]
    may_decide: bool = True
    lacks_screen: bool = False
    away: tuple[Player, ...] = ()


class PadService(View):
    """A pad's buttons, live."""

    seat: Seat
    held: tuple[Button, ...]
    presses: tuple[int, ...]  # of roll, left, depot and right: a bouncy switch counts double
    faulty: tuple[Button, SwitchProblem] | None = None


class TowerService(View):
    """The pads that are plugged in."""

    page: ServicePage
    pads: tuple[Seat, ...]
    faulty: tuple[Seat, ...] = ()  # the pads that name a switch
    is_start_worn: bool = False


class Pattern(View):
    """A test picture."""

    screen: int
    page: ServicePage  # the border, checks, or every pixel lit


class Prompt(View):
    """What a bench test shows on one screen."""

    ask: Ask
    about: int = TOWER
    buttons: tuple[Button, ...] = ()


class PadName(View):
    """A name being spelt."""

    seat: Seat
    name: str
    wheel: str  # the letter to be taken, between its neighbours
    is_full: bool = False
    instead: str = ""  # the name that will be used, if a player already has this one
    joins_as: Player | None = None  # whom `roll` would seat, as well as closing the wheel


class PadNames(View):
    """A list of the names that the console knows. It is browsed like a menu."""

    seat: Seat
    action: NameAction
    name: str  # empty for an entry that is not a name
    playing_at: Seat | None
    place: int
    places: int
    joins_as: Player | None = None  # whom `roll` would seat, as well as closing the list
    entries: tuple["PadNames", ...] = ()  # the whole list, for a panel


class TowerStandings(View):
    """Everyone's place, and whether the score is on the card."""

    players: tuple[Player, ...]
    is_saved: bool


class Placing(NamedTuple):
    """A line of the evening's standings."""

    place: int
    player: Player  # with the points of all their games
    wins: int


class EveningStandings(View):
    """Who has won most games this evening."""

    placings: tuple[Placing, ...]  # up to six
    games: int
    has_stars: bool = False  # They decide a place, so they are shown.


class Champion(View):
    """The winner of the evening. `start` begins a new one, and `roll` goes on with this one."""

    players: tuple[Player, ...]
    wins: int
    games: int
    frame: int  # up to CHEER_FRAMES
    may_choose: bool = False
    page: View | None = None  # shown in its place: the standings


class LevellingOffer(View):
    """Someone keeps scoring nothing. `right` turns levelling on, and `left` leaves it off."""

    players: tuple[Player, ...]


class NextUp(View):
    """Who plays next, and in whose place."""

    turns: tuple[tuple[Player, str], ...]


class HandOver(View):
    """This pad is for the guest who plays next. `roll` or `depot` seats them; `left` skips them."""

    name: str


class Honour(View):
    """Who did something best."""

    feat: str
    title: Phrase
    figure: Phrase
    players: tuple[Player, ...]
    value: int  # a count, or milliseconds
    is_record: bool = False  # of all games, and not just this one


class NoRecords(View):
    """Nobody holds a record yet."""


class NewGameQuestion(View):
    """`start` replaces the saved game with a new one, and `roll` keeps it."""

    may_agree: bool


class TowerOffer(View):
    """A saved game could be carried on."""

    players: tuple[Player, ...]
    round_number: int
    title: Phrase  # of the game
    figures: tuple[str, ...] = ()  # for each player, in place of their points


class PadOffer(View):
    """`start` carries on the saved game, and `roll` joins a new one."""

    player: Player  # whom that would seat


class EveningQuestion(View):
    """Is it still the same evening? `right` says so, and `left` begins a new one."""

    games: int
    leaders: tuple[Player, ...]
    may_answer: bool = True


class ClaimQuestion(View):
    """A phone says that it is a player who has secrets. A host's `right` agrees, and `left` not."""

    player: Player
    may_answer: bool = True


class TvNews(NamedTuple):
    """What the room process knows, that belongs on its TV. Its words are already translated."""

    has_code: bool = False  # for the phones
    # A caption, two lines for under the code, and any hint. With no code, a heading and the reason.
    invitation: tuple[str, ...] = ()
    notice: str = ""  # for the host, outside a game
    overlaid: tuple[int, ...] = ()  # the screens on which the room has a picture of its own
    has_gamepad: bool = False


class SeatNews(NamedTuple):
    """A seat, whether or not anyone has joined at it."""

    player: Player  # whom `roll` would seat
    has_pad: bool = False
    is_phone: bool = False
    handicap: int = 0


class WholeTable(NamedTuple):
    """All that the TV's stage is made from. It holds nothing that the room may not see."""

    language: str
    ms: int  # the played time in a match, and otherwise the console's
    is_running: bool  # whether that time passes
    tv: TvNews
    tower: View | None  # With a `play`, this is only what the console shows over it.
    players: Mapping[Seat, Player]
    pads: Mapping[Seat, View | None]  # likewise, of the seats that have no other screen
    # While a game has the screens:
    play: Play | None = None
    changes: int = 0  # how many times something has happened in it
    countdown: int | None = None  # 3, 2 or 1 after a pause
    began: int = 0
    # At any other time:
    phase: str = ""
    is_lesson: bool = False  # The tower's view is a game's, and not one of the console's.
    start: Phrase | None = None  # what a tap of it would do
    seats: tuple[SeatNews, ...] = ()
    dialogs: tuple[Seat, ...] = ()  # the seats that have a menu or the like open
    queue: tuple[str, ...] = ()  # the names of those who wait for a seat
    has_pads: bool = True  # If not, only a new phone could wake the console.
    turn: int = 0  # It counts slowly, for things that share a place.

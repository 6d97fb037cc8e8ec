"""What each phrase on a screen promises that a button does.

A promise is tried on a copy of the console: the button is pressed, and the effect is looked for.
"""

import io
import pickle
import re
from collections.abc import Callable
from typing import NamedTuple

from dicetower.console import views
from dicetower.console.inputs import START, PadMoved, SwitchMoved
from dicetower.console.saved import GivenUp
from dicetower.console.snapshot import PERSON
from dicetower.console.views import Item
from dicetower.games.free_roll.views import PadFreeRoll
from dicetower.games.greedy.views import State
from dicetower.games.liars.bids import LOWEST, highest
from dicetower.games.liars.play import Called, Raised
from dicetower.games.race.formats import read_position
from dicetower.games.race.views import Lore, PadPractice
from dicetower.games.yacht.play import Filled
from dicetower.games.yacht.views import PadYacht, Step
from dicetower.kit.catalogue import installed
from dicetower.kit.events import GameEnded, GameOpened, SeatLeft
from dicetower.kit.game import Setting
from dicetower.kit.names import short_forms
from dicetower.kit.seats import TOWER, Button, Press
from dicetower.kit.views import View
from dicetower.rules.events import GameBegan, Rolled
from dicetower.wiring.sockets import SOCKETS

NAMES_A_BUTTON = re.compile(r"\b(Start|Roll|Depot|Left|Right|press \w+|button)\b|[◀▶]")


def installed_game(id_):
    return next(game for game in installed() if game.id == id_)


def race_setting(name):
    return next(setting for setting in installed_game("race").settings if setting.name == name)


def position_of(saved):
    return read_position(saved.checkpoint)


class Hands:
    """A console, and the time and the switches that it is given."""

    def __init__(self, console, now):
        self.console, self.now = console, now
        self.events, self.saves = [], []

    def copy(self):
        """Pickling is several times quicker than deepcopy. The games are shared, not copied."""
        games, file = self.console.games, io.BytesIO()
        pickler = pickle.Pickler(file)
        pickler.dispatch_table = dict.fromkeys(
            map(type, games), lambda game: (installed_game, (game.id,))
        )
        pickler.dispatch_table[Setting] = lambda setting: (race_setting, (setting.name,))
        pickler.dump(self)
        return pickle.loads(file.getvalue())

    @property
    def phase(self):
        return self.console.phase

    @property
    def people(self):
        return {seat for seat, occupant in self.console.seated.items() if occupant == PERSON}

    def view(self, screen):
        return self.console.view(screen)

    def step(self, *inputs):
        output = self.console.step(self.now, inputs)
        self.events += output.events
        self.saves += output.saves

    def wait(self, ms, **switches):
        self.now += ms
        before = self.console.controls
        held, start, pads = before._replace(**switches)
        self.step(
            *(SwitchMoved(press, press in held) for press in sorted(before.held ^ held)),
            *[SwitchMoved(START, start)] * (start != before.start),
            *(PadMoved(seat, seat in pads) for seat in before.pads ^ pads),
        )

    def tap(self, seat, button, ms=0):
        down = (
            {"start": True}
            if button == "start"
            else {"held": frozenset({Press(seat, Button(button))})}
        )
        self.wait(0, **down)
        self.wait(ms, **down)
        self.wait(0, start=False, held=frozenset())

    def told(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]


class Trial(NamedTuple):
    before: Hands
    after: Hands
    seat: int

    @property
    def was(self):
        return self.before.view(self.seat)

    @property
    def shows(self):
        return self.after.view(self.seat)


class Promise(NamedTuple):
    button: str
    is_kept: Callable[[Trial], object]
    made_to: Callable[[View], object] = lambda view: True  # which pads, on the table's page
    after_ms: int = 0


def player(view):
    return getattr(view, "player", None)


def is_free(view):
    return isinstance(view, views.PadLobby | Lore) and not player(view)


def is_a_bot(view):
    return player(view) and player(view).bot


def is_a_person(view):
    return player(view) and not player(view).bot


def joins(t):
    stays = t.after.phase == t.before.phase
    return stays and t.seat in t.after.people and is_a_person(t.shows)


def may_be_taken_over(view):
    return is_a_bot(view) and getattr(view, "taker", True) and not getattr(view, "is_next", False)


def takes_over(t):
    """A seat with secrets is theirs from the next deal."""
    return t.seat in t.after.people or t.shows.is_next


def joins_as(name):
    def is_kept(t):
        return takes_over(t) and short_forms([t.after.console.names[t.seat - 1]]) == [name]

    return Promise("roll", is_kept)


def call_on(view):
    return getattr(view, "page", None) or view


def is_me(t):
    name = t.was.taker.name if isinstance(t.was, views.PadPaused) else call_on(t.was).name
    return joins_as(name).is_kept(t)


def begins(t):
    if t.after.phase == "confirm" != t.before.phase:
        return t.after.console.saved_game == t.before.console.saved_game is not None
    if t.after.phase in ("intro", "same_evening"):
        return t.before.phase != t.after.phase
    if opened := t.after.told(GameOpened):
        return "checkpoint" not in opened[0].setup and t.before.people <= {*opened[0].seats}
    (began,) = t.after.told(GameBegan)
    return began.position.rounds_played == 0 and t.before.people <= {*began.position.seats}


def plays_on(t):
    if t.before.phase == "paused":
        return t.after.phase != "paused"
    if opened := t.after.told(GameOpened):
        return opened[0].setup["checkpoint"] == t.before.console.saved_game.checkpoint
    return [began.position for began in t.after.told(GameBegan)] == [
        position_of(t.before.console.saved_game)
    ]


def is_lobby(t):
    return t.after.phase == "lobby" != t.before.phase


def keeps_the_game(t):
    return is_lobby(t) and t.after.console.saved_game == t.before.console.saved_game is not None


def gives_up(t):
    return t.after.told(GameEnded) == [GameEnded(())] and GivenUp() in t.after.saves


def closes(t):
    return type(t.shows) is not type(t.was) and t.after.console.seated == t.before.console.seated


def moves(t):
    return t.shows != t.was and type(t.shows) is type(t.was)


def rolls(t):
    if isinstance(t.was, PadYacht):
        return t.shows.hand.rolls == t.was.hand.rolls + 1
    if isinstance(t.was, PadFreeRoll):
        return t.shows.tumble is not None
    if isinstance(t.was, PadPractice):
        return t.shows.race.tumble is not None
    if is_next_step(t):
        return True
    return is_a_bot(t.was) or t.seat in [event.seat for event in t.after.told(Rolled)]


def chooses(t):
    if t.was.item is Item.RESUME:
        return plays_on(t)
    return {
        Item.PRACTICE: lambda: type(t.shows).__name__.endswith("Practice"),
        Item.LESSON: lambda: t.after.view(TOWER) in t.after.console.game.lessons[:1],
        Item.RECORDS: lambda: isinstance(t.shows, views.Honour | views.NoRecords),
        "free_roll": lambda: t.after.phase == "free_roll",
        Item.WAITING_LIST: lambda: isinstance(t.shows, views.PadNames),
        Item.FORGET: lambda: isinstance(t.shows, views.PadNames),
        Item.FINALE: lambda: isinstance(t.shows, views.Champion),
        Item.COUNTRY: lambda: isinstance(t.shows, views.PadCountry),
        Item.EXPORT: lambda: isinstance(t.shows, views.PadExport),
        Item.SERVICE: lambda: t.after.phase == "service",
        Item.PLAY_ON: lambda: plays_on(t),
        Item.LEAVE: lambda: is_a_bot(t.shows) and not t.after.told(GameEnded),
        Item.KEEP: lambda: keeps_the_game(t),
        Item.REMOVE: lambda: isinstance(t.shows, views.PadNames) or not t.before.people - {t.seat},
        Item.GIVE_UP: lambda: t.shows.item is Item.REALLY_GIVE_UP and not t.after.told(GameEnded),
        Item.REALLY_GIVE_UP: lambda: gives_up(t),
        Item.TURN_OFF: lambda: t.shows.item is Item.REALLY_TURN_OFF,
        Item.REALLY_TURN_OFF: lambda: t.after.console.turned_off,
    }[t.was.item]()


def changes(t):
    if isinstance(t.was, PadFreeRoll):
        return (t.shows.sides, len(t.shows.faces)) != (t.was.sides, len(t.was.faces))
    return isinstance(t.shows, views.PadName | views.PadCountry) or t.shows.value != t.was.value


def sits(t):
    if getattr(t.shows, "is_next", False):  # The bot keeps its secret dice until the next deal.
        return t.shows.taker.name == t.was.name
    return player(t.shows).name == t.was.name and t.seat in t.after.people


def names_known(hands):
    return hands.console.scene.people.guests.listed()


def is_levelled(hands):
    return installed_game("race").setting_values(hands.console.options.game_settings)["levelling"]


def is_asked(view):
    return isinstance(getattr(view, "page", None), views.LevellingOffer)


def games_tonight(hands):
    return hands.console._own.evening.games


def has_standings(hands):
    hands.wait(1000, start=True)  # The pads show the champion while `start` is held.
    return isinstance(hands.view(1), views.Champion)


def places(t):
    return t.shows.race.flight and t.shows.race.flight.button is t.was.wanted


def is_next_step(t):
    return hasattr(t.was, "step") and t.shows.step == t.was.step + 1


def steps_the_bid(by):
    def is_kept(t):
        if hasattr(t.was, "step"):
            return is_next_step(t)
        least = t.was.bid.raised() if t.was.bid else LOWEST
        return t.shows.offer == min(max(t.was.offer.raised(by), least), highest(t.was.total))

    return is_kept


def makes(event):
    return lambda t: is_next_step(t) or t.seat in [each.seat for each in t.after.told(event)]


def has_chosen(t):
    return is_next_step(t) or t.shows.state is not State.CHOOSING


def reaches(step):
    return lambda t: is_next_step(t) or t.shows.hand.step is step


def holds_a_die(is_held):
    return lambda t: is_next_step(t) or t.shows.hand.held[t.was.hand.cursor] is is_held


def turns_the_page(t):
    return is_lobby(t) or t.after.view(TOWER).page != t.before.view(TOWER).page


BEGIN, PLAY_ON, LOBBY = (Promise("start", effect) for effect in (begins, plays_on, is_lobby))
JOIN = Promise("roll", joins, is_free)
TAKE_OVER = Promise("roll", takes_over, may_be_taken_over)
NEW_GAME = Promise("roll", lambda t: joins(t) and t.after.console.saved_game)
MENU = Promise("depot", lambda t: isinstance(t.shows, views.PadMenu), is_a_person)
CLOSE = Promise("roll", closes)
RESULT_CLOSE = Promise(
    "roll",
    lambda t: closes(t) if hasattr(t.was, "step") else is_lobby(t),
    lambda view: isinstance(view, views.PadResult),
)
LEFT, RIGHT = Promise("left", moves), Promise("right", moves)
WITHOUT = Promise("left", lambda t: t.after.told(SeatLeft) and not t.after.told(GameEnded))
GIVE_UP = Promise("left", gives_up)
WITH_A_BOT = Promise(
    "right", lambda t: {*t.was.seats} <= t.after.console.seated.keys() - t.after.people
)
ROLL = Promise("roll", rolls)
TURN_OFF = Promise("start", lambda t: t.after.console.turned_off, after_ms=3000)
LEVEL = Promise("right", lambda t: is_levelled(t.after) and not is_asked(t.shows), is_asked)
DO_NOT_LEVEL = Promise("left", lambda t: not (is_levelled(t.after) or is_asked(t.shows)), is_asked)
THATS_ME = Promise("roll", is_me, lambda view: isinstance(call_on(view), views.HandOver))
MIX_CLOSE = Promise("depot", is_lobby, lambda view: isinstance(view, views.PadResult))
NEW_EVENING = Promise("start", lambda t: is_lobby(t) and not has_standings(t.after))
SAME_EVENING = Promise("roll", is_lobby)
NEXT_GAME = Promise("right", lambda t: t.shows.shelf != t.was.shelf)
NAMES = Promise("left", lambda t: isinstance(t.shows, views.PadNames | views.PadName))
WAITS = Promise("depot", lambda t: t.shows.action != t.was.action and t.shows.name == t.was.name)

PROMISES = {
    "◀ name": [NAMES],
    "menu": [MENU],
    "games ▶": [NEXT_GAME],
    "New? Depot: practice": [Promise("depot", lambda t: t.shows.item is Item.PRACTICE)],
    "that’s me": [Promise("depot", sits)],
    "join": [Promise("depot", sits)],
    "spell": [Promise("depot", lambda t: isinstance(t.shows, views.PadName))],
    "put on the list": [WAITS],
    "take off the list": [WAITS],
    "this one": [WAITS],
    "this letter": [Promise("depot", lambda t: t.shows.code[:-1] == t.was.code)],
    "this country": [Promise("depot", lambda t: t.after.console.options.country == t.was.code)],
    "forget it": [Promise("depot", lambda t: t.was.name not in names_known(t.after))],
    "yes ▶": [LEVEL],
    "◀ no": [DO_NOT_LEVEL],
    "Roll: that’s me": [THATS_ME],
    "◀ not here": [Promise("left", lambda t: not isinstance(call_on(t.shows), views.HandOver))],
    "Roll: join with no name": [joins_as("")],
    "Depot: lobby": [MIX_CLOSE],
    "remove": [Promise("depot", lambda t: t.was.playing_at not in t.after.people)],
    "◀ a new one": [Promise("left", lambda t: begins(t) and not games_tonight(t.after))],
    "go on ▶": [Promise("right", lambda t: begins(t) and games_tonight(t.after))],
    "Start: a new evening": [NEW_EVENING],
    "Roll: more games": [SAME_EVENING],
    "Roll to join": [JOIN],
    "▼ Roll to join ▼": [JOIN],
    "Roll on a pad to join": [JOIN],
    "Roll: leave": [Promise("roll", lambda t: t.seat not in t.after.console.seated)],
    "Roll: take over": [TAKE_OVER],
    "Roll: lobby": [RESULT_CLOSE],
    "Roll: a new game": [NEW_GAME],
    "Roll: keep the old one": [Promise("roll", keeps_the_game)],
    "Roll: back": [CLOSE],
    "Roll: done": [CLOSE],
    "Roll!": [ROLL],
    "Depot: menu": [MENU],
    "Start: begin": [BEGIN],
    "Press Start": [BEGIN],
    "Start: play a bot": [BEGIN],
    "Start: rematch": [BEGIN],
    "Start: new game": [BEGIN],
    "Start: next game": [BEGIN],
    "Start: skip": [BEGIN],
    "◀ less": [Promise("left", steps_the_bid(-1))],
    "more ▶": [Promise("right", steps_the_bid(1))],
    "That bid is safe. Press Roll to make it": [Promise("roll", is_next_step)],
    "Roll: bid": [Promise("roll", makes(Raised))],
    "Depot: Liar!": [Promise("depot", makes(Called))],
    "Roll: stay in": [Promise("roll", has_chosen)],
    "Depot: bank it": [Promise("depot", has_chosen)],
    "Roll: throw the dice": [ROLL],
    "◀ Depot: hold ▶": [Promise("depot", holds_a_die(True)), LEFT, RIGHT],
    "◀ Depot: let go ▶": [Promise("depot", holds_a_die(False)), LEFT, RIGHT],
    "Depot: score card": [Promise("depot", reaches(Step.PICK))],
    "Roll: score card": [Promise("roll", reaches(Step.PICK))],
    "Roll: back to the dice": [Promise("roll", reaches(Step.HOLD))],
    "Depot: this box": [Promise("depot", reaches(Step.CONFIRM))],
    "Depot: not this box": [Promise("depot", reaches(Step.PICK))],
    "Roll: fill it": [Promise("roll", makes(Filled))],
    "Depot: hold this six": [Promise("depot", is_next_step)],
    "Right: on to the other six": [Promise("right", is_next_step)],
    "Roll: throw the other three": [Promise("roll", is_next_step)],
    "Left: round to the score card": [Promise("left", is_next_step)],
    "Start: play on": [PLAY_ON],
    "Start: lobby": [LOBBY],
    "Start: keep it for later": [Promise("start", keeps_the_game)],
    "Start: next test": [Promise("start", turns_the_page)],
    "Start: done": [LOBBY],
    "Keep holding Start": [TURN_OFF],
    "◀": [LEFT],
    "▶": [RIGHT],
    "◀ without": [WITHOUT],
    "◀ give up": [GIVE_UP],
    "with a bot ▶": [WITH_A_BOT],
    "choose": [Promise("depot", chooses)],
    "change": [Promise("depot", changes)],
    "add": [Promise("depot", lambda t: t.shows.name[:-1] == t.was.name != t.shows.name)],
    "delete": [Promise("depot", lambda t: t.was.name[:-1] == t.shows.name != t.was.name)],
    "one more": [Promise("depot", lambda t: len(t.shows.faces) == len(t.was.faces) + 1)],
    "one fewer": [Promise("depot", lambda t: len(t.shows.faces) == len(t.was.faces) - 1)],
    "hold": [Promise("depot", lambda t: t.shows.held[t.was.cursor])],
    "let go": [Promise("depot", lambda t: not t.shows.held[t.was.cursor])],
    "Get rid of your dice. Press Roll!": [ROLL],
    "No match. Roll again!": [ROLL],
    "The cat is on your left: press left.": [Promise("left", places)],
    "The clover is lucky: press depot.": [Promise("depot", places)],
    "The horseshoe goes right: press right.": [Promise("right", places)],
    # These teach the race, or label a picture. tests/console/test_race.py holds the race to them.
    **{
        legend: []
        for legend in (
            "◀ left",
            "right ▶",
            "only ▶",
            "◀ counts",
            "◀ Lucky charm",
            "Depot",
            "Look first! A wrong press locks your pad.",
            "Press the button under that charm.",
        )
    },
}


def check(hands, phrase, screen, tried):
    """Try what a phrase promises. One on the tower is made to every pad."""
    named = re.fullmatch("Roll: join as (.+)", phrase)
    promises = [joins_as(named[1])] if named else PROMISES.get(phrase)
    assert promises is not None or not NAMES_A_BUTTON.search(phrase), f"{phrase!r} has no promise"
    for promise in promises or ():
        seats = [screen] if screen else [s for s in SOCKETS if promise.made_to(hands.view(s))]
        if promise.button == "start":
            seats = [screen or 1]
        for seat in seats:
            # Seats with the same view answer alike, so one of them is enough.
            case = (phrase, promise, None if promise.button == "start" else hands.view(seat))
            if case in tried or not (
                promise.button == "start" or seat in hands.console.controls.pads
            ):
                continue
            tried.add(case)
            after = hands.copy()
            after.tap(seat, promise.button, promise.after_ms)
            assert promise.is_kept(Trial(hands, after, seat)), (phrase, seat, hands.view(seat))

"""What each label of a panel says that its button does, and each choice that its tap does."""

import re

from dicetower.console import views
from dicetower.console.saved import GivenUp
from dicetower.games.greedy.views import State
from dicetower.games.liars.panels import bid_words
from dicetower.games.liars.play import Called, Raised
from dicetower.games.race.views import PadPractice
from dicetower.games.yacht.play import Filled
from dicetower.games.yacht.views import PadYacht, Step
from dicetower.kit.panels import Wording
from dicetower.kit.seats import Button
from dicetower.rules.events import Missed, Placed
from tests.console import promises as p

_ = Wording("en")


def panel(hands, seat):
    return hands.console.panel(seat, "en")


def current(hands, seat):
    return next((each.words for each in panel(hands, seat).choices if each.is_current), None)


def places(button):
    """Exactly the dice with the label's charm go, to whoever it names. With none, it is a miss."""

    def is_kept(t, label):
        was, shows = (getattr(view, "race", view) for view in (t.was, t.shows))
        if label.face not in was.faces:
            return shows.miss.button is button and shows.faces == was.faces
        if isinstance(t.was, PadPractice):
            return shows.flight[:2] == (button, label.face)
        placed = next(each for each in t.after.told(Placed) if each.seat == t.seat)
        to = _.text(t.before.console.scene.players[placed.to]) if placed.to else ""
        return (placed.button, placed.charm, to) == (button, label.face, label.detail)

    return is_kept


def misses(t, label):
    return t.seat in [each.seat for each in t.after.told(Missed)] and label.face == t.was.lucky


def moves(by):
    def is_kept(t, label):
        if isinstance(t.was, views.Honour):  # After its last page the book closes.
            return isinstance(t.shows, views.Honour | views.PadLobby | views.PadOffer)
        if p.is_next_step(t):
            return True
        if isinstance(t.was, PadYacht):
            was = t.was.hand
            boxes = [box for box, points in enumerate(was.card) if points is None]
            ring = range(6) if was.step is Step.HOLD else boxes
            return t.shows.hand.cursor == ring[(ring.index(was.cursor) + by) % len(ring)]
        if hasattr(t.was, "cursor"):
            return t.shows.cursor == (t.was.cursor + by) % (len(t.was.faces) + 3)
        if isinstance(t.was, views.PadName):
            return t.shows.wheel[1] == t.was.wheel[1 + by]
        if isinstance(t.was, views.PadCountry):
            return t.shows.index == (t.was.index + by) % t.was.among
        return t.shows.place == (t.was.place + by) % t.was.places

    return is_kept


def chooses(t, label):
    if isinstance(t.was, views.PadName):
        typed = t.was.name[:-1] if label.detail == "Delete" else t.was.name + label.detail
        return t.shows.name.casefold() == typed.casefold()
    if not isinstance(t.was, views.PadMenu):
        return t.shows != t.was
    try:
        return p.chooses(t)
    except KeyError:
        return p.changes(t)


def bids(t, words):
    if p.is_next_step(t):
        return True
    return p.makes(Raised)(t) and bid_words(_, t.shows.bid) == words


def offers(by):
    return lambda t, label: (
        p.is_next_step(t)
        or (t.shows.offer == t.was.offer.raised(by) and bid_words(_, t.shows.offer) == label.detail)
    )


def decides(state):
    """A choice is a secret until all have chosen, so the game is played on until it shows."""

    def is_kept(t, label):
        if p.is_next_step(t):
            return True
        while t.shows.state is State.CHOSEN:
            t.after.wait(250)
        return t.shows.state is state

    return is_kept


def answers(is_yes):
    def is_kept(t, label):
        if p.is_asked(t.was):
            return p.is_levelled(t.after) == is_yes and not p.is_asked(t.shows)
        if isinstance(t.was, views.PadMenu):
            return (GivenUp() in t.after.saves or t.after.console.turned_off) == is_yes
        return (lists(t.after) != lists(t.before)) == is_yes

    return is_kept


def lists(hands):
    return p.names_known(hands), hands.console.seated, hands.console.names, hands.console.snapshot


def holds(is_held):
    return lambda t, label: t.shows.held[int(label.words.split()[-1]) - 1] is is_held


def just(is_kept):
    return lambda t, label: is_kept(t)


def shows(*kinds):
    return lambda t, label: isinstance(t.shows, kinds)


def games(hands):
    return hands.console.options.play, hands.console.options.game_settings


def is_in(t):
    return t.seat in t.after.people


def is_back(t):
    return type(t.shows) is not type(t.was) or (t.shows != t.was and hasattr(t.was, "entries"))


# By a pattern for the label's words.
EFFECTS = {
    "Wake": lambda t, label: not isinstance(t.shows, views.Dark | views.Drifting),
    "Join": just(is_in),
    "Join a new game": just(lambda t: is_in(t) and t.after.console.saved_game),
    "That’s me": just(is_in),
    "Leave": just(lambda t: not is_in(t)),
    "Take over": just(p.takes_over),
    "Handed over": just(lambda t: p.call_on(t.shows) != p.call_on(t.was) and is_in(t)),
    "Not here": just(lambda t: p.call_on(t.shows) != p.call_on(t.was)),
    "Menu": shows(views.PadMenu),
    "Names": shows(views.PadNames, views.PadName),
    "Previous|Move left": moves(-1),
    "Next|Move right": moves(1),
    "Choose": chooses,
    "Back|Back to the lobby|End the practice": just(is_back),
    "Done": just(lambda t: type(t.shows) is not type(t.was)),
    "Yes": answers(True),
    "No": answers(False),
    "Begin|Rematch|New game|Skip": just(p.begins),
    "Next game": just(
        lambda t: p.begins(t) if t.before.phase == "result" else games(t.after) != games(t.before)
    ),
    "Pause": just(lambda t: t.after.phase == "paused"),
    "Play on": just(p.plays_on),
    "Lobby|More games": just(p.is_lobby),
    "Keep the old game|Keep it for later": just(p.keeps_the_game),
    "Give up": just(p.gives_up),
    "Go on without": just(p.WITHOUT.is_kept),
    "Go on with a bot": just(p.WITH_A_BOT.is_kept),
    "New evening": just(lambda t: t.after.phase != t.before.phase and not p.games_tonight(t.after)),
    "Same evening": just(lambda t: t.after.phase != t.before.phase and p.games_tonight(t.after)),
    "Next test": just(p.turns_the_page),
    "Roll|Roll the dice": just(p.rolls),
    "Pass left": places(Button.LEFT),
    "Pass right": places(Button.RIGHT),
    "Depot": places(Button.DEPOT),
    "Closed": misses,
    "Lower bid": offers(-1),
    "Higher bid": offers(1),
    "Bid .+": lambda t, label: bids(t, label.words.removeprefix("Bid ")),
    "Liar!": just(p.makes(Called)),
    "Here I am": just(lambda t: not t.shows.is_absent),
    "Stay in": decides(State.STAYED),
    r"Bank \d+": decides(State.BANKED),
    r"Hold die \d+": holds(True),
    r"Let go of die \d+": holds(False),
    "Hold it": just(p.holds_a_die(True)),
    "Let it go": just(p.holds_a_die(False)),
    "Score card|Not this box": just(p.reaches(Step.PICK)),
    "Back to the dice": just(p.reaches(Step.HOLD)),
    "This box": just(p.reaches(Step.CONFIRM)),
    "Fill it": just(p.makes(Filled)),
    "One die more": just(lambda t: len(t.shows.faces) == len(t.was.faces) + 1),
    "One die fewer": just(lambda t: len(t.shows.faces) == len(t.was.faces) - 1),
    "Change the kind of dice": just(lambda t: t.shows.sides != t.was.sides),
}
# By their words or their group. Any other choice must end with a button whose label names it.
CHOICES = {
    "Which game?": lambda t, choice: current(t.after, t.seat) == choice.words,
    "Lucky Dash": lambda t, choice: t.shows.shelf.variant.message == choice.words,
    "Or first change how many": lambda t, choice: str(t.shows.offer.quantity) == choice.words,
    "Bid at least": lambda t, choice: bids(t, choice.words),
    "Bid higher: at least": lambda t, choice: bids(t, choice.words),
    "More time": lambda t, choice: t.shows.offer == t.was.offer and not t.shows.is_late,
    "Change to": lambda t, choice: choice.words in panel(t.after, t.seat).sentences[0],
    "No": answers(False),
}


def pattern_of(label):
    found = [pattern for pattern in EFFECTS if re.fullmatch(pattern, label.words)]
    assert found, f"{label.words!r} has no effect in the table"
    return found[0]

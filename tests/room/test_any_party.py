"""Ten to thirteen people on every kind of pad do what guests do, while either process is killed.

Ten play games that are for six, so that many wait. Twelve or thirteen play them as they are.

The model is `Guest` and three tables: who made each seat's moves, who has won what, and to whom
each hand was dealt. It knows only who pressed what, and what the screens said at the time.
"""

from collections import Counter, defaultdict
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicetower.console import views
from dicetower.console.commands import AnswerClaim, NameSeat, SeatBot
from dicetower.console.inputs import WIRED_SEATS
from dicetower.console.match import Match
from dicetower.console.options import Options
from dicetower.console.saved import SavedGame, Score
from dicetower.console.snapshot import PERSON
from dicetower.console.views import Item, NameAction
from dicetower.games.liars.play import LiarsDice, Phase
from dicetower.kit.catalogue import installed
from dicetower.kit.seats import BUTTONS, SEATS, TOWER
from tests.room.crowd import Crowd

SHARED = ("wired 1", "wired 2", "gamepad a", "keyboard b")
SHORT_RACE = {"cards_to_win": 2, "dice": 1, "last_rolls": 0, "miss_lock_seconds": 0}
PHONES = {10: 6, 12: 8, 13: 12}  # by the number of guests; the others use the shared pads
BOT = "a bot"
# How often each thing is done: between games, and in one.
WEIGHTS = {
    "arrive": (8, 2),
    "sleep": (2, 2),
    "reload": (1, 1),
    "forget": (1, 2),
    "retype": (1, 1),
    "borrow_a_name": (1, 1),
    "roll": (8, 3),
    "move": (1, 3),
    "pick_up_a_pad": (5, 3),
    "answer_a_call": (5, 0),
    "add_a_bot": (0.5, 0.5),
    "start": (8, 0),
    "play": (0, 14),
    "leave": (0, 3),
    "keep_for_later": (0, 0.5),
    "wait": (2, 0.5),
    "kill_console": (1, 1),
    "kill_room": (1, 1),
    "find_the_lobby": (0.3, 0.1),
}


@dataclass(eq=False)
class Guest:
    name: str
    phone: str | None = None
    has_come: bool = False


class Party:
    def __init__(self, seed, play, size):
        self.random, self._numbers = Random(seed), count(1)
        phones = PHONES[size]
        self.guests = [Guest(self.new_name()) for _ in range(size - phones)]
        self.guests += [Guest(self.new_name(), self.new_phone()) for _ in range(phones)]
        self.wins, self.moves, self.saved_moves = Counter(), defaultdict(Counter), None
        self.dealt, self.deal, self.saved_deal = {}, None, None
        self.presser = self.match = None
        self.is_carrying_on = False
        self.seen = Counter()
        options = Options(play=play, game_settings=SHORT_RACE)
        most = 6 if size < 12 else 12
        games = [replace(game, most_players=most) for game in installed()]
        self.crowd = Crowd(options, (1, 2), seed, self.check_the_credit, games)
        for _ in range(phones * (size >= 12)):
            self.arrive()
        if size > 12:  # One guest too many takes a pad, and a phone must wait.
            self.crowd.press("wired 1", "roll")
            self.crowd.tell(NameSeat(1, self.guests[0].name))

    def new_name(self):
        return f"G{next(self._numbers)}"

    def new_phone(self):
        return f"phone {next(self._numbers)}"

    def go(self, steps):
        press = Match.press

        def count_moves(match, presses, *more):
            self.follow_the_game(match)
            for seat, _ in presses if match.is_running else ():
                guest, own_seat = self.presser or (None, None)
                self.moves[seat][guest if seat == own_seat else BOT] += 1
            press(match, presses, *more)

        with patch.object(Match, "press", count_moves), closing(self.crowd):
            for _ in range(steps):
                weights = [each[bool(self.console.match)] for each in WEIGHTS.values()]
                getattr(self, self.random.choices(list(WEIGHTS), weights)[0])()
                self.tick(0.6)
                self.check_the_secrets()
            self.find_the_lobby()
        return self.seen

    # What the guests can see

    @property
    def console(self):
        return self.crowd.console

    @property
    def room(self):
        return self.crowd.room

    def seat_of(self, pad):
        socket = WIRED_SEATS.get(pad)
        if socket:
            return None if self.room.table.seats[socket - 1].pad else socket
        return self.room.seat_of(pad)

    def pad_of(self, guest):
        """A guest uses their phone, or the shared pad that shows their name."""
        if guest.phone:
            return guest.phone if guest.phone in self.room.pads else None
        seats = self.console.snapshot.seats
        for pad in SHARED:
            if (seat := self.seat_of(pad)) and seats[seat - 1].name == guest.name:
                return pad
        return None

    def view(self, pad):
        return self.console.view(seat) if pad and (seat := self.seat_of(pad)) else None

    def is_playing(self, guest):
        return self.console.seated.get(self.seat_of(self.pad_of(guest) or "")) == PERSON

    def anyone(self, condition=lambda guest: True):
        guests = [guest for guest in self.guests if condition(guest)]
        return self.random.choice(guests) if guests else None

    def on_a_phone(self):
        return self.anyone(lambda guest: guest.phone in self.room.pads)

    # What they do

    def press(self, guest, *buttons, pad=None):
        pad = pad or self.pad_of(guest)
        for button in buttons:
            self.presser = (guest, self.seat_of(pad)) if self.is_playing(guest) else None
            self.is_carrying_on = isinstance(self.console.view(TOWER), views.TowerOffer)
            self.crowd.press(pad, button)
            self.presser = None
            self.tick(0.05)

    def arrive(self):
        if guest := self.anyone(lambda guest: guest.phone and guest.phone not in self.room.pads):
            self.room.arrive(guest.phone)
            if not guest.has_come:
                guest.has_come = True
                self.room.name(guest.phone, guest.name)
            self.tick(0.05)

    def sleep(self):
        if guest := self.on_a_phone():
            self.room.go(guest.phone)

    def reload(self):
        if guest := self.on_a_phone():
            self.room.go(guest.phone)
            self.tick(0.5)
            self.room.arrive(guest.phone)

    def forget(self):
        if not (guest := self.on_a_phone()):
            return
        self.room.go(guest.phone)
        self.room.arrive(phone := self.new_phone())
        guest.phone = None
        self.crowd.wait(0.5)
        (who,) = [each.id for each in self.room.table.missing if each.name == guest.name]
        self.room.claim(phone, who)
        self.crowd.wait(0.5)
        if self.room.table.asked:
            self.seen["confirmed"] += 1
            self.check_the_secrets()
            self.crowd.tell(AnswerClaim(None, who, True))
        guest.phone = phone

    def retype(self):
        if guest := self.on_a_phone():
            guest.name = self.new_name()
            self.room.name(guest.phone, guest.name)

    def borrow_a_name(self):
        guest, other = self.on_a_phone(), self.anyone(lambda each: each.has_come)
        if guest and guest is not other:
            self.room.name(guest.phone, other.name)
            self.crowd.wait(0.5)
            guest.name = self.room.state_of(guest.phone).name
            assert guest.name != other.name

    def roll(self):
        guest = self.anyone(self.pad_of)
        if guest and not isinstance(self.view(self.pad_of(guest)), views.PadUnplugged):
            self.answer_a_call()
            if self.pad_of(guest):
                self.press(guest, "roll")

    def move(self):
        if (guest := self.on_a_phone()) and (seats := self.room.state_of(guest.phone).seats):
            self.room.move(guest.phone, self.random.choice(seats))
            self.tick(0.05)
            if self.console.match and not self.is_playing(guest):
                self.press(guest, "roll")

    def pick_up_a_pad(self):
        """A guest takes a shared pad, whoever had it, and says who they are."""
        guest, pad = self.anyone(lambda guest: not guest.phone), self.random.choice(SHARED)
        if self.console.match and not self.pause():
            return
        if not self.seat_of(pad) and pad not in WIRED_SEATS:
            self.room.arrive(pad, wants_seat=True)
        self.tick(1.1)
        view = self.view(pad)
        is_free = isinstance(view, views.PadPaused) and view.taker and not view.is_next
        if self.console.match and (self.pad_of(guest) or guest in self.had_a_seat or not is_free):
            return
        if not (is_free or (isinstance(view, views.PadLobby) and view.shelf)):
            return
        self.press(guest, "left", pad=pad)
        for _ in range(getattr(self.view(pad), "places", 0)):
            if self.view(pad).name == guest.name:
                self.press(guest, "depot", pad=pad)
                return
            self.press(guest, "right", pad=pad)
        while getattr(self.view(pad), "action", NameAction.SPELL) is not NameAction.SPELL:
            self.press(guest, "right", pad=pad)
        if isinstance(self.view(pad), views.PadNames):
            self.press(guest, "depot", pad=pad)
        self.crowd.tell(NameSeat(self.seat_of(pad), guest.name))
        assert self.console.names[self.seat_of(pad) - 1] == guest.name

    def answer_a_call(self):
        for pad in SHARED:
            view = getattr(self.view(pad), "page", self.view(pad))
            if isinstance(view, views.HandOver):
                (guest,) = (each for each in self.guests if each.name == view.name)
                self.press(guest, "roll", pad=pad)
                assert self.is_playing(guest)
        if guest := self.anyone(lambda each: each.phone in self.room.pads and self.is_called(each)):
            self.press(guest, "roll")
            assert self.is_playing(guest)
            self.seen["answered"] += 1

    def is_called(self, guest):
        return self.room.state_of(guest.phone).is_called

    def add_a_bot(self):
        free = [seat for seat in SEATS if seat not in self.console.seated]
        if free and not self.console.match:
            self.crowd.tell(SeatBot(self.random.choice(free), "quick"))

    def start(self):
        for guest in self.guests:
            pad = self.pad_of(guest) or ""
            should_play = not (self.console.options.play == "liars" and pad in SHARED[2:])
            if isinstance(self.view(pad), views.PadLobby) and self.is_playing(guest) != should_play:
                self.press(guest, "roll")
        for _ in range(3):
            if not self.console.match:
                self.tick(1.1)
                self.tap_start()

    def tap_start(self):
        self.is_carrying_on = isinstance(self.console.view(TOWER), views.TowerOffer)
        self.crowd.press("wired 1", "start")
        self.tick(0.05)

    def play(self):
        if isinstance(self.console.view(TOWER), views.TowerUnplugged):
            self.tick(2.1)
            if self.random.random() < 0.5:
                self.arrive()
                return
            self.crowd.press("wired 1", "right")
            self.tick(0.05)
        if self.console.phase == "paused":
            self.tap_start()
        for _ in range(40):
            if not self.console.match or self.console.phase == "paused":
                return
            players = [*filter(self.is_playing, self.guests)]
            for guest in players:  # A full table presses no more often than six do.
                if self.console.match and self.random.random() < min(0.7, 4 / len(players)):
                    self.press(guest, self.random.choice([*BUTTONS, "roll", "depot"]))
            self.tick(0.5)
            if self.random.random() < 0.004:
                self.kill_console()

    def pause(self):
        if self.console.phase != "paused":
            self.tap_start()
        self.tick(1.1)
        return isinstance(self.console.view(TOWER), views.TowerPaused)

    def choose_in_the_pause(self, item):
        guest = self.anyone(self.is_playing)
        if not (guest and self.pause()):
            return None
        pad = self.pad_of(guest)
        self.press(guest, "depot")
        while self.view(pad).item is not item:
            self.press(guest, "right")
        if item is Item.LEAVE and not guest.phone:  # Anyone may pick the pad up.
            self.dealt.pop(self.seat_of(pad), None)
        self.press(guest, "depot")
        return guest

    def leave(self):
        guest = self.choose_in_the_pause(Item.LEAVE)
        if guest and self.random.random() < 0.5 and self.view(self.pad_of(guest)):
            self.press(guest, "roll")

    def keep_for_later(self):
        self.choose_in_the_pause(Item.KEEP)

    def wait(self):
        for _ in range(self.random.choice([3, 10, 130])):
            self.tick(1)

    def kill_console(self):
        self.seen["killed in a game"] += bool(self.console.match)
        self.crowd.kill_console()

    def kill_room(self):
        self.crowd.kill_room()

    def find_the_lobby(self):
        for _ in range(3000):
            tower = self.console.view(TOWER)
            if self.console.phase == "lobby":
                return
            is_left_to_bots = self.console.phase == "paused" and not self.anyone(self.is_playing)
            is_waiting = isinstance(tower, views.TowerUnplugged | views.Drifting | views.Dark)
            if is_left_to_bots or is_waiting:
                self.tick(2.1)
                self.tap_start()
            elif not (self.console.match and self.choose_in_the_pause(Item.KEEP)):
                self.tick(20 if self.console.phase == "paused" else 1.5)
        raise AssertionError(f"There is no way out of {self.console.phase}.")

    # The model, and what must always hold

    def tick(self, seconds):
        was_in_game = self.console.match
        while seconds > 0:  # The room's heartbeats must come.
            self.crowd.wait(min(seconds, 1.5))
            seconds -= 1.5
        self.follow_the_game(self.console.match)
        self.check_the_people()
        if was_in_game and self.console.phase == "result":
            self.check_the_calls()

    def follow_the_game(self, match):
        if match and match is not self.match:
            self.match, self.had_a_seat = match, set()
            self.moves = defaultdict(Counter)
            self.deal = None
            if self.is_carrying_on:
                self.seen["carried on"] += 1
                self.moves, self.had_a_seat = self.copy_of(self.saved_moves), {*self.guests}
                self.deal = self.saved_deal
        if match and match is self.console.match:
            self.had_a_seat |= {*filter(self.is_playing, {*self.guests} - self.had_a_seat)}

    def copy_of(self, moves):
        return deepcopy(moves, {id(guest): guest for guest in self.guests})

    def note_the_deal(self):
        match = self.console.match
        if match and match.play.deals != self.deal:
            self.deal, self.dealt = match.play.deals, {}
            for seat, state in enumerate(self.room.table.seats, 1):
                if state.occupant == PERSON:
                    name = self.console.names[seat - 1]
                    self.dealt[seat] = self.anyone(lambda guest, name=name: guest.name == name)

    def check_the_people(self):
        self.note_the_deal()
        for guest in self.guests:
            if guest.phone in self.room.pads:
                assert self.room.state_of(guest.phone).name == guest.name
        people = self.crowd.evening.people if self.crowd.evening else ()
        saved = {person.name: person.wins for person in people if person.name and person.wins}
        assert saved == {guest.name: wins for guest, wins in self.wins.items()}

    def check_the_credit(self, request):
        if isinstance(request, SavedGame):
            self.follow_the_game(self.console.match)
            self.saved_deal = request.deals
            self.saved_moves = self.copy_of(self.moves)
        for standing in request.standings if isinstance(request, Score) else ():
            moves = self.moves[standing.seat]
            owners = [who for who in moves if moves[who] == max(moves.values())]
            owner = BOT if standing.bot else self.anyone(lambda g, s=standing: g.name == s.name)
            assert owner in owners or (owner and not owners), (standing, moves)
            assert standing.has_bot == (BOT in moves or owner is BOT)
            self.seen["changed hands"] += len(moves) > 1
            self.seen[request.game] += 1
            self.seen["past six"] += standing.seat > 6
            if standing.won and owner is not BOT:
                self.wins[owner] += 1

    def check_the_calls(self):
        for state in self.room.table.pads:
            if state.place == 1 and PERSON in self.console.seated.values():
                assert state.is_called
                self.seen["called at 12" if len(self.room.table.seats) == 12 else "called"] += 1

    def check_the_secrets(self):
        """Change each hidden hand in turn. Only its owner's pad may then be sent anything else."""
        play = self.console.match and self.console.match.play
        if not isinstance(play, LiarsDice) or play.current_phase not in (
            Phase.SHAKE,
            Phase.BIDDING,
        ):
            return
        self.note_the_deal()
        before, hands = self.crowd.pictures(), play.deal.hands
        for seat, hand in hands.items():
            hands[seat] = tuple(face % 6 + 1 for face in hand)
            after = self.crowd.pictures()
            hands[seat] = hand
            owner = self.dealt.get(seat)
            allowed = {self.pad_of(owner)} if owner else set()
            if allowed & {*SHARED[2:]} and [*self.console.seated.values()].count(PERSON) == 1:
                allowed = before.keys()  # One player against bots has the TV.
            changed = {receiver for receiver in before if before[receiver] != after[receiver]}
            assert changed <= allowed, (seat, owner)
            self.seen["hands"] += bool(changed)


PLAYS = ("race", "liars", "greedy", "mix")
SIZES = (10, 12, 13)


@pytest.mark.parametrize(("seed", "play"), list(enumerate(PLAYS)))
def test_a_short_party(seed, play):
    assert Party(seed, play, SIZES[seed % 3]).go(60)


@pytest.mark.slow
@settings(max_examples=8)
@given(st.integers(0, 2**32), st.sampled_from([*PLAYS, "liars"]), st.sampled_from(SIZES))
def test_any_party(seed, play, size):
    Party(seed, play, size).go(250)


@pytest.mark.slow
def test_seeded_parties_meet_with_everything():
    seen = Counter()
    for seed, play in enumerate([*PLAYS, "liars"] * 2):
        seen.update(Party(seed, play, SIZES[seed % 3]).go(250))
    wanted = {"changed hands", "carried on", "killed in a game", "answered", "confirmed", "hands"}
    wanted |= {"called", "called at 12", "past six"}
    assert {what for what in seen if seen[what]} == {*wanted, *PLAYS[:3], "yacht"}

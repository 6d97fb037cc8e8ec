"""Who is at the party: their names, pads and seats, who is away, who waits, and who is the host.

Every change to any of that is made here, and `Roster` has the questions.
Three things are kept apart:

    a pad has a seat        socket N's pad has seat N, unless one of the room's pads has taken it
    a person has a pad      a phone is theirs for good; a shared pad has their name until they leave
    a person has joined     they, or a bot, play at the seat of their pad

So a phone that arrives gets a person and a seat, and its `roll` joins. When it goes, its seat is
kept for two minutes, or to the end of a game. With no seat free it waits in the queue, and after
each game the queue is called to the seats of those who have played longest.

The table has six seats until a seventh is wanted, and then one more than is in use, up to the
chosen game's most. Those who sit past that stay until the game begins, and only then move down.

Each method that changes anything ends in `_settle`, which frees the seats that are no longer kept,
gives free ones to those who wait, and moves `version` on. Scenes watch that, and never each other.
"""

from collections.abc import Collection, Mapping
from copy import copy

from dicetower.console.inputs import WIRED_SEATS, PadId, is_phone, is_usb_pad, wired_pad
from dicetower.console.options import Preferences
from dicetower.console.output import Output
from dicetower.console.pads import Pads
from dicetower.console.person import Person, PersonId
from dicetower.console.roster import Roster, has_phone
from dicetower.console.saved import Choice, Renamed, SavedEvening, SavedGame
from dicetower.kit.names import name_key, short_forms
from dicetower.kit.seats import USUAL_SEATS, Seat
from dicetower.kit.timing import NEVER

KEPT_MS = 120_000  # for which a phone that is away keeps its seat, outside a game
MOST_MISSED_CALLS = 2  # after which a guest is taken to have gone home
MOST_PEOPLE = 100  # Past this, those who have gone and won least are dropped. Their scores stay.


class People(Roster):
    """Read its attributes freely, and change them only through its methods."""

    def __init__(
        self,
        pads: Pads,
        preferences: Preferences,
        saved: SavedEvening,
        game: SavedGame | None,
        now: int,
    ) -> None:
        super().__init__(pads, preferences, saved)
        self.asked_at = now  # when the first of the claims was put to the hosts
        self.version = 0
        self.were_calls_shown = False
        self.drafts: dict[PersonId, str] = {}  # names that are half spelt
        self._now, self._due = now, NEVER
        self._greeted: set[PadId] = set()  # the pads whose arrival has been acted on
        self._wishes: dict[PadId, Seat] = {}  # the last seats of USB pads that are not yet on them
        self._just_taken: set[PersonId] = set()  # chosen by name since the last game began
        # By a phone that lost its person to a claim: the claimant, and that person as they were.
        self._claimed: dict[PadId, tuple[PadId, Person]] = {}
        self._last_id = max([*self.everyone, *_ids_in(game)], default=0)
        for seat, name in saved.default_names.items() ^ self.guests.defaults.items():
            if name == self.guests.defaults.get(seat, name):  # The host has said who sits here now.
                self._let_go(wired_pad(seat))
        self._settle()

    # Pads that come, go and move

    def let_time_pass(self, now: int) -> None:
        self._now = now
        if now >= self._due:
            self._settle()

    def pads_changed(self) -> None:
        self._settle()

    def welcome(self, pad: PadId, out: Output) -> None:
        """A pad that is here may arrive again, with another wish.

        A phone whose person was claimed gets them back. If the claimant has typed another name
        since, they had tapped the wrong one, and each guest has their own again.
        """
        self._greeted.discard(pad)
        self._settle()
        person = self.holder(pad)
        if person and (claimed := self._claimed.pop(pad, None)):
            (claimant, was), typed = claimed, person.name
            if person.id == was.id and typed != was.name:
                self.rename(pad, was.name, out)
                self.rename(claimant, typed, out)

    def resize(self, most_players: int) -> None:
        """Let the table grow as far as the chosen game allows. Nobody is moved by that."""
        was, self._most_players = self._most_players, most_players
        if was != most_players or self._table() != self.seats:
            self._settle()

    def take_a_seat(self, pad: PadId) -> Seat | None:
        """A pad with no seat was pressed. It gets one if it can, and otherwise waits."""
        if socket := WIRED_SEATS.get(pad):
            self._make_way_at(socket)
        elif free := self._free_seats(pad):
            self._place(pad, free[0])
        else:
            person = self._person_for(pad)
            person.is_sitting_out = False
            self._enqueue(person)
        self._settle()
        return self.seat_of(pad)

    def move(self, pad: PadId, seat: Seat) -> None:
        if seat in self.seats_for(pad):
            self._move(pad, seat)
            self._settle()

    def swap_with_the_next(self, seat: Seat) -> Seat:
        """Exchange a seat's pad and player with those of the next. Return that seat."""
        other = self._next_unwired(seat)
        self._exchange(seat, other)
        self._settle()
        return other

    # Joining and leaving

    def join(self, seat: Seat) -> None:
        self._sit(self._person_for(self.pad_at(seat)), seat)
        self._settle()

    def join_or_leave(self, seat: Seat) -> bool:
        """Act on a `roll` outside a game, and return whether its player is now in."""
        if seat not in self.humans or self.was_just_called(seat):
            self.join(seat)
            self._just_called.discard(self.seated[seat].id)
            return True
        self._give_up_seat(self.seated[seat])
        self._settle()
        return False

    def leave_the_game(self, seat: Seat) -> None:
        """A bot plays on. A shared pad keeps the name until `let_go`, for a change of mind."""
        person = self.seated[seat]
        person.is_sitting_out = True
        if not has_phone(person):
            person.secrets_on = None  # Anyone may pick the pad up.
        self.seat_bot(seat, self._preferences.options.bot_level, is_stand_in=True)

    def let_go(self, seat: Seat) -> None:
        """Take the name off a shared pad whose seat a bot is playing."""
        if seat not in self.humans and not is_phone(pad := self.pad_at(seat)):
            self._let_go(pad)
            self._settle()

    def seat_bot(self, seat: Seat, level: str, is_stand_in: bool = False) -> None:
        self._sit(self._bot_for(seat, level), seat)
        if is_stand_in:
            self._stand_ins.add(seat)
        self._settle()

    def vacate(self, *seats: Seat) -> None:
        for seat in seats:
            self.seated.pop(seat, None)
            self._stand_ins.discard(seat)
        self._settle()

    def remove(self, person: Person) -> None:
        """A host sends someone from the table and the queue."""
        self.room_pads.pop(self.seat_of(person.pad) or 0, None)
        self._give_up_seat(person)
        self._dequeue(person)
        self._settle()

    # Games

    def begin_game(self, least: int, most: int, is_scored: bool) -> None:
        self._move_the_players_down()
        for seat, level in self.line_up(least, most).items():
            self._sit(self._bot_for(seat, level), seat)
            self._stand_ins.add(seat)
        if is_scored:
            for person in self.everyone.values():
                person.games_in_a_row = (person.games_in_a_row + 1) * bool(self.joined_at(person))
                person.secrets_on = None  # Any were of a kept game, which this one replaces.
            for person in tuple(self.calls.values()) if self.were_calls_shown else ():
                person.missed_calls += 1
                if person.missed_calls >= MOST_MISSED_CALLS:
                    self._dequeue(person)
                    person.is_sitting_out = True
        self._begin(is_scored)

    def carry_on(self, saved: SavedGame, is_scored: bool) -> None:
        """Give a saved game's seats back to its players, wherever they have been since."""
        staying = {person.id for person in self.seated.values() if person.bot}
        self.seated = {}
        self.game_seats = {each: seat for seat, moves in saved.moves.items() for each in moves}
        for seat, level in saved.bots.items():
            person = self.saved_player(saved, seat)
            if level:
                person = person or self._bot_for(seat, level)
                person.bot = level
            else:
                person = self._give_back(seat, person, saved)
            self._sit(person, seat)
        self._stand_ins = {seat for seat in self.bots if self.seated[seat].id not in staying}
        self.pads.expect(map(self.pad_at, self.humans), self._now)
        self._begin(is_scored)

    def deal_secrets(self, seats: Collection[Seat], is_scored: bool = True) -> None:
        """An unscored game leaves alone those who are not in it, for the sake of the saved one."""
        for person in self.everyone.values():
            if self.joined_at(person) in seats:
                person.secrets_on = person.pad
            elif is_scored:
                person.secrets_on = None
        self._settle()

    def note_player(self, person: Person) -> None:
        """Someone has taken a seat in a scored game."""
        person.has_played = True

    def end_game(self) -> None:
        self.is_in_game, self.game_seats = False, {}
        self.vacate(*self._stand_ins)

    def begin_an_evening(self, saved: SavedGame | None, has_everyone_gone: bool) -> None:
        """Keep those who are still here, the names on pads, and the players of a saved game."""
        if has_everyone_gone:
            self.queue = [person for person in self.queue if person.pad in self.pads.present]
            self.seated = self.humans
        for person in filter(has_phone, self.everyone.values()):
            if not self.pads.has_been_here(person.pad or ""):  # It is from the last party.
                self.room_pads.pop(self.seat_of(person.pad) or 0, None)
                self.seated.pop(self.joined_at(person) or 0, None)
                self._dequeue(person)
                self._host = None if person is self._host else self._host
        needed = _ids_in(saved)
        for person in tuple(self.everyone.values()):
            is_here = self.seat_of(person.pad) or person.pad in self.pads.present
            has_place = is_here or self.joined_at(person) or person in self.queue
            if has_place or person.id in needed or (person.pad and not has_phone(person)):
                person.games = person.wins = person.points = person.blank_games = 0
                person.has_played, person.has_new_name = person.id in needed, False
                person.memories = {}
            else:
                self._drop(person)
        self._settle()

    # The queue

    def wait_or_not(self, name: str, out: Output, waits: bool) -> None:
        """Put a guest who has no pad in the queue, or take anyone out of it."""
        person = self.named(name) or self._new(self.guests.as_known(name))
        if not waits:
            self._dequeue(person)
            person.is_sitting_out = True
        elif not self._is_here(person):
            self.guests.remember(person.name, out)
            person.pad = None
            self._enqueue(person)
        self._settle()

    def call(self, points: Mapping[Seat, int]) -> None:
        """Call the queue to the seats of those who have played most games in a row.

        One player always stays, so that the same people do not always meet. A guest who has no pad
        needs a shared one, and no call if one is free.
        """
        humans = self.humans
        players = sorted(humans, key=lambda s: (-humans[s].games_in_a_row, points.get(s, 0), s))
        if not self._has_any_shared_pad():  # The host needs a seat's screen, for the menu.
            players = [seat for seat in players if humans[seat] is not self._host]
        idle = [seat for seat in self.seats if seat not in humans]
        free_pads = [seat for seat in idle if self._has_shared_pad(seat)]
        seats = [seat for seat in idle if is_phone(self.pad_at(seat))]
        seats += players[: max(len(humans) - 1, 1)]
        self.calls, self.were_calls_shown = {}, False
        for person in self.queue:
            if not person.pad and free_pads:
                free_pads.pop()
            elif fitting := [s for s in seats if person.pad or self._has_shared_pad(s)]:
                seats.remove(fitting[0])
                self.calls[fitting[0]] = person
        self._settle()

    def answer_call(self, person: Person, may_roll_next: bool = False) -> None:
        """The called guest joins, on their own pad or on the one at that seat.

        If someone else has answered for them, they may well press `roll` on getting the pad.
        """
        if may_roll_next:
            self._just_called.add(person.id)
        seat = next(seat for seat, called in self.calls.items() if called is person)
        before, leaver = self.pad_at(seat), self.holder(self.pad_at(seat))
        if person.pad:
            self.seated.pop(seat, None)
            self._place(person.pad, seat)
            if leaver and before in WIRED_SEATS:
                self._give_up_seat(leaver)
            elif leaver and not leaver.is_sitting_out:
                self._enqueue(leaver)
        else:
            self._hand_to(person, before)
        self._sit(person, seat)
        self._settle()

    def skip_call(self, seat: Seat) -> None:
        """The guest is not here, and goes to the back of the queue."""
        person = self.calls.pop(seat)
        missed = person.missed_calls + 1
        self._dequeue(person)
        if missed < MOST_MISSED_CALLS:
            self._enqueue(person)
            person.missed_calls = missed
        self._settle()

    # Names

    def forget(self, name: str, out: Output) -> None:
        if name in self.forgettable():
            if person := self.named(name):
                person.pad = None
                self._dequeue(person)
            self.guests.forget(name, out)
            self._settle()

    def sit_as(self, seat: Seat, name: str, out: Output) -> None:
        """Join under a name from the list. On a shared pad, that is someone else picking it up."""
        pad, person = self.pad_at(seat), self.named(name)
        if not self._may_pick(person, pad):
            return
        if is_phone(pad):
            self.rename(pad, name, out)
        else:
            self._hand_to(person or (self._new(name) if name else self._unnamed(pad)), pad)
            self.guests.remember(name, out)
        self.join(seat)

    def hand_to_a_newcomer(self, pad: PadId) -> None:
        """A new name is being given. A player who has none is taken to be naming themself."""
        person = self.holder(pad)
        if not (is_phone(pad) or (person and not person.name and self.joined_at(person))):
            self._hand_to(self._new(), pad)
            self._settle()

    def draft(self, pad: PadId, name: str) -> None:
        """Keep a name that is half spelt, in case a game begins. It is nobody's yet."""
        self.drafts[self._person_for(pad).id] = name
        self._settle()

    def rename(self, pad: PadId, typed: str, out: Output) -> None:
        """Name a pad's holder, who stays the same person unless the name is someone's already."""
        person = self._person_for(pad)
        self.drafts.pop(person.id, None)
        if person.id in self._just_taken and name_key(typed) != name_key(person.name):
            person = self._swap(person, self._new())  # They had taken the wrong name.
        name = self.name_given(pad, typed)
        other = self.named(name)
        if other and other is not person and not person.has_played:
            self._forget_if_new(person, out)
            self._swap(person, other)
            self._just_taken.add(other.id)
        elif name != person.name:
            if other and other is not person:
                self._drop(other)
            self._give_name(person, name, out)
        self._settle()

    def set_handicap(self, seat: Seat, handicap: int, out: Output) -> None:
        pad = self.pad_at(seat)
        if name := self.name_on(pad):
            self.guests.set_handicap(name, handicap, out)
        elif self._has_the_seats_handicap(seat):
            self._preferences.choose(Choice("handicaps", handicap, seat), out)
        else:
            self._person_for(pad).handicap = handicap
        self._settle()

    # Hosts

    def make_host(self, person: Person) -> None:
        self._host = person
        self._settle()

    # Phones that have forgotten themselves

    def claim(self, pad: PadId, who: PersonId, out: Output) -> None:
        """A phone says that it is a missing person. A host confirms that, for secrets or a host."""
        if who in self.everyone and self.may_claim(pad):
            self._forget_if_new(self._person_for(pad), out)  # Bo may have typed, and be "Bo 2".
            self.asked_at = self.asked_at if self.claims.keys() - {pad} else self._now
            self.claims[pad] = self.everyone[who]
            self._settle()

    def answer_claim(self, host: PadId | None, who: PersonId, is_true: bool) -> None:
        """With no pad, the answer is the laptop's."""
        pad = next((pad for pad, person in self.claims.items() if person.id == who), None)
        if pad and pad != host and (host is None or self.is_host(host)):
            person, self.asked_at = self.claims.pop(pad), self._now
            if is_true:
                self._grant_claim(person, pad, with_secrets=True)
            self._settle()

    # The steps that the methods above are made of

    def _settle(self) -> None:
        self._greeted &= self.pads.present.keys()
        while newcomer := next((p for p in self.pads.present if p not in self._greeted), None):
            self._greeted.add(newcomer)
            self._greet(newcomer)
        self._weigh_claims()
        self._free_the_seats_not_kept()
        if not self.is_in_game:
            self._make_way()
        self._seat_those_who_wait()
        self._grant_wishes()
        self._drop_those_who_have_gone()
        self.seats = self._table()
        self.calls = {
            seat: person
            for seat, person in self.calls.items()
            if person in self.queue
            and seat in self.seats
            and (person.pad or self._has_shared_pad(seat))
        }
        if not (self._host and has_phone(self._host)):
            self._host = next(iter(self._on_phones()), None)
        names = short_forms([person.name for person in self.everyone.values()])
        self._short_names = dict(zip(self.everyone, names, strict=True))
        self.version += 1

    def _move_the_players_down(self) -> None:
        """Each takes a seat that the game allows, and one with no other pad if there is one."""
        for seat in sorted(self.seated.keys() - self.allowed_seats):
            empty = (each for each in self.allowed_seats if each not in self.seated)
            lower = min(empty, key=lambda each: (each in self.room_pads, self._is_wired(each)))
            if (person := self.seated[seat]).pad in WIRED_SEATS:  # The link plays it.
                self._let_go(wired_pad(lower))
                person.pad = wired_pad(lower)
            self._exchange(seat, lower)

    def _exchange(self, seat: Seat, other: Seat) -> None:
        exchanged = {seat: other, other: seat}
        self.room_pads = {exchanged.get(s, s): pad for s, pad in self.room_pads.items()}
        self.seated = {exchanged.get(s, s): person for s, person in self.seated.items()}
        for each in exchanged:
            for person in filter(None, (self.seated.get(each), self.holder(self.pad_at(each)))):
                person.seat = each

    def _greet(self, pad: PadId) -> None:
        wish = self.pads.present[pad]
        if is_phone(pad):
            person = self.holder(pad) or self._owner_of_a_phone(pad, wish)
            if not (self.seat_of(pad) or person.is_sitting_out):
                self._enqueue(person)
        elif wish in self.lost_seats and wish in self.seats_for(pad):
            self._move(pad, wish)  # It has come back on another port.
        elif wish and is_usb_pad(pad):
            self._wishes[pad] = wish

    def _owner_of_a_phone(self, pad: PadId, wish: Seat | None) -> Person:
        for person in self.everyone.values():
            if person.former_pad == pad and has_phone(person):  # Another phone has claimed them.
                self._greeted.discard(person.pad or "")
                self._give_phone(person, pad, with_secrets=True)
                person.former_pad = None
                return person
        # Only a phone from before people were kept has a wish: the seat on which its name was left.
        if wish and wish not in self.room_pads and not self._is_wired(wish):
            self.room_pads[wish] = pad
            if owner := self.holder(wired_pad(wish)):
                owner.pad = pad
        return self._person_for(pad)

    def _weigh_claims(self) -> None:
        for pad, person in tuple(self.claims.items()):
            is_valid = self.may_claim(pad) and person in self.missing()
            # While a bot plays for them the game is not to be broken off, so they forgo the hand.
            is_playing_on = self.is_in_game and not self.joined_at(person)
            deputy, is_the_host = self._deputy(), person is self._host
            can_be_asked = bool(deputy) or self._has_any_shared_pad()
            needs_a_yes = person.secrets_on or (is_the_host and can_be_asked)
            if is_valid and needs_a_yes and not is_playing_on:
                continue
            del self.claims[pad]
            if is_valid:
                self._grant_claim(person, pad, with_secrets=False)
                if is_the_host and deputy:
                    self._host = deputy

    def _grant_claim(self, person: Person, pad: PadId, with_secrets: bool) -> None:
        self._claimed[person.pad or ""] = pad, copy(person)
        self._give_phone(person, pad, with_secrets)

    def _free_the_seats_not_kept(self) -> None:
        self._due = NEVER
        for seat, pad in tuple(self.room_pads.items()):
            if pad in self.pads.present:
                continue
            person, kept_until = self.holder(pad), self.pads.gone_at(pad) + KEPT_MS
            if person and self.game_seats.get(person.id) == seat:
                continue
            if is_phone(pad) and self._now < kept_until:
                self._due = min(self._due, kept_until)
            else:
                del self.room_pads[seat]
        for seat, person in self.humans.items():
            has_gone = person.pad in WIRED_SEATS and self.pads.is_lost(person.pad)
            if person.pad != self.pad_at(seat) or (has_gone and not self.is_in_game):
                del self.seated[seat]
        self.queue = [
            p for p in self.queue if not p.pad or has_phone(p) or p.pad in self.pads.present
        ]

    def _make_way(self) -> None:
        """Cables give the order round the table, so a pad leaves a wired seat if it can."""
        for seat, pad in tuple(self.room_pads.items()):
            if self._is_wired(seat):
                free = (
                    s for s in self._free_seats(pad) if s in USUAL_SEATS and s not in self.seated
                )
                if other := next((s for s in free if not self._is_wired(s)), None):
                    self._move(pad, other)

    def _make_way_at(self, socket: Seat) -> None:
        """A wired pad wants its seat. A player gives way only for another seat, between games."""
        pad = self.pad_at(socket)
        has_another = any(seat not in self.seated for seat in self._free_seats(pad))
        if socket not in self.humans or (has_another and not self.is_in_game):
            self._move_or_queue(pad, socket)

    def _move_or_queue(self, pad: PadId, seat: Seat) -> None:
        person = self.holder(pad)
        is_joined = self.joined_at(person) is not None
        if free := [s for s in self._free_seats(pad) if not (is_joined and s in self.seated)]:
            self._move(pad, free[0])
            return
        del self.room_pads[seat]
        if is_joined:
            del self.seated[seat]
        if person and not person.is_sitting_out:
            self.queue.insert(0, person)

    def _seat_those_who_wait(self) -> None:
        """The queue may have the seats of pads that sit idle. Those get any that is left over."""
        for person in tuple(self.queue):
            if person.pad and person.pad in self.pads.present:
                idle = filter(self._is_idle, self.room_pads)
                if seat := next(iter([*self._free_seats(person.pad), *idle]), None):
                    self._place(person.pad, seat)
        for pad in self.pads.present:
            is_seatless = (is_phone(pad) or is_usb_pad(pad)) and not self.seat_of(pad)
            if is_seatless and (free := self._free_seats(pad)):
                self._place(pad, free[0])

    def _grant_wishes(self) -> None:
        """USB pads come up in any order. Each moves to its last seat once the table reaches it."""
        for pad, wish in sorted(self._wishes.items(), key=lambda each: each[1]):
            seat, other = self.seat_of(pad), self.room_pads.get(wish)
            if not seat or seat == wish or seat in self.humans or self.is_in_game:
                del self._wishes[pad]
            elif wish in self._table() and (other is None or other in self._wishes):
                is_in_use = {seat, wish} & {*self.busy_seats, *self.seated}
                if not (is_in_use or self._is_wired(wish)):
                    self._exchange(seat, wish)
                    del self._wishes[pad]

    def _drop_those_who_have_gone(self) -> None:
        def is_needed(person: Person) -> bool:
            has_pad = self.seat_of(person.pad) or person.pad in self.pads.present
            return bool(has_pad or self.joined_at(person) or person.id in self.game_seats)

        gone = [p for p in self.everyone.values() if not is_needed(p)]
        gone.sort(key=lambda p: (self._is_worth_keeping(p), p in self.queue, p.wins, p.games))
        for person in gone:
            is_worthless = not (self._is_worth_keeping(person) or person is self._host)
            if is_worthless or len(self.everyone) > MOST_PEOPLE:
                self._drop(person)
        self.pads.forget_all_but(
            {p.pad for p in self.everyone.values()} | {*self.room_pads.values()}
        )

    def _place(self, pad: PadId, seat: Seat) -> None:
        self.room_pads = {its: other for its, other in self.room_pads.items() if other != pad}
        self.room_pads[seat] = pad
        if person := self.holder(pad):
            self._dequeue(person)
            person.seat = seat

    def _move(self, pad: PadId, seat: Seat) -> None:
        """A shared pad that replaces a missing one gets its player. A phone brings its own."""
        person, missing = self.holder(pad), self.humans.get(seat)
        if missing and not is_phone(pad):
            self._let_go(pad)
            if missing.secrets_on == missing.pad and not self.pads.has_own_screen(
                missing.pad or ""
            ):
                missing.secrets_on = pad  # They were on the TV anyway.
            missing.pad = pad
        elif person and (missing or self.joined_at(person)):
            self._sit(person, seat)
        self._place(pad, seat)

    def _sit(self, person: Person, seat: Seat) -> None:
        self.seated = {its: other for its, other in self.seated.items() if other is not person}
        self.seated[seat] = person
        self._stand_ins.discard(seat)
        self._dequeue(person)
        person.seat, person.is_sitting_out = seat, False
        if self.is_in_game:
            self.game_seats[person.id] = seat

    def _give_up_seat(self, person: Person) -> None:
        """A guest who has played under a name, and has no phone, is taken to want another turn."""
        if seat := self.joined_at(person):
            del self.seated[seat]
        if has_phone(person):
            person.is_sitting_out = True
        elif person.pad:
            self._let_go(person.pad)
            if seat and person.name and person.games:
                self._enqueue(person)

    def _let_go(self, pad: PadId) -> None:
        if person := self.holder(pad):
            person.pad, person.former_pad, person.secrets_on = None, pad, None

    def _hand_to(self, person: Person, pad: PadId) -> None:
        """Put a person's name on a shared pad, and free whatever they had before."""
        if person.pad == pad:
            return
        if before := self.holder(pad):
            self._give_up_seat(before)
        if seat := self.joined_at(person):
            del self.seated[seat]
        if has_phone(person):
            self.room_pads.pop(self.seat_of(person.pad) or 0, None)
        person.pad, person.former_pad = pad, None
        self._dequeue(person)
        if person.has_played:
            self._just_taken.add(person.id)

    def _swap(self, old: Person, new: Person) -> Person:
        """Give one person's pad and places to another."""
        new.pad, old.pad, new.seat = old.pad, None, old.seat
        if seat := self.joined_at(old):
            self.game_seats.pop(old.id, None)
            self._sit(new, seat)
        elif self.seat_of(new.pad):
            self._dequeue(new)
        places = (new if person is old else person for person in self.queue)
        self.queue = list({person.id: person for person in places}.values())
        self.calls = {seat: new if p is old else p for seat, p in self.calls.items()}
        self._host = new if self._host is old else self._host
        self._just_taken.discard(old.id)
        if not old.has_played:
            self._drop(old)
        return new

    def _give_phone(self, person: Person, pad: PadId, with_secrets: bool) -> None:
        seat, before = self.seat_of(person.pad), person.pad
        if stranger := self.holder(pad):
            self._host = person if self._host is stranger else self._host
            self._drop(stranger)
        if with_secrets and person.secrets_on == before:
            person.secrets_on = pad
        person.pad, person.former_pad = pad, before
        if seat := seat or self.seat_of(pad):
            self._place(pad, seat)
        else:
            self._enqueue(person)

    def _give_back(self, seat: Seat, person: Person | None, saved: SavedGame) -> Person:
        """Put a saved game's player on the pad that they had or, with none, on the seat's."""
        pad, name = self.pad_at(seat), saved.names.get(seat, "")
        holder = self.holder(pad)
        is_anothers = holder and holder is not person and holder.id in saved.people.values()
        has_their_own = person and person.pad == wired_pad(seat) and self._is_wired(seat)
        if not person and not name and is_phone(pad) and not self.name_on(pad):
            person = self.holder(pad)
        if person and person.pad and person.pad not in WIRED_SEATS:
            pad = person.pad
        elif is_phone(pad) or self.joined_at(holder) or is_anothers or has_their_own:
            pad = wired_pad(seat)
        if (other := self.room_pads.get(seat, pad)) != pad:
            del self.room_pads[seat]
            if is_phone(other) and (displaced := self.holder(other)):
                self.queue.insert(0, displaced)
        person = person or (self._new(name) if name else self._unnamed(pad))
        if not is_phone(pad):
            self._hand_to(person, pad)
        if pad not in WIRED_SEATS:
            self._place(pad, seat)
        return person

    def _begin(self, is_scored: bool) -> None:
        for seat in sorted(self.room_pads.keys() - self.allowed_seats, reverse=True):
            self._move_or_queue(self.room_pads[seat], seat)
        self.is_in_game = True
        self.game_seats |= {person.id: seat for seat, person in self.seated.items()}
        self._just_called, self._just_taken, self._claimed = set(), set(), {}
        if is_scored:
            self.calls = {}
        for seat in self.bots:  # In a race, its pad could not show whose name it would join under.
            if not is_phone(pad := self.pad_at(seat)):
                self._let_go(pad)
        for person in self.everyone.values():
            if has_phone(person):
                person.former_pad = None
        self._settle()

    def _give_name(self, person: Person, name: str, out: Output) -> None:
        """A name that is new to the console keeps the handicap that its owner had."""
        seat, preferences = self.seat_of(person.pad), self._preferences
        handicap = self.guests.handicap(person.name) if person.name else person.handicap
        if seat and not person.name and self._has_the_seats_handicap(seat):
            handicap = preferences.options.handicap_at(seat)
            if handicap and preferences.has_chosen("handicaps", seat):
                preferences.choose(Choice("handicaps", 0, seat), out)  # It was meant as theirs.
        self._forget_if_new(person, out)
        person.name, person.has_new_name = name, bool(name) and not self.guests.is_known(name)
        self.guests.remember(name, out, handicap if person.has_new_name else None)
        if person.games:
            out.saves.append(Renamed(person.id, name))

    def _forget_if_new(self, person: Person, out: Output) -> None:
        if person.has_new_name:
            self.guests.forget(person.name, out)

    def _person_for(self, pad: PadId) -> Person:
        if not (person := self.holder(pad)):
            name = "" if is_phone(pad) else self.name_on(pad)
            person = (self.named(name) or self._new(name)) if name else self._unnamed(pad)
            person.pad = pad
        return person

    def _unnamed(self, pad: PadId) -> Person:
        """All who play on a shared pad with no name are one person, as nothing tells them apart."""
        for person in self.everyone.values():
            if not (person.name or person.bot) and (person.pad or person.former_pad) == pad:
                return person
        return self._new()

    def _bot_for(self, seat: Seat, level: str) -> Person:
        """A bot that has played comes back, so that it is one line of the standings."""
        free = [
            bot
            for bot in self.everyone.values()
            if bot.bot and seat == (self.joined_at(bot) or self.game_seats.get(bot.id, seat))
        ]
        bot = min(
            free,
            key=lambda p: (not self.joined_at(p), p.id not in self.game_seats, p.seat != seat),
            default=None,
        )
        bot = bot or self._new()
        bot.bot = level
        return bot

    def _new(self, name: str = "") -> Person:
        self._last_id += 1
        person = self.everyone[self._last_id] = Person(self._last_id, name)
        return person

    def _drop(self, person: Person) -> None:
        del self.everyone[person.id]
        self._dequeue(person)
        self.drafts.pop(person.id, None)
        person.pad = None

    def _enqueue(self, person: Person) -> None:
        if person not in self.queue:
            self.queue.append(person)

    def _dequeue(self, person: Person) -> None:
        if person in self.queue:
            self.queue.remove(person)
            person.missed_calls = 0


def _ids_in(game: SavedGame | None) -> set[PersonId]:
    return {*game.people.values()}.union(*game.moves.values()) if game else set()

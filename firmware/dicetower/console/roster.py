"""Who is at the party, and every question about that: who is where, and what each may do.

Nothing here changes anything. `People` adds the changes.
"""

from collections.abc import Collection
from copy import copy
from dataclasses import replace

from dicetower.console.guests import Guests
from dicetower.console.inputs import WIRED_SEATS, Controls, PadId, is_phone, is_usb_pad, wired_pad
from dicetower.console.options import Preferences
from dicetower.console.pads import Pads
from dicetower.console.person import Person, PersonId
from dicetower.console.saved import SavedEvening, SavedGame
from dicetower.kit.names import name_key, numbered, short_forms
from dicetower.kit.seats import SEATS, USUAL_SEATS, Press, Seat
from dicetower.kit.views import Player


class Roster:
    """The people, their pads and their seats, the queue and the host."""

    def __init__(self, pads: Pads, preferences: Preferences, saved: SavedEvening) -> None:
        self.pads, self.guests = pads, Guests(preferences)
        self.everyone = {person.id: copy(person) for person in saved.people}
        self.seats = USUAL_SEATS  # those that the table has now
        self.room_pads = dict(saved.phones)  # the seats that gamepads and phones have, or keep
        self.seated = {seat: self.everyone[each] for seat, each in saved.seated.items()}
        self.queue = [self.everyone[each] for each in saved.queue]
        self.calls = {seat: self.everyone[each] for seat, each in saved.calls.items()}
        self.claims: dict[PadId, Person] = {}  # whom phones say they are, until a host answers
        self.game_seats: dict[PersonId, Seat] = {}  # of all who have had a seat in this game
        self.is_in_game = False
        self.busy_seats: Collection[Seat] = ()  # Their pads have dialogs open.
        self._most_players = len(USUAL_SEATS)  # of the chosen game
        self._host = self.everyone.get(saved.host)
        self._stand_ins: set[Seat] = set()  # bots that stay for one game
        self._just_called: set[PersonId] = set()  # joined for them, so their `roll` must not leave
        self._short_names: dict[PersonId, str] = {}
        self._preferences = preferences

    def as_saved(self, evening: SavedEvening) -> SavedEvening:
        """Shared pads keep their names and nothing more, since anyone may pick one up next."""
        phones = {seat: pad for seat, pad in self.room_pads.items() if is_phone(pad)}
        seated = {
            seat: person.id
            for seat, person in self.seated.items()
            if seat not in self._stand_ins and (person.bot or seat in phones)
        }
        queue = tuple(person.id for person in self.queue)
        return replace(
            evening,
            people=tuple(
                copy(p)
                for p in self.everyone.values()
                if self._is_worth_keeping(p) or has_phone(p) or p.id in (*seated.values(), *queue)
            ),
            phones=phones,
            seated=seated,
            queue=queue,
            calls={seat: person.id for seat, person in self.calls.items()},
            host=self._host.id if self._host else 0,
            default_names=self.guests.defaults,
        )

    # Who is where

    @property
    def allowed_seats(self) -> tuple[Seat, ...]:
        """The seats that the chosen game may be given."""
        return SEATS[: max(self._most_players, len(USUAL_SEATS))]

    @property
    def has_a_free_seat(self) -> bool:
        return bool(self._free_seats(""))

    @property
    def humans(self) -> dict[Seat, Person]:
        return {seat: person for seat, person in self.seated.items() if not person.bot}

    @property
    def bots(self) -> dict[Seat, str]:
        return {seat: person.bot for seat, person in self.seated.items() if person.bot}

    @property
    def lost_seats(self) -> set[Seat]:
        """The seats of the players whose pads have gone."""
        return {seat for seat in self.humans if self.pads.is_lost(self.pad_at(seat))}

    @property
    def controls(self) -> Controls:
        """The pads that are here and the buttons that are held, by their sockets or seats."""
        seats = {pad: seat for seat, pad in self.room_pads.items()} | WIRED_SEATS
        held = (Press(seats[pad], button) for pad, button in self.pads.held if pad in seats)
        present = (seats[pad] for pad in self.pads.present if pad in seats)
        return Controls(frozenset(held), pads=frozenset(present))

    def pad_at(self, seat: Seat) -> PadId:
        return self.room_pads.get(seat) or wired_pad(seat)

    def seat_of(self, pad: PadId | None) -> Seat | None:
        for seat, each in self.room_pads.items():
            if each == pad:
                return seat
        socket = WIRED_SEATS.get(pad or "")
        return None if socket in self.room_pads else socket

    def holder(self, pad: PadId) -> Person | None:
        return next((person for person in self.everyone.values() if person.pad == pad), None)

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((p for p in self.everyone.values() if p.name and name_key(p.name) == key), None)

    def joined_at(self, person: Person | None) -> Seat | None:
        return next((seat for seat, other in self.seated.items() if other is person), None)

    def name_on(self, pad: PadId) -> str:
        """Return the name that a pad would join under: its holder's, or its seat's default."""
        if person := self.holder(pad):
            return person.name
        name = self.guests.defaults.get(self.seat_of(pad) or 0, "")
        owner = self.named(name) if name else None
        return "" if owner and (owner.pad or self._is_here(owner)) else name

    def short_name(self, person: Person) -> str:
        return self._short_names.get(person.id, "")

    def player(self, person: Person, seat: Seat | None = None, points: int = 0) -> Player:
        return Player(seat or person.seat, points, person.bot, self.short_name(person))

    def would_join(self, seat: Seat) -> Player:
        """Return whoever `roll` on a seat's pad would seat."""
        if person := self.holder(pad := self.pad_at(seat)):
            return self.player(person, seat)
        return Player(seat, name=short_forms([self.name_on(pad)])[0])

    def is_spare(self, seat: Seat) -> bool:
        """A laptop's six wired pads are always there, so the TV shows only those in use."""
        is_in_use = seat in self.humans or seat in self.busy_seats
        return self.pads.fittings.is_one_display and not (is_in_use or seat in self.room_pads)

    def exposed(self, seats: Collection[Seat]) -> set[Seat]:
        return self.pads.exposed({seat: self.pad_at(seat) for seat in seats})

    # Where a pad may go

    def seats_for(self, pad: PadId) -> list[Seat]:
        """Return the seats that one of the room's pads may move to.

        In a game a player stays put. An onlooker may go to a bot's seat, even if it is kept for
        someone who is away, or take the place of a shared pad that is missing.
        """
        person, free = self.holder(pad), self._free_seats(pad)
        if self.seat_of(pad):  # The table does not grow for a change of seats.
            free = [seat for seat in free if seat in self.seats]
        if person and self.is_called(person):
            return []
        if not self.is_in_game:
            free = [seat for seat in free if seat not in self.seated or not self.joined_at(person)]
            return sorted([seat for seat in free if not self._is_wired(seat)] or free)
        if person and person.id in self.game_seats:
            return [seat for seat in free if seat == self.game_seats[person.id]]
        vacated = (
            seat
            for seat, player in self.seated.items()
            if self.pads.is_lost(self.pad_at(seat)) and not has_phone(player)
        )
        return sorted({*free, *vacated})

    def bots_seat_for(self, pad: PadId) -> Seat | None:
        """Return where an onlooker's `roll` takes a USB pad, which cannot choose a seat."""
        if not (self.is_in_game and is_usb_pad(pad)) or self.seat_of(pad) in self.seated:
            return None
        return next((seat for seat in self.seats_for(pad) if seat in self.bots), None)

    def may_swap(self, seat: Seat) -> bool:
        """USB pads have no socket to give their order round the table, and no Select."""
        return is_usb_pad(self.pad_at(seat)) and self._next_unwired(seat) != seat

    def may_join(self, seat: Seat) -> bool:
        """Nobody plays two seats of one game."""
        person = self.holder(self.pad_at(seat))
        return not person or self.game_seats.get(person.id, seat) == seat

    def was_just_called(self, seat: Seat) -> bool:
        return seat in self.seated and self.seated[seat].id in self._just_called

    # Games and the queue

    def line_up(self, least: int, most: int) -> dict[Seat, str]:
        """Return the bots that would be added, each as far from the other players as it can be."""
        taken, bots, wanted = list(self.seated), {}, self._players_wanted(least, most)
        seats = self.allowed_seats[: max(len(USUAL_SEATS), wanted, *taken)]
        size = len(seats)

        def distance(seat: Seat) -> int:
            return min(min((seat - other) % size, (other - seat) % size) for other in taken)

        while len(taken) < wanted:
            taken.append(max((seat for seat in seats if seat not in taken), key=distance))
            bots[taken[-1]] = self._preferences.options.bot_level
        return bots

    def saved_player(self, saved: SavedGame, seat: Seat) -> Person | None:
        """Return who has a seat of a saved game. One that has no ids goes by names."""
        person = self.everyone.get(saved.people.get(seat, 0))
        if person and bool(person.bot) == bool(saved.bots[seat]):
            return person
        return None if saved.bots[seat] else self.named(saved.names.get(seat, ""))

    def is_called(self, person: Person) -> bool:
        return any(called is person for called in self.calls.values())

    def may_wait(self) -> list[str]:
        """Return the names that are in the queue, or could be put in it."""
        names = self.guests.listed(person.name for person in self.queue)
        return [n for n in names if self.named(n) in self.queue or not self._is_here(self.named(n))]

    # Names

    def listed(self, seat: Seat) -> list[str]:
        """Return the names that a seat's pad may take."""
        pad = self.pad_at(seat)
        names = self.guests.listed(person.name for person in self.everyone.values() if person.pad)
        return [name for name in names if self._may_pick(self.named(name), pad)]

    def forgettable(self) -> list[str]:
        names = filter(self.guests.may_forget, self.guests.listed())
        return [name for name in names if not self._is_here(self.named(name))]

    def name_given(self, pad: PadId, typed: str) -> str:
        """Return the name that `rename` would give. A second Tom is Tom 2."""
        person = self.holder(pad)
        if person and name_key(person.name) == name_key(typed) and person.has_new_name:
            return typed
        has_played = bool(person and person.has_played)
        others = (other for other in self.everyone.values() if other is not person)
        taken = [p.name for p in others if self._is_here(p) or (has_played and p.has_played)]
        return self.guests.as_known(numbered(typed, filter(None, taken)))

    def handicap(self, seat: Seat) -> int:
        """Return the handicap of whoever holds a seat's pad."""
        pad = self.pad_at(seat)
        if name := self.name_on(pad):
            return self.guests.handicap(name)
        if self._has_the_seats_handicap(seat):
            return self._preferences.options.handicap_at(seat)
        return person.handicap if (person := self.holder(pad)) else 0

    def players_handicap(self, seat: Seat) -> int:
        is_a_bot = seat in self.bots
        return self._preferences.options.handicap_at(seat) if is_a_bot else self.handicap(seat)

    # Hosts, and phones that have forgotten themselves

    def is_host(self, pad: PadId) -> bool:
        """With nothing plugged in, a phone stands in for a host who has no seat, or is claimed."""
        host = self._host
        if not is_phone(pad) or (host and host.pad == pad):
            return True
        can_act = host and self.seat_of(host.pad) and host not in self.claims.values()
        if can_act or self._has_any_shared_pad():
            return False
        return (deputy := self._deputy()) is not None and deputy.pad == pad

    def may_press_start(self, pad: PadId) -> bool:
        """In a game, an onlooker's phone may not. Otherwise any that has a seat may."""
        person = self.holder(pad)
        is_playing = person is not None and self.joined_at(person) is not None
        return self.is_host(pad) or (is_playing if self.is_in_game else bool(self.seat_of(pad)))

    def possible_hosts(self) -> list[Person]:
        return [person for person in self._on_phones() if person is not self._host]

    def removable(self, host: PadId) -> list[Person]:
        with_seats = (p for p in self.everyone.values() if has_phone(p) and self.seat_of(p.pad))
        here = {person.id: person for person in (*self.humans.values(), *with_seats, *self.queue)}
        return [person for person in here.values() if person.pad != host]

    def missing(self) -> list[Person]:
        """Return those whose pads have gone, with the players first."""
        away = (p for p in self.everyone.values() if p.pad and self.pads.is_lost(p.pad))
        found = [
            p for p in away if self.joined_at(p) or (has_phone(p) and self._is_worth_keeping(p))
        ]
        return sorted(found, key=lambda p: not self.seat_of(p.pad))[: len(SEATS)]

    def may_claim(self, pad: PadId) -> bool:
        person = self.holder(pad)
        if not (person and is_phone(pad) and pad in self.pads.present):
            return False
        return not (person.has_played or self.joined_at(person) or person.id in self.game_seats)

    # What those, and the changes of `People`, go by

    def _last_in_use(self) -> Seat:
        """It is never under the usual table's last."""
        in_use = (*self.seated, *self.room_pads, *self.busy_seats, *self.game_seats.values())
        return max((USUAL_SEATS[-1], *in_use))

    def _players_wanted(self, least: int, most: int) -> int:
        """Return how many would play, with the bots that fill in."""
        wanted = max(len(self.seated) + self._preferences.options.bots, least)
        return min(wanted, most) if self.seated else 0

    def _table(self) -> tuple[Seat, ...]:
        last, most = self._last_in_use(), len(self.allowed_seats)
        if not self.is_in_game:
            last = max(last, self._players_wanted(0, self._most_players))
        return SEATS[: last + (len(USUAL_SEATS) < last < most)]

    def _free_seats(self, pad: PadId) -> list[Seat]:
        """Return the seats that no person or pad of the room has, the best for this pad first."""
        person = self.holder(pad)
        wish = (person and person.seat) or self.pads.present.get(pad)
        wanted = {*self.busy_seats, *(p.seat for p in self.everyone.values() if p.pad)}
        taken = self.room_pads.keys() | self.humans
        last = self._last_in_use()

        def rank(seat: Seat) -> tuple[bool, ...]:
            is_further = (seat > last, seat not in USUAL_SEATS)
            is_in_the_way = (self._is_wired(seat), seat in self.seated)
            return *is_further, *is_in_the_way, seat != wish, seat in wanted

        return sorted((s for s in self.allowed_seats[: last + 1] if s not in taken), key=rank)

    def _on_phones(self) -> list[Person]:
        return [p for p in self.everyone.values() if has_phone(p) and p.pad in self.pads.present]

    def _deputy(self) -> Person | None:
        """Return the first guest whose phone has a seat, and is not claiming to be someone."""
        seated = (person for person in self._on_phones() if self.seat_of(person.pad))
        return next((person for person in seated if person.pad not in self.claims), None)

    def _is_here(self, person: Person | None) -> bool:
        """Whether their name is in use, so that nobody else can take it by typing it."""
        if person is None:
            return False
        return bool(has_phone(person) or self.joined_at(person) or person.id in self.game_seats)

    def _may_pick(self, person: Person | None, pad: PadId) -> bool:
        """A shared pad may take anyone who is not at their phone, or at another seat of a game."""
        if person is None or person.pad == pad:
            return True
        if is_phone(pad):
            return self.name_given(pad, person.name) == person.name
        is_at_a_phone = has_phone(person) and person.pad in self.pads.present
        return not is_at_a_phone and self.game_seats.get(person.id) in (None, self.seat_of(pad))

    def _is_worth_keeping(self, person: Person) -> bool:
        has_place = person.pad is not None or person in self.queue
        return person.has_played or (has_place and bool(person.name or person.handicap))

    def _is_idle(self, seat: Seat) -> bool:
        """Whether a seat's phone has left, or its USB pad is lying on the table."""
        person = self.holder(pad := self.room_pads[seat])
        if is_phone(pad):
            return person is not None and person.is_sitting_out
        is_in_use = seat in self.humans or seat in self.busy_seats
        return is_usb_pad(pad) and not (is_in_use or (person and person.id in self.game_seats))

    def _is_wired(self, seat: Seat) -> bool:
        return wired_pad(seat) in self.pads.present

    def _next_unwired(self, seat: Seat) -> Seat:
        """Wired pads keep their seats, unless every socket has one, as on the laptop's page."""
        seats = [
            s
            for s in (*self.seats[seat:], *self.seats[:seat])
            if s in self.room_pads or s not in self.humans
        ]
        return next((s for s in seats if not self._is_wired(s)), seats[0])

    def _has_shared_pad(self, seat: Seat) -> bool:
        return not is_phone(pad := self.pad_at(seat)) and pad in self.pads.present

    def _has_any_shared_pad(self) -> bool:
        return any(self._is_wired(seat) or self._has_shared_pad(seat) for seat in self.seats)

    def _has_the_seats_handicap(self, seat: Seat) -> bool:
        """The handicap of a seat with a default name is that person's alone."""
        is_shared = not is_phone(self.pad_at(seat))
        return is_shared and seat not in self.guests.defaults


def has_phone(person: Person) -> bool:
    return person.pad is not None and is_phone(person.pad)

"""Makes the snapshot's account of the people."""

from dicetower.console.inputs import WIRED_SEATS, PadId, is_phone, wired_pad
from dicetower.console.people import People
from dicetower.console.person import Person
from dicetower.console.snapshot import PERSON, Guest, PadState, SeatState, Snapshot
from dicetower.kit.seats import Seat


def snapshot_of(people: People) -> Snapshot:
    waiting = (person.pad for person in people.queue if person.pad)
    pads = dict.fromkeys([*people.pads.present, *people.room_pads.values(), *waiting])
    return Snapshot(
        seats=tuple(_seat(people, seat) for seat in people.seats),
        most_seats=len(people.allowed_seats),
        has_a_free_seat=people.has_a_free_seat,
        pads=tuple(_pad(people, pad) for pad in pads if pad not in WIRED_SEATS),
        missing=tuple(map(_guest, people.missing())),
        asked=next(map(_guest, people.claims.values()), None),
    )


def _seat(people: People, seat: Seat) -> SeatState:
    person = people.seated.get(seat)
    return SeatState(
        (person.bot or PERSON) if person else None,
        people.would_join(seat).name,
        people.room_pads.get(seat),
        wired_pad(seat) in people.pads.present,
    )


def _pad(people: People, pad: PadId) -> PadState:
    state = PadState(pad, people.seat_of(pad), is_host=people.is_host(pad))
    if person := people.holder(pad):
        state = state._replace(
            name=person.name,
            short_name=people.short_name(person),
            is_joined=people.joined_at(person) is not None,
            place=people.queue.index(person) + 1 if person in people.queue else None,
            is_called=people.is_called(person),
            may_claim=people.may_claim(pad),
            claim=_guest(people.claims[pad]) if pad in people.claims else None,
        )
    may_move = pad in people.pads.present and (state.seat or not is_phone(pad) or people.is_in_game)
    return state._replace(seats=tuple(people.seats_for(pad))) if may_move else state


def _guest(person: Person) -> Guest:
    return Guest(person.id, person.name, person.seat)

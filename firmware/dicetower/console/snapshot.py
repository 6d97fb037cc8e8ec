"""The console after a step, as plain values, for the room and the simulator's page."""

from typing import Final, NamedTuple

from dicetower.console.inputs import PadId
from dicetower.console.person import PersonId
from dicetower.kit.seats import USUAL_SEATS, Seat

Occupant = str  # PERSON, or a bot's level
PERSON: Final = "player"


class SeatState(NamedTuple):
    """One seat."""

    occupant: Occupant | None = None  # None until someone joins
    name: str = ""  # in its short form: the player's, or the one that its pad would join under
    pad: PadId | None = None  # the room's pad that has it, or for which it is kept
    is_wired: bool = False  # Its socket has a pad, though one of the room's may have the seat.


class Guest(NamedTuple):
    """A person whose pad is missing."""

    id: PersonId
    name: str
    seat: Seat  # their latest, or 0


class PadState(NamedTuple):
    """One of the room's pads. It is here, or else a seat or a place in the queue is kept for it."""

    pad: PadId
    seat: Seat | None = None
    name: str = ""  # whole
    short_name: str = ""  # as the screens draw it
    is_joined: bool = False
    is_host: bool = False
    place: int | None = None  # in the queue, from 1
    is_called: bool = False  # `roll` takes the seat that it has been called to
    seats: tuple[Seat, ...] = ()  # that it may move to
    may_claim: bool = False  # It is offered `Snapshot.missing`.
    claim: Guest | None = None  # whom it says it is, until a host answers


class Snapshot(NamedTuple):
    """The defaults stand for "no console"."""

    phase: str = "off"
    is_in_game: bool = False  # from the countdown to the last award, pauses included
    language: str = "en"
    brightness: int = 4  # from 1 to 5
    seats: tuple[SeatState, ...] = (SeatState(),) * len(USUAL_SEATS)  # from seat 1
    most_seats: int = len(USUAL_SEATS)  # that the chosen game lets the table grow to
    has_a_free_seat: bool = True  # or the table would grow for one more pad
    pads: tuple[PadState, ...] = ()
    missing: tuple[Guest, ...] = ()  # whom a phone that has forgotten itself may be
    asked: Guest | None = None  # A phone says that it is this person, and the hosts are asked.
    spelling: tuple[Seat, ...] = ()  # the seats whose wheel of letters is open
    hides_presses: bool = False  # No shared screen may show which button was pressed.
    evening: int = 0  # its number
    has_phones: bool | None = None  # whether they have been turned on or off, if either
    country: str = ""  # for the Wi-Fi, if the menu or the settings give one

    @property
    def seated(self) -> dict[Seat, Occupant]:
        return {n: seat.occupant for n, seat in enumerate(self.seats, 1) if seat.occupant}

    @property
    def wired(self) -> tuple[Seat, ...]:
        return tuple(n for n, seat in enumerate(self.seats, 1) if seat.is_wired)

    @property
    def with_pads(self) -> tuple[Seat, ...]:
        return tuple(n for n, seat in enumerate(self.seats, 1) if seat.is_wired or seat.pad)

"""Which pads are here, and what each can do. Who has them is the business of `People`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dicetower.console.inputs import (
    USB_TOWER,
    WIRED_SEATS,
    Controls,
    PadId,
    Switch,
    is_phone,
    is_usb_pad,
    wired_pad,
)
from dicetower.console.views import SwitchProblem
from dicetower.kit.seats import USUAL_SEATS, Seat


class Fittings(NamedTuple):
    """The parts that a console may be built without."""

    has_start: bool = True
    has_tower_screen: bool = True
    says_start: bool = True  # If False, the screens say to hold `depot` in its place.
    can_export: bool = False  # There are stored scores, and somewhere to put them as a file.
    pad_screens: Collection[Seat] = USUAL_SEATS  # the wired pads with a screen that only they see
    # How many players may have secrets on the shared display: none on a TV, one on a laptop.
    most_sharing: int = 0
    is_one_display: bool = False  # The wired pads are pictures on a laptop's page.


@dataclass(frozen=True, slots=True)
class PhoneNews:
    """What the room process knows of the phones. The menu offers them once this has come."""

    is_needed: bool  # There is a TV and no other pad, so they are on whatever the menu says.
    is_in_use: bool
    needs_country: bool  # There is Wi-Fi, and the system has no country for it.


class Pads:
    """The pads that are present, those that have gone, and the buttons that are held."""

    def __init__(self, controls: Controls, fittings: Fittings, now: int) -> None:
        self.fittings = fittings
        # In the order of their arrival, each with the seat that it would like.
        self.present: dict[PadId, Seat | None] = dict.fromkeys(
            map(wired_pad, sorted(controls.pads))
        )
        self.held = {(wired_pad(seat), button) for seat, button in controls.held}
        self.phones: PhoneNews | None = None  # until the room process has reported
        self.switch_problems: Mapping[Switch, SwitchProblem] = {}
        self._gone_at: dict[PadId, int] = {}
        self._began = now
        self.says_start = fittings.says_start  # If False, the screens say to hold `depot` instead.

    @property
    def needs_phones(self) -> bool:
        return self.phones is not None and self.phones.is_needed

    @property
    def needs_country(self) -> bool:
        return self.phones is not None and self.phones.needs_country

    def arrive(self, pad: PadId, wish: Seat | None = None) -> None:
        self.present[pad] = wish
        self._gone_at.pop(pad, None)
        self._look_for_start()

    def go(self, pad: PadId, now: int) -> None:
        if pad in self.present:
            del self.present[pad]
            self._gone_at[pad] = now
            self.held = {each for each in self.held if each[0] != pad}
            self._look_for_start()

    def expect(self, pads: Iterable[PadId], now: int) -> None:
        """Count these as lost, unless they are here."""
        self._gone_at = {pad: now for pad in pads if pad not in self.present} | self._gone_at

    def forget_all_but(self, pads: Collection[PadId | None]) -> None:
        """Phones that nobody has any more would otherwise be remembered for ever."""
        for pad in [each for each in self._gone_at if each not in pads and each not in WIRED_SEATS]:
            del self._gone_at[pad]

    def is_lost(self, pad: PadId) -> bool:
        """A socket that has never had a pad is not lost, so that the link can play at its seat."""
        return pad in self._gone_at or not (pad in self.present or pad in WIRED_SEATS)

    def has_been_here(self, pad: PadId) -> bool:
        """Since power-on, that is."""
        return pad in self.present or pad in self._gone_at

    def gone_at(self, pad: PadId) -> int:
        return self._gone_at.get(pad, self._began)

    def has_start(self, pad: PadId) -> bool:
        """An arcade encoder has no `start`, and the tower's may not be there either."""
        return self.fittings.has_start and pad in WIRED_SEATS

    def has_own_screen(self, pad: PadId) -> bool:
        """A wired pad past the last socket is the link's, and no other player sees its screen."""
        if socket := WIRED_SEATS.get(pad):
            return socket in self.fittings.pad_screens or socket not in USUAL_SEATS
        return is_phone(pad) or is_usb_pad(pad)

    def _look_for_start(self) -> None:
        """A USB pad has no `start`, and a USB tower is one."""
        fittings, has_tower = self.fittings, any(pad.startswith(USB_TOWER) for pad in self.present)
        # The default wiring has one, but with no wired pad there is most likely no hub either.
        is_wired = fittings.has_start and any(pad in WIRED_SEATS for pad in self.present)
        lacks_one = not is_wired and any(map(is_usb_pad, self.present))
        self.says_start = has_tower or (fittings.says_start and not lacks_one)

    def exposed(self, players: Mapping[Seat, PadId]) -> set[Seat]:
        """Return those whose private screens another player would see."""
        sharing = {seat for seat, pad in players.items() if not self.has_own_screen(pad)}
        return sharing if len(players) > 1 and len(sharing) > self.fittings.most_sharing else set()

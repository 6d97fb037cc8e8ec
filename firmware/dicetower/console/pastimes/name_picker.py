"""Spelling a name: `left` and `right` turn a wheel, `depot` takes what is on it, `roll` ends."""

from string import ascii_uppercase

from dicetower.console.memory import Choice
from dicetower.console.options import LONGEST_NAME
from dicetower.console.party import Party
from dicetower.console.pastimes.pastime import Pastime
from dicetower.console.views import RUB_OUT, PadName, View
from dicetower.rules import Button, Seat

WHEEL = ascii_uppercase + "ÄÇÉÈËÏÖÜ-" + RUB_OUT


class NamePicker:
    def __init__(self, party: Party, seat: Seat) -> None:
        self._party = party
        self._seat = seat
        self._name = party.player(seat).name
        self._place = -1 if self._name else 0

    def press(self, button: Button, now: int) -> Pastime | None:
        letter, name = self._letter(0), self._name
        if button is Button.ROLL:
            if name != self._party.player(self._seat).name:
                self._party.choose(Choice("names", name, self._seat))
            return None
        if button is not Button.DEPOT:
            self._place += 1 if button is Button.RIGHT else -1
        elif letter == RUB_OUT:
            self._name = name[:-1]
        elif len(name) < LONGEST_NAME:
            self._name += letter.lower() if name[-1:].isalpha() else letter
        return self

    def view(self, now: int) -> View:
        return PadName(self._seat, self._name, "".join(map(self._letter, (-1, 0, 1))))

    def _letter(self, along: int) -> str:
        return WHEEL[(self._place + along) % len(WHEEL)]

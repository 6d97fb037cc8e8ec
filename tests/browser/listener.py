"""A guest who knows only what a screen reader tells them, and plays a bot to the end of a game."""

import re
from typing import NamedTuple
from unittest.mock import patch

from dicetower.console.commands import SeatBot
from dicetower.room.phones.phones import Phones
from tests.phones.browsers import eventually

MOST_STEPS = 2000


class Heard(NamedTuple):
    status: str
    dice: list
    buttons: list  # the names of those that do something


def heard_in(tree):
    """Read one of Playwright's snapshots of the accessibility tree."""
    return Heard(
        "".join(re.findall(r"^  - status:(.*)", tree, re.MULTILINE)),
        re.findall(r'^  - img "(.*?)"', tree, re.MULTILINE),
        re.findall(r'button "(.*?)"(?! \[disabled)', tree),
    )


class Listener:
    """`listen` returns what is `Heard`, and `press` takes the name of a button."""

    def __init__(self, party, listen, press):
        self._party, self._listen, self._press = party, listen, press
        self._pressed = []

    def play(self):
        """Return the names of the buttons that were pressed."""
        party = self._party
        party.during(eventually, lambda: party.console.seated)
        party.tell(SeatBot(2, "easy"))
        party.run(1)
        (phones,) = (each for each in party.room._watchers if isinstance(each, Phones))
        (phone,) = phones._phones.values()
        for _ in range(MOST_STEPS):
            # The table's clock stands still until the page has caught up.
            party.during(
                eventually, lambda: not phone._unseen and phone._last_sent == phone.update()
            )
            heard, before = self._listen(), phone.update().panel
            if party.phase == "result":
                return self._pressed
            if name := self._decide(heard):
                self._pressed.append(name)
                with patch.object(phone, "obey", wraps=phone.obey) as obey:
                    self._press(name)
                    party.during(eventually, lambda: _has_ended_a_tap(obey))
            party.run(0.4)
            party.run(1.5, until=lambda: phone.update().panel != before)  # noqa: B023
        raise AssertionError(f"The game did not end: {heard}")

    def _decide(self, heard):
        def first(pattern):
            return next((name for name in heard.buttons if re.fullmatch(pattern, name)), None)

        if "Stay in, or bank?" in heard.status:
            return first("Bank [1-9][0-9]+.*") or first("Stay in.*")
        if "Your turn." in heard.status and "You hold" in heard.status:
            has_a_number = self._pressed[-1].isdigit()
            return first("Liar!.*") or first(r"(one|\d+) \w+.*" if has_a_number else r"\d+")
        if "ill a box" in heard.status:
            return first(r"Die 1, \d") or first("Roll, Rolls left: 2") or first(r".*, \+\d+")
        if "rolling" in heard.dice:
            return None
        matches = (first(f"(Pass|Depot).*, {die}(, .*)?") for die in heard.dice)
        return next(filter(None, matches), None) or first("Begin|Skip|Roll|Here I am")


def _has_ended_a_tap(obey):
    return any(not getattr(call.args[0], "down", False) for call in obey.mock_calls)

"""A dice tower for any game: each pad has dice of its own. `start` goes back to the lobby.

`left` and `right` move along the dice, and on to their kind and their number. `depot` holds a die,
or changes what it is on.
"""

from dataclasses import dataclass, field
from random import Random

from dicetower.console import sounds, views
from dicetower.console.inputs import Press
from dicetower.console.pace import frames
from dicetower.console.party import Party
from dicetower.console.scenes.scene import Next, Scene
from dicetower.rules import SEATS, Button
from dicetower.rules.charms import CHARMS

KINDS = (6, 8, 10, 12, 20, None, 4)  # sides; None is the charms
MOST_DICE = 6
TUMBLE_MS = 400


@dataclass(slots=True)
class Cup:
    """One pad's dice. A face of 0 has not been rolled."""

    sides: int | None = KINDS[0]
    faces: list[int] = field(default_factory=lambda: [0, 0])
    held: set[int] = field(default_factory=set)
    cursor: int = 0
    rolled_at: int = -TUMBLE_MS

    def roll(self, random: Random, now: int) -> None:
        self.rolled_at = now
        for die in range(len(self.faces)):
            if die not in self.held:
                self.faces[die] = random.randint(1, self.sides or len(CHARMS))

    def move(self, step: int) -> None:
        self.cursor = (self.cursor + step) % (len(self.faces) + 2)

    def choose(self) -> None:
        count = len(self.faces)
        if self.cursor < count:
            self.held ^= {self.cursor} if self.faces[self.cursor] else set()
            return
        if self.cursor == count:
            self.sides = KINDS[(KINDS.index(self.sides) + 1) % len(KINDS)]
        else:
            count = count % MOST_DICE + 1
            self.cursor = count + 1
        self.faces, self.held = [0] * count, set()

    def view(self, now: int) -> views.PadFreeRoll:
        tumble = frames(now - self.rolled_at) if now - self.rolled_at < TUMBLE_MS else None
        held = tuple(die in self.held for die in range(len(self.faces)))
        faces = tuple(
            face * (tumble is None or is_held)
            for face, is_held in zip(self.faces, held, strict=True)
        )
        total = sum(faces) if self.sides and all(faces) else None
        return views.PadFreeRoll(self.sides, faces, held, self.cursor, tumble, total)


class FreeRoll(Scene):
    def __init__(self, party: Party, now: int) -> None:
        super().__init__(party, now)
        self._cups = {seat: Cup() for seat in SEATS}

    @property
    def phase(self) -> str:
        return "free_roll"

    def step(self, now: int, presses: list[Press]) -> None:
        for seat, button in presses:
            cup = self._cups[seat]
            if button in (Button.LEFT, Button.RIGHT):
                cup.move(1 if button is Button.RIGHT else -1)
            elif now - cup.rolled_at < TUMBLE_MS:
                continue
            elif button is Button.ROLL:
                cup.roll(self.party.luck.dice, now)
                self.party.play(sounds.PASS)
            else:
                cup.choose()

    def tap_start(self, now: int) -> Next:
        return Next.LOBBY

    def view(self, screen: int, now: int) -> views.View:
        if screen == views.TOWER:
            return views.TowerFreeRoll(tuple(cup.view(now).total for cup in self._cups.values()))
        return self._cups[screen].view(now)

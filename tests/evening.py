"""A table for tests to sit at: presses go in at the pins, and pictures come out of the panels."""

from collections import deque
from random import Random

from dicetower.console.inputs import START
from dicetower.console.randomness import RandomStreams
from dicetower.console.views import PadMenu
from dicetower.kit.seats import Button, Press
from dicetower.rules import Card, Charm
from dicetower.screens import draw
from dicetower.settings.settings import Settings
from dicetower.settings.settings_file import Loaded
from dicetower.wiring.sockets import WIRED_SCREENS
from dicetower_host.sim.autoplay import play_out, race_of
from dicetower_host.sim.board.faults import parse_fault
from dicetower_host.sim.table import Table

CLOVER, PIG, CAT, COIN, HORSESHOE, HAMSA = Charm


class LoadedDice(Random):
    """Gives what the test has asked for, and then what chance does."""

    def __init__(self):
        super().__init__(1)
        self.lucky = deque()
        self.faces = deque()
        self.top_cards = []

    def choice(self, charms):
        return self.lucky.popleft() if self.lucky else super().choice(charms)

    def choices(self, charms, k):
        if not self.faces:
            return super().choices(charms, k=k)
        assert len(self.faces[0]) == k, f"{k} dice were rolled"
        return self.faces.popleft()

    def sample(self, deck, k):
        return (self.top_cards + super().sample(deck, k))[:k]


class Evening(Table):
    def __init__(self, settings=None, faults=(), **more):
        given = (
            settings if isinstance(settings, Loaded) else Loaded(Settings.of(settings or {}), [])
        )
        self.dice = LoadedDice()
        random = RandomStreams.from_seed(more.get("seed", 0))._replace(dice=self.dice)
        super().__init__(given, random=random, faults=map(parse_fault, faults), **more)
        self.story = []
        self.listeners.append(self.story.extend)
        self.run(0.05)

    @property
    def phase(self):
        return self.console.phase if self.is_on else "off"

    @property
    def round(self):
        return race_of(self.console).game.round

    def events(self, kind):
        return [event for _, event in self.story if isinstance(event, kind)]

    def tap(self, seat, *buttons):
        for button in buttons:
            self.board.switches.tap(Press(seat, Button(button)), 0.03)
            self.run(0.06)

    def hold(self, seat, button, down=True):
        self.board.switches.move(Press(seat, Button(button)), down)
        self.run(0.03)

    def tap_start(self, seconds=0.05):
        self.board.switches.tap(START, seconds)
        self.run(seconds + 0.1)

    def browse(self, seat, item):
        """Open a pad's menu if need be, and go to an item."""
        for _ in range(25):
            view = self.sees(seat)
            if getattr(view, "item", None) == item:
                return view
            self.tap(seat, "right" if isinstance(view, PadMenu) else "depot")
        raise AssertionError(f"The menu has no {item}.")

    def choose(self, seat, item, times=1):
        self.browse(seat, item)
        self.tap(seat, *["depot"] * times)

    def wait_for(self, phase, within=40):
        assert self.run(within, until=lambda: self.phase == phase), f"still at {self.phase}"
        self.run(0.02)

    def start(self, seats=(1, 2), lucky=PIG, cards=None):
        """Join, begin, and wait for the race."""
        self.dice.lucky.append(lucky)
        self.dice.top_cards = [Card(*(cards or {}).get(seat, (CAT, COIN))) for seat in seats]
        for seat in seats:
            self.tap(seat, "roll")
        self.tap_start()
        self.wait_for("race")

    def roll(self, seat, faces):
        self.dice.faces.append(faces)
        self.tap(seat, "roll")
        self.run(0.4)

    def stop(self, seat):
        """Get rid of every die at once."""
        self.roll(seat, [self.round.lucky] * self.round.hands[seat].dice)
        self.tap(seat, "depot")

    def play_out(self, level="quick"):
        play_out(self, dict.fromkeys(self.round.seats, level))

    def skip(self, seconds):
        """Leave the room."""
        self.clock.sleep(seconds)
        self.run(0.1)

    def change_settings(self, settings):
        """Edit the file and restart. The hardware stays as it was built."""
        self.power_off()
        self.loaded = Loaded(Settings.of(settings), [])
        self.power_on()
        self.run(0.05)

    def plant(self, fault):
        self.board.plant(parse_fault(fault))

    def clear(self, fault):
        self.board.clear(parse_fault(fault))

    def frame(self, screen):
        return self.board.glass(screen).frame

    def sees(self, screen):
        """Return a screen's view, having checked that its glass shows just that."""
        self.run(0.25, until=lambda: not self.loop.painter.stale)
        view = self.console.view(screen)
        assert self.frame(screen) == draw(view, self.console.wording), view
        return view

    def wrong_screens(self):
        self.run(0.25, until=lambda: not self.loop.painter.stale)
        language = self.console.wording
        return [s for s in WIRED_SCREENS if self.frame(s) != draw(self.console.view(s), language)]

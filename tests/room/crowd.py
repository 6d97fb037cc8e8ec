"""Both processes with no board, quick enough for whole evenings. Either can be killed."""

import math
import socket
from contextlib import closing

from dicetower.board.interfaces import BLANK, Devices
from dicetower.console.commands import StoreNews, TimeOff
from dicetower.console.console import Console
from dicetower.console.inputs import START, WIRED_SEATS, Controls, SwitchMoved
from dicetower.console.randomness import RandomStreams
from dicetower.console.saved import GivenUp, KnownGuest, SavedEvening, SavedGame, Score, StoreStatus
from dicetower.kit.catalogue import installed
from dicetower.kit.seats import Button, Press
from dicetower.room.console_link import ConsoleLink
from dicetower.room.core import Room
from dicetower.runtime.game_clock import GameClock
from dicetower.runtime.loop import Loop
from dicetower.runtime.painter import Painter
from dicetower.runtime.room_port import RoomPort
from dicetower.runtime.stats import Stats
from dicetower.store import evening, saved_game, schema
from dicetower_host.sim.board.clock import VirtualClock


class WiredScreens(dict):
    """The frame that each was last given."""

    is_ready = is_caught_up = True
    next_due = math.inf

    def show(self, screen, frame):
        self[screen] = frame

    def send(self, screen, until):
        return True

    def set_brightness(self, brightness):
        pass


class Crowd:
    """`on_save` hears each request to the store, which keeps them in the store's own formats."""

    def __init__(self, options, sockets, seed, on_save, games=None):
        self.games = games or installed()
        self.clock, self.random = VirtualClock(), RandomStreams.from_seed(seed)
        self.options, self.sockets, self.on_save = options, frozenset(sockets), on_save
        self.game = self.evening = self.link = self._waiting = None
        self.guests = {}
        self.room = Room(self.clock)
        self._start_console()

    def close(self):
        self.port.close()
        self.link.close()

    def kill_console(self, off_ms=0):
        """With None, no clock can tell for how long it was off."""
        self.close()
        self._start_console(off_ms)

    def kill_room(self):
        pads = list(self.room.pads)
        self.link.close()
        self.loop.step(*self.port.poll())
        self.room = Room(self.clock)
        self.random.ties.shuffle(pads)
        self._connect()
        for pad in pads:
            self.room.arrive(pad)
            self.wait(0)

    def tell(self, *inputs):
        self.loop.step(*inputs)
        self.wait(0)

    def press(self, pad, button):
        control = START if button == "start" else Button(button)
        for is_down in (True, False):
            if pad in WIRED_SEATS:
                switch = START if control is START else Press(WIRED_SEATS[pad], control)
                self.loop.step(SwitchMoved(switch, is_down))
            else:
                self.room.press(pad, control, is_down)
        self.wait(0)

    def wait(self, seconds):
        self.clock.sleep(seconds)
        self.link.send_heartbeat()
        self.loop.step(*self.port.poll())
        while news := self.port.poll():
            self.loop.step(*news)
        self._deliver()

    def pictures(self):
        """Return all that is sent to each receiver: the TV, a wired screen or a pad of the room."""
        painter, room = self.loop.painter, self.room
        painter.invalidate(self.console.wording, ())
        while painter.stale:
            painter.paint(math.inf)
        self._deliver()
        return {
            "tv": (list(room.frames), room.table),
            **{f"wired {n}": self.wired.get(n, BLANK) for n in range(7)},
            **{pad: room.frame_for(pad) for pad in room.pads},
        }

    def _deliver(self):
        while self.port.next_due == 0:
            self.port.work(0)
        self.link.turn()

    def _start_console(self, off_ms=0):
        clock, game, saved = self.clock, *self._read_back()
        game_clock, controls = GameClock(clock), Controls(pads=self.sockets)
        now = game_clock.ms(clock.now())
        self.console = Console(
            self.games, self.options, self.random, now, controls, game, evening=saved
        )
        self.port, self.wired = (
            RoomPort(self._accept, clock, game_clock, self.console),
            WiredScreens(),
        )
        painter = Painter([self.wired, self.port], clock, self.port.view, lambda _: None, self.port)
        devices = Devices((), (self.wired, self.port), ())
        self.loop = Loop(
            self.console, painter, devices, clock, game_clock, monitor=Stats(clock), save=self._save
        )
        if off_ms is not None:
            self.loop.step(TimeOff(off_ms))
        self.loop.step(StoreNews(StoreStatus(people=tuple(self.guests.values()))))
        self._connect()

    def _read_back(self):
        with closing(schema.blank()) as db:
            if self.game:
                saved_game.write(db, self.game)
            evening.write(db, evening.DatedEvening(self.evening or SavedEvening()))
            return saved_game.read(db), evening.read(db).evening

    def _connect(self):
        ours, self._waiting = socket.socketpair()
        self.link = ConsoleLink(self.room, ours)
        self.wait(0.3)
        self.wait(0)

    def _accept(self):
        waiting, self._waiting = self._waiting, None
        return waiting

    def _save(self, requests):
        for request in requests:
            if isinstance(request, SavedGame | Score | GivenUp):
                self.game = request if isinstance(request, SavedGame) else None
            elif isinstance(request, SavedEvening):
                self.evening = request
            elif isinstance(request, KnownGuest):
                self.guests[request.name] = request
            self.on_save(request)

"""A party with gamepads to plug in and a TV to look at."""

from functools import cache
from types import SimpleNamespace

from dicetower.room.gamepads.device import EV_ABS, EV_KEY, Event
from dicetower.room.gamepads.gamepads import Gamepads
from dicetower.room.gamepads.layouts import sdl_mappings
from dicetower.room.tv.tv import Tv
from dicetower_host.sim.tv import blank_tv, photograph
from tests.room.party import Party

mappings = cache(sdl_mappings)


class Lounge(Party):
    screen = None

    def start_room(self):
        super().start_room()
        self.gamepads, self.tv = Gamepads(self.room, mappings()), Tv(self.room)
        self.parts.append(SimpleNamespace(turn=self.gamepads.tick))
        self.tv.use(self.screen)
        self.room.set_has_tv(self.screen is not None)

    def plug(self, device, port="usb-1", wait=0.6):
        (gamepad,) = self.gamepads.plug_in([device._replace(port=port)])
        self.run(wait)
        return gamepad

    def unplug(self, *gamepads):
        for gamepad in gamepads:
            self.gamepads.unplug(gamepad)
        self.run(0.05)

    def keys(self, gamepad, *codes, seconds=0.03):
        for code in codes:
            gamepad.take([Event(EV_KEY, code, 1)])
            self.run(seconds)
            gamepad.take([Event(EV_KEY, code, 0)])
            self.run(0.03)

    def axis(self, gamepad, code, *values):
        for value in values:
            gamepad.take([Event(EV_ABS, code, value)])
            self.run(0.03)

    def plug_tv(self, *mode):
        self.unplug_tv()
        self.screen = blank_tv(*mode)
        self.tv.use(self.screen)
        self.room.set_has_tv(True)

    def unplug_tv(self):
        if self.screen:
            self.tv.use(None)
            self.screen.close()
            self.screen = None

    def picture(self):
        self.run(0.25, until=lambda: not self.loop.painter.stale)
        self.run(0.05)
        while self.tv.paint():
            pass
        return photograph(self.screen)

    def close(self):
        self.unplug_tv()
        super().close()

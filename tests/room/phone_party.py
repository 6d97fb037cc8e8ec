"""A lounge with the phones' real service, on loopback and on the table's virtual clock."""

import asyncio
import json
import time
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace

import aiohttp

from dicetower.room.phones import hotspot
from dicetower.room.phones.network import Network
from dicetower.room.phones.service import PhoneService
from dicetower.room.phones.tokens import Tokens
from tests.processes import PATIENCE_SECONDS
from tests.room.lounge import Lounge

LOOPBACK = "127.0.0.1"
SIX = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")
# One round wins a race.
QUICK_GAMES = {"phones.enabled": True, "game.cards_to_win": 1, "game.last_rolls": 0}


class FakeNetwork(Network):
    """It listens on loopback, whatever addresses it claims, and its helper only takes notes."""

    def __init__(self):
        super().__init__(0, LOOPBACK)
        self.found, self.wifi, self.system_country = [LOOPBACK], True, "FR"
        self.requests, self.helper_works = [], True
        self.listener = None

    @property
    def is_listening(self):
        return self.listener is not None and self.listener.fileno() >= 0

    def listen(self):
        self.listener = super().listen()
        self.port = self.listener.getsockname()[1]
        self._endpoint = (LOOPBACK, self.port)  # After a restart, a page comes back to this port.
        return self.listener

    def addresses(self):
        return self.found

    def has_wifi(self):
        return self.wifi

    def country(self):
        return self.system_country

    async def ask(self, request):
        self.requests.append(request)
        if self.helper_works:
            self.found = [hotspot.ADDRESS] if request.hotspot else []
        return self.helper_works


class SteppedLoop(asyncio.SelectorEventLoop):
    """An event loop that never waits, and does a thread's work at once."""

    def __init__(self, clock):
        self.time = clock.now
        super().__init__()

    def run_in_executor(self, executor, function, *arguments):
        future = self.create_future()
        future.set_result(function(*arguments))
        return future

    def turn(self):
        while self._ready or self._selector.select(0) or self._is_a_timer_due():
            self.call_soon(self.stop)
            self.run_forever()

    def _is_a_timer_due(self):
        return self._scheduled and self._scheduled[0].when() <= self.time()


class PhoneParty(Lounge):
    def __init__(self, network=None, **more):
        self.network = network or FakeNetwork()
        self.events_loop = self.session = None
        self._hands = ThreadPoolExecutor(1)
        super().__init__(**more)

    def start_room(self):
        super().start_room()
        self.events_loop = self.events_loop or SteppedLoop(self.clock)
        self.service = self.events_loop.create_task(PhoneService(self.room, self.network).run())
        self.parts.append(SimpleNamespace(turn=self._turn_service))
        self.run(0.6)

    def kill_room(self):
        self.service.cancel()
        self.do(asyncio.wait([self.service]))
        super().kill_room()

    def plug_tv(self, *mode):
        super().plug_tv(*mode)
        self.run(3)

    @property
    def code(self):
        return Tokens(self.room).code

    def do(self, coroutine):
        """Run a client's coroutine to its end. No time passes at the table."""
        task = self.events_loop.create_task(coroutine)
        self._serve_until(task.done)
        return task.result()

    def during(self, function, *arguments):
        """Serve a real browser, which a call on another thread drives. No time passes."""
        return self.wait_on(self._hands.submit(function, *arguments))

    def wait_on(self, future):
        self._serve_until(future.done)
        return future.result()

    def request(self, method, path, **more):
        """Return the status and the text of a reply."""

        async def ask():
            async with self.client().request(method, self.url(path), **more) as reply:
                return reply.status, await reply.text()

        return self.do(ask())

    def client(self):
        self.session = self.session or aiohttp.ClientSession(timeout=aiohttp.ClientTimeout())
        return self.session

    def url(self, path):
        return f"http://{LOOPBACK}:{self.network.port}{path}"

    def scan(self, name=None):
        """A new phone scans the code. With a name, its guest types that."""
        status, text = self.request("POST", "/join", params={"code": self.code})
        assert status == 200
        phone = Phone(self, json.loads(text)["token"])
        if name:
            phone.type(name)
        return phone

    def seat(self, *names):
        """Guests scan, type their names, and join."""
        phones = [self.scan(name) for name in names]
        for phone in phones:
            phone.tap("roll")
        self.run(1)
        return phones

    def play_a_game(self, winner):
        """The winner begins a race, and gets rid of every die at once."""
        self.run(1)
        winner.tap("start")
        self.finish_the_game(winner)

    def finish_the_game(self, winner):
        self.wait_for("race")
        self.dice.faces.append([self.round.lucky] * self.round.hands[winner.seat].dice)
        winner.tap("roll")
        self.run(0.4)
        winner.tap("depot")
        self.wait_for("result")
        self.run(8, until=lambda: any(state.is_called for state in self.room.table.pads))
        self.run(1)

    def deal(self, starter):
        """Begin Liar's dice, and skip its lesson."""
        for _ in range(2):
            self.run(1)
            starter.tap("start")
        self.run(1.5)

    def restart(self):
        """Kill both processes, and start them again."""
        had_tv = self.room.has_tv
        self.flush()
        self.power_off()
        self.kill_room()
        self.power_on()
        self.start_room()
        self.room.set_has_tv(had_tv)
        self.run(3)

    def close(self):
        if self.session:
            self.do(self.session.close())
        tasks = asyncio.all_tasks(self.events_loop)
        for task in tasks:
            task.cancel()
        self.run(5, until=lambda: all(task.done() for task in tasks))
        self.events_loop.close()
        self._hands.shutdown()
        super().close()

    def _turn_service(self):
        self.events_loop.turn()
        if self.service.done() and not self.service.cancelled():
            self.service.result()

    def _serve_until(self, is_done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        self.events_loop.turn()
        while not is_done():
            assert time.monotonic() < deadline
            self.turn()
            self.events_loop.turn()
            time.sleep(0.003)


class Phone:
    """What the page does, with no browser."""

    def __init__(self, party, token):
        self.party, self.token = party, token
        self.connect()

    def connect(self):
        async def open_link():
            url = self.party.url("/link")
            self.socket = await self.party.client().ws_connect(url, params={"token": self.token})
            self._reading = asyncio.create_task(self._read(self.socket))

        self.updates, self.times, self.frame = [], [], None
        self.party.do(open_link())
        self.party.run(0.1)

    def __getattr__(self, field):
        """Any field of the latest update, such as `seat`, `name` or `place`."""
        return self.updates[-1][field]

    def sleep(self):
        self.party.do(self.socket.close())
        self.party.run(0.1)

    wake = connect

    def reload(self):
        self.sleep()
        self.wake()

    def type(self, name):
        self.send(type="name", name=name)

    def say_i_am(self, name):
        (person,) = (each["id"] for each in self.missing if each["name"] == name)
        self.send(type="claim", person=person)

    def send(self, **message):
        self.party.do(self.socket.send_json(message))
        self.party.run(0.03)

    def tap(self, *buttons):
        for button in buttons:
            for down in (True, False):
                if button == "start":
                    self.send(type="start", down=down)
                else:
                    self.send(type="button", button=button, down=down)

    def fall_silent(self):
        self._reading.cancel()

    async def _read(self, socket):
        while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
            self.updates.append(update := message.json())
            self.times.append(self.party.clock.now())
            self.frame = b64decode(update["frame"]) if update["frame"] else self.frame
            self.token = update["token"] or self.token
            with suppress(ConnectionError):
                await socket.send_json({"type": "seen"})
        self.closed_with = message.data

"""Two players at the simulator's page. They press blindly, so that no delay can spoil a game."""

import asyncio
from contextlib import suppress
from itertools import cycle

from aiohttp import ClientSession

from tests.windows.wine import PATIENCE_SECONDS

SEATS = (1, 2)
# One round wins, and a wrong press costs nothing.
RULES = "[game]\ncards_to_win = 1\nlast_rolls = 0\ntumble_seconds = 0\nmiss_lock_seconds = 0\n"
PRESS_AGAIN_SECONDS = 10  # On a stalled machine, a tap of `start` can be taken for a hold.


def play_a_game(url, name):
    """Return the game's events. Seat 1's player types this name."""

    async def visit():
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            ClientSession(url, raise_for_status=True) as site,
            site.ws_connect("/link") as socket,
            asyncio.TaskGroup() as tasks,
        ):
            players = Players(site, socket, await socket.receive_json())
            watching = tasks.create_task(players.watch())
            events = await players.play(name)
            watching.cancel()
            return events

    return asyncio.run(visit())


class Players:
    def __init__(self, site, socket, table):
        self._site, self._socket, self._table = site, socket, table

    async def watch(self):
        while True:
            await self._socket.send_json({"type": "seen"})
            self._table = await self._socket.receive_json()

    async def play(self, name):
        events, buttons = [], cycle(["roll", "depot", "left", "right"])
        while not any(event["event"] == "end" for event in events):
            phase, seats, names = self._standing()
            absent = [seat for seat in SEATS if str(seat) not in seats]
            if phase == "race":
                button = next(buttons)
                for seat in SEATS:
                    await self._tap(type="button", seat=seat, button=button)
            elif phase == "lobby" and absent:
                await self._tap(type="button", seat=absent[0], button="roll")
                await self._a_change()
            elif phase == "lobby" and names.get("1") != name:
                await self._socket.send_json({"type": "name", "seat": 1, "name": name})
                await self._a_change()
            elif phase in ("lobby", "paused", "off", "offer"):
                await self._tap(type="start")
                await self._a_change()
            await asyncio.sleep(0.1)
            async with self._site.get(f"/workbench?seen={len(events)}") as answer:
                events += (await answer.json())["events"]
        return events

    def _standing(self):
        return self._table["phase"], self._table["seats"], self._table["names"]

    async def _tap(self, **switch):
        for down in (True, False):
            await self._socket.send_json(switch | {"down": down})

    async def _a_change(self):
        before = self._standing()
        with suppress(TimeoutError):
            async with asyncio.timeout(PRESS_AGAIN_SECONDS):
                while self._standing() == before:
                    await asyncio.sleep(0.02)

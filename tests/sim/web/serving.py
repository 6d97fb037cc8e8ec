"""The real site on loopback. A request for `localhost` is made to look remote."""

import asyncio
import time
from contextlib import asynccontextmanager, contextmanager
from unittest.mock import patch

from aiohttp import WSMsgType, web
from aiohttp.test_utils import TestClient, TestServer

from dicetower.room.phones import phones
from dicetower.room.tv.renderer import Renderer
from dicetower.settings.settings import Settings
from dicetower.settings.settings_file import Loaded
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.web import clients, tv
from dicetower_host.sim.web.app import make_app
from dicetower_host.sim.workbench import Workbench
from tests.sim.web.fake_table import FakeTable

PATIENCE_SECONDS = 120  # only a failing test waits this long, however busy the machine is
HEARTBEAT_SECONDS = 3600
REMOTE = {"Host": "localhost"}
WIFI = "127.0.0.2"  # stands for the laptop's, wherever a test must listen on it
ADDRESSES = {"192.0.2.1": "wlan0", "198.51.100.1": "docker0"}  # reserved for examples


@web.middleware
async def fake_the_peer(request, handler):
    elsewhere = request.host.startswith("localhost")
    return await handler(request.clone(remote="192.0.2.7") if elsewhere else request)


def site_for(table, workbench, lan=True, files=None):
    app = make_app(table, workbench, {"localhost"}, lan=lan, files=files)
    app.middlewares.insert(0, fake_the_peer)
    return app


def on_network(addresses):
    return patch("dicetower_host.sim.web.invitations.lan_addresses", lambda: addresses)


@contextmanager
def slow_heartbeats():
    """Keep the server and a page that a busy machine has stalled from giving each other up."""
    with (
        patch.object(phones, "HEARTBEAT_SECONDS", HEARTBEAT_SECONDS),
        patch.object(clients, "HEARTBEAT_SECONDS", HEARTBEAT_SECONDS),
        patch.object(tv, "HEARTBEAT_SECONDS", HEARTBEAT_SECONDS),
    ):
        yield


def served(scenario):
    """Make a test of a coroutine that takes a table and a client of its site."""

    async def run():
        table = FakeTable()
        with on_network(ADDRESSES), slow_heartbeats():
            site = TestServer(site_for(table, table.workbench))
            async with TestClient(site) as client:
                await scenario(table, client)

    return lambda: asyncio.run(run())


def served_live(scenario):
    """The same with the real firmware. Its game's clock moves only when the test moves it."""

    async def run():
        async with live_site() as (live, client):
            await scenario(live, client)

    return lambda: asyncio.run(run())


@asynccontextmanager
async def live_site(settings=None, lan=True):
    live = LiveTable(Loaded(Settings.of(settings or {}), []), seed=1)
    live.table.loop.game_clock.hold()
    live.workbench = Workbench(live.table)
    with live, on_network(ADDRESSES if lan else {}), slow_heartbeats():
        async with TestClient(TestServer(site_for(live, live.workbench, lan))) as client:
            yield live, client


@contextmanager
def watched_renderers():
    """Yield a list of the renderers that the server makes."""
    made = []

    def make(*arguments):
        made.append(Renderer(*arguments))
        return made[-1]

    with patch.object(tv, "Renderer", make):
        yield made


async def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.002)


async def close_code(page):
    while (message := await page.receive()).type is WSMsgType.TEXT:
        pass
    return message.data

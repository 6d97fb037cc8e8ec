"""The TV's page, as plain WebSockets to the real firmware and its room."""

import asyncio
import socket
import sys
from base64 import b64decode
from unittest.mock import patch

import pytest
from aiohttp import ClientConnectorError, ClientSession, WSServerHandshakeError
from PIL import Image

from dicetower.console.commands import Prefer, StoreNews
from dicetower.console.saved import Choice, StoreStatus
from dicetower.console.views import TvNews
from dicetower.kit.stage.things import HEIGHT, WIDTH
from dicetower.room.phones.client import MAX_UNSEEN
from dicetower.room.tv.renderer import Renderer
from dicetower_host.sim.web import tv
from dicetower_host.sim.web.clients import TICK_SECONDS
from tests.sim.web.serving import (
    REMOTE,
    WIFI,
    live_site,
    on_network,
    served,
    served_live,
    until,
    watched_renderers,
)
from tests.sim.web.test_room import Page, call, guest, laptop, wait

NO_WIRING = {"wiring.kind": "none"}


class Viewer:
    def __init__(self, socket, is_reading=True):
        self.socket, self.picture = socket, Image.new("L", (WIDTH, HEIGHT), 255)
        self.updates, self.sound, self.is_reading = 0, b"", is_reading
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for message in self.socket:
            update, self.updates = message.json(), self.updates + 1
            for x, y, width, height, indexes in update["boxes"]:
                self.picture.paste(
                    Image.frombytes("L", (width, height), b64decode(indexes)), (x, y)
                )
            self.sound += b64decode(update["sound"])
            if self.is_reading:
                await self.socket.send_json({"type": "seen"})

    async def shows(self, renderer):
        await until(lambda: self.picture.tobytes() == renderer.picture.tobytes())
        assert len(self.picture.getcolors()) > 1


async def tv_page(client):
    page = Page(await client.ws_connect("/link?page=tv"))
    page.viewer = Viewer(await client.ws_connect("/stage"))
    await page.shows(phase="lobby")
    return page


async def on_the_stage(live):
    """Return the seats whose own views or hands the TV is to show."""
    return set(await call(live, lambda: live.table.console.whole_table(TvNews()).pads))


async def start_liars_dice(live, page):
    await page.tap("start")
    await until(lambda: page.latest["phase"] != "lobby")
    while live.state.phase not in ("playing", "paused"):
        await wait(live, 1000)


async def choose_liars_dice(live):
    live.tell(StoreNews(StoreStatus(), [Choice("play", "liars")]))
    await wait(live, 3000)


@served_live
async def test_every_tab_has_the_renderers_pixels_and_a_slow_one_catches_up(live, client):
    with watched_renderers() as renderers:
        board = await laptop(client)
        await board.shows(phase="lobby")
        assert not renderers
        page, slow = await tv_page(client), Viewer(await client.ws_connect("/stage"), False)
        (renderer,) = renderers
        await wait(live, 3000)
        while page.viewer.updates < 3 * MAX_UNSEEN:
            await page.tap("roll", seat=1)
            await wait(live, 500)
            await asyncio.sleep(0.05)
        await page.viewer.shows(renderer)
        assert slow.updates == MAX_UNSEEN
        slow.is_reading = True
        for _ in range(MAX_UNSEEN):
            await slow.socket.send_json({"type": "seen"})
        await slow.shows(renderer)

        room = renderer._room
        await slow.socket.close()
        assert room.has_tv
        await page.viewer.socket.close()
        await until(lambda: not room.has_tv)
        with patch.object(Renderer, "draw") as draw:
            await board.tap("roll", seat=3)
            await until(lambda: 3 in room.table.seated)
        assert not draw.called


@served_live
async def test_only_the_tab_that_listened_last_sounds_and_the_buzzer_does_not(live, client):
    board, first, second = await laptop(client), await tv_page(client), await tv_page(client)
    for page in (first, second):
        await page.viewer.socket.send_json({"type": "listening"})
        await asyncio.sleep(0.05)
    await wait(live, 3000)
    first.viewer.sound = b""
    await first.tap("roll", seat=1)
    await until(lambda: any(second.viewer.sound))
    assert not first.viewer.sound
    with patch.object(live, "_publish"):
        live.state = live.state._replace(tone=440, phase="beeping")
        live.on_change()
        await board.shows(phase="beeping", tone=0)
        for page in (first, second):
            await page.viewer.socket.close()
        await board.shows(tone=440)


@served_live
async def test_the_menus_switch_silences_the_tv(live, client):
    live.tell(Prefer(Choice("sound", False)))
    await wait(live, 3000)
    page = await tv_page(client)
    await page.viewer.socket.send_json({"type": "listening"})
    await page.tap("roll", seat=1)
    await page.shows(seats={"1": "player"}, has_sound=False)
    await asyncio.sleep(5 * tv.CHUNK_SECONDS)
    assert not page.viewer.sound


@served_live
async def test_keys_take_a_free_seat_and_idle_wired_pads_stay_off_the_stage(live, client):
    page = await tv_page(client)
    await wait(live, 3000)
    assert await on_the_stage(live) == set()
    ana = await guest(client, "Ana", 1)
    await page.tap("roll", seat=1)
    await page.shows(seats={"1": "player", "2": "player"}, keys={"1": 2})
    assert ana.latest["seat"] == 1
    assert await on_the_stage(live) == {2}
    assert not page.frames
    assert {screen for screen, _ in page.panels} == {"0"}


@served_live
async def test_whoever_joined_on_one_page_keeps_their_keys_on_the_other(live, client):
    board, page = await laptop(client), await tv_page(client)
    await wait(live, 3000)
    await board.tap("roll", seat=3)
    await page.tap("roll", seat=1)
    await page.shows(seats={"1": "player", "3": "player"}, keys={"1": 1, "3": 3})
    assert await on_the_stage(live) == {1, 3}
    await wait(live, 3000)
    await page.tap("roll", seat=3)
    await board.tap("roll", seat=1)
    await page.shows(seats={})


def test_with_no_wiring_the_boards_page_plays_on_the_tv():
    async def run():
        async with live_site(NO_WIRING) as (live, client):
            board = await laptop(client)
            await board.shows(has_tv=True, lacks_screens=[*range(7)], phase="lobby")
            await wait(live, 3000)
            await board.tap("roll", seat=4)
            await board.shows(seats={"4": "player"})
            await board.tap("start")
            await until(lambda: board.latest["phase"] != "lobby")

    asyncio.run(run())


@served_live
async def test_a_lone_player_sees_their_dice_on_the_tv_though_the_board_is_open_too(live, client):
    _, page = await laptop(client), await tv_page(client)
    await choose_liars_dice(live)
    await page.tap("roll", seat=1)
    await page.shows(seats={"1": "player"})
    await start_liars_dice(live, page)
    assert (live.state.phase, await on_the_stage(live)) == ("playing", {1})


@served_live
async def test_with_a_rival_the_hand_is_on_the_board_or_else_the_game_waits(live, client):
    board, page = await laptop(client), await tv_page(client)
    await choose_liars_dice(live)
    ana = await guest(client, "Ana", 1)
    await page.tap("roll", seat=1)
    await page.shows(seats={"1": "player", "2": "player"})
    await start_liars_dice(live, page)
    await wait(live, 4000)
    assert (live.state.phase, await on_the_stage(live)) == ("playing", set())
    await until(lambda: any(die["face"] for _, panel in board.panels for die in panel["dice"]))
    states, on_change = [], live.on_change
    live.on_change = lambda: (states.append(live.state), on_change())
    await board.send("shown", is_shown=False)
    await page.shows(phase="paused")
    assert not any(state.panels[2].dice for state in states if state.phase == "paused")
    await board.send("shown", is_shown=True)
    await page.shows(phase="playing", labels={})
    await ana.socket.close()
    await page.shows(phase="paused")
    await board.send("bot", seat=1, level="easy")
    await page.shows(phase="playing")
    assert await on_the_stage(live) == set()  # Ana may come back.


@pytest.mark.parametrize("has_keys", [True, False])
def test_a_game_pauses_when_nobody_sees_the_tv_unless_all_have_phones(has_keys):
    async def run():
        async with live_site() as (live, client):
            page = await tv_page(client)
            await wait(live, 3000)
            ana = await guest(client, "Ana", 1)
            if has_keys:
                await page.tap("roll", seat=1)
                await page.shows(seats={"1": "player", "2": "player"})
                lobby = ["Leave", "Names", "Menu", "Next game"]
                await until(lambda: page.latest["labels"]["2"] == lobby)
            await page.tap("start")
            await page.shows(phase="throw")
            await until(lambda: live.shows_only_the_tv)
            await page.viewer.socket.close()  # as a hidden tab does
            await asyncio.sleep(2 * TICK_SECONDS)
            await page.shows(phase="paused" if has_keys else "throw")
            assert live.shows_only_the_tv and not ana.socket.closed

    asyncio.run(run())


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address.")
def test_nothing_listens_for_phones_until_the_laptop_asks():
    async def run():
        async with live_site(NO_WIRING, lan=False) as (_, client), ClientSession() as phone:
            front = f"http://{WIFI}:{client.port}"

            async def ask(method):
                return await (await client.request(method, "/invitations")).json()

            async def assert_closed():
                with pytest.raises(ClientConnectorError):
                    await phone.get(front)
                assert ((await ask("GET"))["url"], room.invitation) == (None, None)

            with watched_renderers() as renderers, on_network({WIFI: "wlan0"}):
                page = await tv_page(client)
                await until(lambda: renderers)
                room = renderers[0]._room
                await assert_closed()
                with socket.create_server((WIFI, client.port)):
                    assert (await ask("POST"))["problem"] == "port-taken"
                with on_network({}):
                    assert (await ask("POST"))["problem"] == "no-network"
                await assert_closed()

                url = (await ask("POST"))["url"]
                assert url.startswith(front) and url == (await ask("GET"))["url"]
                assert room.invitation.modules
                await page.shows(is_inviting=True)
                joined = await phone.post(f"{front}/join", params={"code": url[-6:]})
                ana = Page(await phone.ws_connect(f"{front}/link", params=await joined.json()))
                await ana.shows(seat=1)
                for path in ("invitations", "stage", "workbench"):
                    assert (await phone.get(f"{front}/{path}")).status == 404

                await ask("DELETE")
                await until(lambda: ana.socket.closed)
                await assert_closed()

    asyncio.run(run())


@served
async def test_only_the_laptops_own_page_sees_the_tv_or_invites(table, client):
    others = [{"Origin": "http://other.example"}, {"Host": "other.example"}]
    for headers in (REMOTE, {"Sec-Fetch-Site": "cross-site"}, *others):
        with pytest.raises(WSServerHandshakeError, match="403"):
            await client.ws_connect("/stage", headers=headers)
        for method in ("POST", "DELETE"):
            assert (await client.request(method, "/invitations", headers=headers)).status == 403
    for headers in others:
        assert (await client.get("/tv", headers=headers)).status == 403
    assert (await client.get("/tv", headers=REMOTE)).url.path == "/phone.html"

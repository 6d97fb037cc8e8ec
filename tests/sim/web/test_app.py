"""The server on loopback, with a plain WebSocket client in place of the page."""

import asyncio
import re
from base64 import b64decode

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from dicetower.room.phones.client import MAX_BURST, MAX_BYTES, MAX_UNSEEN
from dicetower_host.sim.web.clients import MAX_PAGES
from tests.sim.web.serving import close_code, served, until

ROLL = {"type": "button", "seat": 2, "button": "roll", "down": True}
SEEN = {"type": "seen"}


@served
async def test_every_file_that_the_page_names_is_served_with_its_type(table, client):
    types = {
        "html": "text/html",
        "js": "text/javascript",
        "css": "text/css",
        "svg": "image/svg+xml",
        "": "text/html",
        "tv": "text/html",
    }
    wanted = ["", "phone.html"]
    for name in wanted:
        reply = await client.get(f"/{name}")
        assert (reply.status, reply.content_type) == (200, types[name.rpartition(".")[2]]), name
        named = re.findall(r'(?:href="|src="|from "\./)([^"#/]+)"', await reply.text())
        wanted += set(named) - set(wanted)
    assert {"link.js", "speaker.js"} <= {*wanted}
    assert (await client.get("/app.py")).status == 404


@served
async def test_a_page_gets_every_screen_and_then_only_what_changes(table, client):
    page = await client.ws_connect("/link")
    assert list((await page.receive_json())["screens"]) == list("0123456")
    await asyncio.to_thread(table.paint, 3, b"\x81" * 1024)
    screens = (await page.receive_json())["screens"]
    assert list(screens) == ["3"]
    assert b64decode(screens["3"]["frame"]) == b"\x81" * 1024


@served
async def test_a_slow_page_skips_to_the_latest_state_and_delays_nobody(table, client):
    slow, quick = [await client.ws_connect("/link") for _ in range(2)]
    await quick.receive_json()
    for tone in range(1, 51):
        table.show(tone=tone)
        await quick.send_json(SEEN)
        assert (await quick.receive_json())["tone"] == tone
    await slow.send_json(SEEN)
    tones = [(await slow.receive_json())["tone"] for _ in range(MAX_UNSEEN + 1)]
    assert tones == [*range(MAX_UNSEEN), 50]


@served
async def test_a_page_that_leaves_lets_go_of_its_own_buttons_only(table, client):
    leaver, stayer = [await client.ws_connect("/link") for _ in range(2)]
    await stayer.send_json(ROLL)
    await until(lambda: table.received)
    await leaver.send_json(ROLL)
    await leaver.send_json(ROLL | {"button": "left"})
    await leaver.close()
    await until(lambda: "2 left up" in table.received)
    assert table.received == ["2 roll down", "2 left down", "2 left up"]
    await stayer.close()
    await until(lambda: "2 roll up" in table.received)


@served
async def test_a_bad_message_closes_the_connection_and_releases_its_buttons(table, client):
    for send, code in [
        (lambda page: page.send_json(ROLL | {"seat": 7}), WSCloseCode.POLICY_VIOLATION),
        (lambda page: page.send_bytes(b"{}"), WSCloseCode.POLICY_VIOLATION),
        (lambda page: page.send_str(" " * 2 * MAX_BYTES), WSCloseCode.MESSAGE_TOO_BIG),
    ]:
        table.received.clear()
        page = await client.ws_connect("/link")
        await page.send_json(ROLL)
        await send(page)
        assert await close_code(page) == code
        await until(lambda: table.received == ["2 roll down", "2 roll up"])


@served
async def test_too_many_messages_close_the_connection(table, client):
    with pytest.MonkeyPatch.context() as patch:  # or a slow sender would stay within the rate
        patch.setattr("dicetower.room.phones.client.MAX_PER_SECOND", 0)
        for message, allowed in [(ROLL, MAX_BURST), ({"type": "pause"}, MAX_BURST), (SEEN, 1)]:
            page = await client.ws_connect("/link")
            await page.receive_json()
            for _ in range(allowed + 1):
                await page.send_json(message)
            assert await close_code(page) == WSCloseCode.POLICY_VIOLATION


@served
async def test_another_sites_page_is_turned_away(table, client):
    for headers in [
        {"Origin": "http://other.example"},
        {"Origin": "http://other.example", "Host": "other.example"},
    ]:
        with pytest.raises(WSServerHandshakeError, match="403"):
            await client.ws_connect("/link", headers=headers)
    assert "frame-ancestors 'none'" in (await client.get("/")).headers["Content-Security-Policy"]


@served
async def test_only_so_many_pages_may_be_open(table, client):
    pages = [await client.ws_connect("/link") for _ in range(MAX_PAGES)]
    await pages[-1].receive_json()
    with pytest.raises(WSServerHandshakeError, match="503"):
        await client.ws_connect("/link")


@served
async def test_even_a_page_that_has_fallen_behind_hears_of_a_crash(table, client):
    page = await client.ws_connect("/link")
    for tone in range(1, MAX_UNSEEN + 1):
        await page.receive_json()
        table.show(tone=tone)
    table.show(phase="crashed")
    closing = asyncio.create_task(client.server.close())
    updates = [message.json() async for message in page]
    await closing
    assert [update["phase"] for update in updates] == ["crashed"]

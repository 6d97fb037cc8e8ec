"""Lets phones in when the laptop's page asks, and shows the code, which is the same for them all.

GET    /invitations    how things stand, with the code
POST   /invitations    listen for phones, on one address of this computer and the page's port
DELETE /invitations    stop

Each takes `?address=`. What listens then is a Pi's site, which has none of the table's routes.
With `--lan`, the page's own server is on the network from the start, and stays there.
"""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress

import segno
from aiohttp import web

from dicetower.room.core import Room
from dicetower.room.phones.addresses import lan_addresses
from dicetower.room.phones.invitation import Inviter, Way
from dicetower.room.phones.listener import serving
from dicetower.room.phones.network import Obstacle
from dicetower.room.phones.site import Site
from dicetower.room.phones.tokens import Tokens

LINK_SECONDS, LINK_POLL_SECONDS = 2, 0.02
TURN_SECONDS, LOOK_SECONDS = 0.25, 2.0


class Invitations:
    """Whether phones can reach the table, and where."""

    def __init__(self, room: Room, tokens: Tokens, lan: bool) -> None:
        self.is_open, self.can_stop = lan, not lan
        self.port = 0  # the page's, which is known once a page has come
        self.on_change: Callable[[], None] = lambda: None
        self._room, self._tokens, self._inviter = room, tokens, Inviter(room)
        self._address: str | None = None  # in the TV's code
        self._is_shown = False
        self._server, self._changing = AsyncExitStack(), asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [add("/invitations", self._answer) for add in (web.get, web.post, web.delete)]

    async def follow_network(self, _: web.Application) -> AsyncIterator[None]:
        following = asyncio.create_task(self._follow())
        yield
        following.cancel()
        await asyncio.wait([following])
        await self._server.aclose()

    async def _answer(self, request: web.Request) -> web.Response:
        self.port = port_of(request)
        problem, asked = None, request.query.get("address")
        async with self._changing:
            is_asking = request.method == "POST"
            addresses = lan_addresses() if self.is_open or is_asking else {}
            known = [each for each in (asked, self._address, *addresses) if each in addresses]
            address = next(iter(known), None)
            if not self.can_stop:
                self._address = address if is_asking else self._address
            elif request.method == "DELETE" or not address:
                await self._stop()
            elif is_asking and address != self._address:
                problem = await self._listen(address)
        if not addresses and (is_asking or self.is_open):
            problem = "no-network"
        address, url, qr = self._address if self.can_stop else address, None, None
        if address and await _is_on(self._room):
            url = Way(address, self.port, self._tokens.code).url
            qr = await asyncio.to_thread(_qr_code, url)
        self._show()
        return web.json_response(
            {"lan": self.is_open, "can_stop": self.can_stop, "problem": problem}
            | {"addresses": addresses, "address": address, "port": self.port, "url": url, "qr": qr}
        )

    async def _listen(self, address: str) -> str | None:
        """Return what is in the way, if anything."""
        await self._stop()
        try:
            listener = self._server.enter_context(socket.create_server((address, self.port)))
        except OSError as error:
            return "port-taken" if error.errno == errno.EADDRINUSE else "refused"
        site = Site(self._room, self._tokens)
        await self._server.enter_async_context(serving(site.app(), listener))
        self.is_open, self._address = True, address
        self.on_change()
        return None

    async def _stop(self) -> None:
        await self._server.aclose()
        self.is_open, self._address = False, None
        self.on_change()

    async def _follow(self) -> None:
        """A laptop that has moved to another network is not opened to it without a new ask."""
        look_due = 0.0
        while True:
            if self.is_open and self._room.clock.now() >= look_due:
                look_due = self._room.clock.now() + LOOK_SECONDS
                async with self._changing:
                    addresses = await asyncio.to_thread(lan_addresses)
                    if self._address not in addresses and self.can_stop:
                        await self._stop()
                    elif self._address not in addresses:
                        self._address = next(iter(addresses), None)
            self._show()
            await asyncio.sleep(TURN_SECONDS)

    def _show(self) -> None:
        """With no TV, the code is only in the page's dialog."""
        room, was_shown = self._room, self._is_shown
        self._is_shown = self.is_open and room.has_tv and room.table.phase != "off"
        if self._is_shown and self._address:
            self._inviter.show(Way(self._address, self.port, self._tokens.code))
        elif self._is_shown:
            self._inviter.show(Obstacle.NO_NETWORK)
        elif was_shown:
            self._inviter.hide()


def port_of(request: web.Request) -> int:
    return int(request.get_extra_info("sockname", ("", 0))[1])


async def _is_on(room: Room) -> bool:
    """The code is the evening's, which the room hears of just after the table is switched on."""
    with suppress(TimeoutError):
        async with asyncio.timeout(LINK_SECONDS):
            while room.table.phase == "off":
                await asyncio.sleep(LINK_POLL_SECONDS)
    return room.table.phase != "off"


def _qr_code(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(light="#fff", omitsize=True)

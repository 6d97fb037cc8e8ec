"""The phones' site, with more routes that only this computer may use."""

import asyncio
import time
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from dicetower.board.clock import MonotonicClock
from dicetower.files.state_files import StateFiles
from dicetower.room.channel import RateLimit
from dicetower.room.core import Room
from dicetower.room.phones import client
from dicetower.room.phones.origins import is_local
from dicetower.room.phones.page_files import file_handlers
from dicetower.room.phones.site import OTHER_SITE, PHONE_PAGE, TOO_MANY, Site
from dicetower.room.phones.tokens import Tokens
from dicetower.room.usb_pads import service as usb_pads
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.web.clients import Clients
from dicetower_host.sim.web.invitations import Invitations, port_of
from dicetower_host.sim.web.tv import Tv
from dicetower_host.sim.web.workbench_routes import workbench_routes
from dicetower_host.sim.workbench import Workbench


def make_app(
    table: LiveTable,
    workbench: Workbench,
    names: Collection[str],
    *,
    lan: bool = False,
    files: StateFiles | None = None,
    list_ports: usb_pads.ListPorts = list,
) -> web.Application:
    """Return the site for `table`. It accepts the host names in `names`, and IP addresses.

    `files` keeps the phones' key and the gamepads' lessons from one run to the next.
    `list_ports` gives the serial ports that may be USB pads.
    """
    room = Room(MonotonicClock(), files)
    tokens, tv = Tokens(room), Tv(room)
    invitations = Invitations(room, tokens, lan)
    clients = Clients(table, room, tv, invitations)
    site = Site(room, tokens, names)
    limit = RateLimit(client.MAX_PER_SECOND, client.MAX_BURST)
    static = file_handlers(Path(__file__).with_name("static"))
    pages = {"/": static.pop("index.html"), "/tv": static.pop("tv.html")}

    @web.middleware
    async def check_access(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.route.resource not in public_routes:
            _require_local_page(request, limit)
        return await handler(request)

    async def front(request: web.Request) -> web.StreamResponse:
        if not is_local(request.remote):
            raise web.HTTPFound(f"/{PHONE_PAGE}")  # That page says how to get a seat.
        return await pages[request.path](request)

    async def link(request: web.Request) -> web.StreamResponse:
        is_table = "token" not in request.query and is_local(request.remote)
        return await (clients.serve if is_table else site.link)(request)

    async def stage(request: web.Request) -> web.StreamResponse:
        invitations.port = port_of(request)
        return await tv.serve(request)

    async def take_usb_pads(_: web.Application) -> AsyncIterator[None]:
        serving = asyncio.create_task(usb_pads.serve(room, list_ports))
        yield
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving

    app = site.app(front=front, link=link)
    app.middlewares.append(check_access)
    app.cleanup_ctx.extend([clients.follow_table, invitations.follow_network, take_usb_pads])
    app.on_shutdown.extend([clients.close_all, tv.close_all])
    app.add_routes([web.get(f"/{name}", handler) for name, handler in static.items()])
    app.add_routes([web.get("/tv", front)])
    public_routes = set(app.router.resources())  # Later routes are for this computer only.
    app.add_routes([web.get("/stage", stage), *invitations.routes()])
    app.add_routes(workbench_routes(table, workbench))
    return app


def _require_local_page(request: web.Request, limit: RateLimit) -> None:
    if not is_local(request.remote):
        raise web.HTTPForbidden(text="Only the laptop may do that.\nUse the page that it opened.")
    # An image or a script on another site is fetched with no Origin.
    if request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        raise web.HTTPForbidden(text=OTHER_SITE)
    if not limit.allows(time.monotonic()):
        raise web.HTTPTooManyRequests(text=TOO_MANY)

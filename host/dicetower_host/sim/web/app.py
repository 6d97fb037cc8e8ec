"""The routes: the page's files, and its WebSocket."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web
from aiohttp.typedefs import Handler

from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.web.holds import Holds
from dicetower_host.sim.web.messages import MAX_BYTES
from dicetower_host.sim.web.origins import is_our_host, is_our_origin
from dicetower_host.sim.web.visit import Visit

MAX_PAGES = 32
HEARTBEAT_SECONDS = 10  # finds a page that vanished with a button held
CLOSING_SECONDS = 1

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def make_app(table: LiveTable, names: Collection[str]) -> web.Application:
    """Return the site for `table`. It answers to `names`, and to bare addresses."""

    @web.middleware
    async def only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not is_our_host(host, names):
            raise web.HTTPForbidden(text="Unknown host name.\nOpen the table by its IP address.")
        if not is_our_origin(request.headers.get("Origin"), host):
            raise web.HTTPForbidden(text="Another site's page may not use this table.")
        return await handler(request)

    app = web.Application(middlewares=[only_our_page])
    audience = _Audience(table)
    app.cleanup_ctx.append(audience.follow_table)
    app.on_shutdown.append(audience.send_home)
    app.router.add_get("/link", audience.admit)
    for file in files(__package__).joinpath("static").iterdir():
        if content_type := CONTENT_TYPES.get(PurePath(file.name).suffix):
            path = "/" if file.name == "index.html" else f"/{file.name}"
            app.router.add_get(path, _file_route(file.read_bytes(), content_type))
    return app


def _file_route(body: bytes, content_type: str) -> Handler:
    async def route(_: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=HEADERS)

    return route


class _Audience:
    """Every page that is open."""

    def __init__(self, table: LiveTable) -> None:
        self._table = table
        self._holds = Holds(table)
        self._visits: set[Visit] = set()
        self._wake_is_due = False

    async def admit(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._visits) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are open already.")
        socket = web.WebSocketResponse(
            max_msg_size=MAX_BYTES + 1,  # some versions of aiohttp refuse the limit itself
            heartbeat=HEARTBEAT_SECONDS,
            timeout=CLOSING_SECONDS,
            compress=False,
        )
        await socket.prepare(request)
        visit = Visit(socket, self._table, self._holds)
        self._visits.add(visit)
        try:
            await visit.run()
        finally:
            self._visits.remove(visit)
        return socket

    async def follow_table(self, _: web.Application) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def on_change() -> None:
            # On the firmware's thread. However busy the loop is, one call at most waits on it.
            if not self._wake_is_due:
                self._wake_is_due = True
                with suppress(RuntimeError):  # the loop has just closed
                    loop.call_soon_threadsafe(self._wake)

        before, self._table.on_change = self._table.on_change, on_change
        yield
        self._table.on_change = before

    async def send_home(self, _: web.Application) -> None:
        await asyncio.gather(*(visit.end() for visit in self._visits))

    def _wake(self) -> None:
        self._wake_is_due = False
        for visit in self._visits:
            visit.wake()

"""Listen on a port, and stop when asked to."""

import asyncio
import errno
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from aiohttp import web

from dicetower.errors import Problem
from dicetower_host.sim.live import LiveTable
from dicetower_host.sim.web.app import make_app
from dicetower_host.sim.web.audience import CLOSING_SECONDS
from dicetower_host.sim.workbench import Workbench

USUAL_PORT = 8642
LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGBREAK")  # the last is Windows' own


def serve(
    table: LiveTable,
    workbench: Workbench,
    *,
    port: int | None,
    lan: bool,
    on_ready: Callable[[str], None],
) -> None:
    """Serve the page until Ctrl-C or SIGTERM, and give `on_ready` its URL on this machine.

    Port None is USUAL_PORT, or any free one if that is taken. Port 0 is any free one.
    """
    names = {"localhost"}
    if lan:
        machine = socket.gethostname().lower()
        names |= {machine, f"{machine.partition('.')[0]}.local"}
    with listen(EVERY_ADDRESS if lan else LOOPBACK, port) as listener:
        asyncio.run(_run(make_app(table, workbench, names, lan=lan), listener, on_ready))


def listen(address: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(Problem):
            return listen(address, USUAL_PORT)
        port = 0
    cure = "Choose another with --port, or leave --port out to get a free one."
    if not 0 <= port <= 65535:
        raise Problem(f"There is no port {port}: they go from 0 to 65535.", cure)
    try:
        return socket.create_server((address, port))
    except PermissionError:
        raise Problem(f"This user may not listen on port {port}.", cure) from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(f"Port {port} is already in use.", cure) from None
        raise Problem(f"Cannot listen on port {port}: {error.strerror}.", cure) from None


async def _run(
    app: web.Application, listener: socket.socket, on_ready: Callable[[str], None]
) -> None:
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=CLOSING_SECONDS)
    with _on_stop_signal(lambda: loop.call_soon_threadsafe(stop.set)):
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            on_ready(f"http://{LOOPBACK}:{listener.getsockname()[1]}/")
            await stop.wait()
        finally:
            await runner.cleanup()


@contextmanager
def _on_stop_signal(act: Callable[[], object]) -> Iterator[None]:
    # Not `loop.add_signal_handler`, which Windows lacks. Only the main thread gets signals.
    names = STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ()
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, lambda *_: act()) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)

"""Where another program can plug into the simulated serial line: a pty, or a socket."""

import os
import re
import socket
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from dicetower.errors import Problem
from dicetower_host.sim.wire import Wire

_SOCKET = re.compile(r"socket://(?:127\.0\.0\.1|localhost):([0-9]{1,5})/?")
_HTTP = re.compile(rb"[A-Z]{3,8} /")
_CURE = "Give --link a new name such as /tmp/dicetower, or socket://127.0.0.1:PORT."


class Outlet(Protocol):
    address: str

    def pump(self, wire: Wire) -> None:
        """Move what bytes there are, without waiting. What nobody reads is lost."""

    def close(self) -> None: ...


def open_outlet(address: str) -> Outlet:
    found = _SOCKET.fullmatch(address.lower())
    try:
        if found and int(found[1]) <= 65535:
            return SocketOutlet(int(found[1]))
        if "://" not in address:
            return PtyOutlet(Path(address))
    except OSError as error:
        raise Problem(f"Cannot offer the link at {address}: {error.strerror}.", _CURE) from error
    raise Problem(f"The link cannot be offered at {address}.", _CURE)


class PtyOutlet:
    def __init__(self, path: Path) -> None:
        if sys.platform == "win32":
            raise Problem("Windows has no ptys.", "Use --link socket://127.0.0.1:PORT.")
        import tty

        if path.is_symlink() and not path.exists():  # left by a simulator that was killed
            path.unlink()
        self.address = str(path)
        # The far end stays open here too, so that a client may come and go.
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        os.set_blocking(self._ours, False)
        path.symlink_to(os.ttyname(self._theirs))

    def pump(self, wire: Wire) -> None:
        with suppress(OSError):
            wire.to_console.put(os.read(self._ours, wire.to_console.room))
        if data := wire.to_peer.take():
            with suppress(OSError):
                os.write(self._ours, data)

    def close(self) -> None:
        Path(self.address).unlink(missing_ok=True)
        os.close(self._ours)
        os.close(self._theirs)


class SocketOutlet:
    """The latest client has the line."""

    def __init__(self, port: int) -> None:
        self._listener = socket.create_server(("127.0.0.1", port))
        self._listener.setblocking(False)
        self._client: socket.socket | None = None
        self._has_spoken = False
        self.address = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def pump(self, wire: Wire) -> None:
        with suppress(OSError):
            client, _ = self._listener.accept()
            self._hang_up()
            client.setblocking(False)
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._client, self._has_spoken = client, False
        data = wire.to_peer.take()
        try:
            if self._client and data:
                self._client.send(data)
            if self._client and wire.to_console.room:
                self._hear(self._client.recv(wire.to_console.room), wire)
        except BlockingIOError:
            pass
        except OSError:
            self._hang_up()

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hear(self, data: bytes, wire: Wire) -> None:
        # Any web page can post to this port, with a request of ours as its body.
        if not data or (not self._has_spoken and _HTTP.match(data)):
            self._hang_up()
        else:
            self._has_spoken = True
            wire.to_console.put(data)

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

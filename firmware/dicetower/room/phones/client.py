"""One open page's WebSocket. A subclass says what its page may send, and what it is shown.

The page answers each update with `{"type": "seen"}`. One that falls behind is sent nothing more
until it answers, and then only the latest state, so no queue can grow, not even in the socket.
An update that is the same as the last is not sent, so waking a page tells it nothing.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any, Generic, TypeVar

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from dicetower.room.channel import RateLimit

MAX_BYTES = 1024  # of one message from a page, which may name a choice in any alphabet
# Twelve players at one page who each drum ten taps a second send 240 messages.
MAX_PER_SECOND = 500
MAX_BURST = 600
MAX_UNSEEN = 4  # With only one, a round trip over Wi-Fi would limit the frame rate.
CLOSING_SECONDS = 1

M = TypeVar("M")  # what the page sends
U = TypeVar("U")  # what it is sent


class BadMessage(Exception):
    """A message that our own page never sends."""


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Anything that a page sends. A subclass's `tag` is its `type`, and its fields its keys."""


class Seen(Message, frozen=True, tag="seen"):
    """The page's acknowledgement of one update."""


class Decoder(Generic[M]):
    """Reads `Seen`, and the `Message` classes in the union `kinds`."""

    def __init__(self, kinds: Any) -> None:
        self._decoder: msgspec.json.Decoder[M | Seen] = msgspec.json.Decoder(kinds | Seen)

    def decode(self, text: str) -> M | Seen:
        if len(data := text.encode(errors="replace")) > MAX_BYTES:
            raise BadMessage(f"a message may have {MAX_BYTES} bytes at most")
        try:
            return self._decoder.decode(data)
        except msgspec.DecodeError:
            raise BadMessage("not JSON of a known message") from None


async def accept(request: web.Request, heartbeat: float) -> web.WebSocketResponse:
    """Open a WebSocket. It is pinged after `heartbeat` seconds, and has half as long to answer."""
    socket = web.WebSocketResponse(
        max_msg_size=MAX_BYTES + 1,  # Some versions of aiohttp refuse the limit itself.
        heartbeat=heartbeat,
        timeout=CLOSING_SECONDS,
        compress=False,
    )
    await socket.prepare(request)
    return socket


class Client(Generic[M, U]):
    """With `beat_seconds`, an update goes at least that often, so the page can notice a silence."""

    def __init__(
        self, socket: web.WebSocketResponse, decoder: Decoder[M], beat_seconds: float | None = None
    ) -> None:
        self._socket, self._decoder, self._beat_seconds = socket, decoder, beat_seconds
        self._last_sent: U | None = None
        self._unseen = 0
        self._is_closing = False
        self._changed = asyncio.Event()

    def update(self) -> U:
        """Return all that the page should show now, as a value that can be compared."""
        raise NotImplementedError

    def encode(self, update: U, known: U | None) -> str:
        """Return the update's JSON, for a page that shows `known`, or nothing yet."""
        raise NotImplementedError

    def obey(self, message: M) -> None:
        """Act on a message, or raise `BadMessage` if this page may not send it."""
        raise NotImplementedError

    def release_buttons(self) -> None:
        """The page has gone, and will be obeyed no more."""
        raise NotImplementedError

    def wake(self) -> None:
        """Note that `update` may have changed."""
        self._changed.set()

    async def run(self) -> None:
        """Serve the page until it leaves, or breaks the protocol."""
        sender = asyncio.create_task(self._send_updates())
        try:
            try:
                await self._receive()
            finally:
                sender.cancel()
                self.stop_obeying()
        except BadMessage as reason:
            await self._socket.close(
                code=WSCloseCode.POLICY_VIOLATION, message=str(reason).encode()
            )

    def stop_obeying(self) -> None:
        if not self._is_closing:
            self._is_closing = True
            self.release_buttons()

    async def close(self, code: int = WSCloseCode.GOING_AWAY) -> None:
        self.stop_obeying()  # This is first: a sleeping page closes slowly.
        if code == WSCloseCode.GOING_AWAY:  # Even a page that is behind must hear of a crash.
            with suppress(ConnectionError):
                await self._send_latest()
        await self._socket.close(code=code)

    async def _receive(self) -> None:
        limit = RateLimit(MAX_PER_SECOND, MAX_BURST)
        async for received in self._socket:
            if received.type is not WSMsgType.TEXT:
                raise BadMessage("not text")
            message = self._decoder.decode(received.data)
            if isinstance(message, Seen):  # These have no limit, since the server sets their pace.
                if not self._unseen:
                    raise BadMessage("there was no update to see")
                self._unseen -= 1
                self.wake()
            elif not limit.allows(time.monotonic()):
                raise BadMessage(f"more than {MAX_PER_SECOND} messages a second")
            elif not self._is_closing:
                self.obey(message)

    async def _send_updates(self) -> None:
        loop = asyncio.get_running_loop()
        beat_due: float | None = None
        with suppress(ConnectionError):  # `_receive` handles the disconnection.
            while True:
                self._changed.clear()
                if self._unseen >= MAX_UNSEEN:
                    await self._changed.wait()
                    continue
                is_due = beat_due is not None and loop.time() >= beat_due
                if await self._send_latest(is_due) and self._beat_seconds:
                    beat_due = loop.time() + self._beat_seconds
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat_due):
                        await self._changed.wait()

    async def _send_latest(self, even_if_same: bool = False) -> bool:
        update = self.update()
        if update == self._last_sent and not even_if_same:
            return False
        text, self._last_sent = self.encode(update, self._last_sent), update
        self._unseen += 1
        await self._socket.send_str(text)
        return True

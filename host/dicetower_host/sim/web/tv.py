"""The room's TV, for the pages that show it. There is none while no page does.

`/stage` is a WebSocket. The server sends JSON, in which bytes are base64:

    palette   red, green and blue for each index, in the first update only
    boxes     [x, y, width, height, indexes], for wherever the picture has changed
    sound     the next samples, in 16-bit stereo at 48 kHz; none in a silence

Besides `seen`, the page sends `{"type": "listening"}` once its browser lets it make a sound. Only
the page that said so last is sent the sound, so two tabs make no echo.
"""

import asyncio
import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import web

from dicetower.kit.stage.colours import PALETTE
from dicetower.kit.stage.things import HEIGHT, WIDTH, Box
from dicetower.room.core import Room
from dicetower.room.phones.client import Client, Decoder, Message, accept
from dicetower.room.sound.mixer import CHUNK_BLOCKS, Mixer
from dicetower.room.sound.synthesis import BLOCK_MS
from dicetower.room.tv.renderer import Renderer

FRAMES_PER_SECOND = 60
MAX_VIEWERS = 8
MOST_BOXES = 64  # A page that is further behind than this is sent the whole picture.
MOST_CHUNKS = 8  # of sound. One that is further behind than this misses the oldest.
CHUNK_SECONDS = CHUNK_BLOCKS * BLOCK_MS / 1000
HEARTBEAT_SECONDS = 10
_WHOLE = Box(0, 0, WIDTH, HEIGHT)


class Listening(Message, frozen=True, tag="listening"):
    """This page can play the sound."""


DECODER = Decoder[Listening](Listening)


class Tv:
    """One renderer draws for all the pages, and one mixer plays."""

    def __init__(self, room: Room) -> None:
        self.on_change: Callable[[], None] = lambda: None  # `is_heard` may be different
        self._room = room
        self._viewers: list[_Viewer] = []
        self._listeners: list[_Viewer] = []
        self._showing: tuple[Renderer, asyncio.Task[None]] | None = None
        self._playing: asyncio.Task[None] | None = None

    @property
    def is_heard(self) -> bool:
        return bool(self._listeners)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._viewers) >= MAX_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"{MAX_VIEWERS} pages show the TV already.")
        socket = await accept(request, HEARTBEAT_SECONDS)
        if not self._showing:
            renderer = Renderer(self._room, FRAMES_PER_SECOND)
            self._showing = renderer, asyncio.create_task(self._draw(renderer))
            self._room.set_has_tv(True)
        viewer = _Viewer(socket, self._showing[0], self._listen)
        self._viewers.append(viewer)
        try:
            await viewer.run()
        finally:
            self._leave(viewer)
        return socket

    async def close_all(self, _: web.Application) -> None:
        await asyncio.gather(*(viewer.close() for viewer in self._viewers))

    def _listen(self, viewer: "_Viewer") -> None:
        self._listeners = [*(each for each in self._listeners if each is not viewer), viewer]
        self._playing = self._playing or asyncio.create_task(self._play())
        self.on_change()

    def _leave(self, viewer: "_Viewer") -> None:
        self._viewers.remove(viewer)
        self._listeners = [each for each in self._listeners if each is not viewer]
        if self._playing and not self._listeners:
            self._playing.cancel()
            self._playing = None
        if self._showing and not self._viewers:
            (renderer, drawing), self._showing = self._showing, None
            drawing.cancel()
            self._room.unwatch(renderer)
            self._room.set_has_tv(False)
        self.on_change()

    async def _draw(self, renderer: Renderer) -> None:
        changed, clock = asyncio.Event(), self._room.clock
        renderer.on_change = changed.set
        while True:
            changed.clear()
            if clock.now() >= renderer.next_due and (boxes := renderer.draw()):
                for viewer in self._viewers:
                    viewer.repaint(boxes)
            wait = renderer.next_due - clock.now()
            with suppress(TimeoutError):
                async with asyncio.timeout(None if wait == math.inf else wait):
                    await changed.wait()
            await asyncio.sleep(0)  # The pages get their turn, however long a frame takes.

    async def _play(self) -> None:
        mixer, clock = Mixer(), self._room.clock
        self._room.watch(mixer)
        try:
            due = clock.now()
            while True:
                while mixer.is_making and clock.now() < due + CHUNK_SECONDS / 2:
                    mixer.make_a_little()
                is_silent, chunk = mixer.is_silent, mixer.read()
                if not is_silent:
                    self._listeners[-1].play(chunk)
                due = max(due + CHUNK_SECONDS, clock.now() - MOST_CHUNKS * CHUNK_SECONDS)
                await asyncio.sleep(due - clock.now())
        finally:
            self._room.unwatch(mixer)


class _Viewer(Client[Listening, int]):
    """Its update is only a count. What is sent is whatever the page lacks by then."""

    def __init__(
        self, socket: web.WebSocketResponse, renderer: Renderer, listen: Callable[["_Viewer"], None]
    ) -> None:
        super().__init__(socket, DECODER)
        self._renderer, self._listen = renderer, listen
        self._boxes, self._changes = {_WHOLE}, 0
        self._chunks: deque[bytes] = deque(maxlen=MOST_CHUNKS)

    def repaint(self, boxes: list[Box]) -> None:
        self._boxes.update(boxes)
        area = sum(box.width * box.height for box in self._boxes)
        if len(self._boxes) > MOST_BOXES or area > WIDTH * HEIGHT:
            self._boxes = {_WHOLE}
        self._changes += 1
        self.wake()

    def play(self, chunk: bytes) -> None:
        self._chunks.append(chunk)
        self._changes += 1
        self.wake()

    def update(self) -> int:
        return self._changes

    def encode(self, update: int, known: int | None) -> str:
        picture, boxes, self._boxes = self._renderer.picture, self._boxes, set()
        pixels = [
            (x, y, w, h, picture.crop((x, y, x + w, y + h)).tobytes()) for x, y, w, h in boxes
        ]
        palette = bytes(PALETTE) if known is None else None
        sound = b"".join(self._chunks)
        self._chunks.clear()
        return msgspec.json.encode({"palette": palette, "boxes": pixels, "sound": sound}).decode()

    def obey(self, message: Listening) -> None:
        self._listen(self)

    def release_buttons(self) -> None:
        """It has none: a page's presses go by `/link`."""

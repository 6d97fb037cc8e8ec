"""The phones that are connected, each as one of the room's pads."""

import asyncio
from collections.abc import AsyncIterator, Callable

from aiohttp import web

from dicetower.console.inputs import PadId, is_phone
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.tunes import OneVoice, Tune, is_background, melody
from dicetower.room.core import Room, Watcher
from dicetower.room.phones.client import accept
from dicetower.room.phones.messages import REPLACED
from dicetower.room.phones.phone import Phone

MAX_PHONES = 24  # that are connected, before a newcomer is refused
MAX_KEPT = 48  # with those that are away, so that the room has space for them all to come back
HEARTBEAT_SECONDS = 2.0  # A phone that is silent for 3 s has gone.


class Phones(Watcher):
    """Serves one connection for each pad, and plays them the room's tunes a note at a time."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._phones: dict[PadId, Phone] = {}
        self._voice, self._tone = OneVoice(), 0.0
        self._next_note: asyncio.TimerHandle | None = None

    def has_space_for(self, pad: PadId) -> bool:
        """There is always space for a phone whose seat or place in the queue is being kept."""
        known = {state.pad for state in self._room.table.pads if is_phone(state.pad)}
        known |= self._phones.keys()
        return pad in known or (len(self._phones) < MAX_PHONES and len(known) < MAX_KEPT)

    async def serve(
        self, request: web.Request, pad: PadId, newer_token: Callable[[], str | None]
    ) -> web.WebSocketResponse:
        if not self.has_space_for(pad):
            raise web.HTTPServiceUnavailable(text=f"{MAX_PHONES} phones are here already.")
        socket = await accept(request, HEARTBEAT_SECONDS)
        # The newest connection wins, so that a phone that slept is not locked out by its old one.
        if older := self._phones.get(pad):
            older.stop_obeying()
        language = next((code for code in LANGUAGES if code == request.query.get("language")), None)
        phone = Phone(socket, self._room, pad, language, lambda: self._tone, newer_token)
        self._phones[pad] = phone
        try:
            phone.arrive()
            await asyncio.gather(*([older.close(REPLACED)] if older else []), phone.run())
        finally:
            if self._phones.get(pad) is phone:
                del self._phones[pad]
                self._room.go(pad)
        return socket

    async def follow_room(self, _: web.Application) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._room.watch(self)
        yield
        self._room.unwatch(self)

    async def close_all(self) -> None:
        await asyncio.gather(*(phone.close() for phone in self._phones.values()))

    def changed(self) -> None:
        for phone in self._phones.values():
            phone.arrive()
            phone.wake()

    def frame_changed(self, screen: int) -> None:
        for phone in self._phones.values():
            if phone.screen() == screen:
                phone.wake()

    def secret_changed(self, pad: PadId) -> None:
        if phone := self._phones.get(pad):
            phone.wake()

    panel_changed = secret_changed

    def play(self, tune: Tune) -> None:
        """Each note is a message to every phone, which is too dear for a background tune."""
        if not is_background(tune) and self._voice.takes(tune, self._room.clock.now()):
            self._sound(melody(tune))

    def _sound(self, tune: Tune) -> None:
        if self._next_note:
            self._next_note.cancel()
        self._tone = tune[0].hertz if tune else 0
        if tune:
            self._next_note = self._loop.call_later(tune[0].ms / 1000, self._sound, tune[1:])
        self.changed()

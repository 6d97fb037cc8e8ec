"""The open pages that show the whole table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import web

from dicetower.console.commands import AnswerClaim, Choose, NameSeat, Pause, Prefer, SeatBot
from dicetower.console.inputs import START, PadId, Switch, is_phone, is_usb_pad, wired_pad
from dicetower.console.saved import Choice
from dicetower.console.snapshot import PERSON
from dicetower.kit.drawing.language import LANGUAGES
from dicetower.kit.seats import BUTTONS, TOWER, Press
from dicetower.room import protocol
from dicetower.room.console_link import stay_linked
from dicetower.room.core import Room, Watcher
from dicetower.room.phones.client import Client, accept
from dicetower.wiring.sockets import SOCKETS, WIRED_SCREENS
from dicetower_host.sim.live import CRASHED, LiveTable, TableState
from dicetower_host.sim.web import messages
from dicetower_host.sim.web.buttons import KEY_GROUPS, Buttons
from dicetower_host.sim.web.gamepads import BrowserGamepads
from dicetower_host.sim.web.invitations import Invitations
from dicetower_host.sim.web.messages import Asked, Device, Request, Screen, Update
from dicetower_host.sim.web.tv import Tv

MAX_PAGES = 32  # Phones do not count towards this.
HEARTBEAT_SECONDS = 10  # Pings detect a page that disconnected with a button held.
TICK_SECONDS = 0.25


class Clients(Watcher):
    """All the connected pages. It wakes each one when the table or the room changes."""

    def __init__(self, table: LiveTable, room: Room, tv: Tv, invitations: Invitations) -> None:
        self.table, self.room, self.tv, self.invitations = table, room, tv, invitations
        self.buttons, self.gamepads = Buttons(table, room), BrowserGamepads(room)
        tv.on_change = invitations.on_change = self.changed
        room.watch(self)
        self._pages: set[_TablePage] = set()
        self._is_refresh_scheduled = False

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._pages) >= MAX_PAGES:
            raise web.HTTPServiceUnavailable(text=f"{MAX_PAGES} pages are open already.")
        if (language := request.query.get("language")) in LANGUAGES:
            await asyncio.wrap_future(self.table.suggest_language(language))
        socket = await accept(request, HEARTBEAT_SECONDS)
        page = _TablePage(socket, self, is_tv=request.query.get("page") == "tv")
        self._pages.add(page)
        try:
            await page.run()
        finally:
            self._pages.remove(page)
        return socket

    async def follow_table(self, _: web.Application) -> AsyncIterator[None]:
        """Keep the room connected to the table's port, as on a Pi, and the pages up to date."""
        loop = asyncio.get_running_loop()

        def on_change() -> None:
            # This runs on the firmware's thread, and queues at most one call on the event loop.
            if not self._is_refresh_scheduled:
                self._is_refresh_scheduled = True
                with suppress(RuntimeError):  # The event loop has just closed.
                    loop.call_soon_threadsafe(self._refresh)

        previous, self.table.on_change = self.table.on_change, on_change
        self._refresh()
        linking = asyncio.create_task(stay_linked(self.room, self.table.connect_room))
        ticking = asyncio.create_task(self._tick())
        yield
        self.table.on_change = previous
        for task in (linking, ticking):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def close_all(self, _: web.Application) -> None:
        await asyncio.gather(*(page.close() for page in self._pages))

    def changed(self) -> None:
        for page in self._pages:
            page.wake()

    def _refresh(self) -> None:
        self._is_refresh_scheduled = False
        self.changed()
        if self.table.state.phase == CRASHED:  # The firmware can no longer tell the phones.
            self.room.receive(protocol.State(self.room.table._replace(phase=CRASHED)))

    async def _tick(self) -> None:
        was_drawn = False
        while True:
            await asyncio.sleep(TICK_SECONDS)
            self.gamepads.tick()
            self.buttons.tick(has_page=bool(self._pages))
            shows_board = any(page.is_shown and not page.is_tv for page in self._pages)
            # A hidden tab draws no TV, but it is no place for a secret hand either.
            has_tv = self.room.has_tv or any(page.is_tv for page in self._pages)
            self.table.shows_only_the_tv = has_tv and not shows_board
            if was_drawn and not (self.room.has_tv or shows_board) and self._needs_a_page():
                self.table.tell(Pause())
            was_drawn = self.room.has_tv

    def _needs_a_page(self) -> bool:
        """Return whether anyone plays who has no screen but this computer's."""
        pads = [seat.pad for seat in self.room.table.seats if seat.occupant == PERSON]
        return any(not (pad and (is_phone(pad) or is_usb_pad(pad))) for pad in pads)


class _TablePage(Client[Request, Update]):
    def __init__(self, socket: web.WebSocketResponse, clients: Clients, is_tv: bool) -> None:
        super().__init__(socket, messages.DECODER)
        self.is_tv, self.is_shown = is_tv, True
        self._table, self._room, self._clients = clients.table, clients.room, clients
        self._buttons, self._gamepads = clients.buttons, clients.gamepads

    def update(self) -> Update:
        state = self._table.state
        console = state.console
        seats = dict(enumerate(console.seats, 1))
        hardware, invitations = self._table.hardware, self._clients.invitations
        fitted = hardware.screens_present
        glass, panels = ((), state.panels[:1]) if self.is_tv else (state.glass, state.panels)
        return Update(
            phase=state.phase,
            language=console.language,
            tone=0 if self.is_tv or self._clients.tv.is_heard else state.tone,
            has_sound=state.has_sound,
            screens={screen: Screen(*each) for screen, each in enumerate(glass)},
            panels=dict(enumerate(panels)),
            rules=state.rules,
            seats=console.seated,
            names={n: seat.name for n, seat in seats.items()},
            devices={n: self._device(seat.pad) for n, seat in seats.items() if seat.pad},
            spelling=tuple(n for n in console.spelling if n in seats and not seats[n].pad),
            last_rivals=state.last_rivals,
            hides_presses=console.hides_presses,
            asked=Asked(*console.asked) if console.asked else None,
            keys=self._buttons.seats_by_group(),
            labels=_labels(state) if self.is_tv else {},
            lacks_screens=tuple(screen for screen in WIRED_SCREENS if screen not in fitted),
            most_seats=console.most_seats,
            has_tv=len(seats) > len(SOCKETS) or not fitted >= {TOWER, *hardware.seats},
            is_inviting=invitations.is_open,
            can_stop_inviting=invitations.can_stop,
        )

    def encode(self, update: Update, known: Update | None) -> str:
        return messages.encode(update, known)

    def obey(self, message: Request) -> None:
        match message:
            case messages.Button(seat, button, is_down):
                self._move(Press(seat, button), is_down)
            case messages.Start(is_down):
                self._move(START, is_down)
            case messages.Name(seat, name, is_draft):
                self._table.tell(NameSeat(seat, name, is_draft))
            case messages.Bot(seat, level):
                self._table.tell(SeatBot(seat, level))
            case messages.Choose(seat, group, words):
                language = self._table.state.console.language
                self._table.tell(Choose(wired_pad(seat), group, words, language))
            case messages.Language(language):
                self._table.tell(Prefer(Choice("language", language)))
            case messages.Sound(is_on):
                self._table.tell(Prefer(Choice("sound", is_on)))
            case messages.Pause():
                self._table.tell(Pause())
            case messages.Shown(is_shown):
                self.is_shown = is_shown
            case messages.Answer(person, is_true):
                self._table.tell(AnswerClaim(None, person, is_true))
            case _:
                self._gamepads.take(self, message)
                self.wake()  # A gamepad may have a new number.

    def release_buttons(self) -> None:
        self._buttons.release(self)
        self._gamepads.lose(self)

    def _move(self, key: Switch, is_down: bool) -> None:
        if is_down:
            self._buttons.press(self, key, self.is_tv)
        else:
            self._buttons.release(self, key)

    def _device(self, pad: PadId) -> Device:
        if pad in KEY_GROUPS:
            return Device("keys", pad not in self._room.pads, None)
        return Device(
            "phone" if is_phone(pad) else "usb" if is_usb_pad(pad) else "gamepad",
            pad not in self._room.pads,
            self._gamepads.number_of(pad),
        )


def _labels(state: TableState) -> dict[int, list[str]]:
    """Return what each seat's buttons do. While a game runs, that may be a secret."""
    if state.console.is_in_game and state.phase != "paused":
        return {}
    return {
        seat: [label.words if (label := getattr(panel, button)) else "" for button in BUTTONS]
        for seat, panel in enumerate(state.panels[1:], 1)
    }

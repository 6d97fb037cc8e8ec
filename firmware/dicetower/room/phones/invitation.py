"""Puts the phones' QR code on the TV, and on the tower by turns with the tower's own screen."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import segno
from segno.helpers import make_wifi_data

from dicetower.console.inputs import is_phone
from dicetower.kit.drawing.canvas import draw
from dicetower.kit.drawing.language import translator
from dicetower.kit.seats import TOWER, Seat
from dicetower.kit.views import View
from dicetower.room.core import Invitation, Room
from dicetower.room.phones.hotspot import Hotspot
from dicetower.room.phones.network import Obstacle
from dicetower.room.phones.screens import Modules, NoCode, PlayCode, WifiCode, explain

OWN_SECONDS = 4  # The tower's own screen comes first after each change of players.
CODE_SECONDS = 10


class Way(NamedTuple):
    """The way in: where the server is, the table's code, and any hotspot to join first."""

    address: str
    port: int
    code: str
    hotspot: Hotspot | None = None
    warning: Obstacle | None = None

    @property
    def url(self) -> str:
        """Some cameras do not open a link that begins in capitals."""
        return f"http://{self.address}:{self.port}/{self.code}"


class Inviter:
    """Call `show` a few times a second."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._seated: Mapping[Seat, str] = room.table.seated
        self._began = room.clock.now() - OWN_SECONDS

    def show(self, way: Way | Obstacle) -> None:
        room, now = self._room, self._room.clock.now()
        invitations, frames = _pictures(way, room.table.language)
        if room.table.seated != self._seated:
            self._seated, self._began = room.table.seated, now
        into = (now - self._began) % (OWN_SECONDS + CODE_SECONDS * len(frames)) - OWN_SECONDS
        is_shown = into >= 0 and self._is_wanted()
        room.overlay(TOWER, frames[int(into // CODE_SECONDS)] if is_shown else None)
        invitation = invitations[int(now // CODE_SECONDS) % len(invitations)]
        if invitation != room.invitation:
            room.invite(invitation)

    def hide(self) -> None:
        self._room.overlay(TOWER, None)
        self._room.invite(None)

    def _is_wanted(self) -> bool:
        """Besides a new guest, a player whose browser has forgotten its token needs the code."""
        room, table = self._room, self._room.table
        is_missing = any(
            is_phone(state.pad) and state.is_joined and state.pad not in room.pads
            for state in table.pads
        )
        return table.phase == "lobby" or (table.phase == "paused" and is_missing)


def tower_views(way: Way | Obstacle) -> list[View]:
    if isinstance(way, Obstacle):
        return [NoCode(way)]
    first, second, rest = way.address.split(".", 2)
    address = (f"{first}.{second}.", rest, f":{way.port}/", way.code)
    if not way.hotspot:
        return [PlayCode(_url_modules(way.url), address)]
    wifi = WifiCode(_wifi_modules(way.hotspot))
    codes = [wifi, PlayCode(_url_modules(way.url), address, is_second=True)]
    return [*codes, NoCode(way.warning)] if way.warning else codes


@lru_cache(maxsize=1)
def _pictures(way: Way | Obstacle, language: str) -> tuple[list[Invitation], list[bytes]]:
    """Return what the TV shows in turn, and what the tower does."""
    _ = translator(language)
    frames = [draw(view, language) for view in tower_views(way)]
    if isinstance(way, Obstacle):
        return [Invitation((), (_("Phones"), explain(way, _)))], frames
    page, address = _url_modules(way.url), (f"{way.address}:{way.port}", f"/{way.code}")
    if not way.hotspot:
        return [Invitation(page, (_("Scan to play"), *address))], frames
    # A phone with mobile data offers to leave a Wi-Fi that has no internet.
    hint, warning = _("No internet? Stay on it"), explain(way.warning, _) if way.warning else ""
    first = ("1. " + _("Join the Wi-Fi"), *way.hotspot, hint)
    second = ("2. " + _("Scan to play"), *address, hint)
    wifi = _wifi_modules(way.hotspot)
    return [Invitation(wifi, first, warning), Invitation(page, second, warning)], frames


def _wifi_modules(hotspot: Hotspot) -> Modules:
    return _modules(make_wifi_data(hotspot.name, hotspot.password, "WPA"))


def _url_modules(url: str) -> Modules:
    """A segment with no small letters takes less room, so that each module can have four pixels."""
    scheme, colon, rest = url.partition(":")
    return _modules(scheme, colon + rest)


def _modules(*segments: str) -> Modules:
    code = segno.make_qr(segments)  # type: ignore[arg-type]  # Its hints leave out segments.
    return tuple(map(bytes, code.matrix))


def samples() -> dict[str, View]:
    house = Way("192.168.100.200", 8642, "KQMXWP")
    wifi, second = tower_views(house._replace(hotspot=Hotspot("Dicetower-0421", "mw7k2qxe9hdn")))
    return {
        "phones-code": tower_views(house)[0],
        "phones-code-wifi": wifi,
        "phones-code-second": second,
        **{f"phones-{each}".replace("_", "-"): NoCode(each) for each in Obstacle},
    }

"""What a peer can ask of the console. Each method's signature is its parameters on the link."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any
from zlib import crc32

from dicetower import __version__
from dicetower.board.board import Board
from dicetower.board.switches import SWITCH_BITS, pressed_in, seats_in
from dicetower.console.commands import GoToLobby, RunSelfTest, Sandbox, StartTestGame, Tap
from dicetower.console.inputs import START, Switch, switch_name
from dicetower.console.randomness import RandomStreams
from dicetower.console.snapshot import PERSON
from dicetower.console.views import Prompt, Shelf
from dicetower.kit.catalogue import main_game
from dicetower.kit.checks import Json
from dicetower.kit.drawing.picture import Sprite as OneBitSprite
from dicetower.kit.panels import plain_text
from dicetower.kit.seats import TOWER, USUAL_SEATS, Button, Press, Seat
from dicetower.kit.stage import Sprite
from dicetower.link.codec import PROTOCOL, Code, RpcError, invalid
from dicetower.runtime.loop import Loop
from dicetower.runtime.stats import Stats
from dicetower.settings.settings import Settings
from dicetower.wiring.panels import PAGES, WIDTH, ScreenBus

PEER_TIMEOUT_SECONDS = 30
SANDBOX_TIMEOUT_SECONDS = 300  # A test may listen for a long time without a call.
NAMES = (
    "hello", "state", "press", "frame", "selftest", "stats", "new_game",
    "advance", "events", "lobby", "wiring", "settings", "sandbox",
)  # fmt: skip


class Methods:
    """The link's methods, acting on the loop and the board."""

    def __init__(self, loop: Loop, board: Board, stats: Stats, settings: Settings) -> None:
        self._settings = settings
        self.subscribed = False
        self.bad_lines = 0
        self._board = board
        self._stats = stats
        self._loop = loop
        self._began = self._called_at = board.clock.now()

    def call(self, name: str, params: dict[str, Any] | list[Any], now: float) -> Json:
        from dicetower.link.params import read_params  # The lobby need not wait for msgspec.

        if name not in NAMES:
            raise RpcError(Code.METHOD_NOT_FOUND, f"The methods are {', '.join(NAMES)}.")
        self._called_at = now
        method: Callable[..., Json] = getattr(self, name)
        names = method.__code__.co_varnames[1 : method.__code__.co_argcount]
        return method(**read_params(names, len(names) - len(method.__defaults__ or ()), params))

    def count_bad_line(self) -> None:
        self.bad_lines += 1

    def check_timeout(self, now: float) -> None:
        """Return to the lobby if a peer has gone, leaving the clock held or a self-test on."""
        loop = self._loop
        is_waiting = loop.game_clock.is_held or loop.console.phase == "selftest"
        if is_waiting and now - self._called_at > PEER_TIMEOUT_SECONDS:
            self.lobby()
        if now - self._called_at > SANDBOX_TIMEOUT_SECONDS and loop.console.is_sandboxed:
            self.sandbox(on=False)

    def hello(self) -> Json:
        board = self._board
        return {
            "product": "Dicetower",
            "version": __version__,
            "protocol": PROTOCOL,
            "board": board.platform.model,
            "serial": board.platform.serial_number,
            "uptime": round(board.clock.now() - self._began, 3),
            "language": self._loop.console.options.language,
            "spi_hz": board.config.spi_hz,
            "settle_microseconds": board.config.settle_microseconds,
            "wiring": board.config.wiring,
        }

    def wiring(self) -> Json:
        config = self._board.config
        return {
            "seats": config.seats,
            "switches": [
                {"switch": switch_name(switch), "gpio": contact.gpio}
                for switch, contact in config.contacts.items()
            ],
            "spi": list(config.panels_on(ScreenBus.SPI)),
            "i2c": [
                {
                    "screen": screen,
                    "bus": panel.i2c_bus,
                    "address": panel.i2c_address,
                    "hertz": config.speed_of(panel.i2c_bus),
                }
                for screen, panel in config.panels_on(ScreenBus.I2C).items()
            ],
            "buzzer": config.buzzer_gpio,
        }

    def settings(self) -> Json:
        in_force = replace(self._settings, options=self._loop.console.own_options)
        return {"changed": in_force.changed()}

    def state(self, screens: Sequence[int] | None = None) -> Json:
        console, painter = self._loop.console, self._loop.painter
        controls, screens = console.controls, range(console.screens) if screens is None else screens
        return {
            "phase": console.phase,
            "pads": sorted(controls.pads),
            "held": _names([*sorted(controls.held), *([START] if controls.start else [])]),
            "painted": painter.is_up_to_date,
            "crcs": [crc32(frame) for frame in painter.frames[: console.screens]],
            "views": {screen: _to_json(console.view(screen)) for screen in screens},
            "text": {each: plain_text(console.panel(each, console.wording)) for each in screens},
        }

    def press(self, button: str, seat: Seat | None = None) -> Json:
        if (button == "start") != (seat is None):
            raise invalid("Give a seat for a pad's button, and none for start.")
        self._check_seat(seat or TOWER, self._loop.console.snapshot.most_seats)
        self._loop.step(Tap(Press(seat, Button(button)) if seat else START))
        return self._phase()

    def frame(self, screen: int, page: int = 0, pages: int = PAGES) -> Json:
        self._check_seat(screen)
        whole = self._loop.painter.frames[screen]
        part = whole[page * WIDTH : (page + pages) * WIDTH]
        return {"crc": crc32(whole), "page": page, "data": b64encode(part).decode()}

    def selftest(
        self,
        show: Sequence[tuple[Sequence[int], Prompt]] | None = None,
        beeps: int = 0,
        bounce: bool = False,
    ) -> Json:
        loop, board = self._loop, self._board
        if show is not None or beeps:
            loop.game_clock.release()
            if loop.console.phase != "selftest":
                board.reset_screens()  # An old glitch must not be taken for a fault.
                board.buttons.time_chatter(True)
            prompts = {screen: prompt for screens, prompt in show or () for screen in screens}
            loop.step(RunSelfTest(None if show is None else prompts, beeps))
        probe, supply = board.switches.probe(), board.supply.read(board.clock.now())
        start = [START] if probe.forward & SWITCH_BITS[START] else []
        found: Json = {
            "pads": seats_in(probe.pads),
            "slow": seats_in(probe.slow),
            "forward": _names([*pressed_in(probe.forward), *start]),
            "backward": _names(pressed_in(probe.backward)),
            "presses": _names(loop.console.answers),
            "supply": supply and supply._asdict(),
        }
        if board.i2c_displays:
            found["silent"] = board.i2c_displays.silent
        if bounce:
            bursts = board.buttons.bursts()
            found["bounce_ms"] = dict(zip(_names(bursts), bursts.values(), strict=True))
        return found

    def stats(self, reset: bool = False) -> Json:
        figures = {**self._stats.figures(), "bad_lines": self.bad_lines}
        if reset:
            self._stats.reset()
            self.bad_lines = 0
        return figures

    def new_game(
        self,
        seats: Sequence[Seat],
        seed: int | None = None,
        length: str | None = None,
        bots: Sequence[str] = (),
        hold: bool = False,
        pace: str = "relaxed",
        game: str | None = None,
    ) -> Json:
        games = {each.id: each for each in self._loop.console.games if not each.is_open}
        if not (chosen := games.get(game or main_game(self._loop.console.games).id)):
            raise invalid(f"game is one of {', '.join(games)}.")
        least, most = chosen.least_players, chosen.most_players
        if not least <= len(set(seats)) == len(seats) <= most or len(bots) > len(seats):
            raise invalid(f"Give {least} to {most} different seats, and no more bots than seats.")
        levels = [*[PERSON] * (len(seats) - len(bots)), *bots]
        seated = dict(zip(seats, levels, strict=True))
        settings = {key: value for key, value in (("length", length), ("pace", pace)) if value}
        command = StartTestGame(seated, settings, RandomStreams.from_seed(seed), chosen.id)
        if max(seats) > (last := max(most, len(USUAL_SEATS))):
            raise invalid(f"This game has the seats 1 to {last}.")
        if length and not any(setting.name == "length" for setting in chosen.settings):
            raise invalid("This game has no length.")
        if obstacle := self._loop.console.obstacle(command):
            why = obstacle.message.format(**dict(obstacle.values))
            raise RpcError(Code.NOT_NOW, f"{why}. Give more of its seats to bots.")
        self.lobby()
        self._loop.game_clock.hold()
        self._loop.step(command)
        return self.advance(0, hold)

    def advance(self, ms: int, hold: bool = True) -> Json:
        clock = self._loop.game_clock
        if not clock.is_held:
            raise RpcError(Code.NOT_NOW, "The clock is running. Begin a new_game with hold.")
        clock.advance(ms)
        self._loop.step()
        if not hold:
            clock.release()
        return self._phase()

    def events(self, on: bool = True) -> Json:
        self.subscribed = on
        return {"on": on}

    def lobby(self, empty: bool = False) -> Json:
        self._loop.game_clock.release()
        self._board.buttons.time_chatter(False)
        self._loop.step(GoToLobby(empty))
        return self._phase()

    def sandbox(self, on: bool = True) -> Json:
        self.lobby()
        self._loop.step(Sandbox(on))
        return self._phase()

    def _check_seat(self, seat: int, once_grown: int = 0) -> None:
        if seat > (last := max(self._loop.console.screens - 1, once_grown)):
            raise invalid(f"This table has the seats 1 to {last}.")

    def _phase(self) -> Json:
        return {"phase": self._loop.console.phase}


def _names(switches: Iterable[Switch]) -> list[str]:
    return list(map(switch_name, switches))


def _to_json(value: Any) -> Any:
    """Return a view, or a part of one, as JSON holds it. Art is left out."""
    if isinstance(value, Sprite | OneBitSprite):
        return None
    if isinstance(value, Shelf):  # Every pad's view has it, and the wire is slow.
        value = value.chosen
    if is_dataclass(value):
        parts = {field.name: _to_json(getattr(value, field.name)) for field in fields(value)}
        return {"view": type(value).__name__, **parts}
    if hasattr(value, "_asdict"):
        return {name: _to_json(part) for name, part in value._asdict().items()}
    return list(map(_to_json, value)) if isinstance(value, tuple) else value

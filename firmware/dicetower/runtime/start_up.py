"""Power-on: puts the firmware together on a platform, real or simulated."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from dicetower.board.board import Board, Platform
from dicetower.board.interfaces import Devices
from dicetower.console.console import Console
from dicetower.console.pads import Fittings
from dicetower.console.randomness import RandomStreams
from dicetower.console.views import Export, Notice, NoticeKind
from dicetower.kit import catalogue
from dicetower.kit.seats import TOWER
from dicetower.link.server import Server
from dicetower.runtime.art_loader import ArtLoader
from dicetower.runtime.exporter import Exporter
from dicetower.runtime.game_clock import GameClock
from dicetower.runtime.late_screens import LateScreens
from dicetower.runtime.link_methods import Methods
from dicetower.runtime.loop import IdleTask, Listener, Loop
from dicetower.runtime.painter import Painter
from dicetower.runtime.recovery import CrashRecovery, GameRecorder
from dicetower.runtime.room_port import Accept, RoomPort
from dicetower.runtime.stats import Stats
from dicetower.runtime.store_sync import StoreSync
from dicetower.runtime.wear_watch import WearWatch
from dicetower.settings import settings_file
from dicetower.settings.hardware import WIRING_KEYS
from dicetower.settings.settings_file import Loaded
from dicetower.store.writer import StoreWriter
from dicetower.wiring.config import HardwareConfig

logger = logging.getLogger(__name__)


class Firmware(NamedTuple):
    """The parts of a running console. Turn `recovery` to survive errors, or `loop` to see them."""

    board: Board
    loop: Loop
    recovery: CrashRecovery
    stats: Stats
    store: StoreSync | None
    link: Server | None

    def flush_store(self) -> None:
        """Wait for the store's thread, which a virtual clock outruns, and tell the console."""
        if self.store:
            self.store.writer.flush()
            _report_store(self.store, self.loop, self.board.clock.now())


def take_settings(loaded: Loaded, data_folder: Path) -> Loaded:
    """Report what is wrong with the settings, or keep them to fall back on."""
    for error in loaded.errors:
        logger.warning("%s", error.problem)
    settings_file.remember(loaded, data_folder)
    return loaded


@contextmanager
def start_up(
    platform: Platform,
    loaded: Loaded,
    random: RandomStreams,
    data_folder: Path | None = None,
    is_volatile: bool = False,
    *,
    listeners: Sequence[Listener] = (),
    more_devices: Devices | None = None,
    accept_room: Accept | None = None,
    room_silence: float | None = None,
    export_scores: Callable[[], Export] | None = None,
) -> Iterator[Firmware]:
    """With no data folder, nothing is saved. `is_volatile` says that the folder is in RAM."""
    options, hardware = loaded.settings.options, loaded.settings.hardware
    with ExitStack() as stack:
        writer = None
        if data_folder:
            writer = stack.enter_context(closing(StoreWriter(loaded, data_folder, is_volatile)))
            options = writer.options
        board = stack.enter_context(closing(Board(platform, hardware, options.brightness)))
        clock, devices = board.clock, board.devices.plus(more_devices or Devices())

        games, game_clock = catalogue.installed(), GameClock(clock)
        now, controls = game_clock.ms(clock.now()), board.buttons.controls
        saved, evening = (writer.saved, writer.evening.evening) if writer else (None, None)
        notices, fittings = _settings_notices(loaded), _fittings(hardware)
        fittings = fittings._replace(can_export=bool(writer and export_scores))
        if platform.is_one_display:
            fittings = fittings._replace(pad_screens=(), most_sharing=1, is_one_display=True)
        console = Console(games, options, random, now, controls, saved, notices, fittings, evening)

        room = None
        if accept_room:
            sheet = writer.sheet if writer else None
            room = RoomPort(accept_room, clock, game_clock, console, room_silence, sheet)
            stack.callback(room.close)
            devices = devices.plus(room.devices)

        stats, recorder = Stats(clock), GameRecorder()
        store = StoreSync(writer, console, platform.wall_clock, clock.now()) if writer else None
        idle_tasks: list[IdleTask] = [board.supply, LateScreens(board, console), ArtLoader(games)]
        wear_watch = WearWatch(board.buttons.wear, console, data_folder, clock.now())
        idle_tasks.append(stack.enter_context(closing(wear_watch)))
        if store:
            idle_tasks.append(store)
        if writer and export_scores:
            idle_tasks.append(Exporter(export_scores, writer, console))
        loop = Loop(
            console,
            Painter(devices.frame_outputs, clock, (room or console).view, stats.frame_sent, room),
            devices,
            clock,
            game_clock,
            monitor=stats,
            save=store.save if store else None,
            listeners=[*listeners, recorder.add],
            idle_tasks=idle_tasks,
        )
        if room:
            room.on_overlay = lambda: loop.painter.invalidate(console.wording, ())
        if store:
            _report_store(store, loop, clock.now())
        link = None
        if platform.serial:
            link = Server(platform.serial, Methods(loop, board, stats, loaded.settings))
            loop.attach(link, link.publish)
        recovery = CrashRecovery(loop, board, recorder, data_folder)
        yield Firmware(board, loop, recovery, stats, store, link)


def _fittings(hardware: HardwareConfig) -> Fittings:
    if not hardware.uses_header:  # The TV shows the tower, and gamepads and phones have a Start.
        return Fittings(has_start=False)
    has_start = hardware.has_start
    screens = frozenset(hardware.screens_present)
    return Fittings(has_start, TOWER in screens, says_start=has_start, pad_screens=screens)


def _settings_notices(loaded: Loaded) -> list[Notice]:
    """Return a notice of the first error in the settings, if there is one. Wiring comes first."""
    for error in loaded.errors:
        if error.key in WIRING_KEYS:
            return [Notice(NoticeKind.WIRING_LINE, error.line)]
    return [
        Notice(NoticeKind.SETTINGS_LINE if line else NoticeKind.SETTINGS_FILE, line)
        for line, _, _ in loaded.errors[:1]
    ]


def _report_store(store: StoreSync, loop: Loop, now: float) -> None:
    if time_off := store.time_off(now):
        loop.step(time_off)
    if news := store.news():
        loop.step(news)

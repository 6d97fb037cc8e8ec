"""Scan, step, draw, send: the one thread that plays the game.

A turn scans the buttons and then does one small piece of work, so that no press waits behind
more than one screen. Nothing in a turn may block.
"""

from collections.abc import Callable, Sequence

from dicetower.board.board import Board
from dicetower.board.displays import HEAL_SECONDS
from dicetower.console.console import Console
from dicetower.console.luck import Luck
from dicetower.console.match import Timed
from dicetower.console.options import Options
from dicetower.painter import Painter

RACE_SCAN_SECONDS = 0.001
IDLE_SCAN_SECONDS = 0.004

Listener = Callable[[Sequence[Timed]], None]


class Loop:
    def __init__(self, board: Board, options: Options, luck: Luck) -> None:
        self.board = board
        self.listeners: list[Listener] = []
        self._clock = board.clock
        self._scanned_at = self._clock.now()
        self._heal_due = self._scanned_at + HEAL_SECONDS
        self.console = Console(options, luck, _ms(self._scanned_at), board.buttons.controls)
        self.painter = Painter(board.displays, self.console.view)

    def turn(self) -> None:
        board, console = self.board, self.console
        self._scanned_at = self._clock.now()
        controls = board.buttons.scan()
        now = self._clock.now()
        if controls is not console.party.controls or _ms(now) >= console.next_due:
            plugged_in = controls.pads - console.party.controls.pads
            presses = console.step(_ms(now), controls)
            if plugged_in:  # it has missed RESET, and may have dipped the others' supply
                board.displays.reset()
            self.painter.look_again(console.party.options.language, [seat for seat, _ in presses])
            self._pass_on(now)
        board.buzzer.keep_time(now)
        if self.painter.paint_next() is None and now >= self._heal_due:
            self._heal_due = now + HEAL_SECONDS
            board.displays.heal()

    @property
    def next_work(self) -> float:
        """When a turn next has something to do, if no switch moves."""
        if self.painter.stale:
            return self._scanned_at
        due = min(self.console.next_due / 1000, self.board.buzzer.next_due, self._heal_due)
        return min(due, self.board.buttons.next_due or due)

    @property
    def scan_seconds(self) -> float:
        return RACE_SCAN_SECONDS if self.console.scene.phase == "race" else IDLE_SCAN_SECONDS

    def rest(self) -> None:
        """Sleep until the next turn is due."""
        wait = min(self.next_work, self._scanned_at + self.scan_seconds) - self._clock.now()
        if wait > 0:
            self._clock.sleep(wait)

    def _pass_on(self, now: float) -> None:
        party = self.console.party
        self.board.displays.set_brightness(party.options.brightness)
        while party.tunes:
            self.board.buzzer.play(party.tunes.pop(0), now)
        if party.events:
            events, party.events = party.events, []
            for listener in self.listeners:
                listener(events)


def _ms(seconds: float) -> int:
    return int(
        seconds * 1000 + 1e-3
    )  # so that a time due in whole milliseconds is never just short

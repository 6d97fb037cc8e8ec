"""Times every press, from its first contact until its picture can be seen whole."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import NamedTuple

from dicetower.board.interfaces import BLANK
from dicetower.kit.seats import SCREENS, Press, Seat
from dicetower_host.benchmarks.figure import percentile


class Lag(NamedTuple):
    """The time to one press's picture. A press that the rules ignore is not a move."""

    seat: Seat
    ms: float
    is_move: bool


@dataclass
class Timing:
    """What came of one run."""

    taps: int = 0
    lags: list[Lag] = field(default_factory=list)
    lost: int = 0  # taps that the console never saw
    doubled: int = 0
    unpictured_moves: int = 0
    longest_gap_ms: float = 0  # between two scans, in a race
    dropped_frames: int = 0
    tv_frames: int = 0  # thirtieths of a second in which the TV finished a frame
    frames_ms: list[float] = field(default_factory=list)  # how long each of its pictures took
    busy_share: float = 0  # of the races' time, in which the loop did not sleep

    @property
    def unpictured(self) -> int:
        """The taps that had no picture, whether lost, ignored by the rules, or overlooked."""
        return self.taps + self.doubled - len(self.lags)

    @property
    def p99(self) -> float:
        """Of the moves alone or of every press that had a picture, whichever is the worse."""
        groups = ([lag.ms for lag in self.lags], [lag.ms for lag in self.lags if lag.is_move])
        return max(percentile(group, 99) for group in groups if group)


class _Waiting(NamedTuple):
    contact: float
    is_move: bool
    first_frame: int  # The picture is this one of the screen's drawings, or any later one.


class Stopwatch:
    """Follows each tap from the switch to the console, and its picture from there to the glass."""

    def __init__(self) -> None:
        self.timing = Timing()
        self._contacts: defaultdict[Press, deque[float]] = defaultdict(deque)
        self._latest: dict[Press, float] = {}
        self._drawn = {screen: [BLANK] for screen in SCREENS}
        self._shown = dict.fromkeys(SCREENS, BLANK)
        self._waiting: dict[int, list[_Waiting]] = {screen: [] for screen in SCREENS}

    def touched(self, press: Press, at: float) -> None:
        self.timing.taps += 1
        self._contacts[press].append(at)

    def contact_of(self, press: Press, now: float) -> float:
        """The console has stepped with a press. Return when it was made."""
        contacts, made = self._contacts[press], 0
        while contacts and contacts[0] <= now:
            self._latest[press], made = contacts.popleft(), made + 1
        self.timing.lost += max(made - 1, 0)
        self.timing.doubled += not made
        return self._latest[press]

    def taken(self, press: Press, now: float, is_move: bool, has_new_view: bool) -> None:
        """The same, for a pad with a screen. That may now have a view that is not drawn."""
        contact, drawn = self.contact_of(press, now), self._drawn[press.seat]
        if is_move or has_new_view or drawn[-1] != self._shown[press.seat]:
            first_frame = len(drawn) - (not (is_move or has_new_view))
            self._waiting[press.seat].append(_Waiting(contact, is_move, first_frame))

    def drawn(self, screen: int, frame: bytes) -> None:
        is_nothing_new = frame == self._drawn[screen][-1] == self._shown[screen]
        self._drawn[screen].append(frame)
        if is_nothing_new:  # A move goes on waiting, for a later frame of its animation.
            self._waiting[screen] = [each for each in self._waiting[screen] if each.is_move]

    def shown(self, screen: int, frame: bytes, now: float) -> None:
        self._shown[screen] = frame
        for waiting in self._waiting[screen].copy():
            if frame in self._drawn[screen][waiting.first_frame :]:
                self._waiting[screen].remove(waiting)
                self.timing.lags.append(Lag(screen, (now - waiting.contact) * 1e3, waiting.is_move))

    def finish(self) -> Timing:
        self.timing.lost += sum(map(len, self._contacts.values()))
        for waiting in self._waiting.values():
            self.timing.unpictured_moves += sum(each.is_move for each in waiting)
        return self.timing

"""Plays any number of tunes at once.

Nothing clips, because a note is played only as loudly as what is already sounding leaves room for.
"""

import random
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, compress, islice, repeat, takewhile, zip_longest
from operator import add, floordiv, mul, sub
from typing import NamedTuple

from dicetower.kit import tunes
from dicetower.kit.tunes import Mark, Tune
from dicetower.room.core import Watcher
from dicetower.room.sound.instruments import INSTRUMENTS, LONGEST_SECONDS
from dicetower.room.sound.synthesis import (
    BLOCK_BYTES,
    BLOCK_MS,
    PEAK,
    Sound,
    gains,
    samples,
    synthesize,
)

CHUNK_BLOCKS = 4
CHUNK_BYTES = CHUNK_BLOCKS * BLOCK_BYTES  # 21 ms
FULL = 32_767
MOST_TUNES = 24
MOST_IN_BACKGROUND = 6  # More would sound no different, and cost more.
MOST_IN_THE_MAKING = 64
MOST_KEPT_BLOCKS = 2500  # of 1.2 kB each
LONGEST_WAIT_BLOCKS = 75  # 0.4 s. Then a tune begins, and leaves out the notes that are not made.
MAKING_AHEAD_BLOCKS = 4 * CHUNK_BLOCKS  # between two sounds, which leaves the picture its time
FIRST_PICTURE_BLOCKS = 200  # Nothing is made ahead for so long.
SCATTER_BLOCKS = 8  # Dice that are written together land up to this far apart.

_SIDES = {Mark.LEFT: (1, 0.2), Mark.MIDDLE: (1, 1), Mark.RIGHT: (0.2, 1)}
_ANYWHERE = ((1, 0.6), (1, 1), (0.6, 1))
_SILENCE = bytes(CHUNK_BYTES)
# These are made while all is silent, from the last, so that they are on time when first played.
_MADE_AHEAD = (
    *(tunes.STOP, tunes.CLATTER, tunes.PASS_LEFT, tunes.PASS_RIGHT, tunes.KEEP, tunes.MISS),
    *(tunes.GO, tunes.COUNT, tunes.AWARD, tunes.WIN),
)


class _Recipe(NamedTuple):
    instrument: Mark
    hertz: int
    seconds: float
    take: int = 0


class _Strike(NamedTuple):
    block: int
    recipe: _Recipe
    left: float
    right: float


_Played = tuple[int, deque[_Strike]]  # since which block, and what is left of the tune


class Mixer(Watcher):
    """An endless stream of samples. While it `is_making` sounds, call `make_a_little` when idle."""

    def __init__(self, seed: int = 0) -> None:
        self.on_wanting: Callable[[], None] = lambda: None  # There is a sound to make.
        self._chance = random.Random(seed)
        self._sounds: dict[_Recipe, Sound] = {}  # the one last used is last
        self._ahead = [
            strike.recipe._replace(take=take)
            for tune in _MADE_AHEAD
            for strike in _strikes(tune, self._chance)
            for take in range(INSTRUMENTS[strike.recipe.instrument].takes)
        ]
        self._making: dict[_Recipe, Iterator[None]] = {}  # in the order in which they are wanted
        self._now = 0  # in blocks
        self._waiting: deque[_Played] = deque(maxlen=MOST_TUNES)  # for their sounds
        self._playing: deque[_Played] = deque(maxlen=MOST_TUNES)
        # Each note's blocks are worked out only as they are heard, so that a chord drops no frame.
        self._notes: list[Iterator[int]] = []
        self._peaks: list[int] = []  # that each block from now on may reach

    @property
    def is_silent(self) -> bool:
        return not (self._waiting or self._playing or self._peaks)

    @property
    def is_making(self) -> bool:
        return bool(self._making)

    def play(self, tune: Tune) -> None:
        at_once = len(self._waiting) + len(self._playing)
        if tunes.is_background(tune) and at_once >= MOST_IN_BACKGROUND:
            return
        strikes = deque(_strikes(tune, self._chance))
        for strike in strikes:
            self._want(strike.recipe)
        self._waiting.append((self._now, strikes))

    def hush(self) -> None:
        self._waiting.clear()
        self._playing.clear()
        self._notes, self._peaks = [], []

    def make_a_little(self) -> None:
        for recipe, steps in self._making.items():
            if next(steps, True):
                del self._making[recipe]
            return

    def read(self) -> bytes:
        """Return the next CHUNK_BYTES, as 16-bit stereo."""
        if self.is_silent:
            self._now += CHUNK_BLOCKS
            if self._now > FIRST_PICTURE_BLOCKS and not self._now % MAKING_AHEAD_BLOCKS:
                while self._ahead and not self._making:
                    self._want(self._ahead.pop())
            return _SILENCE
        for _ in range(len(self._waiting)):
            self._begin(*self._waiting.popleft())
        for _ in range(len(self._playing)):
            self._carry_on(*self._playing.popleft())
        heard = list(map(tuple, map(islice, self._notes, repeat(CHUNK_BLOCKS))))
        self._notes = list(compress(self._notes, heard))
        chunk = b"".join(map(samples, map(sum, zip_longest(*heard, fillvalue=0))))
        del self._peaks[:CHUNK_BLOCKS]
        self._now += CHUNK_BLOCKS
        return chunk.ljust(CHUNK_BYTES, b"\0")

    def _begin(self, asked_at: int, strikes: deque[_Strike]) -> None:
        """A tune waits for the sounds of its first moments, so that it keeps its rhythm."""
        soon = takewhile(lambda strike: strike.block < LONGEST_WAIT_BLOCKS, strikes)
        lacks = self._making and any(strike.recipe in self._making for strike in soon)
        if lacks and self._now - asked_at < LONGEST_WAIT_BLOCKS:
            self._waiting.append((asked_at, strikes))
        else:
            self._playing.append((self._now, strikes))

    def _carry_on(self, began: int, strikes: deque[_Strike]) -> None:
        while strikes and (start := began + strikes[0].block - self._now) < CHUNK_BLOCKS:
            if sound := self._sounds.get((strike := strikes.popleft()).recipe):
                self._add(sound, max(start, 0), strike)
        if strikes:
            self._playing.append((began, strikes))

    def _want(self, recipe: _Recipe) -> None:
        if sound := self._sounds.pop(recipe, None):
            self._sounds[recipe] = sound
        elif recipe not in self._making and len(self._making) < MOST_IN_THE_MAKING:
            self._making[recipe] = self._make(recipe)
            self.on_wanting()

    def _make(self, recipe: _Recipe) -> Iterator[None]:
        sounds, chance = self._sounds, random.Random(recipe.hertz * 10 + recipe.take)
        partials = INSTRUMENTS[recipe.instrument].partials(recipe.hertz, chance)
        sounds[recipe] = yield from synthesize(partials, recipe.seconds)
        spare = MOST_KEPT_BLOCKS - sum(len(each.blocks) for each in sounds.values())
        while spare < 0:
            spare += len(sounds.pop(next(iter(sounds))).blocks)

    def _add(self, sound: Sound, start: int, strike: _Strike) -> None:
        instrument, end = INSTRUMENTS[strike.recipe.instrument], start + len(sound.blocks)
        peaks = self._peaks
        peaks += [0] * (end - len(peaks))
        room = map(sub, repeat(int(FULL * instrument.ceiling)), peaks[start:end])
        gain = min(map(floordiv, room, sound.peaks), default=0)
        gain = min(gain, int(FULL * instrument.level / PEAK))
        left, right = round(gain * strike.left), round(gain * strike.right)
        if (gain := max(left, right)) > 0 and min(left, right) >= 0:
            blocks = map(mul, sound.blocks, repeat(gains(left, right)))
            self._notes.append(chain(repeat(0, start), blocks))
            peaks[start:end] = map(add, peaks[start:end], map(mul, sound.peaks, repeat(gain)))


def _strikes(tune: Tune, chance: random.Random) -> Iterator[_Strike]:
    """Read a tune's marks and chords."""
    mark, at_ms, pace = Mark.MARIMBA, 0, 1.0
    side: tuple[float, float] = _SIDES[Mark.MIDDLE]
    chord: list[tuple[Mark, int]] = []
    for hertz, ms in tune:
        if hertz in tunes.AUDIBLE:
            chord.append((mark, hertz))
        elif not ms and hertz in INSTRUMENTS:
            mark = Mark(hertz)
        elif not ms and hertz in _SIDES:
            side = _SIDES[Mark(hertz)]
        elif not ms and hertz == Mark.BACKGROUND:
            side, pace = chance.choice(_ANYWHERE), chance.uniform(0.8, 1.25)
        if not ms:
            continue
        block = round(at_ms * pace / BLOCK_MS)
        for index, (played_on, pitch) in enumerate(reversed(chord)):
            instrument = INSTRUMENTS[played_on]
            seconds = min(max(round(ms / 50) / 20, instrument.rings), LONGEST_SECONDS)
            share, late, take = 0.6 if index else 1.0, 0, 0
            if instrument.takes > 1:
                share = 0.6 + 0.4 * chance.random()
                take = int(instrument.takes * chance.random())
                late = 1 + int(SCATTER_BLOCKS * chance.random()) if index else 0
            recipe = _Recipe(played_on, pitch, seconds, take)
            yield _Strike(block + late, recipe, side[0] * share, side[1] * share)
        at_ms += ms
        chord.clear()

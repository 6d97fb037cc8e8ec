"""Plays any number of tunes at once.

Nothing clips, because a note is played only as loudly as what is already sounding leaves room for.
"""

import random
from collections import deque
from collections.abc import Iterator
from itertools import chain, compress, islice, repeat, zip_longest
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
MOST_KEPT_BLOCKS = 2500  # of 1.2 kB each
LATEST_BLOCKS = 20  # A note that has waited longer to be made is left out.
MAKING_AHEAD_BLOCKS = 4 * CHUNK_BLOCKS  # between two sounds, which leaves the picture its time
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


class Mixer(Watcher):
    """An endless stream of samples. It makes at most one new sound for each chunk."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = random.Random(seed)
        self._sounds: dict[_Recipe, Sound] = {}  # the one last used is last
        self._to_make = [
            strike.recipe._replace(take=take)
            for tune in _MADE_AHEAD
            for strike in _strikes(tune, 0, self._chance)
            for take in range(INSTRUMENTS[strike.recipe.instrument].takes)
        ]
        self._now = 0  # in blocks
        self._may_make = True
        self._playing: deque[tuple[_Strike, Iterator[_Strike]]] = deque(maxlen=MOST_TUNES)
        # Each note's blocks are worked out only as they are heard, so that a chord drops no frame.
        self._notes: list[Iterator[int]] = []
        self._peaks: list[int] = []  # that each block from now on may reach

    @property
    def is_silent(self) -> bool:
        return not (self._playing or self._peaks)

    def play(self, tune: Tune) -> None:
        if tunes.is_background(tune) and len(self._playing) >= MOST_IN_BACKGROUND:
            return
        strikes = _strikes(tune, self._now, self._chance)
        if first := next(strikes, None):
            self._playing.append((first, strikes))

    def hush(self) -> None:
        self._playing.clear()
        self._notes, self._peaks = [], []

    def read(self) -> bytes:
        """Return the next CHUNK_BYTES, as 16-bit stereo."""
        self._may_make = True
        if self.is_silent:
            self._now += CHUNK_BLOCKS
            while self._to_make and self._may_make and not self._now % MAKING_AHEAD_BLOCKS:
                self._sound(self._to_make.pop())
            return _SILENCE
        for _ in range(len(self._playing)):
            self._carry_on(*self._playing.popleft())
        heard = list(map(tuple, map(islice, self._notes, repeat(CHUNK_BLOCKS))))
        self._notes = list(compress(self._notes, heard))
        chunk = b"".join(map(samples, map(sum, zip_longest(*heard, fillvalue=0))))
        del self._peaks[:CHUNK_BLOCKS]
        self._now += CHUNK_BLOCKS
        return chunk.ljust(CHUNK_BYTES, b"\0")

    def _carry_on(self, strike: _Strike | None, rest: Iterator[_Strike]) -> None:
        while strike and (start := strike.block - self._now) < CHUNK_BLOCKS:
            if start >= -LATEST_BLOCKS:
                if not (sound := self._sound(strike.recipe)):
                    break
                self._add(sound, max(start, 0), strike)
            strike = next(rest, None)
        if strike:
            self._playing.append((strike, rest))

    def _sound(self, recipe: _Recipe) -> Sound | None:
        sounds = self._sounds
        if sound := sounds.pop(recipe, None):
            sounds[recipe] = sound
        elif self._may_make:
            self._may_make, chance = False, random.Random(recipe.hertz * 10 + recipe.take)
            partials = INSTRUMENTS[recipe.instrument].partials(recipe.hertz, chance)
            sound = sounds[recipe] = synthesize(partials, recipe.seconds)
            while sum(len(each.blocks) for each in sounds.values()) > MOST_KEPT_BLOCKS:
                del sounds[next(iter(sounds))]
        return sound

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


def _strikes(tune: Tune, first_block: int, chance: random.Random) -> Iterator[_Strike]:
    """Read a tune's marks and chords, only as far as it has been played."""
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
        block = first_block + round(at_ms * pace / BLOCK_MS)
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

"""Turns partials, which are sine waves that die away, into blocks of samples.

Python on a Pi Zero could not work out every sample. So a block is one big integer, with 32 bits
for each frame, and one addition or multiplication works on all of its samples at once. A dying
sine wave has the same shape in every block but for its size and phase, so each block is a
weighted sum of the same two: a cosine and a sine.
"""

import cmath
import math
import struct
from collections.abc import Generator, Iterable, Iterator
from itertools import accumulate, repeat
from operator import mul
from typing import NamedTuple

RATE = 48_000
FRAME_BYTES = 4  # two channels of 16 bits
BLOCK_FRAMES = 256
BLOCK_BYTES = BLOCK_FRAMES * FRAME_BYTES
BLOCK_MS = 1000 * BLOCK_FRAMES / RATE
PEAK = 1000  # of a sound, before the mixer multiplies it by a whole number

_HIGHEST_HERTZ = 20_000
_RELEASE_SECONDS = 0.02
_STEP_BLOCKS = 16  # about half a millisecond on a Zero
_FAINTEST = 1.0  # A partial ends once it is this small.
_ONES = sum(1 << 32 * frame for frame in range(BLOCK_FRAMES))
_WAVE_BITS, _WEIGHT_BITS = 13, 6  # after the point
_SIGNS = _ONES << 31
_WHOLE = _WAVE_BITS + _WEIGHT_BITS
_ROUNDING = _SIGNS + (_ONES << _WHOLE - 1)
_WHOLE_MASK, _WHOLE_SIGNS = _ONES * ((1 << 32 - _WHOLE) - 1), _SIGNS >> _WHOLE
_STEREO_SIGNS = _SIGNS | _ONES << 15


class Partial(NamedTuple):
    """One of the sine waves in a sound."""

    hertz: float
    level: float  # beside the others of its sound
    decay: float  # the seconds in which it falls to 1/e
    attack: float = 0  # likewise for its rise, or 0 if it is struck


class Sound(NamedTuple):
    """One note on one instrument."""

    blocks: list[int]  # in the left channel only
    peaks: list[int]  # No sample of each block is larger.


def synthesize(partials: Iterable[Partial], held_seconds: float) -> Generator[None, None, Sound]:
    """Return the sum of the partials. What still rings after `held_seconds` is damped.

    It yields wherever the work can be put down.
    """
    partials = [each for each in partials if each.hertz < _HIGHEST_HERTZ]
    total, held = sum(each.level for each in partials), math.ceil(1000 * held_seconds / BLOCK_MS)
    sums: dict[int, int] = {}
    peaks: dict[int, float] = {}
    for hertz, level, decay, attack in partials:
        size = PEAK * level / total
        yield from _ring(sums, peaks, hertz, size, 1 / decay, held)
        if attack:  # Its opposite, which dies sooner, holds it back at first.
            yield from _ring(sums, {}, hertz, -size, 1 / decay + 1 / attack, held)
    blocks = [((each + _ROUNDING) >> _WHOLE & _WHOLE_MASK) - _WHOLE_SIGNS for each in sums.values()]
    return Sound(blocks, [math.ceil(peak) + 1 for peak in peaks.values()])


def gains(left: int, right: int) -> int:
    """Return what to multiply a sound's block by, to have it this loud in each channel."""
    return left + (right << 16)


def samples(block: int) -> bytes:
    """Return a stereo block as 16-bit little-endian samples."""
    return ((block + _STEREO_SIGNS) ^ _STEREO_SIGNS).to_bytes(BLOCK_BYTES, "little")


def _ring(
    sums: dict[int, int], peaks: dict[int, float], hertz: float, size: float, fall: float, held: int
) -> Iterator[None]:
    """Add one wave to the sums, block by block, and its size at the start of each to the peaks."""
    phasor, scale, index = complex(size), 1 << _WEIGHT_BITS, 0
    while abs(phasor) >= _FAINTEST:
        if index in (0, held):
            fall += 1 / _RELEASE_SECONDS if index == held else 0
            cosine, sine, turn = _first_block(complex(-fall, math.tau * hertz) / RATE)
        if not index % _STEP_BLOCKS:
            yield
        wave = sine * round(phasor.real * scale) + cosine * round(phasor.imag * scale)
        sums[index], peaks[index] = sums.get(index, 0) + wave, peaks.get(index, 1) + abs(phasor)
        phasor, index = phasor * turn, index + 1


def _first_block(exponent: complex) -> tuple[int, int, complex]:
    """Return a block of a dying cosine, the same of a sine, and the change over a whole block."""
    steps = repeat(cmath.exp(exponent), BLOCK_FRAMES - 1)
    wave = list(accumulate(steps, mul, initial=complex(1 << _WAVE_BITS)))
    cosine, sine = [int(each.real) for each in wave], [int(each.imag) for each in wave]
    return _packed(cosine), _packed(sine), cmath.exp(exponent * BLOCK_FRAMES)


def _packed(values: list[int]) -> int:
    """A negative sample borrows from the next, so that blocks add up as their samples do."""
    lanes = int.from_bytes(struct.pack(f"<{BLOCK_FRAMES}i", *values), "little")
    return (lanes ^ _SIGNS) - _SIGNS

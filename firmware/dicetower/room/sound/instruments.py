"""What the TV plays each note on. An instrument is the partials that a note sets ringing."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from dicetower.kit.tunes import Mark
from dicetower.room.sound.synthesis import Partial

LONGEST_SECONDS = 1.5  # Even a longer note is damped then, so none takes long to make.


class Instrument(NamedTuple):
    """Levels are shares of the loudest that the TV can play.

    Attributes:
        partials: Given the pitch, and chance that is the same at each run.
        level: A note's, unless the mix is too full for it.
        ceiling: How full the mix may be with it. Dice leave room for notes, and notes for a bell.
        rings: For how many seconds even the shortest note does, before it is damped.
        takes: How many versions there are of a note. With more than one, its level varies too.
    """

    partials: Callable[[int, random.Random], Iterator[Partial]]
    level: float
    ceiling: float
    rings: float
    takes: int = 1


def _marimba(hertz: int, _: random.Random) -> Iterator[Partial]:
    """A bar is carved to ring two octaves above its note, and a tube below warms it."""
    yield Partial(hertz, 1, 0.25, 0.001)
    yield Partial(hertz / 2, 0.3, 0.12, 0.004)
    yield Partial(hertz * 2, 0.2, 0.1)
    yield Partial(hertz * 4, 0.3, 0.035)
    yield Partial(hertz * 9.2, 0.1, 0.008)


def _horn(hertz: int, _: random.Random) -> Iterator[Partial]:
    """An octave below the buzzer. Brass grows brighter as a note begins, and two players beat."""
    for harmonic in range(1, 11):
        if (pitch := hertz / 2 * harmonic) < 4500 or harmonic == 1:
            level = 1 / (harmonic**0.5 * (1 + (pitch / 1800) ** 2))
            yield Partial(pitch, level, 1.6 / harmonic**0.5, 0.004 + 0.002 * harmonic)
    yield Partial(hertz * 1.005, 0.3, 1, 0.03)


def _bell(hertz: int, _: random.Random) -> Iterator[Partial]:
    """A small brass bell. Its partials are no harmonics, and beat in pairs as it is not round."""
    yield Partial(hertz * 0.5, 0.35, 0.3)
    for ratio, level, decay in ((1, 1, 0.28), (2.02, 0.5, 0.2), (2.67, 0.5, 0.13)):
        yield Partial(hertz * ratio, level, decay)
        yield Partial(hertz * ratio + 4 * ratio, level / 2, decay)
    for ratio, level, decay in ((1.19, 0.3, 0.15), (4.1, 0.4, 0.05), (5.4, 0.3, 0.02)):
        yield Partial(hertz * ratio, level, decay)


def _coin(hertz: int, chance: random.Random) -> Iterator[Partial]:
    """A free disc, two octaves above the buzzer."""
    pitch = hertz * 4 * chance.uniform(0.97, 1.03)
    yield Partial(hertz * 2, 0.5, 0.04)
    for ratio, decay in ((1, 0.05), (1.01, 0.04), (1.73, 0.03), (2.33, 0.02), (3.9, 0.008)):
        yield Partial(pitch * ratio, chance.uniform(0.5, 1) / ratio, decay)


def _dice(hertz: int, chance: random.Random) -> Iterator[Partial]:
    """The die's click is many high partials, gone at once. The table's boards answer it."""
    for ratio in (1.6, 2.2, 2.9, 3.7, 4.7, 6):
        pitch = hertz * ratio * chance.uniform(0.86, 1.14)
        yield Partial(pitch, chance.uniform(0.5, 1), chance.uniform(0.003, 0.009))
    for board, decay in ((230, 0.014), (470, 0.011), (890, 0.008)):
        yield Partial(board * chance.uniform(0.9, 1.1), chance.uniform(0.4, 0.8), decay, 0.001)


def _cup(hertz: int, chance: random.Random) -> Iterator[Partial]:
    """Dice in leather: the click is dull, and the hollow rings."""
    yield Partial(hertz * 0.6 * chance.uniform(0.95, 1.05), 1.5, 0.014, 0.001)
    for ratio in (1, 1.5, 2.1, 2.8):
        yield Partial(hertz * ratio * chance.uniform(0.86, 1.14), chance.uniform(0.5, 1), 0.005)


def _drum(hertz: int, _: random.Random) -> Iterator[Partial]:
    """A skin, an octave below the buzzer. A TV's small speakers play only its overtones."""
    for ratio, level in ((1, 1), (1.59, 0.8), (2.14, 0.7), (2.65, 0.5), (3.5, 0.4), (5.4, 0.3)):
        yield Partial(hertz / 2 * ratio, level, 0.07 / ratio, 0.002)
    yield Partial(hertz * 5.3, 0.4, 0.004)


INSTRUMENTS = {
    Mark.MARIMBA: Instrument(_marimba, 0.3, 0.9, rings=0.1),
    Mark.HORN: Instrument(_horn, 0.45, 1, rings=0.05),
    Mark.BELL: Instrument(_bell, 0.7, 1, rings=1.1),
    Mark.COIN: Instrument(_coin, 0.35, 0.9, rings=0.2, takes=2),
    Mark.DICE: Instrument(_dice, 0.65, 0.65, rings=0.1, takes=4),
    Mark.CUP: Instrument(_cup, 0.6, 0.8, rings=0.1, takes=2),
    Mark.DRUM: Instrument(_drum, 0.7, 1, rings=0.6),
}

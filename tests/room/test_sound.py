"""What comes out of the TV's speakers, and what a buzzer makes of the same tunes."""

import cmath
import math
import random
from array import array

import pytest

from dicetower.games.greedy import play as greedy
from dicetower.games.liars import play as liars
from dicetower.games.race import pace
from dicetower.games.race import tunes as race
from dicetower.games.race.stage.pieces import FLIGHT_MS
from dicetower.games.yacht import play as yacht
from dicetower.kit import tunes
from dicetower.kit.tunes import Mark, Note, OneVoice, melody, playable, tune
from dicetower.room import protocol
from dicetower.room.sound import mixer
from dicetower.room.sound.mixer import Mixer
from dicetower.room.sound.synthesis import RATE, Partial, gains, samples, synthesize

EVERY_TUNE = {
    name: value
    for module in (tunes, race, liars, greedy, yacht)
    for name, value in vars(module).items()
    if type(value) is tuple and type(value[0]) is Note
}


def samples_of(score):
    """Return a tune as the TV plays it, to the end of its ringing."""
    (speaker := Mixer()).play(score)
    chunks = []
    while not speaker.is_silent:
        chunks.append(listen(speaker, 1))
    return b"".join(chunks)


def channels(sound):
    both = array("h", sound)
    return both[::2], both[1::2]


def loudness(channel):
    return math.hypot(*channel)


def strength(channel, hertz):
    turn = -1j * math.tau * hertz / RATE
    return abs(sum(sample * cmath.exp(turn * at) for at, sample in enumerate(channel)))


def listen(speakers, chunks):
    """Listen on a computer that has time to make every sound that is wanted."""
    heard = []
    for _ in range(chunks):
        while speakers.is_making:
            speakers.make_a_little()
        heard.append(speakers.read())
    return b"".join(heard)


def warmed_up():
    listen(speakers := Mixer(), 400)
    return speakers


def test_the_big_integers_hold_the_wave_that_was_asked_for():
    def made():
        yield (yield from synthesize([Partial(440, 3, 0.05), Partial(3001, 1, 0.1, 0.01)], 1))

    *_, sound = made()
    left, right = channels(b"".join(samples(block * gains(1, 30)) for block in sound.blocks))
    for at in range(0, len(left), 7):
        t = at / RATE
        low = 750 * math.exp(-t / 0.05) * math.sin(math.tau * 440 * t)
        high = 250 * math.exp(-t / 0.1) * (1 - math.exp(-t / 0.01)) * math.sin(math.tau * 3001 * t)
        assert left[at] == pytest.approx(low + high, abs=2.5) and right[at] == 30 * left[at]
        assert abs(left[at]) <= sound.peaks[at // 256]


def test_a_plain_tune_has_its_pitches_at_their_times_and_then_silence():
    left, right = channels(samples_of(tune("C5:200 -:200 E6:200")))
    first, _, _, rest, second = (left[at * RATE // 10 :][: RATE // 10] for at in range(5))
    assert strength(first, 523) > 10 * max(strength(first, 494), strength(first, 1319))
    assert strength(second, 1319) > 10 * max(strength(second, 1397), strength(second, 523))
    assert loudness(rest) < loudness(first) / 100
    assert left == right and len(left) < 0.8 * RATE


@pytest.mark.parametrize("name", EVERY_TUNE)
def test_each_tune_is_heard_with_no_click_at_its_ends_and_no_offset(name):
    assert playable(EVERY_TUNE[name]) == EVERY_TUNE[name]
    assert len(EVERY_TUNE[name]) <= protocol.MOST_NOTES
    sides = channels(samples_of(EVERY_TUNE[name]))
    assert max(map(max, sides)) > 4000
    for side in sides:
        last = next(sample for sample in reversed(side) if sample)
        assert side[0] == 0 and abs(last) < 100 and abs(sum(side) / len(side)) < 100


def test_each_pass_has_its_own_sound_on_its_own_side():
    passes = (tunes.PASS_LEFT, tunes.KEEP, tunes.PASS_RIGHT)
    sides = [[*map(loudness, channels(samples_of(each)))] for each in passes]
    to_left, kept, to_right = (left / right for left, right in sides)
    assert to_left > 4 and kept == 1 and to_right < 1 / 4
    assert len({melody(each) for each in passes}) == 3


def test_no_two_rolls_sound_the_same():
    speakers = warmed_up()
    rolls = {speakers.play(tunes.CLATTER) or listen(speakers, 25) for _ in range(20)}
    assert len(rolls) == 20


def test_tunes_are_heard_together():
    speakers = Mixer()
    speakers.play(tune("C5:400"))
    listen(speakers, 1)
    speakers.play(tune("A5:100"))
    left, _ = channels(listen(speakers, 5))
    assert min(strength(left, 523), strength(left, 880)) > 10 * strength(left, 700)


@pytest.mark.parametrize("crowd", [tunes.ROLL, tunes.MISS, tunes.STOP, tune("drum G3:100")])
def test_twelve_at_once_do_not_clip(crowd, monkeypatch):
    """The same blocks are added up a second time, where there is no limit to a sample."""
    speakers, total = warmed_up(), [0] * RATE * 2
    add, began = speakers._add, speakers._now

    def add_and_count(sound, start, strike):
        before = len(speakers._notes)
        add(sound, start, strike)
        blocks = [block for note in speakers._notes[before:] for block in note]
        speakers._notes[before:] = [iter(blocks)]
        added = b"".join(map(samples, blocks))
        for at, sample in enumerate(channels(added)[0], (speakers._now - began) * 256):
            total[at] += sample

    monkeypatch.setattr(speakers, "_add", add_and_count)
    for _ in range(12):
        speakers.play(crowd)
    left, _ = channels(listen(speakers, 20))
    assert list(left) == total[: len(left)] and max(left) > 8000


def test_stop_rings_out_over_twelve_who_drum():
    alone, _ = channels(samples_of(tunes.STOP)[: 20 * mixer.CHUNK_BYTES])
    speakers, chunks = warmed_up(), []
    for chunk in range(20):
        for each in [tunes.CLATTER] * 12 + [tunes.STOP] * (chunk == 0):
            speakers.play(each)
        chunks.append(speakers.read())
    assert strength(channels(b"".join(chunks))[0], 1319) > strength(alone, 1319) / 3


def test_a_race_makes_no_sound_afresh():
    speakers = warmed_up()
    for each in (tunes.GO, *[tunes.CLATTER] * 9, tunes.PASS_LEFT, tunes.KEEP, tunes.STOP):
        speakers.play(each)
        assert not speakers.is_making
        listen(speakers, 20)


def test_a_new_tune_is_made_in_small_steps_and_waits_for_them_so_that_it_is_whole():
    (speakers := Mixer()).play(tunes.GO)
    steps = 0
    while speakers.is_making:
        assert steps % 30 or not any(speakers.read())
        speakers.make_a_little()
        steps += 1
    whole = samples_of(tunes.GO)
    assert steps > 100 and listen(speakers, len(whole) // mixer.CHUNK_BYTES) == whole


def test_a_tune_does_not_wait_for_ever_and_few_sounds_are_kept():
    (speakers := Mixer()).play((Note(Mark.BELL, 0), *(Note(400 + n, 1) for n in range(250))))
    for _ in range(40):
        speakers.read()
    assert speakers.is_silent
    listen(speakers, 1)
    assert 1000 < sum(len(each.blocks) for each in speakers._sounds.values()) <= 2500


def test_any_tune_of_a_plug_in_can_be_played():
    chance = random.Random(1)
    pitches, lengths = (*range(21), 440, 9000, 19_999, 20_000), (0, 0, 0, 1, 30)
    for _ in range(20):
        notes = [Note(chance.choice(pitches), chance.choice(lengths)) for _ in range(40)]
        assert len(samples_of(playable(notes))) < 3 * RATE * 4
    assert len(samples_of((Note(440, 30_000),))) < 2 * RATE * 4


def test_a_score_has_marks_and_chords_which_a_buzzer_leaves_out():
    score = tune("horn left -:5 C4:0 F#5:80 -:20")
    assert score == ((Mark.HORN, 0), (Mark.LEFT, 0), (0, 5), (262, 0), (740, 80), (0, 20))
    assert melody(score) == ((0, 5), (740, 80))


@pytest.mark.parametrize("matters", [tunes.MISS, *race.PLACING.values(), tunes.CLICK, tunes.STOP])
def test_on_a_buzzer_a_clatter_gives_way(matters):
    voice = OneVoice()
    assert voice.takes(tunes.CLATTER, 0) and not voice.takes(tunes.CLATTER, 0.01)
    assert voice.takes(matters, 0.02) and not voice.takes(tunes.CLATTER, 0.06)
    assert voice.takes(tunes.CLATTER, 1)


def test_a_die_is_heard_to_land_when_it_is_seen_to():
    landings = [(race.THROW, pace.RELAXED.throw_ms), (race.QUICK_THROW, pace.BRISK.throw_ms)]
    for each, ms in landings + [(each, FLIGHT_MS) for each in race.PLACING.values()]:
        (speakers := warmed_up()).play(each)
        heard = [*map(max, *channels(listen(speakers, 60)))]
        before, after = (heard[(ms + at) * RATE // 1000 :][: RATE // 100] for at in (-15, -3))
        assert max(after) > 3 * max(before) + 1000

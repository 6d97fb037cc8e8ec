"""What seated players see, and what they hear."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from dicetower.kit import tunes
from dicetower.kit.drawing.dice import CHARM_NAMES, CHARM_SIZES, charm
from dicetower.kit.drawing.font import line
from dicetower.kit.drawing.picture import Picture, frame_image
from dicetower.wiring.hubs import HUBS
from hardware.frames import moments
from hardware.tools import sight, sound
from hardware.tools.enclosure import value

viewers = pytest.mark.parametrize("viewer", sight.VIEWERS, ids=lambda viewer: viewer.name)
CHILD = sight.VIEWERS[1]


def hidden_from(eyes, picture, things):
    return {place: hit for place in eyes if (hit := sight.in_the_way(place, picture, things))}


@viewers
@pytest.mark.parametrize("tower", ["tower", "tower-large"])
def test_the_towers_whole_picture_is_in_sight_from_all_round_the_table(cases, tower, viewer):
    assert hidden_from(sight.tower_eyes(viewer), sight.tower_picture(), cases[tower]) == {}


@viewers
def test_a_pads_whole_picture_is_in_sight_even_if_it_is_a_millimetre_off(cases, viewer):
    assert hidden_from(sight.pad_eyes(viewer), sight.pad_picture(slack=1), cases["pad"]) == {}


@pytest.mark.parametrize(
    ("case", "led", "eye"),
    [
        ("pad", "concat(on_pad(pad_fault), pad_top + 1.6)", (0, 0, 300)),
        ("tower", "concat(on_hub(hub_fault) - [1.6, 0], hub_top + 2.6)", (-300, 0, 300)),
        ("tower-large", "concat(on_hub(hub_fault) - [1.6, 0], hub_top + 2.6)", (-300, 0, 300)),
    ],
)
def test_a_fault_led_shows_through_its_hole(cases, case, led, eye):
    # The light is taken where it leaves the room that the board's stand-in claims.
    *middle, z = at = value(led)
    light = sight.corners(middle, (2, 1.25), z)
    assert sight.in_the_way(np.add(at, eye), light, cases[case]) == []
    assert sight.in_the_way(np.add(at, eye) + np.array([0, 100, 0]), light, cases[case])


def test_higher_battlements_or_a_misplaced_window_would_hide_them(cases):
    keep = {"keep": cases["tower"]["keep"].translate([0, 0, 6])}
    assert hidden_from(sight.tower_eyes(CHILD), sight.tower_picture(), keep)
    lid = {"lid": cases["pad"]["pad-lid"].translate([0, 4, 0])}
    assert hidden_from(sight.pad_eyes(CHILD), sight.pad_picture(), lid)


@viewers
def test_the_lucky_charm_is_20_minutes_of_arc_tall_and_a_capital_is_5(viewer):
    assert sight.smallest(viewer, sight.CHARM_PIXELS) >= 20
    assert sight.smallest(viewer, sight.CAPITAL_PIXELS) >= 5


def test_on_a_screen_of_a_pads_size_the_charm_would_not_be():
    place = sight.eye(CHILD, 0, CHILD.distance)
    assert sight.minutes_of_arc(place, sight.CHARM_PIXELS, value("screen_active.x")) < 20


def pixels(sprite):
    picture = Picture()
    picture.draw(sprite, 0, 0)
    return np.array(frame_image(picture.frame()))[: sprite.height, : sprite.width]


def is_shown(sprite, screen):
    mark = pixels(sprite)
    alike = sliding_window_view(np.array(screen), mark.shape) == mark
    return alike.all(axis=(2, 3)).any() or (~alike).all(axis=(2, 3)).any()


def test_the_firmwares_lucky_charms_and_capitals_are_as_large_as_is_assumed():
    tower = moments()["race"][0]
    size = max(
        size
        for size in CHARM_SIZES.values()
        if any(is_shown(charm(name, size), tower) for name in CHARM_NAMES)
    )
    for name in CHARM_NAMES:
        ys, xs = pixels(charm(name, size)).nonzero()
        widths = [np.ptp(xs * np.cos(a) + ys * np.sin(a)) + 1 for a in np.radians(range(180))]
        assert min(widths) >= sight.CHARM_PIXELS - 1e-9, name
    assert pixels(line("E")).any(axis=1).sum() >= sight.CAPITAL_PIXELS


def test_every_note_is_louder_than_talk_and_the_speaker_can_bear_it(hub):
    volts = sound.speaker_volts(hub)
    scores = [tune for name, tune in vars(tunes).items() if name.isupper() and type(tune) is tuple]
    scores = [tune for tune in scores if isinstance(tune[0], tunes.Note)]
    written = {note.hertz for tune in scores for note in tunes.melody(tune)} - {0}
    notes = [hertz * HUBS["0.2"].pitch_factor for hertz in written]
    assert min(sound.dba(hertz, volts) for hertz in notes) >= 65
    most = volts * 10 ** (1.5 / 20)  # The amplifier's gain may be 1.5 dB high.
    assert most**2 / sound.SPEAKER_OHMS <= sound.SPEAKER_WATTS
    assert sound.speaker_volts(hub, is_soft=True) < volts / 3


def test_the_sound_model_gives_the_data_sheets_figure_for_its_own_test():
    # At 4 kHz only the fundamental counts, and A weighting adds 1.0 dB. This is 1 W of it.
    assert sound.dba(4000, np.pi) == pytest.approx(93 + 1.0 - 17.5, abs=0.1)

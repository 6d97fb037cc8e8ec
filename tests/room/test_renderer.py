"""The renderer draws only what changes. It must agree with drawing everything."""

import asyncio
import math
import os
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from dicetower.board.clock import MonotonicClock
from dicetower.console.snapshot import Snapshot
from dicetower.kit import tunes
from dicetower.kit.stage import Box, Stage, props
from dicetower.kit.stage.things import Look, Move, Thing
from dicetower.kit.timing import NEVER
from dicetower.room import protocol
from dicetower.room.core import Invitation, Room
from dicetower.room.tv import looks
from dicetower.room.tv.frame_buffer import XRGB8888, FrameBuffer, Mode
from dicetower.room.tv.layers import merged
from dicetower.room.tv.renderer import Renderer
from dicetower.room.tv.tv import Tv, serve
from dicetower_host.sim.board.clock import VirtualClock
from dicetower_host.sim.tv import blank_tv, photograph
from tests.fuzz.damage import examples
from tests.room.reading import drawn_whole, in_colour

props.tumbling_die(_stage := Stage(), 0, 0)
TUMBLING = _stage.parts[0][0].look
BALL, WALL = Look("oval", "", 37, 1, 1, 30, 30), Look("box", "", 22, None, 1, 640, 360)
LOOKS = [
    *(TUMBLING, BALL, WALL),
    Look("box", "", 62, 1, 1, 200, 90),
    Look("text", "Zoé", 32, 1, 2),
    Look("screen", "1", 12),
    Look("code", width=60, height=60),
]
times, shifts = st.integers(0, 600), st.integers(-200, 200)
eases, is_true = st.sampled_from(["out", "in", "even"]), st.booleans()
things = st.builds(
    Thing,
    st.sampled_from(LOOKS),
    st.sampled_from([-5, 300, 310, 320, 635]),
    st.sampled_from([-5, 170, 180, 355]),
    st.none() | st.builds(Move, times, times, shifts, shifts, shifts, st.just(2), eases, is_true),
    st.just(0) | times,
    st.just(NEVER) | times,
    st.integers(0, 3),
    st.sampled_from([0, 70]),
)


def a_room(clock=None):
    room = Room(clock or VirtualClock())
    room.receive(protocol.State(Snapshot("lobby")))
    return room


def cue(room, *parts, ms=0, is_running=True):
    """Send only the parts that the room lacks."""
    pieces = list(room.stage.parts)
    for part in parts:
        if part not in pieces:
            pieces.append(part)
            room.receive(protocol.StagePiece(part))
    room.receive(protocol.StageCue(tuple(map(pieces.index, parts)), ms, is_running))


@examples(150)
@given(st.lists(things, min_size=2, max_size=6), st.data())
def test_it_agrees_with_drawing_everything_whatever_happens(cast, data):
    renderer = Renderer(room := a_room())
    copy = renderer.picture.copy()
    parts = st.lists(st.lists(st.sampled_from(cast), max_size=4).map(tuple), max_size=4)

    def show(*boxes):
        for box in filter(None, boxes):
            copy.paste(renderer.picture.crop((box.x, box.y, box.right, box.bottom)), box[:2])

    for event in [
        "cue",
        *data.draw(st.lists(st.sampled_from(["cue", "wait", "live"]), min_size=6)),
    ]:
        if event == "cue":
            cue(room, *data.draw(parts), ms=data.draw(times), is_running=data.draw(is_true))
        elif event == "wait":
            room.clock.sleep(data.draw(times) / 2000)
        else:
            value = data.draw(st.integers(0, 3))
            room.receive(protocol.Frame(1, bytes(300) + bytes([value]) * 20 + bytes(704)))
            room.invite(Invitation([[value & 1, 1], [0, value >> 1]]) if value else None)
        if steps := data.draw(st.sampled_from([0, 0, 0, 1, 4, 9])):  # The next event interrupts.
            show(*(renderer.step() for _ in range(steps)))
        else:
            show(*renderer.draw())
            assert copy.tobytes() == renderer.picture.tobytes() == drawn_whole(room).tobytes()


@examples(100)
@given(st.lists(things, max_size=3))
def test_nothing_changes_in_the_frames_that_it_sleeps_through(cast):
    renderer = Renderer(room := a_room())
    cue(room, tuple(cast))
    for frame in range(math.ceil(room.clock.now() * 30), 25):
        room.clock.sleep(frame / 30 + 1e-7 - room.clock.now())
        if renderer.next_due <= room.clock.now():
            renderer.draw()
        assert renderer.picture.tobytes() == drawn_whole(room).tobytes()


@given(st.permutations([*range(4), 0]), st.integers(0, 5))
def test_things_that_only_change_their_order_are_drawn_again(order, split):
    renderer = Renderer(room := a_room())
    balls = [Thing(BALL._replace(colour=32 + 5 * n), 50 + 5 * n, 50) for n in range(4)]
    cue(room, tuple(balls[:2]), tuple(balls[2:]))
    renderer.draw()
    shuffled = tuple(balls[n] for n in order)
    cue(room, shuffled[:split], shuffled[split:])
    renderer.draw()
    assert renderer.picture.tobytes() == drawn_whole(room).tobytes()


def test_frames_keep_their_beat_and_stop_when_all_is_still():
    renderer = Renderer(room := a_room())
    room.clock.sleep(0.01)
    cue(room, (Thing(WALL, 320, 180), Thing(BALL, 50, 50, Move(0, 100, dx=9))))
    renderer.draw()
    frames = []
    while (due := renderer.next_due) < math.inf:
        room.clock.sleep(due - room.clock.now() + 0.002)
        frames.append(round(due * 30, 6))
        assert all(box.width < 40 for box in renderer.draw())
    assert frames == [1, 2, 3, 4]
    room.receive(protocol.Frame(3, b"\1" * protocol.FRAME_BYTES))
    assert renderer.next_due == math.inf


def test_a_press_is_drawn_before_the_rest_of_a_new_scene():
    renderer = Renderer(room := a_room())
    cue(room, wall := (Thing(WALL, 320, 180),))
    while not (box := renderer.step()):
        pass
    assert box.height < 20
    cue(room, wall, (Thing(BALL, 300, 300),))
    while not (box := renderer.step()):
        pass
    assert box == Box(285, 285, 30, 30)


def test_an_idle_tv_makes_the_pixels_and_the_sounds_that_are_to_come():
    tv, late = Tv(room := a_room()), TUMBLING._replace(colour=41, is_mirrored=True)
    cue(room, (Thing(WALL, 320, 180), Thing(late, 50, 50, begins=900, frame=3, frame_ms=50)))
    room.receive(protocol.Sound(tunes.LOSE))
    with closing(blank_tv(640, 360)) as screen:
        tv.use(screen)
        tv.paint()
        assert photograph(screen).getbbox() and tv.mixer.is_making and not looks.is_kept(late, 0)
        while not tv.wait_seconds:
            assert tv.paint()
    assert all(looks.is_kept(late, frame) for frame in range(late.frames))
    assert not tv.mixer.is_making


@examples(50)
@given(st.lists(st.tuples(shifts, shifts, st.integers(1, 90), st.integers(1, 90)), min_size=20))
def test_joined_boxes_cover_every_dirty_pixel(boxes):
    dirty, picture = (
        [(2 * x, y, 2 * x + w, y + h) for x, y, w, h in boxes],
        Image.new("1", (640, 360)),
    )
    for colour, group in ((1, dirty), (0, merged(dirty))):
        for box in group:
            picture.paste(colour, box)
    assert not picture.getbbox()


def test_a_thing_that_cannot_be_drawn_is_left_out_with_one_warning(caplog):
    renderer = Renderer(room := a_room())
    lost = Thing(BALL, 0, 0, Move(0, 1e-320, repeats=True))
    cue(room, (lost, lost._replace(x=1), Thing(BALL, 50, 50)), ms=9)
    renderer.draw()
    assert (renderer.picture.getbbox(), len(caplog.messages)) == ((35, 35, 65, 65), 1)


@pytest.mark.parametrize("pixel_bytes", [3, 4])
@pytest.mark.parametrize(
    ("size", "place"),
    [
        ((1920, 1080), (0, 0, 1920, 1080)),
        ((1366, 768), (43, 24, 1280, 720)),
        ((800, 480), (80, 60, 640, 360)),
        ((640, 480), (0, 60, 640, 360)),
        ((1024, 600), (32, 30, 960, 540)),
        ((1080, 1920), (20, 667, 1040, 585)),
        ((480, 320), (0, 25, 480, 270)),
    ],
)
def test_any_screen_has_the_stage_in_its_middle_and_dark_bars(tmp_path, size, place, pixel_bytes):
    stride = size[0] * pixel_bytes + 16
    mode = Mode(*size, pixel_bytes, stride, XRGB8888, origin=2 * stride + 8)
    (path := tmp_path / "fb0").write_bytes(b"\xff" * (size[1] + 3) * stride)
    tv = Tv(room := a_room())
    with path.open("r+b") as file, closing(FrameBuffer(os.dup(file.fileno()), mode)) as screen:
        tv.use(screen)
        for x in (100, 203):
            cue(
                room,
                (Thing(WALL, 320, 180),),
                (Thing(Look("box", "", 37, None, 1, 48, 16), x, 40),),
            )
            while tv.paint():
                pass
    memory = path.read_bytes()[mode.origin :]
    seen = Image.frombytes("RGB", size, memory, "raw", "BGRX"[:pixel_bytes], stride)
    wanted = Image.new("RGB", size)
    wanted.paste(
        in_colour(drawn_whole(room)).resize(place[2:], Image.Resampling.NEAREST), place[:2]
    )
    wrong = ImageChops.difference(seen, wanted).getbbox()
    if place[2] % 640:  # An edge may fall on either of two pixels.
        assert not wrong or wrong[2] - wrong[0] == 1
    else:
        assert not wrong


def test_the_service_animates_with_no_word_from_the_console():
    async def watch(screen):
        tv = Tv(room := a_room(MonotonicClock()))
        serving = asyncio.create_task(serve(tv, lambda: screen))
        await asyncio.sleep(0.02)
        cue(room, (Thing(BALL, 50, 50, Move(0, 100, dx=99)),))
        async with asyncio.timeout(20):
            while photograph(screen).getbbox() != (35, 35, 65, 65):
                await asyncio.sleep(0.02)
        assert serving.cancel()

    with closing(blank_tv(640, 360)) as screen:
        asyncio.run(watch(screen))

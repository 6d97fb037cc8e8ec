import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from dicetower.console.snapshot import Guest, PadState, SeatState, Snapshot
from dicetower.console.views import TvNews
from dicetower.kit import tunes
from dicetower.kit.checks import BadData
from dicetower.kit.seats import Button
from dicetower.kit.stage.things import Look, Move, Thing
from dicetower.room import protocol
from dicetower.room.core import Room
from dicetower.room.tv.renderer import Renderer
from dicetower_host.sim.board.clock import VirtualClock
from tests.fuzz.damage import damaged_json, examples

FRAME = bytes(range(256)) * 4
PIECE = protocol.StagePiece(
    (
        Thing(Look("text", "Zoé", 12, 1, 2), 320, 40, Move(0.0, 600.0, dy=-9.0, arc=4.0)),
        Thing(Look("oval", width=30, height=20), 9, 9, begins=5, ends=900, frame_ms=50),
        Thing(Look("screen", "1"), 320, 180),
    )
)
CUE = protocol.StageCue((0, 0), 100, is_running=True)
TO_CONSOLE = [
    protocol.Heartbeat(),
    protocol.Arrived("phone 9f2c", 3),
    protocol.Gone("phone 9f2c"),
    protocol.Pressed("gamepad 045e:028e [] usb-1#1", Button.DEPOT, False),
    protocol.Pressed("phone 9f2c", None, True),
    protocol.Move("phone 9f2c", 2),
    protocol.Name("phone 9f2c", "Zoé"),
    protocol.Claim("phone 9f2c", 4),
    protocol.Answer("phone 9f2c", 4, True),
    protocol.PhoneNews(True, False, False),
    protocol.Overlay(0, FRAME),
    protocol.Overlay(2, None),
    protocol.WantStage(TvNews(True, ("Scan to play",))),
]
TO_ROOM = [
    protocol.State(
        Snapshot(
            "race",
            seats=(SeatState("player", "Zoé", "phone 9f2c"), SeatState("easy", is_wired=True)),
            pads=(PadState("phone 9f2c", 1, "Zoé", seats=(2,)),),
            missing=(Guest(4, "Max", 2),),
        )
    ),
    protocol.Frame(6, FRAME),
    protocol.Frame(12, FRAME, ("phone 9f2c", FRAME)),
    protocol.Sound(tunes.WIN),
    PIECE,
    CUE,
]
READERS = ((protocol.console_reader, TO_CONSOLE), (protocol.room_reader, TO_ROOM))


def read(make_reader, *pieces):
    reader, messages = make_reader(), []
    for piece in pieces:
        reader.feed(piece)
        while reader.has_line:
            messages.append(reader.next())
    return messages


@given(st.integers(1, 3000))
def test_messages_arrive_whole_however_they_are_cut(size):
    for make_reader, messages in READERS:
        data = b"".join(map(protocol.encode, messages))
        pieces = [data[at : at + size] for at in range(0, len(data), size)]
        assert read(make_reader, *pieces) == messages


@examples(300)
@given(damaged_json(*(json.loads(protocol.encode(m)) for m in TO_CONSOLE + TO_ROOM)))
def test_a_damaged_line_is_refused_or_is_a_good_message(data):
    for make_reader, good in READERS:
        try:
            messages = read(make_reader, data + b"\n")
        except BadData:
            continue
        for message in messages:
            assert type(message) in map(type, good)
            assert read(make_reader, protocol.encode(message)) == [message]


@examples(200)
@given(damaged_json(*(json.loads(protocol.encode(m)) for m in (PIECE, CUE))))
def test_a_damaged_stage_is_refused_or_drawn_and_the_next_one_is_whole(data):
    renderer = Renderer(room := Room(VirtualClock()))
    room.receive(TO_ROOM[0])
    with suppress(BadData):
        for message in read(
            protocol.room_reader, data + b"\n", *map(protocol.encode, (PIECE, CUE))
        ):
            room.receive(message)
    renderer.draw()
    room.receive(protocol.StageCue((), 0, is_running=False))
    renderer.draw()
    assert renderer.picture.getbbox() is None

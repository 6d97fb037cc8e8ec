import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicetower.kit.errors import Problem
from dicetower.room.core import Room
from dicetower.room.phones.client import BadMessage
from dicetower_host.sim.board.clock import VirtualClock
from dicetower_host.sim.board.faults import CHOICES, Kind, parse_fault, shape
from dicetower_host.sim.web import messages, tv
from dicetower_host.sim.web.gamepads import BrowserGamepads
from tests.fuzz.damage import damaged_json, examples, randoms, scratch
from tests.sim.web.serving import served

GOOD = [
    {"type": "button", "seat": 1, "button": "roll", "down": True},
    {"type": "start", "down": False},
    {"type": "bot", "seat": 6, "level": "easy"},
    {"type": "seen"},
    {"type": "pause"},
    {"type": "name", "seat": 1, "name": "Zoé"},
    {"type": "name", "seat": 1, "name": "Zo", "is_draft": True},
    {"type": "answer", "person": 3, "is_true": True},
    {"type": "gamepad", "index": 0, "name": "P", "standard": False, "buttons": 5, "axes": [0, 9]},
    {"type": "gamepad gone", "index": 0},
    {"type": "taught", "name": "P", "signals": ["b2", "a0-", "a2+", "a3=2"]},
    {"type": "teach again"},
    {"type": "shown", "is_shown": False},
]


@st.composite
def fault_names(draw):
    kind = draw(st.sampled_from(Kind))
    name = ":".join([kind, *(draw(st.sampled_from(list(CHOICES[p]))) for p in shape(kind))])
    scratched = scratch(name.encode(), draw(randoms))[:100].decode(errors="surrogateescape")
    return draw(st.sampled_from([scratched, name, name.upper()]))


@examples(200)
@given(damaged_json(*GOOD))
def test_a_message_is_refused_or_has_the_very_shape_of_a_good_one(data):
    text = data.decode(errors="replace")
    try:
        message = messages.DECODER.decode(text)
    except BadMessage:
        return
    if isinstance(message, messages.FromGamepads):
        gamepads = BrowserGamepads(Room(VirtualClock()))
        for each in (messages.DECODER.decode(json.dumps(GOOD[8])), message):
            gamepads.take("page", each)
        gamepads.lose("page")
    shapes = [{key: type(value) for key, value in m.items()} for m in (json.loads(text), *GOOD)]
    assert shapes[0] in [*shapes[1:], shapes[3] | {"level": type(None)}]


@examples(50)
@given(damaged_json({"type": "listening"}, {"type": "seen"}, GOOD[0]))
def test_the_stage_takes_only_its_own_two_messages(data):
    text = data.decode(errors="replace")
    with suppress(BadMessage):
        tv.DECODER.decode(text)
        assert json.loads(text) in ({"type": "listening"}, {"type": "seen"})


def test_the_deepest_message_that_fits_is_refused():
    with pytest.raises(BadMessage, match="a known message"):
        messages.DECODER.decode("[" * 128 + "]" * 128)


@examples(150)
@given(fault_names())
def test_a_fault_reads_back_or_is_refused_in_two_plain_lines(name):
    try:
        fault = parse_fault(name)
    except Problem as problem:
        assert (problem.cause + problem.cure).isprintable()
    else:
        assert parse_fault(str(fault)) == fault


def test_the_longest_fault():
    assert parse_fault("dead-buzzer".ljust(64)).kind is Kind.DEAD_BUZZER
    with pytest.raises(Problem, match="at most 64"):
        parse_fault("dead-buzzer".ljust(65))


@examples(4)
@given(st.lists(st.tuples(fault_names(), randoms), min_size=15, max_size=15))
def test_the_workbench_does_what_it_is_asked_or_gives_a_cause_and_a_cure(asks):
    @served
    async def ask(table, client):
        for name, random in asks:
            path = "/workbench/faults/%20"  # the space keeps a name of dots from being a path
            path += quote(name, safe="", errors="surrogateescape")
            seen = quote(scratch(b"12", random)[:100])
            for reply in (
                await client.request(random.choice(["PUT", "PUT", "DELETE"]), path),
                await client.get(f"/workbench?seen={seen}"),
            ):
                lines = (await reply.text()).splitlines()
                assert reply.ok or (reply.status, len(lines)) == (400, 2), (path, lines)

    ask()


@served
async def test_the_largest_count_of_events_seen(table, client):
    assert (await client.get("/workbench?seen=" + "9" * 15)).status == 200
    assert "15 digits" in await (await client.get("/workbench?seen=" + "9" * 16)).text()

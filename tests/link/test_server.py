import json
import re
from pathlib import Path
from random import Random

import pytest

from dicetower.kit.seats import TOWER
from dicetower.kit.views import Player
from dicetower.link import codec
from dicetower.link.codec import Request
from dicetower.rules.events import Rolled
from dicetower.runtime.link_methods import NAMES
from tests.evening import Evening

PROTOCOL = Path(__file__).parents[2] / "docs/protocol.md"


@pytest.fixture
def table():
    return Evening(link=True)


def send(table, line):
    table.board.wire.to_console.put(line if isinstance(line, bytes) else line.encode() + b"\r")
    table.run(0.35)
    return list(map(json.loads, table.board.wire.to_peer.take().splitlines()))


def call(table, method, **params):
    return send(table, codec.encode(Request(1, method, params), checked=False))[0]


def holds(reply, shown):
    if not isinstance(shown, dict):
        return reply == shown
    return all(key in reply and holds(reply[key], shown[key]) for key in shown)


def test_the_documented_examples(table):
    methods, replies = set(), []
    for way, line in re.findall(r"^([<>]) (.*)$", PROTOCOL.read_text(encoding="utf-8"), re.M):
        if way == ">":
            methods.add(json.loads(line)["method"])
            replies = send(table, line)
        else:
            assert holds(replies.pop(0), json.loads(line)), line
    assert methods == set(NAMES)


def test_a_new_game_of_any_kind_leaves_the_party_as_it_was(table):
    table.tap(5, "roll")
    call(table, "new_game", seats=[1, 2], game="greedy")
    assert (table.console.scene.game.id, table.console.saved_game) == ("greedy", None)
    call(table, "lobby")
    assert (table.console.scene.game.id, list(table.console.seated)) == ("race", [5])


def test_a_new_game_that_cannot_begin_says_why_and_ends_nothing():
    table = Evening(link=True, is_one_display=True)
    table.start()
    reply = call(table, "new_game", seats=[1, 4], game="liars")
    assert "Needs a screen each" in reply["error"]["message"]
    assert table.phase == "race"


def test_a_checked_request_that_comes_again_is_applied_once(table):
    line = codec.encode(Request("a", "press", {"seat": 2, "button": "roll"}), checked=True)
    first, again = send(table, line * 2)
    assert first == again
    assert table.sees(TOWER).players == (Player(2),)


@pytest.mark.parametrize("checked", [False, True])
@pytest.mark.parametrize("kept", [1, 5, 17, 30, -4, -3, -2])
def test_half_a_line_from_a_client_that_has_gone_does_not_spoil_the_next(table, checked, kept):
    gone = codec.encode(Request(1, "press", {"seat": 2, "button": "roll"}), checked=True)
    assert send(table, gone[:kept]) == []
    (reply,) = send(table, codec.encode(Request(2, "stats", {}), checked=checked))
    assert (reply["id"], reply["result"]["bad_lines"]) == (2, 1)
    assert table.sees(TOWER).players == ()


def test_no_request_is_picked_out_of_a_damaged_line_or_an_unfinished_batch(table):
    press = Request(1, "press", {"seat": 2, "button": "roll"})
    damaged = codec.encode(press, checked=True).replace(b",", b"{", 1)
    for line in (damaged, codec.encode_batch([press, press]).replace(b"]", b"")):
        assert send(table, line)[0]["error"]["code"] == -32700
    assert table.sees(TOWER).players == ()


def test_a_typed_one_is_applied_each_time(table):
    for _ in range(2):
        call(table, "press", seat=2, button="roll")
    assert table.sees(TOWER).players == ()


def test_batches_notifications_and_positions_are_as_json_rpc_says(table):
    join = {"jsonrpc": "2.0", "method": "press", "params": ["roll", 5]}
    batch = [join, 1, {"jsonrpc": "2.0", "id": None, "method": "nothing"}]
    (reply,) = send(table, json.dumps(batch))
    assert [(part["id"], part["error"]["code"]) for part in reply] == [
        (None, -32600),
        (None, -32601),
    ]
    assert table.sees(TOWER).players == (Player(5),)
    assert send(table, json.dumps([join])) == send(table, '{"jsonrpc":"2.0","method":"x"}') == []
    assert send(table, '{"jsonrpc":"2.0","id":1,"result":1}') == []


@pytest.mark.parametrize(
    ("method", "params", "words"),
    [
        ("press", {}, "button is missing"),
        ("press", {"button": "roll"}, "Give a seat"),
        ("press", {"button": "roll", "seat": True}, "whole number"),
        ("press", {"button": "roll", "seat": 1.0}, "seat is a whole number from 1 to 12."),
        ("press", {"button": "roll", "seat": 2**70}, "seat is a whole number from 1 to 12."),
        ("press", {"button": "\ud800"}, "button is one of roll, left, depot, right, start."),
        ("new_game", {"seats": [1, 13]}, "each is a whole number from 1 to 12."),
        ("new_game", {"seats": [1, 2], "game": "liars", "length": "long"}, "no length"),
        ("frame", {"screen": 7}, "has the seats 1 to 6."),
        ("new_game", {"seats": [1, 2], "game": "\ud800"}, "game is"),
        ("state", {"screens": [1] * 14}, "screens is a list of at most 13"),
        ("events", {"on": 1}, "on is true or false."),
        ("selftest", {"show": [["hold"]]}, "each is an object with ask"),
        ("selftest", {"show": [{"ask": "\ud800"}]}, "ask is one of"),
        ("hello", {"loud": 1}, "no parameter loud"),
        ("new_game", {"seats": [1, 1]}, "2 to 12 different"),
        ("new_game", {"seats": [1, 2], "game": "chess"}, "one of race, liars, greedy"),
        ("selftest", {"show": [{"ask": "jump"}]}, "ask is one of"),
        ("advance", {"ms": 1}, "The clock is running"),
        ("call", {}, "The methods are"),
    ],
)
def test_a_bad_call_is_told_why_and_changes_nothing(table, method, params, words):
    assert words in call(table, method, **params)["error"]["message"]
    assert table.phase == "lobby"


@pytest.mark.parametrize(
    "how", [("new_game", {"seats": [1, 2], "hold": True}), ("selftest", {"show": []})]
)
def test_a_peer_that_goes_away_does_not_keep_the_console(table, how):
    table.tap(6, "roll")
    call(table, how[0], **how[1])
    table.run(28)
    assert table.phase != "lobby"
    table.run(3)
    assert table.sees(TOWER).players == (Player(6),)
    table.tap_start()
    table.wait_for("race")


@pytest.mark.parametrize(
    "babble",
    [Random(1).randbytes(500), b"x\n" * 250, b'{"jsonrpc":"2.0","id":1,"method":"selftest"}\n' * 9],
)
def test_a_peer_that_babbles_and_never_reads_delays_no_scan(table, babble):
    table.start()
    table.skips_quiet_scans = False
    call(table, "events")
    call(table, "stats", reset=True)
    for _ in range(8):
        table.board.wire.to_console.put(babble * 9)
        table.tap(1, "roll")
        table.run(0.4)
    assert len(table.events(Rolled)) == 8
    assert table.firmware.stats.scan_gap.figures()["max"] < 5.5
    assert len(table.firmware.link._unsent) < 5000


def test_the_line_takes_its_time(table):
    wire = table.board.wire.to_peer
    assert wire.put(bytes(5000)) == 4096
    table.clock.sleep(0.1)
    assert len(wire.take()) in (1151, 1152)


def test_a_bug_in_a_method_is_answered_and_the_link_goes_on(monkeypatch):
    table = Evening(link=True, recovers=True)
    monkeypatch.setattr(table.firmware.stats, "figures", lambda: 1 / 0)
    assert call(table, "stats")["error"]["code"] == -32603
    assert call(table, "hello")["result"]["protocol"] == 1

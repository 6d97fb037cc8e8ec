import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicetower.link import codec, server
from dicetower.link.codec import Code, Failure, Notification, Request, Result
from dicetower.rules.events import Stopped
from dicetower.runtime.link_methods import Methods
from tests.evening import Evening
from tests.fuzz.damage import damaged_json, examples, randoms, spoil

PROTOCOL = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")
GOOD = [json.loads(line) for line in re.findall(r'^> (\{"jsonrpc.*)$', PROTOCOL, re.M)]
GOOD += [
    {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    for method, params in [
        ("new_game", [[1, 2, 6], 3, "long", ["easy", "masher"], False]),
        ("press", ["start"]),
        ("selftest", [[{"ask": "card", "screens": [0, 1]}, {"ask": "find"}], 2, True]),
        ("advance", [60_000, False]),
        ("lobby", [True]),
    ]
]
bad_lines = damaged_json(*GOOD, GOOD[:3])
calls = st.builds(
    lambda call, random: call | {"params": spoil(call.get("params", {}), random)},
    st.sampled_from(GOOD),
    randoms,
)
lines = bad_lines | (calls | st.sampled_from(GOOD)).map(lambda call: json.dumps(call).encode())
HELLO = codec.encode(Request("last", "hello", {}), checked=True)


def messages_in(data):
    texts = codec.Splitter(codec.LONGEST_REPLY).feed(data)
    return [m for text in texts for m in codec.decode(text, codec.LONGEST_REPLY).contents]


@examples(200)
@given(bad_lines)
def test_a_line_is_refused_or_means_what_it_would_if_written_again(line):
    for message in codec.decode(line, codec.LONGEST_REQUEST).contents:
        if isinstance(message, codec.RpcError):
            assert message.code in (Code.PARSE_ERROR, Code.INVALID_REQUEST)
        else:
            (again,) = messages_in(codec.encode(message, checked=True))
            assert again == message or not message.params


@examples(15)
@given(st.lists(lines, min_size=6, max_size=12))
def test_whatever_it_is_sent_the_console_speaks_json_rpc_and_goes_on_answering(sent):
    table = Evening(link=True)
    wire, unsent, heard = table.board.wire, b"\n".join([*sent, HELLO]), b""
    for _ in range(200):
        unsent = unsent[wire.to_console.put(unsent) :]
        table.run(0.05)
        heard += wire.to_peer.take()
        if re.search(rb'"id":"last".*\n', heard):
            break
    replies = messages_in(heard)
    assert {type(reply) for reply in replies} <= {Result, Failure, Notification}
    assert any(type(reply) is Result and reply.id == "last" for reply in replies)


class Peer:
    """A port with no speed limit, at which the server can be watched."""

    def __init__(self, table):
        self.unread, self.heard, self.listens = b"", b"", True
        self.methods = Methods(
            table.loop, table.firmware.board, table.firmware.stats, table.loaded.settings
        )
        self.server = server.Server(self, self.methods)
        self._now = 0

    def read(self):
        data, self.unread = self.unread, b""
        return data

    def write(self, data):
        self.heard += data * self.listens
        return len(data) * self.listens

    def send(self, data):
        self.unread, self.heard = data, b""
        for _ in range(300):
            self._now += 0.01
            self.server.work(self._now)
        return messages_in(self.heard)


@pytest.mark.parametrize(
    ("line", "most", "words"),
    [
        (lambda n: HELLO.strip()[:1] + HELLO.strip()[18:].rjust(n - 1), 1024, "1024 bytes"),
        (lambda n: b'{"jsonrpc":"2.0","id":1,"result":%s}' % (b"[" * n + b"]" * n), 9, "10 deep"),
        (lambda n: json.dumps(GOOD[:1] * n).encode(), 8, "1 to 8"),
    ],
)
def test_the_limits_of_a_request(table, line, most, words):
    peer = Peer(table)
    assert Failure not in map(type, peer.send(line(most) + b"\n"))
    (error,) = peer.send(line(most + 1) + b"\n")
    assert words in error.message


def test_the_longest_reply():
    line = codec.encode(Result(1, ""), checked=False).rjust(65_536 + len("\r\n"))
    assert messages_in(line) == [Result(1, "")]
    assert "65536 bytes" in str(messages_in(b" " + line)[0])


def test_a_line_is_too_long_even_if_it_opens_with_nothing_but_spaces(table):
    (error,) = Peer(table).send(b" " * 2000 + HELLO)
    assert "1024 bytes" in error.message


def test_the_largest_batch_of_the_largest_replies_fits_in_one(table):
    table.start(seats=[1, 2, 3, 4, 5, 6])
    replies = Peer(table).send(codec.encode_batch([Request(1, "state", {})] * 8))
    assert list(map(type, replies)) == [Result] * 8


@pytest.mark.parametrize(("between", "applied"), [(15, 1), (16, 2)])
def test_the_last_sixteen_checked_lines_are_remembered(table, between, applied):
    others = [codec.encode(Request(n, "hello", {}), checked=True) for n in range(between)]
    peer = Peer(table)
    first, *_ = peer.send(HELLO + b"".join(others))
    table.run(1)
    assert len({first.value["uptime"], peer.send(HELLO)[0].value["uptime"]}) == applied


def test_a_peer_that_does_not_read_is_owed_4096_bytes_and_the_last_64_events(table):
    peer = Peer(table)
    size = len(codec.encode(peer.send(b"?\n")[0], checked=False))
    peer.listens, peer.methods.bad_lines, peer.methods.subscribed = False, 0, True
    peer.send(b"?\n" * 70)
    assert 4096 <= peer.methods.bad_lines * size < 4096 + size
    peer.server.publish([(0, Stopped(1))] * 65)
    peer.listens = True
    assert [m.params["n"] for m in peer.send(b"") if type(m) is Notification] == [*range(2, 66)]

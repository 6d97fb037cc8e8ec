"""Messages to lines and back, for both ends of the link. No I/O.

A line may open with a checksum: `{"crc":"1a2b3c4d",`, the CRC-32 of the rest of the line. Damage
to that opening leaves bad JSON or an unknown member, and never passes for a typed line.
"""

import json
import math
import re
from enum import IntEnum
from itertools import accumulate
from typing import Any, NamedTuple
from zlib import crc32

PROTOCOL = 1
BAUD = 115_200
BYTE_SECONDS = 10 / BAUD  # a start bit, eight bits and a stop bit
LONGEST_REQUEST = 1024  # bytes, without the line's end
LONGEST_REPLY = 65_536  # With twelve, each pad's view in a `state` can name everyone.
DEEPEST = 10  # brackets within brackets
LARGEST_BATCH = 8

Id = str | int | float | None

_CHECKED = re.compile(rb'\{"crc":"([0-9a-f]{8})",(.*)', re.DOTALL)
_BRACKET_OR_STRING = re.compile(r'"(?:[^"\\]|\\.)*"?|[\[\]{}]', re.DOTALL)
_REQUEST_START = re.compile(rb'(?:\[ *)?\{ *"(?:crc|jsonrpc|id|method|params)"')
_MOST_STARTS = LARGEST_BATCH + 1  # that are tried in one line
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1}


class Code(IntEnum):
    """JSON-RPC's error codes, and one of our own for a call that cannot be made now."""

    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    NOT_NOW = -32000


class RpcError(Exception):
    """A JSON-RPC error."""

    def __init__(self, code: int, message: str) -> None:
        super().__init__(message)
        self.code = code


def invalid(why: str) -> RpcError:
    return RpcError(Code.INVALID_PARAMS, why)


class Request(NamedTuple):
    """A call that expects a reply with the same id."""

    id: Id
    method: str
    params: dict[str, Any] | list[Any]


class Notification(NamedTuple):
    """A call with no id, which gets no reply."""

    method: str
    params: dict[str, Any] | list[Any]


class Result(NamedTuple):
    """The reply to a request that succeeded."""

    id: Id
    value: Any


class Failure(NamedTuple):
    """The reply to a request that failed."""

    id: Id
    code: int
    message: str


Message = Request | Notification | Result | Failure


class Line(NamedTuple):
    """One decoded line: its messages, with an error in place of each invalid one."""

    contents: list[Message | RpcError]  # one, unless it is a batch
    is_batch: bool = False
    is_checked: bool = False


class Splitter:
    """Cuts bytes into lines. Of one that is too long it keeps just enough to show that."""

    def __init__(self, longest: int) -> None:
        self._longest = longest
        self.unfinished = b""

    def feed(self, data: bytes) -> list[bytes]:
        pieces = (self.unfinished + data).replace(b"\r", b"\n").split(b"\n")
        *lines, self.unfinished = (piece[: self._longest + 1] for piece in pieces)
        return [line for line in lines if line.strip() or len(line) > self._longest]


def encode(message: Message, *, checked: bool) -> bytes:
    text = _dump(_members(message))
    if checked:
        text = b'{"crc":"%08x",%s' % (crc32(text[1:]), text[1:])
    return text + b"\r\n"


def encode_batch(messages: list[Message]) -> bytes:
    return _dump([_members(message) for message in messages]) + b"\r\n"


def decode(line: bytes, longest: int) -> Line:
    """Decode a line. This never raises: an invalid message comes back as an `RpcError`."""
    try:
        if len(line) > longest:
            raise RpcError(Code.PARSE_ERROR, f"A line has at most {longest} bytes.")
        if checked := _CHECKED.fullmatch(line):
            if int(checked[1], 16) != crc32(checked[2]):
                raise RpcError(Code.PARSE_ERROR, "The checksum is wrong. Send the line again.")
            return Line([_message(_load(b"{" + checked[2]))], is_checked=True)
        value = _load(line)
        if not isinstance(value, list):
            return Line([_message(value)])
        if not 1 <= len(value) <= LARGEST_BATCH:
            raise RpcError(Code.INVALID_REQUEST, f"A batch has 1 to {LARGEST_BATCH} requests.")
        return Line([_message(member) for member in value], is_batch=True)
    except RpcError as error:
        return Line([error])


def after_fragment(line: bytes) -> bytes | None:
    """Return the whole request that ends a line, if half of another request comes before it.

    A serial line does not show that one client has gone and another has come, so the first
    request of the second is joined to whatever the first left unfinished.
    """
    if len(line) > LONGEST_REQUEST or not line.startswith((b"{", b"[")):
        return None
    for start in [*_REQUEST_START.finditer(line, 1)][-_MOST_STARTS:]:
        fragment, rest = line[: start.start()], line[start.start() :]
        is_in_batch = fragment.startswith(b"[") and fragment.rstrip().endswith((b"[", b","))
        is_damaged_checksum = b"%08x" % crc32(rest[1:]) in fragment
        if not is_in_batch and not is_damaged_checksum:
            contents = decode(rest, LONGEST_REQUEST).contents
            if all(isinstance(message, Request | Notification) for message in contents):
                return rest
    return None


def nesting(text: str) -> int:
    """Return how deep the brackets of some JSON go, without parsing it."""
    steps = (_STEPS.get(token, 0) for token in _BRACKET_OR_STRING.findall(text))
    return max(accumulate(steps, initial=0))


def _dump(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _members(message: Message) -> dict[str, Any]:
    members: dict[str, Any] = {"jsonrpc": "2.0"}
    if not isinstance(message, Notification):
        members["id"] = message.id
    if isinstance(message, Result):
        members["result"] = message.value
    elif isinstance(message, Failure):
        members["error"] = {"code": message.code, "message": message.message}
    else:
        members["method"] = message.method
        if message.params:
            members["params"] = message.params
    return members


def _load(line: bytes) -> Any:
    try:
        text = line.decode("utf-8-sig")
        if nesting(text) > DEEPEST:
            raise RpcError(Code.PARSE_ERROR, f"Brackets nest at most {DEEPEST} deep.")
        return json.loads(text, parse_constant=_finite, parse_float=_finite)
    except ValueError:
        raise RpcError(Code.PARSE_ERROR, "That line is not JSON.") from None


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


def _message(value: Any) -> Message | RpcError:
    if isinstance(value, dict) and value.pop("jsonrpc", None) == "2.0":
        has_id, id_ = "id" in value, value.pop("id", None)
        if id_ is None or type(id_) in (str, int, float):
            match value:
                case {"method": str(method), **rest} if rest.keys() <= {"params"}:
                    if isinstance(params := rest.get("params", {}), dict | list):
                        call = Notification(method, params)
                        return Request(id_, *call) if has_id else call
                case {"result": result, **rest} if has_id and not rest:
                    return Result(id_, result)
                case {"error": {"code": int(code), "message": str(message)}, **rest}:
                    if has_id and not rest:
                        return Failure(id_, code, message)
    return RpcError(Code.INVALID_REQUEST, 'Send {"jsonrpc": "2.0", "id": 1, "method": "hello"}.')

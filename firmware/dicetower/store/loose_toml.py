"""TOML as people really save it, read a statement at a time so that a bad one spoils no other."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

DEEPEST = 8  # brackets within brackets

_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\x1a", "")
)
_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*')|#.*""")
_TABLE = re.compile(r"\[([^\[\]=]+)\]")
_ASSIGNMENT = re.compile(r"([^=\[\]]+)=(.*)", re.DOTALL)


class NotText(ValueError):
    """Its arguments are the cause and the cure."""


class Statement(NamedTuple):
    line: int
    text: str
    key: str | None  # dotted and in lower case; None if the line makes no sense
    value: Any = None  # None for the heading of a table


def decode(raw: bytes) -> str:
    if raw.startswith(b"{\\rtf"):
        raise NotText("is rich text", "In TextEdit choose Format, Make Plain Text, and save it.")
    text = raw.decode(_encoding(raw), errors="replace").rstrip("\0")
    if re.search(r"[\x00-\x08\x0e-\x19]", text) or (raw.strip(b"\0") == b"" and raw):
        raise NotText("is not a text file", "Save it again as plain text, in UTF-8.")
    return plain(text)


def plain(text: str) -> str:
    """Undo what word processors do to quotes and spaces."""
    return unicodedata.normalize("NFKC", text).translate(_PLAIN)


def statements(text: str) -> Iterator[Statement]:
    lines = [_without_comment(line) for line in re.split(r"\r\n|\r|\n", text)]
    table, index = "", 0
    while index < len(lines):
        number, line = index + 1, lines[index]
        index += 1
        if heading := _TABLE.fullmatch(line):
            table = _dotted(heading[1]) + "."
            yield Statement(number, line, table[:-1])
        elif assignment := _ASSIGNMENT.fullmatch(line):
            value, depth = assignment[2], _depth(assignment[2])
            while depth > 0 and index < len(lines) and _continues_a_list(lines[index]):
                value += " " + lines[index]
                depth += _depth(lines[index])
                index += 1
            yield from _flatten(number, line, table + _dotted(assignment[1]), _value(value.strip()))
        elif line:
            if line.startswith("["):  # a broken heading: what follows is not the last table's
                table = _dotted(line.strip("[]")) + "."
            yield Statement(number, line, None)


def _encoding(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if raw[0:8:2].count(0) == 4 or raw[1:8:2].count(0) == 4:
        return "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        raw.decode()
    except UnicodeDecodeError:
        return "mac-roman" if re.search(rb"\xd2[\w .,]*\xd3", raw) else "cp1252"
    return "utf-8"


def _without_comment(line: str) -> str:
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", line).strip()


def _depth(text: str) -> int:
    bare = _STRING_OR_COMMENT.sub("", text)
    return bare.count("[") - bare.count("]")


def _continues_a_list(line: str) -> bool:
    return "=" not in line and not re.fullmatch(r"\[ *(?:\w+|[\w ]+\.[\w. ]+) *\]", line)


def _dotted(name: str) -> str:
    parts = (re.sub(r"[\s-]+", "_", part.strip(" \t\"'")) for part in name.lower().split("."))
    return ".".join(re.sub(r"^(?:seat_?)?(\d)$", r"seat\1", part) for part in parts)


def _value(text: str) -> Any:
    """What TOML cannot read stays text, for the key's own reader to make sense of."""
    if not re.search(rf"(?:[\[{{][^\]}}\[{{]*){{{DEEPEST}}}", text):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except (ValueError, RecursionError):
            pass
    return text.strip("\"' ")


def _flatten(number: int, line: str, key: str, value: Any, depth: int = 0) -> Iterator[Statement]:
    if isinstance(value, dict) and depth < DEEPEST:
        for name, inner in value.items():
            yield from _flatten(number, line, f"{key}.{_dotted(name)}", inner, depth + 1)
    else:
        yield Statement(number, line, key, None if isinstance(value, dict) else value)

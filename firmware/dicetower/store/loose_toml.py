"""TOML as people really save it, read a statement at a time so that a bad one spoils no other."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

DEEPEST = 8  # lists or tables within each other
LONGEST = 2048  # characters in a statement, without its comments

_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\x1a", "")
)
# An escaped quote opens no string, or a line of them would be read again from each one.
_STRING_OR_COMMENT = re.compile(r"""(\\["\\]|"(?:[^"\\]|\\.)*"|'[^']*')|#.*""")
_TABLE = re.compile(r"\[([^\[\]=]+)\]")
_ASSIGNMENT = re.compile(r"([^=\[\]]+)=(.*)", re.DOTALL)


class NotText(ValueError):
    """Its arguments are the cause and the cure."""


class Statement(NamedTuple):
    line: int
    text: str
    key: str | None  # dotted and in lower case; None if the line makes no sense
    value: Any = None  # None for the heading of a table
    excess: str = ""  # the limit that it is past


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
        if len(line) <= LONGEST and (heading := _TABLE.fullmatch(line)):
            table = _dotted(heading[1]) + "."
            yield Statement(number, line, table[:-1])
        elif assignment := _ASSIGNMENT.fullmatch(line):
            value, depth = assignment[2], _depth(assignment[2])
            while depth > 0 and index < len(lines) and _continues_a_list(lines[index]):
                value += " " + lines[index]
                depth += _depth(lines[index])
                index += 1
            named = Statement(number, line, table + _dotted(assignment[1][:LONGEST]))
            if len(f"{assignment[1]}={value}") > LONGEST:
                yield named._replace(excess=f"is longer than {LONGEST} characters")
            else:
                yield from _assigned(named, value.strip())
        elif line:
            if line.startswith("["):  # a broken heading: what follows is not the last table's
                table = _dotted(line[:LONGEST].strip("[]")) + "."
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
    return "=" not in line and not re.fullmatch(r"\[(?: *\w+ *|[\w ]+\.[\w. ]+)\]", line)


def _dotted(name: str) -> str:
    parts = (re.sub(r"[\s-]+", "_", part.strip(" \t\"'")) for part in name.lower().split("."))
    return ".".join(re.sub(r"^(?:seat_?)?(\d)$", r"seat\1", part) for part in parts)


def _assigned(named: Statement, text: str) -> Iterator[Statement]:
    """What TOML cannot read stays text, for the key's own reader to make sense of."""
    try:
        value = tomllib.loads(f"value = {text}")["value"]
        is_too_deep = _is_deeper(value, DEEPEST)
    except ValueError:
        value, is_too_deep = text.strip("\"' "), False
    except RecursionError:
        is_too_deep = True
    if is_too_deep:
        yield named._replace(excess=f"nests more than {DEEPEST} deep")
    else:
        yield from _flatten(named, value)


def _is_deeper(value: Any, most: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return most == 0 or any(_is_deeper(part, most - 1) for part in parts)


def _flatten(named: Statement, value: Any) -> Iterator[Statement]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _flatten(named._replace(key=f"{named.key}.{_dotted(name)}"), inner)
    else:
        yield named._replace(value=value)

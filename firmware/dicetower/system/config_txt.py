"""Edits config.txt so that the edit can be taken back from the file alone.

Our settings go in one marked block. A line of the user's that would take one of our pins stays
where it is, behind a prefix that makes it a comment.
"""

import re
from collections.abc import Iterator

BEGIN = "# Dicetower: begin. `dicetower install --undo` takes these lines out."
END = "# Dicetower: end."
END_UNFINISHED = "# Dicetower: end. The line before this block had no line ending."
OFF = "#dicetower-off# "
SETTINGS = (
    "[all]",
    "dtoverlay=spi0-0cs,no_miso",  # frees GPIO7, 8 and 9
    "dtoverlay=",  # so that a later dtparam is not taken for one of that overlay's
    "enable_uart=1",
    "[pi5]",
    "dtparam=uart0=on",
    "[all]",
)

# The console uses all of GPIO2 to 27, so anything that drives the header is in its way.
_HEADER_OVERLAY = re.compile(
    r"spi[0-6]-.*|i2c[13-6](-pi5)?|i2c-(gpio|rtc.*|sensor)|uart[2-5](-pi5)?|w1-gpio.*|pps-gpio"
    r"|gpio-(shutdown|poweroff|fan|ir|ir-tx|key|led)|pwm(-2chan|-ir-tx|-gpio)?|audremap.*"
    r"|hifiberry-.*|iqaudio-.*"
)
_HARMLESS_OVERLAY = re.compile(r"|vc4-f?kms-v3d.*|dwc2|nospi10|disable-.*|miniuart-bt|uart0.*")
_BAD_PARAMETER = re.compile(
    r"(i2c|i2c1|i2c_arm|i2s)(=(on|true|yes|y|1))?|(spi|uart0)=(off|false|no|n|0)"
)
_MODEL = re.compile(r"\[(pi|cm)\d.*\]")
_OTHER_MODEL = re.compile(r"\[(pi1|pi2|cm.*)\]")

Filters = tuple[str, ...]


def install(text: str) -> str:
    lines = _lines(text)
    if _block(lines) is None:
        newline = "\r\n" if "\r\n" in text else "\n"
        text = _without_block(text)
        unfinished = bool(text) and not text.endswith("\n")
        block = (BEGIN, *SETTINGS, END_UNFINISHED if unfinished else END)
        lines = _lines(text + newline * unfinished + "".join(line + newline for line in block))
    for number, _ in conflicts("".join(lines)):
        line = lines[number - 1]
        stand_in = _harmless_part(line)
        gap = "\n" if stand_in and not line.endswith("\n") else ""
        lines[number - 1] = OFF + line + gap + stand_in
    return "".join(lines)


def undo(text: str) -> str:
    kept, stand_in = [], ""
    for line in _lines(text):
        if line.startswith(OFF):
            kept.append(line.removeprefix(OFF))
            stand_in = _harmless_part(kept[-1])
        else:
            if line != stand_in:
                kept.append(line)
            stand_in = ""
    return _without_block("".join(kept))


def conflicts(text: str) -> list[tuple[int, str]]:
    """Return the lines that fight ours on any model that we run on, with their numbers."""
    return [
        (number, line)
        for number, line in _in_force(text)
        if line not in SETTINGS and _conflicts(line)
    ]


def unknown_overlays(text: str) -> list[tuple[int, str]]:
    return [
        (number, line)
        for number, line in _in_force(text)
        if (name := _overlay(line)) is not None
        and not (_HEADER_OVERLAY.fullmatch(name) or _HARMLESS_OVERLAY.fullmatch(name))
    ]


def includes(text: str) -> list[str]:
    return [line[7:].strip() for _, line in _in_force(text) if re.match(r"include\s", line)]


def _conflicts(line: str) -> bool:
    key, _, value = line.replace(" ", "").partition("=")
    if key == "dtparam":
        return any(_BAD_PARAMETER.fullmatch(part) for part in value.split(","))
    return (key, value) == ("enable_uart", "0") or bool(
        _HEADER_OVERLAY.fullmatch(_overlay(line) or "")
    )


def _overlay(line: str) -> str | None:
    found = re.match(r"dtoverlay\s*=\s*([^,:\s]*)", line)
    return found[1] if found else None


def _harmless_part(line: str) -> str:
    """Of `dtparam=audio=on,i2c=on`, the sound must stay on."""
    key, _, value = _setting(line).replace(" ", "").partition("=")
    rest = [part for part in value.split(",") if not _BAD_PARAMETER.fullmatch(part)]
    if key != "dtparam" or not rest:
        return ""
    return "dtparam=" + ",".join(rest) + _ending(line)


def _in_force(text: str) -> Iterator[tuple[int, str]]:
    filters: Filters = ()
    for number, line in enumerate(map(_setting, _lines(text)), 1):
        filters = _after(filters, line)
        if line and not any(each == "[none]" or _OTHER_MODEL.fullmatch(each) for each in filters):
            yield number, line


def _after(filters: Filters, setting: str) -> Filters:
    """A model replaces a model; filters of other kinds add up until [all]."""
    if not setting.startswith("["):
        return filters
    if setting.lower() == "[all]":
        return ()
    if _MODEL.fullmatch(setting):
        filters = tuple(each for each in filters if not _MODEL.fullmatch(each))
    return (*filters, setting)


def _block(lines: list[str]) -> int | None:
    """Return where our block starts, if it is there and as we wrote it."""
    bare = [line.strip() for line in lines]
    if BEGIN not in bare:
        return None
    start = bare.index(BEGIN)
    found = bare[start + 1 : start + len(SETTINGS) + 2]
    return start if found in ([*SETTINGS, END], [*SETTINGS, END_UNFINISHED]) else None


def _without_block(text: str) -> str:
    kept: list[str] = []
    ours: list[str] = []
    meant: Filters = ()
    left: Filters = ()
    finished = True
    for line in _lines(text):
        bare, setting = line.strip(), _setting(line)
        meant = _after(meant, setting)
        if bare == BEGIN:
            ours = list(SETTINGS)
        elif bare in (END, END_UNFINISHED):
            ours, finished = [], bare == END
        elif bare in ours:
            ours.remove(bare)
        else:
            left = _after(left, setting)
            if setting and left != meant:  # added under one of our filters, which it must keep
                kept += [each + _ending(line) for each in ("[all]", *meant)]
                left = meant
            kept.append(line)
            finished = True
    text = "".join(kept)
    return text if finished else re.sub(r"\r?\n\Z", "", text)


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _setting(line: str) -> str:
    return line.partition("#")[0].strip()


def _ending(line: str) -> str:
    return "\r\n" if line.endswith("\r\n") else "\n"

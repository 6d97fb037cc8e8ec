"""Reads the sheets of text pictures in `art/`.

A sheet is blocks with a blank line between them. A block is a line of names, each over its
picture, in which `#` is lit and `.` is dark:

    plus  box
    .#.   ####
    ###   #..#
    .#.   ####
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from dicetower.screens.picture import Sprite

_FOLDER = Path(__file__).with_name("art")


@cache
def sheet(title: str) -> dict[str, list[str]]:
    """Return the rows of each picture on a sheet, by name."""
    pictures = {}
    for block in (_FOLDER / f"{title}.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        lines = (line.split() for line in block.splitlines())
        for name, *rows in zip(*lines, strict=True):
            pictures[name] = rows
    return pictures


@cache
def sprite(title: str, name: str) -> Sprite:
    return Sprite.from_rows(sheet(title)[name])


def every_sprite() -> Iterator[Sprite]:
    for path in sorted(_FOLDER.glob("*.txt")):
        for name in sheet(path.stem):
            yield sprite(path.stem, name)

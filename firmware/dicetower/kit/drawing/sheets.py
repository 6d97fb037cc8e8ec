"""Reads the sheets of text pictures in `art/`.

A sheet is blocks with a blank line between them. A block is a line of names, each over its
picture, in which `#` is lit and `.` is dark:

    plus  box
    .#.   ####
    ###   #..#
    .#.   ####
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from dicetower.kit.drawing.picture import Sprite

__all__ = ["sheet", "sprite"]

KIT_ART = Path(__file__).with_name("art")


@cache
def sheet(title: str, folder: Path) -> dict[str, list[str]]:
    """Return the rows of each picture on a sheet, by name."""
    pictures = {}
    for block in (folder / f"{title}.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        lines = (line.split() for line in block.splitlines())
        for name, *rows in zip(*lines, strict=True):
            pictures[name] = rows
    return pictures


def sprite(title: str, name: str, folder: Path = KIT_ART) -> Sprite:
    return _sprite(title, name, str(folder))  # A path is slow to use as a cache's key.


@cache
def _sprite(title: str, name: str, folder: str) -> Sprite:
    return Sprite.from_rows(sheet(title, Path(folder))[name])


def every_sprite(folders: Iterable[Path]) -> Iterator[Sprite]:
    for path in (path for folder in folders for path in sorted(folder.glob("*.txt"))):
        for name in sheet(path.stem, path.parent):
            yield sprite(path.stem, name, path.parent)

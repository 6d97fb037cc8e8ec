"""Writes a file so that a power cut leaves the old one or the new one, never half."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_safely(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield the name of a draft to write, which takes the file's place if nothing is raised."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    try:
        draft.unlink(missing_ok=True)  # A power cut may have left one.
        yield draft
        _flush(draft)
        with suppress(OSError):  # The file may be new, or on a file system without modes.
            shutil.copymode(path, draft)
        draft.replace(path)
        with suppress(OSError):  # Its mode may now be read-only.
            _flush(path)  # On FAT, the new name has no content until then.
    finally:
        draft.unlink(missing_ok=True)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())

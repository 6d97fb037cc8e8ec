"""What was counted on the emulated Pi. `make counts` writes the file."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("counts.json")


class Counts(NamedTuple):
    """Each number is of ARM instructions, the kernel's included, unless it says otherwise."""

    guest: str
    calls: dict[str, int]  # one of each system call, with its library's Python and C
    per_line: dict[str, float]  # for each part of the firmware, and each unit of `native`
    checks: dict[str, int]  # in other play than the prices were set by, to hold the model against
    start: dict[str, float]  # instructions, seconds asleep, and the card's reads and their bytes


@cache
def stored_counts() -> Counts:
    return Counts(**json.loads(PATH.read_text(encoding="utf-8")))

"""Ties the made files to the sources that they were made from."""

from hashlib import sha256
from pathlib import Path

from dicetower.board.pinmap import PinMap
from dicetower_host.hil.rigs.jig import JIG_GPIOS
from hardware.tools import HARDWARE, MADE

STAMP = MADE / "stamp.txt"

_SOURCES = (
    "*.csv",
    "*.py",
    "*.cir",
    "*.yml",
    "*.scad",
    "*.kicad_sch",
    "*.kicad_pcb",
    "*.kicad_pro",
)


def stamp() -> str:
    paths = {path for kind in _SOURCES for path in HARDWARE.glob(f"*/{kind}")}
    paths |= {*HARDWARE.glob("*.csv"), *MADE.iterdir()} - {STAMP}
    lines = [f"{_digest(path)}  {path.relative_to(HARDWARE).as_posix()}" for path in sorted(paths)]
    return "\n".join([*lines, repr(PinMap()), f"Jig {list(JIG_GPIOS.values())}", ""])


def _digest(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()[:16]

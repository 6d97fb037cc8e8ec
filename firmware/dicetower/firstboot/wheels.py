"""Picks, from the wheels on the card, those that suit this Python."""

import re
from collections.abc import Iterable
from pathlib import Path

from dicetower.firstboot.status import PREPARE_AGAIN, NotInstalled


def listed(sums: Path) -> list[Path]:
    """Only these have been checked. A computer may have left other files beside them."""
    names = re.findall(r"^\w{64} [ *](.+\.whl)$", sums.read_text(encoding="utf-8"), re.MULTILINE)
    return [sums.parent / name for name in names]


def pick(wheels: Iterable[Path], minor: int, machine: str) -> list[Path]:
    """Return one wheel of each project for Python 3.`minor`: a compiled one, if there is one."""
    projects: dict[str, list[Path]] = {}
    for wheel in wheels:
        projects.setdefault(wheel.name.partition("-")[0].lower(), []).append(wheel)
    picked = []
    for name, choices in projects.items():
        suitable = [wheel for wheel in choices if _suits(wheel, minor, machine)]
        if not suitable:
            raise NotInstalled(
                f"The card has no {name} for this system's Python 3.{minor} on {machine}.",
                "Write Raspberry Pi OS Lite (64-bit), Bookworm or Trixie, with Imager. "
                f"Then {PREPARE_AGAIN}",
            )
        picked.append(min(suitable, key=lambda wheel: wheel.stem.endswith("-any")))
    return picked


def _suits(wheel: Path, minor: int, machine: str) -> bool:
    pythons, abis, platforms = (set(tags.split(".")) for tags in wheel.stem.split("-")[-3:])
    if not any(re.fullmatch(rf"any|(many)?linux.*_{machine}", name) for name in platforms):
        return False
    if "abi3" in abis:
        return any(f"cp3{earlier}" in pythons for earlier in range(minor + 1))
    return bool(abis & {"none", f"cp3{minor}"} and pythons & {"py3", f"py3{minor}", f"cp3{minor}"})

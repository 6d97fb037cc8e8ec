"""The parts list: the schematics' parts, and those in `other-parts.csv`."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from hardware.tools import HARDWARE
from hardware.tools.boards import BOARDS
from hardware.tools.netlist import read_netlist

HEADINGS = ("Where", "Part", "Maker", "Part number", "US$ each", "For 2 pads", "For 6 pads")


class Item(NamedTuple):
    where: str
    part: str
    maker: str
    number: str
    price: float
    for_tower: int
    for_pad: int

    def needed(self, pads: int) -> int:
        return self.for_tower + self.for_pad * pads


def items() -> list[Item]:
    listed = []
    for board in BOARDS:
        netlist, alike = read_netlist(board), defaultdict(list)
        for reference in sorted(netlist, key=_in_order):
            if number := netlist[reference].fields.get("MPN"):
                alike[number].append(reference)
        for number, references in alike.items():
            fields, count = netlist[references[0]].fields, len(references)
            where = f"{board.capitalize()} {', '.join(references)}"
            what = (fields["Description"], fields["Manufacturer"], number, float(fields["Price"]))
            listed.append(Item(where, *what, *((count, 0) if board == "hub" else (0, count))))
    with (HARDWARE / "other-parts.csv").open(encoding="utf-8", newline="") as file:
        for where, part, maker, number, price, tower, pad in list(csv.reader(file))[1:]:
            listed.append(Item(where, part, maker, number, float(price), int(tower), int(pad)))
    return listed


def write_parts_list(folder: Path) -> None:
    listed = items()
    rows = [
        [*item[:4], f"{item.price:.2f}", str(item.needed(2)), str(item.needed(6))]
        for item in listed
    ]
    with (folder / "parts.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([HEADINGS, *rows])
    two, six = (sum(item.price * item.needed(pads) for item in listed) for pads in (2, 6))
    lines = [
        "# Parts",
        "",
        f"**Estimated total: US${two:.0f} with two pads, US${six:.0f} with six.** The prices are "
        "estimates, not quotes, and leave out postage, tax and least order sizes.",
        "",
        "`make hardware` writes this page and [parts.csv](parts.csv).",
        "",
        *(f"| {' | '.join(row)} |" for row in (HEADINGS, [*["---"] * 4, *["--:"] * 3], *rows)),
    ]
    (folder / "parts.md").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _in_order(reference: str) -> tuple[str, int]:
    return re.sub(r"\d", "", reference), int(re.sub(r"\D", "", reference))

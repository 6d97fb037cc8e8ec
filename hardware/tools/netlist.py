"""A schematic's parts, and the net on each of their pins."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from xml.etree import ElementTree

from hardware.tools import run
from hardware.tools.boards import schematic


class Part(NamedTuple):
    value: str
    fields: dict[str, str]
    nets: dict[int, str]  # by pin number


Netlist = dict[str, Part]  # by reference


def read_netlist(board: str) -> Netlist:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "netlist.xml"
        run(
            "kicad-cli",
            "sch",
            "export",
            "netlist",
            "--format=kicadxml",
            "-o",
            path,
            schematic(board),
        )
        root = ElementTree.parse(path)
    parts = {
        part.attrib["ref"]: Part(
            part.findtext("value", ""),
            {field.attrib["name"]: field.text or "" for field in part.iter("field")},
            {},
        )
        for part in root.iter("comp")
    }
    for net in root.iter("net"):
        for node in net:
            parts[node.attrib["ref"]].nets[int(node.attrib["pin"])] = net.attrib["name"]
    return parts

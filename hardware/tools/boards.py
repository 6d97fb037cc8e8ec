"""What a fab and a builder need of each KiCad project."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hardware.tools import HARDWARE, run
from hardware.tools.pictures import shrink

BOARDS = ("hub", "pad")
LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.Silkscreen,B.Silkscreen,Edge.Cuts"

_DATED = re.compile(r"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file).*\n", re.M)


def schematic(board: str) -> Path:
    return HARDWARE / board / f"{board}.kicad_sch"


def layout(board: str) -> Path:
    return HARDWARE / board / f"{board}.kicad_pcb"


def gerbers(board: str) -> dict[str, str]:
    """Return the Gerber and drill files, without the lines that say when they were made."""
    with TemporaryDirectory() as folder:
        export = ("kicad-cli", "pcb", "export")
        run(*export, "gerbers", "-o", folder, "-l", LAYERS, "--subtract-soldermask", layout(board))
        run(*export, "drill", "-o", f"{folder}/", "--excellon-separate-th", layout(board))
        files = sorted(path for path in Path(folder).iterdir() if path.suffix != ".gbrjob")
        return {path.name: _DATED.sub("", path.read_text()) for path in files}


def write_boards(folder: Path) -> None:
    for board in BOARDS:
        with ZipFile(folder / f"{board}-gerbers.zip", "w") as archive:
            for name, text in gerbers(board).items():
                entry = ZipInfo(name)
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, text, ZIP_DEFLATED)
        pdf = folder / f"{board}-schematic.pdf"
        run("kicad-cli", "sch", "export", "pdf", "-o", pdf, schematic(board))
        for side in ("top", "bottom"):
            picture = folder / f"{board}-{side}.png"
            view = ("--side", side, "--width", "1400", "--height", "1400", "--background", "opaque")
            run("kicad-cli", "pcb", "render", *view, "-o", picture, layout(board))
            shrink(picture)

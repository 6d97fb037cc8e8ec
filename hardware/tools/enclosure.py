"""The enclosure's meshes, pictures and figures, from OpenSCAD."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hardware.tools import HARDWARE, run
from hardware.tools.pictures import shrink

SOURCES = HARDWARE / "enclosure"


def value(source: str, name: str) -> Any:
    """Return what a variable holds in one of the sources."""
    with TemporaryDirectory() as folder:
        question, answer = Path(folder) / "question.scad", Path(folder) / "answer.echo"
        question.write_text(f'include <{SOURCES / source}.scad>\necho("answer", {name});')
        run("openscad", "-o", answer, question)
        return json.loads(re.findall(r'ECHO: "answer", (.*)', answer.read_text())[0])


def export(parts: list[str], folder: Path) -> None:
    def export_one(part: str) -> None:
        how = ("--hardwarnings", "--export-format=binstl", "-D", f'part="{part}"')
        run("openscad", *how, "-o", folder / f"{part}.stl", SOURCES / "parts.scad")

    with ThreadPoolExecutor(cpu_count()) as pool:
        list(pool.map(export_one, parts))


def write_enclosure(folder: Path) -> None:
    export([part for part, *_ in value("parts", "printed")], folder)
    for view in value("views", "views"):
        picture = folder / f"{view}.png"
        how = ("--imgsize=1200,900", "--colorscheme=Tomorrow", "-D", f'view="{view}"')
        run("xvfb-run", "-a", "openscad", *how, "-o", picture, SOURCES / "views.scad")
        shrink(picture)

"""`make hardware`: makes everything in `hardware/made` again."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hardware import wiring
from hardware.tools import MADE
from hardware.tools.boards import write_boards
from hardware.tools.enclosure import write_enclosure
from hardware.tools.levels import write_levels
from hardware.tools.parts_list import write_parts_list
from hardware.tools.stamp import STAMP, stamp

with TemporaryDirectory() as draft:  # so that a failure leaves the old files whole
    for write in (write_levels, write_parts_list, wiring.draw, write_boards, write_enclosure):
        print(f"Running {write.__module__}", flush=True)
        write(Path(draft))
    shutil.rmtree(MADE, ignore_errors=True)
    MADE.mkdir()
    for file in Path(draft).iterdir():
        shutil.copyfile(file, MADE / file.name)
STAMP.write_text(stamp())

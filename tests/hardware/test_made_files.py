from zipfile import ZipFile

import pytest

from hardware.tools import MADE
from hardware.tools.boards import BOARDS, gerbers
from hardware.tools.levels import write_levels
from hardware.tools.parts_list import write_parts_list
from hardware.tools.stamp import STAMP, stamp

CURE = "Run `make hardware`."


def test_no_source_has_changed_since_they_were_made():
    assert stamp() == STAMP.read_text(), CURE


@pytest.mark.parametrize("board", BOARDS)
def test_the_gerbers_are_the_boards(board):
    with ZipFile(MADE / f"{board}-gerbers.zip") as archive:
        committed = {name: archive.read(name).decode() for name in archive.namelist()}
    assert len(committed) == 9
    assert [name for name, text in gerbers(board).items() if committed[name] != text] == [], CURE


@pytest.mark.parametrize("write", [write_levels, write_parts_list])
def test_the_tables_come_out_the_same(write, tmp_path):
    write(tmp_path)
    made = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert made and made == {name: (MADE / name).read_bytes() for name in made}, CURE


def test_every_part_that_is_bought_has_a_number(hub, pad):
    unlisted = [name for parts in (hub, pad) for name in parts if not parts[name].fields.get("MPN")]
    assert [name for name in unlisted if not name.startswith(("H", "TP"))] == []


def test_they_are_small():
    assert sum(path.stat().st_size for path in MADE.iterdir()) < 6_000_000

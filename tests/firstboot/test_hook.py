import re

import pytest

from dicetower.firstboot import hook
from tests.firstboot.pi_folder import IMAGER
from tests.system.cards import RELEASES

LINES = [line for _, line in RELEASES.values()]
WITH_IMAGER = RELEASES["bookworm"][1].rstrip() + IMAGER


@pytest.mark.parametrize("line", [*LINES, WITH_IMAGER, "root=a\r\n", "root=a \nsecond line\n"])
def test_the_hook_goes_on_the_first_line_once_and_comes_out_whole(line):
    hooked = hook.add(line)
    assert set(hook.WORDS) <= set(hooked.splitlines()[0].split())
    assert hook.add(hooked) == hooked
    assert hook.remove(hooked) == line


def test_imagers_words_come_last_and_so_win():
    assert hook.add(WITH_IMAGER).endswith(IMAGER)


def test_the_systems_own_edits_of_the_line_leave_the_hook_alone():
    line = hook.add(WITH_IMAGER).replace("/boot/", "/boot/firmware/")  # its initramfs does this
    assert hook.is_in(re.sub(r" init=\S+| quiet", "", line))
    assert not re.search("firstboot|resize", " ".join(hook.WORDS))  # it takes these for orders


def test_upgrades_do_not_make_the_line_longer():
    hooked = hook.add("root=a\n")
    blanked = "root=a".ljust(len(hooked) - 1) + "\n"
    assert hook.add(blanked) == hooked

"""Counts ARM instructions on the emulated Pi, for the benchmark's model: `make counts`."""

import compileall
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from dicetower.firstboot import layout
from dicetower_host.benchmarks.zero import calibration
from dicetower_host.benchmarks.zero.counts import PATH, Counts
from dicetower_host.benchmarks.zero.meter import LineMeter
from tests.pi.card import CACHE, HERE, Card, prepare, tool
from tests.pi.machine import power_on
from tests.system.cards import RELEASES

# The guest's clock moves on 1 ns with each instruction, and leaps over the time that it is idle.
COUNTING = ("-icount", "shift=0,sleep=off")
# There is one core and no systemd, so that nothing else is counted.
ALONE = "maxcpus=1 init=/usr/local/bin/commands"
SET_UP = """
set -e
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -o remount,rw /
mount -t tmpfs tmp /tmp
mount -t tmpfs run /run
export PATH=$PATH:/usr/sbin
modprobe spi-bcm2835 polling_limit_us=300
modprobe spidev
ln -s ttyAMA0 /dev/serial0
echo 128 >/sys/block/mmcblk0/queue/read_ahead_kb
"""
PYTHON = "PYTHONPATH=/opt/site /usr/bin/python3"
# Nothing that the start needs is in memory, as after power-on.
CARD_READS = f"""
sync; echo 3 >/proc/sys/vm/drop_caches
cat /sys/block/mmcblk0/stat
{PYTHON} /opt/count_start.py once >/dev/null
cat /sys/block/mmcblk0/stat
"""


def make_card(folder):
    """Return a card with the locked wheels and this checkout unpacked on it."""
    boot, site = folder / "boot", folder / "files/opt/site"
    boot.mkdir()
    for name, text in zip(("config.txt", "cmdline.txt"), RELEASES["bookworm"], strict=True):
        (boot / name).write_text(text)
    prepare(boot)
    platforms = ("manylinux2014_aarch64", "manylinux_2_28_aarch64")
    tool(
        *(sys.executable, "-m", "pip", "install", "--no-index", "--only-binary=:all:"),
        *("--python-version=3.11", *(f"--platform={each}" for each in platforms)),
        *("--find-links", boot / layout.WHEELS, "--target", site, "--no-compile", "dicetower"),
    )
    # The counts run the benchmark's scenarios, which a console's wheel leaves out.
    shutil.copytree(HERE.parents[1] / "host/dicetower_host", site / "dicetower_host")
    compileall.compile_dir(site, quiet=2, ddir="/opt/site", workers=0)
    for script in ("count_inside.py", "count_start.py"):
        shutil.copy(HERE / script, site.parent)
    card = Card.flash("bookworm", folder / "card.img", folder / "files")
    card.write("config.txt", "dtoverlay=spi0-0cs,no_miso\n")
    words = [word for word in card.read("cmdline.txt").split() if not word.startswith("init=")]
    card.write("cmdline.txt", " ".join([*words, ALONE]))
    return card


def count_start(pi):
    start = json.loads(pi.run(f"{PYTHON} /opt/count_start.py").splitlines()[-1])
    stats = [line.split() for line in pi.run(CARD_READS).splitlines()]
    reads, _, sectors = (int(stats[-1][at]) - int(stats[0][at]) for at in range(3))
    return start | {"card reads": reads, "card bytes": sectors * 512}


def count():
    with (
        TemporaryDirectory(dir=CACHE) as folder,
        power_on(make_card(Path(folder)), is_wired=False, flags=COUNTING, tv=(1920, 1080)) as pi,
    ):
        pi.run(SET_UP)
        start = count_start(pi)
        found = json.loads(pi.run(f"{PYTHON} /opt/count_inside.py").splitlines()[-1])
    lines = calibration.count(calibration.FOR_PRICES, LineMeter)
    # A part's lines are priced at what its native work leaves unexplained.
    native, per_line = calibration.instructions(lines, found["units"]), found["units"]
    for part, spent in found["prices"].items():
        per_line[part] = round(max(spent - native[part], 0) / lines[part], 1)
    return Counts(found["guest"], found["calls"], per_line, found["checks"], start)


if __name__ == "__main__":
    PATH.write_text(json.dumps(count()._asdict(), indent=2) + "\n", encoding="utf-8")

"""A real DRM driver and the real NetworkManager, on QEMU's `virt` machine. One guest at a time."""

import re
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import pytest

from dicetower.room.phones import hotspot
from dicetower.room.phones.network import FIRST_WAIT_SECONDS
from dicetower.system.radio import WITHOUT_WPA3
from tests.phones.camera import codes_in
from tests.pi import radios, virt
from tests.pi.card import Card
from tests.pi.host import SETTLE
from tests.pi.machine import Restarted
from tests.pi.player import wait_until
from tests.pi.sofa import tv_shows, unit

pytestmark = [pytest.mark.soak, pytest.mark.xdist_group("virt")]

EARLY_DISPLAY = "modules_load=bochs"
DOCTOR = "/opt/dicetower/bin/dicetower doctor || true"
PATIENCE_WITH_THE_ROOM = """
sed -i '/^ExecStart=/s/$/ --room-silence 90/' /etc/systemd/system/dicetower.service
systemctl daemon-reload
"""
SAVE_THE_HOUSES_WIFI = f"""nmcli connection add type wifi con-name house ssid '{radios.HOUSE}' \\
  wifi-sec.key-mgmt wpa-psk wifi-sec.psk '{radios.HOUSE_PASSWORD}'"""


class FirstBoot(NamedTuple):
    card: Card
    sights: list  # the terminal in front, its text, and the number of lit pixels on the display


@pytest.fixture(scope="module")
def first_boot(tmp_path_factory):
    card, sights = virt.prepared_card(tmp_path_factory.mktemp("virt")), []
    with virt.power_on(card, EARLY_DISPLAY) as pi, suppress(Restarted):

        def watch():
            seen = pi.run("sleep 2; cat /sys/class/tty/tty0/active; tr -cd ' -~' </dev/vcs")
            terminal, _, text = seen.partition("\n")
            sights.append(
                (terminal, text, sum(pi.monitor.photograph().convert("L").histogram()[1:]))
            )

        wait_until(watch, lambda: f"The Pi did not restart. The TV says: {sights[-1]}", 1800)
    return FirstBoot(card, sights)


@contextmanager
def started(first_boot, folder, words=""):
    with virt.power_on(first_boot.card.copy(folder / "card.img"), words) as pi:
        pi.run(SETTLE)
        pi.run("systemctl start dicetower dicetower-room")
        yield pi


def shows_the_lobby(pi, angle=0):
    pi.run("systemctl restart dicetower")  # In a slow guest the tower may have dozed off.
    tv_shows(pi, "Roll to join", angle=angle)


def scan(pi, pattern):
    """Wait for a code on the display that matches."""

    def look():
        time.sleep(1)  # zbar would take the processor from the guest.
        matches = (re.fullmatch(pattern, code) for code in codes_in(pi.monitor.photograph()))
        return next(filter(None, matches), None)

    return wait_until(look, lambda: pi.run("journalctl -n 80 -o cat"), 400)


def test_the_first_boot_shows_its_progress_and_asks_nothing(first_boot):
    sights = first_boot.sights
    first = next(at for at, (_, text, _) in enumerate(sights) if "Installing." in text)
    installing = [sight for sight in sights[first:] if "#" * 40 not in sight[1]]
    assert {terminal for terminal, _, _ in installing} == {"tty7"}
    lit_by_bar = {text.count("#"): lit for _, text, lit in installing}
    assert len(lit_by_bar) >= 3
    assert lit_by_bar[max(lit_by_bar)] > lit_by_bar[min(lit_by_bar)] > 0


def test_a_display_that_comes_late_or_goes_dark_gets_the_lobby(first_boot, tmp_path):
    with started(first_boot, tmp_path) as pi:
        room = unit(pi, "MainPID")
        assert not pi.run("ls /sys/class/graphics | grep fb0 || true")
        for darken in ("modprobe bochs", "echo 4 >/sys/class/graphics/fb0/blank"):
            pi.run(f"kill -STOP {room}; {darken}")
            assert "FAIL  TV: A TV is plugged in, but it is sent no picture." in pi.run(DOCTOR)
            pi.run(f"kill -CONT {room}")
            shows_the_lobby(pi)
            assert "ok    TV: 1280 by 720" in pi.run(DOCTOR)
        assert unit(pi, "MainPID") == room


def test_a_display_that_the_command_line_turns_is_upright(first_boot, tmp_path):
    with started(first_boot, tmp_path, "video=Virtual-1:800x1280M@60,rotate=90") as pi:
        pi.run("modprobe bochs")
        shows_the_lobby(pi, angle=-90)
        assert pi.monitor.photograph().size == (800, 1280)


@pytest.fixture(scope="module")
def guest(first_boot, tmp_path_factory):
    """The rest of the tests share this boot, in which the display comes first."""
    with started(first_boot, tmp_path_factory.mktemp("wifi"), EARLY_DISPLAY) as pi:
        pi.run(radios.PLUG_IN)
        pi.run(PATIENCE_WITH_THE_ROOM)
        yield pi


@pytest.fixture
def stopped(guest):
    """The console is stopped, and NetworkManager knows of no network."""
    guest.run("systemctl stop dicetower dicetower-room NetworkManager")
    guest.run("rm -f /{etc,run}/NetworkManager/system-connections/*")
    guest.run("rm -rf /run/NetworkManager/devices; busybox ip address flush wlan0")
    guest.run("cat /dev/zero >/dev/fb0 2>&- || true")  # or an old code would be scanned
    radios.Router(guest).switch_off()
    radios.Phone(guest).switch_off()
    return guest


def test_a_display_that_comes_first_has_the_lobby(guest):
    bound = float(re.search(r"([\d.]+)\].*fb0: bochs", guest.run("dmesg"))[1])
    assert bound < int(unit(guest, "ActiveEnterTimestampMonotonic")) / 1e6
    shows_the_lobby(guest)
    assert "ok    TV: 1280 by 720" in guest.run(DOCTOR)


def test_the_rooms_unit_allows_a_usb_serial_port_and_no_other(guest):
    """No adapter is there, so a port that is allowed answers that it has no device."""
    enter = f"echo $$ >/sys/fs/cgroup{unit(guest, 'ControlGroup')}/cgroup.procs"
    guest.run("mknod /dev/pad c 166 0")
    said = guest.run(f"{enter}; true </dev/pad; true </dev/ttyS0; true")
    assert "/dev/pad: No such device" in said
    assert "/dev/ttyS0: Operation not permitted" in said


def test_a_phone_joins_the_hotspot_by_its_code_and_fetches_the_page(stopped):
    pi, phone = stopped, radios.Phone(stopped)
    pi.run("systemctl start NetworkManager dicetower dicetower-room")
    url = scan(pi, rf"http://{hotspot.ADDRESS}:\d+/\w+")[0]
    pi.run("systemctl restart dicetower")  # In a slow guest the tower has dozed off by now.
    phone.join(*scan(pi, "WIFI:T:WPA;S:(.+);P:(.+);;").groups())
    assert "Dicetower pad</title>" in phone.fetch(url)
    assert re.search(r"channel (1|6|11) ", pi.run("iw dev wlan0 info"))
    assert re.search(r"MFP:\s+no", phone.run("iw dev wlan2 station dump"))
    assert "'ieee80211w' value '0'" in pi.run("journalctl -u NetworkManager -o cat")


def test_the_houses_wifi_is_joined_though_the_boot_is_slow(stopped):
    pi, phone = stopped, radios.Phone(stopped)
    pi.run(f"systemctl start NetworkManager; {SAVE_THE_HOUSES_WIFI}; systemctl stop NetworkManager")
    radios.Router(pi).switch_on()
    since = pi.run("date +@%s")
    pi.run("systemctl start dicetower dicetower-room; systemctl stop dicetower-hotspot.socket")
    pi.run(f"sleep {2 * FIRST_WAIT_SECONDS}")
    assert "helper does not answer" in pi.run(f"journalctl -u dicetower-room -S {since}")
    pi.run("systemctl start NetworkManager dicetower-hotspot.socket")

    url = scan(pi, r"http://192\.168\.1\.\d+:\d+/\w+")[0]
    phone.join(radios.HOUSE, radios.HOUSE_PASSWORD)
    assert "Dicetower pad</title>" in phone.fetch(url)
    assert "Power save: off" in pi.run("iw dev wlan0 get power_save")
    pi.run(f"sleep {FIRST_WAIT_SECONDS}")
    assert "Dicetower hotspot" not in pi.run(f"journalctl -u NetworkManager -S {since}")
    assert "type managed" in pi.run("iw dev wlan0 info")


def test_a_mixed_router_that_keeps_the_pi_out_is_named(stopped):
    """A simulated radio has no trouble with WPA3, so here the password is what is wrong."""
    pi = stopped
    radios.Router(pi).switch_on("another password", keys="WPA-PSK SAE")
    pi.run(f"systemctl start NetworkManager; {SAVE_THE_HOUSES_WIFI}")
    pi.run("systemctl start dicetower dicetower-room")
    scan(pi, rf"http://{hotspot.ADDRESS}:\d+/\w+")
    assert WITHOUT_WPA3 in pi.run(DOCTOR)


def test_the_helper_finds_the_radios_model_in_the_kernels_journal(stopped):
    """The test writes the line that the Pi's driver would."""
    pi = stopped
    pi.run("echo 'brcmfmac: Firmware: BCM43430/2 wl0: version 9.88.4.77' >/dev/kmsg")
    pi.run("systemctl start NetworkManager dicetower dicetower-room")
    scan(pi, rf"http://{hotspot.ADDRESS}:\d+/\w+")
    as_the_room = "setpriv --reuid dicetower-room --regid dicetower-room --clear-groups"
    assert pi.run(f"{as_the_room} cat /{hotspot.FINDING}") == "radio_cannot_host"

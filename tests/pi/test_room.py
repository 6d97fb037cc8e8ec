import re

import pytest

from dicetower.console import views
from dicetower.kit.panels import Wording
from dicetower.kit.seats import TOP_ROW
from dicetower.kit.views import Player as Sitter
from dicetower.rules import Card, Charm
from dicetower.rules.round import charm_for
from dicetower_host.sim.gamepads import KEYBOARD, SNES, XBOX
from tests.pi.player import Player, wait_until
from tests.pi.sofa import tv_shows, tv_shows_a_race_of_two, unit

_ = Wording("en")
NAMES = [_.text(Sitter(seat)) for seat in (1, 2)]
ONE_HAS_JOINED, TWO_HAVE_JOINED = "Start: play a bot", "Press Start"
XBOX_ROLL, XBOX_TOP_ROW, XBOX_START = 0x130, (0x133, 0x134, 0x131), 0x13B
XBOX_SELECT, SNES_ROLL, SNES_SELECT = 0x13A, 0x122, 0x128
X, CTRL, ALT, F1, F9 = 45, 29, 56, 59, 67
# The card is a loop back to a recorder, under the name that a Pi gives its HDMI port.
SOUND_CARD = "modprobe snd-aloop id=vc4hdmi; udevadm settle"
LISTEN = """(arecord -q -D plughw:vc4hdmi,1 -t raw -f S16_LE -r 48000 -c 2 |
  tr -d '\\0' | head -c 1000 >/tmp/heard) >/dev/null 2>&1 &"""


def has_the_stage(pi):
    """A text console is nearly all black."""
    photograph = pi.monitor.photograph().convert("L")
    return photograph.histogram()[0] < photograph.width * photograph.height / 2


def test_two_gamepads_play_a_round_on_the_tv_though_its_process_is_killed_and_frozen(pi, lounge):
    log = Player(pi)
    pi.run(SOUND_CARD)
    xbox, snes = lounge(XBOX, "usb-1"), lounge(SNES, "usb-2")
    opened = f"readlink /proc/{unit(pi, 'MainPID')}/fd/* | grep -c input/event || true"
    wait_until(lambda: int(pi.run(opened)) >= 2, lambda: "The gamepads were not opened.", 120)
    pi.run("sleep 5")  # A press just after that is taken for the one that woke it.
    xbox.tap(XBOX_SELECT)
    tv_shows(pi, NAMES[0])
    snes.tap(SNES_SELECT)
    tv_shows(pi, *NAMES)

    playback = "cat /proc/asound/vc4hdmi/pcm0p/sub0/status"
    wait_until(lambda: "RUNNING" in pi.run(playback), lambda: "No sound is being played.")
    pi.run(LISTEN)
    wait_until(lambda: "RUNNING" in pi.run(playback.replace("0p", "1c")), lambda: "No recorder.")
    assert not pi.run("cat /tmp/heard")
    xbox.tap(XBOX_ROLL)
    snes.tap(SNES_ROLL)
    tv_shows(pi, TWO_HAVE_JOINED)
    wait_until(lambda: pi.run("wc -c </tmp/heard") == "1000", lambda: "Joining made no sound.")

    xbox.tap(XBOX_START)
    began = log.logged("round")
    lucky = Charm(began["lucky"])
    cards = {int(seat): Card(*map(Charm, card)) for seat, card in began["cards"].items()}
    tv_shows_a_race_of_two(pi)
    for restarts, signal in enumerate(("KILL", "STOP"), 1):
        pauses = len(log.events("pause"))
        pi.run(f"kill -{signal} {unit(pi, 'MainPID')}")
        wait_until(lambda: len(log.events("pause")) > pauses, lambda: "No pause.", 240)  # noqa: B023
        wait_until(lambda: len(log.events("resume")) > pauses, lambda: "No return.", 240)  # noqa: B023
        tv_shows_a_race_of_two(pi)
        assert unit(pi, "NRestarts") == str(restarts)
    assert unit(pi, "NRestarts", "dicetower") == "0"

    def play_on():
        """Press only what matches. Blind presses could lock the pad out for ever."""
        xbox.tap(XBOX_ROLL)
        pi.run("sleep 0.8")
        rolls = [roll["faces"] for roll in log.events("roll") if roll["seat"] == 1]
        for button, key in zip(TOP_ROW, XBOX_TOP_ROW, strict=True):
            if rolls and charm_for(button, cards[1], lucky) in rolls[-1]:
                xbox.tap(key)
        return log.events("award")

    wait_until(play_on, lambda: "The round did not end.", 600)
    assert [stop["seat"] for stop in log.events("stop")][:1] == [1]
    snes.unplug()
    tv_shows(pi, _.panel(views.TowerUnplugged((Sitter(1), Sitter(2)), (2,))).heading)


@pytest.mark.soak
def test_a_keyboard_plays_and_reaches_a_login_only_when_it_asks(pi, lounge):
    def terminal():
        return pi.run("cat /sys/class/tty/tty0/active")

    keyboard = lounge(KEYBOARD, "usb-1")
    process = f"/proc/{unit(pi, 'MainPID')}"
    files = f"readlink {process}/fd/*"
    wait_until(lambda: "/dev/input/event" in pi.run(files), lambda: "It was not opened.")
    assert pi.run(f"stat -c %U {process}") == "dicetower-room"
    assert re.search(r"CapEff:\s+0+\n", pi.run(f"sleep 1; cat {process}/status"))

    keyboard.tap(X)
    tv_shows(pi, ONE_HAS_JOINED)
    assert (terminal(), pi.run("tr -d ' ' </dev/vcs9")) == ("tty9", "")
    keyboard.tap(CTRL, ALT, F1)
    wait_until(lambda: terminal() == "tty1" and not has_the_stage(pi), lambda: "No text console.")
    keyboard.tap(X)  # This is typing, so nobody leaves.
    pi.run("sleep 2")
    keyboard.tap(ALT, F9)
    tv_shows(pi, ONE_HAS_JOINED)

    said = pi.run("/opt/dicetower/bin/dicetower doctor || true")
    assert "ok    TV: 1280 by 720, 16 bits" in said
    assert "ok    gamepads: Keyboard (known)" in said
    pi.run("systemctl stop dicetower-room")
    assert (unit(pi, "Result"), terminal(), has_the_stage(pi)) == ("success", "tty1", False)

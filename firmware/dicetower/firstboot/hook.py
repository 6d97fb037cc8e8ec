"""Adds the first boot's words to cmdline.txt, and takes them out.

They add our script to an ordinary boot, and do not replace that boot. So the Pi starts even if the
script fails or is missing. Imager's own `systemd.run` words stay after ours, where they take
precedence: its script then runs after ours, and restarts the Pi.

On the Pi, first-boot.sh takes the words out by writing spaces over them.
"""

import re

from dicetower.firstboot.layout import SCRIPT

WORDS = (
    # The dash lets Imager's script run regardless. systemd reads \x2f as a slash: on a card with
    # Imager's words, Raspberry Pi OS changes every "/boot/" in the file to "/boot/firmware/".
    rf"systemd.run=-/boot\x2ffirmware/{SCRIPT}",
    "systemd.run_success_action=none",
    "systemd.run_failure_action=none",
    "systemd.wants=kernel-command-line.service",
    "systemd.unit=multi-user.target",
)
_HOOK = " " + " ".join(WORDS)


def is_in(text: str) -> bool:
    return _HOOK in text


def add(text: str) -> str:
    if is_in(text):
        return text
    text = text.replace(" " * len(_HOOK), "")  # Each upgrade would make the line longer.
    # The boot loader reads only the first line.
    place = re.search(r"[ \t]+systemd\.run=|[ \t]*(?:\r?\n|\Z)", text)
    at = place.start() if place else len(text)
    return text[:at] + _HOOK + text[at:]


def remove(text: str) -> str:
    return text.replace(_HOOK, "")

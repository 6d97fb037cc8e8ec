"""Takes the login console off the header's UART in cmdline.txt, and puts it back."""

import re

_SERIAL = r"(?<!\S)(?:console|kgdboc)=(?:serial0|ttyAMA0|ttyS0)(?:,\S*)?(?!\S)"


def serial_consoles(text: str) -> list[str]:
    return re.findall(_SERIAL, text)


def install(text: str) -> str:
    if not serial_consoles(text):
        return text
    text = re.sub(_SERIAL + r"[ \t]*", "", text)
    # With no console named, the kernel takes the device tree's, which is the UART again.
    return text if re.search(r"(?<!\S)console=", text) else "console=tty1 " + text


def undo(text: str, backup: str) -> str:
    if text == install(backup):
        return backup
    # The first boot rewrites root=, so an old copy of the whole line might not boot.
    return text if serial_consoles(text) else " ".join([*serial_consoles(backup), text])

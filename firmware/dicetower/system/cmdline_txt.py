"""Edits cmdline.txt, and undoes that: no login console on the UART, and polling for SPI."""

import re

from dicetower.system.config_txt import split_bom

_SERIAL = r"(?<!\S)(?:console|kgdboc)=(?:serial0|ttyAMA0|ttyS0)(?:,\S*)?(?!\S)"
_OVERLAY = r"(?<!\S)overlayroot=\S*"
# At 4 MHz the driver then polls writes of up to 132 bytes, where it would sleep on those over 12.
_POLLING = "spi_bcm2835.polling_limit_us=300"


def serial_consoles(text: str) -> list[str]:
    return re.findall(_SERIAL, split_bom(text)[1])


def ram_overlay(text: str) -> str | None:
    """Return the option that keeps all writes to the system in RAM, if it is there."""
    options: list[str] = re.findall(_OVERLAY, split_bom(text)[1])
    if options and re.match(r'overlayroot="?tmpfs\b', options[-1]):
        return options[-1]
    return None


def install(text: str) -> str:
    if not serial_consoles(text):
        return text
    bom, text = split_bom(text)
    text = re.sub(_SERIAL + r"[ \t]*", "", text)
    # With no console named, the kernel takes the device tree's, which is the UART again.
    return bom + (text if re.search(r"(?<!\S)console=", text) else "console=tty1 " + text)


def with_polling(text: str) -> str:
    """The word goes first, since Imager's script cuts off the end of the line."""
    if re.search(r"spi[-_]bcm2835\.polling_limit_us=", text):
        return text
    bom, text = split_bom(text)
    return f"{bom}{_POLLING} {text}"


def without_polling(text: str, backup: str) -> str:
    return text if _POLLING in backup else re.sub(re.escape(_POLLING) + r"(?!\S) ?", "", text)


def undo(text: str, backup: str) -> str:
    text = without_polling(text, backup)
    if text == install(backup):
        return backup
    if serial_consoles(text):
        return text
    # The first boot rewrites root=, so an old copy of the whole line might not boot.
    bom, text = split_bom(text)
    return bom + " ".join([*serial_consoles(backup), text])

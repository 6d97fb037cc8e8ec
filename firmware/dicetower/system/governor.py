"""Adds the `performance` governor to /etc/default/cpu_governor, and takes it out.

On Bookworm, raspi-config's start-up script reads that file, and overrides what udev has set.
"""

DEFAULTS = "etc/default/cpu_governor"
_LINE = "CPU_DEFAULT_GOVERNOR=performance # `dicetower install --undo` takes this line out."


def install(text: str) -> str:
    if _LINE in text:
        return text
    return f"{text}{_LINE}\n" if text.endswith("\n") else f"{text}\n{_LINE}"


def undo(text: str) -> str:
    return text.replace(f"{_LINE}\n", "").removesuffix(f"\n{_LINE}")

"""Where the settings and the data are kept, when no flag says."""

import os
from pathlib import Path

PI_SETTINGS = Path("/boot/firmware/dicetower.toml")  # Any computer can edit this partition.
PI_DATA = Path("/var/lib/dicetower")
PI_SOCKET = Path("/run/dicetower/room.sock")

_ADDED_ENDINGS = (".txt", ".rtf", ".toml")  # Windows and macOS add these, and then hide them.


def settings_file() -> Path:
    if home := os.environ.get("DICETOWER_HOME"):
        return Path(home) / PI_SETTINGS.name
    if PI_SETTINGS.is_file():
        return PI_SETTINGS
    from platformdirs import user_config_path  # A Pi starts faster without this import.

    own = user_config_path("dicetower", appauthor=False) / PI_SETTINGS.name
    return PI_SETTINGS if misnamed(PI_SETTINGS) and not os.path.lexists(own) else own


def misnamed(settings: Path) -> Path | None:
    """Return a file beside this one that an editor has saved under a slightly different name."""
    for name in misnomers(settings):
        if os.path.isfile(other := settings.parent / name):  # noqa: PTH113
            return other
    return None


def misnomers(settings: Path) -> list[str]:
    names = (*(settings.name + end for end in _ADDED_ENDINGS), settings.stem + ".txt")
    return [name for name in names if name != settings.name]


def room_socket() -> Path:
    """Return where the console listens for the room process."""
    if home := os.environ.get("DICETOWER_HOME"):
        return Path(home) / PI_SOCKET.name
    return PI_SOCKET


def data_folder() -> Path:
    if home := os.environ.get("DICETOWER_HOME"):
        return Path(home)
    if PI_DATA.is_dir():
        return PI_DATA
    from platformdirs import user_data_path

    return user_data_path("dicetower", appauthor=False)

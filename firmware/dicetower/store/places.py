"""Where the settings and the data are kept, when no flag says."""

import os
from pathlib import Path

PI_SETTINGS = Path("/boot/firmware/dicetower.toml")  # any computer can edit this partition
PI_DATA = Path("/var/lib/dicetower")


def settings_file() -> Path:
    if home := os.environ.get("DICETOWER_HOME"):
        return Path(home) / PI_SETTINGS.name
    if PI_SETTINGS.is_file():
        return PI_SETTINGS
    from platformdirs import user_config_path  # late, since a Pi has no need of it

    return user_config_path("dicetower", appauthor=False) / PI_SETTINGS.name


def data_folder() -> Path:
    if home := os.environ.get("DICETOWER_HOME"):
        return Path(home)
    if PI_DATA.is_dir():
        return PI_DATA
    from platformdirs import user_data_path

    return user_data_path("dicetower", appauthor=False)

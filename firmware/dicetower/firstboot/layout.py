"""The files that `dicetower prepare` and the Pi leave for each other on the boot partition."""

from hashlib import sha256

# `dicetower prepare` writes these.
FOLDER = "dicetower"
WHEELS = f"{FOLDER}/wheels"  # for every supported Python: the Pi picks by each file's tags
SCRIPT = f"{FOLDER}/first-boot.sh"  # a copy of the one in this package
SUMS = f"{FOLDER}/SHA256SUMS"  # of the script and the wheels, for `sha256sum -c` in FOLDER

# The Pi writes these.
INSTALLED = f"{FOLDER}/installed.txt"  # the id of the release in force, once it has shown the lobby
STATUS = "dicetower-status.txt"
DOCTOR_REPORT = "dicetower-doctor.txt"
SCORES = "dicetower-scores.csv"


def release_id(sums: bytes) -> str:
    """Name a release by its content, since two builds can have one version number."""
    return sha256(sums).hexdigest()[:12]

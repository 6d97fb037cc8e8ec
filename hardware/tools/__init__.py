"""What `make hardware` runs. Each module reads one kind of source, or makes one kind of file."""

import subprocess
from pathlib import Path

HARDWARE = Path(__file__).parents[1]
MADE = HARDWARE / "made"


def run(*command: str | Path) -> str:
    """Return all that a program prints. If it fails, that is the error."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr

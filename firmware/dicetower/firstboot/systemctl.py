"""What the first boot and the guard ask of systemd."""

import subprocess

CONSOLE = "dicetower.service"


def stop_console() -> None:
    for unit in (CONSOLE, "dicetower-room.service"):  # A card may have neither.
        _run("stop", unit)


def console_state() -> tuple[bool, int]:
    """Return whether the console has drawn its lobby, and how often it has failed in this boot."""
    lines = _run("show", "--property=ActiveState,NRestarts", CONSOLE).splitlines()
    values = dict(line.split("=", 1) for line in lines)
    return values.get("ActiveState") == "active", int(values.get("NRestarts") or 0)


def console_log() -> list[str]:
    """Return the end of what the console has printed. The journal does not outlast a restart."""
    command = ["journalctl", "-b", "-n8", "-ocat", "-q", f"_SYSTEMD_UNIT={CONSOLE}"]
    done = subprocess.run(command, capture_output=True, check=False)
    return done.stdout.decode(errors="replace").splitlines()


def is_growing_root() -> bool:
    jobs = _run("list-jobs", "--no-legend")
    return any(name in jobs for name in ("resize", "growfs", "cloud-init"))


def reboot() -> None:
    _run("--no-block", "reboot")


def _run(*words: str) -> str:
    return subprocess.run(["systemctl", *words], capture_output=True, text=True, check=False).stdout

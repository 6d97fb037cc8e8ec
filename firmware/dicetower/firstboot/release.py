"""Unpacks a release into a venv of its own, and runs its commands."""

import os
import subprocess
import sys
import venv
from configparser import ConfigParser
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from dicetower.firstboot import disk
from dicetower.firstboot.places import Places
from dicetower.firstboot.status import PREPARE_AGAIN, NotInstalled

PYTHON = f"python3.{sys.version_info.minor}"
COMMAND_LIMIT_S = 900


class Release:
    """One release's venv. Nothing in it depends on its folder's name, so it can be moved."""

    def __init__(self, places: Places, release_id: str) -> None:
        self.id = release_id
        self.folder = places.releases / f"{release_id}-{PYTHON}"
        self._places = places
        self._complete = self.folder / "complete"

    def is_complete(self) -> bool:
        return self._complete.exists()

    def is_in_force(self) -> bool:
        return self.is_complete() and self._places.program.resolve() == self.folder.resolve()

    def discard(self) -> None:
        """Have it built again."""
        self._complete.unlink()
        os.sync()

    def build(self, wheels: list[Path]) -> None:
        disk.remove(self.folder)  # After a power cut, any file in it may be empty.
        venv.create(self.folder, system_site_packages=True, symlinks=True)
        packages = self.folder / "lib" / PYTHON / "site-packages"
        for wheel in wheels:
            with ZipFile(wheel) as archive:
                archive.extractall(packages)
        self._write_commands(packages)
        status, output = self._run("-m", "dicetower.commands.warm_up")
        if status:
            raise _faulty("does not load", output)
        disk.write(self._complete, b"")

    def set_up(self, *flags: str) -> tuple[bool, str]:
        """Run `dicetower install`. Return whether it left nothing for the user, and its output."""
        root = f"--root={self._places.root}"
        status, output = self._run("-Bm", "dicetower", "install", root, *flags)
        if status not in (0, 1, 2) or "Traceback (most recent call last)" in output:
            raise _faulty("cannot set up this Pi", output)
        if status == 2:  # Its last two lines are the cause and the cure.
            raise NotInstalled(*output.splitlines()[-2:], f"To install, {PREPARE_AGAIN}")
        return status == 0, output

    def _write_commands(self, packages: Path) -> None:
        entry_points = ConfigParser()
        entry_points.read(packages.glob("dicetower-*.dist-info/entry_points.txt"))
        for name, target in entry_points["console_scripts"].items():
            module, function = target.split(":")
            script = self.folder / "bin" / name
            script.write_text(
                f"#!{self._places.program}/bin/python3\n"
                f"from {module} import {function}\n\nraise SystemExit({function}())\n"
            )
            script.chmod(0o755)

    def _run(self, *words: str) -> tuple[int, str]:
        # -I keeps out PYTHONPATH, which names the wheel. lgpio leaves a file where it is imported.
        with TemporaryDirectory() as scratch:
            try:
                done = subprocess.run(
                    [self.folder / "bin/python3", "-Iu", *words],
                    cwd=scratch,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    timeout=COMMAND_LIMIT_S,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                raise _faulty("hangs", f"no end after {COMMAND_LIMIT_S} s") from None
        return done.returncode, os.fsdecode(done.stdout)


def _faulty(fault: str, output: str) -> NotInstalled:
    reason = output.strip().rpartition("\n")[2] or "it gave no reason"
    return NotInstalled(
        f"The new program {fault}: {reason}", f"Get another release, and {PREPARE_AGAIN}"
    )

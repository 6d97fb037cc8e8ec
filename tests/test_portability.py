"""Windows's ways, played on any system. `make test-windows` meets them on Python for Windows."""

import errno
import io
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
import serial

from dicetower.commands import cli
from dicetower.store import database
from dicetower_host.hil import cli as hil
from tests.store.requests import make_database

ROOT = Path(__file__).parents[1]


def print_on_windows(monkeypatch, stream, *arguments):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", stream)
        return cli.main(list(map(str, arguments)))


@pytest.mark.parametrize(("chosen", "name"), [("", "Łucja".encode()), ("cp1252", rb"\u0141ucja")])
def test_output_to_a_file_is_utf_8_unless_the_user_chose(chosen, name, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    (settings := tmp_path / "a.toml").write_text('[seats.seat1]\nname = "Łucja"', encoding="utf-8")
    file = io.TextIOWrapper(io.BytesIO(), "cp1252")
    assert print_on_windows(monkeypatch, file, "config", "show", "--config", settings) == 0
    assert name in file.buffer.getvalue()


def test_a_pipe_whose_reader_has_gone_is_no_failure(monkeypatch, capsys):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    assert print_on_windows(monkeypatch, ClosedPipe(), "config", "show") == 0
    assert not capsys.readouterr().err


def test_scores_on_a_network_share_are_opened(tmp_path):
    """Here the path's first folder stands for the server."""
    on_a_share = "file://" + make_database(tmp_path, 3).as_uri().removeprefix("file:///")
    with closing(sqlite3.connect(database._without_host(on_a_share), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM games").fetchone() == (3,)


def test_a_port_that_is_in_use_is_known_in_any_language(monkeypatch, capsys):
    def refuse(url, *_, **__):
        error = PermissionError(errno.EACCES, "Accès refusé.")
        raise serial.SerialException(f"could not open port {url!r}: {error!r}")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert hil.main(["monitor", "--port", "COM3"]) == 2
    assert "Close the other program" in capsys.readouterr().err


def test_git_for_windows_can_check_out_every_file_unchanged():
    listing = subprocess.check_output(["git", "ls-files", "-z", "--stage", "--eol"], cwd=ROOT)
    rows = [row.split("\t") for row in listing.decode().split("\0") if row]
    assert len({name.lower() for *_, name in rows}) == len(rows) > 100
    for stage, endings, name in rows:
        assert not stage.startswith("120000"), f"{name} is a symbolic link"
        assert re.search(r"attr/(.*eol=lf|-text)", endings), f"autocrlf would change {name}"
        for part in PureWindowsPath(name).parts:
            assert not re.search(r'(?i)[<>:"|?*]|[ .]$|^(aux|con|nul|prn|(com|lpt)\d)(\.|$)', part)

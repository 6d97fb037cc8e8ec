import os

import pytest

from tests.firstboot.pi_folder import PiFolder


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = PiFolder(tmp_path / "pi").flash()
    monkeypatch.setenv("PATH", pi.search_path)
    monkeypatch.setattr(os, "sync", lambda: None)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    return pi

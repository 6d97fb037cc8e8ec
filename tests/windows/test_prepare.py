"""The host's command, on Python for Windows. It must make the very card that Linux makes."""

import shutil
from hashlib import sha256

import pytest

from dicetower.firstboot import layout
from tests.prepare.images import small_image
from tests.prepare.stock import boot_files, everything, prepare, put


@pytest.fixture
def prepare_on_linux(laptop, tmp_path, monkeypatch):
    """It uses the libraries that Windows has downloaded, whose hashes it checks."""

    def on_linux(*words):
        (data,) = laptop.data_folders()
        shutil.copytree(data / "Cache/wheels", tmp_path / "home/wheels", dirs_exist_ok=True)
        monkeypatch.setenv("DICETOWER_HOME", str(tmp_path / "home"))
        prepare(*words)

    return on_linux


def digests(folder):
    return {name: held and sha256(held).hexdigest() for name, held in everything(folder).items()}


def times(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_a_card_is_found_prepared_and_undone(laptop, prepare_on_linux, tmp_path):
    assert "No card is plugged in" in laptop.run("dicetower", "prepare")
    card, twin = (put(tmp_path / name, boot_files()) for name in ("card", "twin"))
    stock, drive = digests(card), laptop.plug_in(card)
    assert f" prepare {drive}\\\n" in laptop.run("dicetower", "prepare")

    settings = laptop.folder / "règles.toml"
    settings.write_text('[seats.seat1]\nname = "Łucja"\n', "utf-8-sig", newline="\r\n")
    laptop.run("dicetower", "prepare", f"{drive}\\", "--config", settings.name)
    prepare_on_linux(twin, "--config", settings)
    assert digests(card) == digests(twin) and layout.SUMS in digests(card)

    written = times(card)
    assert "Nothing to change" in laptop.run("dicetower", "prepare", drive)
    assert times(card) == written
    laptop.run("dicetower", "prepare", drive, "--undo")
    assert digests(card) == stock


def test_an_image_is_prepared_and_undone(laptop, prepare_on_linux, tmp_path):
    (folder := tmp_path / "linux").mkdir()
    image = small_image(laptop.folder / "Łucja's Pi.img", boot_files(), clusters=80_000)
    stock, twin = digests(laptop.folder), shutil.copy(image, folder)

    laptop.run("dicetower", "prepare", image.name)
    prepare_on_linux(twin)
    prepared = digests(laptop.folder)
    assert prepared == digests(folder) != stock

    written = times(laptop.folder)
    assert "Nothing to change" in laptop.run("dicetower", "prepare", image.name)
    assert times(laptop.folder) == written
    laptop.run("dicetower", "prepare", image.name, "--undo")
    prepare_on_linux(twin, "--undo")
    assert digests(laptop.folder) == digests(folder) != prepared

from pathlib import Path

import pytest

from dicetower.firstboot import wheels
from dicetower.firstboot.status import NotInstalled

ARM = "manylinux2014_aarch64.manylinux_2_17_aarch64"
CARD = [
    Path(f"{name}.whl")
    for name in (
        "both-1-py3-none-any",
        f"both-1-cp313-cp313-{ARM}",
        "old-1-py2.py3-none-any",
        f"pillow-1-cp311-cp311-{ARM}",
        f"pillow-2-cp313-cp313t-{ARM}",
        "pillow-2-cp313-cp313-musllinux_1_2_aarch64",
        f"pillow-2-cp313-cp313-{ARM}",
        f"stable-1-cp39-abi3-{ARM}",
    )
]


@pytest.mark.parametrize(("minor", "places"), [(11, [0, 2, 3, 7]), (13, [1, 2, 6, 7])])
def test_each_python_gets_one_wheel_of_each_project(minor, places):
    assert wheels.pick(CARD, minor, "aarch64") == [CARD[place] for place in places]


@pytest.mark.parametrize(("minor", "machine"), [(14, "aarch64"), (11, "armv7l")])
def test_another_python_or_processor_is_refused(minor, machine):
    with pytest.raises(NotInstalled, match=f"no pillow for this system's Python 3.{minor}"):
        wheels.pick(CARD, minor, machine)


def test_only_checked_wheels_count(tmp_path):
    (tmp_path / "._a.whl").touch()
    (tmp_path / "SUMS").write_text(f"{'0' * 64}  first-boot.sh\n{'1' * 64}  wheels/a.whl\n")
    assert wheels.listed(tmp_path / "SUMS") == [tmp_path / "wheels/a.whl"]

"""Compares a frame with its picture in `tests/pictures/`. `UPDATE_GOLDEN=1` rewrites them."""

import os
from pathlib import Path

from PIL import Image

from dicetower.kit.drawing.picture import frame_image
from dicetower_host.hil.golden import KEY, difference, read_golden

PICTURES = Path(__file__).with_name("pictures")
DIFFERENCES = Path(__file__).parents[1] / "build" / "differences"


def assert_golden(frame: bytes, name: str) -> None:
    __tracebackhide__ = True
    path = PICTURES / f"{name}.png"
    actual = frame_image(frame)
    expected = read_golden(path)
    if expected is not None and expected.tobytes() == actual.tobytes():
        return
    if os.environ.get("UPDATE_GOLDEN") == "1":
        path.parent.mkdir(parents=True, exist_ok=True)
        actual.save(path)
        return
    sheet = DIFFERENCES / f"{name}.png"
    sheet.parent.mkdir(parents=True, exist_ok=True)
    difference(expected, actual).save(sheet)
    cause = f"There is no {path}" if expected is None else f"The screen differs from {path}"
    raise AssertionError(
        f"{cause}.\nSee {sheet}: {KEY}. If the actual one is right, run again with UPDATE_GOLDEN=1."
    )


def assert_golden_folder(pictures, name):
    """The folder must hold just these pictures, each with the same colours."""
    __tracebackhide__ = True
    folder, is_updating = PICTURES / name, os.environ.get("UPDATE_GOLDEN") == "1"
    kept = {path.stem: path for path in folder.glob("*.png")}
    wrong = [each for each in pictures if not _is_the_same(pictures[each], kept.get(each))]
    spare = kept.keys() - pictures.keys()
    target = folder if is_updating else DIFFERENCES / name
    for each in wrong:
        target.mkdir(parents=True, exist_ok=True)
        pictures[each].save(target / f"{each}.png", optimize=True)
    if is_updating:
        for each in spare:
            kept[each].unlink()
    elif wrong or spare:
        raise AssertionError(
            f"In {folder}, {wrong} differ or are missing, and {sorted(spare)} are left over.\n"
            f"See {target}. If those are right, run again with UPDATE_GOLDEN=1."
        )


def _is_the_same(picture, path):
    if not path:
        return False
    with Image.open(path) as kept:
        return kept.convert("RGB").tobytes() == picture.convert("RGB").tobytes()

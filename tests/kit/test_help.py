"""`help()` is the kit's reference: it explains every field, and shows little else."""

import inspect
import pydoc
import re
from importlib import import_module

import pytest

from dicetower import kit

PUBLIC = """game views panels seats events tunes timing checks values cup cursor turns phases
walkthrough stage stage.props stage.aids drawing.canvas drawing.picture drawing.parts drawing.pips
drawing.shapes drawing.sheets drawing.font drawing.language"""
MODULES = [kit, *(import_module(f"dicetower.kit.{name}") for name in PUBLIC.split())]
NOISE = r"__getnewargs__|__add__|__dataclass_f|Alias for field|collections\.abc\.\w+\["


def fields_of(kind):
    """Those that it declares, and those that its `__init__` sets."""
    init = vars(kind).get("__init__")
    is_written = inspect.isfunction(init) and init.__code__.co_filename == inspect.getfile(kind)
    lines = inspect.getsource(init).splitlines() if is_written else ()
    targets = " ".join(line.rpartition(" = ")[0] for line in lines)
    names = {*inspect.get_annotations(kind), *re.findall(r"self\.(\w+)", targets)}
    if kind is kit.Play:
        names |= {"phase", "next_due", "is_urgent"}
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_it_explains_every_field_and_little_else(module):
    text = pydoc.render_doc(module, renderer=pydoc.plaintext)
    assert not re.findall(NOISE, text)
    assert len(text.splitlines()) < (750 if module is kit else 400)
    for name, kind in inspect.getmembers(module, inspect.isclass):
        if f"class {name}(" in text:
            explained = set(re.findall(r"^ +(\w+): \S", kind.__doc__, re.M))
            assert not fields_of(kind) - explained, name


def test_the_usual_names_come_in_one_import():
    for name in kit.__all__:
        assert any(getattr(kit, name) is vars(module).get(name) for module in MODULES[1:])
    assert not hasattr(kit, "Stage")

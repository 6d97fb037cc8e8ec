import json
from dataclasses import replace

import pytest

from dicetower.commands.cli import main
from dicetower.console.options import Options
from dicetower.console.saved import Choice
from dicetower.rules import Length
from dicetower.runtime.start_up import take_settings
from dicetower.settings.settings_file import load
from dicetower_host.sim.table import Table


@pytest.fixture
def evening(tmp_path):
    def evening(text, *choices):
        """Start on a file, or on none, and choose. Return the options that it started with."""
        path = tmp_path / "dicetower.toml"
        path.unlink(missing_ok=True)
        if text is not None:
            path.write_text(text)
        table = Table(take_settings(load(path, tmp_path), tmp_path), data_folder=tmp_path)
        for choice in choices:
            table.firmware.store.save([choice])
        table.power_off()
        return table.console.options

    return evening


def file(line):
    return f"[console]\n{line}\n"


def test_every_choice_survives(evening):
    plain = {"length": Length.LONG, "language": "de", "sound": False, "brightness": 1}
    plain |= {"bots": 3, "bot_level": "easy"}
    seats = [Choice("names", "<b>=1+1", 2), Choice("names", "007", 3), Choice("handicaps", 4, 12)]
    evening(None, Choice("bots", 1), *(Choice(*item) for item in plain.items()), *seats)
    options = evening(None)
    names = ("", "<b>=1+1", "007", *[""] * 9)
    assert options == replace(
        Options().after(Choice("length", plain.pop("length"))),
        **plain,
        names=names,
        handicaps=(*[0] * 11, 4),
    )
    assert options.value("length") is Length.LONG


@pytest.mark.parametrize(
    ("before", "after", "wins"),
    [("brightness = 2", "brightness = 3", 3), ("", "brightness = 4", 4), ("brightness = 2", "", 4)],
    ids=["changed", "added", "removed"],
)
def test_a_changed_key_wins_for_good_and_alone(evening, before, after, wins):
    at_first = evening(file(before), Choice("brightness", 5), Choice("sound", False))
    assert evening(file(before)).brightness == 5
    assert evening(file(after)) == replace(Options(), brightness=wins, sound=False)
    assert evening(file(before), Choice("brightness", 1)).brightness == at_first.brightness
    assert evening(file(before)).brightness == 1


@pytest.mark.parametrize(
    "meanwhile",
    [None, "", "{\\rtf1", *map(file, ["brightness = 22", "brihgtness = 2", "Brightness='2'"])],
)
def test_a_typo_changes_nothing(evening, meanwhile):
    evening(file("brightness = 1"))  # the last good file, since the next has a typo of its own
    evening(usual := file("brightness = 2\nx = 1"), Choice("brightness", 5))
    assert evening(meanwhile).brightness == 5
    assert evening(usual).brightness == 5


def test_config_show_has_the_choices_and_only_reads(evening, tmp_path, capsys, monkeypatch):
    evening(file("brightness = 2"), Choice("brightness", 5), Choice("names", "Al", 2))
    (tmp_path / "dicetower.toml").write_text(file("brightness = 3"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setenv("DICETOWER_HOME", str(tmp_path))
    assert main(["config", "show", "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["console"]["brightness"], shown["seats"]["seat2"]["name"]) == (3, "Al")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

"""What is typed in the settings file is read as it was meant, or refused by name."""

import pytest

from dicetower.commands.cli import main
from dicetower.files import places
from dicetower.kit.drawing import font
from dicetower.rules import CARDS
from dicetower.settings.settings_file import load
from dicetower.settings.settings_text import read_text


@pytest.fixture
def name_in(tmp_path):
    def name_in(lines):
        (tmp_path / "dicetower.toml").write_bytes(b"[seats.seat1]\n" + lines)
        loaded = load(tmp_path / "dicetower.toml", tmp_path)
        assert loaded.errors == []
        return loaded.settings.options.names[0]

    return name_in


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ('"Max²"', "Max²"),
        ("“Max²”", "Max²"),
        ('"O\u2019Neil"', "O\u2019Neil"),
        ('"“Al”"', "“Al”"),
        ('"Anna",', "Anna"),
        ("« Zoé »", "Zoé"),
        ("«\u202fZoé\u00a0»", "Zoé"),
        ('" Zoe\u0301  Li "', "Zoé Li"),
        ('"Ana\u3164"', "Ana"),
        ('"Maximilianus"', "Maximilianus"),
        ('"李明"', "李明"),
        ('""', ""),
        ('" "', ""),
        ("'Anna' ,  # hers", "Anna"),
        ('"""\nAn\\\n    na"""', "Anna"),
        ("'''\n#1 Al'''", "#1 Al"),
    ],
)
def test_a_name_is_what_was_typed(name_in, typed, name, caplog):
    assert name_in(f"name = {typed}".encode()) == name
    assert caplog.text == ""


@pytest.mark.parametrize("typed", ["Anna,", '"Al" "Bo"', '"Anna";', '"Al" // x', '"A\\l"', "{}"])
def test_a_name_with_stray_marks_is_refused(typed):
    values, (error,) = read_text(f"[seats.seat1]\nname = {typed}")
    assert (values, error.line, error.key) == ({}, 2, "seats.seat1.name")


@pytest.mark.parametrize(
    ("typed", "words"),
    [("Maximilianus2", "at most 12"), ("Maximilianus B", "at most 12"), ("\u3164", "can be seen")],
)
def test_a_name_that_is_too_long_or_looks_blank_is_refused(typed, words):
    values, (error,) = read_text(f'[seats.seat1]\nname = "{typed}"')
    assert values == {}
    assert words in str(error)


def test_the_lines_of_a_multi_line_string_are_not_settings():
    values, (error,) = read_text('note = """\ngame.bots = 3\n"""\nconsole.sound = false')
    assert (values, error.line) == ({"console.sound": False}, 1)


def test_cards_may_be_a_multi_line_string():
    cards = "".join(f"{left} {right}\n" for left, right in CARDS)
    assert read_text(f'[game]\ncards = """\n{cards}"""') == ({"game.cards": CARDS}, [])


@pytest.mark.parametrize("quote", ["", '"'])
@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("pins.dc", "GPIO24", 24),
        ("pins.rows", "GPIO 23, gpio22, 27, 13", (23, 22, 27, 13)),
        ("buttons.settle_microseconds", "50 \u00b5s", 50),
        ("buttons.settle_microseconds", "50\u202f\u03bcs", 50),
        ("buttons.settle_microseconds", "1.5 ms", 1500),
        ("game.tumble_seconds", "0.5 seconds", 0.5),
        ("game.tumble_seconds", "1 second", 1),
    ],
)
def test_a_number_may_have_its_unit(key, typed, value, quote):
    assert read_text(f"{key} = {quote}{typed}{quote}") == ({key: value}, [])


@pytest.mark.parametrize("line", ["game.bots = ²", "pins.dc = pin 18", "game.bots = 2 seconds"])
def test_what_only_looks_like_a_number_is_refused(line):
    assert read_text(line).values == {}


@pytest.mark.parametrize(
    ("text", "suggestion"),
    [
        ("[game]\ndecks = 5", None),
        ("[game]\nrounds = 5", None),
        ("[console]\nvolume = 5", None),
        ('[screens]\ncontroller = "ssd1327"', None),
        ('[screens]\ncontroller = "sh1107"', None),
        ("[wifi]", None),
        ("[seats.seat13]", None),
        ('[screens]\ncontroller = "sd1306"', '"ssd1306"'),
        ("[game]\nlenght = 1", "length"),
        ("[game]\ntumble = 1", "tumble_seconds"),
        ("[game]\nbotlevel = 1", "bot_level"),
        ("[seat2]", "[seats.seat2]"),
    ],
)
def test_only_a_likely_suggestion_is_made(text, suggestion):
    (error,) = read_text(text).errors
    assert error.problem.cure.partition("Did you mean ")[2].partition("?")[0] == (suggestion or "")


def test_a_file_that_notepad_renamed_is_named(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.delenv("DICETOWER_HOME", raising=False)
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "home")
    monkeypatch.setattr(places, "PI_SETTINGS", tmp_path / "dicetower.toml")
    check = ["config", "check", "--data-dir", str(tmp_path)]
    (tmp_path / "dicetower.toml.txt").write_text("[game]\nbots = 2")
    assert main(check) == 1
    assert "dicetower.toml.txt is not read" in capsys.readouterr().err
    (tmp_path / "dicetower.toml").write_text("#")
    assert main(check) == 0
    assert "dicetower.toml.txt is not read" in caplog.text


def test_an_accent_that_is_typed_apart_from_its_letter_is_drawn_on_it(name_in):
    assert font.line(name_in('name = "Zoe\u0301"'.encode())) == font.line("Zoé")

import json
import tomllib

import pytest

from dicetower.rules import CARDS, Card
from dicetower.settings.settings import Settings, as_toml
from dicetower.settings.settings_text import read_text

OWN = tuple(Card(right, left) for left, right in CARDS)


def typed(card, between=", ", around="[{}]", cards=OWN):
    return "[game]\ncards = " + around.format(between.join(card.format(*c) for c in cards))


@pytest.mark.parametrize(
    "text",
    [
        typed('"{} {}"'),
        typed('["{}", "{}"]', ",\n", "[\n{},\n]"),
        typed("[{} {}]", "\n", "[\n{}\n]"),
        typed('"{} {}"', "\n"),
        typed('"{}", "{}"'),
        typed("{}/{}").upper(),
        typed("{}-{}", " ", "{}"),
        typed("{}, {}", "; ", '"{}"'),
        typed("({} and {})").replace("horseshoe", "Horse shoe").replace("cat", "lucky cat"),
        typed("{} + {}").replace("horseshoe", "fer à cheval").replace("coin", "Münze"),
    ],
    ids=lambda text: text[15:35],
)
def test_cards_as_people_type_them(text):
    assert read_text(text + "\n[console]\nsound = no") == (
        {"game.cards": OWN, "console.sound": False},
        [],
    )


@pytest.mark.parametrize("card", ['"{} {}"', "{} {}"])
@pytest.mark.parametrize(
    ("third", "words"),
    [
        ([("pig", "clovr")], 'Card 3, "pig clovr", has an unknown charm. Did you mean "clover"?'),
        ([("pig", "")], 'Card 3, "pig", needs two charms'),
        ([("pig", "pig")], 'Card 3, "pig pig", needs two different charms'),
        ([], "List 18 cards, not 17"),
    ],
)
def test_a_bad_card_is_named(card, third, words):
    values, (error,) = read_text(typed(card, cards=[*OWN[:2], *third, *OWN[3:]]))
    assert values == {}
    assert words in error.problem.cure


@pytest.mark.parametrize("name", ["<b>=1+1", "Zoé", "McCoy", 'a"#b', "[Al", "a\\", "007", "🎲"])
def test_names_and_cards_are_shown_so_that_they_read_back_the_same(name):
    text = f"\n[seats.seat4]\nname = {json.dumps(name, ensure_ascii=False)}  # hers\nhandicap = 2"
    settings = Settings.of(read_text(typed("{} {}") + text).values)
    assert settings.options.names == ("", "", "", name, *[""] * 8)
    assert settings.options.handicaps == (0, 0, 0, 2, *[0] * 8)
    shown = as_toml(settings.tables())
    assert tomllib.loads(shown)["seats"]["seat4"]["name"] == name
    assert Settings.of(read_text(shown).values) == settings


@pytest.mark.parametrize(
    "line", ['name = "Alexandra Jane"', 'name = "\\u001b[2J"', "name = 1.10", "handicap = 5"]
)
def test_a_bad_name_or_handicap_is_refused(line):
    values, (error,) = read_text("[seats.seat1]\n" + line)
    assert (values, error.line) == ({}, 2)


def test_settings_that_are_handed_on_leave_the_party_game_its_numbers_for_a_large_table():
    settings = Settings.of({"game.length": "party", "game.last_rolls": 3})
    handed_on = Settings.of(read_text(as_toml(settings.tables(has_game_defaults=False))).values)
    assert handed_on.options.game_settings == {"length": "party", "last_rolls": 3}

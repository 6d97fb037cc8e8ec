"""The race's keys in the settings file."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from dicetower.games.race.cards import read_cards
from dicetower.games.race.pace import INTERVALS
from dicetower.kit import values
from dicetower.kit.game import Setting, SettingValues
from dicetower.kit.views import phrase
from dicetower.rules import CARDS, HouseRules, Length
from dicetower.rules.house import CARDS_TO_WIN, RANGES

_length = values.one_of(*Length)
_OFF_OR_ON = {False: phrase("Off"), True: phrase("On")}


def _by_length(rule: str) -> Callable[[SettingValues], Any]:
    """A house rule that is not set is the usual one for that game and that many players."""
    return lambda settings: getattr(Length(settings["length"]).rules_for(settings.players), rule)


LENGTH = Setting(
    "length",
    Length.STANDARD,
    lambda value: Length(_length(value)),
    phrase("Length"),
    {
        Length.STANDARD: phrase("Standard"),
        Length.LONG: phrase("Long"),
        Length.PARTY: phrase("Party"),
    },
)
LEVELLING = Setting(
    "levelling", _by_length("levelling"), values.yes_or_no, phrase("Levelling"), _OFF_OR_ON
)
SETTINGS = (
    LENGTH,
    *(Setting(rule, _by_length(rule), values.whole(*RANGES[rule])) for rule in RANGES),
    LEVELLING,
    Setting("tie_break", False, values.yes_or_no, phrase("Tie-break round"), _OFF_OR_ON),
    Setting(
        "pace",
        "brisk",
        values.one_of(*INTERVALS),
        phrase("Time between races"),
        {"brisk": phrase("Brisk"), "relaxed": phrase("Relaxed")},
    ),
    Setting("tumble_seconds", 0.4, values.seconds(0, 3)),
    Setting("miss_lock_seconds", 1.5, values.seconds(0, 10)),
    Setting("cards", CARDS, read_cards),
)


def house_rules(settings: Mapping[str, Any]) -> HouseRules:
    rules = HouseRules(**{rule: settings[rule] for rule in (*RANGES, "levelling", "tie_break")})
    is_long = settings["length"] == Length.LONG
    return replace(rules, cards_to_win=CARDS_TO_WIN) if is_long else rules

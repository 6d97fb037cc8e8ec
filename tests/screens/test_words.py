import re
import string
import subprocess
import sys
from dataclasses import fields, replace
from pathlib import Path

import polib
import pytest

from dicetower.console.dialogs import lobby_menu
from dicetower.console.views import (
    WHEEL,
    Dark,
    EveningQuestion,
    GameBox,
    Honour,
    Item,
    PadMenu,
    PadNames,
    PadResult,
    PadUnplugged,
    Placing,
    Shelf,
    TowerOffer,
    Variant,
)
from dicetower.games import race
from dicetower.games.race.settings import LENGTH
from dicetower.games.race.views import (
    THROW_FRAMES,
    Allowance,
    PadAward,
    PadTieBreak,
    TowerRound,
    TowerThrow,
)
from dicetower.kit.drawing.canvas import ACROSS, Canvas
from dicetower.kit.drawing.font import SMALL, as_drawn, line
from dicetower.kit.drawing.language import WITHOUT_START, translator
from dicetower.kit.names import LONGEST_SHORT_FORM, is_drawn
from dicetower.kit.seats import USUAL_SEATS
from dicetower.kit.views import CHEER_FRAMES, Player
from dicetower.rules.position import Length
from dicetower.screens import LANGUAGES, draw
from dicetower_host import words
from dicetower_host.sim.gallery import SAMPLES

LETTERS = [each for each in map(chr, range(0x2000)) if each.isalpha() and is_drawn(each)]
WIDEST = max(LETTERS, key=lambda letter: line(letter).width) * LONGEST_SHORT_FORM
NAMES = ("", "i", "Égypte", "ẪỵЩģ", WIDEST)
PLAYERS = [Player(6, 18, None, name) for name in NAMES] + [Player(6, 18, "x")]
GOALS = [
    race.GAME.goal({"length": length, "levelling": levelling, "cards_to_win": cards})
    for length in (Length.STANDARD, Length.LONG)
    for levelling in (False, True)
    for cards in (1, 15)
]
EXTREMES = {
    "player": PLAYERS + [Player(1, bot=level) for level in ("easy", "steady", "quick")],
    "stopper": PLAYERS,
    "taker": PLAYERS[:-1],
    "joins_as": PLAYERS[:-1],
    "players": [
        tuple(player._replace(seat=seat) for seat in USUAL_SEATS[-count:])
        for player in PLAYERS
        for count in USUAL_SEATS
    ],
    "winners": [USUAL_SEATS[-count:] for count in USUAL_SEATS],
    "beat": range(12),
    "count": (None, 1, 2, 3),
    "depot": (0, 18, 54),
    "frame": (0, 5, 10, min(CHEER_FRAMES, THROW_FRAMES - 1)),
    "last_rolls": (0, 1, 5),
    "goal": GOALS,
    "shelf": [
        Shelf((GameBox(race.GAME.name, goal, (10, 12), 99),) * count, (Variant(title),))
        for title in LENGTH.choices.values()
        for goal, count in zip(GOALS, range(1, 99, 8), strict=False)
    ],
    "title": LENGTH.choices.values(),
    "handicap": (4,),
    "instead": ("WWWWWW 2",),
    "games": (999,),
    "wins": (999,),
    "tied": [USUAL_SEATS[-count:] for count in USUAL_SEATS[1:]],
    "allowance": [Allowance(9, 2000)],
    "placings": [tuple(Placing(60, player, 99) for _ in USUAL_SEATS) for player in PLAYERS],
    "turns": [((player, WIDEST),) * 5 for player in PLAYERS],
    "pile": (0, 16),
    "place": USUAL_SEATS,
    "round_number": (100,),
    "wheel": [letter * 3 for letter in WHEEL],
    "name": NAMES,
    "waiting": (1, 53),
}
# These fields have another meaning, or go with another field, in one kind of view.
OTHERWISE = {
    (PadMenu, "place"): (),
    (PadNames, "place"): (),
    (PadAward, "goal"): (),
    (TowerOffer, "players"): (),
    (PadAward, "players"): (),
    (Honour, "title"): (),
    (TowerThrow, "players"): (),
    (TowerRound, "players"): (),
    (PadResult, "winners"): EXTREMES["players"],
    (PadUnplugged, "away"): EXTREMES["players"],
    (EveningQuestion, "leaders"): EXTREMES["players"],
    (PadTieBreak, "tied"): EXTREMES["players"],
}
MENU_VALUES = {item: values for item, (_, values) in lobby_menu.OPTIONS.items()} | {
    Item.NAME: (6, WIDEST, "Égypte")
}


def extremes():
    """Every sample, then each with one of its fields pushed to each extreme."""
    for view in SAMPLES.values():
        yield view
        for field in fields(view):
            if field.name == "last_rolls" and getattr(view, "miss", None):
                continue  # there are no misses in the last rolls
            if field.name == "value" and isinstance(view, PadMenu):
                yield from (replace(view, value=value) for value in MENU_VALUES.get(view.item, ()))
            for value in OTHERWISE.get((type(view), field.name), EXTREMES.get(field.name, ())):
                yield replace(view, **{field.name: value})
        if isinstance(view, PadAward):  # It names those who won, and those who nearly have.
            for players in EXTREMES["players"]:
                yield replace(view, players=players, winners=USUAL_SEATS, goal=19)
        if isinstance(view, TowerOffer):
            for players in EXTREMES["players"]:
                yield replace(view, players=players, figures=view.figures[:1] * len(players))
        if isinstance(view, TowerThrow | TowerRound):
            for players in EXTREMES["players"]:
                allowances = (Allowance(9, 2000),) * len(players) if view.allowances else ()
                yield replace(view, players=players, allowances=allowances)


class Proof(Canvas):
    """Also lists text that runs into other ink, whichever came first."""

    def __init__(self, language):
        super().__init__(language)
        self.texts = []

    def write(self, text, y, span=ACROSS, font=SMALL):
        rest, self.bits = self.bits, 0
        super().write(text, y, span, font)
        self.texts.append((text, self.bits))
        self.bits = rest

    def collisions(self):
        ink = self.bits
        for text, bits in self.texts:
            if ink & bits:
                yield text
            ink |= bits


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


def missing_glyphs(text):
    return set(text) - set(as_drawn(text))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_is_cut_or_runs_into_anything(language):
    faults, written = set(), set()
    for view in extremes():
        proof = Proof(language)
        proof.show(view)
        faults |= {(type(view).__name__, text) for text in (*proof.overflows, *proof.collisions())}
        written |= {text for text, _ in proof.texts}
    assert not faults
    assert not missing_glyphs("".join(written))


@pytest.mark.parametrize("language", LANGUAGES)
def test_with_no_start_button_the_words_say_what_to_hold_and_still_fit(language):
    faults = set()
    for name, view in SAMPLES.items():
        proof = Proof(language + WITHOUT_START)
        proof.show(view)
        faults |= {(name, text) for text in (*proof.overflows, *proof.collisions())}
        if not any(word in name for word in ("hold", "lesson", "start")):  # of a real Start
            faults |= {(name, text) for text, _ in proof.texts if "Start" in text}
    assert not faults


def test_text_that_does_not_fit_is_cut_and_listed():
    canvas = Canvas("en")
    canvas.write("Far too wide", 10, (0, 20))
    assert canvas.bits.bit_length() <= 20 * 64
    canvas.write("É", 0)
    canvas.write("g", 57)
    canvas.paragraph("one two three", 20, 2, (0, 24))
    canvas.write("fits", 30)
    assert canvas.overflows == ["Far too wide", "É", "g", "one two three"]


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_and_no_other(language):
    for folder, template in words.templates().items():
        if folder.parent == words.PHONE_PAGE:
            continue  # A browser draws those, and tests/sim/web checks them.
        catalogue = polib.pofile(str(folder / f"{language}.po"))
        used = {message.id for message in template if message.id}
        assert {entry.msgid for entry in catalogue.translated_entries()} == used
        for entry in catalogue:
            assert entry.msgstr == translator(language)(entry.msgid)  # two folders must agree
            assert placeholders(entry.msgstr) == placeholders(entry.msgid)
            assert not missing_glyphs(entry.msgid + entry.msgstr)


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="en, fr, de"):
        draw(Dark(), "es")


def test_english_loads_no_catalogue():
    script = (
        "import sys; from dicetower.console.views import PadLobby; from dicetower import screens;"
        "screens.draw(PadLobby(1, None)); sys.exit('polib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_french_says_tu_to_whoever_reads_it():
    for_the_whole_table = {"Partez", "ajoutez"}
    catalogues = list((Path(__file__).parents[2] / "firmware").rglob("fr.po"))
    text = " ".join(entry.msgstr for path in catalogues for entry in polib.pofile(path))
    assert " tu " in text
    formal = set(re.findall(r"\b(?:vous|votre|vos|\w{3,}ez)\b", text, re.IGNORECASE))
    assert formal <= {*for_the_whole_table, "assez"}

"""The words of each language. English is in the code, and the others are in `words/` folders.

The console has one folder, and each game has its own. A later one cannot change an earlier one's
words. The pages have theirs beside them, in `room/phones/page`.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache
from pathlib import Path

__all__ = ["LANGUAGES", "add_words", "translator"]

LANGUAGES = ("en", "fr", "de")
WITHOUT_START = "+hold"  # after a language, this has its words say to hold `depot` for `start`

_PACKAGE = Path(__file__).parents[2]
_plug_ins_folders: list[Path] = []
logger = logging.getLogger(__name__)


def add_words(folder: Path) -> None:
    """Add a folder of catalogues, such as `fr.po`. A missing one leaves its words in English."""
    _plug_ins_folders.append(folder)
    translator.cache_clear()


@cache
def translator(language: str) -> Callable[[str], str]:
    if language.endswith(WITHOUT_START):
        return _without_start(translator(language.removesuffix(WITHOUT_START)))
    if language not in LANGUAGES:
        raise ValueError(f"There are no words for {language!r}. Use {', '.join(LANGUAGES)}.")
    if language == "en":
        return str
    words = catalogue(language)
    return lambda message: words.get(message, message)


def own_folders() -> list[Path]:
    return [_PACKAGE / "words", *sorted(_PACKAGE.glob("games/*/words"))]


def catalogue(language: str, *more_folders: Path) -> dict[str, str]:
    """Read every translation into a language, by its English message."""
    import polib  # This is late so that a Pi Zero that speaks English does not wait for it.

    words: dict[str, str] = {}
    for folder in reversed([*own_folders(), *more_folders, *_plug_ins_folders]):
        if (path := folder / f"{language}.po").exists():
            try:
                words |= {e.msgid: e.msgstr for e in polib.pofile(str(path)).translated_entries()}
            except (OSError, ValueError) as error:  # A plug-in's mistake costs only its own words.
                logger.warning("Cannot read %s, so its words stay in English: %s", path, error)
    return words


def _without_start(_: Callable[[str], str]) -> Callable[[str], str]:
    def translate(message: str) -> str:
        if message.startswith("Start:"):  # That button is "Start" in every language.
            return _(message).replace("Start", _("Hold ▲"), 1)
        if message.endswith("? Tap Start"):  # The bench tool prints what stands in for it.
            return _("Nothing? See the laptop")
        if message == "menu":  # This is over `depot`, and so shows which button ▲ is.
            return "▲" + _(message)
        return _("Hold ▲ to begin") if message == "Press Start" else _(message)

    return translate

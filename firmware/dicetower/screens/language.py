"""The words of each language. English is in the code; the others are in `words/`."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path

from dicetower.console.views import LANGUAGES

__all__ = ["CATALOGUES", "LANGUAGES", "translator"]

CATALOGUES = Path(__file__).with_name("words")


@cache
def translator(language: str) -> Callable[[str], str]:
    if language not in LANGUAGES:
        raise ValueError(f"There are no words for {language!r}. Use {', '.join(LANGUAGES)}.")
    if language == "en":
        return str

    # Imported late, because a Pi Zero that speaks English should not wait for them.
    import gettext

    import polib

    compiled = polib.pofile(str(CATALOGUES / f"{language}.po")).to_binary()
    return gettext.GNUTranslations(BytesIO(compiled)).gettext

"""What a screen shows, as plain values. Equal views give equal pictures.

A view holds only what its player may know, and no translated text. Animations count in frames,
from the moment that they begin.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, dataclass_transform

from dicetower.kit.seats import Seat
from dicetower.kit.tidy_help import tidy_help

__all__ = ["CHEER_FRAMES", "Phrase", "Player", "View", "phrase", "place_of"]

CHEER_FRAMES = 90  # an award or a win is animated for this long, and then stands still


@dataclass_transform(frozen_default=True)
class View:
    """What one screen shows. Each subclass becomes a dataclass, whose fields must not change.

    class PadScore(View):
        points: int
    """

    def __init_subclass__(cls) -> None:
        # Generating a docstring and five more methods for every view would slow the start on a Pi.
        # A frozen one is also three times as slow to make, so only the type checker holds it so.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(cls, eq=False, repr=False)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


@tidy_help
class Player(NamedTuple):
    """Whoever is at a seat, as the screens name them.

    Attributes:
        seat: From 1 to 12.
        cards_won: Their `Play.points`, which are shown with a star.
        bot: A bot's level, or None for a person.
        name: At most 8 letters, which `parts.name_among` shortens. It is empty
            if they have not given one.
    """

    seat: Seat
    cards_won: int = 0
    bot: str | None = None
    name: str = ""


def place_of(player: Player, everyone: Iterable[Player]) -> int:
    return 1 + sum(other.cards_won > player.cards_won for other in everyone)


@tidy_help
class Phrase(NamedTuple):
    """Words that are translated only when they are drawn, so that a view can carry them.

    Attributes:
        message: The English, with placeholders such as {gold}.
        values: A (name, value) for each placeholder.
    """

    message: str
    values: tuple[tuple[str, str | int], ...] = ()


def phrase(message: str, **values: str | int) -> Phrase:
    """Mark a message for translation, with the values for its placeholders."""
    return Phrase(message, tuple(values.items()))

"""A game between two rounds: all that is needed to carry it on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Self

from dicetower.rules.charms import CARDS, SEATS, Card, Seat

CARDS_TO_WIN = 3


class Length(StrEnum):
    STANDARD = "standard"
    LONG = "long"


@dataclass(frozen=True, slots=True)
class Position:
    length: Length
    cards: Mapping[Seat, Card]
    pile: tuple[Card, ...]
    won: Mapping[Seat, int]
    rounds_played: int = 0

    @classmethod
    def deal(
        cls, seats: Iterable[Seat], length: Length, random: Random, deck: Sequence[Card] = CARDS
    ) -> Self:
        """Shuffle the deck, and give each seat a card."""
        seats = sorted(set(seats))
        if len(seats) < 2 or not set(seats) <= set(SEATS):
            raise ValueError(f"a game needs two or more of the seats 1 to 6, not {seats}")
        shuffled = random.sample(deck, len(deck))
        cards = dict(zip(seats, shuffled, strict=False))
        return cls(length, cards, tuple(shuffled[len(seats) :]), dict.fromkeys(seats, 0))

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(sorted(self.cards))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        most = max(self.won.values())
        return tuple(seat for seat in self.seats if self.won[seat] == most)

    def after_award(self, winners: Sequence[Seat]) -> Self:
        won = {seat: count + (seat in winners) for seat, count in self.won.items()}
        return replace(self, won=won, rounds_played=self.rounds_played + 1)

    def is_final(self, draws_wanted: int) -> bool:
        if self.length is Length.STANDARD and max(self.won.values()) >= CARDS_TO_WIN:
            return True
        return draws_wanted > len(self.pile)

    def after_draws(self, winners: Sequence[Seat]) -> Self:
        drawn = dict(zip(winners, self.pile, strict=False))
        return replace(self, cards={**self.cards, **drawn}, pile=self.pile[len(winners) :])

    def without(self, leaver: Seat) -> Self:
        """The leaver takes its cards with it, so that the pile stays as it is."""
        cards = {seat: card for seat, card in self.cards.items() if seat != leaver}
        return replace(self, cards=cards, won={seat: self.won[seat] for seat in cards})

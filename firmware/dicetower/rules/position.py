"""A game between two rounds: all that is needed to carry it on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Self

from dicetower.kit.seats import SEATS, Seat
from dicetower.rules.arguments import (
    read_card,
    read_cards,
    read_count,
    read_member,
    read_seat,
    require_method,
)
from dicetower.rules.charms import ALL_CARDS, CARDS, Card
from dicetower.rules.house import (
    BOXED,
    LARGE_PARTY,
    LARGE_TABLE,
    MOST_BOXED_PLAYERS,
    PARTY,
    HouseRules,
)

SHUFFLE_SEEDS = 2**31


class Length(StrEnum):
    """Which game it is: to three cards, until the pile runs out, or our own party game."""

    STANDARD = "standard"
    LONG = "long"
    PARTY = "party"

    @property
    def rules(self) -> HouseRules:
        """The rules that this game has unless others are given."""
        return PARTY if self is Length.PARTY else BOXED

    def rules_for(self, players: int) -> HouseRules:
        """The same, for a table that may have more players than the box is for."""
        if players <= MOST_BOXED_PLAYERS:
            return self.rules
        return LARGE_PARTY if self is Length.PARTY else LARGE_TABLE


@dataclass(frozen=True, slots=True)
class Position:
    """Who holds which card, what is left to draw, and how many cards each seat has won."""

    length: Length
    cards: Mapping[Seat, Card]
    pile: tuple[Card, ...]
    won: Mapping[Seat, int]
    rounds_played: int = 0
    # The rest is for house rules. Two positions that are equal always go on to the same cards.
    rules: HouseRules = BOXED
    discards: tuple[Card, ...] = ()  # the won cards, which make the next pile
    shuffle_seed: int = 0
    tied: tuple[Seat, ...] = ()  # the seats in a tie-break, if the next round is one

    def __post_init__(self) -> None:
        cards = read_cards(self.cards)
        if not isinstance(self.won, Mapping) or self.won.keys() != cards.keys():
            raise ValueError(f"won has a count for each of the seats {[*cards]}, not {self.won!r}")
        won = {read_seat(s): read_count("a count in won", n) for s, n in self.won.items()}
        assign = object.__setattr__  # the class is frozen
        assign(self, "length", read_member(Length, self.length))
        assign(self, "cards", cards)
        assign(self, "pile", tuple(map(read_card, self.pile)))
        assign(self, "won", won)
        assign(self, "rounds_played", read_count("rounds_played", self.rounds_played))
        if not isinstance(self.rules, HouseRules):
            raise ValueError(f"rules is a HouseRules, not {self.rules!r}")
        if len(cards) > MOST_BOXED_PLAYERS:  # The rules keep this, however many seats then leave.
            assign(self, "rules", replace(self.rules, all_cards=True))
        assign(self, "discards", tuple(map(read_card, self.discards)))
        assign(self, "shuffle_seed", read_count("shuffle_seed", self.shuffle_seed))
        assign(self, "tied", tuple(sorted(set(self._playing(self.tied)))))

    @classmethod
    def deal(
        cls,
        seats: Iterable[Seat],
        length: Length,
        random: Random,
        deck: Sequence[Card] | None = None,
        rules: HouseRules | None = None,
    ) -> Self:
        """Shuffle the deck, and give each seat a card."""
        require_method(seats, "__iter__", "seats lists the seats, such as [1, 4]")
        require_method(random, "sample", "random is a random.Random, such as Random(1)")
        given, length = list(seats), read_member(Length, length)
        seats = sorted({read_seat(seat) for seat in given if seat in SEATS})
        if len(seats) < 2 or any(seat not in SEATS for seat in given):
            raise ValueError(f"a game needs two or more of the seats 1 to 12, not {given}")
        rules = rules or length.rules_for(len(seats))
        has_all = len(seats) > MOST_BOXED_PLAYERS or getattr(rules, "all_cards", False)
        deck = (ALL_CARDS if has_all else CARDS) if deck is None else tuple(deck)
        if len(deck) < len(seats):
            raise ValueError(f"a deck of {len(deck)} is too small for {len(seats)} seats")
        shuffled = random.sample(deck, len(deck))
        cards = dict(zip(seats, shuffled, strict=False))
        pile, won = tuple(shuffled[len(seats) :]), dict.fromkeys(seats, 0)
        dealt = cls(length, cards, pile, won, rules=rules)
        if dealt.reshuffles:
            return replace(dealt, shuffle_seed=random.randrange(SHUFFLE_SEEDS))
        return dealt

    @property
    def is_boxed(self) -> bool:
        return self.length is not Length.PARTY and (self.rules is BOXED or self.rules == BOXED)

    @property
    def reshuffles(self) -> bool:
        """Whether the won cards make a new pile when it runs out."""
        return self.length is not Length.LONG and not self.is_boxed

    @property
    def goal(self) -> int | None:
        """How many cards win, or None in the long game."""
        return None if self.length is Length.LONG else self.rules.cards_to_win

    @property
    def racers(self) -> tuple[Seat, ...]:
        """The seats that play the next round."""
        return self.tied or self.seats

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(sorted(self.cards))

    @property
    def leaders(self) -> tuple[Seat, ...]:
        most = max(self.won.values())
        return tuple(seat for seat in self.seats if self.won[seat] == most)

    def after_award(self, winners: Sequence[Seat]) -> Self:
        winners = self._playing(winners)
        won = {seat: count + (seat in winners) for seat, count in self.won.items()}
        discards = self.discards
        if self.reshuffles and not self.tied:
            discards += tuple(self.cards[seat] for seat in winners)
        return replace(self, won=won, rounds_played=self.rounds_played + 1, discards=discards)

    def is_final(self, draws_wanted: int) -> bool:
        """Return whether the game ends here, but for any tie-break."""
        if self.goal is not None and max(self.won.values()) >= self.goal:
            return True
        return draws_wanted > len(self.pile) + len(self.discards)

    def after_draws(self, winners: Sequence[Seat]) -> Self:
        winners = self._playing(winners)
        if len(winners) > len(self.pile) and self.discards:
            return self._reshuffled().after_draws(winners)
        if len(winners) > len(self.pile):
            raise ValueError(f"a pile of {len(self.pile)} is too small for {len(winners)} draws")
        drawn = dict(zip(winners, self.pile, strict=False))
        return replace(self, cards={**self.cards, **drawn}, pile=self.pile[len(winners) :])

    def without(self, leaver: Seat) -> Self:
        """The leaver takes its cards with it, so that the pile stays as it is."""
        self._playing([leaver])
        cards = {seat: card for seat, card in self.cards.items() if seat != leaver}
        won, tied = {s: self.won[s] for s in cards}, tuple(s for s in self.tied if s in cards)
        return replace(self, cards=cards, won=won, tied=tied)

    def _reshuffled(self) -> Self:
        """Put the won cards under the pile. `random()` alone is the same in every Python."""
        random = Random(self.rounds_played * SHUFFLE_SEEDS + self.shuffle_seed)
        shuffled = sorted(self.discards, key=lambda _: random.random())
        return replace(self, pile=(*self.pile, *shuffled), discards=())

    def _playing(self, seats: Iterable[Seat]) -> list[Seat]:
        seats = list(map(read_seat, seats))
        for seat in seats:
            if seat not in self.cards:
                raise ValueError(f"seat {seat} is not playing")
        return seats

"""How an evening plays: its pace, its length, and how evenly levelling shares out the wins."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import cycle, islice

from dicetower.console.options import Options
from dicetower.kit.events import GameEnded
from dicetower.kit.seats import SEATS, USUAL_SEATS
from dicetower.rules import Length
from dicetower_host.benchmarks.fairness import chi_squared_figure
from dicetower_host.benchmarks.figure import Figure
from dicetower_host.benchmarks.races import UNTUNED_SEED
from dicetower_host.sim.autoplay import GameLog, fast_games
from dicetower_host.sim.summary import Summary, median

GAMES_AN_EVENING = 10
GAMES = (Length.STANDARD, Length.PARTY)
LEVELS = ("easy", "steady", "quick")


def mixed_tables(players: int) -> tuple[list[str], list[str]]:
    """A slow player's neighbours matter, so the levels sit in turn, and then like with like."""
    in_turn = list(islice(cycle(LEVELS), players))
    return in_turn, sorted(in_turn, key=LEVELS.index)


def evenings(bots: Sequence[str], count: int, **settings: object) -> Iterator[GameLog]:
    """Yield the games of so many evenings, each from a cold start and with a seed of its own."""
    levels = dict(zip(SEATS, bots, strict=False))
    first = UNTUNED_SEED if len(bots) > len(USUAL_SEATS) else 0
    for seed in range(first, first + count):
        games = fast_games(levels, Options(game_settings=settings), seed)
        yield from islice(games, GAMES_AN_EVENING)


def summed(bots: Sequence[str], count: int, **settings: object) -> Summary:
    summary = Summary(dict(zip(SEATS, bots, strict=False)))
    for log in evenings(bots, count, **settings):
        summary.add(log)
    return summary


def party_figures(count: int) -> Iterator[Figure]:
    """Measure each figure over `count` evenings."""
    yield from _pace(max(count // 4, 1))
    for length in GAMES:
        yield from _levelling(length, count)
    masher = summed(("masher", "steady"), count, length=Length.PARTY, levelling=False)
    share = 100 * masher.wins[1] / masher.games
    yield Figure("A masher's wins against steady, party game, no levelling", share, "%", 15)


def large_table_figures(players: int, count: int) -> list[Figure]:
    equals = summed(("steady",) * players, max(count // 4, 1), length=Length.PARTY)
    minutes, name = median(equals.lengths) / 60, f"A party game of {players} steady bots, median"
    settings = {"length": Length.PARTY, "levelling": True}
    cards = _least_with_a_card([summed(bots, count, **settings) for bots in mixed_tables(players)])
    levelled = f"Levelled party games of {players}: the worst seat's games with a card"
    return [
        Figure(name, minutes, "min", at_least=4, at_most=12),
        Figure(levelled, cards, "%", at_least=70),
    ]


def _least_with_a_card(tables: Sequence[Summary]) -> float:
    return min(100 * t.games_with_a_card[seat] / t.games for t in tables for seat in t.levels)


def _pace(count: int) -> Iterator[Figure]:
    waits = []
    for players in (2, 4, 6):
        bots = ("steady",) * players
        standard, party = (summed(bots, count, length=length) for length in GAMES)
        waits += [median(standard.waits), median(party.waits)]
        name = f"A party game of {players} steady bots"
        yield Figure(f"{name}, median", median(party.lengths) / 60, "min", at_least=4, at_most=10)
        yield Figure(
            f"{name}: share of time spent racing", 100 * party.racing_share, "%", at_least=45
        )
    yield Figure("Wait between races, worst median", max(waits) / 1000, "s", 5.5)


def _levelling(length: Length, count: int) -> Iterator[Figure]:
    name, settings = f"Levelled {length} games", {"length": length, "levelling": True}
    pair = summed(("easy", "quick"), count, **settings)
    share = 100 * pair.wins[1] / pair.games
    yield Figure(f"{name}: easy's wins against quick", share, "%", at_least=30, at_most=50)

    tables = [summed(bots, count, **settings) for bots in mixed_tables(len(USUAL_SEATS))]
    wins = min(100 * table.wins[seat] / table.games for table in tables for seat in USUAL_SEATS)
    cards = _least_with_a_card(tables)
    yield Figure(f"{name} of six: the worst seat's wins", wins, "%", at_least=8)
    yield Figure(f"{name} of six: the worst seat's games with a card", cards, "%", at_least=80)

    equals = Summary(dict.fromkeys(USUAL_SEATS, "steady"))
    outright = Counter[Hashable]()
    for log in evenings(("steady",) * len(USUAL_SEATS), count, **settings):
        equals.add(log)
        if isinstance(end := log[-1][1], GameEnded) and len(end.winners) == 1:
            outright.update(end.winners)
    yield chi_squared_figure(f"{name} of equals: wins", outright, USUAL_SEATS)
    touched = 100 * equals.levelled_rounds / equals.rounds
    yield Figure(f"{name} of equals: rounds with a delay", touched, "%")

"""Whether the games are fair, reward skill, and take a party's time."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import islice
from statistics import median

from dicetower.console.options import Options
from dicetower.games import greedy, liars, race
from dicetower.kit.game import Game
from dicetower.kit.seats import SEATS, USUAL_SEATS, Seat
from dicetower_host.benchmarks.fairness import chi_squared_figure
from dicetower_host.benchmarks.figure import Figure
from dicetower_host.benchmarks.races import SEED, UNTUNED_SEED
from dicetower_host.sim.autoplay import fast_games, outright_winners


def game_figures(count: int) -> Iterator[Figure]:
    for game in (liars.GAME, greedy.GAME):
        name = game.name.message
        for seats in (USUAL_SEATS[:2], USUAL_SEATS):
            wins, minutes = _play(game, dict.fromkeys(seats, "steady"), count)
            table = f"{name}, {len(seats)} steady bots"
            yield chi_squared_figure(f"{table}: outright wins by seat", wins, seats)
            yield Figure(f"{table}: median game", minutes, "min", at_least=2, at_most=10)
        for better, worse in (("quick", "easy"), ("quick", "steady"), ("steady", "easy")):
            wins, _ = _play(game, {1: better, 2: worse}, count)
            share = 100 * wins[1] / count
            yield Figure(
                f"{name}: {better}'s outright wins against {worse}", share, "%", at_least=50
            )


def large_table_figures(games: Iterable[Game], players: int, count: int) -> Iterator[Figure]:
    """A race's length is `party`'s to measure, and Greedy pig is meant to be short."""
    seats, fairness = SEATS[:players], []
    for game in games:
        table = f"{game.name.message}, {players} steady bots"
        wins, minutes = _play(game, dict.fromkeys(seats, "steady"), count, UNTUNED_SEED)
        fairness.append(chi_squared_figure(f"{table}: outright wins by seat", wins, seats))
        if game not in (race.GAME, greedy.GAME):
            yield Figure(f"{table}: median game", minutes, "min", at_least=4, at_most=12)
    yield from fairness
    worst = max(fairness, key=lambda figure: figure.value or 0)
    yield worst._replace(name=f"Wins at {players} seats, the worst game's chi-squared")


def _play(
    game: Game, levels: Mapping[Seat, str], count: int, seed: int = SEED
) -> tuple[Counter[Hashable], float]:
    """Return each seat's outright wins, and the median game's minutes."""
    wins, minutes = Counter[Hashable](), []
    for events in islice(fast_games(levels, Options(), seed, game), count):
        minutes.append(events[-1][0] / 60_000)
        wins.update(outright_winners(events))
    return wins, median(minutes)

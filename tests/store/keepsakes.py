from random import Random

from dicetower.console.memory import SavedGame, Score, Standing, Tally
from dicetower.rules import Length, Position
from dicetower.store import database, schema
from dicetower.store.scores import PastGame


def score(name="Zoé", seat=1, rounds=4, **tally):
    """A game won against a bot that would hold every record if bots could."""
    winner = Standing(seat, name, 3, True, Tally(**tally))
    return Score(
        Length.STANDARD, rounds, (winner, Standing(6, "", 3, True, Tally(0, 99, 1, "easy")))
    )


def saved(rounds=1):
    position = Position.deal([1, 4], Length.LONG, Random(rounds))
    for _ in range(rounds):
        position = position.after_award([1]).after_draws([1])
    return SavedGame(position, {1: None, 4: "easy"}, {1: Tally(2, 5, 900), 4: Tally(bot="easy")})


def stock(folder, games, *more):
    """Make a database, as earlier evenings would have."""
    path = folder / database.NAME
    database.put_in_place(path, schema.blank())
    past = [PastGame(score(passed=n), None, str(n)) for n in range(games)]
    database.write(path, [*past, *more])
    return path

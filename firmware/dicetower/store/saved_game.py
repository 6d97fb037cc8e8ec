"""The game in progress, as one row of JSON."""

import json
from sqlite3 import Connection
from typing import Any

from dicetower.console.bots import BOTS
from dicetower.console.memory import SavedGame, Tally
from dicetower.rules import CARDS, SEATS, Card, Charm, Length, Position
from dicetower.store.schema import Nonsense

LONGEST = 16_384  # characters; a real one has under 2,000


def write(db: Connection, saved: SavedGame) -> None:
    position = saved.position
    seats = {
        seat: {
            "card": position.cards[seat],
            "won": position.won[seat],
            "bot": saved.seated.get(seat),
            "tally": saved.tallies.get(seat, Tally())._asdict(),
        }
        for seat in position.seats
    }
    game = {
        "length": position.length,
        "rounds_played": position.rounds_played,
        "pile": position.pile,
        "seats": seats,
    }
    db.execute("REPLACE INTO saved_game VALUES (1, ?)", (json.dumps(game),))


def end(db: Connection) -> None:
    db.execute("DELETE FROM saved_game")


def read(db: Connection) -> SavedGame | None:
    row = db.execute("SELECT game FROM saved_game").fetchone()
    try:
        if row and len(row[0]) > LONGEST:
            raise ValueError("no game is this long")
        return _saved_game(json.loads(row[0])) if row else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise Nonsense("its saved game makes no sense") from error


def _saved_game(game: Any) -> SavedGame:
    seats = {int(seat): row for seat, row in game["seats"].items()}
    position = Position(
        Length(game["length"]),
        {seat: _card(row["card"]) for seat, row in seats.items()},
        tuple(map(_card, game["pile"])),
        {seat: _count(row["won"], len(CARDS)) for seat, row in seats.items()},
        _count(game["rounds_played"], len(CARDS)),
    )
    if len(seats) < 2 or not seats.keys() <= set(SEATS):
        raise ValueError("no game has these seats")
    if len(position.pile) > len(CARDS) or position.is_final(draws_wanted=0):
        raise ValueError("no game goes on from here")
    return SavedGame(
        position,
        {seat: _level(row["bot"]) for seat, row in seats.items()},
        {seat: _tally(Tally(**row["tally"])) for seat, row in seats.items()},
    )


def _card(pair: Any) -> Card:
    return Card(*map(Charm, pair))


def _tally(tally: Tally) -> Tally:
    fastest_ms = None if tally.fastest_ms is None else _count(tally.fastest_ms)
    return Tally(_count(tally.misses), _count(tally.passed), fastest_ms, _level(tally.bot))


def _count(number: object, most: int = 2**31) -> int:
    if type(number) is not int or not 0 <= number <= most:
        raise ValueError(number)
    return number


def _level(bot: str | None) -> str | None:
    if bot is not None and bot not in BOTS:
        raise ValueError(bot)
    return bot

"""The games that were played out, and the records among them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from sqlite3 import Connection
from typing import Self

from dicetower.console.memory import Record, Records, Score, Standing, Tally
from dicetower.console.options import LONGEST_NAME
from dicetower.rules import Length

EARLIEST = datetime(2025, 1, 1, tzinfo=UTC)  # a clock that says less has never been set

_PEOPLE = "standings JOIN games ON id = game WHERE bot IS NULL"
# Beside max(), SQLite takes the seat from that same row: the latest win's.
_MOST_WINS = f"""SELECT seat, name, count(*) AS wins, max(game) AS reached FROM {_PEOPLE} AND won
    GROUP BY name, CASE name WHEN '' THEN seat END ORDER BY wins DESC, reached, seat LIMIT 1"""
_FASTEST = f"""SELECT seat, name, fastest_ms FROM {_PEOPLE} AND fastest_ms IS NOT NULL
    ORDER BY fastest_ms, game, seat LIMIT 1"""
_MOST_PASSED = f"""SELECT seat, name, passed FROM {_PEOPLE} AND passed
    ORDER BY passed DESC, game, seat LIMIT 1"""


@dataclass(frozen=True, slots=True)
class PastGame:
    score: Score
    ended_at: str | None  # only ever shown: a Pi's clock is no guide to the order of games
    token: str  # so that a write that is tried again counts once

    @classmethod
    def stamped(cls, score: Score, now: datetime) -> Self:
        ended_at = f"{now:%Y-%m-%dT%H:%M:%SZ}" if now >= EARLIEST else None
        return cls(score, ended_at, os.urandom(8).hex())


def write(db: Connection, game: PastGame) -> None:
    if db.execute("SELECT 1 FROM games WHERE token = ?", (game.token,)).fetchone():
        return
    score = game.score
    number = db.execute(
        "INSERT INTO games VALUES (NULL, ?, ?, ?, ?)",
        (game.token, game.ended_at, str(score.length), score.rounds),
    ).lastrowid
    db.executemany(
        "INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(number, s.seat, s.name, s.cards, s.won, *s.tally) for s in score.standings],
    )


def read(db: Connection) -> Iterator[PastGame]:
    """Yield the games, the earliest first."""
    rows = db.execute(
        """SELECT token, ended_at, length, rounds, seat, name, cards, won, misses, passed,
        fastest_ms, bot FROM standings CROSS JOIN games ON id = game ORDER BY game, seat"""
    )
    for (token, ended_at, length, rounds), seats in groupby(rows, lambda row: row[:4]):
        standings = tuple(
            Standing(seat, name, cards, bool(won), Tally(*tally))
            for seat, name, cards, won, *tally in (row[4:] for row in seats)
        )
        yield PastGame(Score(Length(length), rounds, standings), ended_at, token)


def count(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM games").fetchone()[0])


def records(db: Connection) -> Records:
    rows = (db.execute(query).fetchone() for query in (_MOST_WINS, _FASTEST, _MOST_PASSED))
    return Records(
        count(db), *(row and Record(row[0], row[1][:LONGEST_NAME], row[2]) for row in rows)
    )

"""Past games and records, laid out for a terminal, a spreadsheet or a program."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from dicetower.console.saved import Record, Records, Score, Standing
from dicetower.store import database, scores
from dicetower.store.schema import CorruptData
from dicetower.store.scores import RACE, STAT_COLUMNS, PastGame, race_stats

EVENING_GAP = timedelta(hours=6)

_COLUMNS = (
    "game",
    "ended_at",
    "length",
    "rounds",
    "seat",
    "name",
    "cards",
    "won",
    *STAT_COLUMNS,
    "bot",
    "kind",
)
# A spreadsheet sees a formula or an error by the first sign, and some begin a new cell at each `;`.
_FORMULA = r"""^(?=\s*[-=+@#'])|(?<=;)(?=[\s"]*[-=+@#])"""
_TRUTHS = "true|false|vrai|faux|wahr|falsch|verdadero|falso|vero|waar|onwaar|истина|ложь"
# What it takes for a date, a time or a sum of money depends on its language, but all have a digit.
_NOT_A_NAME = re.compile(rf"{_FORMULA}|^(?=.*\d|\s*(?:{_TRUTHS})\s*$)", re.IGNORECASE)
_NOT_A_WORD = re.compile(rf"{_FORMULA}|^(?=\W*\d)")  # for a game's own words, such as its id


def as_text(latest: Sequence[PastGame], records: Records) -> str:
    lines = [f"Games played: {records.games}"]
    if best := records.most_wins:
        lines.append(f"Most wins: {_name(best)}, {best.value}")
    if best := records.feats.get("fastest_ms"):
        lines.append(f"Fastest round: {_name(best)}, {best.value / 1000:.2f} s")
    if best := records.feats.get("passed"):
        lines.append(f"Most dice passed in a game: {_name(best)}, {best.value}")
    lines += ["", f"{'Game':>6}  {'Ended (UTC)':16}  {'Length':8}  Rounds  Points"]
    for number, game in enumerate(latest, records.games - len(latest) + 1):
        score, ended = game.score, (game.ended_at or "unknown")[:16].replace("T", " ")
        cards = ", ".join(map(_result, sorted(score.standings, key=lambda s: -s.points)))
        cards += "" if any(each.won for each in score.standings) else "  (everyone lost)"
        kind = "" if score.game == RACE else f"  [{score.game}]"
        lines.append(f"{number:6}  {ended:16}  {score.variant:8}  {score.rounds:6}  {cards}{kind}")
    if records.games > len(latest):
        lines += ["", f"These are the latest {len(latest)}. --csv and --json list them all."]
    return "\n".join(lines) + "\n"


def as_csv(games: Iterable[PastGame]) -> Iterator[str]:
    """Yield the sheet a game at a time."""
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for number, game in enumerate(games, 1):
        yield sheet.getvalue()
        sheet.seek(0)
        sheet.truncate()
        for standing in game.score.standings:
            row = _game(number, game) | _standing(game.score, standing)
            row |= {"won": int(standing.won), "kind": game.score.game}
            for column in ("length", "name", "bot", "kind"):
                not_text = _NOT_A_NAME if column == "name" else _NOT_A_WORD
                row[column] = not_text.sub("'", str(row[column] or ""))
            writer.writerow(row)
    yield sheet.getvalue()


def as_json(games: Iterable[PastGame], records: Records) -> Iterator[str]:
    """Yield the document a game at a time."""
    holders = {
        "most_wins": records.most_wins,
        "fastest_round": records.feats.get("fastest_ms"),
        "most_passed": records.feats.get("passed"),
    }
    summary = {
        "games": records.games,
        **{key: one and one._asdict() for key, one in holders.items()},
    }
    yield f'{{\n  "records": {_nested(summary, depth=1)},\n  "games": ['
    separator = ""
    for number, (evening, game) in enumerate(_with_evenings(games), 1):
        standings = [
            _standing(game.score, each) | {"stats": each.stats, "has_bot": each.has_bot}
            for each in game.score.standings
        ]
        listed = _game(number, game) | {"standings": standings, "kind": game.score.game}
        listed["evening"] = evening
        yield f"{separator}\n    {_nested(listed, depth=2)}"
        separator = ","
    yield "\n  ]\n}\n" if separator else "]\n}\n"


def _with_evenings(games: Iterable[PastGame]) -> Iterator[tuple[int, PastGame]]:
    """Count the evenings from 1. Games from before version 5 have only their times to go by."""
    count, stored, last_end = 0, None, None
    for game in games:
        ended = None
        with suppress(ValueError):
            ended = datetime.fromisoformat(game.ended_at or "")
        is_much_later = ended and last_end and abs(ended - last_end) >= EVENING_GAP
        if game.score.evening != stored or (stored == 0 and is_much_later):
            count += 1
        stored, last_end = game.score.evening, ended or last_end
        yield count, game


def _nested(value: object, depth: int) -> str:
    return json.dumps(value, indent=2).replace("\n", "\n" + "  " * depth)


def _game(number: int, game: PastGame) -> dict[str, Any]:
    score = game.score
    return {
        "game": number,
        "ended_at": game.ended_at,
        "length": score.variant,
        "rounds": score.rounds,
    }


def _standing(score: Score, standing: Standing) -> dict[str, Any]:
    seat, name, points, won, _, bot, *_ = standing
    stats = race_stats(score, standing)
    return {"seat": seat, "name": name, "cards": points, "won": won, **stats, "bot": bot}


def _name(player: Record | Standing) -> str:
    return player.name or f"Seat {player.seat}"


def _result(standing: Standing) -> str:
    bot, won = " (bot)" if standing.bot else "", " (won)" if standing.won else ""
    return f"{_name(standing)}{bot} {standing.points}{won}"


class Unreadable(Exception):
    """The scores could not be read whole."""


def csv_of_file(path: Path) -> Iterator[str]:
    try:
        db, damage = database.read(path)
        with closing(db):
            if damage:
                raise Unreadable
            yield from as_csv(scores.read(db))
    except (*database.ACCESS_ERRORS, CorruptData) as error:
        raise Unreadable from error

"""Past games and records, laid out for a terminal, a spreadsheet or a program."""

import csv
import io
import json
import re
from collections.abc import Sequence
from typing import Any

from dicetower.console.memory import Record, Records, Standing, Tally
from dicetower.store.scores import PastGame

LATEST_SHOWN = 20
_COLUMNS = ("game", "ended_at", "length", "rounds", "seat", "name", "cards", "won", *Tally._fields)
# Where a spreadsheet would see a formula, a number or a date. Some begin a cell at each `;`.
_NOT_TEXT = re.compile(r"""^(?=\s*[-=+@\d'])|(?<=;)(?=[\s"]*[-=+@])""")


def as_text(games: Sequence[PastGame], records: Records) -> str:
    lines = [f"Games played: {records.games}"]
    if best := records.most_wins:
        lines.append(f"Most wins: {_who(best)}, {best.value}")
    if best := records.fastest_round:
        lines.append(f"Fastest round: {_who(best)}, {best.value / 1000:.2f} s")
    if best := records.most_passed:
        lines.append(f"Most dice passed in a game: {_who(best)}, {best.value}")
    lines += ["", f"{'Game':>6}  {'Ended (UTC)':16}  {'Length':8}  Rounds  Cards won"]
    for number, game in list(enumerate(games, 1))[-LATEST_SHOWN:]:
        score, ended = game.score, (game.ended_at or "unknown")[:16].replace("T", " ")
        cards = ", ".join(map(_result, sorted(score.standings, key=lambda s: -s.cards)))
        lines.append(f"{number:6}  {ended:16}  {score.length:8}  {score.rounds:6}  {cards}")
    if len(games) > LATEST_SHOWN:
        lines += ["", f"These are the latest {LATEST_SHOWN}. --csv and --json list them all."]
    return "\n".join(lines) + "\n"


def as_csv(games: Sequence[PastGame]) -> str:
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, _COLUMNS, lineterminator="\n")
    writer.writeheader()
    for number, game in enumerate(games, 1):
        for standing in game.score.standings:
            row = _game(number, game) | _standing(standing) | {"won": int(standing.won)}
            for column in ("name", "bot"):
                row[column] = _NOT_TEXT.sub("'", str(row[column] or ""))
            writer.writerow(row)
    return sheet.getvalue()


def as_json(games: Sequence[PastGame], records: Records) -> str:
    bests = {k: v._asdict() if isinstance(v, Record) else v for k, v in records._asdict().items()}
    listed = [
        _game(number, game) | {"standings": list(map(_standing, game.score.standings))}
        for number, game in enumerate(games, 1)
    ]
    return json.dumps({"records": bests, "games": listed}, indent=2) + "\n"


def _game(number: int, game: PastGame) -> dict[str, Any]:
    score = game.score
    return {
        "game": number,
        "ended_at": game.ended_at,
        "length": score.length,
        "rounds": score.rounds,
    }


def _standing(standing: Standing) -> dict[str, Any]:
    seat, name, cards, won, tally = standing
    return {"seat": seat, "name": name, "cards": cards, "won": won, **tally._asdict()}


def _who(player: Record | Standing) -> str:
    return player.name or f"Seat {player.seat}"


def _result(standing: Standing) -> str:
    bot, won = " (bot)" if standing.tally.bot else "", " (won)" if standing.won else ""
    return f"{_who(standing)}{bot} {standing.cards}{won}"

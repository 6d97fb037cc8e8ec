"""The database's tables, and the steps that bring an older one up to date."""

from contextlib import closing
from sqlite3 import Connection, connect

# Step n takes version n to n + 1. Add steps, and never edit one: files are compared with them.
STEPS = [
    (
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            token TEXT NOT NULL UNIQUE,
            ended_at TEXT CHECK (ended_at IS NULL OR ended_at GLOB '2???-??-??T??:??:??Z'),
            length TEXT NOT NULL CHECK (length IN ('standard', 'long')),
            rounds INTEGER NOT NULL CHECK (rounds BETWEEN 0 AND 999)
        )""",
        """CREATE TABLE standings (
            game INTEGER NOT NULL REFERENCES games,
            seat INTEGER NOT NULL CHECK (seat IN (1, 2, 3, 4, 5, 6)),
            name TEXT NOT NULL CHECK (typeof(name) = 'text'),
            cards INTEGER NOT NULL CHECK (typeof(cards) = 'integer' AND cards >= 0),
            won INTEGER NOT NULL CHECK (won IN (0, 1)),
            misses INTEGER NOT NULL CHECK (typeof(misses) = 'integer' AND misses >= 0),
            passed INTEGER NOT NULL CHECK (typeof(passed) = 'integer' AND passed >= 0),
            fastest_ms INTEGER
                CHECK (typeof(fastest_ms) IN ('integer', 'null') AND fastest_ms >= 0),
            bot TEXT CHECK (typeof(bot) != 'blob'),
            PRIMARY KEY (game, seat)
        ) WITHOUT ROWID""",
        "CREATE TABLE saved_game (id INTEGER PRIMARY KEY CHECK (id = 1), game TEXT NOT NULL)",
        "CREATE TABLE choices (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
        "CREATE TABLE file_values (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    ),
]


class Nonsense(ValueError):
    """SQLite can read it, but Dicetower did not write it."""


class LaterRelease(Exception):
    """The database is not this release's to read or to change."""


def in_memory() -> Connection:
    return connect(":memory:", isolation_level=None, check_same_thread=False)


def blank() -> Connection:
    upgrade(db := in_memory())
    return db


def check_version(version: int) -> None:
    if version > len(STEPS):
        raise LaterRelease(f"it is from a later release of Dicetower (version {version})")


def upgrade(db: Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    check_version(version)
    for step in STEPS[version:]:
        for statement in step:
            db.execute(statement)
    # This writes even when it changes nothing, which shows up a read-only card at power-on.
    db.execute(f"PRAGMA user_version = {len(STEPS)}")


def check(db: Connection) -> None:
    with closing(blank()) as model:
        if not _layout(model) <= _layout(db):
            raise Nonsense("its tables are not Dicetower's")
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise Nonsense("it fails SQLite's integrity check")


def _layout(db: Connection) -> set[tuple[str, str]]:
    return set(db.execute("SELECT name, hex(sql) FROM sqlite_master"))

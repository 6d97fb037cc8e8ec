"""The database file, and all that may be wrong with it.

It is read by copying it into memory, so that a reader never writes and never holds up a writer.
No connection outlives a write: the card may be remounted, or the file replaced, between two.
"""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import NamedTuple

from dicetower.console.memory import Choice, GivenUp, SavedGame
from dicetower.errors import printable
from dicetower.store import choices, saved_game, schema, scores
from dicetower.store.choices import FileValues
from dicetower.store.safe_write import write_safely
from dicetower.store.schema import LaterRelease
from dicetower.store.scores import PastGame

NAME = "dicetower.db"
BUSY_SECONDS = 2.0  # how long to wait for another program
TROUBLE = (OSError, sqlite3.Error, LaterRelease)  # it cannot be used, for now

_SIGNATURE = b"SQLite format 3\0"
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}
_BUSY = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED}

Entry = PastGame | SavedGame | GivenUp | Choice | FileValues


class Copy(NamedTuple):
    db: Connection  # in memory, sound, and of today's version
    damage: str | None = None  # with damage, it holds what could be saved


def read(path: Path) -> Copy:
    """Raises only TROUBLE."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        return Copy(schema.blank())
    if len(header) < 100 or not header.startswith(_SIGNATURE):
        return Copy(schema.blank(), "it is not a database" if header else "it is empty")
    schema.check_version(int.from_bytes(header[60:64], signed=True))  # before SQLite touches it
    try:
        return _read(path)
    except sqlite3.Error as error:
        if _code(error) in _BUSY or not _journal(path).exists():
            raise
    # A write was cut short, and undoing it takes a place that may be written.
    with TemporaryDirectory() as scratch:
        with suppress(FileNotFoundError):
            shutil.copyfile(_journal(path), _journal(Path(scratch, NAME)))
        return _read(shutil.copyfile(path, Path(scratch, NAME)), "rw")


def version_of(path: Path) -> object:
    """Return something that differs once anyone has changed the file. SQLite's header counts."""
    with path.open("rb") as file:
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns, file.read(100)


def enter(db: Connection, entries: Iterable[Entry]) -> None:
    for entry in entries:
        match entry:
            case PastGame():
                scores.write(db, entry)
                saved_game.end(db)
            case SavedGame():
                saved_game.write(db, entry)
            case GivenUp():
                saved_game.end(db)
            case Choice():
                choices.write(db, entry)
            case FileValues():
                choices.give_way(db, entry)


def write(path: Path, entries: Iterable[Entry]) -> None:
    """All of them or none, and on the card by the time that it returns."""
    with closing(_connect(path, "rw")) as db:
        db.execute("PRAGMA synchronous = EXTRA")  # the folder too, once the journal is gone
        db.execute("PRAGMA fullfsync = ON")
        db.execute("BEGIN IMMEDIATE")
        schema.upgrade(db)
        enter(db, entries)
        db.execute("COMMIT")


def put_in_place(path: Path, db: Connection) -> Path | None:
    """Make a new file in one step. Return the name under which any old one is kept."""
    names = (path.with_name(f"{path.stem}-damaged-{n}{path.suffix}") for n in count(1))
    aside = next(name for name in names if not (name.exists() or _journal(name).exists()))
    had_one = path.exists()
    if had_one:  # copied and not moved, so that a power cut here leaves something to rescue
        write_safely(aside, path.read_bytes())
    try:
        with suppress(FileNotFoundError):  # SQLite would play it back into the new file
            _journal(path).rename(_journal(aside))
        write_safely(path, db.serialize())
    except OSError:
        if had_one:  # or each try would leave one more copy on a card that is nearly full
            aside.unlink()
        raise
    return aside if had_one else None


@contextmanager
def turn_to_write(path: Path) -> Iterator[None]:
    """Keep other consoles out, with a lock of SQLite's: it is portable, and dies with its owner."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = path.with_suffix(".lock")
    if lock.is_file() and lock.stat().st_size:
        lock.write_bytes(b"")
    with closing(_connect(lock, "rwc")) as db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
        yield


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


def _read(path: Path, mode: str = "ro") -> Copy:
    with closing(_connect(path, mode)) as file:
        db = schema.in_memory()
        db.text_factory = file.text_factory
        is_copied = False  # after which no error can be the card's
        try:
            file.execute("BEGIN")
            file.execute("SELECT count(*) FROM sqlite_master")  # backup would wait for ever
            file.backup(db)
            is_copied = True
            if path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0]:
                raise schema.Nonsense("it is cut off")
            schema.upgrade(db)
            schema.check(db)
            saved_game.read(db)
            choices.read(db)
        except (sqlite3.Error, ValueError) as error:
            db.close()
            if not is_copied and isinstance(error, sqlite3.Error) and _code(error) not in _DAMAGE:
                raise
            return Copy(_rescue(file), str(error))
    return Copy(db)


def _rescue(file: Connection) -> Connection:
    db = schema.blank()
    unreadable = suppress(sqlite3.Error, ValueError)
    with unreadable:
        file.rollback()
        file.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that is cut off
    with unreadable:
        for game in scores.read(file):
            with unreadable, db:
                db.execute("BEGIN")
                scores.write(db, game)
    with unreadable:
        if saved := saved_game.read(file):
            saved_game.write(db, saved)
    with unreadable:
        choices.read(file)
        for table in ("file_values", "choices"):
            rows = file.execute(f"SELECT key, value FROM {table}")
            db.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
    return db


def _connect(path: Path, mode: str) -> Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(uri, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    db.text_factory = lambda raw: printable(raw.decode(errors="replace"))
    return db


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)) & 0xFF


def _journal(path: Path) -> Path:
    return path.with_name(path.name + "-journal")

"""Keeps the console's keepsakes, on a thread of its own so that a slow card never stalls a race.

What it knows is a copy of the database in memory, and the entries that the card has yet to take.
"""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread

from dicetower.console.memory import Choice, GivenUp, Keepsake, Ledger, SavedGame, Score
from dicetower.console.options import Options
from dicetower.store import choices, database, saved_game, schema, scores
from dicetower.store.choices import FileValues
from dicetower.store.database import Copy, Entry
from dicetower.store.scores import PastGame
from dicetower.store.settings import with_values
from dicetower.store.settings_file import Loaded

RETRY_SECONDS = 5.0
CLOSING_SECONDS = 8.0  # a card that hangs must not keep the console from turning off

logger = logging.getLogger(__name__)


def options_in_force(loaded: Loaded, data_folder: Path) -> Options:
    """What a console would start with. It only reads."""
    with closing(_read_or_blank(data_folder / database.NAME).db) as db:
        choices.give_way(db, FileValues.of(loaded))
        return with_values(loaded.settings.options, choices.read(db))


class Keeper:
    def __init__(self, loaded: Loaded, data_folder: Path) -> None:
        self._path = data_folder / database.NAME
        self._known, damage = _read_or_blank(self._path)
        self._unsaved: list[Entry] = [FileValues.of(loaded)]
        with self._as_if_saved() as db:
            self.options = with_values(loaded.settings.options, choices.read(db))
            self.saved = saved_game.read(db)
            self.ledger = Ledger(scores.records(db), found_damage=damage is not None)
        self._as_we_left_it: object = None
        self._is_closing = False
        self._queue: SimpleQueue[Entry | Event] = SimpleQueue()
        self._writer = Thread(target=self._write, name="keeper", daemon=True)
        self._writer.start()

    def keep(self, keepsake: Keepsake) -> None:
        """Never waits, and never fails."""
        if isinstance(keepsake, Score):
            self._queue.put(PastGame.stamped(keepsake, datetime.now(UTC)))
        else:
            self._queue.put(keepsake)

    def flush(self, seconds: float = 30) -> None:
        """Wait until all that was handed over has been written, or tried once more."""
        self._queue.put(tried := Event())
        if self._writer.is_alive():
            tried.wait(seconds)

    def close(self) -> None:
        self.flush(CLOSING_SECONDS)
        self._is_closing = True
        self._queue.put(Event())

    def _write(self) -> None:
        waiting: list[Event] = []
        while not self._is_closing:
            if self._unsaved:
                self._try_to_save()
            for tried in waiting:
                tried.set()
            waiting = []
            for item in self._arrivals():
                if isinstance(item, Event):
                    waiting.append(item)
                else:
                    self._take(item)
        self._known.close()

    def _arrivals(self) -> list[Entry | Event]:
        try:
            first = self._queue.get(timeout=RETRY_SECONDS if self._unsaved else None)
        except Empty:
            return []
        return [first, *(self._queue.get() for _ in range(self._queue.qsize()))]

    def _take(self, entry: Entry) -> None:
        try:  # one entry that could not be written, or read back, would cost all the others
            with closing(schema.blank()) as trial:
                database.enter(trial, [entry])
                saved_game.read(trial)
                choices.read(trial)
        except Exception:
            logger.exception("Cannot keep %s.", entry)
            return
        self._unsaved = [old for old in self._unsaved if not _replaces(entry, old)] + [entry]

    def _try_to_save(self) -> None:
        ledger = self.ledger
        games = sum(isinstance(entry, PastGame) for entry in self._unsaved)
        try:
            with database.turn_to_write(self._path):
                if self._may_have_changed() and self._make_sound():
                    ledger = ledger._replace(found_damage=True)
                database.write(self._path, self._unsaved)
                self._as_we_left_it = database.version_of(self._path)
        except database.TROUBLE as error:
            self._as_we_left_it = None
            if not ledger.is_failing:
                logger.warning(
                    "Cannot save to %s: %s.\nThe party plays on, and saves as soon as it can.",
                    self._path,
                    database.reason(error),
                )
            ledger = ledger._replace(is_failing=True)
        else:
            database.enter(self._known, self._unsaved)
            self._unsaved = []
            ledger = ledger._replace(is_failing=False, scores_saved=ledger.scores_saved + games)
        with self._as_if_saved() as db:
            self.ledger = ledger._replace(records=scores.records(db))

    def _may_have_changed(self) -> bool:
        """Reading it all again for each write would take ever more time and memory."""
        return not self._path.exists() or database.version_of(self._path) != self._as_we_left_it

    def _make_sound(self) -> bool:
        """See that there is a good file to write to. Return whether a damaged one was there."""
        found, damage = database.read(self._path)
        if damage and scores.count(found) <= scores.count(self._known):
            found.close()  # it went bad while the console was on, and memory is the better copy
        else:
            self._known.close()
            self._known = found
        if (damage or not self._path.exists()) and (
            aside := database.put_in_place(self._path, self._known)
        ):
            logger.warning(
                "%s was damaged: %s.\nIt is kept as %s, and what could be read is in a new one.",
                self._path,
                damage,
                aside.name,
            )
        return damage is not None

    @contextmanager
    def _as_if_saved(self) -> Iterator[sqlite3.Connection]:
        self._known.execute("BEGIN")
        try:
            database.enter(self._known, self._unsaved)
            yield self._known
        finally:
            self._known.rollback()


def _read_or_blank(path: Path) -> Copy:
    try:
        return database.read(path)
    except database.TROUBLE:
        return Copy(schema.blank())


def _replaces(new: Entry, old: Entry) -> bool:
    if isinstance(new, Choice):
        return isinstance(old, Choice) and (old.option, old.seat) == (new.option, new.seat)
    return isinstance(old, SavedGame | GivenUp)

"""Kills a console again and again, and checks each next start. Prints what the kills met.

It is a process of its own because each console is forked, which is unsafe among pytest's threads.
"""

import json
import os
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

from dicetower.store import database, scores
from dicetower_host.sim.table import Table
from tests.store.keepsakes import saved, score

LIVES_TO_A_CARD = 10  # so that some kills meet a database that is being made


def live(folder, life, reports):
    """Play games for ever, sending a byte for each that the ledger calls saved."""
    table = Table(data_folder=folder)
    told = 0
    for game in range(10**6):
        for keepsake in (saved(), score(str(life), passed=game)):
            table.loop.keep(keepsake)
            table.flush()
        now_saved = table.console.party.ledger.scores_saved
        told += os.write(reports, bytes(now_saved - told))


def kill_one(folder, life, wait):
    """Return how many games it had reported."""
    heard, reports = os.pipe()
    if not (child := os.fork()):
        try:
            live(folder, life, reports)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(reports)
    with os.fdopen(heard, "rb") as pipe:
        try:
            early = wait(pipe)
        finally:
            os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        return len(early + pipe.read())


def check(folder, reported):
    table = Table(data_folder=folder)
    table.turn()
    table.flush()
    table.power_off()
    party = table.console.party
    assert table.console.scene.phase == "lobby"
    assert party.saved in (None, saved())
    assert not (party.ledger.found_damage or party.ledger.is_failing)
    with closing(database.read(folder / database.NAME).db) as db:
        kept = [game.score for game in scores.read(db)]
    assert len(kept) == len(set(kept)) == party.ledger.records.games
    assert reported <= set(kept)


def main(home, kills):
    chance, met = Random(6), Counter()
    check(home / "warm", set())
    for life in range(kills):
        if life % LIVES_TO_A_CARD == 0:
            folder, reported = home / str(life), set()
        journal = folder / f"{database.NAME}-journal"

        def wait(pipe, life=life, journal=journal):
            """Any time from power-on, or soon after a game is saved, or just as a write begins."""
            early = pipe.read(1) if life % 3 else b""
            give_up = time.monotonic() + 1
            while life % 3 == 2 and not journal.exists() and time.monotonic() < give_up:
                time.sleep(0)
            time.sleep(chance.uniform(0, (0.03, 0.01, 0.0005)[life % 3]))
            return early

        games = kill_one(folder, life, wait)
        reported |= {score(str(life), passed=game) for game in range(games)}
        met.update(kills=1, games=games, mid_write=int(journal.exists()))
        check(folder, reported)
    print(json.dumps(met))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))

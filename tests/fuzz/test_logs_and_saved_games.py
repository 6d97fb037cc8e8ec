import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from dicetower.console.console import Console
from dicetower.console.inputs import Controls
from dicetower.console.options import Options
from dicetower.console.randomness import RandomStreams
from dicetower.games.race.formats import position_keys, read_checkpoint, read_position
from dicetower.kit import catalogue
from dicetower.kit.checks import BadData
from dicetower.kit.errors import Problem
from dicetower.rules import CARDS, Game, Position, RandomChance
from dicetower.store import evening, old_evening, saved_game, schema
from dicetower.store.schema import CorruptData
from dicetower_host.sim import log_reader
from dicetower_host.sim.log_reader import Differs
from dicetower_host.sim.replay import describe, replay
from dicetower_host.sim_cli import main
from tests.fuzz.damage import damaged_json, examples, randoms, scratch, spoil
from tests.store.requests import saved


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    return tmp_path_factory.mktemp("log") / "log"


@pytest.fixture(
    scope="module",
    params=[
        ("", "1,4"),
        ("levelling = true\ntie_break = true", "1,4"),
        ("cards_to_win = 1", "1,2,3,9,10,11,12"),
    ],
    ids=["1", "2", "2 of seven"],
)
def good(log, request):
    """A log in each format."""
    keys, seats = request.param
    (config := log.with_name("settings")).write_text(f"[game]\n{keys}")
    log.unlink(missing_ok=True)
    main(f"autoplay --fast --seats {seats} --seed 3 --config {config} --log {log}".split())
    return log.read_bytes().splitlines()


def play(log, lines):
    log.write_bytes(b"".join(line + b"\n" for line in lines))
    try:
        return " ".join(describe(replay(game)) for game in log_reader.read_games(log, print))
    except (Problem, Differs) as error:
        assert str(error).replace("\n", "").isprintable()
        return str(error)


@examples(150)
@given(randoms)
def test_a_damaged_log_replays_or_has_its_line_named(log, good, random):
    lines = list(good)
    at = random.choice([0, 1, random.randrange(len(lines)), random.randrange(len(lines))])
    record = json.loads(lines[at])
    stray = {"t": record["t"], "event": random.choice(sorted(log_reader.LOG_EVENTS)), "seat": 1}
    lines[at : at + 1] = random.choice(
        [
            *[[json.dumps(spoil(record, random)).encode()]] * 4,
            [scratch(lines[at], random)],
            [json.dumps(stray).encode(), lines[at]],
            [random.choice(lines)],
            [],
        ]
    )
    assert (said := play(log, lines)).startswith("Line ") or " round" in said


@examples(20)
@given(randoms)
def test_unknown_events_and_keys_change_nothing_whatever_they_hold(log, good, random):
    lines, at = list(good), random.randrange(len(good))
    record = json.loads(lines[at])
    news = [{"event": "new", "t": spoil(1, random)}, record | {"new": spoil(record, random)}]
    lines[at : at + 1] = [json.dumps(new).encode() for new in news]
    assert play(log, lines) == play(log, good)


@pytest.mark.parametrize(
    ("extra", "most", "words"),
    [
        (lambda n: b'{"event": "new"}'.ljust(n), 16_384, "longer than 16384"),
        (
            lambda n: b'{"event": "new", "x": %s}' % (b"[" * (n - 1) + b"]" * (n - 1)),
            100,
            "100 deep",
        ),
        (
            lambda n: b'{"event": "new", "x": %s}\n{"event": "new"}' % (b"9" * n),
            4300,
            "not an event",
        ),
        (lambda n: b'{"event": "pause", "t": %d}' % n, 10**9 - 1, "no time"),
    ],
)
def test_the_limits_of_a_line(log, good, extra, most, words):
    assert words not in play(log, [*good, extra(most)])
    assert words in play(log, [*good, extra(most + 1)])


def test_the_longest_game(log, good, monkeypatch):
    monkeypatch.setattr(log_reader, "MOST_EVENTS", len(good))
    assert "won" in play(log, good)
    assert f"more than {len(good)} events" in play(log, [*good, good[-1]])


@pytest.mark.parametrize(
    "keys", [{"won": {"1": -1, "4": 0}}, {"rounds_played": 19}, {"pile": [CARDS[0]] * 19}]
)
def test_a_position_that_no_game_reaches_is_refused(keys):
    with pytest.raises(ValueError, match="18"):
        read_position(saved().checkpoint | keys)


def through_a_database(text=None, game=None):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE saved_game (id PRIMARY KEY, game)")
        db.execute("INSERT INTO saved_game VALUES (1, ?)", (text,))
        if game:
            saved_game.write(db, game)
        return saved_game.read(db), db.execute("SELECT game FROM saved_game").fetchone()[0]


RELEASED = Path(__file__).parents[1] / "formats/data-0.1.0.db"
PARTY = RELEASED.with_name("data-version-4.db")
SAVED = through_a_database(game=saved(rounds=12))[1]


with closing(sqlite3.connect(f"{RELEASED.as_uri()}?immutable=1", uri=True)) as released:
    (SAVED_BY_0_1_0,) = released.execute("SELECT game FROM saved_game").fetchone()


with closing(sqlite3.connect(f"{PARTY.as_uri()}?immutable=1", uri=True)) as sample:
    (SAVED_PARTY,) = sample.execute("SELECT game FROM saved_game").fetchone()


with closing(
    sqlite3.connect(f"{PARTY.with_name('data-version-5.db').as_uri()}?immutable=1", uri=True)
) as sample:
    (SAVED_WITH_IDS,) = sample.execute("SELECT game FROM saved_game").fetchone()
    (EVENING,) = sample.execute("SELECT value FROM evening").fetchone()


def reaches_the_lobby(stored):
    random, controls = RandomStreams.from_seed(0), Controls(frozenset())
    console = Console(catalogue.installed(), Options(), random, 0, controls, evening=stored)
    console.step(1)
    return console.snapshot.phase == "lobby" and all(map(console.view, range(console.screens)))


@examples(300)
@given(damaged_json(json.loads(EVENING)))
def test_a_damaged_evening_is_passed_over_or_can_be_gone_on_with_and_saved(data):
    with closing(schema.blank()) as db:
        db.execute("INSERT INTO evening VALUES (1, ?)", (data.decode(errors="replace"),))
        if dated := evening.read(db):
            assert reaches_the_lobby(dated.evening)
            evening.write(db, dated)
            assert repr(evening.read(db)) == repr(dated)


@examples(100)
@given(damaged_json(json.loads(SAVED_PARTY)["tally"]), damaged_json("Zoé"))
def test_a_damaged_tally_or_name_on_a_seat_still_makes_an_evening(tally, name):
    with closing(schema.blank()) as db:
        game = '{"tally": ' + tally.decode(errors="replace") + "}"
        db.execute("INSERT INTO saved_game VALUES (1, ?)", (game,))
        for key in ("guests.seat1", "guests.seat2"):
            db.execute("INSERT INTO choices VALUES (?, ?)", (key, name.decode(errors="replace")))
        evening.write(db, evening.DatedEvening(old := old_evening.read(db, Options(), 1)))
        assert evening.read(db).evening == old
        assert reaches_the_lobby(old)


@examples(300)
@given(
    damaged_json(json.loads(SAVED))
    | damaged_json(json.loads(SAVED_PARTY))
    | damaged_json(json.loads(SAVED_WITH_IDS))
    | damaged_json(json.loads(SAVED_BY_0_1_0))
)
def test_a_damaged_saved_game_is_refused_or_can_be_carried_on_saved_and_logged(data):
    try:
        game, _ = through_a_database(data.decode(errors="replace"))
    except CorruptData:
        return
    if game is None:  # It is of a kind that this release does not know.
        return
    position, *_ = read_checkpoint(game.checkpoint)
    assert not Game(position, RandomChance(Random(1))).is_over
    assert through_a_database(game=game)[0] == game
    assert read_position(position_keys(position)) == position


@examples(100)
@given(damaged_json(position_keys(Position.deal(range(1, 13), "party", Random(1)))))
def test_a_damaged_position_of_twelve_is_refused_or_can_be_played_and_saved(data):
    try:
        keys = json.loads(data)
    except (ValueError, RecursionError):
        return
    try:
        position = read_position(keys)
    except BadData:
        return
    assert not Game(position, RandomChance(Random(1))).is_over
    assert read_position(position_keys(position)) == position


def test_the_largest_saved_game():
    assert through_a_database(SAVED.ljust(10**6))[0] == saved(rounds=12)
    with pytest.raises(CorruptData):
        through_a_database(SAVED.ljust(10**6 + 1))

"""The race as it is stored: its lines of the log, and its saved game.

Both hold a `Position` in one JSON form. Release 0.1.0 fixed the log's layout for the boxed rules,
as format 1. Any other game is format 2, which has more keys. That release saved games in another
form, which `upgrade_saved` converts.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, fields, replace
from typing import Any

from dicetower.games.race.levelling import Form, LevelledRound, Terms, read_form
from dicetower.games.race.pace import RELAXED, Interval, Pace
from dicetower.kit import checks
from dicetower.kit.checks import BadData, Json
from dicetower.kit.game import Progress
from dicetower.kit.log import FORMAT, Description, describe
from dicetower.kit.seats import SEATS, Seat
from dicetower.rules import CARDS, Card, Charm, HouseRules, Length, Position, events
from dicetower.rules.charms import ALL_CARDS
from dicetower.rules.house import MOST_BOXED_PLAYERS, MOST_DICE_IN_A_ROLL, RANGES

GAME_ID = "race"
BOXED_FORMAT = 1
MOST_ROUNDS = 199  # Twelve who play to 15 cards can take 170.
LOG_EVENTS = frozenset(
    "game pace round roll place miss stop award pause resume leave end".split()  # noqa: SIM905
)

Stats = Mapping[Seat, Mapping[str, int]]  # each seat's `misses`, `passed` and `fastest_ms`

_STATS = ("misses", "passed", "fastest_ms")
_charms = checks.list_of(checks.one_of(Charm), most=2, least=2)
_card_count = checks.whole(0, len(CARDS))
_house_count = checks.whole(0, MOST_ROUNDS)


def _card(name: str, value: Any) -> Card:
    return Card(*_charms(name, value))


def _seat_stats(name: str, value: Any) -> dict[str, int]:
    counts = checks.record()(name, value)
    return {
        checks.one_of(_STATS)(name, stat): checks.whole()(stat, count)
        for stat, count in counts.items()
        if count is not None
    }


_position = checks.record(
    seats=checks.list_of(checks.seat, most=len(SEATS), least=2),
    length=checks.one_of(Length),
    cards=checks.by_seat(_card),
    pile=checks.list_of(_card, most=len(ALL_CARDS)),
)
_boxed = checks.record(won=checks.by_seat(_card_count), rounds_played=_card_count)
_house = checks.record(
    won=checks.by_seat(_house_count),
    rounds_played=_house_count,
    rules=checks.record(
        **{rule: checks.whole(*span) for rule, span in RANGES.items()},
        levelling=checks.flag,
        tie_break=checks.flag,
    ),
    discards=checks.list_of(_card, most=2 * len(ALL_CARDS)),
    shuffle_seed=checks.whole(),
    tied=checks.list_of(checks.seat, most=len(SEATS)),
)
_interval = checks.record(**dict.fromkeys(Interval._fields, checks.whole(0, 60_000)))


def position_keys(position: Position) -> Json:
    keys = {
        "seats": list(position.seats),
        "length": position.length,
        "cards": _cards(position.cards),
        "pile": [list(card) for card in position.pile],
        "won": _by_seat(position.won),
        "rounds_played": position.rounds_played,
    }
    if position.is_boxed:
        return keys
    rules = asdict(position.rules)
    if not position.rules.all_cards:
        del rules["all_cards"]
    return keys | {
        "rules": rules,
        "discards": [list(card) for card in position.discards],
        "shuffle_seed": position.shuffle_seed,
        "tied": list(position.tied),
    }


def read_position(keys: Any) -> Position:
    """Undo `position_keys`, or raise BadData."""
    keys = _position("A position", keys)
    is_large = len(keys["seats"]) > MOST_BOXED_PLAYERS
    has_house_rules = "rules" in keys or is_large or keys["length"] is Length.PARTY
    keys = (_house if has_house_rules else _boxed)("A position", keys)
    if not sorted(keys["seats"]) == list(keys["cards"]) == list(keys["won"]):
        raise BadData("seats, cards and won name the same seats.")
    if not has_house_rules and len(keys["pile"]) > len(CARDS):
        raise BadData(f"The boxed game's pile has at most {len(CARDS)} cards.")
    position = Position(*(keys[key] for key in ("length", "cards", "pile", "won", "rounds_played")))
    if not has_house_rules:
        return position
    if keys["tied"] and (keys["tied"] != position.leaders or len(keys["tied"]) < 2):
        raise BadData("tied names the seats that share the most cards.")
    given = keys["rules"] | {
        "all_cards": checks.flag("all_cards", keys["rules"].get("all_cards", False))
    }
    rules = HouseRules(**{rule.name: given[rule.name] for rule in fields(HouseRules)})
    more = {key: keys[key] for key in ("discards", "shuffle_seed", "tied")}
    return replace(position, rules=rules, **more)


def read_pace(keys: Json, seats: Iterable[Seat]) -> Pace:
    """Read a log's `pace` event. One without the times between races has those of 0.1.0."""
    interval = RELAXED
    if "between_races" in keys:
        times = _interval("between_races", keys["between_races"])
        interval = Interval(*(times[name] for name in Interval._fields))
    tumble_ms = {seat: int(keys["tumble_ms"][str(seat)]) for seat in seats}
    return Pace(tumble_ms, int(keys["miss_lock_ms"]), interval)


def read_terms(keys: Json, position: Position) -> Terms:
    """Read what levelling chose from a log's `round` event."""
    dice = checks.by_seat(checks.whole(1, MOST_DICE_IN_A_ROLL))("dice", keys.get("dice"))
    delay_ms = checks.by_seat(checks.whole(0, 60_000))("delay_ms", keys.get("delay_ms"))
    if not tuple(dice) == tuple(delay_ms) == position.racers:
        raise BadData("dice and delay_ms name the seats in the round.")
    return Terms(dice, delay_ms)


def checkpoint(position: Position, stats: Stats, forms: Mapping[Seat, Json] | None = None) -> Json:
    keys = position_keys(position) | {"stats": _by_seat(stats)}
    return keys | {"forms": _by_seat(forms or {})} if position.rules.levelling else keys


def read_checkpoint(keys: Json) -> tuple[Position, Stats, Mapping[Seat, Form]]:
    """Undo `checkpoint`, or raise BadData."""
    position = read_position(keys)
    if position.is_final(draws_wanted=0) and not position.tied:
        raise BadData("A saved game is not over.")
    stats = checks.by_seat(_seat_stats)("stats", keys.get("stats"))
    return position, stats, checks.by_seat(read_form)("forms", keys.get("forms", {}))


def progress(keys: Json) -> Progress:
    position, *_ = read_checkpoint(keys)
    return Progress(position.rounds_played + 1, position.won)


def upgrade_saved(old: Json) -> Json:
    """Convert a saved game of 0.1.0, which kept each seat's card, count and tally together."""
    rows = checks.by_seat(checks.record(tally=checks.record()))("seats", old.get("seats"))

    def of_each_seat(key: str) -> Json:
        return _by_seat({seat: row.get(key) for seat, row in rows.items()})

    tallies = of_each_seat("tally")
    return {
        "kind": GAME_ID,
        "bots": of_each_seat("bot"),
        "bots_played": {seat: tally.pop("bot", None) for seat, tally in tallies.items()},
        "checkpoint": {
            **{key: old.get(key) for key in ("length", "pile", "rounds_played")},
            "seats": list(rows),
            "cards": of_each_seat("card"),
            "won": of_each_seat("won"),
            "stats": tallies,
        },
    }


def _by_seat(values: Mapping[Seat, Any]) -> Json:
    return {str(seat): value for seat, value in values.items()}


def _cards(cards: Mapping[Seat, Card]) -> Json:
    return {str(seat): list(card) for seat, card in cards.items()}


@describe.register
def _game(event: events.GameBegan) -> Description:
    is_boxed = event.position.is_boxed
    head = {"format": BOXED_FORMAT} if is_boxed else {"format": FORMAT, "game": GAME_ID}
    return "game", head | position_keys(event.position)


@describe.register
def _pace(event: Pace) -> Description:
    keys = {"tumble_ms": _by_seat(event.tumble_ms), "miss_lock_ms": event.miss_lock_ms}
    if event.interval != RELAXED:
        keys["between_races"] = event.interval._asdict()
    return "pace", keys


@describe.register
def _round(event: events.RoundBegan) -> Description:
    keys = {"lucky": event.lucky, "cards": _cards(event.cards)}
    if event.dice is not None:
        keys["dice"] = _by_seat(event.dice)
    if isinstance(event, LevelledRound):
        keys["delay_ms"] = _by_seat(event.delay_ms)
    return "round", keys


@describe.register
def _roll(event: events.Rolled) -> Description:
    return "roll", {"seat": event.seat, "faces": list(event.faces)}


@describe.register
def _place(event: events.Placed) -> Description:
    to = event.to or "depot"
    return "place", {"seat": event.seat, "button": event.button, "count": event.count, "to": to}


@describe.register
def _miss(event: events.Missed) -> Description:
    return "miss", {"seat": event.seat, "button": event.button}


@describe.register
def _stop(event: events.Stopped) -> Description:
    return "stop", {"seat": event.seat}


@describe.register
def _award(event: events.Awarded) -> Description:
    return "award", {"seats": list(event.seats)}

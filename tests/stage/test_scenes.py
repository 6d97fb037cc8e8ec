"""The console's own scenes on the TV."""

from itertools import combinations

import pytest

from dicetower.console import views
from dicetower.console.views import SeatNews, TvNews, WholeTable
from dicetower.kit.drawing.language import LANGUAGES, translator
from dicetower.kit.panels import Wording
from dicetower.kit.stage import SAFE, Box
from dicetower.kit.views import Player, phrase
from dicetower.room.phones.network import Obstacle
from dicetower.room.phones.screens import explain
from dicetower.room.screens import WrongVersion
from dicetower.screens.stage import Director
from dicetower_host.sim.gallery import SAMPLES
from dicetower_host.stage_checks import stage_faults, text_box

CODE = TvNews(True, ("Scan to play", "192.168.100.200:8642", "/KQMXWP"))
NAMES = [
    "Wolfgang",
    "Zoé",
    "Jürgen",
    "Marianne",
    "Tom",
    "Mohammed",
    "Ida",
    "Gwenaël",
    "Max",
    "Annelies",
    "Bo",
    "Thaddäus",
]
PHASES = {
    "lobby": (views.TowerLobby, views.TowerOffer, views.Notice, views.NoRecords, views.Honour),
    "paused": (views.TowerPaused, views.TowerUnplugged, views.TowerHold, views.ClaimQuestion),
    "result": (views.TowerResult, views.TowerStandings, views.Honour, views.LevellingOffer),
    "other": (views.NextGame, views.Champion, views.NewGameQuestion, views.EveningQuestion),
    "service": (views.TowerService, views.Pattern, views.Prompt, views.Drifting),
}
for phase in ("lobby", "result"):
    PHASES[phase] += (views.EveningStandings, views.NextUp)


def party(count):
    return tuple(Player(n + 1, (n * 5 + 3) % 13, name=NAMES[n]) for n in range(count))


def table_with(view, phase, language="en", players=None, **more):
    players = players or party(6)
    seats = tuple(SeatNews(Player(seat)) for seat in range(1, max(len(players), 6) + 1))
    table = WholeTable(language, 0, True, CODE, view, {p.seat: p for p in players}, {})
    return table._replace(phase=phase, start=phrase("Keep it for later"), seats=seats, **more)


def crowded(players):
    """Yield the views whose pictures depend on how many play, each with its phase."""
    seats, honour = tuple(p.seat for p in players), SAMPLES["honour-misses"]
    yield views.TowerLobby(players, SAMPLES["tower-lobby-mix"].shelf), "lobby"
    yield views.TowerPaused(players), "paused"
    yield views.TowerUnplugged(players, seats, away=players), "paused"
    yield views.TowerStandings(players, is_saved=True), "result"
    yield views.LevellingOffer(players), "result"
    yield views.Champion(players, 12, 31, 0), "other"
    yield views.EveningQuestion(12, players), "other"
    yield SAMPLES["next-game"], "other"
    for winners in {0, 1, 2, 3, len(players) - 1, len(players)}:
        ranked = sorted(players, key=lambda player: -player.cards_won)[:winners]
        yield views.TowerResult(players, tuple(p.seat for p in ranked), 0), "result"
    for phase in ("lobby", "result"):
        yield views.NextUp(tuple((player, "Marianne") for player in players)), phase
        yield views.Honour(honour.feat, honour.title, honour.figure, players, 0), phase


def things(parts, *kinds):
    return [thing for part in parts for thing in part if thing.look.kind in kinds]


def overlap(one, other):
    is_beside = one.right <= other.x or other.right <= one.x
    return not (is_beside or one.bottom <= other.y or other.bottom <= one.y)


def faults(table):
    stage = Director().stage(table)
    boxes = [(t.look.name, text_box(t)) for t in things(stage.parts, "text", "headline")]
    for look, x, y, *_ in things(stage.parts, "code"):
        boxes.append(("code", Box(x - look.width // 2, y - look.height // 2, *look[5:7])))
        assert SAFE.holds(boxes[-1][1])
    clashes = [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if overlap(one, other)]
    return [*stage_faults(stage), *(pair for pair in clashes if pair != ("z", "z"))]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_view_of_the_tower_has_a_stage_that_fits(language):
    tables = {
        (name, phase): table_with(view, phase, language)
        for name, view in SAMPLES.items()
        for phase, kinds in PHASES.items()
        if isinstance(view, kinds)
    }
    towers = {kind for name, kind in vars(views).items() if name.startswith("Tower")}
    assert towers <= {type(table.tower) for table in tables.values()}
    assert {key: found for key, table in tables.items() if (found := faults(table))} == {}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 2, 3, 5, 6, 7, 12])
def test_the_scenes_fit_from_one_player_to_twelve(count, language):
    players = party(count)
    tables = [table_with(view, phase, language, players) for view, phase in crowded(players)]
    assert [(type(t.tower), t.phase, found) for t in tables if (found := faults(t))] == []


@pytest.mark.parametrize(
    ("points", "steps"), [((3, 2, 2, 1), ["2", "2"]), ((3, 2, 1, 1), ["2"]), ((3, 0, 0, 0), [])]
)
def test_a_tie_is_never_split_between_the_podium_and_the_wings(points, steps):
    players = tuple(Player(seat, each) for seat, each in enumerate(points, 1))
    stage = Director().stage(table_with(views.TowerResult(players, (1,), 0), "result"))
    names = [thing.look.name for thing in things(stage.parts, "headline")]
    assert [name for name in names if name.isdigit()] == steps


@pytest.mark.parametrize("language", LANGUAGES)
def test_all_that_the_room_says_fits_in_the_lobby(language):
    _ = translator(language)
    notices = [" ".join(Wording(language).panel(WrongVersion(n)).sentences) for n in (False, True)]
    news = [CODE._replace(notice=text) for text in (*notices, *(explain(o, _) for o in Obstacle))]
    news += [TvNews(False, (_("Phones"), explain(each, _))) for each in Obstacle]
    news += [TvNews(True, (f"2. {_('Scan to play')}", "Dicetower-0421", "mwmwmwmwmwmw"))]
    news += [TvNews(), TvNews(has_gamepad=True)]
    lobby = table_with(SAMPLES["tower-lobby-one"], "lobby", language, queue=tuple(NAMES))
    assert [(tv, found) for tv in news if (found := faults(lobby._replace(tv=tv)))] == []


def test_a_gamepad_with_no_seat_is_told_how_to_decline_the_unfinished_game():
    offer = table_with(views.TowerOffer(party(2), 2, phrase("Lucky Dash")), "lobby")
    stage = Director().stage(offer._replace(tv=TvNews(has_gamepad=True)))
    assert "Join a new game" in [thing.look.name for thing in things(stage.parts, "text")]


@pytest.mark.parametrize("count", range(13))
def test_a_game_with_no_stage_has_its_screens_apart_and_named(count):
    table = table_with(None, "", players=party(12), play=object())
    table = table._replace(pads=dict.fromkeys(range(1, count + 1)))
    screens = things(Director().stage(table).parts, "screen")
    boxes = [
        Box(x - 64 * look.scale, y - 32 * look.scale, 128 * look.scale, 64 * look.scale)
        for look, x, y, *_ in screens
    ]
    assert len(boxes) == 1 + count and all(map(SAFE.holds, boxes)) and not faults(table)
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert count > 3 or min(screen.look.scale for screen in screens) >= 2


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 2, 4, 6])
def test_several_dialogs_at_once_can_each_be_read(count, language):
    kinds = (views.PadMenu, views.PadNames, views.PadName, views.PadCountry, views.HandOver)
    lobby = table_with(
        SAMPLES["tower-lobby-one"], "lobby", language, dialogs=(*range(1, count + 1),)
    )
    for view in (view for view in SAMPLES.values() if isinstance(view, kinds)):
        stage = Director().stage(lobby._replace(pads=dict.fromkeys(lobby.dialogs, view)))
        assert list(stage_faults(stage)) == [], view
        assert not things(stage.parts, "screen")

"""The lobby's shelf of games, and the lessons that it offers."""

from base64 import b64decode
from dataclasses import replace
from itertools import islice
from statistics import median

import pytest

from dicetower.console.commands import NamePad, StoreNews
from dicetower.console.console import Console
from dicetower.console.inputs import START, Controls
from dicetower.console.options import Options
from dicetower.console.randomness import RandomStreams
from dicetower.console.saved import KnownGuest, Records, StoreStatus
from dicetower.console.views import TowerLobby, TvNews
from dicetower.games import greedy, liars, race
from dicetower.games.race.views import PadPractice
from dicetower.kit.catalogue import check_description
from dicetower.kit.seats import TOWER, Button
from dicetower.kit.stage import Sprite
from dicetower.kit.views import phrase
from dicetower.room import protocol
from dicetower.rules import Length
from dicetower.screens.stage import Director
from dicetower_host.sim.autoplay import fast_games, play_out
from dicetower_host.stage_checks import stage_faults
from tests.console.test_panels import GUEST, HOST, THIRD, Phones


def boxes(phones, pad):
    return {each.words: each for each in phones.panel(pad).choices if each.picture}


def lessons(phones, pad):
    return [each.words for each in phones.panel(pad).choices if each.group == "New here?"]


def plug_in(number, **more):
    name = phrase("Game {number}", number=number)
    plain = {"picture": None, "icon": None, "minutes": None}
    return replace(greedy.GAME, id=f"game{number}", name=name, **plain | more)


def test_a_guest_sees_each_games_picture_and_facts():
    box = boxes(Phones(), GUEST)["Greedy pig"]
    assert b64decode(box.picture) == greedy.GAME.picture.path.read_bytes()
    assert (box.detail, box.warning) == ("2-12 players, 3\xa0min", "")


def test_a_game_for_fewer_says_how_many_must_sit_out(monkeypatch):
    games = [race.GAME, plug_in(1, most_players=2)]
    monkeypatch.setattr("tests.console.test_panels.installed", lambda: games)
    phones = Phones()
    box = boxes(phones, HOST)["Game 1"]
    assert (box.detail, box.warning) == ("2 players", "At most 2 players. One must sit out.")
    phones.press(THIRD, Button.ROLL)
    assert boxes(phones, HOST)["Game 1"].warning == ""


@pytest.mark.parametrize("start", Length)
@pytest.mark.parametrize("wanted", Length)
def test_one_tap_changes_the_races_length(start, wanted):
    phones = Phones(game_settings={"length": start})
    phones.tap(HOST, wanted.title(), group="Lucky Dash")
    options = phones.console.options
    assert (phones.console.game, options.game_settings["length"]) == (race.GAME, wanted)


def test_right_shows_the_card_on_that_pad_for_a_while(table):
    table.run(1)
    table.tap(1, "right")
    assert (table.sees(1).is_browsing, table.sees(2).is_browsing) == (True, False)
    table.skip(4)
    assert not table.sees(1).is_browsing


def test_fifty_games_fit_a_panel_and_the_stage():
    games = [race.GAME, *map(plug_in, range(50))]
    console = Console(games, Options(), RandomStreams.from_seed(1), 0, Controls())
    line = protocol.encode(protocol.NewPanel(HOST, "own", panel := console.panel(1, "de")))
    assert len(panel.choices) > 50 and len(line) < protocol.LONGEST_CONSOLE_LINE
    assert not list(stage_faults(Director().stage(console.whole_table(TvNews()))))


def test_a_plug_in_with_a_picture_of_another_size_is_refused():
    with pytest.raises(ValueError, match="48 by 48"):
        check_description(plug_in(1, picture=Sprite(greedy.GAME.art / "pig.png")))


def test_one_tap_begins_a_newcomers_practice_and_start_does_not_wait_for_it():
    phones = Phones()
    phones.press(THIRD, Button.ROLL, Button.DEPOT, Button.DEPOT)  # Cy has left, but practises.
    phones.tap(GUEST, "Practice", group="New here?")
    assert all(isinstance(phones.console.view(seat), PadPractice) for seat in (2, 3))
    phones.press(HOST, START)
    assert list(phones.console.match.play.points) == [1, 2, 3]


def test_anyone_may_have_the_lessons_shown_to_the_room_at_once():
    phones = Phones()
    phones.tap(GUEST, "Lesson", group="New here?")
    for lesson in race.GAME.lessons:
        assert phones.console.view(TOWER) == lesson
        phones.press(THIRD, Button.ROLL)  # Guests who come and go do not end it.
        phones.step(ms=6000)
    assert isinstance(phones.console.view(TOWER), TowerLobby)
    phones.tap(GUEST, "Lesson", group="New here?")
    phones.press(HOST, START)
    assert phones.console.match


def test_whoever_has_finished_a_race_is_not_offered_them_again(table):
    table.tap(1, "roll")
    table.tap(2, "roll")
    assert table.sees(1).lessons
    table.tap_start()
    play_out(table, {1: "quick", 2: "quick"})
    table.skip(5)
    table.tap(1, "roll")
    table.tap(3, "roll")
    assert [bool(table.sees(seat).lessons) for seat in (1, 2, 3)] == [False, False, True]


def test_nor_is_a_guest_from_an_earlier_evening():
    phones = Phones()
    status = StoreStatus(Records(games=1), people=(KnownGuest("Di"),))
    phones.step(StoreNews(status, (), None), NamePad(THIRD, "Di"))
    assert (lessons(phones, GUEST), lessons(phones, THIRD)) == (["Practice", "Lesson"], [])


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 8])
@pytest.mark.parametrize(
    ("game", "settings"),
    [(liars.GAME, {}), (greedy.GAME, {}), *((race.GAME, {"length": each}) for each in Length)],
)
def test_a_length_is_within_a_minute_or_a_third_of_what_bots_take(game, settings, players):
    levels = dict.fromkeys(range(1, players + 1), "steady")
    games = islice(fast_games(levels, Options(game_settings=settings), 1, game), 5)
    minutes = median(events[-1][0] for events in games) / 60_000
    assert game.minutes_for(settings, players) == pytest.approx(minutes, rel=1 / 3, abs=1)

"""The newer games and the mix, through the pins and the panels."""

import pytest

from dicetower.console import views
from dicetower.console.commands import SeatBot, Tap
from dicetower.console.inputs import START
from dicetower.console.views import Item
from dicetower.games import greedy, liars
from dicetower.games.liars.views import PadBidding
from dicetower.kit.events import GameEnded, GameOpened
from dicetower.kit.panels import Wording
from dicetower.kit.seats import TOWER
from dicetower.screens.boxes import advice
from dicetower.settings.settings import READERS
from dicetower_host.sim.autoplay import play_out
from tests.evening import Evening

GAMES = pytest.mark.parametrize("game", [liars.GAME, greedy.GAME], ids=lambda game: game.id)


def seated(play, seats=(1, 2), settings=None, **more):
    table = Evening({"game.play": play, **(settings or {})}, **more)
    for seat in seats:
        table.tap(seat, "roll")
    table.run(1)
    return table


def begin(table):
    table.tap_start()
    table.run(1)
    table.tap_start()
    assert table.phase == "playing"


def test_right_goes_round_the_games_and_the_race_is_first(table):
    table.tap(1, "roll")
    titles = []
    for _ in range(8):
        table.run(1)
        shelf = table.sees(TOWER).shelf
        titles.append((shelf.variant or shelf.chosen.title).message)
        table.tap(1, "right")
    assert titles == [
        "Standard",
        "Party",
        "Long",
        "Liar’s dice",
        "Greedy pig",
        "Yacht",
        "Mix",
        "Standard",
    ]


@GAMES
def test_the_first_game_is_taught_on_every_screen(game):
    table = seated(game.id)
    table.tap_start()
    assert table.sees(TOWER).title == game.name
    for lesson in game.lessons:
        table.skip(3.4)
        assert table.sees(TOWER) == table.sees(2) == lesson
    table.wait_for("playing", within=5)


@GAMES
def test_the_menu_has_its_practice_round(game):
    table = seated(game.id)
    table.choose(1, Item.PRACTICE)
    for step, button in enumerate(
        (liars if game is liars.GAME else greedy).teaching.PRACTICE_BUTTONS
    ):
        table.tap(1, "left")
        assert table.sees(1).step == step
        table.tap(1, button)
    assert isinstance(table.sees(1), views.PadLobby)


@pytest.mark.slow
@GAMES
def test_it_is_left_taken_over_saved_and_scored(game, tmp_path):
    table = seated(game.id, data_folder=tmp_path)
    begin(table)
    table.tap_start()
    table.run(1)
    table.choose(2, Item.LEAVE)
    table.tap_start()
    play = table.console.scene.match.play
    assert table.run(200, until=lambda: game.progress(play.checkpoint()).round_number == 2)
    table.tap(2, "roll")
    table.flush()
    table.power_off()
    table.power_on()
    table.run(1)
    assert table.sees(TOWER).round_number == 2
    table.tap_start()
    assert table.console.scene.match.play.checkpoint() == play.checkpoint()
    play_out(table, {1: "quick", 2: "easy"})
    table.flush()
    table.run(1)
    assert table.events(GameEnded)[-1].winners
    assert table.run(20, until=lambda: getattr(table.console.view(TOWER), "is_saved", False))
    table.power_off()


@pytest.mark.parametrize(("play", "game"), [("liars", "liars"), ("mix", "race")])
def test_the_links_start_begins_the_game_that_the_lobby_shows_unscored(play, game):
    table = seated(play)
    table.tell(Tap(START))
    assert table.console.scene.game.id == game
    assert table.console.scene.is_lively and table.phase != "intro"
    assert table.console.saved_game is None


def test_a_bots_pad_does_not_show_its_dice():
    table = seated("liars", seats=[1])
    table.tell(SeatBot(2, "quick"))
    begin(table)
    table.run(2)
    assert isinstance(table.sees(2), views.PadHidden)
    table.tap(2, "roll")
    assert table.sees(2).is_next
    assert table.run(120, until=lambda: isinstance(table.console.view(2), PadBidding))
    assert table.console.match.play.deals == 2


def test_on_one_display_two_people_are_told_why_not_and_one_may_play_bots():
    table = seated("liars", is_one_display=True)
    table.tap_start()
    why, cure = table.sees(TOWER).shelf.chosen.obstacle
    assert (table.phase, why.message, cure.message) == (
        "lobby",
        "Needs a screen each",
        "Use phones",
    )
    table.tap(2, "roll")
    begin(table)
    table.tap(4, "roll")
    table.run(2)
    assert isinstance(table.sees(1), PadBidding)
    assert table.sees(4) == views.PadHidden(table.sees(4).player, taker=None)


def test_one_may_play_yacht_alone_and_is_promised_no_bot():
    table = seated("yacht", seats=(1,))
    assert advice(Wording("en"), table.sees(TOWER)) == "Press Start"
    begin(table)
    assert table.events(GameOpened)[0].seats == (1,)


def test_greedy_pig_plays_on_one_display():
    table = seated("greedy", is_one_display=True)
    begin(table)
    assert table.events(GameOpened)[0].seats == (1, 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("is_one_display", "order"),
    [
        (False, ["race", "liars", "greedy", "yacht", "race"]),
        (True, ["race", "greedy", "yacht", "race"]),
    ],
)
def test_the_mix_runs_itself_and_keeps_one_score(is_one_display, order):
    table = seated("mix", settings={"game.cards_to_win": 1}, is_one_display=is_one_display)
    table.tap_start()
    played, taught = [], []
    for _ in order:
        table.wait_for("intro", within=60)
        taught.append(table.sees(TOWER).has_lessons)
        assert table.run(30, until=lambda: table.phase != "intro")
        played.append(table.console.scene.game.id)
        play_out(table, {1: "quick", 2: "steady"})
    assert (played, taught) == (order, [True] * (len(order) - 1) + [False])
    assert table.run(
        30, until=lambda: isinstance(table.console.view(TOWER), views.EveningStandings)
    )
    standings = table.sees(TOWER)
    assert standings.games == len(order)
    assert sum(each.wins for each in standings.placings) == sum(
        len(end.winners) for end in table.events(GameEnded)
    )


@pytest.mark.slow
def test_the_mix_does_not_play_on_to_an_empty_room():
    table = seated("mix", settings={"game.cards_to_win": 1}, is_one_display=True)
    table.tap_start()
    table.wait_for("race")
    table.play_out()
    table.wait_for("playing", within=60)
    table.wait_for("result", within=200)
    table.run(45)
    assert len(table.events(GameOpened)) == 1 and table.phase in ("result", "lobby")


@pytest.mark.parametrize(
    ("typed", "game"),
    [("Liar's dice", "liars"), ("Liar’s Dice", "liars"), ("greedy pig", "greedy")],
)
def test_the_settings_take_a_games_name_as_the_lobby_shows_it(typed, game):
    assert READERS["game.play"](typed) == game

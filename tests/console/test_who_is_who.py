"""On shared pads, nobody gets another's name, win or dice."""

from dicetower.console import views
from dicetower.console.commands import NameSeat, SeatBot, StoreNews
from dicetower.console.saved import KnownGuest, Score, StoreStatus
from dicetower.console.views import Item, NameAction
from dicetower.games.liars.views import PadBidding
from dicetower.kit.events import GameEnded, GameKept
from dicetower.kit.seats import TOWER
from dicetower_host.sim.replay import describe
from tests.console.test_evening import page, standings, to_the_lobby, two_pads, win
from tests.console.test_people import ONE_ROUND, pick, sit, spell, turn_the_wheel
from tests.evening import Evening
from tests.games.test_at_the_table import begin, seated
from tests.screens.reading import words_on


def table_of(settings=ONE_ROUND, known=(), **more):
    table = Evening(settings, **more)
    table.tell(StoreNews(StoreStatus(people=tuple(known))))
    table.run(1)
    return table


def scores_of(table):
    saves = []
    table.loop._save = saves.extend
    return lambda: [each for each in saves if isinstance(each, Score)]


def pause(table):
    table.tap_start()
    table.run(1)


def open_the_wheel(table, seat):
    table.tap(seat, "left")
    while getattr(table.sees(seat), "action", NameAction.SPELL) is not NameAction.SPELL:
        table.tap(seat, "right")
    if isinstance(table.sees(seat), views.PadNames):
        table.tap(seat, "depot")


def listed(table):
    return table.console.scene.people.listed(6)


def tonight(table):
    return standings(page(table, TOWER, views.EveningStandings))


def test_someone_who_leaves_and_is_back_before_the_bot_moves_has_won_it_themself():
    table = table_of()
    scores = scores_of(table)
    sit(table, Ann=1, Tom=2)
    table.start(seats=[])
    pause(table)
    table.choose(1, Item.LEAVE)
    assert {"Ann", "Roll: that’s me"} <= {*words_on(table.sees(1))}
    table.tap(1, "roll")
    table.tap_start()
    table.wait_for("race")
    table.stop(1)
    table.wait_for("result")
    winner = scores()[0].standings[0]
    assert (winner.name, winner.won, winner.bot, winner.has_bot) == ("Ann", True, None, False)


def test_whoever_picks_up_a_leavers_pad_wins_under_their_own_name():
    table = table_of()
    scores = scores_of(table)
    sit(table, Ann=1, Tom=2)
    table.start(seats=[])
    pause(table)
    table.choose(1, Item.LEAVE)
    open_the_wheel(table, 1)
    turn_the_wheel(table, 1, "Bab")
    table.tap(1, "roll")
    table.tap_start()
    table.wait_for("race")
    table.stop(1)
    table.wait_for("result")
    win(table, 1)
    assert [score.standings[0].name for score in scores()] == ["Bab", "Bab"]
    assert tonight(table) == [(1, "Bab", 2), (2, "Tom", 0)]


def test_a_game_is_theirs_who_made_most_of_its_moves():
    table = table_of(ONE_ROUND | {"game.dice": 9})
    scores = scores_of(table)
    sit(table, Ann=1, Tom=2)
    table.start(seats=[])
    for _ in range(150):
        table.tap(1, "roll")
    table.tap(2, "roll")
    pause(table)
    table.choose(1, Item.LEAVE)
    table.choose(2, Item.LEAVE)
    table.tap_start()
    table.wait_for("result", within=200)
    owners = [(each.name, each.bot, each.has_bot) for each in scores()[0].standings]
    assert owners == [("Ann", None, True), ("", "steady", True)]
    assert table.console.names[:2] == ("", "")


def test_a_bot_is_one_line_of_the_standings_whatever_its_seat_or_level():
    table = table_of(ONE_ROUND | {"game.bots": 1})
    sit(table, Ann=1)
    win(table, 1)
    table.tap(4, "roll")  # That was the bot's seat.
    win(table, 1)
    to_the_lobby(table)
    table.tap(4, "roll")
    table.choose(1, Item.BOT_LEVEL)
    win(table, 1)
    placings = page(table, TOWER, views.EveningStandings).placings
    assert [bool(each.player.bot) for each in placings].count(True) == 1


def test_a_fragment_is_not_the_absent_guest_whom_it_spells():
    table = table_of(known=[KnownGuest("Anna", handicap=3)])
    scores = scores_of(table)
    table.tap(2, "roll")
    open_the_wheel(table, 1)
    turn_the_wheel(table, 1, "Anna")
    table.start(seats=[])
    assert table.console.match.play.pace.tumble_ms[1] == 400
    table.stop(1)
    table.wait_for("result")
    assert (scores()[0].standings[0].won, scores()[0].standings[0].name) == (True, "")


def test_a_name_that_is_finished_after_a_win_is_one_person():
    table = table_of()
    table.tap(2, "roll")
    open_the_wheel(table, 1)
    turn_the_wheel(table, 1, "Ca")
    win(table, 1)
    to_the_lobby(table)
    open_the_wheel(table, 1)
    turn_the_wheel(table, 1, "b")
    table.tap(1, "roll")
    win(table, 1)
    assert tonight(table) == [(1, "Cab", 2), (2, "", 0)]
    assert listed(table) == ["Cab"]


def test_a_correction_keeps_the_wins_and_leaves_no_fragment():
    table = table_of()
    sit(table, Ca=1, Tom=2)
    win(table, 1)
    to_the_lobby(table)
    spell(table, 1, "b")
    win(table, 1)
    assert (tonight(table)[0], listed(table)) == ((1, "Cab", 2), ["Cab", "Tom"])


def test_correcting_a_name_that_was_picked_by_mistake_leaves_its_wins():
    table = table_of()
    sit(table, Ann=1, Tom=2)
    win(table, 2)
    to_the_lobby(table)
    table.tap(2, "roll")
    pick(table, 3, "Tom")
    table.tell(NameSeat(3, "Tim"))
    win(table, 1)
    assert {(name, wins) for _, name, wins in tonight(table)} == {
        ("Tom", 1),
        ("Ann", 1),
        ("Tim", 0),
    }


def test_spelling_touches_nobody_else():
    table = table_of()
    table.tell(NameSeat(1, "Ann"))
    open_the_wheel(table, 2)
    turn_the_wheel(table, 2, "Annie")
    table.tap(2, "roll")
    open_the_wheel(table, 3)
    open_the_wheel(table, 4)
    turn_the_wheel(table, 3, "Bab")
    turn_the_wheel(table, 4, "Bab")
    turn_the_wheel(table, 3, "a")
    table.tap(4, "roll")
    table.tap(3, "roll")
    assert table.console.names[:4] == ("Ann", "Annie", "Baba", "Bab")


def test_a_pad_shows_its_name_and_the_list_joins_under_the_one_browsed_to():
    table = table_of(known=[KnownGuest("Al"), KnownGuest("Cy")])
    table.tell(NameSeat(3, "Bo"))
    assert "Bo" in words_on(table.sees(3))
    table.tap(3, "left")
    assert "Roll: join as Bo" in words_on(table.sees(3))
    table.tap(3, "left")
    assert "Roll: join as Al" in words_on(table.sees(3))
    table.tap(3, "roll")
    assert table.sees(3).player.name == "Al"


def test_a_name_cannot_be_forgotten_while_its_owner_is_seated():
    table = table_of(known=[KnownGuest("Ann")])
    table.choose(1, Item.FORGET)
    table.tap(1, "depot")
    pick(table, 5, "Ann")
    table.tap(1, "depot")
    assert (table.sees(5).player.name, listed(table)) == ("Ann", ["Ann"])


def called(table):
    win(table, 1)
    ((leaver, name),) = page(table, TOWER, views.NextUp).turns
    return leaver.seat, name


def test_a_called_guest_joins_with_roll_whether_or_not_the_pad_was_handed_over():
    for presses in (["roll"], ["depot", "roll"]):
        table = two_pads()
        seat, name = called(table)
        table.tap(seat, *presses)
        assert (table.phase, table.sees(seat).player.name) == ("result", name)


def test_a_call_outlasts_another_players_roll():
    table = two_pads()
    seat, name = called(table)
    to_the_lobby(table, 3 - seat)
    assert (table.phase, table.sees(seat)) == ("lobby", views.HandOver(name))
    table.tap(seat, "roll")
    assert table.sees(seat).player.name == name


def test_a_call_that_was_never_shown_is_not_missed():
    table = two_pads()
    for _ in range(3):
        win(table, 1)
        table.skip(2.5)
    assert called(table)[1] == "Ab"


def test_the_offer_of_levelling_does_not_hide_a_call():
    table = two_pads()
    table.choose(1, "levelling")
    table.tap(1, "roll")
    win(table, 1)
    seat, name = called(table)
    assert table.sees(seat).page == views.HandOver(name)
    assert isinstance(table.sees(3 - seat).page, views.LevellingOffer)


def test_stars_are_shown_where_they_decide_a_place():
    table = table_of(ONE_ROUND | {"game.cards_to_win": 2})
    sit(table, Ann=1, Tom=2, Eve=3)
    for _ in range(2):
        table.tap_start()
        for seat in (2, 1, 1):
            table.wait_for("race")
            table.stop(seat)
        table.wait_for("result")
    view = page(table, TOWER, views.EveningStandings)
    assert standings(view) == [(1, "Ann", 2), (2, "Tom", 0), (3, "Eve", 0)]
    assert {"★4", "★2", "★0"} <= {*words_on(view)}


def test_every_pause_can_keep_the_game_and_its_log_says_so():
    table = table_of()
    table.start()
    pause(table)
    table.choose(2, Item.KEEP)
    assert "Lucky Dash" in words_on(table.sees(TOWER))
    assert table.events(GameEnded) == [GameKept(())]
    assert describe(table.story).endswith("kept for later.")


def test_an_unfinished_game_of_liars_dice_shows_the_dice_left():
    table = seated("liars")
    begin(table)
    pause(table)
    table.choose(1, Item.KEEP)
    assert {"Liar’s dice", "⚂5"} <= {*words_on(table.sees(TOWER))}


def test_leaving_between_two_games_of_the_mix_stops_nothing():
    table = table_of(ONE_ROUND | {"game.play": "mix"})
    sit(table, Ann=1, Tom=2, Eve=3)
    win(table, 1)
    table.skip(2)
    table.tap(3, "roll")
    table.wait_for("intro")
    assert table.console.seated.keys() == {1, 2}


def test_dropping_the_last_rival_with_dice_wins_nothing():
    table = seated("liars", seats=[1, 2])
    scores = scores_of(table)
    table.tell(SeatBot(3, "easy"))
    begin(table)
    table.console.match.play.standing.dice[2] = 0
    table.tell(SeatBot(3, None))
    table.run(5)
    assert table.console.match is None
    assert (scores(), table.console.saved_game) == ([], None)


def test_a_leavers_hand_is_not_shown_to_whoever_presses_roll_on_their_pad():
    table = seated("liars", seats=[1, 2, 3])
    begin(table)
    table.run(2)
    pause(table)
    table.choose(1, Item.LEAVE)
    table.tap(1, "roll")
    table.tap_start()
    while table.console.match.play.deals == 1:
        assert isinstance(table.sees(1), views.PadHidden)
        table.skip(5)
    assert table.run(3, until=lambda: isinstance(table.console.view(1), PadBidding))


def test_bots_from_a_flag_do_not_hide_the_saved_game():
    table = table_of()
    table.start()
    table.skip(61)
    table.tell(SeatBot(6, "easy", keeps_offer=True))
    assert isinstance(table.sees(TOWER), views.TowerOffer)

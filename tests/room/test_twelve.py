"""The table grows with the party, up to twelve. A game for six gets only the first six seats."""

from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import pytest

from dicetower.console.commands import Choose, GoToLobby, Prefer, Tap
from dicetower.console.options import Options
from dicetower.console.saved import Choice
from dicetower.console.views import PadWatching, TowerOffer
from dicetower.games import free_roll, greedy, race, yacht
from dicetower.kit.seats import SEATS, TOWER, USUAL_SEATS, Button, Press
from tests.room.crowd import Crowd

FOR_SIX = replace(greedy.GAME, most_players=6)
OPEN_TO_SIX = replace(free_roll.GAME, most_players=6)
GAMES = [race.GAME, FOR_SIX, OPEN_TO_SIX]
PHONES = [f"phone {n}" for n in range(1, 14)]


class Table(Crowd):
    def __init__(self, wired=(), games=GAMES, **options):
        super().__init__(Options(**options), wired, 1, lambda request: None, games)

    def come(self, *pads, joins=True):
        for pad in pads:
            self.room.arrive(pad, wants_seat=True)
            self.wait(0.05)
            if pad.startswith("phone"):
                self.room.name(pad, f"G{pad.split()[1]}")
            if joins:
                self.press(pad, "roll")

    def seats_of(self, pads):
        return [self.room.seat_of(pad) for pad in pads]

    def choose(self, option, value):
        self.tell(Prefer(Choice(option, value)))

    def run(self, seconds):
        for _ in range(2 * seconds):
            self.wait(0.5)

    def start(self, pad=PHONES[0]):
        for _ in range(3):  # past any lesson
            self.run(2)
            if not self.console.match:
                self.press(pad, "start")
        return self.console.match and tuple(self.console.match.play.points)


@pytest.fixture
def make_table():
    with ExitStack() as stack:
        yield lambda *wired, **options: stack.enter_context(closing(Table(wired, **options)))


def test_the_table_has_six_seats_until_a_seventh_is_wanted_and_shrinks_again(make_table):
    table, sizes = make_table(), []
    for phone in PHONES:
        table.come(phone)
        sizes.append(len(table.room.table.seats))
    assert sizes == [6, 6, 6, 6, 6, 6, 8, 9, 10, 11, 12, 12, 12]
    assert table.seats_of(PHONES) == [*SEATS, None]
    assert table.room.state_of(PHONES[12]).place == 1
    for phone in reversed(PHONES[4:]):
        table.room.go(phone)
    table.run(125)
    assert len(table.room.table.seats) == 6


def test_twelve_play_on_any_mix_of_pads(make_table):
    table = make_table(*USUAL_SEATS)
    others = ["phone 1", "usb a", "gamepad b", "keyboard c", "usb d"]
    table.come(*others)
    for socket in USUAL_SEATS:  # Each moves whoever has borrowed its seat.
        table.press(f"wired {socket}", "roll")
    table.choose("bots", 1)
    assert sorted(table.seats_of(others)) == [7, 8, 9, 10, 11]
    assert table.start() == SEATS
    assert list(table.console.seated.values()).count("player") == 11


@pytest.mark.parametrize(("bots", "seats"), [(1, (1, 4)), (6, SEATS[:7]), (11, SEATS)])
def test_the_table_grows_for_bots_only_if_it_must(make_table, bots, seats):
    table = make_table(bots=bots)
    table.come(PHONES[0])
    assert table.start() == seats
    table.tell(GoToLobby(False))
    table.choose("bots", 0)
    assert len(table.room.table.seats) == 6


def test_browsing_past_a_game_for_six_moves_nobody(make_table):
    table = make_table()
    table.come(*PHONES)
    before = table.room.table
    table.choose("play", FOR_SIX.id)
    assert "At most 6 players" in str(table.console.panel(TOWER, "en"))
    assert not table.start()
    assert (table.room.table.seats, table.room.table.pads) == (before.seats, before.pads)


def test_players_move_down_for_a_game_of_six_and_onlookers_wait(make_table):
    table = make_table()
    table.come(*PHONES[:2])
    table.come(*PHONES[2:6], joins=False)
    table.come(*PHONES[6:9])
    table.choose("play", FOR_SIX.id)
    assert table.start() == (1, 2, 3, 4, 5)
    assert table.console.names == ("G1", "G2", "G7", "G8", "G9", "G6")
    assert [table.room.state_of(phone).place for phone in PHONES[2:5]] == [1, 2, 3]
    table.tell(GoToLobby(False))
    table.choose("play", "race")
    assert all(table.seats_of(PHONES[:9]))


def test_a_seat_that_the_link_plays_moves_down_too(make_table):
    table = make_table(1)
    table.tell(Tap(Press(1, Button.ROLL)), Tap(Press(9, Button.ROLL)))
    table.choose("play", FOR_SIX.id)
    assert table.start("wired 1") == (1, 2)
    assert table.console.seated == {1: "player", 2: "player"}


def test_a_game_for_six_seats_no_seventh(make_table):
    table = make_table(play=FOR_SIX.id)
    table.come(*PHONES[:7])
    assert table.seats_of(PHONES[:7]) == [*USUAL_SEATS, None]
    assert not table.room.table.has_a_free_seat


def test_the_mix_leaves_out_a_game_for_six_while_seven_play(make_table):
    table = make_table(play="mix")
    table.come(*PHONES[:7])
    for _ in range(2):
        assert table.start() == SEATS[:7]
        assert table.console.game is race.GAME
        table.tell(GoToLobby(False))
        table.press(PHONES[0], "roll")  # This declines the game that was kept.


def test_an_open_game_for_six_never_hears_of_a_seventh_seat(make_table):
    table = make_table()
    table.come(*PHONES[:7])
    table.run(2)
    table.press(PHONES[0], "depot")
    while table.console.view(1).item != OPEN_TO_SIX.id:
        table.press(PHONES[0], "right")
        table.wait(0.1)
    table.press(PHONES[0], "depot")
    table.press(PHONES[6], "roll")
    assert table.console.scene.changes == 0
    assert table.console.view(7) == PadWatching(7)
    assert len(table.console.seated) == 7


def test_a_game_of_twelve_is_carried_on_after_a_power_cut(make_table):
    table, pads = make_table(bots=1), [*PHONES[:9], "gamepad a", "usb b"]
    table.come(*pads)
    assert table.start() == SEATS
    table.run(8)
    before = table.console.names, table.console.seated, table.seats_of(pads)
    table.kill_console()
    table.kill_room()
    assert isinstance(table.console.view(TOWER), TowerOffer)
    assert table.start() == SEATS
    assert (table.console.names, table.console.seated, table.seats_of(pads)) == before
    assert table.console.phase != "paused"


def test_twelve_who_drum_lose_no_tap(make_table, monkeypatch):
    table, taken = make_table(), []
    table.come(*PHONES[:12])
    table.start()
    step = table.console.scene.step
    monkeypatch.setattr(
        table.console.scene,
        "step",
        lambda now, presses, out: taken.extend(presses) or step(now, presses, out),
    )
    for _ in range(75):  # 15 taps a second each, all at the same instants
        for is_down in (True, False):
            for phone in PHONES[:12]:
                table.room.press(phone, Button.ROLL, is_down)
            table.wait(1 / 30)
    assert sorted(press.seat for press in taken) == sorted(SEATS * 75)


def test_taps_that_wi_fi_delivers_together_all_count(make_table):
    table = make_table(games=[yacht.GAME])
    table.come(*PHONES[:12])
    table.start()
    for phone in PHONES[:12]:
        table.press(phone, "roll")
    table.run(1)
    taps = ("Die 4", "Die 2", "Sixes", "Sixes", "Ones")
    table.tell(*(Choose(phone, "", words, "en") for words in taps for phone in PHONES[:12]))
    for turn in table.console.match.play.turns.values():
        assert turn.cup.held == [False, True, False, True, False]
        assert [box for box, points in enumerate(turn.card) if points is not None] == [5]


@pytest.mark.parametrize("seed", range(4))
def test_twelve_usb_pads_keep_their_order_however_they_come_up(make_table, seed):
    table = make_table()
    for seat in Random(seed).sample(SEATS, 12):
        table.room.arrive(f"usb {seat}", seat)
        table.wait(0.05)
    assert table.seats_of(f"usb {seat}" for seat in SEATS) == list(SEATS)


@pytest.mark.parametrize("kind", ["usb", "gamepad"])
def test_a_game_that_is_carried_on_gives_nobody_anothers_pad(make_table, kind):
    table, pads = make_table(1, 2), ["wired 1", "wired 2", *PHONES[:7], f"{kind} a", f"{kind} b"]
    table.press("wired 1", "roll")
    table.press("wired 2", "roll")
    table.come(*pads[2:])
    table.start()
    table.run(8)
    table.kill_console()
    table.come(*pads[-2:], joins=False)  # They borrow the wired seats, where nobody has joined.
    assert table.seats_of(pads[-2:]) == [1, 2]
    assert table.start() == SEATS[:11]
    assert table.seats_of(pads[2:]) == list(SEATS[2:11]) and table.console.phase != "paused"


def test_a_phone_that_asks_for_the_lesson_is_shown_it(make_table):
    table = make_table()
    table.come(*PHONES[:12])
    table.run(2)
    table.press(PHONES[11], "depot")
    table.tell(Choose(PHONES[11], "", "Lesson", "en"))
    assert table.console.view(12) == race.GAME.lessons[0] != table.console.view(11)

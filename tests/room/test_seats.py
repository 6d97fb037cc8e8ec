import pytest

from dicetower.console.commands import NameSeat, SeatBot
from dicetower.console.views import PadLobby, TowerLobby
from dicetower.kit import tunes
from dicetower.kit.seats import TOWER, Button
from dicetower.room.core import PRESS_BURST, Watcher
from dicetower.rules import events
from dicetower.wiring.sockets import WIRED_SCREENS

PICTURE = bytes(range(256)) * 4


def test_a_phone_avoids_wired_pads_and_then_bots(make_party):
    party = make_party(wired=(1, 3, 6))
    party.tap(1, "roll")
    party.tell(SeatBot(2, "easy"))
    assert [party.arrive(f"phone {n}") for n in "abcdef"] == [4, 5, 2, 3, 6, 7]


def test_a_wired_pad_still_joins_with_one_roll_where_a_phone_has_sat(make_party):
    party = make_party(wired=range(1, 7))
    party.join("phone a")
    party.tap(1, "roll")
    assert (party.console.seated.keys(), party.seat_of("phone a")) == ({1, 2}, 2)


def test_the_room_has_the_consoles_pictures_and_tunes(party):
    heard, watcher = [], Watcher()
    watcher.play = heard.append
    party.room.watch(watcher)
    party.join("a")
    assert party.sees(1).player.seat == 1
    assert party.room.frames[:7] == party.loop.painter.frames
    assert heard == [tunes.JOIN]
    assert (party.room.table.phase, party.room.table.seated) == ("lobby", {1: "player"})


def test_the_room_hears_each_roll_though_a_longer_tune_is_playing(party):
    heard, watcher = [], Watcher()
    watcher.play = heard.append
    party.room.watch(watcher)
    party.begin("a", "b")
    party.press("a", "roll")
    party.press("b", "roll")
    assert heard[-3:] == [tunes.GO, tunes.CLATTER, tunes.CLATTER]


def test_pads_get_their_own_seats_back_in_any_order_and_the_game_goes_on(party):
    party.begin("a", "b")
    party.go("a", "b")
    assert party.sees(1).seats == (1, 2)
    assert [party.arrive(pad) for pad in ("phone stranger", "b", "a")] == [3, 2, 1]
    party.wait_for("race")


def test_a_bystanders_pad_interrupts_nothing(party):
    party.begin("a", "b")
    party.arrive("phone host", "phone bystander")
    party.press("phone bystander", "roll", "left", "start")
    party.go("phone bystander")
    assert not party.run(1, until=lambda: party.phase != "race")


def test_a_player_moves_with_the_pad(party):
    party.join("phone a", "b")
    party.room.name("phone a", "Zoé")
    party.tell(SeatBot(3, "easy"))
    party.run(0.05)
    assert party.room.state_of("phone a").seats == (4, 5, 6)
    party.room.move("phone a", 5)
    party.run(0.05)
    assert party.console.seated == {2: "player", 3: "easy", 5: "player"}
    assert party.console.controls.pads == {2, 5}
    assert party.sees(5).player.name == party.room.table.seats[4].name == "Zoé"


def test_in_a_game_only_an_onlooker_moves_and_may_replace_a_dead_pad(party):
    party.begin("a", "b")
    party.room.move("gamepad a", 4)
    party.go("b")
    party.arrive("spare")
    assert (party.seat_of("a"), party.sees(2).seats) == (1, (2,))
    party.room.move("gamepad spare", 2)
    party.wait_for("race")


def test_a_pad_makes_way_for_a_wired_one_but_not_in_a_game(party):
    party.begin("a", "b")
    party.clear("unplugged:1")
    party.run(1)
    party.tap(1, "roll")
    assert (party.seat_of("a"), party.events(events.Rolled)) == (1, [])
    party.press("a", "start")
    party.run(1.1)
    party.press("a", "depot", "left", "depot", "depot")  # Give up.
    party.wait_for("lobby")
    assert party.seat_of("a") == 3
    assert party.console.seated == {2: "player", 3: "player"}


def test_a_gamepad_shows_whose_name_it_has_before_it_joins_under_it(party):
    party.join("a")
    party.tell(NameSeat(1, "Ann"))
    party.go("a")
    party.join("b", "a")
    assert (party.sees(1).name, party.sees(1).player) == ("Ann", None)
    party.press("a", "roll")
    assert party.sees(1).player.name == "Ann"


@pytest.mark.parametrize("content", [b"", b"[" * 99_999, b'{"format": 1, "seats": {"19": "a"}}'])
def test_a_damaged_file_of_seats_is_passed_over(party, content, caplog):
    party.kill_room()
    party.folder.mkdir(exist_ok=True)
    (party.folder / "seats.json").write_bytes(content)
    party.start_room()
    assert party.arrive("phone b") == 1
    assert "seats.json cannot be read" in caplog.text


def test_one_pads_flood_is_dropped_and_leaves_no_button_down(party):
    party.begin("a", "b")
    for _ in range(5000):
        party.room.press("gamepad a", Button.LEFT, True)
        party.room.press("gamepad a", Button.LEFT, False)
    party.press("b", "roll")
    assert [roll.seat for roll in party.events(events.Rolled)] == [2]
    assert not party.console.controls.held
    assert party.loop.console.phase == "race"
    assert 0 < len(party.events(events.Missed)) <= PRESS_BURST


def test_an_overlay_reaches_the_glass_and_never_hides_play(make_party):
    party = make_party(wired=(1,))
    for screen in WIRED_SCREENS:
        party.room.overlay(screen, PICTURE)
    party.run(0.1)
    assert party.frame(TOWER) == party.frame(1) == party.room.frames[2] == PICTURE
    party.tap(1, "roll")
    party.begin("a")
    party.run(0.1)
    assert [s for s in WIRED_SCREENS if party.room.frames[s] == PICTURE] == [3, 4, 5, 6]


def test_overlays_go_with_the_room(make_party):
    party = make_party(wired=(1,))
    party.room.overlay(TOWER, PICTURE)
    party.room.overlay(1, PICTURE)
    party.room.overlay(1, None)
    party.run(0.1)
    assert isinstance(party.sees(1), PadLobby)
    party.kill_room()
    assert isinstance(party.sees(TOWER), TowerLobby)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Zoe\u0301\n", "Zoé"), ("Maximiliane-Rose", "Maximiliane-"), ("\x1b[2J\ud800", "[2J")],
)
def test_a_typed_name_is_cleaned(party, typed, kept):
    party.join("phone a")
    party.room.name("phone a", typed)
    party.run(0.05)
    assert party.console.names[0] == kept

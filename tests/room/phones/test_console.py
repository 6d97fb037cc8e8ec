"""Phones on a real console: both processes, the real server, and a plain WebSocket for a page."""

from dicetower.console import views
from dicetower.console.commands import SeatBot
from dicetower.console.views import Item
from dicetower.kit.events import GameEnded
from dicetower.kit.seats import TOWER
from dicetower.room.phones.invitation import Way, tower_views
from dicetower.room.phones.messages import PATIENCE_MS
from dicetower.screens import draw
from dicetower_host.sim.gamepads import XBOX
from tests.evening import PIG
from tests.room.phone_party import LOOPBACK

XBOX_ROLL = 0x130


def shows_the_code(party, within=0.5, screen=TOWER):
    (view,) = tower_views(Way(LOOPBACK, party.network.port, party.code))
    return party.run(within, until=lambda: party.frame(screen) == draw(view))


def test_a_tv_and_two_phones_play_with_no_settings(sofa):
    assert shows_the_code(sofa)
    assert sofa.room.invitation.modules
    ada, bo = sofa.scan(), sofa.scan()
    ada.type("<b>Ada\n")
    for phone in (ada, bo):
        phone.tap("roll")
    assert (sofa.console.names[0], [*sofa.console.seated]) == ("<b>Ada", [1, 2])
    assert any(update["tone"] for update in ada.updates)
    sofa.run(1)
    bo.tap("start")
    sofa.wait_for("race")
    assert isinstance(sofa.loop.painter.views[TOWER], type(sofa.console.view(TOWER)))
    sofa.sees(2)
    sofa.run(0.02)
    assert "\u2068<b>Ada\u2069" in [bo.panel[side]["detail"] for side in ("left", "right")]
    assert bo.frame is None
    sofa.run(1)
    bo.updates.clear()
    ada.tap("roll")
    sofa.run(0.3)
    assert not any(update["tone"] for update in bo.updates)
    ada.tap("start")
    assert sofa.phase == "paused"


def test_nothing_listens_until_the_menu_says_and_turning_off_ends_every_token(make_phone_party):
    party = make_phone_party(wired=(1,))
    party.plug_tv(1280, 720)
    assert (party.network.listener, party.room.invitation) == (None, None)
    party.choose(1, Item.PHONES)
    party.run(0.6)
    assert shows_the_code(party)
    phone, code = party.scan(), party.code
    assert phone.seat == 2
    party.tap(1, "depot")
    party.run(0.6)
    assert phone.socket.closed
    assert (party.network.is_listening, party.room.invitation) == (False, None)
    assert isinstance(party.sees(TOWER), views.TowerLobby)
    party.tap(1, "depot")
    party.run(0.6)
    assert party.request("POST", f"/join?code={code}")[0] == 403
    assert party.request("GET", f"/seat?token={phone.token}")[0] == 403


def test_with_no_tower_the_code_is_in_the_menu(make_phone_party):
    party = make_phone_party(wired=(1,), settings={"screens.tower.bus": "none"})
    party.choose(1, Item.PHONES)
    party.run(0.6)
    assert shows_the_code(party, screen=1)
    party.tap(1, "roll")
    assert isinstance(party.sees(1), views.PadLobby)


def test_a_gamepad_turns_them_off_again_only_if_no_phone_has_come(sofa):
    gamepad = sofa.plug(XBOX, wait=1)
    assert not sofa.network.is_listening
    sofa.unplug(gamepad)
    sofa.run(3)
    phone = sofa.scan()
    sofa.run(0.5)
    sofa.plug(XBOX, wait=1)
    assert not phone.socket.closed


def test_the_only_pads_cannot_be_turned_off(sofa):
    phone = sofa.scan()
    phone.tap("depot")
    while sofa.sees(1).item is not Item.PHONES:
        phone.tap("left")
        sofa.run(0.05)
    phone.tap("depot")
    sofa.run(1)
    assert (phone.socket.closed, sofa.sees(1).value) == (False, None)


def test_the_tower_takes_turns_and_shows_who_has_just_joined(sofa):
    sofa.scan().tap("roll")
    sofa.run(0.5)
    assert isinstance(sofa.sees(TOWER), views.TowerLobby)
    assert shows_the_code(sofa, within=5)


def test_a_phone_moves_with_its_player(sofa):
    (phone,) = sofa.seat("Ada")
    phone.send(type="move", to=4)
    assert (phone.seat, [*sofa.console.seated], sofa.console.names[3]) == (4, [4], "Ada")


def test_phones_find_their_seats_when_either_process_restarts(make_phone_party, tmp_path):
    party = make_phone_party(wired=(1,), data_folder=tmp_path / "data")
    party.choose(1, Item.PHONES)
    party.tap(1, "roll")
    party.run(0.6)
    ada, bo = party.scan(), party.scan()
    party.flush()
    party.power_off()
    party.run(1)
    assert (ada.seat, ada.updates[-1]["phase"]) == (None, "off")
    party.power_on()
    party.run(1)
    assert (ada.seat, bo.seat) == (2, 3)
    party.kill_room()
    party.start_room()
    bo.connect()
    ada.connect()
    assert (ada.seat, bo.seat) == (2, 3)


def test_a_still_screen_is_repeated_well_within_the_pages_patience(sofa):
    phone = sofa.scan()
    phone.tap("depot")
    sofa.run(0.5)
    for _ in range(3):
        phone.updates.clear()
        assert sofa.run(PATIENCE_MS / 2000, until=lambda: phone.updates)


def test_a_hub_pad_a_gamepad_a_phone_and_a_bot_finish_a_game_though_each_drops_out(
    make_phone_party,
):
    party = make_phone_party(wired=(1,), settings={"phones.enabled": True})
    gamepad = party.plug(XBOX)
    party.keys(gamepad, XBOX_ROLL)
    phone = party.scan()
    party.tell(SeatBot(4, "easy"))
    xbox_keys = {"roll": XBOX_ROLL, "depot": 0x134}
    taps = {
        1: lambda button: party.tap(1, button),
        2: lambda button: party.keys(gamepad, xbox_keys[button]),
        3: phone.tap,
    }
    for seat in (1, 3):
        taps[seat]("roll")
    party.run(1)
    party.dice.lucky.extend([PIG] * 9)
    phone.tap("start")
    party.wait_for("race")

    def is_missed(seat):
        party.wait_for("paused", within=4)
        assert party.console.view(TOWER).seats == (seat,)

    party.plant("unplugged:1")
    is_missed(1)
    party.clear("unplugged:1")
    party.wait_for("race")
    party.unplug(gamepad)
    is_missed(2)
    gamepad = party.plug(XBOX)
    party.wait_for("race")
    phone.fall_silent()
    is_missed(3)
    assert shows_the_code(party, within=15)
    phone.connect()

    for seat in (1, 2, 3, 3, 3):
        party.wait_for("race")
        party.dice.faces.append([party.round.lucky] * party.round.hands[seat].dice)
        taps[seat]("roll")
        party.run(0.4)
        taps[seat]("depot")
        assert party.phase == "stop"
    party.wait_for("result")
    assert party.events(GameEnded) == [GameEnded((3,))]
    assert party.console.seated == {1: "player", 2: "player", 3: "player", 4: "easy"}

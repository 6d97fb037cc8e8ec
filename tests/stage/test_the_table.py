"""What reaches the TV from a real console: the code, the questions, and pads with no screen."""

import msgspec
import pytest

from dicetower.console.commands import Prefer
from dicetower.console.console import DRIFT_MS, SLEEP_MS
from dicetower.console.inputs import START
from dicetower.console.saved import Choice
from dicetower.console.scenes.lobby import TEACH_AFTER_MS
from dicetower.console.views import TvNews
from dicetower.games.liars.play import LiarsDice
from dicetower.kit import catalogue
from dicetower.kit.checks import BadData
from dicetower.kit.seats import TOWER, Button
from dicetower.kit.stage import stage as staging
from dicetower.room import protocol
from dicetower.room.phones.hotspot import Hotspot
from dicetower.room.phones.invitation import CODE_SECONDS, Inviter
from dicetower.room.screens import WrongVersion
from dicetower_host.sim.stage_gallery import WAY, Evening
from dicetower_host.sim.studio import Studio
from tests.stage.test_scenes import things


@pytest.fixture
def studio():
    with Studio({"game.cards_to_win": 1}) as studio:
        Inviter(studio.room).show(WAY)
        yield studio


def on(studio, *kinds):
    return things(studio.room.stage.parts, *kinds)


def words(studio):
    return " ".join(thing.look.name for thing in on(studio, "text", "headline"))


def screens(studio):
    return {int(thing.look.name): thing.look.scale for thing in on(studio, "screen")}


def begin(studio, *pads):
    for pad in pads:
        studio.join(pad)
    studio.tap(pads[0])
    assert studio.run(30, lambda: studio.room.table.is_in_game)
    studio.run(1)


def test_the_code_is_there_once_all_evening(studio):
    scenes = set()
    for scene in Evening(studio, 2, tick_seconds=0.2).ticks(catalogue.installed()[:1]):
        scenes.add(scene)
        is_on_the_tower = TOWER in screens(studio) and TOWER in studio.room.overlaid
        assert len(on(studio, "code")) + is_on_the_tower == 1, scene
    assert {"lobby", "race-lesson-1", "race-race", "race-paused", "race-result"} <= scenes


def test_on_a_hotspot_the_two_codes_take_turns(studio):
    inviter, seen = Inviter(studio.room), {}
    for _ in range(2):
        inviter.show(WAY._replace(hotspot=Hotspot("Dicetower-0421", "mw7k2qxe9hdn")))
        studio.run(CODE_SECONDS)
        seen[studio.room.invitation.modules] = words(studio)
    wifi, page = sorted(seen.values(), key=lambda text: "KQMXWP" in text)
    assert "Dicetower-0421 mw7k2qxe9hdn" in wifi and "192.168.1.20:8642 /KQMXWP" in page


def test_on_a_hotspot_the_corner_says_which_code_it_has(studio):
    begin(studio, "phone 1", "phone 2")
    inviter, seen = Inviter(studio.room), set()
    assert "Wi-Fi" not in words(studio)
    for _ in range(2):
        inviter.show(WAY._replace(hotspot=Hotspot("Dicetower-0421", "mw7k2qxe9hdn")))
        studio.run(CODE_SECONDS)
        seen.add((studio.room.invitation[1][0], words(studio)[-8:].strip()))
    assert seen == {("1. Join the Wi-Fi", "1. Wi-Fi"), ("2. Scan to play", "2. Game")}


def test_a_lesson_says_that_it_is_one_and_how_to_skip_it(studio):
    studio.table.tell(Prefer(Choice("play", "liars")))
    for pad in ("phone 1", "phone 2"):
        studio.join(pad)
    studio.tap("phone 1", seconds=4)
    assert "Only you see your dice" in words(studio)
    assert "How to play Start: Skip" in words(studio)


def test_a_sleeping_tv_is_black_unless_only_the_code_could_wake_it(studio):
    places = set()
    for seconds in (DRIFT_MS / 1000, SLEEP_MS / 1000, 20):
        studio.run(seconds)
        (code,) = on(studio, "code")
        places.add((code.x, code.y))
    assert len(places) == 3
    studio.join("gamepad 1")
    studio.run(SLEEP_MS / 1000 + 1)
    assert not studio.room.stage.parts


def test_only_those_with_no_screen_have_their_menus_on_the_tv(studio):
    for pad in ("gamepad 1", "phone 1", "gamepad 2"):
        studio.join(pad)
        studio.tap(pad, Button.DEPOT)
    assert words(studio).count("Choose Back") == 2
    assert "KQMXWP" in words(studio) and not screens(studio)
    studio.tap("gamepad 1", Button.ROLL)
    assert words(studio).count("Choose Back") == 1


def test_a_pause_names_its_menu_and_shows_it(studio):
    begin(studio, "gamepad 1", "phone 1")
    studio.tap("gamepad 1", seconds=1.5)
    assert "Menu" in words(studio) and not screens(studio)
    studio.tap("gamepad 1", Button.DEPOT)
    assert "End the pause" in words(studio)


def test_a_pause_tells_a_latecomer_with_a_gamepad_when_they_can_play(studio):
    begin(studio, "phone 1", "phone 2")
    studio.join("gamepad 1")
    studio.tap("phone 1")
    assert "Seat 3: You can join the next one." in words(studio)


def test_a_new_gamepads_lesson_waits_for_the_pause(studio):
    begin(studio, "phone 1", "phone 2")
    studio.room.overlay(3, b"\xff" * protocol.FRAME_BYTES)
    studio.run(0.2)
    assert 3 not in screens(studio)
    studio.tap("phone 1")
    assert 3 in screens(studio)


def test_a_game_is_interrupted_by_a_held_start_and_a_missing_pad(studio):
    begin(studio, "gamepad 1", "gamepad 2")
    studio.room.press("gamepad 1", START, True)
    assert studio.run(2, lambda: "Turn off?" in words(studio))
    studio.room.press("gamepad 1", START, False)
    studio.room.go("gamepad 2")
    studio.run(3)
    assert "Pad unplugged" in words(studio) and "Go on with a bot" in words(studio)


def test_a_host_is_asked_about_a_claim_in_a_game(studio):
    studio.table.tell(Prefer(Choice("play", "liars")))
    studio.join("phone 3", "Zoé")
    begin(studio, "phone 1", "phone 2")
    studio.room.go("phone 3")
    studio.run(8)
    studio.room.arrive("phone 4")
    studio.run(0.2)
    studio.room.claim("phone 4", studio.room.table.missing[0].id)
    studio.run(0.2)
    assert "Host: is that true?" in words(studio) and "Zoé" in words(studio)


@pytest.mark.parametrize(
    ("pads", "shown"), [(["phone 1", "phone 2"], {TOWER}), (["gamepad 1"], {TOWER, 1})]
)
def test_a_game_with_no_stage_shows_no_private_pad(studio, monkeypatch, pads, shown):
    monkeypatch.delitem(staging._STAGINGS, LiarsDice, raising=False)
    studio.table.tell(Prefer(Choice("play", "liars")))
    begin(studio, *pads)
    assert screens(studio).keys() == shown and min(screens(studio).values()) >= 2


def test_a_notice_stays_through_the_slides_until_it_is_taken_down(studio):
    studio.room.set_notice(WrongVersion(is_newer=False))
    for seconds in (0.2, TEACH_AFTER_MS / 1000):
        studio.run(seconds)
        assert "dicetower pad flash" in words(studio)
    studio.room.set_notice(None)
    studio.run(0.2)
    assert "flash" not in words(studio)


@pytest.mark.parametrize("news", [TvNews(notice="m" * 161), TvNews(invitation=("m",) * 6)])
def test_the_console_refuses_too_many_words_from_the_room(news):
    reader = protocol.console_reader()
    reader.feed(msgspec.json.encode({"type": "WantStage", "tv": news}) + b"\n")
    with pytest.raises(BadData, match="too many words"):
        reader.next()

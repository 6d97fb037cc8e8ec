"""How the stage gets from the console to the room."""

import socket

import pytest

from dicetower.games.race.play import Race
from dicetower.kit.seats import Button
from dicetower.kit.stage import Box, Move
from dicetower.kit.stage import stage as staging
from dicetower.kit.stage.things import MOST_THINGS
from dicetower.room import protocol
from dicetower.room.core import Invitation
from dicetower.screens.stage import Director
from tests.room.reading import things_on

PADS = ("gamepad a", "gamepad b")


def kinds_on(room):
    return [thing.look.kind for thing in things_on(room.stage, 0)]


def sent_to(room, monkeypatch):
    messages, receive = [], room.receive
    monkeypatch.setattr(room, "receive", lambda each: (messages.append(each), receive(each)))
    return messages


def test_with_no_tv_no_stage_is_made(party, monkeypatch):
    made = []
    monkeypatch.setattr(Director, "stage", made.append)
    party.begin(*PADS)
    assert (party.phase, made, party.room.stage.parts) == ("race", [], ())


def test_the_largest_stage_arrives_whole_through_a_full_socket(party, monkeypatch, caplog):
    def crowded(stage, play):
        for n in range(MOST_THINGS):
            stage.write(f"{n} " + "é" * 30, 320, 180, move=Move(0, 1))

    monkeypatch.setitem(staging._STAGINGS, Race, crowded)
    party.room.set_has_tv(True)
    console_end = party.loop.painter._room._room.channel.socket
    console_end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    party.begin(*PADS)
    party.run(1)
    assert (kinds_on(party.room), caplog.messages) == (["text"] * MOST_THINGS, [])


@pytest.mark.parametrize(
    "fault",
    [
        lambda stage: 1 / 0,
        lambda stage: stage.part(lambda *_: None, []),
        lambda stage: [stage.write("x", 9, 9) for _ in range(MOST_THINGS + 1)],
        lambda stage: stage.draw(staging.Sprite("x" * 50_000), 9, 9),
        lambda stage: stage.box(Box(0, 0, 10**6, 10**6), 7),
        lambda stage: stage.box(Box(0, 0, 9, 9), "red"),
        lambda stage: stage.box(Box(0, 0, 9, 9), 7, move=Move(0, float("nan"))),
        lambda stage: stage.screen(99, 9, 9),
    ],
)
def test_a_faulty_stage_gives_way_to_the_screens(party, monkeypatch, caplog, fault):
    monkeypatch.setitem(staging._STAGINGS, Race, lambda stage, _: fault(stage))
    party.room.set_has_tv(True)
    link = party.link
    party.begin(*PADS)
    for _ in range(3):
        party.press(PADS[0], "roll")
    assert (party.phase, party.link, kinds_on(party.room).count("screen")) == ("race", link, 3)
    assert [message.partition(":")[0] for message in caplog.messages] == [
        "The stage of Race is faulty"
    ]


def test_a_gamepads_press_reaches_the_stage_before_any_screen(party, monkeypatch):
    def counter(stage, play):
        stage.write(str(party.console.match.changes), 320, 180)

    monkeypatch.setitem(staging._STAGINGS, Race, counter)
    party.room.set_has_tv(True)
    party.begin(*PADS)
    party.run(0.5)
    messages = sent_to(party.room, monkeypatch)
    party.room.press(PADS[0], Button.ROLL, True)
    party.run(0.02)
    kinds = [type(each) for each in messages]
    assert kinds.count(protocol.StagePiece) == 1
    assert kinds.index(protocol.StageCue) < kinds.index(protocol.Frame)


def test_pads_with_screens_all_get_their_pictures_before_the_stage(party, monkeypatch):
    party.room.set_has_tv(True)
    party.begin("usb a", "usb b", "usb c")
    party.run(2)
    monkeypatch.setattr(party.loop.painter._room, "send", lambda *_: not party.clock.sleep(0.002))
    messages = sent_to(party.room, monkeypatch)
    party.room.go("usb c")
    party.run(0.1)
    kinds = [type(each) for each in messages]
    assert kinds[: kinds.index(protocol.StagePiece)].count(protocol.Frame) >= 3


def test_the_stage_is_sent_though_the_screens_are_never_done(party, monkeypatch):
    party.join(*PADS)
    monkeypatch.setattr(party.loop.painter._room, "send", lambda *_: party.clock.sleep(0.003))
    party.press(PADS[0], "roll")
    party.room.set_has_tv(True)
    party.run(0.2)
    assert party.loop.painter.stale and party.room.stage.parts


def test_the_rooms_clock_keeps_to_the_games(party):
    def error_ms():
        party.run(0.3)
        party.loop.step()
        return abs(party.room.stage.ms(party.clock.now()) - party.console.match.played)

    party.begin(*PADS)
    party.run(1)
    party.room.set_has_tv(True)
    clock = party.loop.game_clock
    for change in (
        lambda: None,
        clock.hold,
        lambda: clock.advance(700),
        clock.release,
        lambda: clock.pause_until(party.clock.now() + 0.1),
        lambda: (party.press(PADS[0], "start"), party.run(1), party.press(PADS[0], "start")),
        lambda: party.run(3),
        lambda: (party.link.close(), party.run(5)),
    ):
        change()
        party.loop.step()
        assert error_ms() <= 2
    assert party.phase == "race"


def test_the_room_has_the_very_stage_that_was_made_all_through_a_race(party, monkeypatch):
    made, make = [], Director.stage

    def make_and_copy(director, table):
        made[:] = sum((stage := make(director, table)).parts, ())
        return stage

    monkeypatch.setattr(Director, "stage", make_and_copy)
    party.room.set_has_tv(True)
    party.room.invite(Invitation([[1]], ("Scan",)))
    party.begin(*PADS)
    for button in ("roll", "left", "roll", "depot", "roll", "right") * 4:
        for pad in PADS:
            party.press(pad, button)
            party.run(0.2)
            assert sum(party.room.stage.parts, ()) == tuple(made)

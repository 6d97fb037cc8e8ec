"""Panels cross to the room, each for its own pad, and taps come back as presses."""

import pytest

from dicetower.console import views
from dicetower.console.commands import Choose
from dicetower.kit import panels
from dicetower.kit.panels import Choice, Panel, Wording, plain_text
from dicetower.kit.seats import TOWER, Button
from dicetower.kit.views import Player
from dicetower.screens import draw
from tests.room.party import Party

ADA, BO = "phone ada", "phone bo"


@pytest.fixture
def party():
    party = Party(settings={"phones.enabled": True})
    party.room.set_has_tv(True)
    party.room.arrive(ADA, language="fr")
    party.room.arrive(BO, language="en")
    party.run(0.6)
    yield party
    party.close()


def describe(monkeypatch, party, seat, description):
    monkeypatch.setitem(panels._DESCRIPTIONS, type(party.console.view(seat)), description)


def test_each_pad_has_its_own_panel_and_rules_in_its_own_language(party):
    for pad, seat, language in ((ADA, 1, "fr"), (BO, 2, "en")):
        assert party.room.panel_for(pad) == party.console.panel(seat, language)
        assert party.room.panel_for(pad, "rules") == party.console.rules(language)
        assert party.room.panel_for(pad, "table") is None
    assert party.console.rules("fr") != party.console.rules("en")
    party.room.arrive(BO, language="de")
    party.press(BO, "roll")
    assert party.room.panel_for(BO) == party.console.panel(2, "de") != party.console.panel(2, "en")


def test_an_onlooker_follows_the_tower(party):
    party.begin(ADA)
    assert party.room.panel_for(BO, "table") == party.console.panel(TOWER, "en")
    assert party.room.panel_for(ADA, "table") is None


def test_the_panels_come_again_to_a_room_that_has_reconnected(party):
    party.link.close()
    party.run(1)
    assert party.room.panel_for(ADA) == party.console.panel(1, "fr")


def test_a_tap_makes_its_presses_on_the_panel_that_the_presses_before_it_left(party, monkeypatch):
    party.press(ADA, "roll")
    leave = Choice("Leave", (Button.ROLL,))
    describe(monkeypatch, party, 1, lambda _, view: Panel("In", choices=(leave,)))
    party.run(1)
    party.room.choose(ADA, "", "Leave")
    party.room.choose(ADA, "", "Another")
    party.run(0.1)
    assert not party.console.seated


def test_a_tap_in_the_step_of_its_own_pads_press_is_read_after_that_press(party, monkeypatch):
    join, leave = (Panel("", choices=(Choice(w, (Button.ROLL,)),)) for w in ("Join", "Leave"))
    describe(monkeypatch, party, 1, lambda _, view: leave if view.player else join)
    party.loop.step(Choose(ADA, "", "Join", "en"), Choose(ADA, "", "Join", "en"))
    assert list(party.console.seated) == [1]


@pytest.mark.parametrize("faulty", [Panel(3), Panel("a" * 100_000), Panel("a", rows=(print,))])
def test_a_faulty_panel_gives_way_to_the_frame_and_costs_no_pad(party, monkeypatch, faulty):
    describe(monkeypatch, party, 2, lambda _, view: faulty)
    party.room.arrive(BO, language="de")
    party.run(1)
    assert party.room.panel_for(BO).shows_frame
    assert party.console.controls.pads == {1, 2}


def test_a_view_with_no_panel_is_read_off_its_frame(monkeypatch):
    view = views.Secret()
    monkeypatch.delitem(panels._DESCRIPTIONS, views.Secret, raising=False)
    panel = Wording("en").panel(view)
    assert panel.shows_frame and panel.sentences and any(draw(view))
    assert "roll: Roll" in plain_text(panel).splitlines()


def test_a_name_is_marked_and_is_never_a_placeholder():
    text = Wording("en")("{name} wins", name=Player(1, name="{0}"))
    assert text == "\u2068{0}\u2069 wins"
    assert plain_text(Panel(text)) == "{0} wins"

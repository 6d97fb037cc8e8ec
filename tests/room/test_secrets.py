"""Two parties differ only in one hidden hand. Whatever may not see it must be sent the same."""

from contextlib import closing

import pytest

from dicetower.console import views
from dicetower.console.commands import SeatBot
from dicetower.games.liars.views import PadBidding
from dicetower.kit.panels import Panel
from dicetower.kit.seats import TOWER
from dicetower.room import protocol
from dicetower.room.core import Watcher
from dicetower.room.phones import invitation
from dicetower.screens import draw
from tests.games.dice import Faces
from tests.room.phone_party import PhoneParty

LIARS = {"game.play": "liars"}
PHONES = {"phones.enabled": True}
OTHER_HANDS = (2, 3, 4, 5, 6) * 2


class Onlooker(Watcher):
    """Keeps all that the TV is given to show or to sound."""

    def __init__(self, room):
        self.room, self.given = room, []
        room.watch(self)

    def frame_changed(self, screen):
        self.given.append((screen, self.room.frames[screen]))

    def play(self, tune):
        self.given.append(tune)


def hand_on(phone):
    return tuple(int(die["face"]) for die in phone.panel["dice"])


def begin(party, pad, hand=OTHER_HANDS[:5]):
    party.run(1)
    pad.tap("start")
    party.run(1)
    party.dice.getrandbits = Faces([1, *hand, *OTHER_HANDS]).getrandbits
    pad.tap("start")
    party.run(1.5)


def sent_in_a_round(folder, hand, wired):
    """Return what each was sent, and when, until the hands are shown, and the TV's picture then."""
    with closing(PhoneParty(folder=folder, settings=LIARS | PHONES, wired=wired)) as party:
        party.plug_tv(720, 480)
        keeper = None if wired else party.scan()
        tap = keeper.tap if keeper else lambda *buttons: party.tap(1, *buttons)
        second, third, watching = party.scan(), party.scan(), party.scan()
        for press in (tap, second.tap, third.tap):
            press("roll")
        party.run(0.5)
        phones = {"second": second, "third": third, "watching": watching}
        for phone in phones.values():
            phone.updates.clear()
            phone.times.clear()
        onlooker, pictures = Onlooker(party.room), []
        begin(party, second, hand)
        assert party.console.view(1).hand == hand
        if keeper:
            assert hand_on(keeper) == hand
        else:
            assert party.frame(1) == draw(party.console.view(1))
        for act in (
            lambda: tap("right", "roll"),
            lambda: watching.send(type="move", to=1),
            lambda: second.tap("start"),
            lambda: party.run(1),
            lambda: second.tap("start"),
            lambda: second.tap("roll"),
            lambda: keeper and (keeper.sleep(), party.run(0.5)),
            lambda: watching.send(type="move", to=1),
            lambda: keeper and watching.send(type="claim", person=watching.missing[0]["id"]),
            lambda: keeper and keeper.wake(),
            lambda: third.tap("depot"),
        ):
            act()
            party.run(0.1)
            pictures.append(party.picture().tobytes())
        sent = {
            name: list(zip(phone.times, phone.updates, strict=True))
            for name, phone in phones.items()
        }
        sent |= {"tv": list(onlooker.given), "pictures": pictures}
        party.run(1.5)
        return sent, party.picture().tobytes()


@pytest.mark.parametrize("wired", [(), (1,)], ids=["a phone", "a wired pad"])
def test_no_byte_to_the_tv_or_another_phone_depends_on_a_hidden_die(tmp_path, monkeypatch, wired):
    way = invitation.Way("127.0.0.1", 8642, "A" * 12, None)  # so that both show one QR code
    show = invitation.Inviter.show
    monkeypatch.setattr(invitation.Inviter, "show", lambda inviter, _: show(inviter, way))
    one, shown = sent_in_a_round(tmp_path / "a", (1, 1, 2, 2, 3), wired)
    other, other_shown = sent_in_a_round(tmp_path / "b", (4, 5, 5, 6, 6), wired)
    for receiver in one:
        assert len(one[receiver]) > 3
        assert one[receiver] == other[receiver], receiver
    assert shown != other_shown


def test_no_other_phone_hears_even_the_moment_at_which_a_secret_changes(make_phone_party):
    party = make_phone_party(settings=LIARS | PHONES)
    ada, bo = party.seat("Ada", "Bo")
    party.deal(ada)
    assert party.run(1, until=lambda: bo.times[-1] > party.clock.now() - 0.05)  # just after a beat
    heard, secret = len(bo.updates), b"\xff" * protocol.FRAME_BYTES
    pad = party.room.table.seats[0].pad
    party.room.receive(protocol.Frame(1, party.room.frames[1], (pad, secret)))
    party.room.receive(protocol.NewPanel(pad, "own", Panel("Secret", shows_frame=True)))
    party.run(0.05)
    assert (ada.frame, ada.panel["heading"], len(bo.updates)) == (secret, "Secret", heard)


def test_two_gamepads_on_one_tv_are_told_why_not(make_party):
    party = make_party(settings=LIARS)
    party.join("gamepad a", "gamepad b")
    party.press("gamepad a", "start")
    why, cure = party.sees(TOWER).shelf.chosen.obstacle
    assert (party.phase, why.message, cure.message) == (
        "lobby",
        "Needs a screen each",
        "Use phones",
    )


def test_one_gamepad_against_bots_sees_its_dice_on_the_tv_and_not_theirs(make_party):
    party = make_party(settings=LIARS)
    party.join("gamepad a")
    party.tell(SeatBot(2, "easy"))
    party.press("gamepad a", "start")
    party.wait_for("playing")
    party.run(1.5)
    party.room.arrive("gamepad b", 2)
    party.press("gamepad b", "roll")
    assert isinstance(party.sees(1), PadBidding)
    assert isinstance(party.sees(2), views.PadHidden)


def test_a_phone_gets_its_dice_back_after_the_room_restarts(make_phone_party):
    party = make_phone_party(settings=LIARS)
    party.plug_tv(720, 480)
    phones = party.scan(), party.scan()
    for phone in phones:
        phone.tap("roll")
    begin(party, phones[0])
    party.kill_room()
    party.start_room()
    party.plug_tv(720, 480)
    for phone in reversed(phones):
        phone.connect()
    party.run(1)
    assert [*map(hand_on, phones)] == [party.console.view(seat).hand for seat in (1, 2)]
    assert isinstance(party.console.view(1), PadBidding)
    assert party.room.frames[1] == party.room.frames[2] != draw(party.console.view(1))


def test_a_phone_that_forgot_itself_gets_its_hand_only_on_a_hosts_word(make_phone_party):
    party = make_phone_party(settings=LIARS | PHONES)
    host, bo, cy = party.seat("Ada", "Bo", "Cy")
    party.deal(host)
    hand = hand_on(bo)
    assert len(hand) == 5
    bo.sleep()
    again = party.scan()
    again.say_i_am("Bo")
    person = host.asked["id"]
    assert (again.claim["name"], cy.asked, again.asked) == ("Bo", None, None)
    for guest in (cy, again):
        guest.send(type="answer", person=person, is_true=True)
    assert not again.is_joined
    host.send(type="answer", person=person, is_true=True)
    party.run(5, until=lambda: again.panel and hand_on(again) == hand)
    assert (again.name, hand_on(again)) == ("Bo", hand)


def seen_at_a_bots_seat(folder, hand):
    with closing(PhoneParty(folder=folder, settings=LIARS | PHONES)) as party:
        ada, _ = party.seat("Ada", "Bo")
        party.tell(SeatBot(3, "easy"))
        begin(party, ada, (*OTHER_HANDS, *hand))
        cy = party.scan("Cy")
        cy.send(type="move", to=3)
        cy.tap("roll")
        party.run(0.5)
        assert (cy.seat, party.console.view(1).hand) == (3, OTHER_HANDS[:5])
        return cy.times, cy.updates


def test_a_phone_that_takes_a_bots_seat_is_sent_nothing_of_its_hand(tmp_path):
    one = seen_at_a_bots_seat(tmp_path / "a", (1, 1, 2, 2, 3))
    assert one == seen_at_a_bots_seat(tmp_path / "b", (4, 5, 5, 6, 6))

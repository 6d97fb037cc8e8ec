"""Guests whose phones sleep, reload and forget themselves, through the real server."""

import pytest
from aiohttp import WSServerHandshakeError

from dicetower.console.commands import SeatBot
from dicetower.console.people import KEPT_MS
from dicetower.kit.seats import TOWER
from dicetower.room.phones.phones import MAX_PHONES
from tests.room.phone_party import QUICK_GAMES, SIX


@pytest.fixture
def party(party_of_phones):
    return party_of_phones


def seats_and_names(phones):
    return [(phone.seat, phone.name) for phone in phones]


def wins(party):
    people = party.console.scene.people.everyone.values()
    return {person.name: person.wins for person in people if person.wins}


@pytest.mark.usefixtures("games_for_six")
def test_after_a_restart_the_order_of_reconnecting_deals_no_seats(make_phone_party, tmp_path):
    party = make_phone_party(settings=QUICK_GAMES, data_folder=tmp_path / "data")
    phones = [*party.seat(*SIX), party.scan("Gus")]
    party.restart()
    for phone in reversed(phones):
        phone.wake()
    assert seats_and_names(phones) == [*enumerate(SIX, 1), (None, "Gus")]
    assert phones[-1].place == 1


@pytest.mark.parametrize(("guests", "newcomers_seat"), [(6, 7), (4, 5)])
def test_a_newcomer_gets_no_sleepers_seat(party, guests, newcomers_seat):
    phones = party.seat(*SIX)
    while len(phones) > guests:
        phones.pop().sleep()
    party.skip(KEPT_MS / 1000 + 1)
    for phone in phones:
        phone.sleep()
    newcomer = party.scan()
    for phone in phones[1:]:
        phone.wake()
    assert seats_and_names(phones) == [*enumerate(SIX[:guests], 1)]
    assert (newcomer.seat, newcomer.name) == (newcomers_seat, "")


@pytest.mark.usefixtures("games_for_six")
def test_a_reload_gives_nothing_to_the_phone_that_waits(party):
    ada, *_ = party.seat(*SIX)
    gus = party.scan("Gus")
    ada.reload()
    assert seats_and_names([ada, gus]) == [(1, "Ada"), (None, "Gus")]
    assert ada.is_joined


def test_a_name_outlasts_joining_and_leaving(party):
    ada = party.scan("Ada")
    ada.tap("roll", "roll")
    assert (ada.name, ada.is_joined) == ("Ada", False)


def test_of_two_toms_who_have_not_joined_the_first_stays_tom(party):
    first, second = party.scan("Tom"), party.scan("Tom")
    assert (first.name, second.name) == ("Tom", "Tom 2")


@pytest.mark.parametrize(
    ("text", "problem", "spelling"),
    [
        ("Zoé", None, None),
        (" Александрина ", None, None),
        ("李明", None, "LiMing"),
        ("Ana🎲", None, "Ana"),
        ("\u3164\u200b ", "blank", None),
        ("Maximilian-Jo", "long", None),
    ],
)
def test_a_draft_is_only_spelt_and_a_name_is_taken_whole_or_not_at_all(
    party, text, problem, spelling
):
    phone = party.scan("Ada")
    phone.send(type="draft", name=text)
    assert (phone.typed["problem"], phone.typed["spelling"]) == (problem, spelling)
    assert phone.name == "Ada"
    phone.type(text)
    assert phone.name == ("Ada" if problem else text.strip())


def test_a_name_that_is_confirmed_in_mid_game_gets_the_win(party):
    ada, slow = party.seat("Ada", None)
    slow.send(type="draft", name="Anna")
    ada.tap("start")
    party.wait_for("race")
    slow.type("Annabel")
    party.finish_the_game(slow)
    assert wins(party) == {"Annabel": 1}


@pytest.mark.usefixtures("games_for_six")
def test_a_guest_who_waits_gets_the_seat_of_one_who_leaves_who_may_queue_again(party):
    _, bo, *_ = party.seat(*SIX)
    gus, hal = party.scan("Gus"), party.scan("Hal")
    assert (gus.place, hal.place) == (1, 2)
    bo.tap("roll")
    assert (gus.seat, hal.place, bo.seat, bo.place) == (2, 1, None, None)
    bo.tap("roll")
    assert (bo.name, bo.place) == ("Bo", 2)


@pytest.mark.usefixtures("games_for_six")
def test_a_guest_who_waits_is_called_after_a_game_and_answers_with_roll(party):
    ada, *others = party.seat(*SIX)
    gus = party.scan("Gus")
    party.play_a_game(ada)
    assert gus.is_called
    gus.tap("roll")
    assert (gus.is_joined, gus.name) == (True, "Gus")
    assert [phone.place for phone in others if not phone.seat] == [1]


def test_a_closed_private_tab_gets_its_seat_back_at_a_full_table(party):
    ada, bo, *_ = party.seat(*SIX)
    ada.tap("start")
    party.wait_for("race")
    bo.sleep()
    assert [player.name for player in party.console.view(TOWER).away] == ["Bo"]
    again = party.scan()
    again.say_i_am("Bo")
    assert (again.seat, again.name, again.is_joined) == (2, "Bo", True)
    party.finish_the_game(again)
    assert wins(party) == {"Bo": 1}


def hosts(party):
    return [state.name for state in party.room.table.pads if state.is_host]


def test_nobody_becomes_the_host_just_by_saying_so(party):
    ada, bo = party.seat("Ada", "Bo")
    ada.sleep()
    party.run(4)
    again = party.scan()
    again.say_i_am("Ada")
    assert again.name != "Ada"
    bo.send(type="answer", person=bo.asked["id"], is_true=True)
    assert (again.name, hosts(party)) == ("Ada", ["Ada"])


def test_a_host_who_is_alone_has_nobody_to_ask(party):
    (ada,) = party.seat("Ada")
    ada.sleep()
    party.run(4)
    again = party.scan()
    again.say_i_am("Ada")
    assert (again.name, hosts(party)) == ("Ada", ["Ada"])


def test_a_game_is_not_broken_off_to_ask_about_its_host_who_then_hands_the_part_on(party):
    ada, bo, _ = party.seat("Ada", "Bo", "Cy")
    ada.tap("roll")
    bo.tap("start")
    party.wait_for("race")
    ada.sleep()
    party.run(4)
    again = party.scan()
    again.say_i_am("Ada")
    assert (again.name, hosts(party), bo.asked) == ("Ada", ["Bo"], None)


def has_bot(phone):
    return phone.panel["heading"] == "A bot has this seat"


def test_one_who_takes_over_from_a_guest_who_went_home_wins_as_themself(party):
    ada, bo = party.seat("Ada", "Bo")
    ada.tap("start")
    party.wait_for("race")
    bo.sleep()
    party.tell(SeatBot(2, "easy"))
    cy = party.scan("Cy")
    cy.send(type="move", to=2)
    assert (cy.seat, has_bot(cy)) == (2, True)
    cy.tap("roll")
    assert (cy.is_joined, has_bot(cy)) == (True, False)
    party.finish_the_game(cy)
    assert wins(party) == {"Cy": 1}


def test_an_onlooker_cannot_take_a_name_while_a_bot_stands_in(party):
    ada, bo = party.seat("Ada", "Bo")
    ada.tap("start")
    party.wait_for("race")
    bo.sleep()
    party.tell(SeatBot(2, "easy"))
    onlooker = party.scan("Bo")
    bo.wake()
    assert (onlooker.name, bo.name, bo.seat, has_bot(bo)) == ("Bo 2", "Bo", 2, True)


def test_a_full_house_never_keeps_out_a_phone_whose_seat_or_place_is_kept(party):
    player, *_, waiting = (party.scan(f"Guest {n}") for n in range(MAX_PHONES))
    with pytest.raises(WSServerHandshakeError, match="503"):
        party.scan()
    for phone in (player, waiting):
        phone.sleep()
    party.scan(), party.scan()
    for phone in (player, waiting):
        phone.wake()
    assert (player.seat, waiting.place) == (1, MAX_PHONES - 12)

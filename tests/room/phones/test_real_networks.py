"""Slow boots, odd adapters, radios with faults, and what cameras and browsers really send."""

import socket
from types import SimpleNamespace

import pytest

from dicetower.kit.drawing.language import LANGUAGES
from dicetower.room.phones import hotspot, listener
from dicetower.room.phones.hotspot import Request
from dicetower.room.phones.invitation import CODE_SECONDS, Way, tower_views
from dicetower.room.phones.network import Network, Obstacle
from dicetower.room.phones.screens import NoCode
from tests.room.phone_party import LOOPBACK, FakeNetwork
from tests.room.phones.test_hotspot import ON, no_network, tower_shows
from tests.room.reading import can_be_read, words_on_tv


def test_the_wait_for_the_houses_wifi_begins_when_the_helper_first_answers(make_phone_party):
    network = no_network(helper_works=False)
    party = make_phone_party(network=network, settings=ON)
    party.run(45)
    network.helper_works = True
    party.run(28)
    assert set(network.requests) == {Request("FR")}
    assert party.run(15, until=lambda: network.requests[-1].hotspot)


@pytest.mark.parametrize("others", [{}, {"eth0": "192.0.2.7"}])
def test_a_usb_cable_to_a_laptop_is_no_network_for_phones(monkeypatch, others):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in ({"lo": "127.0.0.1", "usb0": "10.12.194.1"} | others).items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert Network().addresses() == list(others.values())


@pytest.mark.parametrize("address", ["192.168.1.23", "192.168.100.200"])
def test_the_code_begins_in_small_letters_and_is_no_larger_for_it(address):
    way = Way(address, 65535, "KQMXWP")
    assert way.url.startswith("http://")
    assert len(tower_views(way)[0].modules) == 25


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_the_hotspot_the_tv_says_to_stay_without_internet(make_phone_party, language):
    network = FakeNetwork()
    network.found = [hotspot.ADDRESS]
    party = make_phone_party(network=network, settings=ON | {"console.language": language})
    party.plug_tv(640, 360)
    assert "internet" in (hint := party.room.invitation.lines[-1]).lower()
    assert party.run(30, until=lambda: hint in words_on_tv(party.room))
    assert can_be_read(party.picture(), hint)


@pytest.mark.parametrize("size", [(720, 480), (1280, 720)])
def test_the_hotspots_words_can_be_read_on_the_tv(make_phone_party, size):
    network = FakeNetwork()
    network.found = [hotspot.ADDRESS]
    party = make_phone_party(network=network, wired=(1,), settings=ON)
    party.plug_tv(*size, 32)
    name, password = hotspot.Hotspot.of_this_console(party.room.files)
    unread = {name, password, f"{hotspot.ADDRESS}:{party.network.port}", f"/{party.code}"}
    for _ in range(3):
        picture = party.picture()
        unread = {words for words in unread if not can_be_read(picture, words)}
        party.run(CODE_SECONDS / 2)
    assert not unread


@pytest.mark.parametrize("helper_works", [True, False])
@pytest.mark.parametrize("problem", ["radio_cannot_host", "mixed_router"])
def test_the_tower_names_what_the_helper_found(make_phone_party, tmp_path, problem, helper_works):
    (path := tmp_path / hotspot.FINDING).parent.mkdir(parents=True)
    path.write_text(problem)
    network = no_network(_root=tmp_path)
    party = make_phone_party(network=network, settings=ON)
    party.run(5)
    network.helper_works = helper_works
    party.run(30)
    assert tower_shows(party, NoCode(Obstacle(problem)), within=40)
    assert bool(party.room.invitation.modules) == helper_works


def test_other_programs_cookies_do_not_keep_the_page_away(sofa):
    cookies = "; ".join(f"app{number}={'x' * 4000}" for number in range(15))
    status, page = sofa.request("GET", f"/{sofa.code}", headers={"Cookie": cookies})
    assert (status, "<html" in page) == (200, True)


def test_a_connection_that_sends_nothing_is_closed(sofa):
    with socket.create_connection((LOOPBACK, sofa.network.port)) as silent:
        sofa.run(listener.IDLE_SECONDS + 2)
        silent.setblocking(False)
        assert silent.recv(1) == b""

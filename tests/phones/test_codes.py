"""The QR codes, read back from the screens' own pixels."""

import pytest

from dicetower.kit.drawing.picture import frame_image
from dicetower.kit.seats import TOWER
from dicetower.room.phones import hotspot
from dicetower.room.phones.hotspot import Hotspot
from tests.phones.camera import codes_in, in_its_case
from tests.room.phone_party import FakeNetwork


def on_the_tower(party):
    party.run(0.5)
    return codes_in(in_its_case(frame_image(party.frame(TOWER))))


def party_at(make_phone_party, address):
    network = FakeNetwork()
    network.found = [address]  # Nothing calls it: it is only shown.
    return make_phone_party(network=network, wired=(1,), settings={"phones.enabled": True})


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (1024, 768), (640, 480)])
def test_the_tower_and_the_tv_show_one_code(make_phone_party, size):
    party = party_at(make_phone_party, "198.51.100.200")
    url = f"http://198.51.100.200:{party.network.port}/{party.code}"
    assert on_the_tower(party) == [url]
    party.plug_tv(*size)
    for seats in ([1], [1, 2, 3, 4, 5]):
        for seat in seats[1:]:
            party.room.arrive(f"gamepad {seat}", wants_seat=True)
        assert codes_in(party.picture()) == [url]
        assert list(party.room.table.with_pads) == seats


def test_a_tv_that_no_pad_can_wake_keeps_the_code_and_moves_it(sofa):
    (url,), pictures = codes_in(sofa.picture()), []
    for seconds in (3600, 20):
        sofa.skip(seconds)
        pictures.append(sofa.picture())
        assert codes_in(pictures[-1]) == [url]
    assert pictures[0].getbbox() != pictures[1].getbbox()


def test_on_the_hotspot_the_tower_shows_the_wifi_and_then_the_page(make_phone_party, tmp_path):
    party = party_at(make_phone_party, hotspot.ADDRESS)
    name, password = Hotspot.of_this_console(party.room.files)
    assert on_the_tower(party) == [f"WIFI:T:WPA;S:{name};P:{password};;"]
    party.plug_tv(1920, 1080)
    party.picture().save(tmp_path / "hotspot.png")
    party.run(7)
    assert on_the_tower(party) == [f"http://{hotspot.ADDRESS}:{party.network.port}/{party.code}"]

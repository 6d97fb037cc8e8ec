"""install.sh, upgrades, and releases that are no good."""

import pytest

from dicetower import __version__
from dicetower.firstboot import layout
from tests.pi.by_hand import copy_project, installed_by_hand
from tests.pi.card import HERE, prepare
from tests.pi.host import has_a_hook, status, switched_on
from tests.pi.party import party_at, stored_games

FIRST_RELEASE = "c26329a"
OLD_SETTINGS = """\
[console]
language = "fr"
[seats.seat1]
name = "Zoé"
[buttons]
settle_microseconds = 40000
"""
BROKEN = """

def run(flags):
    raise RuntimeError("This release loads, and cannot start.")
"""


@pytest.mark.soak
def test_install_sh_makes_a_console(tmp_path):
    card = installed_by_hand(tmp_path, (HERE / "settings.toml").read_text())
    with switched_on(card) as pi, party_at(pi) as party:
        party.sees_the_lobby()
        assert party.console.call("hello")["version"] == __version__
        party.play_a_game()


@pytest.mark.soak
def test_an_upgrade_from_the_first_release_keeps_scores_and_settings(tmp_path):
    card = installed_by_hand(tmp_path, OLD_SETTINGS, FIRST_RELEASE)
    with switched_on(card) as pi, party_at(pi) as party:
        party.sees_the_lobby()
        assert party.console.call("hello")["version"] == "0.1.0"
        party.play_a_game()
        (game,) = stored_games(pi)
        assert game[0] == (1, "Zoé", 3, 1)
        pi.run("sync")

    with card.in_a_laptop() as boot:
        prepare(boot)
    with switched_on(card) as pi, party_at(pi) as party:
        party.sees_the_lobby()
        hello = party.console.call("hello")
        assert (hello["version"], hello["language"]) == (__version__, "fr")
        assert stored_games(pi) == [game]
    assert card.read("dicetower.toml") == OLD_SETTINGS
    assert "is installed, and has shown the lobby." in status(card)


@pytest.mark.soak
def test_an_upgrade_that_never_reaches_the_lobby_is_rolled_back(shelf, tmp_path):
    card = shelf.installed("trixie", tmp_path)
    with switched_on(card) as pi, party_at(pi) as party:
        party.play_a_game()
        games, program = stored_games(pi), pi.run("readlink /opt/dicetower; sync")
    in_force = card.read(layout.INSTALLED)

    broken = copy_project(tmp_path / "broken")
    with (broken / "firmware/dicetower/commands/run.py").open("a") as source:
        source.write(BROKEN)
    prepare(card.path, project=broken)
    with switched_on(card) as pi, party_at(pi) as party:
        party.sees_the_lobby()
        assert pi.run("readlink /opt/dicetower") == program
        assert pi.run("ls /opt/dicetower-releases | wc -l") == "1"
        assert stored_games(pi) == games != []
    assert "so it was rolled back." in status(card)
    assert card.read(layout.INSTALLED) == in_force
    assert not has_a_hook(card)


@pytest.mark.soak
def test_a_damaged_wheel_is_named_and_the_pi_still_boots(shelf, tmp_path):
    card = shelf.prepared("trixie", tmp_path)
    config = card.read("config.txt")
    with card.in_a_laptop() as boot:
        (wheel,) = (boot / layout.WHEELS).glob("gpiozero-*")
        wheel.write_bytes(wheel.read_bytes()[:-100])
    with switched_on(card) as pi:
        assert pi.run("systemctl is-active multi-user.target") == "active"
        assert not pi.run("find /opt /var/lib -maxdepth 1 -name 'dicetower*'")
    verdict, _, cause, cure = status(card).splitlines()
    assert verdict == "This release of Dicetower was not installed."
    assert cause == f"The file {layout.WHEELS}/{wheel.name} is damaged or missing."
    assert 'run "dicetower prepare" on this card again' in cure
    assert (has_a_hook(card), card.read("config.txt")) == (False, config)

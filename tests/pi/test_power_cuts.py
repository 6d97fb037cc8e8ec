"""QEMU is killed in mid-step, and the next boot must reach the lobby with nothing lost."""

import pytest

from tests.pi import cuts
from tests.pi.host import has_a_hook, status, switched_on, wait_for_restart
from tests.pi.party import WON, party_at, stored_games

pytestmark = pytest.mark.soak


@pytest.mark.parametrize(
    ("release", "moment"), list(zip(("trixie", "bookworm") * 5, cuts.FIRST_BOOT, strict=True))
)
def test_a_cut_in_the_first_boot(shelf, tmp_path, release, moment):
    if moment == "the release is accepted":
        card = shelf.installed(release, tmp_path)
    else:
        card = shelf.prepared(release, tmp_path)
        if release == "bookworm":
            wait_for_restart(card)  # That was the system's own first start.
    cuts.cut_the_first_boot(card, moment)

    with switched_on(card) as pi, party_at(pi) as party:
        party.sees_the_lobby()
        assert "is installed, and has shown the lobby." in status(card)
        assert not has_a_hook(card)
        assert pi.run("uname -n") == ("party-pi" if release == "bookworm" else "raspberrypi")
        assert not pi.run("find /var/lib -maxdepth 1 -name 'dicetower-set*'")


def test_ten_cuts_in_a_game(shelf, tmp_path):
    """One card takes every cut in turn, so there is always an earlier game to lose."""
    card = shelf.installed("trixie", tmp_path)
    least = most = 0
    for moment in (cuts.CALLED_SAVED, *cuts.MAY_BE_SAVED, *cuts.EARLIER, None):
        with switched_on(card) as pi, party_at(pi) as party:
            party.sees_the_lobby()
            games = stored_games(pi)
            print(f"{len(games)} games are stored. The next cut: {moment}")
            assert least <= len(games) <= most
            assert games == [WON] * len(games)
            if moment:
                cuts.cut_a_game(pi, party, moment)
                least = len(games) + (moment == cuts.CALLED_SAVED)
                most = least + (moment in cuts.MAY_BE_SAVED)

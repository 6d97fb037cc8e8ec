"""What the party's host does with a card: prepares it, switches on, and waits."""

import fcntl
from contextlib import ExitStack, contextmanager, suppress

import pytest

from dicetower.firstboot import layout
from tests.pi.card import HERE, Card, prepare
from tests.pi.machine import Restarted, power_on

MOST_BOOTS = 6
SETTLE = """
systemctl is-system-running --wait
while systemctl -q is-active dicetower-restart dicetower-trial; do sleep 4; done
until systemctl is-system-running | grep -qx 'running\\|degraded'; do sleep 4; done
"""
JOURNAL = "journalctl -b -o short-monotonic -n 80 -u 'dicetower*' -u kernel-command-line"


def has_a_hook(card):
    """Return whether the next boot runs a script: the system's own, Imager's or ours."""
    return any(word in card.read("cmdline.txt") for word in ("systemd.run", " init="))


def status(card):
    return card.read(layout.STATUS).replace("\r\n", "\n")


@contextmanager
def switched_on(card, is_wired=True):
    """Follow the Pi through its restarts, and yield it once it has nothing left to do."""
    for _ in range(MOST_BOOTS):
        with power_on(card, is_wired=is_wired and not has_a_hook(card)) as pi:
            try:
                pi.run(SETTLE)
            except Restarted:
                continue
            print(pi.run(JOURNAL))  # pytest shows it only if the test fails.
            yield pi
            return
    pytest.fail(f"The Pi restarted {MOST_BOOTS} times. Its status is:\n{status(card)}")


def wait_for_restart(card):
    with power_on(card, is_wired=False) as pi, suppress(Restarted):
        pi.run(SETTLE)
        pytest.fail(f"The Pi did not restart:\n{pi.run(JOURNAL)}")


class Plug:
    """Keeps a Pi on for several tests, of which one may cut its power."""

    def __init__(self, card):
        self._card, self._power = card, ExitStack()
        self.put_in()

    def put_in(self):
        self.close()
        self.pi = self._power.enter_context(switched_on(self._card))

    def close(self):
        self._power.close()


class Shelf:
    """Cards that are made once in a run, whichever process asks first. Each test gets a copy."""

    def __init__(self, folder):
        self._folder = folder

    def prepared(self, release, folder):
        """Bookworm is customised, and prepared as a folder. Trixie is prepared as an image."""

        def make(path):
            card, flags = Card.flash(release, path), ("--config", HERE / "settings.toml")
            if release == "trixie":
                prepare(path, *flags)
            else:
                card.customise()
                with card.in_a_laptop() as boot:
                    prepare(boot, *flags)

        return self._copy(f"{release}-prepared", make, folder)

    def installed(self, release, folder):
        """The Pi has installed and restarted by itself, and has yet to show the lobby."""

        def make(path):
            card = self.prepared(release, path.parent)
            if release == "bookworm":
                wait_for_restart(card)  # That was the system's own first start.
            wait_for_restart(card)

        return self._copy(f"{release}-installed", make, folder)

    def _copy(self, name, make, folder):
        (place := self._folder / name).mkdir(exist_ok=True)
        with (place / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (place / "done").exists():
                make(place / "card.img")
                (place / "done").touch()
        return Card(place / "card.img").copy(folder / "card.img")

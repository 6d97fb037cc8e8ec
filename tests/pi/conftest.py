import pytest

from tests.pi.machine import boot
from tests.pi.player import Player

INSTALL = """
set -e
python3 -m venv --without-pip --system-site-packages /opt/dicetower
/opt/dicetower/bin/python -m installer --compile-bytecode 0 /root/dicetower-*.whl
/opt/dicetower/bin/dicetower install
"""


@pytest.fixture(scope="session")
def pi(tmp_path_factory):
    """The booted guest, with the wheel and its unit installed."""
    with boot(tmp_path_factory.mktemp("pi")) as pi:
        pi.run(INSTALL)
        yield pi


@pytest.fixture
def player(pi):
    """Someone at a console that has just started, with no saved game."""
    pi.wiring.held = frozenset()
    try:
        pi.run("rm -rf /var/lib/dicetower; systemctl start dicetower")
        yield Player(pi)
    finally:
        # pytest shows the journal only if the test failed.
        print(pi.run("systemctl stop dicetower; journalctl -u dicetower -o cat -n 60"))

import pytest

from hardware.tools.netlist import read_netlist


@pytest.fixture(scope="session")
def hub():
    return read_netlist("hub")


@pytest.fixture(scope="session")
def pad():
    return read_netlist("pad")

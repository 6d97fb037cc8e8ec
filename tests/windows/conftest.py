import pytest

from tests.windows.wine import Laptop


@pytest.fixture(scope="session")
def installed():
    with Laptop().powered_on() as laptop:
        laptop.install()
        yield laptop


@pytest.fixture
def laptop(installed):
    installed.forget_everything()
    return installed

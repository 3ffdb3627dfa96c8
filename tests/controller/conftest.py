import pytest

from tests.controller.helpers import Croupier


@pytest.fixture
def croupier():
    with Croupier() as croupier:
        yield croupier

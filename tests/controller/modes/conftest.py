import pytest

from controller.table import Table


@pytest.fixture
def table():
    with Table() as table:
        yield table

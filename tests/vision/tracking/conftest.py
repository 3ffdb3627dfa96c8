import pytest

from tests.vision.tracking.helpers import TWO, Table


@pytest.fixture
def table():
    table = Table()
    table.wait(0.3)
    return table


@pytest.fixture
def thrown(table):
    """A table on which 2-5 has been called, and lies."""
    table.roll(*TWO)
    table.wait(0.6)
    assert table.calls == [([2, 5], None)]
    table.sightings.clear()
    return table

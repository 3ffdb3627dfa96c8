import pytest

from tests.vision.tracking.helpers import TWO, Table
from vision.settings import TrackerSettings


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


@pytest.fixture
def patient():
    """A table that waits so long for rest that a hand can come before the call."""
    table = Table(settings=TrackerSettings(rest_s=0.8))
    table.wait(0.3)
    return table

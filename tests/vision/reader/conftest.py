import pytest

from vision.reader import Reader


@pytest.fixture(scope="module")
def reader():
    return Reader()

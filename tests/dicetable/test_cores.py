import cv2
import pytest

from dicetable.cores import OWNERS_CHOICE, spare_a_core


@pytest.fixture
def asked_for(monkeypatch):
    calls = []
    monkeypatch.delenv(OWNERS_CHOICE, raising=False)
    monkeypatch.setattr(cv2, "setNumThreads", calls.append)
    return calls


@pytest.mark.parametrize(("cores", "threads"), [(1, 1), (2, 1), (4, 3)])
def test_opencv_leaves_a_core_if_there_is_one_to_leave(asked_for, monkeypatch, cores, threads):
    monkeypatch.setattr(cv2, "getNumberOfCPUs", lambda: cores)
    spare_a_core()
    assert asked_for == [threads]


def test_the_owners_own_number_stands(asked_for, monkeypatch):
    monkeypatch.setenv(OWNERS_CHOICE, "2")
    spare_a_core()
    assert asked_for == []

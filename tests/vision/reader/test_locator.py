import cv2
import numpy as np
import pytest

from vision.reader.locator import KEPT_FOR, Locator
from vision.reader.pyramid import Pyramid

BARE = Pyramid(np.zeros((120, 160, 3), np.uint8))


@pytest.mark.parametrize(("seldom", "loads"), [((24,), 2), ((24, 48), 5)])
def test_two_nets_are_always_kept_and_others_only_while_in_use(monkeypatch, seldom, loads):
    loaded, load = [], cv2.dnn.readNetFromONNX
    monkeypatch.setattr(cv2.dnn, "readNetFromONNX", lambda model: loaded.append(1) or load(model))
    locator = Locator()
    for size in [*seldom, *[32] * KEPT_FOR] * 2:
        locator.find(BARE, size)
    assert len(loaded) == loads

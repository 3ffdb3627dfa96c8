"""The light changes in strength and colour, all over the picture."""

import cv2
import numpy as np
import pytest

from vision.tracking.backdrop import Backdrop
from vision.tracking.cover import BARE

RIM, SKIN = (60, 100, 140), (90, 120, 170)
GAINS = np.array([1.35, 0.7, 1.0])


def tray(cloth):
    picture = np.full((120, 160, 3), RIM, np.uint8)
    picture[10:-10, 10:-10] = cloth
    return picture


def as_the_colour_turns(first, last):
    """The classes of `last`, once the light on `first` has gone to GAINS by small steps."""
    backdrop = Backdrop(first)
    for part in np.linspace(0, 1, 12):
        backdrop.classes_of(cv2.transform(first, np.diag(GAINS**part)), new=False)
    return backdrop.classes_of(cv2.transform(last, np.diag(GAINS)), new=False)


def test_the_colour_is_kept_while_a_hand_hides_most_of_the_table():
    first, last = tray((150, 140, 50)), tray((150, 140, 50))
    last[:, :100] = np.linspace(0.5, 1.4, 100)[:, None] * SKIN
    classes = as_the_colour_turns(first, last)
    assert (classes[:, 105:] == BARE).all()
    assert (classes[15:-15, 15:95] > BARE).all()


@pytest.mark.parametrize(
    "cloth",
    [(3, 150, 120), (15, 60, 40), (230, 180, 90)],
    ids=["no blue", "little blue", "blue burns out"],
)
def test_the_table_stays_bare_though_its_cloth_cannot_show_one_colour(cloth):
    assert (as_the_colour_turns(tray(cloth), tray(cloth)) == BARE).all()


def test_a_sleeve_that_hides_nearly_all_is_no_change_of_light():
    first, last = tray((60, 120, 40)), tray((60, 120, 40))
    backdrop = Backdrop(first)
    last[:, :135] = (120, 60, 60)
    for _ in range(10):
        assert (backdrop.classes_of(last, new=False)[15:-15, 15:130] > BARE).all()


def test_a_sleeve_that_hides_all_but_the_rim_is_no_change_of_light():
    first, last = tray((60, 120, 40)), tray((60, 120, 40))
    backdrop = Backdrop(first)
    last[10:-10, 10:-10] = (120, 60, 60)
    for _ in range(10):
        assert (backdrop.classes_of(last, new=False)[15:-15, 15:-15] > BARE).all()

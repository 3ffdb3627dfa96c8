"""Which dice may have lain hidden in the first picture."""

import weakref

import numpy as np
import pytest

from vision.reading import Die
from vision.sources.base import Frame
from vision.tracking.opening import KEPT_S, Opening
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import Track

CLOTH, SKIN = (60, 130, 40), (120, 150, 210)
PLACES = (80, 240, 400)


def is_doubted(first, since_s=1):
    now = np.full((360, 480, 3), CLOTH, np.uint8)
    for x in PLACES:
        now[164:196, x - 16 : x + 16] = 240
    dice = [Track(Die(x, 180, 32, (), 1, 1.0, None), Frame(now, since_s, 0)) for x in PLACES]
    return Opening(Thumbnail.of(first), until_s=4).may_have_hidden(dice, Thumbnail.of(now).image)


def arm_as_far_as(x):
    picture = np.full((360, 480, 3), CLOTH, np.uint8)
    picture[120:240, :x] = SKIN
    return picture


@pytest.mark.parametrize(("x", "doubted"), [(160, False), (320, True), (480, True)])
def test_it_takes_most_of_their_places_to_have_been_hidden(x, doubted):
    assert is_doubted(arm_as_far_as(x)) is doubted


def test_dice_that_stop_later_were_not_there():
    assert not is_doubted(arm_as_far_as(480), since_s=5)


def test_a_dimmer_light_hid_nothing():
    assert not is_doubted(np.full((360, 480, 3), np.multiply(CLOTH, 0.6), np.uint8))


def test_its_pictures_are_let_go_once_no_call_can_need_them():
    first = Thumbnail.of(arm_as_far_as(480))
    opening, view = Opening(first, until_s=4), first.image.copy()
    kept = weakref.ref(view)
    opening.watch(view, 1)
    del view
    opening.watch(first.image, 5)
    assert kept() is not None
    opening.watch(first.image, 5 + KEPT_S)
    assert kept() is None

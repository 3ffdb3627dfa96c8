"""A photographer's flash."""

import cv2
import numpy as np

from vision.tracking.flash import Flashes
from vision.tracking.thumbnails import Thumbnail

CLOTH = np.full((360, 480, 3), (40, 90, 30), np.uint8)
LIT = cv2.convertScaleAbs(CLOTH, alpha=4)


def left_out(*pictures):
    flashes = Flashes()
    return [flashes.has_lit(Thumbnail.of(each), index / 25) for index, each in enumerate(pictures)]


def test_only_the_lit_frame_is_left_out():
    assert left_out(CLOTH, LIT, CLOTH, LIT, CLOTH) == [False, True, False, True, False]


def test_a_lamp_that_stays_on_is_soon_let_through():
    assert left_out(CLOTH, LIT, LIT, LIT, LIT) == [False, True, True, False, False]


def test_a_white_sleeve_is_no_flash():
    sleeve = CLOTH.copy()
    sleeve[:, :240] = 255
    assert left_out(CLOTH, sleeve) == [False, False]


def test_nor_is_a_picture_of_another_shape():
    assert left_out(CLOTH, LIT[:, :200]) == [False, False]


def test_the_reader_is_not_shown_it(thrown):
    thrown.film = lambda image: cv2.convertScaleAbs(image, alpha=4)
    thrown.tracker.spend()
    thrown.reader.sizes.clear()
    thrown.wait(0.05)
    assert thrown.reader.sizes == []
    thrown.film = lambda image: image
    thrown.wait(0.05)
    assert thrown.reader.sizes != []

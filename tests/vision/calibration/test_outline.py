import cv2
import numpy as np
import pytest

from vision.calibration.outline import find_tray
from vision.reading import Die

DICE = [Die(x, y, 32, (), 1, 1.0) for x, y in ((200, 150), (280, 220))]
OBLONG = [(40, 30), (440, 30), (440, 330), (40, 330)]
EIGHT_SIDED = [(180, 30), (300, 30), (390, 120), (390, 240)]
EIGHT_SIDED += [(480 - x, 360 - y) for x, y in EIGHT_SIDED]


def tray(floor):
    table = np.full((360, 480, 3), (60, 110, 170), np.uint8)
    return cv2.fillPoly(table, [np.array(floor)], (50, 110, 30))


def holds(image, place):
    outline = np.array(find_tray(image, DICE, 32), np.float32)
    return cv2.pointPolygonTest(outline, place, False) > 0


def test_a_patch_of_pattern_does_not_cut_off_a_corner():
    image = cv2.fillPoly(tray(OBLONG), [np.array([(40, 30), (130, 30), (40, 130)])], (200, 0, 200))
    assert holds(image, (56, 46))
    assert not holds(image, (20, 46))


@pytest.mark.parametrize(("place", "inside"), [((150, 90), True), ((110, 50), False)])
def test_an_eight_sided_tray_keeps_its_shape(place, inside):
    assert holds(tray(EIGHT_SIDED), place) is inside


def test_a_turned_tray_whose_corners_are_out_of_view_keeps_its_walls():
    floor = cv2.boxPoints(((240, 180), (420, 315), 12))
    image = tray(floor.astype(int))
    walls = (floor + np.roll(floor, 1, axis=0)) / 2
    assert all(holds(image, (0.97 * wall + 0.03 * np.array([240, 180])).tolist()) for wall in walls)
    assert all(0 <= x <= 480 and 0 <= y <= 360 for x, y in find_tray(image, DICE, 32))

import cv2
import numpy as np
import pytest

from tests.vision.reader.faces import PAINTS, face
from vision.reader import pips
from vision.reader.evidence import PIPS_AGREE


@pytest.mark.parametrize("colours", PAINTS)
@pytest.mark.parametrize("spacing", [7, 8, 10])
@pytest.mark.parametrize("value", range(1, 7))
def test_pips_bear_out_their_own_value_and_no_other(value, spacing, colours):
    for picture in (drawn := face(value, *PAINTS[colours], spacing), np.rot90(drawn)):
        matches = {other: pips.match(picture, other) for other in range(1, 7)}
        assert [other for other in matches if matches[other].agreement > PIPS_AGREE] == [value]
        assert matches[value].evenness > 0.8


@pytest.mark.parametrize("value", range(3, 7))
@pytest.mark.parametrize("degrees", [20, 30, 45])
def test_a_face_that_was_squared_up_askew_bears_out_no_other_value(value, degrees):
    turn = cv2.getRotationMatrix2D((pips.MIDDLE,) * 2, degrees, 1)
    drawn = face(value, *PAINTS["black on white"])
    askew = cv2.warpAffine(drawn, turn, drawn.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    others = [other for other in range(1, 7) if other != value]
    assert max(pips.match(askew, other).agreement for other in others) < PIPS_AGREE


def test_a_blank_face_bears_out_nothing():
    blank = np.full((pips.SIDE, pips.SIDE, 3), 200, np.uint8)
    assert max(pips.match(blank, value).agreement for value in range(1, 7)) < 0


def test_far_pips_that_show_through_a_clear_die_do_not_make_a_five():
    red = (20, 20, 130)
    picture = face(5, (15, 15, 60), red)
    three = face(3, (90, 90, 90), red)
    on_top = (three != red).any(axis=2)
    picture[on_top] = three[on_top]
    assert pips.match(picture, 5).agreement < PIPS_AGREE


@pytest.mark.parametrize(("last_row", "a_six"), [(160, True), (215, False)])
def test_a_long_six_whose_last_row_is_in_another_light_may_be_a_four_and_its_side(last_row, a_six):
    picture = np.full((pips.SIDE, pips.SIDE, 3), 80, np.uint8)
    for y, paint in ((5, 160), (16, 160), (27, last_row)):
        for x in (10, 22):
            cv2.circle(picture, (x, y), 2, (paint,) * 3, -1, cv2.LINE_AA)
    for turned in (picture, np.rot90(picture)):
        assert (pips.match(turned, 6).agreement > PIPS_AGREE) == a_six


@pytest.mark.parametrize("value", [2, 4])
def test_a_worn_middle_pip_is_not_overlooked(value):
    picture = face(value, (20, 20, 20), (220, 220, 220))
    cv2.circle(picture, (pips.MIDDLE, pips.MIDDLE), 3, (145, 145, 145), -1, cv2.LINE_AA)
    assert pips.match(picture, value).agreement < PIPS_AGREE

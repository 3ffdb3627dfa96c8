import cv2
import numpy as np
import pytest

from tests.vision.reader.faces import PAINTS, face
from vision.reader import doubts, pips
from vision.reader.classifier import Look
from vision.reader.evidence import Evidence
from vision.reader.pyramid import Pyramid

MIDDLE = (pips.MIDDLE, pips.MIDDLE)
MARKS = {
    "none": (lambda picture, colour: None, None),
    "a pip": (lambda picture, colour: cv2.circle(picture, MIDDLE, 3, colour, -1), "unclear_face"),
    "a rim": (lambda picture, colour: cv2.circle(picture, MIDDLE, 2, colour, 2), "unclear_face"),
    "a speck": (lambda picture, colour: cv2.circle(picture, MIDDLE, 1, colour, -1), None),
    "a scratch": (lambda picture, colour: cv2.line(picture, (16, 9), (16, 23), colour, 2), None),
}


@pytest.mark.parametrize("value", [2, 4])
@pytest.mark.parametrize("paints", PAINTS)
@pytest.mark.parametrize("mark", MARKS)
def test_only_a_faint_mark_of_a_pips_shape_makes_a_sure_face_unclear(value, paints, mark):
    paint, body = np.array(PAINTS[paints])
    picture = face(value, *PAINTS[paints])
    match = pips.match(picture, value)  # as if the search for pips had overlooked the mark
    draw, doubt = MARKS[mark]
    draw(picture, (body + 0.35 * (paint - body)).tolist())
    faces = np.eye(6)[value - 1]
    look = Look(50, 50, 32, 16 * np.eye(2), np.zeros(2), 0.99, 0.99, faces, np.zeros(4))
    pyramid = Pyramid(cv2.copyMakeBorder(picture, *[34] * 4, cv2.BORDER_CONSTANT))
    (die,) = doubts.judge(pyramid, [Evidence(look, match, picture)]).dice
    assert die.doubt == doubt

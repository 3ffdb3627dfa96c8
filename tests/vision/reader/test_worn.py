from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.reader.faces import PAINTS, doubt_of, evidence_of, face
from vision.reader import pips

MIDDLE = (pips.MIDDLE, pips.MIDDLE)
MARKS = {
    "none": (lambda picture, colour: None, None),
    "a pip": (lambda picture, colour: cv2.circle(picture, MIDDLE, 3, colour, -1), "unclear_face"),
    "a rim": (lambda picture, colour: cv2.circle(picture, MIDDLE, 2, colour, 2), "unclear_face"),
    "a speck": (lambda picture, colour: cv2.circle(picture, MIDDLE, 1, colour, -1), None),
    "a scratch": (lambda picture, colour: cv2.line(picture, (16, 9), (16, 23), colour, 2), None),
}


def marked(value, paints, mark, chance=1):
    paint, body = np.array(PAINTS[paints])
    picture = face(value, *PAINTS[paints])
    match = pips.match(picture, value)  # as if the search for pips had overlooked the mark
    MARKS[mark][0](picture, (body + 0.35 * (paint - body)).tolist())
    return evidence_of(picture, value, match, chance)


@pytest.mark.parametrize("value", [2, 4])
@pytest.mark.parametrize("paints", PAINTS)
@pytest.mark.parametrize("mark", MARKS)
def test_only_a_faint_mark_of_a_pips_shape_makes_a_sure_face_unclear(value, paints, mark):
    assert doubt_of(marked(value, paints, mark)) == MARKS[mark][1]


@pytest.mark.parametrize(("chance", "doubt"), [(0.995, "unclear_face"), (0.999, None)])
def test_the_loupe_overrules_such_a_mark_only_when_all_but_certain(chance, doubt):
    evidence = marked(4, "black on white", "a rim", chance)
    assert doubt_of(replace(evidence, magnified=True)) == doubt

import cv2
import numpy as np
import pytest

from tests.vision.reader.faces import PAINTS, face
from vision.reader import doubts, pips
from vision.reader.classifier import Look
from vision.reader.evidence import Evidence
from vision.reader.pyramid import Pyramid


def doubt_of(picture, value):
    """When the nets are fairly sure of this value."""
    faces = 0.995 * np.eye(6)[value - 1]
    look = Look(50, 50, 32, 16 * np.eye(2), np.zeros(2), 0.99, 0.99, faces, np.zeros(4))
    pyramid = Pyramid(cv2.copyMakeBorder(picture, *[34] * 4, cv2.BORDER_CONSTANT))
    evidence = Evidence(look, pips.match(picture, value), picture)
    assert evidence.plain
    return doubts.judge(pyramid, [evidence]).dice[0].doubt


@pytest.mark.parametrize("value", [3, 5])
@pytest.mark.parametrize("paints", PAINTS)
def test_a_smear_is_not_taken_for_a_middle_pip(value, paints):
    smeared = face(value - 1, *PAINTS[paints])
    cv2.ellipse(smeared, (pips.MIDDLE, pips.MIDDLE), (5, 1), 0, 0, 360, PAINTS[paints][0], -1)
    assert doubt_of(smeared, value) == "unclear_face"
    assert doubt_of(face(value, *PAINTS[paints]), value) is None

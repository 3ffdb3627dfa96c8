import cv2
import pytest

from tests.vision.reader.faces import PAINTS, doubt_of, evidence_of, face
from vision.reader import pips


def doubt_when_fairly_sure(picture, value):
    evidence = evidence_of(picture, value, pips.match(picture, value), chance=0.995)
    assert evidence.plain
    return doubt_of(evidence)


@pytest.mark.parametrize("value", [3, 5])
@pytest.mark.parametrize("paints", PAINTS)
def test_a_smear_is_not_taken_for_a_middle_pip(value, paints):
    smeared = face(value - 1, *PAINTS[paints])
    cv2.ellipse(smeared, (pips.MIDDLE, pips.MIDDLE), (5, 1), 0, 0, 360, PAINTS[paints][0], -1)
    assert doubt_when_fairly_sure(smeared, value) == "unclear_face"
    assert doubt_when_fairly_sure(face(value, *PAINTS[paints]), value) is None

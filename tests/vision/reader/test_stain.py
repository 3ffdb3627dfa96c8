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


@pytest.mark.parametrize(
    ("grey", "chance", "doubt"), [(20, 0.99, None), (130, 0.99, "unclear_face"), (130, 0.998, None)]
)
def test_pale_specks_in_line_with_an_ace_need_surer_nets_to_make_a_three(grey, chance, doubt):
    picture = face(3, (grey,) * 3, (235,) * 3)
    cv2.circle(picture, (pips.MIDDLE, pips.MIDDLE), 3, (20,) * 3, -1, cv2.LINE_AA)
    assert doubt_of(evidence_of(picture, 3, pips.match(picture, 3), chance)) == doubt

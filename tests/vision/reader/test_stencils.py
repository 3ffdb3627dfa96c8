import cv2
import numpy as np
import pytest

from tests.vision.reader.faces import PAINTS, face
from vision.reader import pips, stencils
from vision.reader.evidence import PIPS_AGREE


@pytest.mark.parametrize("colours", PAINTS)
@pytest.mark.parametrize("value", range(1, 7))
def test_a_face_fits_its_own_stencil_best(value, colours):
    drawn = [face(value, *PAINTS[colours], spacing) for spacing in (7, 8, 10)]
    assert {stencils.best_fit(each) for each in (*drawn, *map(np.rot90, drawn))} == {value}


def test_a_six_fits_though_a_makers_mark_spoils_its_pips():
    paint, body = PAINTS["black on white"]
    picture = face(6, paint, body, 10)
    cv2.circle(picture, (pips.MIDDLE, pips.MIDDLE), 2, paint, 2, cv2.LINE_AA)
    assert pips.match(picture, 6).agreement < PIPS_AGREE
    assert stencils.best_fit(picture) == 6


@pytest.mark.parametrize("grain", [0, 40])
def test_nothing_fits_a_face_without_pips(grain):
    picture = np.random.default_rng(1).normal(128, grain, (pips.SIDE, pips.SIDE, 3))
    assert stencils.best_fit(picture.clip(0, 255).astype(np.uint8)) is None

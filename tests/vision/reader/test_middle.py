import numpy as np
import pytest

from tests.vision.reader.tables import CAMERA, photo
from vision.reader import middle, pips
from vision.reader.classifier import Look
from vision.reader.evidence import Evidence
from vision.reader.pyramid import Pyramid
from vision.render.geometry import Pose
from vision.render.paint import hsv
from vision.render.styles import DieStyle

Y, X = np.indices((CAMERA.height, CAMERA.width)) - CAMERA.centre[::-1, None, None]
PAINTS = {
    "nothing": (np.zeros_like(X, bool), 0, False),
    "a stick": (abs(X + 0.3 * Y) < 4, 0.3, True),
    "a vein that ends at the rim": ((abs(X) < 4) & (abs(Y) < 21), 0.3, False),
    "a highlight": (np.hypot(X, Y) < 6, 2, True),
    "a stain": (np.hypot(X, Y) < 6, 0.3, False),
    "a face burnt out between its pips": (
        (np.minimum(abs(X), abs(Y)) < 5) & (np.hypot(X, Y) < 17),
        2,
        False,
    ),
}


@pytest.mark.parametrize("paint", PAINTS)
def test_only_what_could_hide_a_pip_hides_the_middle(paint):
    where, tone, hides = PAINTS[paint]

    def on_top(canvas, rng):
        canvas[where] = tone

    style = DieStyle(body=hsv(0, 0, 0.7))
    pyramid = Pyramid(photo(Pose.resting(0, 0, 4), style=style, on_top=on_top))
    look = Look(*CAMERA.centre, 44, 22 * np.eye(2), np.zeros(2), 1, 1, np.eye(6)[3], np.zeros(4))
    evidence = Evidence(look, pips.Match(1), pips.square_up(pyramid, look))
    assert middle.is_hidden(pyramid, evidence) == hides

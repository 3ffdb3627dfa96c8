import math

import numpy as np
import pytest

from tests.vision.reader.tables import CAMERA, photo
from vision.reader import Reader
from vision.render import props
from vision.render.geometry import Pose
from vision.render.styles import DieStyle


@pytest.fixture(scope="module")
def reader():
    return Reader()


def under_a_finger(pose, aside, heading, style=None):
    tip = CAMERA.project(pose.on_top((0, 0))) + np.array([aside, 0])
    return photo(
        pose, style=style, on_top=lambda canvas, rng: props.draw_hand(canvas, rng, tip, 44, heading)
    )


@pytest.mark.parametrize(("face", "yaw"), [(3, math.pi / 4), (4, 0), (6, 0), (6, math.pi / 2)])
def test_what_a_finger_leaves_in_view_is_no_sure_lower_face(reader, face, yaw):
    pose = Pose.resting(0, 0, face, yaw)
    pictures = (under_a_finger(pose, x, way) for x in range(8, 20, 2) for way in (-0.4, 0, 0.4))
    readings = [reader.read(picture, 44) for picture in pictures]
    assert [each.faces for each in readings if each.status == "sure" and each.faces != [face]] == []
    assert "covered" in {each.reason_code for each in readings}


@pytest.mark.parametrize("abreast", [False, True])
def test_a_two_beside_a_finger_is_sure(reader, abreast):
    picture = under_a_finger(Pose.resting(0, 0, 2), 60, 0, DieStyle(two_abreast=abreast))
    reading = reader.read(picture, 44)
    assert (reading.status, reading.faces) == ("sure", [2])

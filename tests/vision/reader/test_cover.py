import math

import numpy as np
import pytest

from tests.vision.reader.tables import CAMERA, photo
from vision.render import props
from vision.render.geometry import Camera, Pose
from vision.render.scenes import render_throw
from vision.render.styles import DieStyle


def under_a_finger(pose, aside, heading, style=None):
    tip = CAMERA.project(pose.on_top((0, 0))) + np.array([aside, 0])
    return photo(
        pose, style=style, on_top=lambda canvas, rng: props.draw_hand(canvas, rng, tip, 44, heading)
    )


def test_half_of_a_four_is_no_sure_two(reader):
    pose = Pose.resting(0, 0, 4)
    pictures = (under_a_finger(pose, x, way) for x in range(8, 20, 2) for way in (-0.4, 0, 0.4))
    readings = [reader.read(picture, 44) for picture in pictures]
    assert [each.faces for each in readings if each.status == "sure" and each.faces != [4]] == []
    assert "covered" in {each.reason_code for each in readings}


@pytest.mark.parametrize(("seed", "face"), [(14182, 6), (6186, 3), (4146, 3)])
def test_a_face_that_looks_whole_without_its_hidden_pips_is_covered(reader, seed, face):
    rng = np.random.default_rng([78, seed])
    size = rng.uniform(30, 60)
    distance = 200 / size * rng.uniform(1, 6)
    camera = Camera(200, 160, size, distance, rng.uniform(0, 0.4), rng.uniform(0, math.tau))
    scene = render_throw(rng, camera, 1, "covered")
    assert scene.faces == [face]
    assert reader.read(scene.image, size).reason_code == "covered"


@pytest.mark.parametrize("abreast", [False, True])
def test_a_two_beside_a_finger_is_sure(reader, abreast):
    picture = under_a_finger(Pose.resting(0, 0, 2), 60, 0, DieStyle(two_abreast=abreast))
    reading = reader.read(picture, 44)
    assert (reading.status, reading.faces) == ("sure", [2])

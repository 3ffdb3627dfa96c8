import math

import cv2
import numpy as np
import pytest

from vision.render.dice import draw_dice
from vision.render.geometry import Camera, Pose
from vision.render.scenes import render_throw
from vision.render.styles import DieStyle, Light

CAMERA = Camera(200, 160, 28)


def scenes(mishap):
    return [render_throw(np.random.default_rng(seed), CAMERA, 3, mishap) for seed in range(6)]


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_the_pips_of_its_face(face):
    canvas = np.ones((160, 160, 3), np.float32)
    draw_dice(canvas, Camera(160, 160, 90), Light(), [(Pose.resting(0, 0, face, 0.4), DieStyle())])
    _, _, blobs, _ = cv2.connectedComponentsWithStats((canvas.mean(axis=2) < 0.3).astype(np.uint8))
    assert (blobs[1:, cv2.CC_STAT_AREA] > 80).sum() == face


def test_a_pixel_and_its_place_on_the_table_agree():
    camera = Camera(200, 160, 28, 12, slant=0.6, roll=2)
    assert camera.project(camera.on_table(31, 120, 1)) == pytest.approx((31, 120))


def test_a_seed_fixes_the_picture():
    first, again = scenes("covered"), scenes("covered")
    assert all((a.image == b.image).all() for a, b in zip(first, again, strict=True))
    assert len({scene.image.tobytes() for scene in first}) == len(first)


def test_fair_dice_lie_flat_and_in_view():
    for scene in scenes(None):
        assert len(scene.dice) == 3
        assert all(die.outside == 0 and die.pose.centre[2] == 0.5 for die in scene.dice)


def test_a_cocked_die_leans_by_25_degrees_or_more_and_touches_the_cloth():
    for scene in scenes("cocked"):
        pose = scene.dice[0].pose
        assert 25 <= math.degrees(math.acos(pose.top_axes[2, 2])) < 45
        assert pose.corners[:, 2].min() == pytest.approx(0, abs=1e-9)


def test_a_stacked_die_hides_the_one_beneath():
    assert all(scene.dice[1].hidden > 0.3 for scene in scenes("stacked"))


def test_the_nearer_die_hides_the_farther():
    camera, near, far = Camera(200, 160, 40, slant=1), Pose.resting(0, 0, 1), Pose.resting(0, 1, 2)
    canvas = np.ones((160, 200, 3), np.float32)
    owner = draw_dice(canvas, camera, Light(), [(near, DieStyle()), (far, DieStyle())])
    x, y = np.rint(camera.project(near.on_top((0, 0)))).astype(int)
    assert owner[y, x] == 0


def test_a_cut_off_die_has_lost_part_of_its_top():
    assert all(0.05 < scene.dice[0].outside < 1 for scene in scenes("cut_off"))

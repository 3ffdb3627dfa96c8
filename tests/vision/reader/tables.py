"""Dice laid out by hand on green baize, under a good camera."""

import numpy as np

from vision.render.dice import draw_dice
from vision.render.geometry import Camera, Pose
from vision.render.lens import Lens
from vision.render.styles import DieStyle, Light
from vision.render.surfaces import baize

CAMERA = Camera(400, 300, 44)


def photo(*poses, camera=CAMERA, style=None, lens=None, on_top=None):
    rng = np.random.default_rng(1)
    canvas = baize(rng, (camera.height, camera.width))
    draw_dice(canvas, camera, Light(), [(pose, style or DieStyle()) for pose in poses])
    if on_top:
        on_top(canvas, rng)
    return (lens or Lens()).develop(canvas, rng)


def lying(*faces):
    """Up to six dice, well apart and each turned its own way."""
    places = [(-2.2, 1.1), (0.1, -1.2), (2.3, 1.3), (-2.4, -1.3), (0, 1.2), (2.5, -1.1)]
    return [Pose.resting(*places[n], face, 0.3 + 0.5 * n) for n, face in enumerate(faces)]

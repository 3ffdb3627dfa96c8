"""Draws dice, with their shadows, on a canvas."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.render import shader
from vision.render.geometry import Array, Camera, Pose
from vision.render.paint import shade, window
from vision.render.styles import DieStyle, Light

# A die smaller than this, in pixels, gets four rays a pixel so that its edges are smooth.
OVERSAMPLE_BELOW = 40


def draw_dice(
    canvas: Array, camera: Camera, light: Light, dice: Sequence[tuple[Pose, DieStyle]]
) -> Array:
    """Draw the dice, and return for each pixel the index of the die seen there, or -1."""
    owner = np.full(canvas.shape[:2], -1, np.int8)
    for pose, style in dice:
        _cast_shadow(canvas, camera, light, pose, style, floor=0)
    far = [float(np.linalg.norm(pose.centre - camera.position)) for pose, _ in dice]
    # The farthest first. A die that lies on another hides it, even if its centre is farther away.
    for index in sorted(range(len(dice)), key=lambda i: 2 * dice[i][0].centre[2] - far[i]):
        pose, style = dice[index]
        if abs(pose.corners[:, 2].min() - 1) < 0.01:
            before = canvas.copy()
            _cast_shadow(canvas, camera, light, pose, style, floor=1)
            canvas[owner < 0] = before[owner < 0]
        _draw_die(canvas, owner, index, camera, light, pose, style)
    return owner


def _outline(camera: Camera, points: Array) -> Array:
    return cv2.convexHull(camera.project(points).astype(np.float32))[:, 0]


def _cast_shadow(
    canvas: Array, camera: Camera, light: Light, pose: Pose, style: DieStyle, floor: float
) -> None:
    corners = pose.centre + (pose.corners - pose.centre) * min(style.corner_reach / 1.65, 1)
    heights = corners[:, 2:] - floor
    opacity = 1 - 0.45 * style.clarity
    for lamp in light.lamps:
        away = corners - lamp.position
        shadow = corners - away * heights / away[:, 2:]
        blur = camera.die_size * lamp.softness * 0.7
        shade(canvas, _outline(camera, shadow), lamp.strength * opacity, blur)
    beneath = corners - heights * (0, 0, 1)
    closeness = 1 / (1 + 2 * max(float(heights.min()) - 0.1, 0))
    depth = light.ambient * (1.1 - light.side_light) * closeness * opacity
    shade(canvas, _outline(camera, beneath), depth, camera.die_size * 0.13)


def _draw_die(
    canvas: Array,
    owner: Array,
    index: int,
    camera: Camera,
    light: Light,
    pose: Pose,
    style: DieStyle,
) -> None:
    view, (left, top) = window(canvas, camera.project(pose.corners), 0)
    if not view.size:
        return
    height, width = view.shape[:2]
    fine = 2 if camera.die_size < OVERSAMPLE_BELOW else 1
    xs = (np.arange(width * fine) + 0.5) / fine - 0.5 + left - camera.centre[0]
    ys = (np.arange(height * fine) + 0.5) / fine - 0.5 + top - camera.centre[1]
    right, down, sight = (camera.axes @ pose.rotation)[:, :, None]
    across = (right * xs / camera.focal).astype(np.float32)
    along = (down * ys / camera.focal + sight).astype(np.float32)
    rays = (across[:, None, :] + along[:, :, None]).reshape(3, -1)
    rays /= np.sqrt((rays * rays).sum(axis=0))
    eye = (2 * (camera.position - pose.centre) @ pose.rotation).astype(np.float32)[:, None]

    struck, points = shader.strike(eye, rays, style)
    behind = np.array(cv2.mean(view)[:3], np.float32)
    layer = np.zeros((rays.shape[1], 4), np.float32)
    layer[struck, :3] = shader.colour(points, rays.take(struck, 1), pose, style, light, behind).T
    layer[struck, 3] = 1
    picture = layer.reshape(height * fine, width * fine, 4)
    picture = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
    view *= 1 - picture[..., 3:]
    view += picture[..., :3]
    owner[top : top + height, left : left + width][picture[..., 3] > 0.5] = index

"""Takes out the soft shadows of people who lean over the table, and pools of light.

A hand of the cloth's hue darkens the picture as a shadow does, but it has an edge. So the light is
fitted to the picture's gentle slopes alone, and whatever begins with a step is left in it.
"""

import math
from functools import lru_cache

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import DIM, SQUARE, levels_of
from vision.tracking.light import commonest_gain
from vision.tracking.thumbnails import Thumbnail

SEARCH_EVERY_S = 0.4  # a fit costs as much as the rest of a look
EXPECTED_S = 10.0  # after one was last seen
LEAST_SHADOW = 0.06  # the share of the picture that taking it out must make bare
LEAST_STEP = 1.2  # in levels of 255, from the mean of a pixel's neighbours
BLOCK = 4  # half-size pixels to a side, over which slopes are averaged
STIFFNESS = 0.002  # carries the light across what a hand hides
_GREY = np.full((3, 3), 1 / 3, np.float32)


class Shadows:
    def __init__(self) -> None:
        self._searched_s = self._seen_s = -math.inf

    def taken_from(self, view: Thumbnail, bare: Image, time_s: float) -> Thumbnail:
        """The view as it is, unless it is plainly more like the bare table without a shadow."""
        if time_s - self._seen_s > EXPECTED_S and time_s - self._searched_s < SEARCH_EVERY_S:
            return view
        share = commonest_gain(view.image, bare)[1]
        if share > 1 - LEAST_SHADOW:
            return view
        self._searched_s = time_s
        even = view.relit(1 / _light_on(view.image.astype(np.float32), bare))
        if commonest_gain(even.image, bare)[1] < share + LEAST_SHADOW:
            return view
        self._seen_s = time_s
        return even


def _light_on(now: Image, bare: Image) -> Image:
    """Each pixel's gain, but for one that is the same all over."""
    height, width = bare.shape[:2]
    across, down = (max(round(side / 2 / BLOCK), 2) for side in (width, height))
    gains, gentle = _gains(*(_shrunk(each, across * BLOCK, down * BLOCK) for each in (now, bare)))
    light = np.exp(_fitted(gains, gentle.astype(np.float32), across, down))
    return cv2.resize(light, (width, height), interpolation=cv2.INTER_CUBIC)


def _shrunk(picture: Image, width: int, height: int) -> Image:
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


def _gains(now: Image, bare: Image) -> tuple[Image, Image]:
    """The logarithm of each pixel's gain, and whether it is away from any step."""
    seen, known = (cv2.blur(each, (3, 3)) + np.float32(0.5) for each in (now, bare))
    steps = levels_of(now - bare * seen / known)
    least = max(LEAST_STEP, 3 * float(np.median(steps[::3, ::3])))
    gentle = cv2.erode((steps < least).view(np.uint8), SQUARE)
    # A colour in which the cloth is too dark to show the light goes by the others.
    grey = cv2.transform(seen, _GREY) / cv2.transform(known, _GREY)
    return np.log((seen + grey * (DIM / 4)) / (known + DIM / 4)), gentle


def _fitted(gains: Image, gentle: Image, across: int, down: int) -> Image:
    """The smooth gains, one to a block, whose slopes are nearest to the gentle ones."""
    mask = cv2.merge([gentle] * 3) * (BLOCK / 2)  # a slope is over two pixels, and wanted a block
    slopes = [cv2.Sobel(gains, -1, dx, 1 - dx, ksize=1) * mask for dx in (1, 0)]
    seen = np.reshape([_shrunk(each, across, down) for each in slopes], (-1, 3))
    weights = np.tile(_shrunk(gentle, across, down).ravel(), 2)
    shapes, their_slopes, bending = _shapes(across, down)
    squares = (their_slopes * weights) @ their_slopes.T + bending
    fit: Image = shapes.T @ np.linalg.solve(squares, their_slopes @ seen)
    return fit.reshape(down, across, 3)


@lru_cache(maxsize=2)
def _shapes(across: int, down: int) -> tuple[Image, Image, Image]:
    """Products of cosines four blocks long or more, their slopes both ways, and their cost."""
    y, x = np.indices((down, across)).reshape(2, -1) + 0.5
    half_waves = np.indices((down // 2 + 1, across // 2 + 1)).reshape(2, -1, 1)[:, 1:]
    v, u = np.pi * half_waves[0] / down, np.pi * half_waves[1] / across
    shapes = np.cos(u * x) * np.cos(v * y)
    slopes = np.hstack([-u * np.sin(u * x) * np.cos(v * y), -v * np.cos(u * x) * np.sin(v * y)])
    bending = np.diag(STIFFNESS * across * down * (u**2 + v**2).ravel() ** 2)
    return shapes.astype(np.float32), slopes.astype(np.float32), bending.astype(np.float32)

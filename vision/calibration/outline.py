"""Finds the tray's floor: the stretch of like surface on which the dice came to rest."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Die, Image, Point

EDGE = 14  # pixels to a die's edge while searching
STEPS = (12, 8, 5, 3, 2)  # levels between neighbours that a flood may cross; the boldest first
LEAST_AREA = 30  # in faces of a die
SOLID = 0.9
WHOLE_PICTURE = 0.97
OBLONG = 0.94  # of the rectangle around it. An eight-sided tray fills 0.83.


def find_tray(empty: Image, dice: Sequence[Die], die_size: float) -> tuple[Point, ...]:
    """Its outline, or nothing if no wall shows. Too small an outline would lose fair throws."""
    scale = min(EDGE / die_size, 1)
    small = cv2.resize(empty, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(cv2.medianBlur(small, 5), (0, 0), 0.8)
    height, width = small.shape[:2]
    seeds = [
        (int(np.clip(die.x * scale, 0, width - 1)), int(np.clip(die.y * scale, 0, height - 1)))
        for die in dice
    ]
    for step in STEPS:
        floor = _flood(small, seeds, step)
        outlines = cv2.findContours(floor, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        largest = max(outlines, key=cv2.contourArea)
        hull = cv2.convexHull(largest)
        area = cv2.contourArea(hull)
        if area > WHOLE_PICTURE * (width - 1) * (height - 1):
            continue
        holds_all = all(cv2.pointPolygonTest(hull, seed, True) > -EDGE / 2 for seed in seeds)
        roomy = area > LEAST_AREA * (die_size * scale) ** 2
        if holds_all and roomy and cv2.contourArea(largest) > SOLID * area:
            corners = (_corners(hull, width, height) + 0.5) / scale
            corners = np.minimum(np.rint(corners), empty.shape[1::-1])
            return tuple((x, y) for x, y in corners.tolist())
    return ()


def _corners(hull: Image, width: int, height: int) -> Image:
    """A patch of the cloth's pattern can keep the flood out of an oblong tray's corner."""
    rectangle = cv2.boxPoints(cv2.minAreaRect(hull))
    in_view = (rectangle >= -0.5).all() and (rectangle <= (width, height)).all()
    if in_view and cv2.contourArea(hull) > OBLONG * cv2.contourArea(rectangle):
        return rectangle
    return cv2.approxPolyDP(hull, 1.2, True)[:, 0]


def _flood(picture: Image, seeds: Sequence[tuple[int, int]], step: int) -> Image:
    mask = np.zeros((picture.shape[0] + 2, picture.shape[1] + 2), np.uint8)
    limit = (step, step, step)
    for seed in seeds:
        cv2.floodFill(picture, mask, seed, (0,), limit, limit, 4 | cv2.FLOODFILL_MASK_ONLY | 1 << 8)
    # The flood stops short of the wall by the width of the smoothing.
    return cv2.dilate(mask[1:-1, 1:-1], np.ones((3, 3), np.uint8))

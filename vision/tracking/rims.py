"""Finds an upright cup by its rim alone, since one in the first picture passes for the table."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.palm import middle_of_dice
from vision.tracking.places import Place
from vision.tracking.tracks import Track

NARROWEST, WIDEST = 1.6, 3.5  # its radius, in edges
AGAINST_IT = 0.4  # how near to it a die's middle can be
ACROSS = 10  # edges of the picture that are searched
PIXELS_AN_EDGE = 10
LEAST_STEP, LEAST_ROUNDNESS = 80, 0.9


class Rim(NamedTuple):
    """In the frame's pixels."""

    x: float
    y: float
    radius: float

    def holds(self, dice: Sequence[Place]) -> bool:
        return all(
            math.hypot(die.x - self.x, die.y - self.y) < self.radius - AGAINST_IT * die.size
            for die in dice
        )


def lie_in_a_cup(dice: Sequence[Track], earlier: Sequence[Place], image: Image) -> bool:
    """A rim that held the `earlier` dice too is that of a bowl or a shaker, which is the tray."""
    if all(die.came_freely for die in dice):
        return False
    rims = _rims_round(dice, image)
    return bool(rims) and not (earlier and any(rim.holds(earlier) for rim in rims))


def _rims_round(dice: Sequence[Place], image: Image) -> list[Rim]:
    middle = middle_of_dice(dice)
    if not Rim(middle.x, middle.y, WIDEST * middle.size).holds(dice):
        return []
    side, scale = ACROSS * PIXELS_AN_EDGE, middle.size / PIXELS_AN_EDGE
    crop = cv2.getRectSubPix(image, (round(side * scale),) * 2, (middle.x, middle.y))
    small = cv2.GaussianBlur(
        cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA), (0, 0), 0.8
    )
    rims = (
        Rim(middle.x + (x - side / 2) * scale, middle.y + (y - side / 2) * scale, radius * scale)
        for colour in cv2.split(small)
        for x, y, radius in _circles_in(colour)
    )
    return [rim for rim in rims if rim.holds(dice)]


def _circles_in(grey: Image) -> Image:
    circles = cv2.HoughCircles(
        grey,
        cv2.HOUGH_GRADIENT_ALT,
        dp=1,
        minDist=2,
        param1=LEAST_STEP,
        param2=LEAST_ROUNDNESS,
        minRadius=round(NARROWEST * PIXELS_AN_EDGE),
        maxRadius=round(WIDEST * PIXELS_AN_EDGE),
    )
    return np.zeros((0, 3)) if circles is None else circles[0]

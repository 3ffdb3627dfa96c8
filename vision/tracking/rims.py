"""Finds an upright cup by its rim alone, since one in the first picture passes for the table."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Die, Image
from vision.tracking.palm import middle_of_dice
from vision.tracking.places import LARGEST_CUP, SMALLEST_CUP, Place
from vision.tracking.tracks import Track

AGAINST_IT = 0.4  # in edges: how near to it a die's middle can be
ACROSS = 10  # edges of the picture that are searched
PIXELS_AN_EDGE = 10
LEAST_STEP, LEAST_ROUNDNESS = 80, 0.9
MOST_THROWS = 20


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


class Rims:
    """One within which a throw has lain is no cup's, but a bowl's, a shaker's or a printed ring."""

    def __init__(self) -> None:
        # The dice of the first picture stand for a throw until there has been one.
        self._first: Sequence[Place] = []
        self._throws: deque[Sequence[Place]] = deque(maxlen=MOST_THROWS)

    def note_the_first(self, dice: Sequence[Track]) -> None:
        self._first = [die.place for die in dice]

    def note_a_sure_throw(self, dice: Sequence[Die]) -> None:
        self._throws.append(dice)

    def is_a_cup_round(self, dice: Sequence[Track], image: Image) -> bool:
        """Only if a hand has left them. Those that tumble in view may be in a shaker."""
        if not any(die.was_uncovered for die in dice):
            return False
        rims, throws = _rims_round(dice, image), self._throws or [self._first]
        return bool(rims) and not any(each and rim.holds(each) for rim in rims for each in throws)


def _rims_round(dice: Sequence[Place], image: Image) -> list[Rim]:
    middle = middle_of_dice(dice)
    if not Rim(middle.x, middle.y, LARGEST_CUP * middle.size).holds(dice):
        return []
    side, scale = ACROSS * PIXELS_AN_EDGE, middle.size / PIXELS_AN_EDGE
    crop = cv2.getRectSubPix(image, (round(side * scale),) * 2, (middle.x, middle.y))
    small = cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)
    rims = (
        Rim(middle.x + (x - side / 2) * scale, middle.y + (y - side / 2) * scale, radius * scale)
        for colour in cv2.split(cv2.GaussianBlur(small, (0, 0), 0.8))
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
        minRadius=round(SMALLEST_CUP * PIXELS_AN_EDGE),
        maxRadius=round(LARGEST_CUP * PIXELS_AN_EDGE),
    )
    return np.zeros((0, 3)) if circles is None else circles[0]

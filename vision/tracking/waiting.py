"""Knows an open hand or an upright cup that has waited for dice until it passes for the table."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.tracking.cover import BARE, SQUARE
from vision.tracking.palm import ALL_ROUND, NEAREST, WHOLLY_ROUND, meets, middle_of_dice, way_round
from vision.tracking.places import Place
from vision.tracking.thumbnails import AREA, Thumbnail

LONGEST_WAIT_S = 30.0  # what has a hand's shape for longer is a shadow, or a beam of light
LEAST_LEARNT = 7  # an area, in faces of a die
MOST_LEARNT = 0.6 * AREA
BROADEST = 6.5  # in edges from a palm's middle, with its thumb and its shadow


class Waiting:
    def __init__(self, first: Thumbnail) -> None:
        self._scale = first.scale
        self._overlaid: Image = np.zeros(first.image.shape[:2], bool)
        self._since_s = np.zeros(first.image.shape[:2])
        self._time_s = 0.0

    def watch(self, overlaid: Image, time_s: float) -> None:
        """`overlaid` is a mask of the things that have been learnt as part of the table."""
        np.putmask(self._since_s, ~self._overlaid, time_s)
        self._overlaid, self._time_s = overlaid, time_s

    def holds(self, dice: Sequence[Place], classes: Image) -> bool:
        """Whether such a thing runs round these dice, and has a cup's shape or a hand's."""
        x, y, edge = (each * self._scale for each in middle_of_dice(dice))
        if not LEAST_LEARNT * edge**2 < np.count_nonzero(self._overlaid) < MOST_LEARNT:
            return False
        # Of a hand that sways, only the middle is learnt.
        things = (self._overlaid | (classes > BARE)).view(np.uint8)
        if way_round(things, (x, y), edge) <= WHOLLY_ROUND:
            return False
        table = 1 - cv2.dilate(things, SQUARE, iterations=2)
        ends = meets(table, (x, y), NEAREST * edge, BROADEST * edge, edge / 2)
        if _is_all_round(self._overlaid, (x, y), edge) and _is_an_island(things, (x, y), edge):
            return True
        lately = self._overlaid & (self._since_s > self._time_s - LONGEST_WAIT_S)
        return _has_two_sides(ends) and _is_all_round(lately, (x, y), edge)


def _is_all_round(learnt: Image, middle: Point, edge: float) -> bool:
    return way_round(cv2.dilate(learnt.view(np.uint8), SQUARE), middle, edge) > ALL_ROUND


def _is_an_island(things: Image, middle: Point, edge: float) -> bool:
    """Whether the middle is solid, and little lies further off than a cup reaches."""
    solid = meets(things, middle, 0, 2 * edge, 1.7 * edge)
    beyond = meets(things, middle, 5 * edge, BROADEST * edge, edge)
    return bool(solid.mean() > WHOLLY_ROUND and 1 - beyond.mean() > 0.9)


def _has_two_sides(ends: Image) -> bool:
    """As a limb has, and the edge of a shadow has not. `ends` are the rays that meet the table."""
    across = ends & np.roll(ends, len(ends) // 2)
    return bool((across & np.roll(across, 1)).any())

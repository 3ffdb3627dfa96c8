"""Knows an open hand or an upright cup that has waited for dice until it passes for the table."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.tracking.backdrop import Backdrop
from vision.tracking.cover import BARE, SQUARE, reaching_in
from vision.tracking.grid import RING, Grid
from vision.tracking.overlays import Overlays
from vision.tracking.palm import ALL_ROUND, NEAREST, WHOLLY_ROUND, meets, middle_of_dice, way_round
from vision.tracking.places import apart
from vision.tracking.thumbnails import AREA, Thumbnail
from vision.tracking.tracks import Track

LONGEST_WAIT_S = 30.0  # what has a hand's shape for longer is a shadow, or a beam of light
LEAST_LEARNT = 7  # an area, in faces of a die
WIDEST_CUP, BROADEST = 5.0, 6.5  # in edges from the middle of a cup or a palm, with its shadow
NARROWEST_CUP, CORNER = 1.7, 0.85  # and of a cup, and of a die


class Waiting:
    def __init__(self, backdrop: Backdrop, overlays: Overlays, first: Thumbnail) -> None:
        self._backdrop, self._grid, self._scale = backdrop, Grid(first), first.scale
        self._overlays = overlays

    def holds(self, dice: Sequence[Track], classes: Image, gone: Image, time_s: float) -> bool:
        """Whether such a thing runs round these dice, and has a cup's shape or a hand's."""
        if self._fill_a_cup(dice, classes * (1 - gone)):
            return True
        middle = middle_of_dice(dice)
        x, y, edge = (each * self._scale for each in middle)
        learnt = self._backdrop.overlaid.view(np.uint8) & self._grid.discs([middle], 2 * BROADEST)
        if cv2.countNonZero(learnt) < LEAST_LEARNT * edge**2:
            return False
        # Of a hand that sways, only the middle is learnt.
        things = learnt | (classes > BARE).view(np.uint8)
        if way_round(things, (x, y), edge) <= WHOLLY_ROUND:
            return False
        # Dice roll onto a mat or into a pool of light, but not into a cup.
        if not any(die.came_freely for die in dice) and _is_an_island(things, (x, y), edge):
            return _is_all_round(learnt, (x, y), edge) and not self._backdrop.has_left(learnt)
        lately = self._overlays.learnt_since(time_s - LONGEST_WAIT_S)
        arm = learnt & reaching_in(things, AREA) & lately
        return _has_two_sides(things, (x, y), edge) and _is_all_round(arm, (x, y), edge)

    def _fill_a_cup(self, dice: Sequence[Track], classes: Image) -> bool:
        """One so narrow that little of it shows, whether or not it has been learnt."""
        if all(die.came_freely for die in dice):
            return False
        strange = (classes > BARE) | self._backdrop.overlaid
        things = cv2.morphologyEx(strange.view(np.uint8), cv2.MORPH_CLOSE, SQUARE)
        middle = middle_of_dice(dice)
        # The dice's own shadows may run all round each, but they do not fill a circle.
        radius = max(NARROWEST_CUP, *(apart(die, middle) + CORNER for die in dice))
        if self._grid.share(things, middle, RING * radius, 1) < 0.9:
            return False
        x, y, edge = (each * self._scale for each in middle)
        beyond = meets(things, (x, y), (WIDEST_CUP - 1) * edge, WIDEST_CUP * edge, edge / 2)
        return bool(beyond.mean() < 0.25)


def _is_all_round(learnt: Image, middle: Point, edge: float) -> bool:
    return way_round(cv2.dilate(learnt, SQUARE), middle, edge) > ALL_ROUND


def _is_an_island(things: Image, middle: Point, edge: float) -> bool:
    """Whether the middle is solid, and next to nothing lies further off than a cup reaches."""
    solid = meets(things, middle, 0, 2 * edge, 1.7 * edge)
    beyond = meets(things, middle, WIDEST_CUP * edge, BROADEST * edge, edge)
    return bool(solid.mean() > WHOLLY_ROUND and beyond.mean() < 0.1)


def _has_two_sides(things: Image, middle: Point, edge: float) -> bool:
    """As a limb has, and the edge of a shadow has not."""
    table = 1 - cv2.dilate(things, SQUARE, iterations=2)
    ends = meets(table, middle, NEAREST * edge, BROADEST * edge, edge / 2)
    across = ends & np.roll(ends, len(ends) // 2)
    return bool((across & np.roll(across, 1)).any())

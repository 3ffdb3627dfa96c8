"""Finds the fingers that hold a die out by their tips, where no palm lies under it."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import BARE, COVERED
from vision.tracking.grid import Grid
from vision.tracking.places import Place

BODY, FINGERTIP, KNUCKLES, WRIST = 1.1, 1.6, 3.5, 6.5  # in edges from a die's middle
STICK = 0.85  # in edges: a rake's is thinner than this, and a finger is not
LEAST_TIP, LEAST_FINGERS, LEAST_HAND = 0.15, 1.5, 12.0  # areas, in faces of a die


def reach(die: Place, dice: Sequence[Place], arms: Image, grid: Grid, faint: bool) -> bool:
    """Whether these classes hold fingers that run right up to the die.

    A hand of the cloth's hue is `faint`. More of it must show, since the dice's shadows are too.
    """
    arms = arms * (grid.discs(dice, BODY) ^ 1)
    if _run_up_to(die, arms == COVERED, grid, KNUCKLES, LEAST_FINGERS):
        return True
    return faint and _run_up_to(die, arms > BARE, grid, WRIST, LEAST_HAND)


def _run_up_to(die: Place, hands: Image, grid: Grid, within: float, least: float) -> bool:
    mask, face = hands.view(np.uint8), grid.area_of(die)
    if cv2.countNonZero(mask & grid.discs([die], FINGERTIP)) < LEAST_TIP * face:
        return False
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (math.ceil(STICK * face**0.5),) * 2)
    broad = cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc)
    return cv2.countNonZero(broad & grid.discs([die], within)) >= least * face

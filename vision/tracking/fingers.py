"""Finds the fingers that hold a die out by their tips, where no palm lies under it."""

import math
from collections.abc import Sequence

import cv2

from vision.reading import Image
from vision.tracking.grid import Grid
from vision.tracking.places import Place

BODY, FINGERTIP, KNUCKLES = 1.1, 1.6, 3.5  # in edges from a die's middle
STICK = 0.85  # in edges: a rake's is thinner than this, and a finger is not
LEAST_TIP, LEAST_FINGERS = 0.15, 1.5  # areas, in faces of a die


def reach(die: Place, dice: Sequence[Place], hands: Image, grid: Grid) -> bool:
    """Whether this mask holds fingers that run right up to the die."""
    clear = hands & (grid.discs(dice, BODY) == 0)
    face = grid.area_of(die)
    if cv2.countNonZero(clear & grid.discs([die], FINGERTIP)) < LEAST_TIP * face:
        return False
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (math.ceil(STICK * face**0.5),) * 2)
    broad = cv2.morphologyEx(clear, cv2.MORPH_OPEN, disc)
    return cv2.countNonZero(broad & grid.discs([die], KNUCKLES)) >= LEAST_FINGERS * face

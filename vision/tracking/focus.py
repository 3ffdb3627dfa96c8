"""Knows dice again that lay in an earlier frame, when the lens was out of focus."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import SQUARE, levels_of
from vision.tracking.places import Place

EDGE = 12  # pixels to a die's edge in the copies that are compared
BLURS = (0.1, 0.2, 0.35)  # in edges
LOOKALIKE = 0.9
STEEPEST, SHARPER = 0.02, 1.25  # that share of the slopes must have become so much steeper


def lay_blurred(dice: Sequence[Place], then: Image, now: Image) -> bool:
    if not all(_is_alike(die, then, now) for die in dice):
        return False
    # A wall or a bold pattern beside a die is alike in both, whether it lay there or not.
    scale = min(EDGE / dice[0].size, 1)
    earlier, later = (
        cv2.resize(each, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for each in (then, now)
    )
    return _has_sharpened(earlier, later)


def _crop(image: Image, die: Place, edges: int) -> Image:
    crop = cv2.getRectSubPix(image, (math.ceil(edges * die.size),) * 2, (die.x, die.y))
    return cv2.resize(crop, (edges * EDGE,) * 2, interpolation=cv2.INTER_AREA)


def _is_alike(die: Place, then: Image, now: Image) -> bool:
    """A lens shifts the picture a little as it focuses, so the die is sought half an edge round."""
    window, sharp = _crop(then, die, 3), _crop(now, die, 4)
    blurred = (cv2.GaussianBlur(sharp, (0, 0), by * EDGE)[EDGE:-EDGE, EDGE:-EDGE] for by in BLURS)
    scores = (cv2.matchTemplate(window, each, cv2.TM_CCOEFF_NORMED) for each in blurred)
    return any(each.max() >= LOOKALIKE for each in scores)


def _has_sharpened(earlier: Image, later: Image) -> bool:
    """Whether the steepest slopes of the one are steeper in the other."""
    before, after = (cv2.dilate(_slopes(each), SQUARE) for each in (earlier, later))
    steepest = before >= np.quantile(before, 1 - STEEPEST)
    return bool(np.median(after[steepest]) > SHARPER * np.median(before[steepest]))


def _slopes(picture: Image) -> Image:
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, SQUARE)
    slopes: Image = levels_of(steps.astype(np.float32)) / (picture.mean() + 1)
    return slopes

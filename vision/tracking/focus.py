"""Knows dice again that lay in an earlier frame, when the lens was out of focus."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.tracking.cover import SQUARE, levels_of
from vision.tracking.places import Place

EDGE = 12  # pixels to a die's edge in the copies that are compared
BLURS = (0.1, 0.2, 0.35)  # in edges
LOOKALIKE = 0.9
STEEPEST, SHARPER = 0.02, 1.25  # that share of the slopes must have become so much steeper


def lay_blurred(dice: Sequence[Place], then: Image, now: Image) -> bool:
    scale = EDGE / dice[0].size
    earlier, later = (
        cv2.resize(each, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        for each in (then, now)
    )
    # A wall or a bold pattern beside a die is alike in both, whether it lay there or not.
    places = ((die.x * scale, die.y * scale) for die in dice)
    return _has_sharpened(earlier, later) and all(_is_alike(earlier, later, at) for at in places)


def _is_alike(earlier: Image, later: Image, at: Point) -> bool:
    """A lens shifts the picture a little as it focuses, so the die is sought half an edge round."""
    window = cv2.getRectSubPix(earlier, (3 * EDGE, 3 * EDGE), at)
    sharp = cv2.getRectSubPix(later, (4 * EDGE, 4 * EDGE), at)
    dice = (cv2.GaussianBlur(sharp, (0, 0), by * EDGE)[EDGE:-EDGE, EDGE:-EDGE] for by in BLURS)
    scores = (cv2.matchTemplate(window, die, cv2.TM_CCOEFF_NORMED) for die in dice)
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

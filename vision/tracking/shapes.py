"""Finds what may be dice among the things on the table, without reading them."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.tracking.cover import COVERED, SPECK
from vision.tracking.places import LARGEST_CUP, SMALLEST_CUP, Blob

LEAST_FILL = 0.6  # a face that is all in shade has two thirds


def squares_in(mask: Image) -> Iterator[Blob]:
    """Things whose outline is a die's, of any size. Lengths are in the mask's pixels."""
    things = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, SPECK)
    for outline in cv2.findContours(things, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), sides, _ = cv2.minAreaRect(outline)
        short, long = sorted(side + 1 for side in sides)
        solid = cv2.contourArea(outline) > 0.6 * (short - 1) * (long - 1)
        if solid and 3 <= short < min(things.shape) / 3 and long < 2.4 * short:
            yield Blob(x, y, 0.85 * short)


def lumps_in(classes: Image, edge: float, most: int) -> Iterator[Point]:
    """Where a face of this size is best filled, though a pattern may break up its outline."""
    side = int(edge) | 1
    fill = cv2.blur(classes * np.float32(1 / COVERED), (side, side))
    for _ in range(most):
        _, best, _, (x, y) = cv2.minMaxLoc(fill)
        if best < LEAST_FILL:
            return
        yield x + 0.5, y + 0.5
        cv2.circle(fill, (x, y), round(1.3 * edge), (0,), -1)


def with_cups_filled(mask: Image, edge: float) -> Image:
    """Of a cup that has the cloth's own colour, only the rim shows. `edge` is a die's."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    filled = mask.copy()
    for outline in outlines:
        _, radius = cv2.minEnclosingCircle(outline)
        is_round = cv2.contourArea(outline) > 0.7 * math.pi * radius**2
        if is_round and SMALLEST_CUP * edge < radius < LARGEST_CUP * edge:
            cv2.drawContours(filled, [outline], 0, (1,), cv2.FILLED)
    return filled

"""Finds a die's face and surroundings among a thumbnail's pixels."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.places import Place, apart
from vision.tracking.thumbnails import Thumbnail

# Offsets from a die's middle, in edges.
_HEADINGS = np.linspace(0, math.tau, 16, endpoint=False)
RING = np.stack([np.cos(_HEADINGS), np.sin(_HEADINGS)], axis=1)
MIDDLE = np.zeros((1, 2))
FACE = np.concatenate([RING[::2] * 0.33, MIDDLE])
RIM = RING * 0.55
LONGEST_SHADOW = 3.0
SHADED_DIE = 5  # the area of a die with its shadow, in faces
_BETWEEN = np.linspace(0.3, 0.7, 5)[:, None]


def ring_round(die: Place, dice: Sequence[Place], reach: float) -> Image:
    """Offsets from a die, but for those that fall on other dice."""
    ring: Image = RING * reach
    for other in dice:
        if 0.3 < apart(die, other) < reach + 1.1:
            ring = ring[np.linalg.norm(ring - _offset(die, other), axis=1) > 0.95]
    return ring


def between(die: Place, other: Place) -> Image:
    offsets: Image = _BETWEEN * _offset(die, other)
    return offsets


def _offset(die: Place, other: Place) -> Image:
    return np.array([(other.x - die.x) / die.size, (other.y - die.y) / die.size])


def share_of(classes: Image, least: int) -> float:
    return int(np.count_nonzero(classes >= least)) / max(len(classes), 1)


class Grid:
    def __init__(self, view: Thumbnail) -> None:
        self._height, self._width = view.image.shape[:2]
        self._scale = view.scale

    def area_of(self, die: Place) -> float:
        """Of its face, in pixels."""
        return (die.size * self._scale) ** 2

    def discs(self, dice: Sequence[Place], radius: float) -> Image:
        mask = np.zeros((self._height, self._width), np.uint8)
        for die in dice:
            centre = (int(die.x * self._scale), int(die.y * self._scale))
            cv2.circle(mask, centre, math.ceil(radius * die.size * self._scale), (1,), -1)
        return mask

    def pixels(self, die: Place, offsets: Image) -> tuple[Image, Image]:
        x, y = np.maximum(((offsets * die.size + (die.x, die.y)) * self._scale).astype(int), 0).T
        return np.minimum(y, self._height - 1), np.minimum(x, self._width - 1)

    def share(self, classes: Image, die: Place, offsets: Image, least: int) -> float:
        return share_of(classes[self.pixels(die, offsets)], least)

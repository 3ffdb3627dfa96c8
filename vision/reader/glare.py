"""Darkens what is nearly as pale as a face's pips, as a lamp's reflection or a speckle is."""

import math

import cv2
import numpy as np

from vision.reader import nets, pips
from vision.reader.classifier import PLAIN, Look
from vision.reader.locator import Spot
from vision.reader.pyramid import Pyramid
from vision.reading import Image

BODY_TO_PIP = 0.3  # in brightness, once darkened
LEAST_POWER, MOST_POWER = 1.5, 6.0
DIE = 2 * nets.CROP_DIE  # pixels, in the copy
SIDE = round(3 * DIE)
_INNER = (slice(5, -5),) * 2
_LEVELS = np.arange(256)


def deepened(pyramid: Pyramid, look: Look, face: Image) -> tuple[Pyramid, Spot] | None:
    """A darkened copy of the die, and its place there. None if pale pips are not in need of it."""
    smooth = cv2.GaussianBlur(face, (0, 0), 0.4 * pips.PIP_RADIUS)
    grey = cv2.cvtColor(smooth, cv2.COLOR_BGR2GRAY).astype(np.float32) + 1
    spots = (grey - cv2.GaussianBlur(grey, (0, 0), 1.1 * pips.PIP_RADIUS))[_INNER]
    ratio = min(float(np.median(grey[_INNER]) / grey[_INNER].max()), 0.99)
    power = min(math.log(BODY_TO_PIP, ratio), MOST_POWER)
    if spots.max() < -spots.min() or power < LEAST_POWER:
        return None
    palest = max(int(smooth.max()), 1)
    tones = np.minimum(palest * (_LEVELS / palest) ** power, 255).astype(np.uint8)
    copy = pyramid.patch(look.x, look.y, PLAIN * (look.size / DIE), SIDE, cv2.BORDER_REPLICATE)
    middle = (SIDE - 1) / 2
    return Pyramid(cv2.LUT(copy, tones)), Spot(middle, middle, DIE, look.score)

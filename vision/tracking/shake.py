"""Keeps a patterned cloth from seeming covered all over when the camera shakes."""

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import SQUARE

PATTERN = 30  # levels of 255 between neighbouring pixels
FEWEST_SAMPLES = 20
STEADY, SHAKEN = 0.05, 0.2  # how far most such pixels are out, as a share of that step


def allow_for_shake(bare: Image, now: Image) -> Image:
    """The bare table, each pixel as near to `now` as a shake could bring it.

    A steady camera gets no allowance, so that it still sees a die of the pattern's own colours.
    Nor does a place that has lost its pattern, as it does under a hand.
    """
    steps = cv2.morphologyEx(bare, cv2.MORPH_GRADIENT, SQUARE)
    step, error = steps[::5, ::5, 1], np.abs(now[::5, ::5, 1] - bare[::5, ::5, 1])
    shares = np.sort(error[step > PATTERN] / step[step > PATTERN])
    if len(shares) < FEWEST_SAMPLES or (usual := float(shares[len(shares) // 2])) < STEADY:
        return bare
    play = cv2.min(steps, cv2.morphologyEx(now, cv2.MORPH_GRADIENT, SQUARE))
    play = play * np.float32(min(usual / SHAKEN, 1))
    return cv2.min(cv2.max(now, bare - play), bare + play)

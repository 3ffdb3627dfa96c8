"""Finds a thing of a patterned cloth's own colours, by the pattern that it hides."""

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import BARE, COVERED, SQUARE, levels_of, middle_of

WINDOW = (5, 5)  # pixels: under half a die
BOLD = 8.0  # levels of 255, of a pixel from its neighbours' mean
LEAST_BOLD = 0.4  # of the picture: more than a tray's walls, which a shake is enough to shift
LEAST_LEFT = 0.3  # of the pattern, against what a shadow of that depth would leave
MOST_HIDDEN = 0.5  # if more of the pattern seems hidden, the camera has moved


def bold_in(picture: Image) -> Image:
    """Where it has a bold pattern."""
    return _power(detail_of(levels_of(picture))) > BOLD**2


def is_patterned(table: Image) -> bool:
    return bool(bold_in(middle_of(table)).mean() >= LEAST_BOLD)


def cover_what_hides_the_pattern(classes: Image, now: Image, bare: Image) -> None:
    """Raise the classes where a bold pattern no longer shows. A shadow only dims it."""
    known = levels_of(bare)
    pattern = detail_of(known)
    power = _power(pattern)
    bold = power > BOLD**2
    if np.count_nonzero(bold) < LEAST_BOLD * bold.size:
        return
    seen = levels_of(now)
    left = cv2.blur(pattern * detail_of(seen), WINDOW) * cv2.blur(known, WINDOW)
    hidden = bold & (left < LEAST_LEFT * power * cv2.blur(seen, WINDOW))
    if np.count_nonzero(hidden) < MOST_HIDDEN * np.count_nonzero(bold):
        differs = cv2.morphologyEx(classes, cv2.MORPH_CLOSE, SQUARE) > BARE
        classes[hidden & differs] = COVERED


def _power(detail: Image) -> Image:
    return cv2.blur(detail * detail, WINDOW)


def detail_of(grey: Image) -> Image:
    detail: Image = grey - cv2.blur(grey, WINDOW)
    return detail

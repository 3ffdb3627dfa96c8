"""Tells a hand from its ghost: the table that shows once a hand in the first picture has left."""

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import SQUARE, levels_of, middle_of
from vision.tracking.pattern import bold_in
from vision.tracking.thumbnails import AREA

LEAST_GHOST = AREA / 30
ACROSS = (9, 9)  # pixels, over which the colours within and without an outline are averaged
# How many times plainer its outline was than it is. A pattern blurs that, but is a sign in itself.
PLAINER, PLAINER_ON_A_PATTERN = 2.5, 0.8
# The share of a place that is bold: at most on an empty hand, and how much more on the cloth.
SMOOTH, BOLDER = 0.45, 0.25


def is_a_ghost(differs: Image, now: Image, bare: Image) -> bool:
    """Whether the pixels that differ are those of a thing that is in `bare`, and not in `now`."""
    within = cv2.morphologyEx(differs.view(np.uint8), cv2.MORPH_CLOSE, SQUARE)
    core = cv2.erode(within, SQUARE, iterations=2) > 0
    if np.count_nonzero(middle_of(core)) < LEAST_GHOST:
        return False
    was_bold, is_bold = (float(bold_in(picture)[core].mean()) for picture in (bare, now))
    bolder = is_bold - was_bold > BOLDER
    # Blotches that a palm of the cloth's colour hides would seem, by their outlines, to have left.
    if was_bold > SMOOTH and not bolder:
        return False
    plainer = PLAINER_ON_A_PATTERN if bolder else PLAINER
    return step_across(bare, within) > plainer * step_across(now, within)


def step_across(picture: Image, within: Image) -> float:
    """How much the colour changes across the outline of a mask, summed along it."""
    sides = (within.astype(np.float32), 1 - within.astype(np.float32))
    inner, outer = (
        cv2.blur(picture * side[..., None], ACROSS) / (cv2.blur(side, ACROSS)[..., None] + 1e-6)
        for side in sides
    )
    return float(levels_of(inner - outer)[within > cv2.erode(within, SQUARE)].sum())

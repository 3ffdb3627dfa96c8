"""Tells a thing from its ghost: the table that shows once a thing in the first picture has left."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import LEAST_VEIL, SQUARE, levels_of, middle_of
from vision.tracking.light import alike_in
from vision.tracking.pattern import bold_in
from vision.tracking.thumbnails import AREA

LEAST_GHOST = AREA / 30
ACROSS = (9, 9)  # pixels, over which the colours within and without an outline are averaged
# How many times plainer its outline was than it is. A pattern blurs that, but is a sign in itself.
PLAINER, PLAINER_ON_A_PATTERN = 2.5, 0.8
# The share of a place that is bold: at most on an empty hand, and how much more on the cloth.
SMOOTH, BOLDER = 0.45, 0.25
MOST_OF_AN_OUTLINE = 0.6  # the rest of a cup's may lie along the tray's wall
STILL_BARE = 0.3  # the share of a ghost that dice and their shadows leave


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


class LoneGhosts:
    """Of a cup or a box, however late it left. The table lies all round them, so no arm does."""

    def __init__(self, first: Image) -> None:
        self.showed_in = first  # the picture in which the last one was first seen
        self.mask = np.zeros(first.shape[:2], bool)  # at the latest look
        self._seen = self.mask  # at any, since dice on its rim spoil a ghost's outline

    def watch(self, differs: Image, overlaid: Image, now: Image, bare: Image) -> None:
        self.mask, self._seen = np.zeros_like(differs), self._seen & differs
        for box, island in _islands_in(differs):
            known = self._seen[box][island].mean() > 0.5
            # Another cup may have been stood in its place.
            if known and alike_in(self.showed_in, now)[box][island].mean() > STILL_BARE:
                self.mask[box] |= island
            elif _is_lone_ghost(island, overlaid[box], now[box], bare[box]):
                self.showed_in = self.showed_in if known else now
                self.mask[box] |= island
                self._seen[box] |= island


def _is_lone_ghost(island: Image, overlaid: Image, now: Image, bare: Image) -> bool:
    within = island.view(np.uint8)
    if cv2.countNonZero(cv2.erode(within, SQUARE, iterations=4)) < LEAST_GHOST / 2:
        return False  # it is dice and their shadows, or a wall that shakes
    # Where only part of a thing has been learnt, the edge of that part seems to have left.
    if overlaid[cv2.dilate(within, SQUARE, iterations=2) > within].mean() > 0.2:
        return False
    was, still = (_steps_across(picture, within) for picture in (bare, now))
    return bool(np.mean(was > np.maximum(PLAINER * still, LEAST_VEIL)) > MOST_OF_AN_OUTLINE)


def _islands_in(differs: Image) -> Iterator[tuple[tuple[slice, slice], Image]]:
    """For each large patch that is clear of the picture's edge, a box round it and a mask."""
    if np.count_nonzero(differs) < LEAST_GHOST:
        return
    whole = cv2.morphologyEx(differs.view(np.uint8), cv2.MORPH_CLOSE, SQUARE)
    broad = cv2.morphologyEx(whole, cv2.MORPH_OPEN, SQUARE)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(broad)
    (rows, columns), room = differs.shape, ACROSS[0]
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= LEAST_GHOST) + 1:
        left, top, width, height, _ = stats[label]
        right, bottom = left + width, top + height
        if min(left, top, columns - right, rows - bottom) > 0:
            box = np.s_[max(top - room, 0) : bottom + room, max(left - room, 0) : right + room]
            yield box, labels[box] == label


def step_across(picture: Image, within: Image) -> float:
    """How much the colour changes across the outline of a mask, summed along it."""
    return float(_steps_across(picture, within).sum())


def _steps_across(picture: Image, within: Image) -> Image:
    sides = (within.astype(np.float32), 1 - within.astype(np.float32))
    inner, outer = (
        cv2.blur(picture * side[..., None], ACROSS) / (cv2.blur(side, ACROSS)[..., None] + 1e-6)
        for side in sides
    )
    steps: Image = levels_of(inner - outer)[within > cv2.erode(within, SQUARE)]
    return steps

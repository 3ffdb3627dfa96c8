"""Finds a palm by its outline, which shows even on a table of its own colour, and in any light."""

import cv2
import numpy as np

from vision.reading import Image, Point

RAYS = 32
NEAREST, FARTHEST = 1.5, 4.0  # in edges from the dice's middle: where a hand's outline runs
ALL_ROUND = 0.6  # of the rays; a hand that is merely beside the dice meets fewer
FINGER = 3.0  # its length, in edges
LEAST_BREADTH = 2  # in pixels
AROUND = (9, 9)  # pixels, from whose mean an edge stands out
LEAST_EDGE, LEAST_CONTRAST = 0.3, 0.01  # levels of 255, and a share of that mean besides
_GREY = np.full((1, 3), 1 / 3)


def new_edges(now: Image, bare: Image) -> Image:
    """A mask of the edges that the bare table does not have. A soft shadow makes none."""
    seen, known = (cv2.transform(np.asarray(each, np.float32), _GREY) + 1 for each in (now, bare))
    around = cv2.blur(seen, AROUND)
    relit = known * around / cv2.blur(known, AROUND)
    edges = cv2.blur(cv2.min(cv2.absdiff(seen, around), cv2.absdiff(seen, relit)), (3, 3))
    noise = 2.5 * float(np.median(edges[::4, ::4]))
    return (edges > np.maximum(LEAST_EDGE + LEAST_CONTRAST * around, noise)).view(np.uint8)


def runs_all_round(marks: Image, middle: Point, edge: float) -> bool:
    """Whether rays from `middle` meet this mask in most directions. Lengths are in its pixels."""
    # A pattern that shifts under a swaying camera leaves marks all round too, but short ones.
    return _met(marks, middle, edge) and _met(_longer_than(FINGER * edge, marks), middle, edge)


def _met(marks: Image, middle: Point, edge: float) -> bool:
    reach = FARTHEST * edge
    rays = cv2.warpPolar(marks, (max(int(reach), 1), RAYS), middle, reach, cv2.WARP_FILL_OUTLIERS)
    met = np.count_nonzero(rays[:, int(NEAREST * edge) :], axis=1) >= LEAST_BREADTH
    return bool(met.mean() > ALL_ROUND)


def _longer_than(length: float, marks: Image) -> Image:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
    long = np.hypot(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]) > length
    kept: Image = marks * np.take(long, np.asarray(labels, np.intp))
    return kept

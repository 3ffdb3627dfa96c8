"""Finds a palm of the table's own colour, of which only a faint outline shows."""

import cv2
import numpy as np

from vision.reading import Image, Point

RAYS = 32
NEAREST, FARTHEST = 1.5, 4.0  # in edges from the dice's middle: where a hand's outline runs
ALL_ROUND = 0.5  # of the rays; a hand that is merely beside the dice meets fewer
FINGER = 3.0  # its length, in edges
LEAST_BREADTH = 2  # in pixels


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

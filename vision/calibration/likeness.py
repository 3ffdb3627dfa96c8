"""Compares a thumbnail with the empty tray's by their edges, which the light hardly changes."""

import cv2
import numpy as np

from vision.calibration.stored import Calibration
from vision.reading import Image

LEAST_EDGES = 150  # pixels of a thumbnail; a featureless view can tell nothing
EDGE_SLOPE = 40
WALL = 2  # the width of the band along the floor's outline that holds the wall's foot
SHIFTED, LEAST_SHIFT = 0.35, 1.5  # in edges, and in a thumbnail's pixels if that is more
REACH = 30  # the longest shift that is searched for, in a thumbnail's pixels
# The turns, in degrees, and the zooms that are tried with each shift.
POSES = [(turn, 1.0) for turn in range(-12, 13, 2)]
POSES += [(0, 1.04**step) for step in (-3, -2, -1, 1, 2, 3)]


def _slopes(grey: Image) -> Image:
    """Each pixel's gradient, as a complex number."""
    slopes: Image = cv2.Sobel(grey, cv2.CV_32F, 1, 0) + 1j * cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    return slopes


def _evened(slopes: Image) -> Image:
    """As two planes, in which a bright hand's edge counts for little more than a faint wall's."""
    evened = slopes / (np.abs(slopes) + EDGE_SLOPE)
    return np.dstack((evened.real, evened.imag))


def _warped(grey: Image, move: Image) -> Image:
    return cv2.warpAffine(grey, move, grey.shape[::-1], borderMode=cv2.BORDER_REPLICATE)


class TrayEdges:
    def __init__(self, calibration: Calibration) -> None:
        self._empty = calibration.empty
        self._slopes = _slopes(self._empty)
        scale = self._empty.shape[1] / calibration.frame_size[0]
        self._most_shift = max(SHIFTED * calibration.die_size * scale, LEAST_SHIFT)
        # The tray may be pushed along a table whose own pattern stays put.
        self._watched = np.zeros_like(self._empty)
        if calibration.tray:
            outline = [np.rint(np.array(calibration.tray) * scale).astype(np.int32)]
            cv2.fillPoly(self._watched, outline, (1,))
            cv2.polylines(self._watched, outline, True, (1,), WALL)
        edges = np.abs(self._slopes) > EDGE_SLOPE
        if np.count_nonzero(edges * self._watched) < LEAST_EDGES:
            self._watched[:] = 1
        self._edges = edges & (self._watched > 0)
        self._places = np.argwhere(self._edges)[:, ::-1]
        left, top, width, height = cv2.boundingRect(self._watched)
        self._middle = (left + width / 2, top + height / 2)
        self._poses = [self._posed(turn, zoom) for turn, zoom in POSES]

    def can_judge(self, grey: Image) -> bool:
        """Not while the light is off, or the lens is covered."""
        showing = int(np.count_nonzero(np.abs(_slopes(grey)) > EDGE_SLOPE / 4))
        return grey.shape == self._empty.shape and min(showing, len(self._places)) >= LEAST_EDGES

    def likeness(self, grey: Image, move: Image | None = None) -> float:
        """The share of the edges that lie as they did, once that move is undone."""
        if move is not None:
            grey = _warped(grey, cv2.invertAffineTransform(move))
        slopes = _slopes(grey)[self._edges]
        turns = np.angle(slopes * self._slopes[self._edges].conj())
        return float(np.mean((np.abs(turns) < 0.5) & (slopes != 0)))

    def best_move(self, grey: Image) -> Image:
        """The shift, with a turn or a zoom, that best brings the edges to where they now are."""
        now = np.pad(_evened(_slopes(grey)), ((REACH, REACH), (REACH, REACH), (0, 0)))
        found = []
        for pose, edges in self._poses:
            _, score, _, at = cv2.minMaxLoc(cv2.matchTemplate(now, edges, cv2.TM_CCORR))
            found.append((score, pose + np.outer(np.subtract(at, REACH), (0, 0, 1))))
        best: Image = max(found, key=lambda each: each[0])[1]
        return best

    def is_far(self, move: Image) -> bool:
        """Whether it takes any part of the tray far enough to spoil the outline."""
        steps = self._places @ move[:, :2].T + move[:, 2] - self._places
        return bool(np.hypot(*steps.T).max() > self._most_shift)

    def _posed(self, turn: float, zoom: float) -> tuple[Image, Image]:
        pose = cv2.getRotationMatrix2D(self._middle, turn, zoom)
        edges = _evened(_slopes(_warped(self._empty, pose)) * _warped(self._watched, pose))
        return pose, edges / (np.linalg.norm(edges) + 1)

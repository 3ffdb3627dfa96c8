"""Notices when the camera no longer sees the tray where it was at calibration."""

import math

import cv2
import numpy as np

from vision.calibration.stored import Calibration
from vision.reading import Image
from vision.sources.base import Frame
from vision.tracking.thumbnails import Thumbnail

CHECK_EVERY_S = 1.0
SHIFTED = 0.35  # in edges
CHECKS_SHIFTED, CHECKS_UNLIKE = 3, 15  # someone leaning over the tray also makes it unlike
LEAST_EDGES = 150  # pixels of a thumbnail; a featureless view can tell nothing
EDGE_SLOPE = 40


def grey_thumbnail(image: Image) -> Image:
    return cv2.cvtColor(Thumbnail.of(image).image, cv2.COLOR_BGR2GRAY)


def _slopes(grey: Image) -> Image:
    """Each pixel's gradient, as a complex number."""
    slopes: Image = cv2.Sobel(grey, cv2.CV_32F, 1, 0) + 1j * cv2.Sobel(grey, cv2.CV_32F, 0, 1)
    return slopes


class KnockWatch:
    def __init__(self, calibration: Calibration) -> None:
        self.moved = False
        self._slopes = _slopes(calibration.empty)
        self._edges = np.abs(self._slopes) > EDGE_SLOPE
        scale = calibration.empty.shape[1] / calibration.frame_size[0]
        self._most_shift = max(SHIFTED * calibration.die_size * scale, 1.5)
        self._checked_s = -math.inf
        self._shifted = self._unlike = 0

    def see(self, frame: Frame) -> None:
        if abs(frame.time_s - self._checked_s) < CHECK_EVERY_S:
            return
        self._checked_s = frame.time_s
        slopes = _slopes(grey_thumbnail(frame.image))
        if slopes.shape != self._slopes.shape or np.count_nonzero(self._edges) < LEAST_EDGES:
            return
        if np.count_nonzero(np.abs(slopes) > EDGE_SLOPE / 4) < LEAST_EDGES:
            return  # the light is off, or the lens is covered
        shift, strength = cv2.phaseCorrelate(np.abs(self._slopes), np.abs(slopes))
        turns = np.angle(slopes[self._edges] * self._slopes[self._edges].conj())
        alike = np.mean((np.abs(turns) < 0.5) & (slopes[self._edges] != 0))
        shifted = strength > 0.15 and math.hypot(*shift) > self._most_shift
        self._shifted = self._shifted + 1 if shifted else 0
        self._unlike = self._unlike + 1 if alike < 0.35 else 0
        if self._shifted >= CHECKS_SHIFTED or self._unlike >= CHECKS_UNLIKE:
            self.moved = True
        elif alike > 0.6 and not shifted:
            self.moved = False

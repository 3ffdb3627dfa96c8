"""A picture at every size that the reader needs, each halving done once."""

import math

import cv2
import numpy as np

from vision.reader.nets import BEYOND
from vision.reading import Image


class Pyramid:
    def __init__(self, image: Image) -> None:
        self.height, self.width = image.shape[:2]
        self._levels = [image]

    def _level(self, shrink: float) -> tuple[Image, int]:
        """The smallest halving that is no more than `shrink` times smaller, and its factor."""
        wanted = max(math.floor(math.log2(shrink)), 0)
        while len(self._levels) <= wanted and min(self._levels[-1].shape[:2]) >= 2:
            last = self._levels[-1]
            height, width = last.shape[0] // 2, last.shape[1] // 2
            self._levels.append(cv2.resize(last[: 2 * height, : 2 * width], (width, height)))
        level = min(wanted, len(self._levels) - 1)
        return self._levels[level], 2**level

    def shrunk(self, shrink: float) -> tuple[Image, float, float]:
        """The whole picture about `shrink` times smaller, with the true factors for x and y."""
        image, factor = self._level(shrink)
        height, width = image.shape[:2]
        wide, high = (max(round(side * factor / shrink), 1) for side in (width, height))
        return cv2.resize(image, (wide, high)), factor * width / wide, factor * height / high

    def patch(
        self, x: float, y: float, step: Image, side: int, border: int = cv2.BORDER_CONSTANT
    ) -> Image:
        """A square about (x, y). `step` takes a move in the square to a move in the picture."""
        (a, b), (c, d) = step.tolist()
        image, factor = self._level(1.2 * math.sqrt(abs(a * d - b * c)))
        middle = (side - 1) / 2
        left, top = x + 0.5 - factor / 2 - (a + b) * middle, y + 0.5 - factor / 2 - (c + d) * middle
        warp = np.array([(a, b, left), (c, d, top)]) / factor
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(image, warp, (side, side), None, flags, border, BEYOND)

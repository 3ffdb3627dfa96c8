"""Finds where dice may lie. It errs towards too many: the classifier turns the rest away."""

import math
from collections import deque
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.reader import nets
from vision.reader.pyramid import Pyramid

LEAST_SCORE = 0.33
LEAST_AT_EDGE = 0.2  # where part of a die may be out of the picture
KEPT_FOR = 40  # searches. A net that is laid out holds megabytes.
ALWAYS_KEPT = 2  # a tracker's usual zoom, and the other that it tries now and then
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def logit(chance: float) -> float:
    return math.log((chance + 1e-9) / (1 - chance + 1e-9))


class Spot(NamedTuple):
    """A place that may hold a top face, in the picture's pixels."""

    x: float
    y: float
    size: float
    score: float


class Locator:
    def __init__(self, models: Path = nets.MODELS) -> None:
        self._model = np.fromfile(models / "locator.onnx", np.uint8)
        self._nets: dict[tuple[int, ...], cv2.dnn.Net] = {}
        self._recent: deque[tuple[int, ...]] = deque(maxlen=KEPT_FOR)

    def _net_for(self, shape: tuple[int, ...]) -> "cv2.dnn.Net":
        """OpenCV lays a net out afresh whenever its input changes shape, so keep one a shape."""
        self._recent.append(shape)
        net = self._nets.pop(shape, None) or cv2.dnn.readNetFromONNX(self._model)
        self._nets[shape] = net  # so they stand in the order of their last use
        for old in list(self._nets)[:-ALWAYS_KEPT]:
            if old not in self._recent:
                del self._nets[old]
        return net

    def find(self, pyramid: Pyramid, die_size: float, least: float = LEAST_SCORE) -> list[Spot]:
        """Spots for dice from about 0.7 to 1.5 times `die_size`."""
        small, x_scale, y_scale = pyramid.shrunk(die_size / nets.LOCATOR_SIZE)
        bottom, right = (-side % nets.LOCATOR_STRIDE for side in small.shape[:2])
        picture = cv2.copyMakeBorder(
            small, 0, bottom, 0, right, cv2.BORDER_CONSTANT, value=nets.BEYOND
        )
        net = self._net_for(picture.shape)
        net.setInput(nets.as_planes(nets.locator_input(picture)))
        squares = net.forward()[0]
        rows, columns = squares.shape[1:]
        cells = squares.reshape(4, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2)
        logits, dx, dy, log_size = cells.reshape(4, 2 * rows, 2 * columns)
        needed = np.full_like(logits, logit(min(least, LEAST_AT_EDGE)))
        height, width = (side // nets.CELL for side in small.shape[:2])
        needed[1 : height - 1, 1 : width - 1] = logit(least)
        peaks = (logits > needed) & (logits >= cv2.dilate(logits, _NEIGHBOURS))
        return [
            Spot(
                float((column + 0.5 + dx[row, column]) * nets.CELL * x_scale - 0.5),
                float((row + 0.5 + dy[row, column]) * nets.CELL * y_scale - 0.5),
                die_size * math.exp(log_size[row, column]),
                1 / (1 + math.exp(-logits[row, column])),
            )
            for row, column in np.argwhere(peaks)
        ]

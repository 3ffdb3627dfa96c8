"""Reads one top face, magnified.

It judges nothing else, and learnt on dice that are clear, worn, marked or shining, so it knows a
pip from its likenesses better than the other nets do.
"""

from pathlib import Path

import cv2
import numpy as np

from vision.reader import nets
from vision.reader.classifier import Look, faces_from
from vision.reader.pyramid import Pyramid
from vision.reading import Image


class Loupe:
    def __init__(self, models: Path = nets.MODELS) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(nets.path_of("loupe", models), np.uint8))

    def faces(self, pyramid: Pyramid, look: Look) -> Image:
        """The chance of each face, from 1 to 6."""
        crop = pyramid.patch(look.x, look.y, look.axes * (2 / nets.CLOSE_UP_DIE), nets.CLOSE_UP)
        self._net.setInput(nets.as_planes(nets.loupe_input(crop)))
        return faces_from(self._net.forward()[0].tolist())

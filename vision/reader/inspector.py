"""Looks again at a face that the classifier has placed, with that face squared up.

Pips, sides and a die beneath then always lie in the same part of the crop, so a small net can
judge them better than the classifier could.
"""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.reader import nets
from vision.reader.classifier import Look, chances_from, pooled
from vision.reader.locator import logit
from vision.reader.pyramid import Pyramid

SAY = 0.6  # the inspector's share in an opinion, against the classifier's
# On real photos it sees a die beneath better than the classifier, and a cover or an edge worse.
SAY_ON_FLAGS = {"cocked": SAY, "stacked": 0.8, "covered": 0.0, "cut_off": 0.0}
_SAYS = np.array([SAY_ON_FLAGS[name] for name in nets.FLAG_NAMES])


class Inspector:
    def __init__(self, models: Path = nets.MODELS) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(models / "inspector.onnx", np.uint8))

    def inspect(self, pyramid: Pyramid, look: Look) -> Look:
        """The same face in the same place, with this net's opinion of it."""
        axes = nets.squaring(look.axes, look.lean)
        crop = pyramid.patch(look.x, look.y, axes * (2 / nets.CROP_DIE), nets.CROP)
        self._net.setInput(nets.as_planes(nets.inspector_input(crop)))
        outputs = self._net.forward()[0].tolist()
        presence, faces, flags = chances_from(outputs)
        lean = axes @ outputs[nets.FACE_LEAN] * (2 / look.size)
        return replace(look, lean=lean, presence=presence, faces=faces, flags=flags)


def blend(look: Look, inspection: Look) -> Look:
    def between(one: Any, other: Any) -> Any:
        return one + SAY * (other - one)

    return replace(
        look,
        lean=between(look.lean, inspection.lean),
        presence=1 / (1 + math.exp(-between(logit(look.presence), logit(inspection.presence)))),
        faces=pooled(look.faces, inspection.faces, SAY),
        flags=look.flags + _SAYS * (inspection.flags - look.flags),
        inspection=inspection,
    )

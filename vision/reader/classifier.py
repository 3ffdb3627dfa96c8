"""Looks closely at one spot: is it a die, which face is up, and how does it lie?"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.reader import nets
from vision.reader.locator import Spot
from vision.reader.pyramid import Pyramid
from vision.reading import Image


def _view(angle: float, zoom: float, mirror: int) -> Image:
    cos, sin = zoom * math.cos(angle), zoom * math.sin(angle)
    return np.array([(cos * mirror, -sin), (sin * mirror, cos)])


PLAIN = np.eye(2)
# None is turned far, since at a slant "up the picture" helps to tell the top face from a side.
OTHER_VIEWS = (_view(0, 1, -1), _view(0.2, 0.93, 1), _view(-0.2, 1.08, -1))


@dataclass(frozen=True, eq=False)
class Look:
    """The net's opinion of one top face, in the picture's pixels."""

    x: float
    y: float
    size: float
    axes: Image  # columns: from the face's centre to two of its edges
    lean: Image
    score: float  # the locator's
    presence: float
    faces: Image  # the chance of each, from 1 to 6
    flags: Image  # the chance of each of nets.FLAG_NAMES
    inspection: "Look | None" = None  # the inspector's opinion, where it has had a say

    @cached_property
    def face(self) -> int:
        return int(self.faces.argmax()) + 1

    @cached_property
    def chance(self) -> float:
        """That `face` is the one that is up."""
        return float(self.faces[self.face - 1])

    @property
    def steepness(self) -> float:
        """How wide its sides look against its top. At 1 it is seen from 45 degrees."""
        return math.hypot(*nets.along(self.axes, self.lean)) * self.size / 2

    def flag(self, name: str) -> float:
        return float(self.flags[nets.FLAG_NAMES.index(name)])


class Classifier:
    def __init__(self, models: Path = nets.MODELS) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(models / "classifier.onnx", np.uint8))

    def look(self, pyramid: Pyramid, spot: Spot | Look, view: Image = PLAIN) -> Look:
        crop = pyramid.patch(spot.x, spot.y, view * (spot.size / nets.CROP_DIE), nets.CROP)
        self._net.setInput(nets.as_planes(nets.classifier_input(crop)))
        # On so few numbers, plain Python is quicker than numpy.
        outputs = self._net.forward()[0].tolist()

        zoom = math.hypot(view[0, 0], view[1, 0])
        xx, yy, xy = outputs[nets.SQUASH]
        angle = math.atan2(*outputs[nets.TURN][::-1]) / 4
        cos, sin = math.cos(angle), math.sin(angle)
        in_crop = [
            outputs[nets.CENTRE],
            outputs[nets.LEAN],
            ((1 + xx) * cos + xy * sin, xy * cos + (1 + yy) * sin),
            (xy * cos - (1 + xx) * sin, (1 + yy) * cos - xy * sin),
        ]
        half = spot.size / 2
        lengths = np.array(in_crop) @ view.T
        dx, dy = lengths[0].tolist()
        presence, faces, flags = chances_from(outputs)
        return Look(
            x=spot.x + dx * half,
            y=spot.y + dy * half,
            size=spot.size * zoom * math.exp(outputs[nets.LOG_SIZE]),
            axes=lengths[2:].T * half,
            lean=lengths[1] / zoom,
            score=spot.score,
            presence=presence,
            faces=faces,
            flags=flags,
        )


def chances_from(outputs: Sequence[float]) -> tuple[float, Image, Image]:
    """The presence, faces and flags in a net's outputs."""
    presence, *flags = (
        odds / (1 + odds) for odds in _odds([outputs[nets.PRESENCE], *outputs[nets.FLAGS]])
    )
    return presence, faces_from(outputs), np.array(flags)


def faces_from(outputs: Sequence[float]) -> Image:
    """The chance of each face, from 1 to 6."""
    odds = _odds(outputs[nets.FACE])
    total = sum(odds)
    return np.array([each / total for each in odds])


def _odds(logits: Sequence[float]) -> list[float]:
    return [math.exp(logit if abs(logit) < 50 else math.copysign(50, logit)) for logit in logits]


def pooled(faces: Image, others: Image, say: float) -> Image:
    """The chance of each face by two nets' opinions. `say` is the second one's share."""
    both = faces ** (1 - say) * others**say
    chances: Image = both / both.sum()
    return chances


def mean_of(looks: Sequence[Look]) -> Look:
    if len(looks) == 1:
        return looks[0]

    def mean(values: Iterable[Any]) -> Any:
        return sum(values) / len(looks)

    return Look(
        x=mean(look.x for look in looks),
        y=mean(look.y for look in looks),
        size=mean(look.size for look in looks),
        axes=mean(_aligned(look.axes, looks[0].axes) for look in looks),
        lean=mean(look.lean for look in looks),
        score=looks[0].score,
        presence=mean(look.presence for look in looks),
        faces=mean(look.faces for look in looks),
        flags=mean(look.flags for look in looks),
    )


def _aligned(axes: Image, like: Image) -> Image:
    """The same square, with its axes swapped and flipped to match another's."""
    (a, b), (c, d) = (axes.T @ like).tolist()
    if abs(a) + abs(d) < abs(b) + abs(c):
        axes, a, d = axes[:, ::-1], c, b
    aligned: Image = axes * (math.copysign(1, a), math.copysign(1, d))
    return aligned

"""Weighs the evidence on each die, and says why a reading is unsure."""

import numpy as np

from vision.reader.classifier import Look
from vision.reader.pyramid import Pyramid
from vision.reading import Die, Reading

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)


def judge(pyramid: Pyramid, looks: list[Look]) -> Reading:
    dice = []
    for look in looks:
        doubt = next((n for n in ("stacked", "covered", "cut_off") if look.flag(n) > 0.6), None)
        if look.faces.max() < 0.9 or look.presence < 0.8:
            doubt = doubt or "unclear_face"
        corners = tuple((x, y) for x, y in (SQUARE @ look.axes.T + (look.x, look.y)).tolist())
        dice.append(Die(look.x, look.y, look.size, corners, look.face, look.presence, doubt))
    return Reading(tuple(dice))

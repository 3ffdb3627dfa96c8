"""Top faces, drawn as the reader squares them up."""

import cv2
import numpy as np

from vision.reader import doubts, pips
from vision.reader.classifier import Look
from vision.reader.evidence import Evidence
from vision.reader.pyramid import Pyramid
from vision.render.shader import PIPS

PAINTS = {
    "black on white": ((20, 20, 20), (235, 235, 235)),
    "white on lilac": ((245, 245, 245), (230, 180, 205)),
    "red on green of the same brightness": ((0, 0, 200), (0, 102, 0)),
}


def face(value, paint, body, spacing=8):
    picture = np.full((pips.SIDE, pips.SIDE, 3), body, np.uint8)
    for u, v in PIPS[value]:
        centre = (pips.MIDDLE + u * spacing, pips.MIDDLE + v * spacing)
        cv2.circle(picture, centre, 3 if spacing > 7 else 2, paint, -1, cv2.LINE_AA)
    return picture


def evidence_of(picture, value, match, chance=1):
    """Of a flat die, when the nets give this value this chance."""
    faces = chance * np.eye(6)[value - 1]
    look = Look(50, 50, 32, 16 * np.eye(2), np.zeros(2), 0.99, 0.99, faces, np.zeros(4))
    return Evidence(look, match, picture)


def doubt_of(evidence):
    pyramid = Pyramid(cv2.copyMakeBorder(evidence.face, *[34] * 4, cv2.BORDER_CONSTANT))
    (die,) = doubts.judge(pyramid, [evidence]).dice
    return die.doubt

"""Top faces, drawn as the reader squares them up."""

import cv2
import numpy as np

from vision.reader import pips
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

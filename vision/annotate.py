"""Marks a reading on its picture."""

import cv2
import numpy as np

from vision.reading import Image, Reading

SURE = (110, 230, 90)
UNSURE = (40, 170, 255)
INK = (20, 20, 20)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotate(image: Image, reading: Reading) -> Image:
    """A copy with each top face outlined and named. One in doubt has a question mark."""
    marked = image.copy()
    height, width = image.shape[:2]
    for die in reading.dice:
        colour = UNSURE if die.doubt else SURE
        corners = np.rint(die.corners).astype(np.int32)
        weight = max(1, round(die.size / 30))
        cv2.polylines(marked, [corners], True, colour, weight, cv2.LINE_AA)

        text = f"{die.face}?" if die.doubt else str(die.face)
        scale = max(0.4, min(die.size / 70, width / 500))
        (wide, tall), _ = cv2.getTextSize(text, FONT, scale, weight)
        pad = tall // 4 + 1
        left = max(min(round(die.x - wide / 2), width - wide - pad), pad)
        base = int(corners[:, 1].min()) - 2 * pad
        if base < tall + pad:
            base = min(int(corners[:, 1].max()) + tall + 2 * pad, height - pad)
        cv2.rectangle(
            marked, (left - pad, base - tall - pad), (left + wide + pad, base + pad), colour, -1
        )
        cv2.putText(marked, text, (left, base), FONT, scale, INK, weight, cv2.LINE_AA)
    return marked

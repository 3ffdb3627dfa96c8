"""Tells what lies on each pixel, from how it differs from the bare table."""

import cv2
import numpy as np

from vision.reading import Image

# A sleeve of the cloth's own hue passes for shade, and a hand on pale wood is only veiled.
BARE, VEILED, SHADED, COVERED = range(4)
LEAST_VEIL = 6.0  # levels of 255
DIM_VEIL = 0.07  # or this share of a dim table's light, in which a hand differs by less
OTHER_HUE = 0.11
LIGHTER, DARKER, DEEPEST_SHADE = 1.3, 0.75, 0.25
DIM = 20  # levels of 255, below which hue and ratios mean little
NOISY_TINT = 24  # times its floor: noise passes that at one pixel in 200
MOST_NOISE = 10.0  # levels of 255, in case a hand fills the picture
SPECK, SQUARE = np.ones((2, 2), np.uint8), np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3), np.float32)
_SAMPLE = np.s_[::6, ::6]


def levels_of(difference: Image) -> Image:
    return cv2.transform(np.abs(difference), _SUM / 3)


def middle_of(picture: Image) -> Image:
    """Without the margin in which a tray's rim may lie."""
    rows, columns = (side // 5 for side in picture.shape[:2])
    return picture[rows : len(picture) - rows, columns : picture.shape[1] - columns]


def _floor_of(sample: Image) -> float:
    """What a fifth of it lies below."""
    return float(np.sort(sample, axis=None)[sample.size // 5])


def veiled_in(now: Image, bare: Image) -> Image:
    """Where the table has another tone, or has lost its grain."""
    difference, veiled = now - bare, np.zeros(now.shape[:2], bool)
    least = np.clip(DIM_VEIL * float(bare[_SAMPLE].mean()), LEAST_VEIL / 2, LEAST_VEIL)
    tone, grain = levels_of(cv2.blur(difference, (3, 3))), cv2.blur(levels_of(difference), (3, 3))
    for levels in (tone, grain):
        # Noise and a shaking camera make the whole picture differ, and a hand only a part.
        veiled |= levels > max(least, 4 * _floor_of(levels[_SAMPLE]))
    return veiled


def _squares(now: Image, bare: Image) -> tuple[Image, Image, Image]:
    """The squared lengths of both colours, and of the tint, which no shade accounts for."""
    now, bare = now + np.float32(2), bare + np.float32(2)
    own, shared, known = (
        cv2.transform(one * other, _SUM) for one, other in ((now, now), (now, bare), (bare, bare))
    )
    return own, known, own - shared * shared / known


def noise_in(now: Image, bare: Image) -> float:
    """The squared tint that a sensor's noise gives a whole picture. On black it has every hue."""
    *_, tint = _squares(now[_SAMPLE], bare[_SAMPLE])
    return min(NOISY_TINT * _floor_of(tint), MOST_NOISE**2)


def classify(now: Image, bare: Image, veiled: Image, noise: float) -> Image:
    """What lies on each pixel. Shade scales a colour, and a thing changes it."""
    own, known, tint = _squares(now, bare)
    length = np.sqrt(own) + DIM
    off_hue = tint > np.maximum((OTHER_HUE * length) ** 2, noise)
    ratio = length / (np.sqrt(known) + DIM)
    classes: Image = veiled.astype(np.uint8)
    classes[ratio < DARKER] = SHADED
    classes[off_hue | (ratio > LIGHTER) | (ratio < DEEPEST_SHADE)] = COVERED
    return classes


def filled(classes: Image) -> Image:
    """Without the gaps where a pattern has a thing's own colour."""
    return cv2.max(classes, cv2.dilate(classes, SQUARE) * (classes == VEILED))


def reaching_in(classes: Image, largest: float) -> Image:
    """The classes of what joins the picture's edge, as an arm does and no die's shadow.

    An arm may be lost against the tray's rim, so what has over `largest` pixels counts too.
    """
    things = cv2.dilate((classes > BARE).view(np.uint8), SQUARE)
    framed = cv2.copyMakeBorder(things, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=(1,))
    cv2.floodFill(framed, None, (0, 0), (2,))
    if np.count_nonzero(inner := framed == 1) > largest:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(inner.view(np.uint8), connectivity=4)
        large = stats[:, cv2.CC_STAT_AREA] > largest
        framed[inner & np.take(large, np.asarray(labels, np.intp))] = 2
    arms: Image = classes * (framed[1:-1, 1:-1] == 2)
    return arms

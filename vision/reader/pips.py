"""The second opinion: finds the pips on a top face by their contrast, with no net."""

import math

import cv2
import numpy as np

from vision.reader.classifier import Look
from vision.reader.pyramid import Pyramid
from vision.reading import Image

SIDE = 33
HALF_EDGE = 16  # pixels of the squared-up face
MIDDLE = SIDE // 2
PIP_RADIUS = 3.0
LEAST_CONTRAST = 3.0  # in levels of an 8-bit picture
_NEIGHBOURS = np.ones((5, 5), np.uint8)

# A face's places for pips are numbered in rows, from 0 to 8.
PATTERNS: dict[int, list[tuple[int, ...]]] = {
    1: [(4,)],
    2: [(0, 8), (2, 6)],
    3: [(0, 4, 8), (2, 4, 6)],
    4: [(0, 2, 6, 8)],
    5: [(0, 2, 4, 6, 8)],
    6: [(0, 1, 2, 6, 7, 8), (0, 2, 3, 5, 6, 8)],
}
GRID = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)], float)
# Where the pips are if they are set close, as usual, or wide.
_PLACES = (MIDDLE + GRID * np.array([6, 8, 10])[:, None, None]).astype(int)


def square_up(pyramid: Pyramid, look: Look) -> Image:
    return pyramid.patch(look.x, look.y, look.axes / HALF_EDGE, SIDE, cv2.BORDER_REPLICATE)


def body_colour(face: Image) -> Image:
    inner = np.sort(face[3:-3:2, 3:-3:2].reshape(-1, 3), axis=0, kind="stable")
    return np.asarray(inner[len(inner) // 2], np.float32)


def agreement(face: Image, value: int) -> float:
    """How well the pips on a squared-up face bear out `value`.

    It is the contrast of the faintest pip that should be there, less that of the plainest one that
    should not, as a share of a typical pip's. So 1 is perfect, and below 0 the pips disagree.
    """
    floats = face.astype(np.float32)
    body = body_colour(face)
    best = -1.0
    for radius in (PIP_RADIUS, 2 * PIP_RADIUS) if value == 1 else (PIP_RADIUS,):
        centres = cv2.GaussianBlur(floats, (0, 0), 0.45 * radius)
        spots = centres - cv2.GaussianBlur(floats, (0, 0), 1.1 * radius)
        for pattern in sorted(PATTERNS[value], key=lambda pattern: -_promise(spots, pattern)):
            best = max(best, _match(spots, centres - body, pattern))
            if best > 0.6:
                return best
    return best


def _at_pips(spots: Image, pattern: tuple[int, ...]) -> Image:
    """The pips' own colour against the body's, whether they are the lighter or the darker."""
    x, y = _PLACES[:, pattern].T
    colours = spots[y, x].sum(axis=0)
    colour: Image = colours[(colours * colours).sum(axis=1).argmax()]
    return colour


def _promise(spots: Image, pattern: tuple[int, ...]) -> float:
    return math.hypot(*_at_pips(spots, pattern))


def _match(spots: Image, from_body: Image, pattern: tuple[int, ...]) -> float:
    wanted = GRID[list(pattern)]
    paint = _at_pips(spots, pattern)
    paint /= math.hypot(*paint) + 1e-6
    contrast = spots @ paint
    rows, columns = np.nonzero((contrast >= cv2.dilate(contrast, _NEIGHBOURS)) & (contrast > 0))
    if len(rows) < len(pattern):
        return -1
    peaks = (np.stack([columns, rows], axis=1) - MIDDLE) / HALF_EDGE
    # The gap between pips stands out from what is round it too, but not from the body.
    strength = np.minimum(contrast[rows, columns], from_body[rows, columns] @ paint).clip(1e-3)

    near = np.abs(peaks - wanted[:, None] / 2).max(axis=2) < 0.26
    chosen = (near * strength).argmax(axis=1)
    if not near.any(axis=1).all():
        return -1
    pips, typical = peaks[chosen], float(strength[chosen].mean())
    # Fit the grid to the pips found, to see that they keep to it and where any others would be.
    centre = pips.mean(axis=0)
    spread = np.abs(wanted).sum(axis=0)
    spacing = ((pips - centre) * wanted).sum(axis=0) / spread if spread.all() else np.full(2, 0.5)
    places = centre + GRID * spacing
    if np.abs(places[list(pattern)] - pips).max() > 0.17 or typical < LEAST_CONTRAST:
        return -1
    unwanted = np.delete(places, pattern, axis=0)
    stray = (np.abs(peaks - unwanted[:, None]).max(axis=2) < 0.15).any(axis=0)
    stray[chosen] = False
    return float(strength[chosen].min() - (strength * stray).max()) / typical

"""Lays a stencil of each pattern over a face. This needs no pip to stand out by itself.

So it can bear out pips that touch, are ringed, or lie among a maker's marks, where `pips` cannot.
"""

from functools import cache
from itertools import product

import cv2
import numpy as np

from vision.reader.pips import GRID, MIDDLE, PATTERNS, SIDE
from vision.reading import Image

# Lengths are in pixels of the squared-up face.
SPACINGS = (4.8, 5.8, 6.8, 7.8, 8.8, 9.8, 10.8)
RADII, ACE_RADII = (2.0, 3.2), (2.0, 3.2, 5.0, 7.0)
SIX_ROWS = (0.8, 1.0)  # how far apart, against the pips along them
SHIFTS = (-1, 0, 1)
REACH = 14  # beyond this lie the rim and the cloth
SHADING = 5.0  # what is wider than this is light and shade
LEAST_FIT = 0.2


def best_fit(face: Image) -> int | None:
    """The value whose stencil fits a squared-up face best, if any fits at all."""
    shares = fits(face)
    return int(shares.argmax()) + 1 if shares.max() > LEAST_FIT else None


def fits(face: Image) -> Image:
    """For each face from 1 to 6, the share of the picture's variance that its stencil explains."""
    detail = _detail(face.astype(np.float32))
    seen = np.hstack([_inner(detail, x, y) for x, y in product(SHIFTS, SHIFTS)])
    seen /= np.sqrt(np.square(seen).sum(axis=0).reshape(-1, 3).sum(axis=1)).repeat(3) + 1e-6
    return np.array(
        [np.square(each @ seen).reshape(len(each), -1, 3).sum(axis=2).max() for each in _stencils()]
    )


def _detail(picture: Image) -> Image:
    return cv2.GaussianBlur(picture, (0, 0), 0.8) - cv2.GaussianBlur(picture, (0, 0), SHADING)


def _inner(picture: Image, x: int = 0, y: int = 0) -> Image:
    rows, columns = (slice(MIDDLE + at - REACH, MIDDLE + at + REACH + 1) for at in (y, x))
    pixels = picture[rows, columns].reshape((2 * REACH + 1) ** 2, -1)
    inner: Image = pixels - pixels.mean(axis=0)
    return inner


@cache
def _stencils() -> list[Image]:
    return [np.array(_stencils_of(value)) for value in PATTERNS]


def _stencils_of(value: int) -> list[Image]:
    if value == 1:
        return [_stencil(np.zeros((1, 2)), radius) for radius in ACE_RADII]
    stencils = []
    for pattern, spacing, radius in product(PATTERNS[value], SPACINGS, RADII):
        places = np.array([GRID[place] for place in pattern]) * spacing
        for rows in SIX_ROWS if value == 6 else (1,):
            stencils.append(_stencil(places * np.where(places.all(axis=0), rows, 1), radius))
    return stencils


def _stencil(places: Image, radius: float) -> Image:
    y, x = np.mgrid[:SIDE, :SIDE] - MIDDLE
    nearest = np.min([np.hypot(x - across, y - down) for across, down in places], axis=0)
    pixels = _inner(_detail(np.clip(radius + 0.5 - nearest, 0, 1).astype(np.float32))).ravel()
    stencil: Image = pixels / np.linalg.norm(pixels)
    return stencil

"""Tells a cocked die from a flat one seen at an angle.

Alone, the two look alike. But flat dice all lean away from the one point beneath the camera, so
each is evidence about the others. Every plausible camera is weighed, and each die is judged by
the cameras that explain the rest.
"""

import math
from collections.abc import Sequence

import numpy as np

from vision.reader.classifier import Look
from vision.reading import Image

# Leans are as in nets.LEAN, and directions in the picture are complex numbers.
ERROR, ERROR_SHARE = 0.04, 0.06  # of the nets' lean on real dice: the least, and its growth
OVERSHOWN = 2  # how much more often the net was shown a cocked die than a table is
STRAY = 0.02  # how often it is far out
COCKED = (0.3, 0.85)  # how far a cocked die leans from where a flat one would

_STEPS = np.linspace(-0.9, 0.9, 19)
_GRID = (_STEPS[:, None] + 1j * _STEPS).astype(np.complex64)
_SLANTS = _GRID[np.abs(_GRID) < 0.92]
# The picture's longer side over the focal length, and how common each is.
_VIEWS = np.array([0.1, 0.4, 0.7, 1.0, 1.3, 1.6], np.float32)[:, None]
_COMMON = np.array([2, 3, 3, 3, 2, 1], np.float32)[:, None]
# Most cameras look nearly straight down.
_PRIOR = _COMMON * (np.exp(-((np.abs(_SLANTS) / 0.17) ** 2)) + 0.06)


def chances_cocked(looks: Sequence[Look], width: int, height: int) -> Image:
    places = np.array([complex(k.x - width / 2, k.y - height / 2) for k in looks], np.complex64)
    leans = np.array([complex(*look.lean) for look in looks], np.complex64)
    by_view = leans[:, None, None] - places[:, None, None] * _VIEWS / max(width, height)
    squared = np.square(by_view.real - _SLANTS.real) + np.square(by_view.imag - _SLANTS.imag)

    error = ERROR + ERROR_SHARE * np.abs(leans)[:, None, None]
    flat = np.exp(np.maximum(squared * (-0.5 / error**2), -30)) / (math.tau * error**2)
    flat += STRAY / 0.3 / (1 + np.square(squared / 0.25**2))
    ring = (squared > COCKED[0] ** 2) & (squared < COCKED[1] ** 2)
    # The net has seen what each die rests against, which sets the odds to begin with.
    flags = np.clip([look.flag("cocked") for look in looks], 0.05, 0.97).astype(np.float32)
    odds = flags / (1 - flags) / OVERSHOWN / (math.pi * (COCKED[1] ** 2 - COCKED[0] ** 2))
    cocked = ring * odds[:, None, None]

    either = flat + cocked
    # As logarithms, since the product over a score of dice overflows.
    support = np.log(either).sum(axis=0)
    cameras = _PRIOR * np.exp(np.maximum(support - support.max(), -60))
    chances: Image = (cocked / either * cameras).sum(axis=(1, 2)) / cameras.sum()
    return chances

"""Tells a cocked die from a flat one seen at an angle.

Alone, the two look alike. But flat dice all lean away from the one point beneath the camera, so
each is evidence about the others. Every plausible camera is weighed, and each die is judged by
the cameras that explain the rest. At a table, the dice of earlier throws are evidence too.
"""

import math
from collections.abc import Sequence

import numpy as np

from vision.reader.classifier import Look
from vision.reading import Image, Lean

ERROR, ERROR_SHARE = 0.04, 0.06  # of the nets' lean on real dice: the least, and its growth
OVERSHOWN = 2  # how much more often the net was shown a cocked die than a table is
STRAY = 0.02  # how often it is far out
COCKED = (0.3, 0.85)  # how far a cocked die leans from where a flat one would
MOVED = 0.02  # how often the camera is aimed otherwise from one throw to the next

_STEPS = np.linspace(-0.9, 0.9, 19)
_GRID = (_STEPS[:, None] + 1j * _STEPS).astype(np.complex64)
_SLANTS = _GRID[np.abs(_GRID) < 0.92]
# The picture's longer side over the focal length, and how common each is.
_VIEWS = np.array([0.1, 0.4, 0.7, 1.0, 1.3, 1.6], np.float32)[:, None]
_COMMON = np.array([2, 3, 3, 3, 2, 1], np.float32)[:, None]
# Most cameras look nearly straight down.
_PRIOR = _COMMON * (np.exp(-((np.abs(_SLANTS) / 0.17) ** 2)) + 0.06)
_PRIOR /= _PRIOR.sum()


class Level:
    """What the dice of earlier throws have shown of the camera. At first, that is nothing."""

    def __init__(self) -> None:
        self._cameras = _PRIOR

    def chances_cocked(self, leans: Sequence[Lean]) -> Image:
        cocked, either = _fits(leans)
        chances: Image = (cocked / either * self._weighed(either)).sum(axis=(1, 2))
        return chances

    def learn(self, leans: Sequence[Lean]) -> None:
        """From one throw at rest. A cocked die among them hardly counts."""
        if leans:
            self._cameras = (1 - MOVED) * self._weighed(_fits(leans)[1]) + MOVED * _PRIOR

    def _weighed(self, fits: Image) -> Image:
        # As logarithms, since the product over a score of dice overflows.
        support = np.log(fits).sum(axis=0)
        cameras = self._cameras * np.exp(np.maximum(support - support.max(), -60))
        chances: Image = cameras / cameras.sum()
        return chances


def lean_of(look: Look, width: int, height: int) -> Lean:
    place = complex(look.x - width / 2, look.y - height / 2) / max(width, height)
    return Lean(place, complex(*look.lean), look.flag("cocked"))


def _fits(leans: Sequence[Lean]) -> tuple[Image, Image]:
    """By die, view and slant: how well its being cocked fits its lean, and that or lying flat."""
    places, towards, propped = np.array(leans, np.complex64).T[..., None, None]
    by_view = towards - places * _VIEWS
    squared = np.square(by_view.real - _SLANTS.real) + np.square(by_view.imag - _SLANTS.imag)

    error = ERROR + ERROR_SHARE * np.abs(towards)
    flat = np.exp(np.maximum(squared * (-0.5 / error**2), -30)) / (math.tau * error**2)
    flat += STRAY / 0.3 / (1 + np.square(squared / 0.25**2))
    ring = (squared > COCKED[0] ** 2) & (squared < COCKED[1] ** 2)
    # The net has seen what each die rests against, which sets the odds to begin with.
    flags = np.clip(propped.real, 0.05, 0.97)
    odds = flags / (1 - flags) / OVERSHOWN / (math.pi * (COCKED[1] ** 2 - COCKED[0] ** 2))
    cocked = ring * odds
    return cocked, flat + cocked

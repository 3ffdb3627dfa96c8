"""Cups, lids and hands that pass for the table, and when each was learnt."""

import math

import numpy as np

from vision.reading import Image
from vision.tracking.backdrop import Backdrop
from vision.tracking.grid import FACE, RING, Grid
from vision.tracking.places import Place

# The table under the first throw may not be known for the table, so its surroundings speak too.
_ABOUT = np.concatenate([FACE, RING])


class Overlays:
    def __init__(self, backdrop: Backdrop, grid: Grid) -> None:
        self._backdrop, self._grid = backdrop, grid
        self._learnt_s = np.full(backdrop.overlaid.shape, -math.inf)

    def note_learnt(self, things: Image, time_s: float) -> None:
        self._learnt_s[things] = time_s

    def learnt_since(self, time_s: float) -> Image:
        """A mask of those that still lie there."""
        learnt: Image = self._backdrop.overlaid & (self._learnt_s > time_s)
        return learnt

    def bury(self, place: Place, seen_s: float) -> bool:
        """Whether one lies there, that has come since a die was seen there."""
        return self._grid.share(self.learnt_since(seen_s), place, _ABOUT, 1) > 0.33

"""Cups, lids and hands that pass for the table: when each came, and when one has left."""

import math

import numpy as np

from vision.reading import Image
from vision.tracking.backdrop import Backdrop
from vision.tracking.grid import FACE, RING, Grid
from vision.tracking.places import Place
from vision.tracking.tracks import Track

FOUND_S = 0.5  # the dice under a cup are found so soon after it is lifted
# The table under the first throw may not be known for the table, so its surroundings speak too.
_ABOUT = np.concatenate([FACE, RING])


class Overlays:
    def __init__(self, backdrop: Backdrop, grid: Grid) -> None:
        self._backdrop, self._grid = backdrop, grid
        self._learnt_s = np.full(backdrop.ghosts.shape, -math.inf)
        self._left_s = np.full(backdrop.ghosts.shape, math.inf)

    def watch(self, time_s: float) -> None:
        """After each look."""
        np.minimum(self._left_s, time_s, out=self._left_s, where=self._backdrop.ghosts)

    def note_learnt(self, things: Image, time_s: float) -> None:
        self._learnt_s[things] = time_s

    def learnt_since(self, time_s: float) -> Image:
        """A mask of those that still lie there."""
        learnt: Image = self._backdrop.overlaid & (self._learnt_s > time_s)
        return learnt

    def bury(self, place: Place, seen_s: float) -> bool:
        """Whether one lies there, that has come since a die was seen there."""
        return self._grid.share(self.learnt_since(seen_s), place, _ABOUT, 1) > 0.33

    def have_hidden(self, die: Track) -> bool:
        """Whether it lay there as soon as a thing in the first picture had left."""
        left_s = np.median(self._left_s[self._grid.pixels(die, FACE)])
        return bool(die.since_s - FOUND_S <= left_s < math.inf)

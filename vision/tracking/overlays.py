"""Cups, lids and hands that pass for the table: when each was learnt, and what one has bared."""

import math

import numpy as np

from vision.reading import Image
from vision.tracking.backdrop import Backdrop
from vision.tracking.grid import FACE, RING, Grid
from vision.tracking.places import Place
from vision.tracking.thumbnails import Thumbnail

# The table under the first throw may not be known for the table, so its surroundings speak too.
_ABOUT = np.concatenate([FACE, RING])


class Overlays:
    def __init__(self, backdrop: Backdrop, first: Thumbnail) -> None:
        self._backdrop, self._grid = backdrop, Grid(first)
        self._ghosts = backdrop.ghosts  # all that there have been
        self._view = self._bared = first  # the latest, and that in which the last ghost showed
        self._learnt_s = np.full(backdrop.overlaid.shape, -math.inf)

    def watch(self, view: Thumbnail) -> None:
        """After each look."""
        self._view, ghosts = view, self._backdrop.ghosts
        if 2 * np.count_nonzero(ghosts > self._ghosts) > np.count_nonzero(ghosts):
            self._bared, self._ghosts = view, self._ghosts | ghosts

    def note_learnt(self, things: Image, time_s: float) -> None:
        self._learnt_s[things] = time_s

    def learnt_since(self, time_s: float) -> Image:
        """A mask of those that still lie there."""
        learnt: Image = self._backdrop.overlaid & (self._learnt_s > time_s)
        return learnt

    def bury(self, place: Place, seen_s: float) -> bool:
        """Whether one lies there, that has come since a die was seen there."""
        return self._grid.share(self.learnt_since(seen_s), place, _ABOUT, 1) > 0.33

    def have_hidden(self, die: Place) -> bool:
        """Whether it has lain there ever since a thing in the first picture left."""
        if self._grid.share(self._backdrop.ghosts, die, FACE, 1) < 0.5:
            return False
        return self._grid.share(self._view.changes_from(self._bared), die, FACE, 1) < 0.5

"""Keeps the table as it was before a lid or the dark was learnt in its place.

A picture that was learnt in the dark is mostly noise once the lamps are lit.
"""

from typing import NamedTuple

from vision.reading import Image
from vision.tracking.light import commonest_gain

WELL_LIT, NEARLY_AS_LIT = 80.0, 0.8  # levels of 255, or this share of the best that it has been
# In multiples of the light that it had: it has gone below the first, and is back above the second.
GONE, BACK = 0.4, 0.5
BRIGHTEST = 2.0  # what is lighter still is a pale lid
MOST_OF_IT = 0.6  # the share of a picture that must match
OTHER_COLOUR = 1.6  # one colour's gain over another's, which is more than a lamp makes


class Pictures(NamedTuple):
    """All that a backdrop has learnt."""

    bare: Image
    first: Image
    other: Image
    laid: Image
    contested: Image
    lifted: Image

    def copy(self) -> "Pictures":
        return Pictures(*(each.copy() for each in self))


class Former:
    def __init__(self) -> None:
        self._kept: Pictures | None = None
        self._best_level = 0.0
        self._gone = False

    def keep(self, pictures: Pictures) -> None:
        """Unless the light is failing."""
        level = float(pictures.bare[::6, ::6].mean())
        self._best_level = max(self._best_level, level)
        if level >= min(WELL_LIT, NEARLY_AS_LIT * self._best_level):
            self._kept, self._gone = pictures.copy(), False

    def note_learnt(self, bare: Image) -> None:
        self._gone = self._light_in(bare) < GONE

    def back_in(self, now: Image) -> Pictures | None:
        """Its pictures, at the first look that shows it again."""
        if self._kept and self._gone and self._light_in(now) > BACK:
            self._gone = False
            return self._kept.copy()
        return None

    def _light_in(self, picture: Image) -> float:
        """As a multiple of the light that it had, or 0 if the picture is of something else."""
        if not self._kept:
            return 0.0
        gain, share = commonest_gain(picture, self._kept.bare)
        same = share > MOST_OF_IT and gain.max() < min(OTHER_COLOUR * gain.min(), BRIGHTEST)
        return float(gain.mean()) if same else 0.0

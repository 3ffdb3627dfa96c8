"""Finds a palm on wood of its own colour, whose grain drowns its outline, by the grain it hides.

A shadow only dims the grain, and a camera that shakes only shifts it.
"""

from typing import NamedTuple

import numpy as np

from vision.reading import Image
from vision.tracking.cover import levels_of
from vision.tracking.light import BURNT
from vision.tracking.pattern import detail_of

FEWEST = 50  # pixels
FAINTEST = 0.3  # levels of 255
GONE, KEPT = 0.3, 0.25  # in likeness: the most under the dice, and the least beside them
MOST_LEFT = 0.75  # on a palm: the share of the grain's depth, and its likeness, added up


class Sample(NamedTuple):
    likeness: float  # 1 if each light or dark fleck is where it was, and 0 by chance
    seen: float  # the grain's depth now, in levels of 255
    known: float  # and on the bare table


class Grain:
    """Of two thumbnails, but for where the bare table is `unknown`."""

    def __init__(self, now: Image, bare: Image, unknown: Image) -> None:
        seen = levels_of(now.astype(np.float32))
        self._seen, self._known = detail_of(seen), detail_of(levels_of(bare))
        self._usable = (seen < BURNT) & (unknown == 0)

    def is_hidden(self, under: Image, beside: Image) -> bool:
        """Whether it has gone within the first mask, though it shows as it did in the second."""
        there = self._sample(under)
        if not there or there.likeness >= GONE or not (usual := self._sample(beside)):
            return False
        # What was guessed at beneath a die has seams, and is rougher than the table ever was.
        expected = min(there.known, usual.known) * usual.seen / usual.known
        return usual.likeness > KEPT and there.seen < (MOST_LEFT - there.likeness) * expected

    def _sample(self, mask: Image) -> Sample | None:
        """By signs and medians, which the hard edge of a die's shadow does not sway."""
        where = mask & self._usable
        seen, known = self._seen[where], self._known[where]
        if len(known) < FEWEST or (depth := float(np.median(np.abs(known)))) < FAINTEST:
            return None
        alike = (seen * known)[np.abs(known) >= depth] > 0
        return Sample(2 * float(alike.mean()) - 1, float(np.median(np.abs(seen))), depth)

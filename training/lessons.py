"""Chooses which dice and decoys the classifier is shown next."""

import numpy as np
from numpy.random import Generator

from training.scenes import MISHAPS, Scenes, recognisable
from vision.render.geometry import Array

# Mishaps are rare and faint. Once faces are learnt, this many of each are put in every batch.
EXTRA = {"stacked": 8, "cocked": 3, "cut_off": 3}
FACES_FIRST = 0.15  # of the steps
# Most dice soon teach nothing. They are shown this often against those that the net gets wrong.
LEAST_SHARE = 0.15
DRAWN = 8  # times as many as are wanted, to choose the troublesome from


class Lessons:
    def __init__(self, scenes: Scenes, decoys: Array, trouble: Array) -> None:
        """`trouble` has a number from 0 to 1 for each of the scenes' dice, which `mark` alters."""
        self.scenes = scenes
        self._trouble = trouble
        self._known = np.flatnonzero(recognisable(scenes.dice) & (scenes.dice["size"] > 14))
        kinds = scenes.dice["mishap"][self._known]
        self._mishaps = [
            (self._known[kinds == kind], EXTRA[name])
            for kind, name in enumerate(MISHAPS)
            if name in EXTRA and kind in kinds
        ]
        self._decoys = decoys[:, :4]
        self._running_weight = decoys[:, 4].cumsum()

    def dice(self, rng: Generator, count: int, progress: float) -> Array:
        """Indices into the scenes' dice."""
        pools = self._mishaps if progress > FACES_FIRST else []
        pools = [(self._known, count - sum(extra for _, extra in pools)), *pools]
        return np.concatenate([self._troublesome(rng, pool, wanted) for pool, wanted in pools])

    def _troublesome(self, rng: Generator, pool: Array, count: int) -> Array:
        drawn = pool[rng.integers(len(pool), size=DRAWN * count)]
        weights = LEAST_SHARE + self._trouble[drawn].astype(float)
        return rng.choice(drawn, count, replace=False, p=weights / weights.sum())

    def mark(self, dice: Array, trouble: Array) -> None:
        # Capped, since the worst are those that nobody could read.
        self._trouble[dice] = 0.3 * self._trouble[dice] + 0.7 * np.minimum(trouble, 0.6)

    def decoys(self, rng: Generator, count: int) -> Array:
        draws = rng.uniform(0, self._running_weight[-1], count)
        return self._decoys[np.searchsorted(self._running_weight, draws)]

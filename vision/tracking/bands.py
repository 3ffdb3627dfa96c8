"""Takes out the bands that a lamp on the mains lays across the picture.

A sensor is read row by row, so the lamp's flicker is a wave of light down the rows. It moves from
frame to frame, and would pass for the outline of a palm. Gains here are logarithms.
"""

import math
from functools import lru_cache
from itertools import count

import numpy as np

from vision.reading import Image
from vision.tracking.cover import DIM
from vision.tracking.thumbnails import Thumbnail

_COLUMNS = np.s_[:, ::8]
WAVES = np.arange(0.8, 6.1, 0.1)  # how many a picture may hold
SAME_HUE = 0.08
STRAY = 0.04  # a row this far from the wave has half a say in it
FAINTEST = 0.03  # a wave's height
ROUGHEST = 0.4  # how far most of a row may be from it, as a share of that
MOST_ROWS = 0.9  # must be so. A sleeve right across the tray has edges that are not.
SEARCH_EVERY = 13  # frames; bands come round to the same place in 2, 3, 5 or 6
EXPECTED_S = 30.0  # after they were last seen plainly, since a hand may hide them
DRIFT = 0.03  # a second, of the remembered table: too slow to take in a hand


class Bands:
    def __init__(self) -> None:
        self._table: Image = np.empty(0)  # samples of it, in the first frame's light
        self._sampled_s = self._seen_s = -math.inf
        self._frames = count()

    def taken_from(self, view: Thumbnail, time_s: float) -> Thumbnail:
        """The view as it is, unless bands have lately been seen."""
        if next(self._frames) % SEARCH_EVERY and not self._are_expected(time_s):
            return view
        now = view.image[_COLUMNS].astype(np.float32) + 2
        if now.shape != self._table.shape:
            self._table = now.copy()
        gains, bare = _compare(now, self._table)
        exposure, wave = _wave_in(gains, bare)
        height = float(np.abs(wave).max())
        fitting = bare & (np.abs(gains - exposure - wave[:, None]) < ROUGHEST * height)
        if height > FAINTEST and np.mean(fitting.mean(axis=1) > 0.5) > MOST_ROWS:
            self._seen_s = time_s
        if self._are_expected(time_s):
            undoing = np.exp(-wave)[:, None, None]
            view, now = view.relit(undoing), now * undoing
        most = self._table * (DRIFT * min(time_s - self._sampled_s, 1))
        self._table += np.clip(now / math.exp(exposure) - self._table, -most, most)
        self._sampled_s = time_s
        return view

    def _are_expected(self, time_s: float) -> bool:
        return time_s - self._seen_s < EXPECTED_S


def _compare(now: Image, table: Image) -> tuple[Image, Image]:
    """Each sample's gain, and whether it has kept its hue."""
    ones = np.ones(3, np.float32)
    levels = now @ ones
    ratios = levels / (table @ ones)
    off_hue = np.abs(now - table * ratios[..., None]) @ ones
    return np.log(ratios), off_hue < SAME_HUE * (levels + 3 * DIM)


def _wave_in(gains: Image, bare: Image) -> tuple[float, Image]:
    """The whole picture's gain, and the wave that best fits the rest of each row's."""
    counts = bare.sum(axis=1)
    ranked = np.sort(np.where(bare, gains, 9), axis=1)
    rows = ranked[np.arange(len(gains)), counts // 2]
    agreeing = (bare & (np.abs(gains - rows[:, None]) < STRAY)).mean(axis=1)
    shapes, weights = _shapes(len(rows)), agreeing**2
    for _ in range(2):
        fits = _fits(shapes[:, :3], rows, weights)
        best = (np.square(fits - rows) @ weights).argmin()
        weights = agreeing**2 / (1 + ((rows - fits[best]) / STRAY) ** 2)
    fit = _fits(shapes[best, None], rows, weights)[0]
    return float(fit.mean()), (fit - fit.mean()).astype(np.float32)


def _fits(shapes: Image, rows: Image, weights: Image) -> Image:
    """For each set of shapes, the sum of them that is nearest to the rows."""
    weighted, across = shapes * weights, shapes.transpose(0, 2, 1)
    # The nudge towards nothing settles a fit to rows that are all hidden.
    squares = weighted @ across + 0.01 * np.eye(shapes.shape[1])
    fits: Image = (across @ np.linalg.solve(squares, weighted @ rows[:, None]))[..., 0]
    return fits


@lru_cache(maxsize=2)
def _shapes(rows: int) -> Image:
    """For each number of waves, down the rows: a level, a sine and a cosine, then overtones."""
    angles = np.outer(WAVES, np.linspace(0, math.tau, rows))
    waves = (part(times * angles) for times in (1, 2, 3) for part in (np.sin, np.cos))
    return np.stack([np.ones_like(angles), *waves], axis=1)

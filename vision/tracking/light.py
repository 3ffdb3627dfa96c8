"""Finds how the light has changed since the bare table was seen."""

import numpy as np

from vision.reading import Image
from vision.tracking.cover import DIM

SAME_GAIN, NOISE = 0.06, 2.0  # a share of a pixel's level, and levels of 255 besides
BURNT = 250
# How far the light's colour may change at once, and how far if most of the picture says the same.
TINT, PLAIN_TINT = 0.15, 0.7
_SAMPLES = np.s_[::6, ::6]
_SAME = np.ones(3, np.float32)


def commonest_gain(now: Image, bare: Image, before: Image = _SAME) -> tuple[Image, float]:
    """The gain in each colour that many pixels have, and their share.

    It leans to the gain `before`, since a hand may fill the view.
    """
    now, bare = (each[_SAMPLES].reshape(-1, 3).T.astype(np.float32, "C") for each in (now, bare))
    some = np.s_[:, :: now.shape[1] // 16]
    tries = np.vstack([before, ((now[some] + 1) / (bare[some] + 1)).T])
    lit = bare * tries[..., None]
    near = (np.abs(now - np.minimum(lit, 255)) < SAME_GAIN * now + NOISE).all(axis=1)
    support = near.sum(axis=1)
    support[0] *= 3
    agreeing, best = near[support.argmax()], lit[support.argmax()]
    unburnt = np.where(now < BURNT, now, np.maximum(now, best))
    seen, known = unburnt @ agreeing, bare @ agreeing
    exposure = float((seen.sum() + DIM * before.mean()) / (known.sum() + DIM))
    # A deep red or green cloth is too dark in some colours to show the light there.
    doubt = NOISE * agreeing.sum() + DIM
    gain = (seen + doubt * exposure) / (known + doubt)
    share = float(agreeing.mean())
    return _within_reason(gain, exposure, before, plain=share > 0.5), share


def _within_reason(gain: Image, exposure: float, before: Image, plain: bool) -> Image:
    """Exposure swings widely and colour by little steps. More than that is something in the way."""
    tint, last = gain / exposure, before / before.mean()
    if not plain and np.abs(gain / gain.mean() - last).max() > TINT:
        tint = np.clip(tint, np.minimum(last, 1 - TINT), np.maximum(last, 1 + TINT))
    tint = np.clip(tint, 1 - PLAIN_TINT, 1 + PLAIN_TINT)
    kept: Image = (tint * np.clip(exposure, 0.35, 2.8)).astype(np.float32)
    return kept

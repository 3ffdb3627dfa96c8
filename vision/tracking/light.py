"""Finds how the light has changed in strength and colour since the bare table was seen."""

import numpy as np

from vision.reading import Image
from vision.tracking.cover import DIM, levels_of

SAME_GAIN, NOISE = 0.06, 2.0  # a share of a pixel's level, and levels of 255 besides
BURNT = 250
ALIKE, SHADE = 6, 1.1  # colours are alike within so many levels, though one be so much lighter
# How far the light's colour may change at once, and how far if most of the picture says the same.
TINT, PLAIN_TINT = 0.15, 0.7
# A hand may fill most of the view, so a new gain must have this many times the last one's pixels.
NEW_EXPOSURE, NEW_COLOUR = 3, 12
# How far its strength may change, and how far if nearly all says the same, as when lamps go out.
EXPOSURES, PLAIN_EXPOSURES = (0.35, 2.8), (0.03, 30.0)
MOST, NEARLY_ALL = 0.5, 0.75
_SAMPLES = np.s_[::6, ::6]
_SAME = np.ones(3, np.float32)


def commonest_gain(now: Image, bare: Image, before: Image = _SAME) -> tuple[Image, float]:
    """The gain in each colour that many pixels have, and their share."""
    now, bare = (each[_SAMPLES].reshape(-1, 3).T.astype(np.float32, "C") for each in (now, bare))
    some = np.s_[:, :: now.shape[1] // 16]
    tries = np.vstack([before, ((now[some] + 1) / (bare[some] + 1)).T])
    lit = bare * tries[..., None]
    near = (np.abs(now - np.minimum(lit, 255)) < SAME_GAIN * now + NOISE).all(axis=1)
    odds = np.where(_is_another_colour(tries, before), NEW_COLOUR, NEW_EXPOSURE)
    odds[0] = 1
    # What is nearly black agrees with any gain.
    best = (np.count_nonzero(near & (bare.max(axis=0) > DIM), axis=1) / odds).argmax()
    agreeing = near[best]
    unburnt = np.where(now < BURNT, now, np.maximum(now, lit[best]))
    seen, known = unburnt @ agreeing, bare @ agreeing
    exposure = float((seen.sum() + DIM * before.mean()) / (known.sum() + DIM))
    # A deep red or green cloth is too dark in some colours to show the light there.
    doubt = NOISE * agreeing.sum() + DIM
    gain, share = (seen + doubt * exposure) / (known + doubt), float(agreeing.mean())
    return _within_reason(gain, exposure, before, share), share


def _is_another_colour(gains: Image, before: Image) -> Image:
    tints = gains / gains.mean(axis=-1, keepdims=True)
    differs: Image = np.abs(tints - before / before.mean()).max(axis=-1) > TINT
    return differs


def _within_reason(gain: Image, exposure: float, before: Image, share: float) -> Image:
    """Exposure swings widely and colour by little steps. More than that is something in the way."""
    tint, last = gain / exposure, before / before.mean()
    if share <= MOST and _is_another_colour(gain, before):
        tint = np.clip(tint, np.minimum(last, 1 - TINT), np.maximum(last, 1 + TINT))
    tint = np.clip(tint, 1 - PLAIN_TINT, 1 + PLAIN_TINT)
    # A hand that comes into a dim picture does not bring the light back.
    least, most = PLAIN_EXPOSURES if share > NEARLY_ALL else EXPOSURES
    exposure = np.clip(exposure, min(least, before.mean()), max(most, before.mean()))
    kept: Image = (tint * exposure).astype(np.float32)
    return kept


def alike_in(then: Image, now: Image) -> Image:
    """A mask of what looks the same in both, a change of light aside."""
    before, after = then * commonest_gain(now, then)[0].astype(np.float32), now.astype(np.float32)
    shade = np.clip((levels_of(after) + 1) / (levels_of(before) + 1), 1 / SHADE, SHADE)
    alike: Image = levels_of(np.minimum(before * shade[..., None], 255) - after) < ALIKE
    return alike.view(np.uint8)

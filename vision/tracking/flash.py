"""Leaves out the frames that a photographer's flash has lit, lest one be learnt as the table."""

import math

import numpy as np

from vision.tracking.cover import levels_of
from vision.tracking.thumbnails import Thumbnail

LONGEST_S = 0.06  # what is brighter for longer is a new light
BRIGHTER = 1.5  # times: more than a lamp flickers
MOST = 0.75  # of the picture: more than a white sleeve takes in one frame
_SAMPLE = np.s_[::6, ::6]


class Flashes:
    def __init__(self) -> None:
        self._before: Thumbnail | None = None
        self._since_s = math.inf

    def has_lit(self, view: Thumbnail, time_s: float) -> bool:
        if self._before and _outshines(view, self._before):
            self._since_s = min(self._since_s, time_s)
            if time_s - self._since_s < LONGEST_S:
                return True
        self._before, self._since_s = view, math.inf
        return False


def _outshines(view: Thumbnail, before: Thumbnail) -> bool:
    if view.level <= BRIGHTER * before.level or view.image.shape != before.image.shape:
        return False
    now, then = (levels_of(each.image[_SAMPLE].astype(np.float32)) for each in (view, before))
    return bool(np.mean(now > BRIGHTER * then) > MOST)

"""The first seconds after start-up, when old dice may come out from under a hand or a cup."""

from collections.abc import Sequence

import numpy as np

from vision.reading import Image
from vision.tracking.cover import levels_of
from vision.tracking.grid import FACE, Grid, ring_round
from vision.tracking.places import Place
from vision.tracking.surface import NEW_S
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import Track

REACH = 1.2  # in edges
# Two colours are alike within this many levels, though one be this many times lighter.
NOISE, FLICKER = 6, 1.2
CLEAR = 0.65  # the share of a die's surroundings that was as it is now, but for its shadow
NOT_YET = 0.4  # and the most of its face that was, before it came


class Opening:
    def __init__(self, first: Thumbnail, time_s: float) -> None:
        self._grid = Grid(first)
        self._until_s = time_s + NEW_S
        self._views = [first.image]

    def watch(self, view: Thumbnail, time_s: float) -> None:
        if time_s < self._until_s:
            self._views.append(view.image)

    def may_have_hidden(self, dice: Sequence[Track], view: Thumbnail) -> bool:
        """Whether the place of any of them was covered at first, and has not been seen empty."""
        early = (die for die in dice if die.since_s < self._until_s)
        return any(self._hid(die, dice, view.image) for die in early)

    def _hid(self, die: Place, dice: Sequence[Place], now: Image) -> bool:
        around = ring_round(die, dice, REACH)
        if len(around) < 3:
            return False
        ring, face = self._grid.pixels(die, around), self._grid.pixels(die, FACE)
        return _alike(self._views[0], now, ring) < CLEAR and not any(
            _alike(then, now, ring) >= CLEAR and _alike(then, now, face) < NOT_YET
            for then in self._views
        )


def _alike(then: Image, now: Image, spots: tuple[Image, Image]) -> float:
    before, after = (view[spots][None].astype(np.float32) for view in (then, now))
    gain = np.clip((levels_of(after) + 1) / (levels_of(before) + 1), 1 / FLICKER, FLICKER)
    return float(np.mean(levels_of(before * gain[..., None] - after) < NOISE))

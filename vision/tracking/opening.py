"""Old dice that a hand, a cup or the exposure may have hidden at start-up."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import SQUARE, levels_of
from vision.tracking.ghost import LoneGhosts
from vision.tracking.grid import FACE, Grid, ring_round
from vision.tracking.light import alike_in
from vision.tracking.places import Place
from vision.tracking.thumbnails import HAND, Thumbnail
from vision.tracking.tracks import Track

REACH = 1.2  # in edges
CLEAR = 0.65  # the share of a die's surroundings that was as it is now, but for its shadow
NOT_YET = 0.4  # and the most of its face that was, before it came
NEARLY_BURNT = 220  # levels of 255
DIMMED = 1.03  # a picture that is mostly burnt out darkens little as the exposure falls
KEPT_S = 4.0  # longer than a whole throw waits for its call


class Opening:
    def __init__(self, first: Thumbnail, until_s: float) -> None:
        self._grid = Grid(first)
        self._until_s = until_s
        self._views = [first.image]

    def watch(self, view: Image, time_s: float) -> None:
        if time_s < self._until_s:
            self._views.append(view)
        elif time_s > self._until_s + KEPT_S:
            self._views.clear()

    def may_have_hidden(self, dice: Sequence[Track], now: Image) -> bool:
        """Whether they were burnt out, or a hand has left and few of their places showed empty."""
        if not self._views or any(die.since_s >= self._until_s for die in dice):
            return False
        if self._were_burnt_out(dice, now):
            return True
        came: set[Track] = set()
        for then in self._views:
            alike = alike_in(then, now)
            if then is self._views[0] and not self._something_has_left(dice, alike):
                return False
            came.update(die for die in dice if self._was_empty(die, dice, alike))
            # Not any, since a finger may lie on a die. Nor all, since one may stop by the hand.
            if 2 * len(came) > len(dice):
                return False
        return True

    def may_have_bared(self, dice: Sequence[Place], now: Image, ghosts: LoneGhosts) -> bool:
        """The same, of a cup that stood for longer than the first seconds."""
        if any(self._grid.share(ghosts.mask, die, FACE, 1) < 0.5 for die in dice):
            return False
        return not self._were_empty(dice, alike_in(ghosts.showed_in, now))

    def _were_burnt_out(self, dice: Sequence[Place], now: Image) -> bool:
        first = levels_of(self._views[0])
        if min(np.median(first[self._grid.pixels(die, FACE)]) for die in dice) < NEARLY_BURNT:
            return False
        table = self._grid.discs(dice, 2 * REACH) == 0
        most = DIMMED * levels_of(now)[table].sum()
        if first[table].sum() <= most:
            return False
        # A white cloth is nearly burnt out too, but its empty places show in the present light.
        as_dim = (then for then in self._views if levels_of(then)[table].sum() <= most)
        return not any(self._were_empty(dice, alike_in(then, now)) for then in as_dim)

    def _were_empty(self, dice: Sequence[Place], alike: Image) -> bool:
        return 2 * sum(self._was_empty(die, dice, alike) for die in dice) > len(dice)

    def _something_has_left(self, dice: Sequence[Place], alike: Image) -> bool:
        differs = (alike | self._grid.discs(dice, REACH)) == 0
        broad = cv2.morphologyEx(differs.view(np.uint8), cv2.MORPH_OPEN, SQUARE)
        return cv2.countNonZero(broad) > HAND / 2

    def _was_empty(self, die: Place, dice: Sequence[Place], alike: Image) -> bool:
        ring = ring_round(die, dice, REACH)
        clear = self._grid.share(alike, die, ring, 1) >= CLEAR
        return clear and self._grid.share(alike, die, FACE, 1) < NOT_YET

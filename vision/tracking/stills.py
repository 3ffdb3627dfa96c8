"""Tells a table that has changed from a hand: it looked just so before these dice came.

A sunbeam, a card or a tray that was pushed differs from the bare table as a palm does, and at a
busy table nothing stays in view for long enough to be learnt.
"""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import SPECK, SQUARE, reaching_in
from vision.tracking.grid import FACE, LONGEST_SHADOW, Grid
from vision.tracking.places import Place
from vision.tracking.thumbnails import AREA, CALM, Thumbnail

EVERY_S = 0.25
MOST_STILLS = 24
LEAST_AGE_S = 3.0  # a palm that waits for the dice is not held still for so long
BODY, HAND = 1.25, 7.0  # in edges from a die's middle: how far each reaches
LEAST_STRANGE, MOST_CHANGED = 3.0, 0.5  # areas, in faces of a die


class Still(NamedTuple):
    time_s: float
    view: Thumbnail
    strange: Image  # a mask of what was not the bare table
    dice: Sequence[Place]


def _beyond_a_shake(changes: Image) -> Image:
    return cv2.morphologyEx(changes, cv2.MORPH_OPEN, SPECK)


def is_calm(changes: Image) -> bool:
    return cv2.countNonZero(_beyond_a_shake(changes)) < CALM


class Stills:
    def __init__(self, grid: Grid, tray: Image | None) -> None:
        self._grid, self._tray = grid, tray
        self._stills: deque[Still] = deque(maxlen=MOST_STILLS)
        self._searched_s = -math.inf

    def keep(self, still: Still) -> None:
        last = self._stills[-1] if self._stills else None
        if not last or still.time_s - last.time_s >= EVERY_S or (last.dice and not still.dice):
            self._stills.append(still)

    def table_in(self, now: Still) -> tuple[Image, Image] | None:
        """A picture of the changed table without these dice, and a mask of where it holds."""
        if now.time_s - self._searched_s < EVERY_S:
            return None
        self._searched_s = now.time_s
        strange, emptied = now.strange, False
        for then in reversed(self._stills):
            # A hand may come back to the same place, but the table has then shown meanwhile.
            strange = strange & then.strange
            emptied |= not then.dice  # or this may be a palm, to which a die has been added
            long_ago = emptied and now.time_s - then.time_s >= LEAST_AGE_S
            if long_ago and self._is_the_same(then, now, strange):
                self._stills.clear()
                return self._without_dice(then, now)
        return None

    def _is_the_same(self, then: Still, now: Still, strange: Image) -> bool:
        discs = self._grid.discs
        face = self._grid.area_of(now.dice[0])
        about = discs(now.dice, HAND) if self._tray is None else discs(now.dice, HAND) & self._tray
        strange = about & strange & (discs(then.dice, LONGEST_SHADOW) == 0)
        if cv2.countNonZero(strange) < LEAST_STRANGE * face:
            return False
        changes = now.view.compared_with(then.view)
        broad = _beyond_a_shake(changes)
        # A rake may lie along the dice, and hide their pips.
        if (reaching_in(broad, AREA) & discs(now.dice, BODY)).any():
            return False
        others = about & broad & (discs([*then.dice, *now.dice], LONGEST_SHADOW) == 0)
        came = any(self._grid.share(changes, die, FACE, 1) > 0.2 for die in now.dice)
        return came and cv2.countNonZero(others) < MOST_CHANGED * face

    def _without_dice(self, then: Still, now: Still) -> tuple[Image, Image]:
        discs = self._grid.discs
        earlier = cv2.convertScaleAbs(
            then.view.image, alpha=(now.view.level + 1) / (then.view.level + 1)
        )
        lying = discs(now.dice, BODY)
        picture = cv2.copyTo(
            now.view.image, discs(then.dice, LONGEST_SHADOW) & (lying == 0), earlier
        )
        picture = cv2.inpaint(picture, cv2.min(lying, discs(then.dice, BODY)), 2, cv2.INPAINT_TELEA)
        changed = cv2.dilate(now.view.compared_with(then.view), SQUARE)
        return picture, np.greater_equal(discs([*then.dice, *now.dice], LONGEST_SHADOW), changed)

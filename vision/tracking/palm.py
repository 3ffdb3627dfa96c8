"""Finds a palm by its outline, which shows even on a table of its own colour, and in any light."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.tracking.cover import BARE, COVERED, SQUARE, reaching_in
from vision.tracking.grain import Grain
from vision.tracking.grid import Grid
from vision.tracking.places import Blob, Place
from vision.tracking.thumbnails import Thumbnail

RAYS = 32
NEAREST, FARTHEST = 1.5, 4.0  # in edges from the dice's middle: where a hand's outline runs
UNDER, BESIDE = 2.1, (3.0, 7.0)  # and what lies on a palm, and clear of it
ALL_ROUND = 0.55  # of the rays; a hand that is merely beside the dice meets fewer
WHOLLY_ROUND = 0.75  # more than the walls of a corner meet
PARTLY_ROUND = 0.33  # as a palm's outline does at its faintest, and a hand beside them seldom
EDGED_HAND, EDGED_DIE = 25, 8  # areas with their edges and shadows, in faces of a die
FINGER = 3.0  # its length, in edges
LEAST_BREADTH = 2  # in pixels
AROUND = (7, 7)  # pixels, from whose mean an edge stands out
LEAST_EDGE, LEAST_CONTRAST = 0.1, 0.006  # levels of 255, and a share of that mean besides
STRONGER = 1.3  # times any edge that the table has nearby, and which a shake may have moved
MARGIN = 5  # pixels: as far as both blurs reach
_INSIDE = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
_GREY = np.full((1, 3), 1 / 3)


class Palms:
    """What shows of any palm in one view of these dice. Where a hand has `gone`, nothing does."""

    def __init__(
        self, view: Thumbnail, bare: Image, classes: Image, gone: Image, dice: Sequence[Place]
    ) -> None:
        self._scale, self._grid = view.scale, Grid(view)
        marks = outlines_in(
            view.image, bare, classes, middle_of_dice(dice).size * view.scale, len(dice)
        )
        self._outlines = marks & ((self._grid.discs(dice, 1.3) | gone) == 0)
        self._grain = Grain(view.image, bare, gone)
        self._bare, self._dice = classes == BARE, self._grid.discs(dice, 1)

    def way_round(self, held: Sequence[Place]) -> float:
        """The share of the way round some of the dice that it runs."""
        middle = middle_of_dice(held)
        under, near, far = (self._grid.discs([middle], reach) for reach in (UNDER, *BESIDE))
        if self._grain.is_hidden(under > self._dice, (far > near) & self._bare):
            return 1.0
        x, y, edge = (each * self._scale for each in middle)
        return way_round(self._outlines, (x, y), edge)


def middle_of_dice(dice: Sequence[Place]) -> Blob:
    return Blob(*np.mean([(die.x, die.y, die.size) for die in dice], axis=0).tolist())


def outlines_in(now: Image, bare: Image, classes: Image, edge: float, dice: int) -> Image:
    """A mask of what plainly covers the table, and of the edges of a hand that does not."""
    covered = cv2.morphologyEx((classes == COVERED).view(np.uint8), cv2.MORPH_OPEN, SQUARE)
    # The dice's own shadows have edges too, but no arm.
    edges = new_edges(now, bare)
    arms = reaching_in(classes | edges, (EDGED_HAND + EDGED_DIE * dice) * edge**2)
    return cv2.max(covered, cv2.min(edges, arms))


def new_edges(now: Image, bare: Image) -> Image:
    """A mask of the edges that the bare table does not have. A soft shadow makes none."""
    seen, known = _smooth_grey(now), _smooth_grey(bare)
    around = cv2.blur(seen, AROUND)[_INSIDE]
    relit: Image = known[_INSIDE] * around / cv2.blur(known, AROUND)[_INSIDE]
    seen = seen[_INSIDE]
    edges = cv2.absdiff(seen, around)
    noise = float(np.median(np.minimum(edges, np.abs(seen - relit))[::4, ::4]))
    least = np.maximum(LEAST_EDGE + LEAST_CONTRAST * around, 3 * noise)
    old = cv2.dilate(cv2.absdiff(relit, around), SQUARE)
    new: Image = edges > np.maximum(least, STRONGER * old)
    return new.view(np.uint8)


def _smooth_grey(picture: Image) -> Image:
    """With a margin that carries on each slope, which a plain mirror would make into a ridge."""
    grey = cv2.transform(picture.astype(np.float32), _GREY)
    wider = np.maximum(np.pad(grey, MARGIN, "reflect", reflect_type="odd"), 0)
    return cv2.GaussianBlur(wider + 1, (5, 5), 0.8)


def way_round(marks: Image, middle: Point, edge: float) -> float:
    """The share of rays from `middle` that meet this mask, or 0 if few do. Lengths are pixels."""
    if _met(marks, middle, edge) <= PARTLY_ROUND:
        return 0.0
    # A pattern that shifts under a swaying camera leaves marks all round too, but short ones.
    return _met(_longer_than(FINGER * edge, marks), middle, edge)


def meets(marks: Image, middle: Point, near: float, far: float, breadth: float) -> Image:
    """For each ray from `middle`, whether it crosses so many pixels of this mask."""
    rays = cv2.warpPolar(marks, (max(int(far), 1), RAYS), middle, far, cv2.WARP_FILL_OUTLIERS)
    met: Image = np.count_nonzero(rays[:, int(near) :], axis=1) >= breadth
    return met


def _met(marks: Image, middle: Point, edge: float) -> float:
    return float(meets(marks, middle, NEAREST * edge, FARTHEST * edge, LEAST_BREADTH).mean())


def _longer_than(length: float, marks: Image) -> Image:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
    long = np.hypot(stats[:, cv2.CC_STAT_WIDTH], stats[:, cv2.CC_STAT_HEIGHT]) > length
    kept: Image = marks * np.take(long, np.asarray(labels, np.intp))
    return kept

"""What lies on the table, by what differs from the bare table."""

import math
from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.backdrop import Backdrop
from vision.tracking.cover import BARE, COVERED, SHADED, SPECK, SQUARE, VEILED, filled, reaching_in
from vision.tracking.grid import (
    FACE,
    LONGEST_SHADOW,
    MIDDLE,
    RIM,
    RING,
    SHADED_DIE,
    Grid,
    between,
    ring_round,
    share_of,
)
from vision.tracking.hands import Hands
from vision.tracking.opening import Opening
from vision.tracking.overlays import Overlays
from vision.tracking.places import Blob, Place, apart
from vision.tracking.shadows import Shadows
from vision.tracking.shapes import lumps_in, squares_in, with_cups_filled
from vision.tracking.stills import Still, Stills
from vision.tracking.thumbnails import AREA, HAND, Thumbnail
from vision.tracking.tracks import Track

PART_OF_TABLE_S = 3.0
NEW_S = 4.0  # for so long, a hand that lay in the first frame may still be taken for the table
LEAST_RAKE, LEAST_TRACE = 3, 0.2  # areas, in faces of a die
MOST_LUMPS = 5


class Surface:
    """Starts from the first frame, and takes in whatever then stays put, dice apart."""

    def __init__(self, first: Thumbnail, time_s: float, tray: Image | None = None) -> None:
        self._scale = first.scale
        self._grid = Grid(first)
        self._tray = tray
        self._backdrop = Backdrop(first.image, tray)
        self._shadows = Shadows()
        self.overlays = Overlays(self._backdrop, self._grid)
        self.hands = Hands(self._backdrop, self.overlays, first)
        self._stills = Stills(self._grid, tray)
        self._opening = Opening(first, time_s + NEW_S)
        self._view = self._beside_dice = first
        self._earlier = time_s, first
        self._steady_since = np.full(first.image.shape[:2], time_s - PART_OF_TABLE_S)
        self._new_until_s, self._learnt_s = time_s + NEW_S, -math.inf
        self._classes: Image = np.zeros(first.image.shape[:2], np.uint8)
        self._before = self._filled = self._changes = self._classes
        self._old_places = self._vacated = self._classes  # the old dice's, and those since bare
        self._come: Image | None = None

    def compare(self, view: Thumbnail, time_s: float) -> None:
        """Take in a new view. The questions below are about the latest."""
        view = self._shadows.taken_from(view, self._backdrop.bare, time_s)
        self._changes = view.changes_from(self._view)
        self._view, self._before = view, self._classes
        self._classify(time_s)
        self._opening.watch(view.image, time_s)
        # A hand much like the cloth comes with too little change from one look to the next.
        come = cv2.erode(((self._classes > BARE) & (self._before == BARE)).view(np.uint8), SPECK)
        self._steady_since[cv2.dilate(self._changes | come, SQUARE) > 0] = time_s
        self._vacated = self._vacated | (self._old_places & (self._classes == BARE))

    def prove(self) -> None:
        """A throw has lain on it. So what then looks like the cloth, but is new, is a hand."""
        self._new_until_s = -math.inf

    def lay_the_ghost(self) -> None:
        """All the dice are found. So none is lost if the rest is learnt now, as the table."""
        if self._backdrop.has_a_ghost and not self.is_astir:
            self._backdrop.forget_the_ghost()
            self._steady_since[:] = self._learnt_s = -math.inf
        elif self._backdrop.ghosts.mask.any():
            ghosts = cv2.dilate(self._backdrop.ghosts.mask.view(np.uint8), SQUARE)
            self._steady_since[ghosts > 0] = self._learnt_s = -math.inf

    def keep_as_the_table(self, dice: Sequence[Place]) -> None:
        """A whole throw lies on it. Not while it has those dice or a hand in it from start-up."""
        strange = np.count_nonzero((self._classes >= SHADED) > self._grid.discs(dice, 1.3))
        if not (strange > HAND or self._backdrop.has_a_ghost or any(map(self.is_bare, dice))):
            self._backdrop.keep_as_the_table()

    def learn(self, dice: Sequence[Place], time_s: float) -> None:
        """Take what has stayed put for the table. What lies under a die is kept, or guessed."""
        if time_s - self._learnt_s < 1:
            return
        self._learnt_s = time_s
        steady = self._steady_since <= time_s - PART_OF_TABLE_S
        seen = self._view.image
        remembered = [die for die in dice if self._knows_beneath(die, dice)]
        steady &= self._grid.discs(remembered, 1.25) == 0
        if len(remembered) < len(dice):
            seen = cv2.inpaint(seen, self._grid.discs(dice, 1.25), 2, cv2.INPAINT_TELEA)
        self._take_in(seen, steady, time_s)

    def keep_a_still(self, view: Thumbnail, dice: Sequence[Place], time_s: float) -> None:
        """Of a moment when nothing moves."""
        self._stills.keep(self._still(view, dice, time_s))

    def was_so_before(self, view: Thumbnail, dice: Sequence[Place], time_s: float) -> bool:
        """Whether what lies about these dice was there long before. It then becomes the table."""
        if table := self._stills.table_in(self._still(view, dice, time_s)):
            self._take_in(*table, time_s)
            self._view = self._shadows.taken_from(view, self._backdrop.bare, time_s)
            self._classify(time_s)
        return bool(table)

    def hides_nothing(self, dice: Sequence[Place], time_s: float) -> None:
        """Only old dice are about, and all are in view. So what else lies here hides none."""
        self._beside_dice, self._old_places = self._view, self._grid.discs(dice, 0.7)
        self._vacated, self._come = np.zeros_like(self._old_places), None
        # At a busy table little stays in view for long, but it is still there between the throws.
        then_s, then = self._earlier
        if time_s - then_s >= PART_OF_TABLE_S:
            changes = cv2.dilate(self._view.changes_from(then), SQUARE)
            same = (changes | self._grid.discs(dice, LONGEST_SHADOW)) == 0
            np.minimum(self._steady_since, then_s, out=self._steady_since, where=same)
            self._earlier, self._learnt_s = (time_s, self._view), -math.inf

    @property
    def shows_anything(self) -> bool:
        """Whether there is more on the table than noise would give."""
        return int(np.count_nonzero(self._classes >= SHADED)) >= 12

    @property
    def crowded(self) -> bool:
        """Whether something as large as a hand is in view."""
        return int(np.count_nonzero(self._classes >= SHADED)) > HAND

    @property
    def is_astir(self) -> bool:
        """Whether a thing has moved since the look before this, further than a camera sways."""
        moved = (self._classes >= SHADED) != (self._before >= SHADED)
        return bool(cv2.erode(moved.view(np.uint8), SQUARE).any())

    @property
    def is_settled(self) -> bool:
        """Whether things lie still with no hand about, even if the camera shakes."""
        return not (self.crowded or self.is_astir)

    def is_bare(self, place: Place) -> bool:
        return self._grid.share(self._classes, place, FACE, SHADED) < 0.2

    def is_unmarked(self, place: Place) -> bool:
        """Whether a face there is the table itself. A die of its very colour still has a rim."""
        marked = partial(self._grid.share, self._classes, place, least=VEILED)
        return marked(FACE) < 0.3 and marked(RIM) < 0.5

    def has_a_spot(self, place: Place) -> bool:
        """Whether the very middle of a face there is plainly not the table."""
        return self._grid.share(self._classes, place, MIDDLE, COVERED) > 0

    def is_veiled(self, place: Place) -> bool:
        """Whether all of a face there is of another tone, as a die much like the cloth is."""
        return self._grid.share(self._classes, place, FACE, VEILED) > 0.8

    def shows_near(self, place: Place, dice: Sequence[Place] = ()) -> bool:
        """Whether anything but these dice lies there. One like the cloth has a rim and a shadow."""
        near = self._classes[self._grid.discs([place], 1.2) > self._grid.discs(dice, 1.3)]
        return int(np.count_nonzero(near >= SHADED)) > LEAST_TRACE * self._grid.area_of(place)

    def is_solid(self, place: Place) -> bool:
        """Whether a thing lies there, and no mere shadow."""
        spots = self._grid.pixels(place, FACE)
        face = self._backdrop.believed(self._filled, self._view.image, spots)
        return share_of(face, COVERED) > 0.6

    def is_at_the_edge(self, place: Place) -> bool:
        x, y, size = (self._scale * each for each in (place.x, place.y, place.size))
        height, width = self._classes.shape
        return min(x, y, width - x, height - y) < 0.75 * size

    def may_be_shadow(self, place: Place, dice: Sequence[Place]) -> bool:
        """Whether it is no more than shaded, and one of these dice is near enough to cause that."""
        near = any(apart(place, die) < LONGEST_SHADOW for die in dice)
        return near and self._grid.share(self._classes, place, FACE, COVERED) < 0.2

    def stands_apart(self, place: Place, dice: Sequence[Place]) -> bool:
        """Whether the table shows between it and each of these dice."""
        ways = (between(place, die) for die in dice)
        return all(self._grid.share(self._classes, place, way, SHADED) < 1 for way in ways)

    def is_newcomer(self, place: Place) -> bool:
        """Whether a thing lies there that did not lie beside the old dice."""
        return self.is_solid(place) and self.lies_on(place, self._come_since())

    def is_as_it_was(self, place: Place) -> bool:
        """When the old dice lay."""
        return self._grid.share(self._come_since(), place, FACE, 1) < 0.2

    def was_bare(self, place: Place) -> bool:
        """At the look before this."""
        return self._grid.share(self._before, place, FACE, SHADED) < 0.2

    def has_stayed(self, place: Place) -> bool:
        """Since the look before this."""
        return self._grid.share(self._changes, place, FACE, 1) < 0.2

    def lies_on(self, place: Place, mask: Image) -> bool:
        return self._grid.share(mask, place, FACE, 1) > 0.4

    def is_clear(self, die_size: float, dice: Sequence[Place] = ()) -> bool:
        """Whether nothing is in the tray, these dice apart, that is big enough to hide a die."""
        things = (self._classes > BARE).astype(np.uint8) & (self._grid.discs(dice, 1.3) == 0)
        if not dice:
            things &= cv2.dilate(self._come_since(), SQUARE)
        things = self._in_tray(things)
        edge = die_size * self._scale
        if not dice:
            if self._holds_a_rake(things, edge):
                return False
            things = with_cups_filled(things, edge)
        side = max(round(1.5 * edge), 2)
        return float(cv2.blur(things * np.uint8(255), (side, side)).max()) < 0.85 * 255

    def holds_only(self, things: Sequence[Place]) -> bool:
        """Whether no more has come since the old dice lay than these and their shadows."""
        come = (self._classes >= SHADED) & (self._come_since() > 0)
        room = SHADED_DIE * sum(map(self._grid.area_of, things))
        return int(np.count_nonzero(self._in_tray(come))) < room

    def may_have_been_hidden(self, dice: Sequence[Track]) -> bool:
        """In the first picture."""
        opening, now = self._opening, self._view.image
        bared = opening.may_have_bared(dice, now, self._backdrop.ghosts)
        return bared or opening.may_have_hidden(dice, now)

    def blobs(
        self, dice: Sequence[Place], faint: bool = False, size: float | None = None
    ) -> list[Blob]:
        """Things of a die's shape, other than these. `faint` allows for dice like the cloth."""
        others = self._grid.discs(dice, 1.2) == 0
        tries = [(self._classes, COVERED), (self._classes, SHADED), (self._filled, COVERED)]
        for classes, least in tries + [(self._classes, VEILED)] * faint:
            found = squares_in((classes >= least) & others)
            blobs = [
                Blob(blob.x / self._scale, blob.y / self._scale, blob.size / self._scale)
                for blob in found
                if self._tray is None or self._tray[int(blob.y), int(blob.x)]
            ]
            # Blur and shadow add to a die's size.
            if blobs := [blob for blob in blobs if not size or 0.5 < blob.size / size < 2]:
                return blobs
        return []

    def lumps(self, dice: Sequence[Place]) -> list[Blob]:
        """Things of these dice's size and any shape, which are neither they nor their shadows."""
        size = dice[0].size
        others = self._in_tray(self._grid.discs(dice, 0.8) == 0)
        found = lumps_in(self._classes * others, size * self._scale, MOST_LUMPS)
        lumps = (Blob(x / self._scale, y / self._scale, size) for x, y in found)
        # A tray's wall that has shifted in the picture fills a face too, but runs on beyond it.
        return [
            lump
            for lump in lumps
            if not (self.may_be_shadow(lump, dice) or self.is_at_the_edge(lump))
            and self._grid.share(self._classes, lump, ring_round(lump, dice, 1.1), SHADED) < 0.1
        ]

    def _classify(self, time_s: float) -> None:
        self._classes = self._backdrop.classes_of(self._view.image, time_s < self._new_until_s)
        self._filled, self._come = filled(self._classes), None
        self.hands.watch(self._view, self._classes, time_s)

    def _take_in(self, picture: Image, where: Image, time_s: float) -> None:
        self._backdrop.take_in(picture, where)
        self.overlays.note_learnt(where & (self._classes > BARE), time_s)

    def _still(self, view: Thumbnail, dice: Sequence[Place], time_s: float) -> Still:
        return Still(time_s, view, (self._classes > BARE).view(np.uint8), dice)

    def _come_since(self) -> Image:
        """What has changed since the old dice lay. A die may land where one of them was."""
        if self._come is None:
            self._come = cv2.max(self._view.changes_from(self._beside_dice), self._vacated)
        return self._come

    def _in_tray(self, mask: Image) -> Image:
        return mask if self._tray is None else mask & self._tray

    def _holds_a_rake(self, things: Image, edge: float) -> bool:
        """It is too thin to hide a die, but those that lie along its stick cannot be read."""
        arms = things * (reaching_in(self._classes, AREA) == COVERED)
        return cv2.countNonZero(cv2.erode(arms, SPECK)) > LEAST_RAKE * edge**2

    def _knows_beneath(self, die: Place, dice: Sequence[Place]) -> bool:
        """Whether the table was seen before the die came, and is still the same round about."""
        ring = self._grid.pixels(die, RING * 1.5)
        around = self._classes[ring][self._grid.discs(dice, 1.1)[ring] == 0]
        same = np.count_nonzero(around == BARE) > 0.6 * len(around)
        return bool(same) and not self.is_bare(die)

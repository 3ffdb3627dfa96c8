"""Whether a hand or a cup holds a die, touches it, or has just left it."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking import fingers
from vision.tracking.backdrop import Backdrop
from vision.tracking.cover import BARE, COVERED, SHADED, SQUARE, VEILED, reaching_in
from vision.tracking.grid import FACE, RING, SHADED_DIE, Grid, ring_round, share_of
from vision.tracking.overlays import Overlays
from vision.tracking.palm import Palms
from vision.tracking.places import Place
from vision.tracking.thumbnails import AREA, Thumbnail
from vision.tracking.tracks import Track
from vision.tracking.waiting import Waiting

HISTORY_S = 1.2
LEAST_HAND = 15  # an area, in faces of a die


class Look(NamedTuple):
    time_s: float
    classes: Image
    overlaid: Image


class Hands:
    def __init__(self, backdrop: Backdrop, overlays: Overlays, first: Thumbnail) -> None:
        self._backdrop, self._grid = backdrop, Grid(first)
        self._waiting = Waiting(backdrop, overlays, first)
        self._view = first
        self._classes: Image = np.zeros(first.image.shape[:2], np.uint8)
        self._history: deque[Look] = deque()
        self._from_outside: Image | None = None
        self._gone: Image | None = None
        self._palms: Palms | None = None

    def watch(self, view: Thumbnail, classes: Image, time_s: float) -> None:
        """Take in a look. The questions below are about the latest."""
        self._view, self._classes = view, classes
        self._from_outside = self._gone = self._palms = None
        self._history.append(Look(time_s, classes, self._backdrop.overlaid))
        while self._history[0].time_s < time_s - HISTORY_S and len(self._history) > 2:
            self._history.popleft()

    def hemmed_in(
        self, die: Place, dice: Sequence[Place], least: int = COVERED, reach: float = 1.2
    ) -> float:
        """The share of a die's surroundings, other dice apart, that is not the table."""
        if np.count_nonzero(self._classes == COVERED) > 0.75 * AREA:
            return 0.0  # the camera has turned away, or the light is of another colour
        ring = ring_round(die, dice, reach)
        if len(ring) < 3:
            return 0.0
        arms, spots = self._reaching_in(die, dice), self._grid.pixels(die, ring)
        return share_of(self._backdrop.believed(arms, self._view.image, spots), least)

    def outline_round(self, held: Sequence[Place], dice: Sequence[Place]) -> float:
        """How far what is not the table, or only its edge, runs round some of the dice in view."""
        if self._palms is None:
            gone = cv2.dilate(self._what_has_gone(), SQUARE)
            self._palms = Palms(self._view, self._backdrop.bare, self._classes, gone, dice)
        return self._palms.way_round(held)

    def were_waiting_for(self, dice: Sequence[Track]) -> bool:
        """Whether they lie in a hand or a cup that has been taken for the table."""
        now = self._history[-1].time_s
        return self._waiting.holds(dice, self._classes, self._what_has_gone(), now)

    def came_freely(self, die: Place) -> bool:
        """Whether the die came to a bare place by itself, and was not left there by a hand."""
        looks = zip(self._lately(die, RING * 1.8), self._lately(die, FACE), strict=True)
        for age, (ring, face) in enumerate(looks):
            if share_of(ring, SHADED) > 0.45 or share_of(ring, VEILED) > 0.7:
                return False
            if age and share_of(face, SHADED) < 0.2:
                return True
        return False

    def is_fingered(self, die: Place, dice: Sequence[Place], anew: bool, faint: bool) -> bool:
        """Whether a hand runs right up to it. With `anew`, it must be one that has just come."""
        arms = self._reaching_in(die, dice)
        if not arms.any():
            return False
        arms = arms * (self._what_has_gone() == 0)
        if anew:
            arms *= np.minimum.reduce([look.classes for look in self._history]) == BARE
        return fingers.reach(die, dice, arms, self._grid, faint)

    def was_uncovered(self, die: Place) -> bool:
        """Whether a cup or a hand has just been lifted from it, so that it lies on neither."""
        around = np.array(list(self._lately(die, RING * 1.8)))
        hidden, veiled = ((around >= least).mean(axis=1) for least in (SHADED, VEILED))
        # A palm much like the table may pass from one class to the other as the light flickers.
        return bool(hidden.max() - hidden[0] > 0.35 and veiled.max() - veiled[0] > 0.2)

    def _lately(self, die: Place, offsets: Image) -> Iterator[Image]:
        """The classes there, newest first. A learnt cup that has been lifted counts as a cover."""
        spots = self._grid.pixels(die, offsets)
        remains = self._history[-1].overlaid[spots]
        for look in reversed(self._history):
            yield np.where(look.overlaid[spots] > remains, COVERED, look.classes[spots])

    def _what_has_gone(self) -> Image:
        if self._gone is None:
            self._gone = self._backdrop.gone(self._classes, self._view.image)
        return self._gone

    def _reaching_in(self, die: Place, dice: Sequence[Place]) -> Image:
        if self._from_outside is None:
            largest = (LEAST_HAND + SHADED_DIE * len(dice)) * self._grid.area_of(die)
            self._from_outside = reaching_in(self._classes, largest)
        return self._from_outside

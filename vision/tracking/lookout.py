"""Asks the reader about a frame as cheaply as can be: within the tray, and at the dice's size."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median
from typing import Protocol

import cv2
import numpy as np

from vision.reading import Die, Image, Point, Reading
from vision.sources.base import Frame
from vision.tracking.places import OTHER_SIZE, Blob, alike_in_size, apart
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import CALM

SIZE_STEP = 2**0.25  # the reader is quickest when asked for few different sizes
ZOOM = SIZE_STEP**2  # it doubles the cost of finding dice, so it is kept only while they lie
SMALLEST_SHARE = 1 / 42  # of the picture's mean side: the smaller the dice, the dearer a read
SMALLEST_GUESS = 23
LARGEST_SHARE = 0.7  # of its shorter side: a tray with a die in its middle is much like an ace
TRAY_MARGIN = 1.5  # in edges, so that a die against the wall is whole in the crop
GUESS_EVERY_S = 0.5
MOST_PROPS = 16
TELLING = 2  # dice that vouch for a size. A glass may pass for one large die.
SEARCH_EVERY_S = 0.5
SEARCH_AT_LEAST_EVERY_S = 3.0


class DiceReader(Protocol):
    def read(self, image: Image, die_size: float | None = None) -> Reading: ...


def _worth(reading: Reading) -> float:
    """One sure die outweighs any number of doubtful ones, which a patterned cloth may breed."""
    doubtful = sum(bool(die.doubt) for die in reading.dice)
    return len(reading.dice) - doubtful + min(0.2 * doubtful, 0.8)


def _haul(reading: Reading, size: float) -> tuple[int, float]:
    """How many dice of that size it holds, and then what it is worth."""
    return sum(alike_in_size(die, Blob(0, 0, size)) for die in reading.dice), _worth(reading)


def _standing_out(reading: Reading, surface: Surface) -> list[Die]:
    """What does not stand out from the bare table is no guide to the dice's size."""
    return [die for die in reading.dice if not surface.is_bare(die)]


def _sure_of(reading: Reading, surface: Surface) -> list[Die]:
    return [die for die in _standing_out(reading, surface) if not die.doubt]


def _among(blob: Blob, others: Iterable[Blob]) -> bool:
    return any(apart(blob, other) < 0.5 and alike_in_size(blob, other) for other in others)


def _shifted(die: Die, left: int, top: int) -> Die:
    corners = tuple((x + left, y + top) for x, y in die.corners)
    return replace(die, x=die.x + left, y=die.y + top, corners=corners)


class Lookout:
    """A search at every size costs ten reads, so the size is first guessed from what is new."""

    def __init__(
        self, reader: DiceReader, die_size: float | None = None, tray: tuple[Point, ...] = ()
    ) -> None:
        self.die_size = die_size
        self._reader = reader
        self._tray = np.array(tray, np.float32)
        self._proven = die_size is not None
        self._margin = TRAY_MARGIN * (die_size or 0)
        self._blobs: list[Blob] = []
        self._no_dice: deque[Blob] = deque(maxlen=MOST_PROPS)  # counters, stains and the like
        self._guessed_s = self._searched_s = self._zoomed_s = -math.inf
        self._zoom = 1.0
        self._search_every_s = SEARCH_EVERY_S
        self._unsearched = True
        self._astir = False  # a thing on the table, at the last reading

    def stirred(self) -> None:
        """Note that the picture has changed, so that another search might find something."""
        self._unsearched = True

    def prove(self, dice: tuple[Die, ...]) -> None:
        """Hold to the size of a sure throw's dice."""
        self._proven = True
        self._adopt(dice)

    @property
    def proven_size(self) -> float | None:
        return self.die_size if self._proven else None

    def look(self, frame: Frame, surface: Surface, motion: int, wanted: int) -> Reading:
        """Read the frame. `motion` is how many pixels of its thumbnail have just changed."""
        now, calm, telling = frame.time_s, motion < CALM, min(wanted, TELLING)
        lying = (calm or surface.is_settled) and surface.shows_anything
        reading = self._read_as_usual(frame, wanted if lying else 0)
        sure = _sure_of(reading, surface)
        if sure and not self._proven:
            self._adopt(sure)
        if len(sure) >= telling:
            return reading
        if (size := self._guess(frame, surface, reading)) and (calm or not self._proven):
            self._guessed_s = now
            guessed = self._read(frame.image, size)
            found = _sure_of(guessed, surface)
            if self._proven and len(_standing_out(guessed, surface)) < telling:
                self._no_dice.extend(self._blobs)
            elif not self._proven and len(found) >= telling:
                self._adopt(found)  # however many specks of the cloth were read at the other size
                reading = guessed
            else:
                reading = self._better(reading, guessed)
        if self._proven:
            return reading
        was_astir, self._astir = self._astir, surface.is_astir
        if _worth(reading) < 1 and self._search_is_due(now, surface, motion, was_astir):
            self._searched_s, self._unsearched = now, False
            self._search_every_s = min(self._search_every_s * 1.2, SEARCH_AT_LEAST_EVERY_S)
            reading = self._better(reading, self._read(frame.image, None))
        return reading

    def _read_as_usual(self, frame: Frame, expected: int) -> Reading:
        """At the dice's size. One that the reader overlooks often shows at another zoom."""
        if not self.die_size:
            return Reading()
        reading = self._read(frame.image, self.die_size / self._zoom)
        if len(reading.dice) < expected and frame.time_s - self._zoomed_s >= GUESS_EVERY_S:
            self._zoomed_s, zoom = frame.time_s, ZOOM / self._zoom
            other = self._read(frame.image, self.die_size / zoom)
            if _haul(other, self.die_size) > _haul(reading, self.die_size):
                reading, self._zoom = other, zoom
        if not reading.dice:
            self._zoom = 1.0
        return reading

    def _guess(self, frame: Frame, surface: Surface, reading: Reading) -> float | None:
        """The size of what has stayed put since the last look, if that is not yet being read."""
        if self._proven and frame.time_s - self._guessed_s < GUESS_EVERY_S:
            return None
        before, self._blobs = self._blobs, surface.blobs(reading.dice, faint=not self._proven)
        least = max(math.sqrt(frame.image.size / 3) * SMALLEST_SHARE, SMALLEST_GUESS)
        sizes = [
            blob.size
            for blob in self._blobs
            if blob.size > least / OTHER_SIZE
            and _among(blob, before)
            and not _among(blob, self._no_dice)
        ]
        return max(median(sizes), least) if sizes and not self._covers(median(sizes)) else None

    def _search_is_due(self, now: float, surface: Surface, motion: int, was_astir: bool) -> bool:
        if self._searched_s == -math.inf:
            return True  # dice may lie there already
        if not surface.shows_anything:
            patience = 6.0
        elif not motion or (was_astir and not self._astir):
            patience = 0.1  # it has just stopped, and in a close-up a die is as large as a hand
        elif surface.crowded:
            patience = 1 if motion < CALM else 1.5
        else:
            patience = 0.6
        return self._unsearched and now - self._searched_s >= patience * self._search_every_s

    def _covers(self, size: float) -> bool:
        return bool(self.die_size and 1 / OTHER_SIZE < size / self.die_size < OTHER_SIZE)

    def _better(self, reading: Reading, other: Reading) -> Reading:
        if _worth(other) < _worth(reading) + (1 if self._proven else 0.1):
            return reading
        self._adopt(other.dice)
        return other

    def _adopt(self, dice: Sequence[Die]) -> None:
        sizes = [die.size for die in dice if not die.doubt]
        if not self.die_size:
            sizes = sizes or [die.size for die in dice]
        if sizes and not (self.die_size and 0.88 < median(sizes) / self.die_size < 1.14):
            self.die_size = median(sizes)

    def _read(self, image: Image, size: float | None) -> Reading:
        if size:
            size = SIZE_STEP ** round(math.log(size, SIZE_STEP))
        reading = self._read_tray(image, size)
        largest = LARGEST_SHARE * min(image.shape[:2])
        return replace(reading, dice=tuple(die for die in reading.dice if die.size < largest))

    def _read_tray(self, image: Image, size: float | None) -> Reading:
        if not self._tray.size:
            return self._reader.read(image, size)
        left, top = np.maximum(self._tray.min(axis=0) - self._margin, 0).astype(int).tolist()
        right, bottom = (self._tray.max(axis=0) + self._margin).astype(int).tolist()
        reading = self._reader.read(image[top:bottom, left:right], size)
        dice = (_shifted(die, left, top) for die in reading.dice)
        # A die's top is nearer the camera than the floor, so by the wall it overhangs a little.
        inside = (
            die
            for die in dice
            if cv2.pointPolygonTest(self._tray, (die.x, die.y), True) > -0.25 * die.size
        )
        return replace(reading, dice=tuple(inside))

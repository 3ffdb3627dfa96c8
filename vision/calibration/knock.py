"""Notices when the camera no longer sees the tray where it was at calibration."""

import math

import cv2

from vision.calibration.likeness import TrayEdges
from vision.calibration.stored import Calibration
from vision.reading import Image
from vision.sources.base import Frame
from vision.tracking.thumbnails import Thumbnail

CHECK_EVERY_S = 1.0
# Checks in a row. A search costs as much as several reads, so a passing hand starts none.
CHECKS_ASTRAY, CHECKS_UNLIKE = 3, 15  # someone leaning over the tray also makes it unlike
UNLIKE, ALIKE, IN_PLACE = 0.35, 0.6, 0.85  # shares of the tray's edges that lie as they did
REGAINED = 0.15  # by undoing a move, if it is a true one
BY_CHANCE = 0.45  # the most that some move gives any picture, such as a checked shirt
CHANGED = 0.05  # since the last search, for another to be made soon


def grey_thumbnail(image: Image) -> Image:
    return cv2.cvtColor(Thumbnail.of(image).image, cv2.COLOR_BGR2GRAY)


class KnockWatch:
    def __init__(self, calibration: Calibration) -> None:
        self.moved = False
        self._tray = TrayEdges(calibration)
        self._checked_s = -math.inf
        self._astray = self._unlike = 0
        self._searched_at = 1.0  # the likeness then
        self._sag: Image | None = None  # a move too small to matter
        self._suspected: Image | None = None  # a larger one, which may be only a sleeve's edge

    def see(self, frame: Frame) -> None:
        if abs(frame.time_s - self._checked_s) < CHECK_EVERY_S:
            return
        self._checked_s = frame.time_s
        grey = grey_thumbnail(frame.image)
        if not self._tray.can_judge(grey):
            return
        alike = self._tray.likeness(grey)
        if alike < IN_PLACE and self._sag is not None:
            alike = max(alike, self._tray.likeness(grey, self._sag))
        suspected, self._suspected = self._suspected, None
        if alike >= IN_PLACE:
            self.moved, self._astray, self._unlike, self._searched_at = False, 0, 0, 1.0
            return
        self._astray += 1
        self._unlike = self._unlike + 1 if alike < UNLIKE else 0
        self.moved |= self._unlike >= CHECKS_UNLIKE or self._explains(suspected, grey, alike)
        changed = abs(alike - self._searched_at) > CHANGED
        if self._astray % (CHECKS_ASTRAY if changed else CHECKS_UNLIKE) == 0:
            self._search(grey, alike)

    def _search(self, grey: Image, alike: float) -> None:
        move, self._searched_at = self._tray.best_move(grey), alike
        if self._tray.is_far(move):
            self._suspected = move if self._explains(move, grey, alike) else None
        elif self._tray.likeness(grey, move) > ALIKE:
            self.moved, self._sag, self._unlike = False, move, 0

    def _explains(self, move: Image | None, grey: Image, alike: float) -> bool:
        least = max(alike + REGAINED, BY_CHANCE)
        return move is not None and self._tray.likeness(grey, move) > least

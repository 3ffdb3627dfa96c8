"""Notices when the camera no longer sees the tray where it was at calibration."""

import math
from typing import Literal

import cv2

from vision.calibration.likeness import TrayEdges
from vision.calibration.stored import Calibration
from vision.reading import Image
from vision.sources.base import Frame
from vision.tracking.thumbnails import Thumbnail

CHECK_EVERY_S = 1.0
SHIFTED = 0.35  # in edges
CHECKS_SHIFTED, CHECKS_UNLIKE = 3, 15  # someone leaning over the tray also makes it unlike
UNLIKE, ALIKE, IN_PLACE = 0.35, 0.6, 0.85  # shares of the tray's edges that lie as they did
REGAINED = 0.15  # by undoing a move, if it is a true one
BY_CHANCE = 0.45  # the most that some move gives any picture, such as a checked shirt
CHANGED = 0.05  # since the last search, for another to be worth its time


def grey_thumbnail(image: Image) -> Image:
    return cv2.cvtColor(Thumbnail.of(image).image, cv2.COLOR_BGR2GRAY)


class KnockWatch:
    def __init__(self, calibration: Calibration) -> None:
        self.moved = False
        self._tray = TrayEdges(calibration)
        self._checked_s = -math.inf
        self._astray = self._unlike = 0
        self._found: Literal["near", "far"] | None = None  # the tray, by the last search
        self._searched_at = 1.0  # the likeness then

    def see(self, frame: Frame) -> None:
        if abs(frame.time_s - self._checked_s) < CHECK_EVERY_S:
            return
        self._checked_s = frame.time_s
        grey = grey_thumbnail(frame.image)
        if not self._tray.can_judge(grey):
            return
        alike = self._tray.likeness(grey)
        self._astray = self._astray + 1 if alike < IN_PLACE else 0
        self._unlike = self._unlike + 1 if alike < UNLIKE else 0
        if not self._astray:
            self._found, self._searched_at = None, 1.0
        # A search costs as much as several reads, so a passing hand must not start one.
        elif self._astray % CHECKS_SHIFTED == 0 and abs(alike - self._searched_at) > CHANGED:
            self._found, self._searched_at = self._search(grey, alike), alike
        if self._found:
            self.moved = self._found == "far"
        elif alike > ALIKE or self._unlike >= CHECKS_UNLIKE:
            self.moved = alike <= ALIKE

    def _search(self, grey: Image, alike: float) -> Literal["near", "far"] | None:
        move = self._tray.best_move(grey)
        undone = self._tray.likeness(grey, move)
        if self._tray.farthest(move) > SHIFTED:
            return "far" if undone > max(alike + REGAINED, BY_CHANCE) else None
        return "near" if undone > ALIKE else None

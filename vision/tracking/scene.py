"""Keeps up with what is in view, and runs the reader only when that may have changed."""

import math

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.sources.base import Frame
from vision.tracking.lookout import Lookout
from vision.tracking.memory import NUDGE
from vision.tracking.rest import Setting, something_rolls
from vision.tracking.surface import Surface, alike_in_size, apart
from vision.tracking.thumbnails import AREA, Thumbnail
from vision.tracking.tracks import AGREEING, VOTES, Track, follow, vote

# How often to look: while things move, while all the dice are in view, and while nothing changes.
BUSY_S = 0.095
SETTLING_S = 0.06
IDLE_S = 2.0
# A look needs no reading if it finds nothing new. How long the reader may then rest: while the old
# dice lie, while the table is bare, and while a hand or the camera moves over it.
OLD_DICE_S, BARE_S, CROWDED_S = 0.5, 0.25, 0.15
JUST_GONE_S = 0.3
ROLLING_ON_S = 0.25  # a die that moves again this soon had not stopped
SWAY = 1.0  # in edges: how far the picture may have drifted since dice were spent
CALM = AREA // 200  # changed pixels of a thumbnail


class Scene:
    def __init__(self, lookout: Lookout, first: Frame, tray: tuple[Point, ...]) -> None:
        self.frame = first
        self.settings: dict[Track, Setting] = {}
        self.spent_in: Image | None = None  # the frame in which dice were last spent
        self.rolling = False  # something of a die's size moves, that the reader did not find
        self.rolled_s = -math.inf  # when a die, read or not, last rolled over the bare table
        self.changed_s = first.time_s  # when a frame last differed from the one before
        self.exposed_s = first.time_s  # when one last was plainly a new exposure
        self.up_to_date = False  # the frame was not read, but is like the last that was
        self._lookout = lookout
        self._tracks: list[Track] = []
        self._view = self._looked_at = Thumbnail.of(first.image)
        self._looked_s = self._read_s = self._dice_seen_s = -math.inf
        self._tray = _tray_mask(self._view, tray)
        self.surface = Surface(self._view, first.time_s, self._tray)

    @property
    def tracks(self) -> list[Track]:
        return list(self.settings)

    @property
    def lying(self) -> list[Track]:
        return [track for track, setting in self.settings.items() if not setting.in_hand]

    @property
    def untouched(self) -> bool:
        return all(setting == Setting() for setting in self.settings.values())

    def advance(
        self, frame: Frame, view: Thumbnail, wanted: int, eager: bool, spending: bool
    ) -> bool:
        """Take in a frame, and say whether it was read. `eager` says that a call may be near."""
        now, before = frame.time_s, self._view
        self.frame, self._view = frame, view
        if not view.repeats(before):
            self.exposed_s = now
        changes = self._changes(view, before)
        motion = cv2.countNonZero(changes)
        if motion:
            self.changed_s = now
        stirred = bool(
            motion if before is self._looked_at else self._changes(view, self._looked_at).any()
        )
        if stirred:
            self._lookout.stirred()
        if not spending and now - self._looked_s < self._interval_s(stirred, wanted, eager):
            self.up_to_date = not stirred
            return False
        if spending:
            self.spent_in = frame.image
        self._look(wanted, motion, eager, spending)
        self.rolling = bool(self.settings) and something_rolls(changes, view.scale, self.tracks)
        if self._any_die_rolls(changes):
            self.rolled_s = now
        return True

    def _any_die_rolls(self, changes: Image) -> bool:
        if any(track.came_freely and track.since_s == self.frame.time_s for track in self._tracks):
            return True
        blobs = self.surface.blobs(self._tracks) if changes.any() else []
        return any(self.surface.lies_on(blob, changes) for blob in blobs)

    def _interval_s(self, stirred: bool, wanted: int, eager: bool) -> float:
        tracks = self.tracks
        fewest = min((len(track.votes) for track in tracks), default=0)
        if eager and len(tracks) >= wanted and fewest < VOTES:
            return 0 if fewest == AGREEING - 1 else SETTLING_S
        unfinished = any(len(track.votes) < VOTES - 1 for track in self._tracks)
        if stirred or unfinished:
            return BUSY_S
        # One more look once things have stopped, for what only a calm picture is searched for.
        return BUSY_S * 2 if self._read_s < self.changed_s + BUSY_S else IDLE_S

    def _look(self, wanted: int, motion: int, eager: bool, spending: bool) -> None:
        frame, surface = self.frame, self.surface
        self._looked_at, self._looked_s = self._view, frame.time_s
        surface.compare(self._view, frame.time_s)
        rolling = [
            track
            for track in self._tracks
            if track.came_freely and frame.time_s - track.since_s < ROLLING_ON_S
        ]
        before, self._tracks = self._tracks, follow(self._tracks, frame)
        if before:
            self._dice_seen_s = frame.time_s
        urgent = spending or eager or not motion or self._tracks != before
        if urgent or frame.time_s - self._read_s >= self._may_go_unread_s(wanted):
            self._read_s = frame.time_s
            reading = self._lookout.look(frame, surface, motion < CALM)
            self._tracks = vote(self._tracks, frame, reading)
        rolling = [track for track in rolling if track not in self._tracks]
        for track in self._tracks:
            if track.since_s == frame.time_s:
                track.came_freely = surface.came_freely(track) or any(
                    apart(track, old) < NUDGE for old in rolling
                )
            # By its pixels, so that a die is spent even if the reader missed it then.
            if spending or track.since_s == frame.time_s:
                spent_in = self.spent_in
                track.lay_when_spent = spent_in is not None and (
                    spending or track.patch.shows_in(spent_in, track, SWAY)
                )
        dice = self._believed(wanted)
        self.settings = {track: Setting.of(track, dice, surface) for track in dice}

    def _may_go_unread_s(self, wanted: int) -> float:
        if any(len(track.votes) < AGREEING for track in self._tracks):
            return 0
        if len(self.settings) >= wanted:
            return OLD_DICE_S
        if not self._tracks and self.frame.time_s - self._dice_seen_s < JUST_GONE_S:
            return 0
        if self.surface.crowded:
            return CROWDED_S
        return 0 if self.surface.shows_anything else BARE_S

    def _believed(self, wanted: int) -> list[Track]:
        """What is only half like a die counts if it is new on the table, and a die is missing."""
        present = [track for track in self._tracks if track.present]
        plain = [track for track in present if track.plainly_a_die]
        faint = [
            track
            for track in present
            if track not in plain
            and not track.lay_when_spent
            and not self.surface.is_bare(track)
            and all(apart(track, other) > 0.85 and alike_in_size(track, other) for other in plain)
        ]
        faint.sort(key=lambda track: -track.latest.presence)
        return plain + faint[: max(wanted - len(plain), 0)]

    def _changes(self, view: Thumbnail, before: Thumbnail) -> Image:
        changes = view.changes_from(before)
        return changes if self._tray is None else changes & self._tray


def _tray_mask(view: Thumbnail, tray: tuple[Point, ...]) -> Image | None:
    if not tray:
        return None
    mask = np.zeros(view.image.shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.rint(np.array(tray) * view.scale).astype(np.int32)], (1,))
    return mask

"""Keeps up with the dice that are in view, and with what lies about them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.sources.base import Frame
from vision.tracking.counters import Counters
from vision.tracking.cover import VEILED
from vision.tracking.focus import lay_blurred
from vision.tracking.lookout import Lookout
from vision.tracking.memory import BLINK_S, NUDGE, TOUCHED
from vision.tracking.missing import Missing
from vision.tracking.pace import Pace, Wish
from vision.tracking.places import Blob, alike_in_size, apart
from vision.tracking.plumb import Plumb
from vision.tracking.rest import Setting, settings_of, something_rolls
from vision.tracking.stills import is_calm
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import AGREEING, LIKELY_A_DIE, PLAINLY_A_DIE, Track, follow, vote

ROLLING_ON_S = 0.25  # a die that moves again this soon had not stopped
JUST_ROLLED_S = 2.0
DOZING_S = 3.0
SWAY = 1.0  # in edges: how far the picture may have drifted since dice were spent


class Scene:
    def __init__(self, lookout: Lookout, first: Frame, tray: tuple[Point, ...]) -> None:
        self.frame = first
        self.settings: dict[Track, Setting] = {}
        self.spent_in: Image | None = None  # the frame in which dice were last spent
        self.rolling = False  # something of a die's size moves, that the reader did not find
        self.blobs: list[Blob] = []  # things of a die's shape and size that have no track
        self.missing = Missing()
        self.plumb = Plumb()
        self.rolled_s = -math.inf  # when a die, read or not, last rolled over the bare table
        self.exposed_s = first.time_s  # when a frame last was plainly a new exposure
        self.blank_s = first.time_s  # when a spell with no die in view last ended
        self.up_to_date = False  # the frame was not looked at, but is like the last that was
        self._lookout = lookout
        self._any_seen_s = first.time_s
        self._tracks: list[Track] = []
        self._counters = Counters()
        self._view = self._looked_at = Thumbnail.of(first.image)
        self._pace = Pace(first.time_s)
        self._tray = _tray_mask(self._view, tray)
        self.surface = Surface(self._view, first.time_s, self._tray)

    @property
    def tracks(self) -> list[Track]:
        return list(self.settings)

    @property
    def lying(self) -> list[Track]:
        return [track for track, setting in self.settings.items() if not setting.in_hand]

    @property
    def faint(self) -> list[Track]:
        """What is followed, and is neither believed to be a die nor known for something else."""
        others = (track for track in self._tracks if track not in self.settings)
        return [track for track in others if not (track.is_counter or track.lay_beside)]

    @property
    def phantoms(self) -> list[Track]:
        """What is followed, but is a counter, or only half like a die and not now taken for one."""
        others = (track for track in self._tracks if track not in self.settings)
        return [
            track for track in others if track.is_counter or track.most_presence < PLAINLY_A_DIE
        ]

    @property
    def dozing(self) -> bool:
        """Whether nothing has moved for some time."""
        return self.frame.time_s - self._pace.changed_s > DOZING_S

    @property
    def may_rock(self) -> bool:
        """Whether a die has had only two readings, and something has moved since the first."""
        changed_s = self._pace.changed_s
        return any(
            len(each.votes) < AGREEING and each.since_s < changed_s for each in self.settings
        )

    def lie_as_thrown(self, new: Sequence[Track], picked_up: bool) -> bool:
        """Whether one rolled clear, or all lie clear in a tray that was empty, as from a cup."""
        clear = [track for track in new if self.settings[track].is_clear]
        return any(track.came_freely for track in clear) or (picked_up and len(clear) == len(new))

    def may_have_lain(self, new: Sequence[Track]) -> bool:
        """Whether any lay just so beside the old dice, or all were hidden or blurred when spent."""
        spare = any(track.lay_beside and not track.came_freely for track in new)
        blurred = self.spent_in is not None and lay_blurred(new, self.spent_in, self.frame.image)
        return spare or blurred or self.surface.may_have_been_hidden(new)

    def mark_as_in_a_cup(self, dice: Sequence[Track]) -> None:
        for track in dice:
            track.in_a_cup = True
            self.settings[track] = replace(self.settings[track], in_hand=True)

    def holds_only_old_dice(self, wanted: int) -> None:
        """And all of them, so whatever else lies here is no die, and hides none."""
        self.missing.are_no_dice()
        if self._pace.changed_s < self.frame.time_s or self.surface.is_settled:
            self.surface.hides_nothing(self.tracks, self.frame.time_s)
            if len(self.settings) >= wanted:
                self.holds_a_whole_throw()

    def holds_a_whole_throw(self) -> None:
        self._counters.see_all(self.tracks, self.frame.image)
        self.surface.keep_as_the_table(self.tracks)
        self.surface.lay_the_ghost()

    def set_counters_aside(self, new: list[Track], old: list[Track]) -> None:
        self._counters.see_all(old, self.frame.image)
        for track in new:
            # What has lain long is part of the table, and seems to come freely when first read.
            set_down = not track.came_freely or self.surface.is_bare(track)
            self._counters.notice(track, set_down, old, self.frame.image)
        self.settings = {
            track: each for track, each in self.settings.items() if not track.is_counter
        }

    def advance(self, frame: Frame, view: Thumbnail, wish: Wish) -> bool:
        """Take in a frame, and say whether it was looked at."""
        now, before = frame.time_s, self._view
        if self.settings:
            self._any_seen_s = self.frame.time_s
        if now - self._any_seen_s > BLINK_S:
            self.blank_s = now
        self.frame, self._view = frame, view
        if not view.repeats(before):
            self.exposed_s = now
        changes = self._changes(view, before)
        if changes.any():
            self._pace.changed_s = now
        stirred = bool(self._changes(view, self._looked_at).any())
        if stirred:
            self._lookout.stirred()
        awaited = replace(wish, dice=wish.dice - len(self.missing.since_s))
        if not self._pace.takes_a_look(now, awaited, stirred, self._tracks):
            self.up_to_date = not stirred
            return False
        self._look(wish, changes)
        return True

    def _look(self, wish: Wish, changes: Image) -> None:
        frame, surface, before = self.frame, self.surface, self._tracks
        self._looked_at = self._view
        surface.compare(self._view, frame.time_s)
        rolling = [
            track
            for track in before
            if track.came_freely and frame.time_s - track.since_s < ROLLING_ON_S
        ]
        tracks = follow(before, frame)
        blobs = surface.blobs(tracks, size=self._lookout.proven_size)
        if self._pace.takes_a_reading(wish, tracks, len(tracks) < len(before), surface, blobs):
            reading = self._lookout.look(frame, surface, cv2.countNonZero(changes), wish.dice)
            tracks = vote(tracks, frame, self.plumb.checked(reading))
        self._tracks, self.blobs = tracks, blobs
        lost = [track for track in before if track not in tracks]
        self._note_origins([track for track in rolling if track in lost], wish.spending)
        dice = self._believed(wish.dice)
        self.settings = settings_of(dice, surface.hands)
        self._note_fingers()
        if is_calm(changes):
            self._allow_for_a_changed_table()
        faint = self.faint
        # A faint track may be on a die's side or shadow, and must not mask that die's outline.
        outlines = surface.blobs(dice) if faint and 0 < len(dice) < wish.dice else blobs
        self.missing.find(dice, faint, lost, outlines, surface, frame.time_s)
        blurred = [blob for blob in blobs if surface.lies_on(blob, changes)]
        self.rolling = bool(blurred and dice) and something_rolls(changes, self._view.scale, dice)
        rolled = any(track.came_freely and track.since_s == frame.time_s for track in tracks)
        # A fingertip has a die's shape too, but it is on the end of an arm.
        if rolled or any(surface.hands.hemmed_in(blob, (), VEILED) < TOUCHED for blob in blurred):
            self.rolled_s = frame.time_s

    def _note_fingers(self) -> None:
        for track, setting in self.settings.items():
            came = track.since_s == self.frame.time_s and not track.was_uncovered
            if track.pinched or came:
                anew, faint = not track.pinched, track.pinched or setting.veiled
                track.pinched = self.surface.hands.is_fingered(track, self.tracks, anew, faint)

    def _allow_for_a_changed_table(self) -> None:
        view, dice, now = self._view, [track.place for track in self.settings], self.frame.time_s
        held = any(setting.in_hand or setting.veiled for setting in self.settings.values())
        if held and self.surface.was_so_before(view, dice, now):
            for track in self.settings:
                track.outlines.clear()
            self.settings = settings_of(self.tracks, self.surface.hands)
        self.surface.keep_a_still(view, dice, now)

    def _note_origins(self, rolled_on: list[Track], spending: bool) -> None:
        """How each newcomer came there. `rolled_on` came freely, and did not stop."""
        hands = self.surface.hands
        if spending:
            self.spent_in = self.frame.image
        for track in self._tracks:
            newcomer = track.since_s == self.frame.time_s
            if newcomer:
                track.came_freely = hands.came_freely(track) or any(
                    apart(track, old) < NUDGE for old in rolled_on
                )
                track.was_uncovered = not track.came_freely and hands.was_uncovered(track)
                self._counters.recognise(track, self.frame.image)
            track.rolled_there = (
                track.likely_thrown
                and self.frame.time_s - track.since_s < JUST_ROLLED_S
                and not self.surface.is_bare(track)
            )
            # By its pixels, so that a die is spent even if the reader missed it then.
            if spending or newcomer:
                track.lay_when_spent = self.spent_in is not None and (
                    spending or track.patch.shows_in(self.spent_in, track, SWAY)
                )

    def _believed(self, wanted: int) -> list[Track]:
        """What is only half like a die counts if it is new on the table, and a die is missing."""
        present = [
            track
            for track in self._tracks
            if track.present and not (track.is_counter or self._is_in_the_cloth(track))
        ]
        plain = [track for track in present if track.plainly_a_die]
        faint = [
            track
            for track in present
            if track not in plain
            and not (track.lay_when_spent or track.lay_beside)
            and self._stands_out(track)
            and all(apart(track, other) > 0.85 and alike_in_size(track, other) for other in plain)
        ]
        faint.sort(key=lambda track: -track.latest.presence)
        return plain + faint[: max(wanted - len(plain), 0)]

    def _stands_out(self, track: Track) -> bool:
        """From the bare table, and as one of these dice would."""
        size = self._lookout.proven_size or track.size
        if not alike_in_size(track, Blob(track.x, track.y, size)):
            return False
        likely = track.most_presence >= LIKELY_A_DIE
        return not self.surface.is_bare(track) or (likely and self.surface.is_veiled(track))

    def _is_in_the_cloth(self, track: Track) -> bool:
        """Specks pass for dice too small to read. Beside a die, a pattern may pass for another."""
        if track.die.doubt == "too_small":
            return self.surface.is_bare(track)
        if track.lay_when_spent or not self.surface.is_unmarked(track):
            return False
        # Of a black ace on a black cloth, little but the pip may show.
        return not (track.die.face == 1 and self.surface.has_a_spot(track))

    def _changes(self, view: Thumbnail, before: Thumbnail) -> Image:
        changes = view.changes_from(before)
        return changes if self._tray is None else changes & self._tray


def _tray_mask(view: Thumbnail, tray: tuple[Point, ...]) -> Image | None:
    if not tray:
        return None
    mask = np.zeros(view.image.shape[:2], np.uint8)
    cv2.fillPoly(mask, [np.rint(np.array(tray) * view.scale).astype(np.int32)], (1,))
    return mask

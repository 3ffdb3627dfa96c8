"""When to look at a frame, and when a look is worth a reading, which costs ten times as much."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.tracks import AGREEING, LIKELY_A_DIE, VOTES, Track

# Between looks: while things move, while a call is near, and while nothing changes.
BUSY_S, SETTLING_S, IDLE_S = 0.095, 0.06, 2.0
# Between readings: while the old dice lie, while new ones tumble, while nothing like a die shows,
# and while a hand or the camera moves.
OLD_DICE_S, TUMBLING_S, NO_DICE_S, CROWDED_S = 0.5, 0.3, 0.25, 0.15
JUST_GONE_S = 0.3


@dataclass(frozen=True)
class Wish:
    """What the tracker wants to know."""

    dice: int
    eager: bool  # new dice are in view, so a call may be near
    following: bool  # old dice may be about, so their every move matters
    spending: bool
    seems_empty: bool  # the old dice seem gone, but dice like the cloth show only to the reader


class Pace:
    def __init__(self, start_s: float) -> None:
        self.changed_s = start_s  # when a frame last differed from the one before
        self.looked_s = self.read_s = -math.inf
        self._dice_seen_s = -math.inf

    def takes_a_look(self, now: float, wish: Wish, stirred: bool, tracks: Sequence[Track]) -> bool:
        """`stirred` says that the picture has changed since the last look."""
        if not wish.spending and now - self.looked_s < self._unseen_s(now, wish, stirred, tracks):
            return False
        self.looked_s = now
        if tracks:
            self._dice_seen_s = now
        return True

    def takes_a_reading(
        self, wish: Wish, tracks: Sequence[Track], lost: bool, surface: Surface, blobs: list[Blob]
    ) -> bool:
        """`blobs` are the things of a die's shape and size that have no track."""
        if self.looked_s - self.read_s < self._unread_s(wish, tracks, lost, surface, blobs):
            return False
        self.read_s = self.looked_s
        return True

    def _unseen_s(self, now: float, wish: Wish, stirred: bool, tracks: Sequence[Track]) -> float:
        fewest = min((len(track.votes) for track in tracks), default=VOTES)
        if wish.eager and len(tracks) >= wish.dice and fewest < VOTES:
            return 0 if fewest == AGREEING - 1 else SETTLING_S
        if stirred and self.changed_s < now:
            return SETTLING_S
        if stirred or fewest < AGREEING:
            return BUSY_S
        # A doubtful die is given longer until it has all its readings.
        if wish.eager and any(len(each.votes) < VOTES and each.die.doubt for each in tracks):
            return BUSY_S
        # Once more when things have stopped, for what only a calm picture is searched for.
        return BUSY_S * 2 if self.read_s < self.changed_s + BUSY_S else IDLE_S

    def _unread_s(
        self, wish: Wish, tracks: Sequence[Track], lost: bool, surface: Surface, blobs: list[Blob]
    ) -> float:
        moving = self.changed_s == self.looked_s
        fewest = min((len(track.votes) for track in tracks), default=VOTES)
        stopped = not moving and self.read_s <= self.changed_s
        if wish.spending or wish.seems_empty or stopped or not fewest:
            return 0
        # A die that has only now come to its place means that no throw is at rest.
        awaited = len(tracks) < wish.dice and not wish.following and not surface.crowded
        if moving and awaited and any(surface.was_bare(blob) for blob in blobs):
            return TUMBLING_S
        if wish.eager or lost or fewest < AGREEING:
            return 0
        if sum(track.most_presence >= LIKELY_A_DIE for track in tracks) >= wish.dice:
            return OLD_DICE_S
        if not tracks and self.looked_s - self._dice_seen_s < JUST_GONE_S:
            return 0
        if not blobs:
            return NO_DICE_S
        return CROWDED_S if surface.crowded else 0

"""A slower computer, on the frames' own clock."""

import math
from collections.abc import Callable

from vision.sources.base import Frame
from vision.tracking.sighting import Sighting


class Slowed:
    """Drops frames as the watcher does: when the tracker is free again, it takes the newest.

    `spent_s` gives the time that the slower computer would have worked so far.
    """

    def __init__(
        self, feed: Callable[[Frame], list[Sighting]], spent_s: Callable[[], float]
    ) -> None:
        self.dropped = 0
        self._feed = feed
        self._spent_s = spent_s
        self._free_s = -math.inf
        self._newest: Frame | None = None

    def feed(self, frame: Frame) -> list[Sighting]:
        waiting, self._newest = self._newest, frame
        if not waiting:
            return []
        if self._free_s > frame.time_s:
            self.dropped += 1
            return []
        before_s = self._spent_s()
        sightings = self._feed(waiting)
        self._free_s = max(self._free_s, waiting.time_s) + self._spent_s() - before_s
        return sightings

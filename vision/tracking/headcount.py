"""Remembers that all the dice were seen to roll in. If one is then lost, no other will follow."""

from collections.abc import Sequence
from itertools import combinations

from vision.tracking.memory import Memory
from vision.tracking.places import Blob, alike_in_size, apart
from vision.tracking.scene import Scene
from vision.tracking.tracks import Track

LOST_S = 0.45  # the reader gets this long to find it again
KEPT_S = 1.5  # the others stop sooner than this
SAME_DIE = 1.0  # in edges: a tumbling die shows two faces


class Headcount:
    def __init__(self) -> None:
        self._places: list[Blob] = []
        self._counted_s = 0.0

    def watch(self, scene: Scene, memory: Memory, dice: int) -> None:
        """After each look."""
        now = scene.frame.time_s
        new = [
            track
            for track in (*scene.lying, *scene.faint)
            if track.likely_thrown and track.since_s > memory.reported_s and memory.is_new(track)
        ]
        if len(new) < dice:
            return
        thrown = [track for track in new if scene.surface.shows_near(track)]
        pairs = combinations(thrown, 2)
        distinct = all(alike_in_size(*pair) and apart(*pair) > SAME_DIE for pair in pairs)
        if len(thrown) == dice and distinct and any(track.since_s == now for track in thrown):
            self._places, self._counted_s = [track.place for track in thrown], now

    def unread(self, found: Sequence[Track], scene: Scene, memory: Memory) -> list[Blob]:
        """Where the others were last seen, if so much as a shadow or a pip shows there."""
        stopped_s = max(track.since_s for track in found)
        stale = self._counted_s < max(memory.reported_s, stopped_s - KEPT_S)
        if stale or scene.frame.time_s - max(self._counted_s, stopped_s) < LOST_S:
            return []
        others = list(self._places)
        for track in found[: len(others)]:
            others.remove(min(others, key=lambda place: apart(place, track)))
        still = filter(scene.surface.has_stayed, others)
        return [place for place in still if scene.surface.shows_near(place, found)]

"""Dice that lay at rest, but not yet for long enough to be called."""

from collections.abc import Sequence

from vision.tracking.memory import Memory
from vision.tracking.places import apart
from vision.tracking.scene import Scene
from vision.tracking.sighting import Sighting
from vision.tracking.tracks import Track

GONE_S = 0.35  # a jolt blurs the dice away for less than this


class Glimpse:
    """If they go before they can be called, `sighting` is all there is to report."""

    def __init__(self, sighting: Sighting, tracks: Sequence[Track]) -> None:
        self.sighting = sighting
        self.tracks = tracks
        self._seen_s = sighting.frame.time_s

    def is_being_taken(self, tracks: Sequence[Track]) -> bool:
        """Whether these are only some of its dice."""
        return set(tracks) < set(self.tracks)

    def still_waits(self, scene: Scene, memory: Memory) -> bool:
        """Whether its dice all lie as they did, and uncalled, whatever has come since."""
        return all(track in scene.lying and memory.is_new(track) for track in self.tracks)

    def has_gone(self, scene: Scene) -> bool:
        if any(
            apart(die, track) < 1 and (track in self.tracks or track.die.face == die.face)
            for die in self.sighting.dice
            for track in scene.tracks
        ):
            self._seen_s = scene.frame.time_s
        return scene.frame.time_s - self._seen_s >= GONE_S

"""Unread dice that have no outline, since the cloth is like them in places or they lie close."""

from vision.tracking.places import Blob, apart
from vision.tracking.scene import Scene

SAME_LUMP = 0.5  # in edges


class Lumps:
    def __init__(self) -> None:
        self.since_s: dict[Blob, float] = {}

    def watch(self, scene: Scene, dice: int) -> None:
        """After each look."""
        surface, found, before = scene.surface, scene.tracks, self.since_s
        self.since_s = {}
        if not 0 < len(found) < dice:
            return
        for lump in surface.lumps(found):
            known = [when for old, when in before.items() if apart(old, lump) < SAME_LUMP]
            if known and surface.has_stayed(lump):
                self.since_s[lump] = min(known)
            elif known or _was_thrown(lump, scene):
                self.since_s[lump] = scene.frame.time_s


def _was_thrown(lump: Blob, scene: Scene) -> bool:
    """A die's deep shadow makes a lump too. Unless a cup left them, more dice may be to come."""
    surface, found = scene.surface, scene.tracks
    if surface.is_as_it_was(lump):
        return False  # a counter or a glass, from which a hand has gone
    if all(track.was_uncovered for track in found):
        return surface.hands.was_uncovered(lump)
    return surface.hands.came_freely(lump) and surface.stands_apart(lump, found)

"""Thrown dice that await their call. A hand may turn one over meanwhile, or a stick hide pips."""

from vision.tracking.memory import NUDGE, Memory
from vision.tracking.places import apart
from vision.tracking.scene import Scene
from vision.tracking.tracks import Track

LAIN_S = 0.15  # an unsure face counts once it has shown for this long


class Awaited:
    def __init__(self) -> None:
        self._lain: set[Track] = set()

    def watch(self, scene: Scene, memory: Memory) -> None:
        """After each look. Tell each die that was touched which faces lay there before it."""
        gone = self._lain - set(scene.tracks)
        for track in scene.lying:
            touched = scene.settings[track].touched
            if track not in self._lain and (touched or track.was_uncovered):
                track.faces_before |= {old.die.face for old in gone if apart(old, track) <= NUDGE}
            if not memory.is_new(track):
                self._lain.discard(track)
                continue
            shown = not track.die.doubt or scene.frame.time_s - track.since_s >= LAIN_S
            if shown and len(track.votes) > 1 and not (touched or track.was_meddled_with):
                self._lain.add(track)

    def forget(self) -> None:
        self._lain.clear()

"""Thrown dice that await their call. A hand may turn one over meanwhile, or a stick hide pips."""

from vision.tracking.memory import NUDGE, Memory
from vision.tracking.places import apart
from vision.tracking.scene import Scene
from vision.tracking.tracks import Track

LAIN_S = 0.15  # an unsure face counts once it has shown for this long
WHOLE_S = 0.25  # a whole throw that has been sure for this long has landed


class Awaited:
    def __init__(self) -> None:
        self._lain: set[Track] = set()
        self._whole: set[Track] = set()

    def watch(self, scene: Scene, memory: Memory, wanted: int) -> None:
        """After each look. Tell each die that was touched which faces lay there before it."""
        self._watch_the_whole(scene, memory, wanted)
        self._lain |= self._whole  # even if one seems touched, since all may be hidden next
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
        self._whole.clear()

    def _watch_the_whole(self, scene: Scene, memory: Memory, wanted: int) -> None:
        """Once all have landed no face may change, even if a changing light hides the hand."""
        tracks = set(scene.tracks)
        if self._whole & tracks:
            for track in tracks - self._whole:
                track.faces_before |= {old.die.face for old in self._whole - tracks}
            return
        by_s = scene.frame.time_s - WHOLE_S
        lain = (each for each in scene.lying if memory.is_new(each) and each.since_s <= by_s)
        sure = {each for each in lain if not (each.die.doubt or each.was_meddled_with)}
        self._whole = sure if len(sure) == len(tracks) == wanted else set()

"""Too few or too many dice have been reported. What is it, when the right number then lie?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.reading import Die
from vision.tracking.memory import NUDGE, Memory
from vision.tracking.patches import IN_PLACE
from vision.tracking.places import Blob, Place, apart
from vision.tracking.scene import Scene
from vision.tracking.tracks import Track

SORTED_OUT_S = 1.0  # too many dice are often taken away in stages


@dataclass(frozen=True)
class Miscount:
    code: str
    time_s: float
    dice: Sequence[Die]
    unread: Sequence[Blob]  # where the missing dice lay, if they were in view

    def was_this_throw(self, new: Sequence[Track]) -> bool:
        """Whether nothing has come since, but a die that lay unread can now be made out."""

        def faces_at(place: Place) -> list[int]:
            return [track.die.face for track in new if apart(place, track) <= NUDGE]

        stayed = all(faces_at(die) if die.doubt else die.face in faces_at(die) for die in self.dice)
        found = bool(self.unread) and all(map(faces_at, self.unread))
        return (stayed and found and self._in_its_places(new)) or self._was_raked_to(new)

    def is_past(self, tracks: Sequence[Track], unread: Sequence[Blob]) -> bool:
        """Whether some of its dice have gone and others have come since, as another throw."""
        if self._was_raked_to(tracks, unread):
            return False
        faces = [die.face for die in self.dice]
        gone = sum(not any(_still_lies(die, track) for track in tracks) for die in self.dice)
        strange = any(each.since_s > self.time_s and each.die.face not in faces for each in tracks)
        stayed = sum(any(apart(old, each) <= IN_PLACE for each in unread) for old in self.unread)
        # One new face among several dice may only have been tipped over.
        others = strange and gone >= min(len(faces) + stayed, 2)
        return bool(gone and self._rolled_since(tracks)) or others

    def left_over(self, tracks: Sequence[Track]) -> list[Track]:
        """Those of too many dice that still lie when others roll in. They are not of that throw."""
        if self.code != "too_many" or not self._rolled_since(tracks):
            return []
        return [track for track in tracks if track.since_s <= self.time_s]

    def made_up_by_hand(self, new: Sequence[Track]) -> bool:
        """Whether the die that was missing did not roll in. It may have been turned over."""
        later = [track for track in new if track.since_s > self.time_s]
        same = 0 < len(later) < len(new) or self._in_its_places(new)
        return self.code == "too_few" and same and not self._rolled_since(new)

    def being_sorted_out(self, new: Sequence[Track], scene: Scene, memory: Memory) -> bool:
        """Whether these are what is left of too many, with a hand still at work or in the way."""
        if self.code != "too_many" or self._rolled_since(new):
            return False
        recent = any(scene.frame.time_s - known.seen_s < SORTED_OUT_S for known in memory.lost)
        return recent or not scene.surface.is_clear(new[0].size, scene.tracks)

    def _was_raked_to(self, tracks: Sequence[Track], still_unread: Sequence[Blob] = ()) -> bool:
        """Whether these lie as its dice did, read and unread, but all moved the same way."""
        things: list[Place] = [*tracks, *still_unread]

        def moved_by(x: float, y: float) -> bool:
            dice = (replace(die, x=die.x + x, y=die.y + y) for die in self.dice)
            unread = (Blob(blob.x + x, blob.y + y, blob.size) for blob in self.unread)
            return all(any(_still_lies(die, track) for track in tracks) for die in dice) and all(
                any(apart(blob, thing) <= IN_PLACE for thing in things) for blob in unread
            )

        first = self.dice[0]
        steps = ((track.x - first.x, track.y - first.y) for track in tracks)
        return bool(self.unread) and any(moved_by(*step) for step in steps)

    def _in_its_places(self, tracks: Sequence[Track]) -> bool:
        places: list[Place] = [*self.dice, *self.unread]
        return all(any(apart(place, track) <= NUDGE for place in places) for track in tracks)

    def _rolled_since(self, tracks: Sequence[Track]) -> bool:
        return any(track.since_s > self.time_s and track.came_freely for track in tracks)


def _still_lies(die: Die, track: Track) -> bool:
    turned = not (die.doubt or track.die.doubt) and die.face != track.die.face
    return apart(die, track) <= IN_PLACE and not turned

"""Keeps an eye on the dice of a sure call, in case one comes to show another face by itself."""

from dataclasses import dataclass

from vision.tracking.cover import VEILED
from vision.tracking.memory import NUDGE
from vision.tracking.places import apart
from vision.tracking.rest import DOUBT_S
from vision.tracking.scene import Scene
from vision.tracking.sighting import Sighting
from vision.tracking.tracks import AGREEING, Track

TOPPLE_S = 1.0  # a die that has lain for longer does not fall by itself
SETTLE_S = 2.0  # for one that falls, or is uncovered, to show plainly again
UNMOVED = 0.25  # in edges
HANDLED = 0.45  # of a die's surroundings: more than its own blur and shadow take as it falls


@dataclass
class Called:
    """One die of the call."""

    track: Track
    was_touched: bool  # at the call, so a finger or a stick may have hidden pips
    lost_s: float | None = None
    may_have_toppled: bool = False

    def may_be(self, track: Track) -> bool:
        if self.may_have_toppled:
            return apart(self.track, track) <= NUDGE
        return self.was_touched and apart(self.track, track) <= UNMOVED


class Recheck:
    """A die that a hand turns over is left alone, since the call was right when it was made."""

    def __init__(self) -> None:
        self._dice: list[Called] = []
        self._faces: list[int] = []
        self._called_s = 0.0

    def begin(self, scene: Scene, call: Sighting) -> None:
        """Each call ends the watch on the one before."""
        self._faces, self._called_s = call.faces, scene.frame.time_s
        self._dice = [
            Called(track, setting.touched)
            for track, setting in scene.settings.items()
            if call.status == "sure" and track.die in call.dice
        ]

    def news(self, scene: Scene) -> list[Sighting]:
        """A query of the call, once at most, with the dice as they now lie."""
        if not all(die.track in scene.settings or self._seek(die, scene) for die in self._dice):
            self._dice = []
        if not self._dice or not all(_is_plain(die.track, scene) for die in self._dice):
            return []
        query = Sighting("queried", scene.frame, tuple(die.track.die for die in self._dice))
        if query.faces == self._faces:
            return []
        self._dice = []
        return [query]

    def _seek(self, die: Called, scene: Scene) -> bool:
        """Take a lost die up again once it lies plain. False when there is no use in waiting."""
        now = scene.frame.time_s
        if die.lost_s is None:
            die.lost_s, die.may_have_toppled = now, now - self._called_s <= TOPPLE_S
        if die.may_have_toppled:
            hemmed = scene.surface.hemmed_in(die.track, scene.tracks, VEILED)
            die.may_have_toppled = hemmed < HANDLED
        taken = [each.track for each in self._dice]
        for track in scene.tracks:
            if track not in taken and die.may_be(track) and _is_plain(track, scene):
                die.track, die.lost_s = track, None
                return True
        return (die.may_have_toppled or die.was_touched) and now - die.lost_s < SETTLE_S


def _is_plain(track: Track, scene: Scene) -> bool:
    setting = scene.settings.get(track)
    rested = scene.frame.time_s - track.since_s >= DOUBT_S and len(track.votes) >= AGREEING
    return bool(setting and setting.is_clear and rested and not track.die.doubt)

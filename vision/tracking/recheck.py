"""Keeps an eye on the dice of a sure call, in case one comes to show another face by itself."""

from dataclasses import dataclass

from vision.reading import Die
from vision.tracking.cover import VEILED
from vision.tracking.patches import IN_PLACE
from vision.tracking.places import FARTHEST_FALL, apart
from vision.tracking.rest import DOUBT_S
from vision.tracking.scene import Scene
from vision.tracking.sighting import Sighting
from vision.tracking.tracks import AGREEING, Track

TOPPLE_S = 1.0  # a die that has lain for longer does not fall by itself
FALL_S = 0.6  # one that is on the move for longer may have been picked up and thrown
SETTLE_S = 2.0  # for one that falls, or is uncovered, to show plainly again
UNMOVED = 0.25  # in edges
HANDLED = 0.45  # of a die's surroundings: more than its own blur and shadow take as it falls


@dataclass
class Called:
    """One die of the call."""

    track: Track
    shown: Die  # as it was last believed to lie
    was_touched: bool  # at the call, so a finger or a stick may have hidden pips
    lost_s: float | None = None
    may_have_toppled: bool = False

    def fell_to(self, track: Track) -> bool:
        if self.lost_s is None or not self.may_have_toppled or track.since_s > self.lost_s + FALL_S:
            return False
        # A doubtful face is worth a query only if the die has plainly moved.
        moved = apart(self.track, track)
        return moved <= FARTHEST_FALL and (moved > IN_PLACE or not track.die.doubt)

    def may_be(self, track: Track) -> bool:
        uncovered = self.was_touched and apart(self.track, track) <= UNMOVED
        return self.fell_to(track) or (uncovered and not track.die.doubt)


class Recheck:
    """A die that a hand turns over is left alone, since the call was right when it was made."""

    def __init__(self) -> None:
        self._dice: list[Called] = []
        self._faces: list[int] = []
        self._called_s = 0.0

    def begin(self, scene: Scene, call: Sighting) -> None:
        self._faces, self._called_s = call.faces, scene.frame.time_s
        self._dice = [
            Called(track, track.die, setting.touched)
            for track, setting in scene.settings.items()
            if call.status == "sure" and track.die in call.dice
        ]

    def has_toppled(self, track: Track) -> bool:
        """Whether this is the call's only die, which has no others to show that it is old."""
        return len(self._dice) == 1 and self._dice[0].fell_to(track)

    def news(self, scene: Scene) -> list[Sighting]:
        """A query of the call, once at most, with the dice as they now lie."""
        if not all(self._follow(die, scene) for die in self._dice):
            self._dice = []
        if not self._dice or any(die.lost_s is not None for die in self._dice):
            return []
        dice = tuple(die.shown for die in self._dice)
        if sorted(die.face for die in dice) == self._faces:
            return []
        self._dice = []
        return [Sighting("queried", scene.frame, dice, "unclear_face")]

    def _follow(self, die: Called, scene: Scene) -> bool:
        """False once it is lost, and there is no use in waiting for it."""
        now = scene.frame.time_s
        if die.track in scene.settings:
            die.lost_s = None
            if _lies_clear(die.track, scene) and not (shown := die.track.die).doubt:
                die.shown = shown
            return True
        if die.lost_s is None:
            die.lost_s, die.may_have_toppled = now, now - self._called_s <= TOPPLE_S
        if die.may_have_toppled:
            hemmed = scene.surface.hands.hemmed_in(die.track, scene.tracks, VEILED)
            die.may_have_toppled = hemmed < HANDLED
        taken = [each.track for each in self._dice]
        for track in scene.tracks:
            if track not in taken and die.may_be(track) and _lies_clear(track, scene):
                die.track, die.shown, die.lost_s = track, track.die, None
                return True
        return (die.may_have_toppled or die.was_touched) and now - die.lost_s < SETTLE_S


def _lies_clear(track: Track, scene: Scene) -> bool:
    rested = scene.frame.time_s - track.since_s >= DOUBT_S and len(track.votes) >= AGREEING
    return rested and scene.settings[track].is_clear

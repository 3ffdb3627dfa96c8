"""A whole throw that lies at rest and awaits its call. A hand may turn a die over meanwhile."""

from collections.abc import Sequence

from vision.tracking.memory import NUDGE
from vision.tracking.patches import IN_PLACE
from vision.tracking.places import apart
from vision.tracking.tracks import Track


class Awaited:
    def __init__(self) -> None:
        self._dice: Sequence[Track] = ()

    def note(self, dice: Sequence[Track]) -> None:
        if not self.was_meddled_with(dice):
            self._dice = dice

    def forget(self) -> None:
        self._dice = ()

    def was_meddled_with(self, dice: Sequence[Track]) -> bool:
        """Whether some lie as they did, and beside them another face has shown without a roll."""
        stayed = any(self._shows_again(track, IN_PLACE) for track in dice)
        return stayed and any(
            not (track in self._dice or track.came_freely or self._shows_again(track, NUDGE))
            for track in dice
        )

    def _shows_again(self, track: Track, reach: float) -> bool:
        near = (old for old in self._dice if apart(old, track) <= reach)
        return any(old.die.face == track.die.face for old in near)

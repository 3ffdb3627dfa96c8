"""Tells dice that had left the hand before the table was ready for them."""

import math
from collections.abc import Sequence

from vision.tracking.scene import Scene
from vision.tracking.tracks import AGREEING, Track

JUST_BEFORE_S = 0.2
JUST_AFTER_S = 0.11  # a die takes longer than this from the hand to the tray
QUICKEST_THROW_S = 0.25
LONGEST_ROLL_S = 1.5


class Start:
    def __init__(self) -> None:
        self._ready_s = -math.inf
        self._early_s = 0.0  # dice that stop this soon after it were thrown before it
        self._one_lay_early = False  # kept, since the next die may strike it and restart its rest

    def mark(self, scene: Scene) -> None:
        self._ready_s, self._early_s = scene.frame.time_s, QUICKEST_THROW_S
        self._one_lay_early = False
        self.watch(scene)

    def watch(self, scene: Scene) -> None:
        if -JUST_BEFORE_S <= scene.rolled_s - self._ready_s <= JUST_AFTER_S:
            self._early_s = LONGEST_ROLL_S
        thrown = (each for each in scene.lying if each.came_freely and not each.lay_when_spent)
        lain = (each for each in thrown if len(each.votes) >= AGREEING)
        self._one_lay_early |= any(map(self._stopped_early, lain))

    def was_jumped(self, dice: Sequence[Track]) -> bool:
        """By any of them, since the rest may be thrown long after it."""
        return self._one_lay_early or any(map(self._stopped_early, dice))

    def _stopped_early(self, track: Track) -> bool:
        return track.since_s < self._ready_s + self._early_s

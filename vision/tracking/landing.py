"""Says when new dice have landed, so that nobody bets on them, and when they have gone again."""

from vision.tracking.memory import Memory, Standing
from vision.tracking.scene import Scene
from vision.tracking.sighting import Sighting

GONE_S = 0.7
HIDDEN_S = 5.0  # a hand may only be covering them


class Landing:
    def __init__(self) -> None:
        self._seen_s: float | None = None

    def forget(self) -> None:
        """The landing has become a throw, or been spent."""
        self._seen_s = None

    def news(self, scene: Scene, memory: Memory) -> list[Sighting]:
        frame = scene.frame
        landed = tuple(
            track.die
            for track in scene.lying
            if memory.is_new(track) and track.plainly_a_die and len(track.votes) > 1
        )
        if landed:
            first, self._seen_s = self._seen_s is None, frame.time_s
            return [Sighting("landed", frame, landed)] if first else []
        hidden = any(known.standing is not Standing.SPENT for known in memory.lost)
        if self._seen_s is None or frame.time_s - self._seen_s < (HIDDEN_S if hidden else GONE_S):
            return []
        self._seen_s = None
        return [Sighting("cleared", frame)]

"""Under a camera that stands still, dice that drift together lie on a hand, seen or not."""

from collections.abc import Sequence

from vision.tracking.memory import Memory
from vision.tracking.scene import Scene
from vision.tracking.tracks import STILL, Track

LAIN_S = 0.5  # a camera in the hand is seldom still for this long
STEADY, CARRIED = 0.12, 0.17  # in edges: a mount's shake is less than the first


def may_be_sliding(tracks: Sequence[Track]) -> bool:
    """A lone die has no other to move against, so its slide passes for the camera's sway."""
    return len(tracks) == 1 and tracks[0].drift > STILL


class Mount:
    def __init__(self) -> None:
        self._steady = False

    def watch(self, scene: Scene, memory: Memory) -> None:
        """After each look. The old dice show whether the picture drifts by itself."""
        old = [
            track
            for track in scene.lying
            if not memory.is_new(track)
            and scene.frame.time_s - track.since_s >= LAIN_S
            and scene.settings[track].is_clear
        ]
        if old:
            self._steady = all(track.drift < STEADY for track in old)

    def are_carried(self, tracks: Sequence[Track]) -> bool:
        """A tray in the hand can seem steady too, so a plain throw is never held back."""
        in_doubt = any(track.die.doubt for track in tracks)
        return self._steady and in_doubt and all(track.drift > CARRIED for track in tracks)

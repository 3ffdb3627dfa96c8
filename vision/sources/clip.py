"""A video file, either as fast as it can be decoded or at its own speed."""

import time
from collections.abc import Callable
from pathlib import Path

import cv2

from vision.sources.base import EndOfClip, Frame, SourceError
from vision.sources.containers import is_cut_short, stated_length_s
from vision.sources.hush import hush

LARGEST_SIDE = 8192
USUAL_FPS = 30.0
PAUSED_POLL_S = 0.03
LONGER_SOUND_S = 1.0  # a whole clip's sound may outlast its pictures by this
LONGEST_DAMAGE = 1000  # frames
TEXT = int.from_bytes(b"ansi", "little")  # FFmpeg plays a text file as a terminal would show it


class Clip:
    """Frames come upright, each with the time that the file gives it."""

    live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        self._capture: cv2.VideoCapture | None = None
        self._count = 0
        self._time_s = 0.0
        self._step_s = 1 / USUAL_FPS
        self.length = 0  # in frames, as the file claims; 0 if it does not say

    def open(self) -> None:
        if not self._path.is_file():
            raise SourceError("clip_missing", file=str(self._path))
        hush()
        # An absolute path cannot be taken for a URL.
        capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG)
        if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == TEXT:
            self._count = 0
            raise self._fault(is_cut_short(self._path))
        sides = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if max(sides) > LARGEST_SIDE:
            capture.release()
            raise SourceError("clip_too_large", file=str(self._path), limit=LARGEST_SIDE)
        capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = capture.get(cv2.CAP_PROP_FPS)
        self._step_s = 1 / (fps if 1 <= fps <= 1000 else USUAL_FPS)
        self.length = max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0)
        self._capture, self._count = capture, 0

    def read(self, timeout_s: float = 0) -> Frame:
        if self._capture is None:
            raise EndOfClip
        ok, image = self._capture.read()
        if not ok:
            broken = self._is_broken(self._capture)
            self.close()
            raise self._fault(broken) if broken or not self._count else EndOfClip
        stamp_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        in_order = not self._count or stamp_s > self._time_s
        self._time_s = stamp_s if in_order else self._time_s + self._step_s
        self._count += 1
        return Frame(image, self._time_s, self._count - 1)

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture is not None:
            capture.release()

    def _is_broken(self, capture: cv2.VideoCapture) -> bool:
        missing = self.length - self._count
        if self.length and missing <= 0:
            return False
        stops_early = missing > 0 and stated_length_s(self._path) > self._time_s + LONGER_SOUND_S
        if stops_early or is_cut_short(self._path):
            return True
        return any(capture.grab() for _ in range(min(missing, LONGEST_DAMAGE)))

    def _fault(self, broken: bool) -> SourceError:
        if broken:
            return SourceError("clip_broken", file=str(self._path), frames=self._count)
        return SourceError("clip_unreadable", file=str(self._path))


class PlayedClip:
    """A clip in a camera's place. It stands still, after its first frame, unless `playing()`."""

    live = False

    def __init__(
        self,
        clip: Clip,
        playing: Callable[[], bool],
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._clip = clip
        self._playing = playing
        self._clock = clock
        self._sleep = sleep
        self._next: Frame | None = None
        self._offset_s: float | None = None  # from the clip's time to the clock's

    def open(self) -> None:
        self._clip.open()
        self._next = self._offset_s = None

    def read(self, timeout_s: float) -> Frame | None:
        frame = self._next = self._next or self._clip.read()
        if frame.index and not self._playing():
            self._offset_s = None
            self._sleep(PAUSED_POLL_S)
            return None
        now = self._clock()
        # After a pause, or when decoding falls behind, go on from here rather than rush.
        if self._offset_s is None or frame.time_s + self._offset_s < now:
            self._offset_s = now - frame.time_s
        early_s = frame.time_s + self._offset_s - now
        self._sleep(min(early_s, timeout_s / 2))
        if early_s > timeout_s / 2:
            return None
        self._next = None
        return frame

    def close(self) -> None:
        self._clip.close()

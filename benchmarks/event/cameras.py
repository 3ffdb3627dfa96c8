"""Cameras inside the table's process that show whatever frames the benchmark sends."""

import itertools
import queue
import threading
import time

import cv2
import numpy as np

from vision.sources.base import Frame, SourceError

TRACKED_WITHIN_S = 60


def decode(jpeg: bytes):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


class FastCamera:
    """Gives each frame as soon as the last was tracked, stamped as if it had kept time."""

    live = True

    def __init__(self, fps: int) -> None:
        self.now = 0.0
        self._step_s = 1 / fps
        self._frames = queue.SimpleQueue()
        self._tracked = threading.Event()
        self._last = None
        self._shown = 0
        self._fault = None
        self._mended = threading.Event()

    def show(self, jpeg: bytes) -> None:
        image = decode(jpeg)  # while the frame before is still being tracked
        # A sensor never repeats itself, and a pooled frame that did would pass for frozen.
        image[0, 0] = self._shown = (self._shown + 1) % 256
        self.await_tracker()
        self._tracked.clear()
        self._last = self._stamp(image)
        self._frames.put(self._last)

    def await_tracker(self) -> None:
        if self._last and not self._tracked.wait(TRACKED_WITHIN_S):
            raise TimeoutError("the tracker took no frame")

    def tracked(self, frame: Frame) -> None:
        if frame is self._last:
            self._tracked.set()

    def fail(self, how: str | None) -> None:
        """`drop`, `freeze` or `hang` until this is called with None."""
        self._mended.clear() if how else self._mended.set()
        self._fault = how

    def open(self) -> None:
        if self._fault == "drop":
            raise SourceError("camera_missing")

    def read(self, timeout_s: float) -> Frame | None:
        if self._fault == "freeze":
            time.sleep(self._step_s)
            return self._stamp(self._last.image.copy())
        if self._fault == "hang":
            self._mended.wait()
            raise SourceError("camera_lost")
        if self._fault == "drop":
            raise SourceError("camera_lost")
        try:
            return self._frames.get(timeout=0.1)
        except queue.Empty:
            return None

    def close(self) -> None:
        """There is nothing to let go of."""

    def _stamp(self, image) -> Frame:
        self.now += self._step_s
        return Frame(image, self.now, round(self.now / self._step_s))


class RealTimeCamera:
    """Keeps time as a sensor does: a frame that nobody was ready for is lost."""

    live = True

    def __init__(self, fps: int) -> None:
        self.decoding_s = 0.0
        self.ready = threading.Event()
        self._fps = fps
        self._script = (0, [], [])
        self._scripted = threading.Event()
        self._index = 0

    def play(self, moving: list[bytes], still: list[bytes]) -> float:
        """Show `moving`, then `still` over and over. Returns when the first of those is taken."""
        first = int(time.monotonic() * self._fps) + 1
        self._script = (first, moving, still)
        self._scripted.set()
        return (first + len(moving)) / self._fps

    def tracked(self, frame: Frame) -> None:
        self.ready.set()

    def open(self) -> None:
        self._scripted.wait()

    def read(self, timeout_s: float) -> Frame:
        self._index = max(self._index + 1, int(time.monotonic() * self._fps))
        taken_s = self._index / self._fps
        time.sleep(max(0, taken_s - time.monotonic()))
        first, moving, still = self._script
        place = max(0, self._index - first)
        jpeg = moving[place] if place < len(moving) else still[(place - len(moving)) % len(still)]
        began = time.thread_time()
        image = decode(jpeg)
        self.decoding_s += time.thread_time() - began
        return Frame(image, taken_s, self._index)

    def close(self) -> None:
        """There is nothing to let go of."""


def lying(still: list[bytes], count: int) -> list[bytes]:
    return list(itertools.islice(itertools.cycle(still), count))

"""A webcam, through OpenCV."""

import time
from collections.abc import Callable

import cv2

from vision.settings import CameraSettings
from vision.sources.base import Frame, SourceError
from vision.sources.hush import hush


class UsbCamera:
    """OpenCV's reads take no deadline, so it is the supervisor that notices one that hangs."""

    live = True

    def __init__(
        self, number: int, settings: CameraSettings, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._number = number
        self._settings = settings
        self._clock = clock
        self._capture: cv2.VideoCapture | None = None
        self._count = 0

    def open(self) -> None:
        hush()
        capture = cv2.VideoCapture(self._number)
        if not capture.isOpened():
            capture.release()
            raise SourceError("camera_missing")
        # Uncompressed, USB 2 carries only about ten 720p frames a second.
        capture.set(cv2.CAP_PROP_FOURCC, int.from_bytes(b"MJPG", "little"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, self._settings.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, self._settings.height)
        capture.set(cv2.CAP_PROP_FPS, self._settings.fps)
        self._capture, self._count = capture, 0

    def read(self, timeout_s: float) -> Frame:
        if self._capture is None:
            raise SourceError("camera_lost")
        try:
            ok, image = self._capture.read()
        except cv2.error as error:
            raise SourceError("camera_lost") from error
        if not ok:
            raise SourceError("camera_lost")
        self._count += 1
        return Frame(image, self._clock(), self._count - 1)

    def close(self) -> None:
        capture, self._capture = self._capture, None
        if capture is not None:
            capture.release()

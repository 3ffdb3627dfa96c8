"""Runs a camera and the tracker on threads of their own."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.annotate import annotate
from vision.calibration.guide import Guide
from vision.calibration.knock import KnockWatch
from vision.calibration.stored import Calibration
from vision.reader import Reader
from vision.reading import Image, Point, Reading
from vision.settings import VisionSettings
from vision.sources.base import Frame, FrameSource, SourceError
from vision.sources.supervisor import Supervisor
from vision.tracking.lookout import DiceReader
from vision.tracking.sighting import Sighting
from vision.tracking.tracker import Tracker

log = logging.getLogger(__name__)

LIVE_SIDE = 960
JPEG_QUALITY = 80
TRAY_COLOUR = (255, 220, 160)
FAULT_ORDER = ("camera", "reader", "calibration")


@dataclass(frozen=True)
class Demand:
    """What the table wants of the camera. Lying dice are spent whenever `epoch` changes."""

    dice: int
    epoch: int


def photograph(sighting: Sighting) -> bytes:
    """A JPEG of the sighting with its dice marked. Any thread may call this."""
    return _jpeg(annotate(sighting.frame.image, sighting.reading))


def _jpeg(image: Image) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()


class Newest:
    """Holds one frame for the reader. A newer one takes its place, so none ever queues."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._frame: Frame | None = None
        self._after_break = False
        self._closed = False

    def put(self, frame: Frame, after_break: bool) -> None:
        with self._changed:
            self._frame = frame
            self._after_break |= after_break
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def take(self) -> tuple[Frame, bool] | None:
        """Wait for a frame, and say whether a break came before it. None, once closed and empty."""
        with self._changed:
            self._changed.wait_for(lambda: self._frame or self._closed)
            taken = (self._frame, self._after_break) if self._frame else None
            self._frame, self._after_break = None, False
            return taken


class Watcher:
    """The callbacks run on the watcher's threads, and must only hand off.

    `demand` is asked before every frame. `on_sighting` gets each sighting with the epoch in
    which it was made. `on_fault` gets the camera's fault when that changes, and None when all is
    well again; the code `camera_hung` means that only a new process can free the device.
    `on_end` is called when a clip has been played out.
    """

    def __init__(
        self,
        source: FrameSource,
        settings: VisionSettings,
        demand: Callable[[], Demand],
        on_sighting: Callable[[Sighting, int], None],
        on_fault: Callable[[SourceError | None], None],
        calibration_file: Path | None = None,
        on_end: Callable[[], None] = lambda: None,
        make_reader: Callable[[], DiceReader] = Reader,
    ) -> None:
        self._settings = settings
        self._demand = demand
        self._on_sighting = on_sighting
        self._on_fault = on_fault
        self._on_end = on_end
        self._calibration_file = calibration_file
        self._make_reader = make_reader
        self._reader: DiceReader | None = None
        self._tracker: Tracker | None = None
        self._epoch: int | None = None
        # By the picture's shape. It saves a search at every size when the camera comes back.
        self._die_sizes: dict[tuple[int, ...], float | None] = {}
        self._newest = Newest()
        # OpenCV keeps 0.4 MB for each thread that has drawn, and the web server has many.
        self._painter = ThreadPoolExecutor(1, "picture")
        self._thread = threading.Thread(target=self._keep_tracking, name="tracker", daemon=True)
        self._stopped = False
        self._faults: dict[str, SourceError] = {}
        self._fault_lock = threading.Lock()
        self._shown: tuple[Frame, float] | None = None
        self._in_view = Reading()
        self._encoded: tuple[Frame, Reading, bytes] | None = None
        self._camera = Supervisor(
            source,
            settings.camera.timeout_s,
            self._receive,
            lambda error: self._report("camera", error),
            self._newest.close,
        )
        self._stored: Calibration | None = None
        self._knock: KnockWatch | None = None
        self._unusable: SourceError | None = None
        try:
            self._use(Calibration.load(calibration_file) if calibration_file else None)
        except SourceError as error:
            self._unusable = error
        self.calibration = Guide(self._camera, self._keep, calibrated=self._stored is not None)

    def start(self) -> None:
        """Start the threads. A camera that is not there yet is a fault, not an exception."""
        self._thread.start()
        self._camera.start()

    def stop(self) -> None:
        """Stop, giving a hung camera two seconds at most."""
        self._stopped = True
        self._camera.stop()
        self._newest.close()
        if self._thread.is_alive():
            self._thread.join()

    def process(self, frame: Frame) -> None:
        """Track one frame on the caller's thread: for a fake clock, instead of `start`."""
        self._shown = (frame, time.monotonic())
        self._track(frame)

    def picture(self) -> tuple[bytes, float] | None:
        """The newest frame as a JPEG with the dice marked, and its age in seconds."""
        return self._painter.submit(self._paint).result()

    def _paint(self) -> tuple[bytes, float] | None:
        if not self._shown:
            return None
        (frame, received_s), reading, encoded = self._shown, self._in_view, self._encoded
        if not encoded or encoded[:2] != (frame, reading):
            marked = annotate(frame.image, reading)
            if tray := self._tray():
                cv2.polylines(marked, [np.array(tray, np.int32)], True, TRAY_COLOUR, 2, cv2.LINE_AA)
            if (scale := LIVE_SIDE / max(marked.shape)) < 1:
                marked = cv2.resize(marked, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            encoded = self._encoded = (frame, reading, _jpeg(marked))
        return encoded[2], time.monotonic() - received_s

    def _receive(self, frame: Frame, after_break: bool) -> None:
        self._shown = (frame, time.monotonic())
        self._newest.put(frame, after_break)

    def _keep_tracking(self) -> None:
        while (taken := self._newest.take()) and not self._stopped:
            frame, after_break = taken
            if after_break:
                self._tracker = None
            try:
                self._track(frame)
            except Exception:
                # The table must go on, by hand if need be. A new tracker spends what lies.
                if "reader" not in self._faults:
                    log.exception("The tracker failed")
                self._tracker = None
                self._report("reader", SourceError("reader_failed"))
            else:
                self._report("reader", None)
        if not self._stopped:
            self._tell(self._tracker.finish() if self._tracker else [])
            self._on_end()

    def _track(self, frame: Frame) -> None:
        reader = self._reader = self._reader or self._make_reader()
        demand = self._demand()
        if self.calibration.running:
            self.calibration.feed(frame, reader, demand.dice)
            self._tracker, self._in_view = None, self.calibration.in_view
            return
        self._check_calibration(frame)
        shape = frame.image.shape
        if not self._tracker:
            die_size = self._stored.die_size if self._stored else self._die_sizes.get(shape)
            settings = self._settings.tracker
            self._tracker = Tracker(reader, demand.dice, settings, die_size, self._tray())
        if demand.epoch != self._epoch:
            self._tracker.spend()
        self._tracker.dice, self._epoch = demand.dice, demand.epoch
        self._tell(self._tracker.feed(frame))
        self._in_view, self._die_sizes = self._tracker.in_view, {shape: self._tracker.die_size}

    def _tell(self, sightings: list[Sighting]) -> None:
        for sighting in sightings:
            self._on_sighting(sighting, self._epoch or 0)

    def _tray(self) -> tuple[Point, ...]:
        """The outline, unless the camera has been knocked and it is no longer true."""
        stored, knock = self._stored, self._knock
        return stored.tray if stored and knock and not knock.moved else ()

    def _check_calibration(self, frame: Frame) -> None:
        if self._stored and not self._stored.fits(frame.image):
            self._use(None)
            self._unusable = SourceError("calibration_unusable")
        fault = self._unusable
        if self._knock:
            moved_before = self._knock.moved
            self._knock.see(frame)
            if self._knock.moved != moved_before:
                self._tracker = None
            fault = SourceError("camera_moved") if self._knock.moved else None
        self._report("calibration", fault)

    def _keep(self, calibration: Calibration) -> None:
        if self._calibration_file:
            calibration.save(self._calibration_file)
        self._use(calibration)

    def _use(self, calibration: Calibration | None) -> None:
        self._stored, self._tracker, self._unusable = calibration, None, None
        self._knock = KnockWatch(calibration) if calibration else None
        self._camera.controls = calibration.controls if calibration else {}

    def _report(self, part: str, error: SourceError | None) -> None:
        """Tell of the fault that matters most, when that changes."""
        with self._fault_lock:
            before = self._worst_fault()
            if error:
                self._faults[part] = error
            else:
                self._faults.pop(part, None)
            worst = self._worst_fault()
            if str(worst) != str(before):
                self._on_fault(worst)

    def _worst_fault(self) -> SourceError | None:
        return next((self._faults[part] for part in FAULT_ORDER if part in self._faults), None)

"""Leads the croupier through a calibration: the empty tray, then a few throws."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Literal, Protocol

from vision.calibration import quality
from vision.calibration.knock import grey_thumbnail
from vision.calibration.outline import find_tray
from vision.calibration.stored import Calibration
from vision.reading import Reading
from vision.sources.base import Controls, Frame
from vision.tracking.lookout import DiceReader
from vision.tracking.sighting import Sighting
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracker import Tracker

THROWS = 4
STEPS = 1 + THROWS
STILL_S, LONGEST_STIR_S = 0.5, 4.0
THROW_WITHIN_S = 60.0
TAP_WITHIN_S = 300.0  # no throw counts meanwhile, so a forgotten calibration must end


class Camera(Protocol):
    controls: Controls

    def lock(self) -> Future[Controls]: ...


@dataclass(frozen=True)
class Progress:
    """`instruction` and each piece of `advice` are keys of TEXTS."""

    stage: Literal["idle", "running", "passed", "failed"]
    instruction: str
    values: Mapping[str, object] = field(default_factory=dict)
    step: int = 0
    steps: int = STEPS
    needs_tap: bool = False
    advice: tuple[str, ...] = ()


@dataclass
class _Attempt:
    controls_before: Controls
    step_since_s: float | None = None
    still: tuple[Thumbnail, float] | None = None
    empty: Frame | None = None
    tracker: Tracker | None = None
    throws: list[Sighting] = field(default_factory=list)
    locking: Future[Controls] | None = None


class Guide:
    """Any thread may start, advance, cancel or ask. `feed` belongs to the reader's thread.

    `keep` is given a calibration that has passed, and may raise OSError.
    """

    def __init__(
        self, camera: Camera, keep: Callable[[Calibration], None], calibrated: bool
    ) -> None:
        self._camera = camera
        self._keep = keep
        self._calibrated = calibrated
        self._lock = threading.RLock()
        self._attempt: _Attempt | None = None
        self._progress = self._idle()

    @property
    def running(self) -> bool:
        return self._attempt is not None

    @property
    def in_view(self) -> Reading:
        attempt = self._attempt
        return attempt.tracker.in_view if attempt and attempt.tracker else Reading()

    def status(self) -> Progress:
        return self._progress

    def start(self) -> None:
        with self._lock:
            self.cancel()
            self._attempt = _Attempt(self._camera.controls)
            self._camera.controls = {}
            self._progress = Progress("running", "empty_the_tray", step=1, needs_tap=True)

    def advance(self) -> None:
        with self._lock:
            if self._attempt and self._progress.needs_tap:
                self._attempt.step_since_s = self._attempt.still = None
                self._progress = Progress("running", "keep_still", step=1)

    def cancel(self) -> None:
        with self._lock:
            self._end(self._idle())

    def feed(self, frame: Frame, reader: DiceReader, dice: int) -> None:
        with self._lock:
            attempt = self._attempt
            if not attempt:
                return
            if attempt.empty and attempt.empty.image.shape != frame.image.shape:
                self.start()
                return
            if attempt.step_since_s is None or frame.time_s < attempt.step_since_s:
                attempt.step_since_s = frame.time_s
            waited_s = frame.time_s - attempt.step_since_s
            if self._progress.needs_tap:
                if waited_s > TAP_WITHIN_S:
                    self.cancel()
            elif not attempt.empty or not attempt.tracker:
                if self._is_still(attempt, frame) or waited_s > LONGEST_STIR_S:
                    self._take_empty(attempt, frame, reader, dice)
            elif waited_s > THROW_WITHIN_S:
                self._fail(quality.faults(attempt.empty.image, (), []))
            else:
                self._watch_throws(attempt, attempt.empty, attempt.tracker, frame)

    def _idle(self) -> Progress:
        return Progress("idle", "calibrated" if self._calibrated else "uncalibrated")

    @staticmethod
    def _is_still(attempt: _Attempt, frame: Frame) -> bool:
        view = Thumbnail.of(frame.image)
        if not attempt.still or view.changes_from(attempt.still[0]).any():
            attempt.still = (view, frame.time_s)
        return frame.time_s - attempt.still[1] >= STILL_S

    def _take_empty(self, attempt: _Attempt, frame: Frame, reader: DiceReader, dice: int) -> None:
        attempt.step_since_s = None
        if Thumbnail.of(frame.image).black:
            self._fail(["too_dark"])
        elif any(not die.doubt for die in reader.read(frame.image).dice):
            self._progress = Progress("running", "dice_in_view", step=1, needs_tap=True)
        else:
            attempt.empty, attempt.tracker = frame, Tracker(reader, dice)
            attempt.tracker.feed(frame)
            self._progress = Progress("running", "throw", {"dice": dice}, step=2)

    def _watch_throws(
        self, attempt: _Attempt, empty: Frame, tracker: Tracker, frame: Frame
    ) -> None:
        for sighting in tracker.feed(frame):
            if sighting.kind == "throw":
                attempt.throws.append(sighting)
                attempt.step_since_s = None
                # Dice give the lens something to focus on, which bare cloth does not.
                attempt.locking = attempt.locking or self._camera.lock()
        if attempt.locking and not attempt.locking.done():
            self._progress = Progress("running", "keep_still", step=2)
        elif attempt.locking and len(attempt.throws) >= THROWS:
            self._conclude(empty, attempt.throws, attempt.locking.result())
        else:
            step = 2 + len(attempt.throws)
            self._progress = Progress("running", "throw", {"dice": tracker.dice}, step)

    def _conclude(self, empty: Frame, throws: list[Sighting], controls: Controls) -> None:
        image, dice = empty.image, [die for throw in throws for die in throw.dice]
        tray = find_tray(image, dice, quality.die_size(throws)) if dice else ()
        if faults := quality.faults(image, tray, throws):
            self._fail(faults)
            return
        frame_size, size = (image.shape[1], image.shape[0]), quality.die_size(throws)
        try:
            self._keep(Calibration(frame_size, size, tray, grey_thumbnail(image), controls))
        except OSError:
            self._fail(["not_saved"])
            return
        self._attempt, self._calibrated = None, True
        advice = () if tray else ("no_outline",)
        self._progress = Progress(
            "passed", "passed", {"die_size": round(size)}, STEPS, advice=advice
        )

    def _fail(self, advice: list[str]) -> None:
        self._end(Progress("failed", "failed", step=self._progress.step, advice=tuple(advice)))

    def _end(self, progress: Progress) -> None:
        attempt, self._attempt, self._progress = self._attempt, None, progress
        if attempt:
            before = self._camera.controls = attempt.controls_before
            if attempt.locking:  # which may yet finish, and set its own
                attempt.locking.add_done_callback(
                    lambda _: setattr(self._camera, "controls", before)
                )

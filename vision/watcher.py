"""Runs a camera and the tracker on threads of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from vision.settings import VisionSettings
from vision.sources.base import Frame, FrameSource, SourceError
from vision.tracking.sighting import Sighting


@dataclass(frozen=True)
class Demand:
    """What the table wants of the camera. Lying dice are spent whenever `epoch` changes."""

    dice: int
    epoch: int


def photograph(sighting: Sighting) -> bytes:
    """A JPEG of the sighting with its dice marked. Any thread may call this."""
    raise NotImplementedError


class Watcher:
    """The callbacks run on the watcher's threads, and must only hand off.

    `demand` is asked before every frame. `on_sighting` gets each sighting with the epoch in
    which it was made. `on_fault` gets the camera's fault when that changes, and None when all is
    well again; the code `camera_hung` means that only a new process can free the device.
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
    ) -> None:
        raise NotImplementedError

    def start(self) -> None:
        """Start the threads. A camera that is not there yet is a fault, not an exception."""

    def stop(self) -> None:
        """Stop, giving a hung camera two seconds at most."""

    def process(self, frame: Frame) -> None:
        """Track one frame on the caller's thread: for a fake clock, instead of `start`."""

    def picture(self) -> tuple[bytes, float] | None:
        """The newest frame as a JPEG with the dice marked, and its age in seconds."""

"""The protocol that every camera, clip and simulator follows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from vision.reading import Image

FAULTS = {
    "camera_missing": "No camera was found. Check its cable, and that no other program uses it.",
    "camera_lost": "The camera has stopped sending pictures. Check its cable.",
    "camera_frozen": "The camera's picture is frozen. If this lasts, unplug it and plug it in.",
    "camera_hung": "The camera does not answer. Switch off, reseat its cable and start again.",
    "camera_library": "The Pi camera's library is missing. Install python3-picamera2 with apt.",
    "camera_moved": "The camera or the tray has moved. Put it back, or calibrate again.",
    "calibration_unusable": "The stored calibration cannot be used. Calibrate again.",
    "calibration_newer": "The calibration is from a newer Dicetable. Upgrade, or calibrate again.",
    "reader_failed": "The dice could not be read. Enter throws by hand, and see the log.",
    "clip_missing": "There is no file {file}. Check its name.",
    "clip_unreadable": "{file} is not a video that can be read. Save it as MP4 and try again.",
    "clip_broken": "{file} breaks off after {frames} frames. Copy it from the camera again.",
    "clip_too_large": "{file} has frames over {limit} pixels across. Save a smaller copy.",
}

# What a camera needs to repeat its exposure, colour and focus. It is stored as JSON.
Controls = Mapping[str, float]


class SourceError(Exception):
    """A source failed. `code` is a key of FAULTS, and `values` fill in its text."""

    def __init__(self, code: str, **values: object) -> None:
        super().__init__(FAULTS[code].format(**values))
        self.code = code
        self.values = values


class EndOfClip(Exception):
    """A clip has been played to its proper end."""


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image  # the receiver may keep it, so a source never writes to it again
    time_s: float  # when it was taken, from any origin; it never runs backwards while open
    index: int  # from 0 at each `open`


class FrameSource(Protocol):
    """One thread at a time calls these. A source can be opened again after `close`.

    If a call hangs it is abandoned, and another thread then calls `open`.
    """

    # A real sensor never gives the same picture for seconds on end, so that is a fault.
    live: bool

    def open(self) -> None:
        """Start, or raise SourceError."""

    def read(self, timeout_s: float) -> Frame | None:
        """Wait for the next frame. Raise SourceError if it is overdue, or EndOfClip.

        None means that all is well but there is nothing new, as from a paused clip.
        """

    def close(self) -> None:
        """Let go of the device. Safe to call when not open. It may hang: callers allow for that."""


@runtime_checkable
class Lockable(Protocol):
    """A camera whose exposure, colour and focus can be held. Called between reads, while open."""

    def lock(self) -> Controls:
        """Focus, hold everything as it then is, and return what `restore` needs."""

    def restore(self, controls: Controls) -> None:
        """Hold these values. Empty `controls` mean automatic again."""

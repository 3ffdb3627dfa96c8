"""Which camera watches the tray, and how patiently."""

from dataclasses import dataclass, field
from typing import Any


def _within(default: float, low: float, high: float) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class CameraSettings:
    source: str = "none"  # pi, a USB camera's number, a clip's path, sim or none
    width: int = _within(1280, 320, 4096)  # a wish: a camera gives the nearest that it has
    height: int = _within(720, 240, 4096)
    fps: int = _within(30, 5, 120)
    timeout_s: float = _within(3.0, 0.5, 60.0)  # no new picture for this long is a fault


@dataclass(frozen=True)
class TrackerSettings:
    rest_s: float = _within(0.09, 0.05, 3.0)  # how long dice lie still before they are called
    too_few_s: float = _within(5.0, 1.0, 120.0)  # how long to wait for a missing die


@dataclass(frozen=True)
class VisionSettings:
    camera: CameraSettings = field(default_factory=CameraSettings)
    tracker: TrackerSettings = field(default_factory=TrackerSettings)

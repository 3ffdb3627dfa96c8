"""From the name that a user gives to a source of frames."""

from collections.abc import Callable
from pathlib import Path

from vision.settings import CameraSettings
from vision.sources.base import FrameSource
from vision.sources.clip import Clip, PlayedClip
from vision.sources.usb import UsbCamera

MOST_USB_DIGITS = 3


def choose_source(
    settings: CameraSettings, playing: Callable[[], bool] | None = None
) -> FrameSource | None:
    """The source that `settings.source` names, not yet open, or None for `none`.

    With `playing`, a clip keeps its own speed and pauses while that is false. Without, it runs
    as fast as it can. `sim` gives a `vision.simulator.camera.SimulatedCamera`.
    """
    name = settings.source
    if name == "none":
        return None
    if name == "sim":
        from vision.simulator.camera import SimulatedCamera

        return SimulatedCamera()
    if name == "pi":
        from vision.sources.picamera import PiCamera

        return PiCamera(settings)
    if name.isdecimal() and len(name) <= MOST_USB_DIGITS:
        return UsbCamera(int(name), settings)
    clip = Clip(Path(name))
    return PlayedClip(clip, playing) if playing else clip

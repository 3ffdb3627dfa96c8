"""A Raspberry Pi Camera Module 2 or 3, through picamera2."""

import atexit
import contextlib
import math
from collections.abc import Iterator
from typing import Any

from vision.settings import CameraSettings
from vision.sources.base import Controls, Frame, SourceError

FORMAT = "RGB888"  # The names read backwards: this one gives B, G, R, as OpenCV wants.
BUFFERS = 4
FOCUS_MANUAL, FOCUS_CONTINUOUS = 0, 2  # libcamera's AfModeEnum
FOCUS_WAIT_S = 5.0
# A new control takes a few frames to reach the sensor, and auto exposure more to come to rest.
SETTLE_FRAMES = range(10, 61)
SETTLED_WITHIN = 0.02


class PiCamera:
    """When its cable drops, libcamera only logs it, so every wait here has a deadline."""

    live = True

    def __init__(self, settings: CameraSettings) -> None:
        self._settings = settings
        self._camera: Any = None
        self._stopping = False
        self._count = 0

    def open(self) -> None:
        if self._stopping:
            raise SourceError("camera_hung")
        try:
            from picamera2 import Picamera2
        except (ImportError, ValueError) as error:  # ValueError: a numpy from pip hides apt's.
            raise SourceError("camera_library") from error
        try:
            # Ask first: a failed Picamera2() leaks a pipe, and it would take a webcam as well.
            if all("/usb" in found["Id"] for found in Picamera2.global_camera_info()):
                raise RuntimeError("no camera on the ribbon connector")
            self._camera = Picamera2()
            self._camera.configure(self._configuration())
            self.restore({})
            self._camera.start()
        except (RuntimeError, IndexError, OSError, SourceError) as error:
            self.close()
            raise SourceError("camera_missing") from error
        self._count = 0

    def read(self, timeout_s: float) -> Frame:
        # `wait=0` would return a job and not a frame.
        with self._talking() as camera, camera.captured_request(wait=max(timeout_s, 0.001)) as got:
            image = got.make_array("main")  # a copy, without the rows' padding
            taken_ns = got.get_metadata()["SensorTimestamp"]
        self._count += 1
        return Frame(image, taken_ns / 1e9, self._count - 1)

    def lock(self) -> Controls:
        """Takes a second or two. A lens that finds nothing to focus on stays automatic."""
        self.restore({})
        with self._talking() as camera:
            focused = "AfMode" in camera.camera_controls and _focus(camera)
            seen = self._settled_metadata(camera)
        held = {"exposure_us": seen["ExposureTime"], "gain": seen["AnalogueGain"]}
        if "ColourGains" in seen:
            held["red_gain"], held["blue_gain"] = seen["ColourGains"]
        if focused:
            # The scale differs from lens to lens, so keep what this one reports.
            held["lens_position"] = seen["LensPosition"]
        self.restore(held)
        return held

    def restore(self, controls: Controls) -> None:
        wanted: dict[str, object] = {
            "ExposureTime": int(controls.get("exposure_us", 0)),  # 0 is automatic
            "AnalogueGain": float(controls.get("gain", 0)),
        }
        if "red_gain" in controls and "blue_gain" in controls:
            wanted["ColourGains"] = (float(controls["red_gain"]), float(controls["blue_gain"]))
        else:
            wanted["AwbEnable"] = True
        if "lens_position" in controls:
            wanted |= {"AfMode": FOCUS_MANUAL, "LensPosition": float(controls["lens_position"])}
        else:
            wanted["AfMode"] = FOCUS_CONTINUOUS  # Left alone, a Module 3 focuses at one metre.
        with self._talking() as camera:
            offered = camera.camera_controls  # A Module 2 has no focus, and would raise.
            camera.set_controls({name: value for name, value in wanted.items() if name in offered})

    def close(self) -> None:
        camera, self._camera = self._camera, None
        if camera is None:
            return
        # Stopping can hang in the kernel, and picamera2's exit hook would then hang the exit too.
        atexit.unregister(camera.close)
        self._stopping = True
        for step in (camera.cancel_all_and_flush, camera.stop, camera.close):
            with contextlib.suppress(RuntimeError, OSError):
                step()
        self._stopping = False

    def _configuration(self) -> Any:
        # Half the sensor each way is its fast mode with the full view. Left to itself picamera2
        # picks a cropped mode, and it crops again unless the picture keeps the sensor's shape.
        full_width, full_height = self._camera.camera_properties["PixelArraySize"]
        width = min(self._settings.width, full_width // 2) // 2 * 2
        height = round(width * full_height / full_width / 2) * 2
        frame_us = round(1e6 / self._settings.fps)
        return self._camera.create_video_configuration(
            main={"format": FORMAT, "size": (width, height)},
            sensor={"output_size": (full_width // 2, full_height // 2), "bit_depth": 10},
            controls={"FrameDurationLimits": (frame_us, frame_us)},
            buffer_count=BUFFERS,
            display=None,
            encode=None,
        )

    def _settled_metadata(self, camera: Any) -> dict[str, Any]:
        before = 0.0
        for frame in range(SETTLE_FRAMES.stop):
            seen: dict[str, Any] = camera.capture_metadata(wait=self._settings.timeout_s)
            exposure = seen["ExposureTime"] * seen["AnalogueGain"]
            if frame in SETTLE_FRAMES and math.isclose(exposure, before, rel_tol=SETTLED_WITHIN):
                break
            before = exposure
        return seen

    @contextlib.contextmanager
    def _talking(self) -> Iterator[Any]:
        camera = self._camera
        if camera is None:
            raise SourceError("camera_lost")
        try:
            yield camera
        except (RuntimeError, OSError) as error:  # TimeoutError is an OSError.
            # A job that timed out stays queued, and everything later would wait behind it.
            camera.cancel_all_and_flush()
            raise SourceError("camera_lost") from error


def _focus(camera: Any) -> bool:
    """A lens that hunts for too long is no lost camera: the next capture tells which it is."""
    try:
        return bool(camera.autofocus_cycle(wait=FOCUS_WAIT_S))
    except TimeoutError:
        camera.cancel_all_and_flush()
        return False

"""A stand-in for picamera2 with the real one's pitfalls. test_fake_picamera2.py holds it true."""

import atexit
import contextlib
import threading
from types import SimpleNamespace

import numpy as np

EXPOSURE_CONTROLS = ("ExposureTime", "AnalogueGain", "ColourGains", "AwbEnable")
FOCUS_CONTROLS = ("AfMode", "AfTrigger", "LensPosition")
SENSORS = {
    "imx219": {"size": (3280, 2464), "full_view": (1640, 1232), "controls": ()},
    "imx708": {"size": (4608, 2592), "full_view": (2304, 1296), "controls": FOCUS_CONTROLS},
}
RED, GREEN, BLUE = 200, 90, 30
BYTE_ORDER = {"RGB888": (BLUE, GREEN, RED), "BGR888": (RED, GREEN, BLUE)}
PADDING = 0xEE


class Hardware:
    """What is on the end of the ribbon, and what has been done to it."""

    def __init__(self, model="imx708"):
        self.model = model
        self.id = f"/base/axi/pcie@120000/rp1/i2c@88000/{model}@1a"
        self.plugged_in = True
        self.sends_frames = True
        self.finds_focus = True  # None: it hunts for ever
        self.open_error = None
        self.may_stop = threading.Event()
        self.may_stop.set()
        self.stopping = threading.Event()
        self.owner = None
        self.calls = []  # (method, args, keywords) of Picamera2

    def module(self):
        camera_class = type("Picamera2", (FakePicamera2,), {"_hardware": self})
        return SimpleNamespace(Picamera2=camera_class)


class FakeRequest:
    def __init__(self, camera):
        self._camera = camera
        self._metadata = camera._next_metadata()
        self._released = False
        camera._held += 1

    def make_buffer(self, name):
        stream = self._camera._configuration[name]
        width, height = stream["size"]
        rows = np.full((height, stream["stride"]), PADDING, np.uint8)
        rows[:, : width * 3] = np.tile(BYTE_ORDER[stream["format"]], width)
        return rows.ravel()

    def make_array(self, name):
        assert not self._released, "the buffer has gone back to the camera"
        width, height = self._camera._configuration[name]["size"]
        rows = self.make_buffer(name).reshape(height, -1)
        return np.ascontiguousarray(rows[:, : width * 3].reshape(height, width, 3))

    def get_metadata(self):
        assert not self._released, "the buffer has gone back to the camera"
        return self._metadata

    def release(self):
        if self._released:
            raise RuntimeError("CompletedRequest: lock now has negative ref_count")
        self._released = True
        self._camera._held -= 1


class FakePicamera2:
    _hardware: Hardware

    def __init__(self, camera_num=0):
        if self._hardware.open_error or self._hardware.owner:
            raise self._hardware.open_error or RuntimeError("Device or resource busy")
        self._hardware.owner = self
        self._sensor = SENSORS[self._hardware.model]
        self._configuration = None
        self._controls = {}
        self._started = False
        self._frames = self._held = self._jobs = 0
        atexit.register(self.close)

    def __getattribute__(self, name):
        found = super().__getattribute__(name)
        if name.startswith("_") or name == "close" or not callable(found):
            return found

        def recorded(*args, **keywords):
            self._hardware.calls.append((name, args, keywords))
            return found(*args, **keywords)

        return recorded

    @classmethod
    def global_camera_info(cls):
        found = {"Model": cls._hardware.model, "Id": cls._hardware.id, "Num": 0}
        return [found] if cls._hardware.plugged_in else []

    @property
    def camera_properties(self):
        return {"Model": self._hardware.model, "PixelArraySize": self._sensor["size"]}

    @property
    def camera_controls(self):
        names = ("FrameDurationLimits", *EXPOSURE_CONTROLS, *self._sensor["controls"])
        return dict.fromkeys(names, (0, 1, 0))

    def create_video_configuration(
        self, main=None, buffer_count=6, controls=None, display="main", encode="main", sensor=None
    ):
        main = {"format": "XBGR8888", "size": (1280, 720), **(main or {})}
        return {"main": main, "sensor": sensor, "controls": controls, "buffer_count": buffer_count}

    def configure(self, camera_config):
        main = camera_config["main"]
        if main["size"][0] % 2 or main["size"][1] % 2:
            raise RuntimeError("width and height should be even")
        main["stride"] = -(-main["size"][0] * 3 // 64) * 64
        self._configuration = camera_config
        self._controls = dict(camera_config["controls"] or {})  # What was set earlier is lost.

    def set_controls(self, controls):
        for name in controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {name} is not advertised by libcamera")
        if controls.get("AwbEnable"):
            self._controls.pop("ColourGains", None)
        self._controls |= controls

    def start(self):
        self._started = True

    @contextlib.contextmanager
    def captured_request(self, wait=None):
        self._await_frame(wait)
        request = FakeRequest(self)
        try:
            yield request
        finally:
            request.release()

    def capture_metadata(self, wait=None):
        self._await_frame(wait)
        return self._next_metadata()

    def autofocus_cycle(self, wait=None):
        FakePicamera2.set_controls(self, {"AfMode": 1, "AfTrigger": 0})
        self._await_frame(wait)
        if self._hardware.finds_focus is None:
            self._jobs += 1
            raise TimeoutError
        return self._hardware.finds_focus

    def cancel_all_and_flush(self):
        self._jobs = 0

    def stop(self):
        assert not self._jobs, "stop() would wait for ever behind a job that timed out"
        self._hardware.stopping.set()
        self._hardware.may_stop.wait()
        self._started = False

    def close(self):
        self._hardware.calls.append(("close", (), {}))
        atexit.unregister(self.close)
        FakePicamera2.stop(self)
        self._hardware.owner = None

    def _await_frame(self, wait):
        assert type(wait) is float and wait > 0, "without a deadline this can block for ever"
        starved = self._held >= self._configuration["buffer_count"]
        if self._jobs or starved or not (self._started and self._hardware.sends_frames):
            self._jobs += 1
            raise TimeoutError

    def _next_metadata(self):
        self._frames += 1
        settling = max(0, 20 - self._frames)  # Auto exposure comes to rest at the twentieth.
        metadata = {
            "SensorTimestamp": 7_000_000_000 + self._frames * 33_333_000,
            "ExposureTime": self._controls.get("ExposureTime") or 8000 + 1000 * settling,
            "AnalogueGain": self._controls.get("AnalogueGain") or 1.5,
            "ColourGains": self._controls.get("ColourGains", (1.9, 1.6)),
        }
        if self._sensor["controls"]:
            metadata["LensPosition"] = self._controls.get("LensPosition", 2.7)
        return metadata

import json
import sys
import threading

import pytest

from tests.vision.sources import fake_picamera2 as fake
from vision.settings import CameraSettings
from vision.sources import picamera
from vision.sources.base import Lockable, SourceError
from vision.sources.picamera import PiCamera


@pytest.fixture
def plug_in(monkeypatch):
    cameras = []

    def plug_in(model="imx708", **settings):
        hardware = fake.Hardware(model)
        monkeypatch.setitem(sys.modules, "picamera2", hardware.module())
        cameras.append(PiCamera(CameraSettings(source="pi", **settings)))
        return hardware, cameras[-1]

    yield plug_in
    for camera in cameras:
        camera.close()


def fault_of(action, *args):
    with pytest.raises(SourceError) as raised:
        action(*args)
    return raised.value.code


@pytest.mark.parametrize(
    ("model", "wish", "size"),
    [
        ("imx708", 1280, (1280, 720)),
        ("imx219", 1280, (1280, 962)),
        ("imx219", 4096, (1640, 1232)),
        ("imx708", 641, (640, 360)),
    ],
)
def test_the_picture_has_the_full_view_and_the_sensors_shape(plug_in, model, wish, size):
    hardware, camera = plug_in(model, width=wish)
    camera.open()
    assert camera.read(1.0).image.shape == (size[1], size[0], 3)
    sensor = hardware.owner._configuration["sensor"]
    assert sensor == {"output_size": fake.SENSORS[model]["full_view"], "bit_depth": 10}


def test_padded_rows_give_a_whole_picture_in_opencvs_colour_order(plug_in):
    hardware, camera = plug_in("imx219", width=820)
    camera.open()
    assert hardware.owner._configuration["main"]["stride"] > 820 * 3
    image = camera.read(1.0).image
    assert (image == (fake.BLUE, fake.GREEN, fake.RED)).all()
    assert image.flags.c_contiguous


def test_frames_are_counted_and_timed_by_the_sensor_and_all_released(plug_in):
    hardware, camera = plug_in(width=320)
    camera.open()
    frames = [camera.read(1.0) for _ in range(20)]
    assert [frame.index for frame in frames] == list(range(20))
    assert frames[10].time_s - frames[0].time_s == pytest.approx(0.33333)
    assert hardware.owner._held == 0


def test_a_request_is_released_when_copying_it_fails(plug_in, monkeypatch):
    hardware, camera = plug_in()
    camera.open()

    def cannot_map(self, name):
        raise OSError("cannot map")

    monkeypatch.setattr(fake.FakeRequest, "make_array", cannot_map)
    assert fault_of(camera.read, 1.0) == "camera_lost"
    assert hardware.owner._held == 0


@pytest.mark.parametrize("action", [lambda c: c.read(1.0), lambda c: c.read(0), PiCamera.lock])
def test_a_dropped_cable_times_out_and_the_camera_opens_again(plug_in, action):
    hardware, camera = plug_in()
    camera.open()
    camera.read(1.0)
    hardware.sends_frames = False
    assert fault_of(action, camera) == "camera_lost"
    camera.close()
    assert [call[0] for call in hardware.calls[-3:]] == ["cancel_all_and_flush", "stop", "close"]
    hardware.sends_frames = True
    camera.open()
    assert camera.read(1.0).index == 0


def test_a_hung_stop_is_named_and_cannot_hang_the_exit(plug_in, monkeypatch):
    hardware, camera = plug_in()
    camera.open()
    unhooked = []
    monkeypatch.setattr(picamera.atexit, "unregister", unhooked.append)
    hardware.may_stop.clear()
    closing = threading.Thread(target=camera.close, daemon=True)
    closing.start()
    try:
        assert hardware.stopping.wait(30)
        assert unhooked == [hardware.owner.close]
        assert fault_of(camera.open) == "camera_hung"
    finally:
        hardware.may_stop.set()
        closing.join()
    camera.open()
    assert camera.read(1.0).index == 0


def test_no_camera_or_only_a_webcam_is_missing(plug_in):
    hardware, camera = plug_in()
    hardware.plugged_in = False
    assert fault_of(camera.open) == "camera_missing"
    hardware.plugged_in, hardware.id = True, "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"
    assert fault_of(camera.open) == "camera_missing"
    assert fault_of(camera.read, 1.0) == "camera_lost"


@pytest.mark.parametrize("error", [RuntimeError("busy"), IndexError("list index out of range")])
def test_a_camera_that_will_not_open_is_missing(plug_in, error):
    hardware, camera = plug_in()
    hardware.open_error = error
    assert fault_of(camera.open) == "camera_missing"


def test_a_camera_that_will_not_start_is_let_go(plug_in, monkeypatch):
    hardware, camera = plug_in()

    def no_memory(self):
        raise OSError("Cannot allocate memory")

    monkeypatch.setattr(fake.FakePicamera2, "start", no_memory)
    assert fault_of(camera.open) == "camera_missing"
    assert hardware.owner is None


def test_without_the_library_the_fault_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert fault_of(PiCamera(CameraSettings()).open) == "camera_library"


def test_locking_holds_what_auto_settled_on_across_a_restart(plug_in):
    hardware, camera = plug_in()
    assert isinstance(camera, Lockable)
    camera.open()
    assert hardware.owner._controls["AfMode"] == picamera.FOCUS_CONTINUOUS
    stored = json.dumps(camera.lock())
    locked = {
        "ExposureTime": 8000,
        "AnalogueGain": 1.5,
        "ColourGains": (1.9, 1.6),
        "AfMode": picamera.FOCUS_MANUAL,
        "LensPosition": 2.7,
    }
    assert hardware.owner._controls.items() >= locked.items()
    camera.close()
    camera.open()
    camera.restore(json.loads(stored))
    assert hardware.owner._controls.items() >= locked.items()


def test_locking_again_starts_from_automatic(plug_in):
    _, camera = plug_in()
    camera.open()
    camera.restore({"exposure_us": 99, "gain": 9, "red_gain": 3, "blue_gain": 3})
    held = camera.lock()
    assert (held["exposure_us"], held["gain"], held["red_gain"]) == (8000, 1.5, 1.9)


def test_a_camera_without_focus_locks_the_rest_and_ignores_a_stored_lens(plug_in):
    hardware, camera = plug_in("imx219")
    camera.open()
    held = camera.lock()
    assert held == {"exposure_us": 8000, "gain": 1.5, "red_gain": 1.9, "blue_gain": 1.6}
    camera.restore({**held, "lens_position": 2.7})
    assert hardware.owner._controls["ExposureTime"] == 8000


@pytest.mark.parametrize("outcome", [False, None], ids=["gives up", "hunts for ever"])
def test_a_lens_that_found_no_focus_is_not_locked_there(plug_in, outcome):
    hardware, camera = plug_in()
    hardware.finds_focus = outcome
    camera.open()
    assert "lens_position" not in camera.lock()
    assert hardware.owner._controls["AfMode"] == picamera.FOCUS_CONTINUOUS

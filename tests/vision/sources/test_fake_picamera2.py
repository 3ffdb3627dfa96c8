"""The fake, and our calls to it, against the real picamera2 with its C libraries mocked away."""

import importlib
import importlib.util
import inspect
import sys
import threading
import warnings
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest

from tests.needs import need
from tests.vision.sources import fake_picamera2 as fake
from vision.settings import CameraSettings
from vision.sources.picamera import PiCamera

ABSENT_OFF_A_PI = (
    *("libcamera", "videodev2", "v4l2", "prctl", "piexif", "simplejpeg", "pykms", "av"),
    *("pidng", "pidng.camdefs", "pidng.core"),
)


@pytest.fixture(scope="module")
def real():
    need(importlib.util.find_spec("picamera2"), "picamera2: pip install --no-deps picamera2")
    importlib.import_module("PIL.Image")  # Leaving the patch would otherwise unload it.
    stubs = {name: mock.MagicMock() for name in ABSENT_OFF_A_PI}
    with mock.patch.dict(sys.modules, stubs), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return importlib.import_module("picamera2")


@pytest.fixture
def used(monkeypatch):
    """A fake that our source has opened, read and locked."""
    hardware = fake.Hardware()
    monkeypatch.setitem(sys.modules, "picamera2", hardware.module())
    camera = PiCamera(CameraSettings(width=820))
    camera.open()
    camera.read(1.0)
    camera.lock()
    yield SimpleNamespace(hardware=hardware, fake=hardware.owner, source=camera)
    camera.close()


@pytest.mark.parametrize(
    ("ours", "name"), [(fake.FakePicamera2, "Picamera2"), (fake.FakeRequest, "CompletedRequest")]
)
def test_the_fake_offers_nothing_that_the_real_one_lacks(real, ours, name):
    theirs = getattr(real, name)
    spec = mock.create_autospec(theirs, instance=True)
    public = [member for member in vars(ours) if not member.startswith("_")]
    assert public
    for member in public:
        if isinstance(vars(ours)[member], property):
            assert isinstance(getattr(theirs, member), property), member
        else:
            keywords = inspect.signature(getattr(ours, member)).parameters.keys() - {"self"}
            getattr(spec, member)(**dict.fromkeys(keywords))


def test_every_call_that_we_make_fits_the_autospec(real, used):
    used.source.close()
    spec = mock.create_autospec(real.Picamera2, instance=True)
    for name, args, keywords in used.hardware.calls:
        getattr(spec, name)(*args, **keywords)
    assert len({call[0] for call in spec.method_calls}) == 10
    with pytest.raises(TypeError):
        spec.captured_request(timeout=1.0)


def test_the_real_library_unpads_our_stream_as_the_fake_does(real, used):
    stream = used.fake._configuration["main"]
    assert stream["stride"] > 820 * 3
    real.Picamera2.check_stream_config(None, stream, "main")
    with used.fake.captured_request(wait=1.0) as request:
        theirs = real.request.Helpers(None).make_array(request.make_buffer("main"), stream)
        assert np.array_equal(theirs, request.make_array("main"))


def test_the_real_library_takes_our_format_for_blue_first(real, used):
    stream = used.fake._configuration["main"]
    with used.fake.captured_request(wait=1.0) as request:
        picture = real.request.Helpers(None).make_image(request.make_buffer("main"), stream)
    assert picture.convert("RGB").getpixel((0, 0)) == (fake.RED, fake.GREEN, fake.BLUE)


def test_a_real_job_times_out_and_stays_queued_until_it_is_cancelled(real):
    camera = mock.Mock(lock=threading.Lock(), _job_list=[], completed_requests=[])
    with pytest.raises(TimeoutError):
        real.Picamera2.dispatch_functions(camera, [lambda: (False, None)], wait=1e-6)
    assert len(camera._job_list) == 1
    real.Picamera2.cancel_all_and_flush(camera)
    assert camera._job_list == []


def test_the_real_library_refuses_a_control_that_the_camera_lacks(real):
    module_2 = SimpleNamespace(camera_ctrl_info=dict.fromkeys(fake.EXPOSURE_CONTROLS))
    with pytest.raises(RuntimeError, match="Control AfMode is not advertised by libcamera"):
        real.Controls(module_2, {"AfMode": 0})

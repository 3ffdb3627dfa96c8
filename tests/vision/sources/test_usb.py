from unittest.mock import create_autospec

import cv2
import numpy as np
import pytest

from vision.settings import CameraSettings
from vision.simulator.camera import SimulatedCamera
from vision.sources.base import SourceError
from vision.sources.choose import choose_source
from vision.sources.clip import Clip, PlayedClip
from vision.sources.usb import UsbCamera


@pytest.fixture
def device(monkeypatch):
    capture = create_autospec(cv2.VideoCapture, instance=True)
    capture.read.return_value = (True, np.zeros((4, 4, 3), np.uint8))
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture)
    return capture


def test_it_asks_for_compressed_frames_before_their_size(device):
    camera = UsbCamera(0, CameraSettings(width=800, height=600, fps=25), clock=lambda: 7.0)
    camera.open()
    assert [call.args for call in device.set.call_args_list] == [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter_fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 800),
        (cv2.CAP_PROP_FRAME_HEIGHT, 600),
        (cv2.CAP_PROP_FPS, 25),
    ]
    frames = [camera.read(1), camera.read(1)]
    assert [(frame.index, frame.time_s) for frame in frames] == [(0, 7), (1, 7)]


def test_a_missing_camera_is_named_and_let_go(device):
    device.isOpened.return_value = False
    with pytest.raises(SourceError, match="No camera was found"):
        UsbCamera(0, CameraSettings()).open()
    device.release.assert_called_once()


@pytest.mark.parametrize("outcome", [(False, None), cv2.error("unplugged")])
def test_an_unplugged_camera_is_lost(device, outcome):
    camera = UsbCamera(0, CameraSettings())
    camera.open()
    device.read.side_effect = [outcome]
    with pytest.raises(SourceError, match="stopped sending"):
        camera.read(1)
    camera.close()
    camera.close()
    device.release.assert_called_once()


@pytest.mark.parametrize(
    ("name", "kind"),
    [("none", type(None)), ("sim", SimulatedCamera), ("0", UsbCamera), ("20261225", Clip)],
)
def test_a_name_chooses_its_source(name, kind):
    assert type(choose_source(CameraSettings(source=name))) is kind


def test_a_clip_at_a_table_is_played():
    assert type(choose_source(CameraSettings(source="a.mp4"), lambda: True)) is PlayedClip

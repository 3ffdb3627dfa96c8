import queue
import threading

import numpy as np
import pytest

from vision.sources import supervisor as supervisor_module
from vision.sources.base import EndOfClip, Frame, SourceError
from vision.sources.supervisor import HUNG_S, SLOW_CALL_S, Supervisor

TIMEOUT_S = 3


class Camera:
    """`trouble` maps a method's name to what happens in it."""

    live = True

    def __init__(self):
        self.now = 0.0
        self.calls = []
        self.trouble = {}
        self.still = None
        self._rng = np.random.default_rng(0)

    def _called(self, name):
        self.calls.append(name)
        if isinstance(trouble := self.trouble.get(name), Exception):
            raise trouble
        if trouble:
            trouble()

    def open(self):
        self._called("open")

    def read(self, timeout_s):
        self._called("read")
        self.now += 0.5
        image = self._rng.integers(0, 256, (16, 16, 3), np.uint8)
        return Frame(image if self.still is None else np.full_like(image, self.still), self.now, 0)

    def close(self):
        self._called("close")

    def lock(self):
        self._called("lock")
        return {"ExposureTime": 10_000}

    def restore(self, controls):
        self.calls.append(dict(controls))


class Rig:
    def __init__(self):
        self.camera = Camera()
        self.breaks, self.faults, self.ends = [], [], []
        self.supervisor = Supervisor(
            self.camera,
            TIMEOUT_S,
            lambda frame, after_break: self.breaks.append(after_break),
            lambda fault: self.faults.append(fault and fault.code),
            lambda: self.ends.append(True),
            lambda: self.camera.now,
        )

    def steps(self, count):
        return [self.supervisor.step(self.supervisor.connection) for _ in range(count)]

    def check_after(self, seconds):
        self.camera.now += seconds
        return self.supervisor.check()


@pytest.fixture
def rig():
    return Rig()


def test_a_missing_camera_is_tried_ever_less_often_until_it_comes(rig):
    rig.camera.trouble["open"] = SourceError("camera_missing")
    assert rig.steps(6) == [1, 2, 4, 8, 15, 15]
    rig.camera.trouble.clear()
    rig.steps(3)
    assert rig.faults == ["camera_missing", None]
    assert rig.breaks == [True, False]


@pytest.mark.parametrize("error", [SourceError("camera_lost"), OSError("a driver's own")])
def test_a_lost_camera_is_closed_and_opened_again(rig, error):
    rig.steps(3)
    rig.camera.trouble["read"] = error
    assert rig.steps(1) == [1]
    rig.camera.trouble.clear()
    rig.steps(2)
    assert rig.camera.calls == ["open", "read", "read", "read", "close", "open", "read"]
    assert rig.faults == ["camera_lost", None]
    assert rig.breaks == [True, False, True]


def test_a_frozen_picture_is_a_fault_until_it_moves(rig):
    rig.camera.still = 100
    rig.steps(7)
    assert rig.faults == []
    rig.steps(30)
    assert rig.faults == ["camera_frozen"]
    assert rig.camera.calls.count("open") > 2
    rig.camera.still = None
    rig.steps(4)
    assert rig.faults == ["camera_frozen", None]


@pytest.mark.parametrize(("level", "live"), [(0, True), (255, True), (100, False)])
def test_a_dark_room_or_a_still_clip_is_not_frozen(rig, level, live):
    rig.camera.still, rig.camera.live = level, live
    rig.steps(30)
    assert rig.faults == []


@pytest.mark.parametrize(("level", "live", "frames"), [(100, True, 1), (3, True, 1), (9, False, 5)])
def test_a_camera_that_repeats_itself_is_not_listened_to(rig, level, live, frames):
    rig.camera.still, rig.camera.live = level, live
    rig.steps(6)
    assert len(rig.breaks) == frames


def test_a_read_that_hangs_is_abandoned_and_its_late_frame_dropped(rig):
    rig.steps(2)
    replaced = []
    rig.camera.trouble["read"] = lambda: replaced.extend(map(rig.check_after, (TIMEOUT_S, 2)))
    assert rig.steps(1) == [None]
    assert replaced == [False, True]
    assert (rig.faults, rig.breaks) == (["camera_lost"], [True])
    rig.camera.trouble.clear()
    rig.steps(2)
    assert (rig.faults, rig.breaks) == (["camera_lost", None], [True, True])


def test_a_camera_that_hangs_again_is_given_no_more_threads(rig):
    replaced = []

    def hang():
        replaced.append(rig.check_after(SLOW_CALL_S + 1))
        if replaced == [True]:
            rig.steps(1)
        else:
            replaced.append(rig.check_after(HUNG_S))

    rig.camera.trouble["open"] = hang
    rig.steps(1)
    assert replaced == [True, False, False]
    assert rig.faults == ["camera_lost", "camera_hung"]


def test_a_clip_is_never_played_twice(rig):
    rig.steps(2)
    rig.camera.trouble["read"] = SourceError("clip_broken", file="a.mp4", frames=1)
    assert rig.steps(1) == [None]
    assert rig.faults == ["clip_broken"]


def test_the_end_of_a_clip_is_no_fault(rig):
    rig.camera.trouble["read"] = EndOfClip()
    assert rig.steps(2) == [0, None]
    assert (rig.faults, rig.ends) == ([], [True])


def test_locked_controls_are_held_again_after_a_break(rig):
    locking = rig.supervisor.lock()
    rig.steps(2)
    assert locking.result(0) == {"ExposureTime": 10_000}
    rig.camera.trouble["read"] = SourceError("camera_lost")
    rig.steps(1)
    rig.camera.trouble.clear()
    rig.steps(3)
    assert rig.camera.calls[-4:] == ["open", {"ExposureTime": 10_000}, "read", "read"]


def test_its_own_threads_get_past_a_hung_read(monkeypatch):
    monkeypatch.setattr(supervisor_module, "CHECK_EVERY_S", 0.005)
    camera, faults, released = Camera(), queue.SimpleQueue(), threading.Event()

    def hang():
        camera.trouble.clear()
        camera.now += TIMEOUT_S + 2
        released.wait(30)

    camera.trouble["read"] = hang
    supervisor = Supervisor(
        camera, TIMEOUT_S, lambda *_: None, faults.put, clock=lambda: camera.now
    )
    supervisor.start()
    try:
        assert faults.get(timeout=30).code == "camera_lost"
        assert faults.get(timeout=30) is None
    finally:
        released.set()
        supervisor.stop(30)
    assert camera.calls[-1] == "close"

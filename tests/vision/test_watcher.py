"""The watcher on its own threads. Each test hands over frames one by one, so none is timed."""

import queue
import threading

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import Table
from vision.settings import VisionSettings
from vision.sources import supervisor
from vision.sources.base import EndOfClip, SourceError
from vision.watcher import Demand, Watcher, photograph

PATIENCE_S = 30
TWO = ((150, 120, 2), (300, 220, 5))


class LiveTable(Table):
    """It is its own camera."""

    live = False

    def __init__(self):
        super().__init__()
        self.epoch, self.epochs = 0, []
        self.frames, self.faults = queue.SimpleQueue(), queue.SimpleQueue()
        self.tracked, self.ended = queue.SimpleQueue(), threading.Event()
        self.watcher = Watcher(
            self,
            VisionSettings(),
            lambda: Demand(2, self.epoch),
            self._sight,
            lambda fault: self.faults.put(fault and fault.code),
            on_end=self.ended.set,
            make_reader=lambda: self.reader,
        )
        track = self.watcher._track

        def tell_when_tracked(frame):
            try:
                track(frame)
            finally:
                self.tracked.put(frame.index)

        self.watcher._track = tell_when_tracked
        self.feed = self._hand_over

    def _sight(self, sighting, epoch):
        self.seen.append(sighting)
        self.epochs.append(epoch)

    def _hand_over(self, frame):
        self.seen = []
        self.frames.put(frame)
        self.tracked.get(timeout=PATIENCE_S)
        return self.seen

    def open(self):
        pass

    def read(self, timeout_s):
        if isinstance(item := self.frames.get(), Exception):
            raise item
        return item

    def close(self):
        pass


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(supervisor, "FIRST_RETRY_S", 0.001)
    table = LiveTable()
    table.watcher.start()
    table.wait(0.3)
    yield table
    table.frames.put(EndOfClip())
    assert table.ended.wait(PATIENCE_S)
    table.watcher.stop()


def test_a_throw_is_told_with_its_epoch_and_can_be_photographed(table):
    table.epoch = 4
    table.throw(3, 4)
    assert (table.calls, set(table.epochs)) == ([([3, 4], None)], {4})
    for jpeg in (photograph(table.throws[0]), table.watcher.picture()[0]):
        assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (360, 480, 3)


def test_one_thread_draws_the_picture_whoever_asks(table, monkeypatch):
    painters = []

    def annotate(image, reading):
        painters.append(threading.current_thread())
        return image

    monkeypatch.setattr("vision.watcher.annotate", annotate)
    for _ in range(3):
        table.wait(0.1)
        asker = threading.Thread(target=table.watcher.picture)
        asker.start()
        asker.join()
    assert (len(painters), len(set(painters))) == (3, 1)


def test_a_new_epoch_spends_the_dice_that_lie(table):
    table.lay(*TWO)
    table.epoch += 1
    table.wait(1)
    assert table.calls == []


def test_dice_that_lie_when_the_camera_comes_back_are_spent(table):
    table.frames.put(SourceError("camera_lost"))
    assert table.faults.get(timeout=PATIENCE_S) == "camera_lost"
    table.lay(*TWO)
    table.wait(1)
    assert table.faults.get(timeout=PATIENCE_S) is None
    table.throw(3, 4)
    assert table.calls == [([3, 4], None)]


@pytest.mark.parametrize(("rows", "searches"), [(360, False), (340, True)])
def test_the_dices_size_outlasts_a_break_unless_the_picture_is_another(table, rows, searches):
    table.throw(1, 2)
    table.frames.put(SourceError("camera_lost"))
    assert table.faults.get(timeout=PATIENCE_S) == "camera_lost"
    table.reader.sizes.clear()
    table.film = lambda image: image[:rows]
    table.wait(1)
    table.throw(3, 4)
    assert table.calls == [([1, 2], None), ([3, 4], None)]
    assert (None in table.reader.sizes) == searches


def test_frames_that_come_while_the_reader_is_busy_are_dropped(table):
    reading, may_finish = threading.Event(), threading.Event()

    def dawdle(dice):
        reading.set()
        may_finish.wait(PATIENCE_S)
        return dice

    table.throw(3, 4)
    table.reader.meddle = dawdle
    table.epoch += 1
    table.feed = lambda frame: table.frames.put(frame) or []
    first = table.count
    table.wait(0.05)
    assert reading.wait(PATIENCE_S)
    table.wait(1)
    table.frames.put(SourceError("camera_lost"))
    table.faults.get(timeout=PATIENCE_S)
    may_finish.set()
    assert [table.tracked.get(timeout=PATIENCE_S) for _ in range(2)] == [first, first + 20]


def test_a_reader_that_fails_is_a_fault_until_it_works_again(table, caplog):
    table.throw(1, 2)
    table.reader.meddle = lambda dice: 1 / 0
    table.epoch += 1
    table.wait(0.2)
    table.reader.meddle = lambda dice: dice
    table.throw(3, 4)
    assert [table.faults.get_nowait() for _ in range(2)] == ["reader_failed", None]
    assert table.calls == [([1, 2], None), ([3, 4], None)]
    assert len(caplog.records) == 1

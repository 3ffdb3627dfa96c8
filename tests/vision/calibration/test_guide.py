"""Calibration, through the watcher, as the croupier meets it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, Table
from vision.calibration import guide
from vision.calibration.stored import Calibration
from vision.calibration.texts import TEXTS
from vision.settings import VisionSettings
from vision.watcher import Demand, Watcher


class WatchedTable(Table):
    def __init__(self, file, look=SMALL):
        super().__init__(fps=12, look=look)
        self.faults = []
        self.watcher = Watcher(
            object(),
            VisionSettings(),
            lambda: Demand(2, 0),
            lambda sighting, epoch: self.sightings.append(sighting),
            lambda fault: self.faults.append(fault and fault.code),
            file,
            make_reader=lambda: self.reader,
        )
        self.guide = self.watcher.calibration
        self.feed = lambda frame: self.watcher.process(frame) or []

    def begin(self):
        self.guide.start()
        self.guide.advance()
        self.wait(0.8)
        return self.guide.status()

    def calibrate(self):
        self.begin()
        for number in range(guide.THROWS):
            self.stage.dice.clear()
            self.wait(0.4)
            self.lay((90 + 70 * number, 90, 1 + number), (390 - 70 * number, 270, 5))
            self.wait(0.6)
        self.stage.dice.clear()
        status = self.guide.status()
        assert {status.instruction, *status.advice} <= set(TEXTS)
        return status


@pytest.fixture
def file(tmp_path):
    return tmp_path / "calibration.json"


def test_it_learns_the_tray_and_the_dice_and_counts_no_throw_meanwhile(file):
    table = WatchedTable(file)
    assert table.guide.status().instruction == "uncalibrated"
    status = table.calibrate()
    assert (status.stage, status.advice, status.values) == ("passed", (), {"die_size": 32})
    assert table.sightings == []
    tray = np.array(Calibration.load(file).tray)
    assert [*tray.min(axis=0), *tray.max(axis=0)] == pytest.approx(table.stage.floor, abs=8)


def test_after_a_restart_a_die_beyond_the_wall_is_ignored(file):
    WatchedTable(file).calibrate()
    table = WatchedTable(file)
    assert table.guide.status().instruction == "calibrated"
    table.wait(0.3)
    table.roll((150, 120, 2), (300, 220, 5), (466, 180, 6))
    table.wait(0.6)
    assert (table.calls, table.faults) == ([([2, 5], None)], [])


@pytest.mark.parametrize(
    ("film", "advice"),
    [
        (lambda image: cv2.convertScaleAbs(image, alpha=0.22), "too_dark"),
        (lambda image: cv2.circle(image, (240, 180), 35, (255, 255, 255), -1), "glare"),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 2.5), "out_of_focus"),
    ],
)
def test_a_poor_picture_fails_with_advice_and_stores_nothing(file, film, advice):
    table = WatchedTable(file)
    table.film = film
    status = table.calibrate()
    assert (status.stage, status.advice) == ("failed", (advice,))
    assert not file.exists()


def test_small_dice_fail(file):
    assert WatchedTable(file, replace(SMALL, die_size=21)).calibrate().advice == ("too_small",)


def test_pale_pips_on_a_pale_die_are_not_taken_for_blur(file):
    style = replace(SMALL.style, body=np.full(3, 0.75), pip=np.ones(3))
    assert WatchedTable(file, replace(SMALL, style=style, blur=0.9)).calibrate().stage == "passed"


def test_dice_that_are_seen_to_roll_in_but_never_found_are_hard_to_read(file):
    table = WatchedTable(file)
    table.reader.meddle = lambda dice: []
    table.begin()
    for _ in range(guide.THROWS):
        table.throw(1, 3)
    assert (table.guide.status().stage, table.guide.status().advice) == (
        "failed",
        ("hard_to_read",),
    )


def test_dice_left_in_the_tray_are_asked_away(file):
    table = WatchedTable(file)
    table.lay((150, 120, 2))
    status = table.begin()
    assert (status.instruction, status.needs_tap) == ("dice_in_view", True)


def test_it_fails_if_no_throw_comes(file, monkeypatch):
    monkeypatch.setattr(guide, "THROW_WITHIN_S", 1)
    table = WatchedTable(file)
    table.begin()
    table.wait(1.2)
    assert table.guide.status().advice == ("no_throw_seen",)


def test_a_folder_that_cannot_be_written_is_named(file):
    assert WatchedTable(file / "inner.json").calibrate().advice == ("not_saved",)


def test_after_cancelling_the_table_plays_on(file):
    table = WatchedTable(file)
    table.begin()
    table.guide.cancel()
    table.throw(1, 3)
    assert table.calls == [([1, 3], None)]


def test_a_knocked_camera_is_noticed_and_plays_on_until_it_is_put_back(file):
    table = WatchedTable(file)
    table.calibrate()
    table.play(table.thrower.reach(table.stage.middle), table.thrower.wait(4))
    table.stage.brightness = 0.6
    table.play(table.thrower.withdraw(), table.thrower.wait(3))
    assert table.faults == []
    table.stage.knock = (24, -10)
    table.wait(4)
    assert table.faults == ["camera_moved"]
    table.throw(1, 3)
    assert table.calls == [([1, 3], None)]
    table.stage.knock = (0, 0)
    table.wait(2)
    assert table.faults == ["camera_moved", None]


@pytest.mark.parametrize("trouble", ["spoilt file", "other camera"])
def test_a_calibration_that_cannot_be_used_is_a_fault_and_the_table_plays(file, trouble):
    if trouble == "spoilt file":
        file.write_text("{")
    else:
        Calibration((1280, 720), 40, (), np.zeros((9, 16), np.uint8), {}).save(file)
    table = WatchedTable(file)
    table.throw(1, 3)
    assert (table.calls, table.faults) == ([([1, 3], None)], ["calibration_unusable"])

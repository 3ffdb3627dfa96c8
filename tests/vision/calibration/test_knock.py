"""A tray on a table that has a pattern of its own, and the ways in which either is moved."""

from itertools import count

import cv2
import numpy as np
import pytest

from vision.calibration.knock import KnockWatch, grey_thumbnail
from vision.calibration.likeness import TrayEdges
from vision.calibration.stored import Calibration
from vision.sources.base import Frame

SIZE, DIE = (640, 480), 36
FLOOR = ((170, 130), (470, 130), (470, 350), (170, 350))
GREEN = np.full((480, 640, 3), (50, 110, 30), np.uint8)


def speckled(seed, grain):
    specks = np.random.default_rng(seed).integers(40, 220, (480 // grain, 640 // grain, 3))
    return cv2.resize(specks.astype(np.uint8), SIZE, interpolation=cv2.INTER_NEAREST)


def moved(image, x=0, turn=0, zoom=1):
    move = cv2.getRotationMatrix2D((320, 240), turn, zoom)
    move[0, 2] += x
    return cv2.warpAffine(image, move, SIZE, borderMode=cv2.BORDER_REPLICATE)


def picture(table=GREEN // 2, cloth=GREEN, **push):
    tray = cv2.rectangle(np.zeros_like(table), (156, 116), (484, 364), (60, 110, 170), -1)
    tray[130:350, 170:470] = cloth[130:350, 170:470]
    tray = moved(tray, **push)
    return np.where(tray.any(axis=2, keepdims=True), tray, table)


def watching(empty):
    """Gives a function that shows a picture for some seconds, and says if a knock is noticed."""
    watch = KnockWatch(Calibration(SIZE, DIE, FLOOR, grey_thumbnail(empty), {}))
    clock = count()

    def show(image, seconds=4):
        for _ in range(seconds):
            watch.see(Frame(image, now := next(clock), now))
        return watch.moved

    return show


@pytest.mark.parametrize("knock", [{"x": 18}, {"turn": 7}, {"turn": -5}, {"zoom": 1.1}])
def test_a_knock_of_any_kind_is_noticed_in_four_seconds_and_forgotten_once_undone(knock):
    show = watching(picture())
    assert not show(moved(picture(), **knock), 3)
    assert show(moved(picture(), **knock), 1)
    assert show(moved(picture(), **knock), 20)
    assert not show(picture(), 1)


@pytest.mark.parametrize("push", [{"x": 20}, {"x": -70}, {"turn": 8}])
def test_a_tray_that_is_pushed_along_a_patterned_table_is_noticed(push):
    table = speckled(1, 10)
    assert watching(picture(table))(picture(table, **push))


def test_a_new_tablecloth_around_the_tray_is_no_knock():
    assert not watching(picture(speckled(1, 10)))(picture(speckled(2, 10)), 20)


def test_a_mount_that_sags_a_little_over_finely_patterned_cloth_is_no_knock():
    empty = picture(cloth=speckled(1, 4))
    show = watching(empty)
    assert not show(moved(empty, x=8), 20)
    assert show(moved(empty, x=60))
    assert not show(moved(empty, x=-8), 15)


def test_a_straight_edge_that_passes_over_a_sagged_tray_is_no_knock():
    show, sagged = watching(picture()), moved(picture(), x=8)
    sleeve = cv2.rectangle(sagged.copy(), (0, 100), (260, 380), (130, 150, 200), -1)
    assert not any(show(image, 1) for image in (sagged, sagged, sleeve, sagged) * 6)


def test_a_camera_that_points_elsewhere_is_noticed_later_than_someone_leaning_over():
    show = watching(picture())
    assert not show(speckled(1, 10), 14)
    assert show(speckled(1, 10), 1)


def test_a_passing_hand_starts_no_search_and_a_resting_one_few(monkeypatch):
    searches, search = [], TrayEdges.best_move
    monkeypatch.setattr(TrayEdges, "best_move", lambda *args: searches.append(1) or search(*args))
    show = watching(picture())
    hand = cv2.rectangle(picture(), (0, 100), (260, 380), (130, 150, 200), -1)
    assert not any((show(hand, 2), show(picture(), 1), show(hand, 2), searches))
    assert not show(hand, 30)
    assert len(searches) == 3

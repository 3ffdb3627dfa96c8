"""A die that the reader never finds, and that has no outline of its own."""

from itertools import cycle

import cv2
import numpy as np
import pytest

from vision.tracking.cover import COVERED, SHADED
from vision.tracking.shapes import lumps_in
from vision.tracking.surface import Surface


@pytest.fixture(autouse=True)
def no_outlines(monkeypatch):
    monkeypatch.setattr(Surface, "blobs", lambda *_, **__: [])


def darken(table, *corners, to):
    """A patch of the cloth, as a dark die or a shadow does."""
    light = cv2.fillPoly(np.ones((360, 480, 3)), [np.array(corners)], to)
    table.film = lambda image: (image * light).astype(np.uint8)


def test_one_that_only_shades_the_cloth_is_referred_at_once(table):
    table.roll((120, 100, 2))
    darken(table, (283, 203), (317, 203), (317, 237), (283, 237), to=(0.5, 0.5, 0.5))
    table.wait(0.8)
    assert table.calls == [([2], "too_few")]


def test_a_deep_shadow_of_the_first_die_is_not_the_second(table):
    table.roll((120, 100, 2))
    darken(table, (130, 84), (190, 84), (190, 116), (130, 116), to=(0.1, 0.1, 0.1))
    table.wait(2)
    assert table.calls == []


@pytest.mark.parametrize(("left", "right"), [(0, 25), (200, 255)], ids=["at the edge", "within"])
def test_nor_is_a_piece_of_a_wall_that_has_shifted(table, left, right):
    table.roll((120, 100, 2))
    darken(table, (left, 260), (right, 260), (right, 284), (left, 284), to=(0.1, 0.1, 0.1))
    table.wait(2)
    assert table.calls == []


def test_nor_is_a_counter_that_lay_beside_the_last_throw(table):
    table.throw(3, 4)
    darken(table, (403, 283), (437, 283), (437, 317), (403, 317), to=(0.5, 0.5, 0.5))
    table.wait(0.3)
    table.stage.dice, counter = [], table.film
    table.film = lambda image: image  # for a moment it cannot be told from the cloth
    table.wait(0.2)
    table.roll((120, 100, 2))
    table.film = counter
    table.wait(2)
    assert table.calls == [([3, 4], None)]


def test_nor_is_it_under_a_camera_that_never_stops_shaking(table):
    steps = cycle((-1, 1))

    def shaken(film):
        return lambda image: np.roll(film(image), (step := next(steps), step), axis=(0, 1))

    table.film = shaken(table.film)
    table.throw(3, 4)
    darken(table, (403, 283), (437, 283), (437, 317), (403, 317), to=(0.5, 0.5, 0.5))
    table.film = counter = shaken(table.film)
    table.wait(0.5)
    table.stage.dice, table.film = [], shaken(lambda image: image)
    table.wait(0.2)
    table.roll((120, 100, 2))
    table.film = counter
    table.wait(2)
    assert table.calls == [([3, 4], None)]


def test_a_face_that_a_pattern_breaks_up_is_one_lump_and_a_stick_is_none():
    classes = np.zeros((60, 80), np.uint8)
    classes[20:29, 30:39] = np.where(np.indices((9, 9)).sum(axis=0) % 4, SHADED, COVERED)
    classes[45:48] = COVERED
    assert list(lumps_in(classes, 9, 5)) == [(34.5, 24.5)]

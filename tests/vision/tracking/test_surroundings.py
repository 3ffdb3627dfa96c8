"""The camera also sees the table that the tray stands on, what happens there, and its light."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import Table
from vision.simulator.stage import Thing
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail

WOOD, BAIZE = (70, 100, 150), (50, 110, 30)


@pytest.fixture
def table():
    """Its tray ends 340 pixels from the left."""
    table = Table(die_size=32, tray=((0, 0), (340, 0), (340, 360), (0, 360)))
    table.wait(0.3)
    return table


def test_a_die_beside_the_tray_is_not_the_one_that_is_still_to_come(table):
    table.stage.beside = [table.stage.die(np.array([400.0, 100]), 4)]
    table.roll((150, 120, 2))
    table.wait(1.5)
    table.roll((260, 220, 5))
    table.wait(0.5)
    assert table.calls == [([2, 5], None)]


def test_stakes_beside_the_tray_do_not_hide_a_throw_that_cannot_be_read(table):
    table.reader.meddle = lambda dice: []
    places = [(x, y) for x in (395.0, 450) for y in range(40, 340, 55)]
    table.stage.beside = [Thing(table.stage.prop("counter"), np.array(at)) for at in places]
    table.wait(0.3)
    table.roll((150, 120, 2), (260, 220, 5))
    table.wait(1)
    assert table.calls == [([], "unread")]


@pytest.mark.parametrize(("half", "outlined"), [(120, False), (70, True)])
def test_a_hand_of_the_tables_colour_is_not_taken_for_the_cloth(half, outlined):
    picture = np.full((360, 480, 3), WOOD, np.uint8)
    picture[180 - half : 180 + half, 240 - half : 240 + half] = BAIZE
    first = Thumbnail.of(picture)
    tray = (first.image != WOOD).any(axis=2).view(np.uint8) if outlined else None
    surface = Surface(first, 0, tray)
    surface.compare(Thumbnail.of(cv2.rectangle(picture, (200, 0), (280, 220), WOOD, -1)), 1)
    assert not surface.is_bare(Blob(240, 180, 32))


def test_a_hand_is_told_from_the_cloth_after_the_light_has_changed_colour(table):
    stage = table.stage
    surface = Surface(Thumbnail.of(stage.draw()), 0)
    stage.above = [Thing(stage.prop("hand"), stage.middle)]
    surface.compare(Thumbnail.of(cv2.transform(stage.draw(), np.diag([1.4, 0.7, 1.4]))), 5)
    beside = stage.middle + stage.arm[::-1] * (1, -1) * 130
    assert not surface.is_bare(Blob(*stage.middle, 32))
    assert surface.is_bare(Blob(*beside, 32))

"""A lamp on the mains lays bands across the picture, which move from frame to frame."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, Table
from vision.simulator.stage import Stage, Thing
from vision.tracking.bands import Bands
from vision.tracking.thumbnails import Thumbnail

FPS = 20


def banded(image, turns, waves=2.5):
    rows = np.linspace(0, waves, len(image))[:, None, None]
    return cv2.convertScaleAbs(image * (1 + 0.15 * np.sin(2 * np.pi * (rows + turns))))


@pytest.fixture
def stage():
    return Stage(np.random.default_rng(1), SMALL)


def seen_by(bands, images):
    return [bands.taken_from(Thumbnail.of(image), at / FPS) for at, image in enumerate(images)]


@pytest.mark.parametrize("pace", [1 / 3, 0.02], ids=["racing", "creeping"])
def test_dice_that_land_close_together_under_bands_are_called_at_once(pace):
    table = Table()
    table.film = lambda image: banded(image, pace * table.count)
    table.wait(1)
    table.roll((200, 150, 2), (250, 200, 5))
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


@pytest.mark.parametrize("waves", [1, 2.35, 5])
def test_moving_bands_are_no_change(stage, waves):
    images = [banded(stage.draw(), at / 3, waves) for at in range(16)]
    assert Thumbnail.of(images[-1]).changes_from(Thumbnail.of(images[-2])).any()
    *_, before, last = seen_by(Bands(), images)
    assert not last.changes_from(before).any()


def test_a_hand_under_bands_is_still_seen_and_nothing_else(stage):
    images = [banded(stage.draw(), at / 3) for at in range(16)]
    bare = Thumbnail.of(stage.draw())
    stage.above = [Thing(stage.prop("hand"), stage.middle)]
    hand = Thumbnail.of(stage.draw()).changes_from(bare)
    *_, before, last = seen_by(Bands(), [*images, banded(stage.draw(), 0)])
    assert np.count_nonzero(last.changes_from(before) != hand) < 0.1 * np.count_nonzero(hand)


def test_a_sleeve_of_the_cloths_hue_right_across_the_tray_is_no_band(stage):
    bands, image = Bands(), stage.draw()
    seen_by(bands, [image])
    image[120:240] //= 2
    view = Thumbnail.of(image)
    assert all(bands.taken_from(view, at / FPS) is view for at in range(1, 30))


def test_the_picture_may_change_its_shape_under_bands(stage):
    images = [banded(stage.draw(), at / 3) for at in range(16)]
    *_, before, last = seen_by(Bands(), images + [image[:, :300] for image in images])
    assert not last.changes_from(before).any()


@pytest.mark.parametrize("shape", [(8192, 2, 3), (2, 8192, 3)])
def test_a_sliver_of_a_picture_is_left_as_it_is(shape):
    view = Thumbnail.of(np.full(shape, 90, np.uint8))
    assert Bands().taken_from(view, 0) is view

"""A palm on wood of its own colour."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import Table
from vision.simulator import mischief
from vision.tracking.grain import Grain

ROWS, COLUMNS = np.indices((120, 160))
REACH = np.hypot(ROWS - 60, COLUMNS - 80)
UNDER, BESIDE = REACH < 22, REACH > 32


def noisy(grey, seed):
    noise = np.random.default_rng(seed).normal(0, 0.7, grey.shape)
    return cv2.merge([np.clip(grey + noise, 0, 255).astype(np.float32)] * 3)


def is_hidden(change, depth=12, unknown=False):
    grain = np.random.default_rng(0).normal(0, depth, REACH.shape)
    wood = 120 + cv2.GaussianBlur(grain, (0, 0), 0.8)
    now = np.where(REACH < 26, change(wood), wood)
    return Grain(noisy(now, 1), noisy(wood, 2), UNDER & unknown).is_hidden(UNDER, BESIDE)


def palm(wood):
    return 120 - REACH / 2


def test_something_smooth_hides_it_unless_that_place_is_not_known():
    assert is_hidden(palm)
    assert not is_hidden(palm, unknown=True)


@pytest.mark.parametrize(
    "change",
    [lambda wood: wood / 3, lambda wood: np.roll(wood, 5, 0), lambda wood: wood * 3],
    ids=["a shadow", "a shift", "glare"],
)
def test_light_and_a_swaying_camera_do_not(change):
    assert not is_hidden(change)


def test_a_plain_cloth_has_none_to_hide():
    assert not is_hidden(palm, depth=0)


def test_nor_has_a_mat_on_wood_under_a_camera_that_smooths_its_noise_away():
    table = noisy(120 + 12 * np.sin(COLUMNS), 0)
    table[REACH < 26] = 90
    assert not Grain(table, table, UNDER & False).is_hidden(UNDER, BESIDE)


@pytest.mark.parametrize("seed", range(4))
def test_dice_that_are_held_out_over_it_are_not_thrown(seed):
    table = Table(seed=seed)
    mischief.line_with_the_colour_of_skin(table.stage, 1.1, mischief.grain_of_wood(table.thrower))
    table.wait(0.3)
    table.play(mischief.show_in_the_palm(table.thrower, [6, 6], 1.6), table.thrower.throw([1, 2]))
    table.play(table.thrower.withdraw(0.2), table.thrower.wait(0.5))
    assert table.calls == [([1, 2], None)]

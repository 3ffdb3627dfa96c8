"""Someone leans over the table, and casts a soft shadow on it."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import Table
from vision.tracking.places import Blob
from vision.tracking.shadows import Shadows
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail

DOWN, ACROSS = np.indices((360, 480))


def shaded(image, edge=240, depth=(0.45, 0.45, 0.45)):
    part = 1 / (1 + np.exp((edge - ACROSS - 0.3 * DOWN) / 20))
    return cv2.convertScaleAbs(image * (1 - part[..., None] * depth))


def cloth(patterned=False):
    picture = np.full((360, 480, 3), (70, 130, 90), np.uint8)
    picture[patterned & ((DOWN // 25 + ACROSS // 25) % 2 == 0)] = (200, 190, 210)
    return picture


def surface_after(first, then):
    surface = Surface(Thumbnail.of(first), 0)
    surface.compare(Thumbnail.of(then), 5)
    return surface


@pytest.mark.parametrize("patterned", [False, True])
@pytest.mark.parametrize("depth", [(0.45, 0.45, 0.45), (0.1, 0.4, 0.5)], ids=["grey", "blue"])
def test_a_shadow_that_comes_or_goes_leaves_the_table_bare(patterned, depth):
    lit = cloth(patterned)
    assert not surface_after(lit, shaded(lit, depth=depth)).shows_anything
    assert not surface_after(shaded(lit, depth=depth), lit).shows_anything


@pytest.mark.parametrize("tone", [0.6, 0.85, 1.2])
def test_a_hand_of_the_cloths_hue_is_not_taken_out_with_the_shadow(tone):
    picture, die = cloth(), Blob(240, 180, 32)
    picture[110:250, 160:] = picture[0, 0] * tone
    surface = surface_after(cloth(), shaded(picture))
    assert surface.hands.hemmed_in(die, [die], least=1) == 1
    assert surface.hands.hemmed_in(Blob(400, 45, 32), [die], least=1) == 0


def test_a_hand_alone_is_left_as_it_is():
    picture = cloth()
    picture[110:250, 160:] //= 2
    view, bare = Thumbnail.of(picture), Thumbnail.of(cloth()).image.astype(np.float32)
    assert Shadows().taken_from(view, bare, 0) is view


@pytest.mark.parametrize("shape", [(8192, 2, 3), (2, 8192, 3)])
def test_a_sliver_of_a_picture_is_searched_too(shape):
    noise = np.random.default_rng(1).integers(0, 256, (2, *shape), np.uint8)
    view, bare = map(Thumbnail.of, noise)
    assert Shadows().taken_from(view, bare.image.astype(np.float32), 0) is view


def test_dice_that_land_close_together_in_a_moving_shadow_are_called_at_once():
    table = Table()
    table.wait(4.5)
    table.film = lambda image: shaded(image, max(600 - 300 * (table.now - 4.5), 280))
    table.wait(1.2)
    table.roll((340, 150, 2), (380, 200, 5))
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]

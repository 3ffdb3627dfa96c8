"""A bold pattern shows what lies on it, even if that has the pattern's own colours."""

import numpy as np

from tests.vision.tracking.helpers import speckled
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail

DIE = Blob(200, 150, 36)
FACE = np.s_[132:168, 182:218]
CLOTH = speckled((200, 200, 200), (25, 25, 25), above=0.1)


def showing(picture):
    surface = Surface(Thumbnail.of(CLOTH), 0)
    surface.compare(Thumbnail.of(CLOTH), 5)
    surface.compare(Thumbnail.of(picture), 6)
    return surface


def test_a_black_die_on_a_black_speckled_cloth_is_solid():
    picture = CLOTH.copy()
    picture[FACE] = 25
    assert showing(picture).is_solid(DIE)


def test_a_shadow_on_it_is_not():
    picture = CLOTH.copy()
    picture[FACE] //= 2
    assert not showing(picture).is_solid(DIE)

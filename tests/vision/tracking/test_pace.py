"""When a look is worth a reading."""

import numpy as np
import pytest

from vision.tracking.pace import Pace, Wish
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail


@pytest.mark.parametrize(("seems_empty", "readings"), [(False, 2), (True, 5)])
def test_the_reader_is_asked_at_each_look_before_the_tray_is_believed_empty(seems_empty, readings):
    surface = Surface(Thumbnail.of(np.full((360, 480, 3), 90, np.uint8)), 0)
    wish = Wish(2, eager=False, following=True, spending=False, seems_empty=seems_empty)
    pace, taken = Pace(0), 0
    for now in (1.0, 1.1, 1.2, 1.3, 1.4):
        pace.changed_s = now
        assert pace.takes_a_look(now, wish, stirred=True, tracks=[])
        taken += pace.takes_a_reading(wish, [], lost=False, surface=surface, blobs=[])
    assert taken == readings

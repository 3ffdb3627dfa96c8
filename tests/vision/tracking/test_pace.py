"""When a frame is worth a look, and a look a reading."""

import numpy as np
import pytest

from vision.reading import Die
from vision.sources.base import Frame
from vision.tracking.pace import Pace, Wish
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import AGREEING, VOTES, Track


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


@pytest.mark.parametrize(("presence", "readings"), [(1.0, 1), (0.05, 5)])
def test_a_phantom_does_not_pass_for_the_old_dice_which_are_seldom_read(presence, readings):
    frame = Frame(np.full((360, 480, 3), 90, np.uint8), 0, 0)
    track = Track(Die(100, 100, 32, (), 1, presence, "unclear_face"), frame)
    track.votes *= VOTES
    surface, blobs = Surface(Thumbnail.of(frame.image), 0), [Blob(300, 200, 32)]
    wish = Wish(1, eager=False, following=True, spending=False, seems_empty=False)
    pace, taken = Pace(0), 0
    for now in (1.0, 1.1, 1.2, 1.3, 1.4):
        pace.changed_s = now
        assert pace.takes_a_look(now, wish, stirred=True, tracks=[track])
        taken += pace.takes_a_reading(wish, [track], lost=False, surface=surface, blobs=blobs)
    assert taken == readings


@pytest.mark.parametrize(
    ("doubt", "votes", "looks"),
    [("blurred", AGREEING, True), ("blurred", VOTES, False), (None, AGREEING, False)],
)
def test_a_doubtful_die_that_lies_alone_is_looked_at_until_it_is_fully_read(doubt, votes, looks):
    frame = Frame(np.full((360, 480, 3), 90, np.uint8), 0, 0)
    track = Track(Die(100, 100, 32, (), 1, 1.0, doubt), frame)
    track.votes *= votes
    wish = Wish(2, eager=True, following=False, spending=False, seems_empty=False)
    pace = Pace(0)
    pace.looked_s = pace.read_s = 1.0
    assert pace.takes_a_look(1.1, wish, stirred=False, tracks=[track]) is looks

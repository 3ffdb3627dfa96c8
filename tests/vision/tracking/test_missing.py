"""Where the die that the reader has not found is thought to lie."""

from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np

from tests.vision.tracking.helpers import TWO
from vision.reading import Die
from vision.sources.base import Frame
from vision.tracking.missing import Missing
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import Track


def test_a_glimpse_of_a_dies_edge_does_not_hide_its_outline(table):
    glimpses = cycle([True, False, False, False])

    def meddle(dice):
        edge = [replace(die, y=die.y - 22, presence=0.05, doubt="cocked") for die in dice[1:]]
        return dice[:1] + edge * next(glimpses)

    table.reader.meddle = meddle
    table.lay(*TWO)
    table.wait(0.9)
    assert table.calls == [([2], "too_few")]


def test_a_place_where_a_faint_die_rolled_is_kept_until_the_tray_is_empty():
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface = Surface(Thumbnail.of(cloth), 0)
    frame = Frame(cv2.circle(cloth.copy(), (300, 200), 16, (230, 230, 230), -1), 5, 0)
    surface.compare(Thumbnail.of(frame.image), 5)
    found, faint = (Track(Die(x, 200, 30, (), 2, 0.3, "blurred"), frame) for x in (100, 300))
    faint.came_freely = True
    missing = Missing()
    missing.find([found], [faint], [], [], surface, 5)
    missing.find([found], [], [], [], surface, 6)
    assert missing.since_s == {faint.place: 5}
    missing.tray_is_empty()
    missing.find([found], [], [], [], surface, 7)
    assert missing.since_s == {}

"""Where the die that the reader has not found is thought to lie."""

from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO
from vision.reading import Die
from vision.sources.base import Frame
from vision.tracking.missing import Missing
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import Track

SPOT = Blob(300, 200, 30)


@pytest.mark.parametrize("first", range(4))
def test_a_glimpse_of_a_dies_edge_does_not_hide_its_outline(table, first):
    glimpses = cycle(reading == first for reading in range(4))

    def meddle(dice):
        edge = [replace(die, y=die.y - 22, presence=0.05, doubt="cocked") for die in dice[1:]]
        return dice[:1] + edge * next(glimpses)

    table.reader.meddle = meddle
    table.lay(*TWO)
    table.wait(0.9)
    assert table.calls == [([2], "too_few")]


def test_a_die_that_spins_on_its_corner_is_waited_for(table):
    stage, thrower = table.stage, table.thrower
    table.roll(TWO[0])
    top = stage.die(np.array([300.0, 220]), 3, lean=0.9)
    table.reader.meddle = lambda dice: dice[:1]
    table.play(*(thrower.show(replace(top, body=top.body.turned(10 * turn))) for turn in range(50)))
    table.reader.meddle = lambda dice: dice
    table.lay(TWO[1])
    table.wait(0.5)
    assert table.calls == [([2, 5], None)]


def test_a_place_where_a_faint_die_rolled_is_kept_until_the_tray_is_empty():
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface = Surface(Thumbnail.of(cloth), 0)
    frame = Frame(cv2.circle(cloth.copy(), (300, 200), 16, (230, 230, 230), -1), 5, 0)
    surface.compare(Thumbnail.of(frame.image), 5)
    found, faint = (Track(Die(x, 200, 30, (), 2, 0.3, "blurred"), frame) for x in (100, 300))
    faint.came_freely = True
    missing = Missing()
    missing.find([found], [faint], [], [], surface, 5)
    surface.compare(Thumbnail.of(frame.image), 6)
    missing.find([found], [], [], [], surface, 6)
    assert missing.since_s == {faint.place: 5}
    missing.tray_is_empty(surface)
    missing.find([found], [], [], [], surface, 7)
    assert missing.since_s == {}


def test_a_die_that_lands_unread_where_an_old_one_lay_is_a_newcomer():
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    with_a_die = Thumbnail.of(cv2.circle(cloth.copy(), SPOT[:2], 16, (230, 230, 230), -1))
    surface = Surface(Thumbnail.of(cloth), 0)
    surface.compare(with_a_die, 5)
    surface.hides_nothing([SPOT], 5)
    surface.compare(with_a_die, 6)
    assert not surface.is_newcomer(SPOT)
    surface.compare(Thumbnail.of(cloth), 7)
    surface.compare(with_a_die, 8)
    assert surface.is_newcomer(SPOT)


def a_look(missing, surface, time_s, colour, blobs):
    """With one die found, and a disc of this colour at SPOT."""
    picture = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    frame = Frame(cv2.circle(picture, SPOT[:2], 16, colour, -1), time_s, 0)
    surface.compare(Thumbnail.of(frame.image), time_s)
    missing.find([Track(Die(100, 200, 30, (), 2, 1), frame)], [], [], blobs, surface, time_s)
    return missing.since_s


@pytest.mark.parametrize(
    ("then", "kept"), [((230, 230, 230), True), ((5, 8, 4), False)], ids=["it stays", "a shadow"]
)
def test_an_outline_that_is_lost_is_kept_while_its_place_does_not_change(then, kept):
    missing = Missing()
    surface = Surface(Thumbnail.of(np.full((360, 480, 3), (60, 120, 40), np.uint8)), 0)
    a_look(missing, surface, 5.0, (60, 120, 40), [])
    assert a_look(missing, surface, 5.1, (230, 230, 230), [SPOT]) == {SPOT: 5.1}
    assert a_look(missing, surface, 5.2, then, []) == ({SPOT: 5.1} if kept else {})


@pytest.mark.parametrize(("lay", "kept"), [((230, 230, 230), False), ((60, 120, 40), True)])
def test_an_outline_that_a_hand_leaves_is_no_die_if_it_lay_beside_the_old_dice(lay, kept):
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface, missing = Surface(Thumbnail.of(cloth), 0), Missing()
    a_look(missing, surface, 5.0, lay, [])
    surface.hides_nothing([], 5.0)
    surface.compare(Thumbnail.of(cv2.circle(cloth, SPOT[:2], 90, (120, 150, 220), -1)), 5.1)
    assert a_look(missing, surface, 5.2, (120, 150, 220), [SPOT]) == {SPOT: 5.2}
    assert list(a_look(missing, surface, 5.3, (230, 230, 230), [SPOT])) == [SPOT] * kept


@pytest.mark.parametrize(("x", "kept"), [(240, False), (100, True)], ids=["near", "far"])
def test_shade_where_a_die_rolled_by_is_no_die_if_one_lies_near(x, kept):
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface, missing = Surface(Thumbnail.of(cloth), 0), Missing()
    frame = Frame(cv2.circle(cloth.copy(), SPOT[:2], 16, (30, 60, 20), -1), 5, 0)
    surface.compare(Thumbnail.of(frame.image), 5)
    found, lost = (Track(Die(at, 200, 30, (), 2, 1), frame) for at in (x, SPOT.x))
    lost.rolled_there = True
    missing.find([found], [], [lost], [], surface, 5)
    assert list(missing.since_s) == [SPOT] * kept


def test_an_outline_that_is_cut_short_beside_a_found_die_keeps_its_size():
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface, missing = Surface(Thumbnail.of(cloth), 0), Missing()
    surface.compare(Thumbnail.of(cloth), 5)
    for time_s, shade, outline in ((5.1, 160, SPOT), (5.2, 240, Blob(303, 200, 19))):
        frame = Frame(cv2.circle(cloth.copy(), SPOT[:2], 16, (shade,) * 3, -1), time_s, 0)
        surface.compare(Thumbnail.of(frame.image), time_s)
        missing.find(
            [Track(Die(258, 200, 30, (), 2, 1), frame)], [], [], [outline], surface, time_s
        )
    assert missing.since_s == {SPOT: 5.1}


@pytest.mark.parametrize(("x", "kept"), [(14, False), (40, True)], ids=["cut off", "in view"])
def test_an_outline_at_the_edge_of_the_picture_is_no_die(x, kept):
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface, missing, outline = Surface(Thumbnail.of(cloth), 0), Missing(), Blob(x, 200, 30)
    frame = Frame(cv2.circle(cloth.copy(), (x, 200), 16, (230,) * 3, -1), 5, 0)
    surface.compare(Thumbnail.of(frame.image), 5)
    missing.find([Track(Die(250, 200, 30, (), 2, 1), frame)], [], [], [outline], surface, 5)
    assert list(missing.since_s) == [outline] * kept


@pytest.mark.parametrize("lay_before", [True, False], ids=["beside the old dice", "new"])
def test_a_counter_too_small_beside_one_die_is_still_no_die_beside_a_smaller(lay_before):
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    surface, missing, counter = Surface(Thumbnail.of(cloth), 0), Missing(), Blob(300, 200, 24)
    frame = Frame(cv2.circle(cloth.copy(), (300, 200), 14, (230,) * 3, -1), 5, 0)
    surface.compare(Thumbnail.of(frame.image), 5)
    old, new = (Track(Die(100, 200, size, (), 2, 1), frame) for size in (36, 34))
    missing.find([old], [], [], [counter] * lay_before, surface, 5)
    missing.are_no_dice()
    missing.find([new], [], [], [counter], surface, 5)
    assert list(missing.since_s) == ([] if lay_before else [counter])


@pytest.mark.parametrize(
    ("then", "kept"), [((230, 230, 230), False), ((60, 120, 40), True)], ids=["stays", "goes"]
)
def test_the_place_of_a_counter_is_passed_over_only_until_it_has_gone(then, kept):
    missing = Missing()
    surface = Surface(Thumbnail.of(np.full((360, 480, 3), (60, 120, 40), np.uint8)), 0)
    a_look(missing, surface, 5, (230, 230, 230), [SPOT])
    missing.are_no_dice()
    a_look(missing, surface, 6, then, [])
    missing.tray_is_empty(surface)
    assert list(a_look(missing, surface, 7, (230, 230, 230), [SPOT])) == [SPOT] * kept


@pytest.mark.parametrize(("presence", "calls"), [(0.6, [([2, 5], "unclear_face")]), (0.2, [])])
def test_a_faint_die_of_nearly_the_cloths_tone_counts_if_it_is_more_like_a_die_than_not(
    table, presence, calls
):
    def tint(image):
        image[204:236, 284:316] = cv2.convertScaleAbs(image[204:236, 284:316], alpha=1.2)
        return image

    table.film = tint
    table.reader.meddle = lambda dice: [*dice, Die(300, 220, 32, (), 5, presence, "unclear_face")]
    table.lay(TWO[0])
    table.wait(1.5)
    assert table.calls == calls


@pytest.mark.parametrize("beside_old_dice", [False, True])
def test_a_faint_die_that_rolls_into_an_empty_tray_is_too_few(thrown, beside_old_dice):
    if not beside_old_dice:
        thrown.play(thrown.thrower.pick_up(), thrown.thrower.wait(0.5))
    faint = Die(380, 300, 32, (), 4, 0.3, "unclear_face")
    thrown.reader.meddle = lambda dice: [die for die in dice if die.y < 280] + [faint]
    thrown.lay((380, 300, 4))
    thrown.wait(4)
    assert thrown.calls == thrown.tracker.finish() == []
    thrown.wait(2)
    assert thrown.calls == ([] if beside_old_dice else [([4], "too_few")])

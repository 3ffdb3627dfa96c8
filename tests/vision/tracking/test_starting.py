"""What lay in the first frame, or rolled just before bets closed, is soon forgotten."""

from dataclasses import replace
from itertools import takewhile

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, Table, speckled
from vision.reader import Reader
from vision.simulator.evening import Evening
from vision.simulator.mischief import show_in_the_palm
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing
from vision.tracking.places import Blob
from vision.tracking.surface import NEW_S, Surface
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracker import Tracker


def test_a_hand_in_the_first_frame_is_not_taken_for_the_table():
    table = Table()
    stage, palm = table.stage, Blob(*table.stage.middle, table.thrower.size)
    table.play(table.thrower.reach(stage.middle))
    surface = Surface(Thumbnail.of(stage.draw()), 0)
    stage.above = []
    surface.compare(Thumbnail.of(stage.draw()), 0.3)
    assert surface.is_bare(palm)
    table.lay((palm.x, palm.y, 3))
    surface.compare(Thumbnail.of(stage.draw()), 0.4)
    assert not surface.is_bare(palm)


def test_nor_is_that_hand_when_it_comes_back_after_the_table_was_learnt():
    table = Table()
    stage, bare = table.stage, Thumbnail.of(table.stage.draw())
    list(table.thrower.reach(stage.middle))
    hand = Thumbnail.of(stage.draw())
    surface = Surface(hand, 0)
    for time_s in (0.3, 0.4, 4.5):
        surface.compare(bare, time_s)
    surface.learn([], 4.5)
    surface.compare(hand, 5)
    assert not surface.is_bare(Blob(*stage.middle, table.thrower.size))


def line_with(table, cloth):
    left, top, right, bottom = table.stage.floor
    floor = cloth[top:bottom, left:right].copy()
    lining = Sprite(np.zeros_like(floor), floor, np.zeros(2))
    table.stage.clutter = [Thing(lining, np.array([left, top]))]


@pytest.mark.parametrize("patterned", [False, True])
def test_dice_thrown_where_a_large_hand_lay_in_the_first_frame_are_not_in_it(patterned):
    table = Table(seed=4, look=replace(SMALL, die_size=44))
    if patterned:
        line_with(table, speckled())
    list(table.thrower.reach(table.stage.middle))
    table.play(table.thrower.wait(0.3), table.thrower.withdraw())
    table.roll((200, 170, 2), (280, 190, 5))
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


def test_nor_are_those_of_the_next_throw():
    table = Table()
    line_with(table, speckled())
    list(table.thrower.reach(table.stage.middle))
    table.play(table.thrower.wait(0.3), table.thrower.withdraw())
    table.roll((80, 80, 2), (400, 280, 5))
    table.play(table.thrower.wait(0.4), table.thrower.pick_up())
    table.roll((210, 170, 1), (270, 190, 3))
    table.wait(0.4)
    assert table.calls == [([2, 5], None), ([1, 3], None)]


def test_nor_if_that_hand_held_dice_and_so_was_not_smooth():
    evening = Evening(30456)
    tracker = Tracker(Reader(), evening.dice)
    frames = (frame for frame in evening.frames(2) if frame.time_s > 2.04)
    calls = [each for frame in frames for each in tracker.feed(frame) if each.kind == "throw"]
    assert evening.thrown[0].way == "from_the_palm"
    assert [call.faces for call in calls] == [thrown.faces for thrown in evening.thrown]


@pytest.mark.parametrize("patterned", [False, True])
def test_dice_that_a_hand_hid_in_the_first_frame_are_not_paid_on(patterned):
    table = Table()
    if patterned:
        line_with(table, speckled())
    table.lay((215, 170, 2), (265, 190, 5))
    list(table.thrower.reach(table.stage.middle))
    table.play(table.thrower.wait(0.3), table.thrower.withdraw(), table.thrower.wait(2.5))
    assert table.calls == [([2, 5], "maybe_old")]


def test_those_from_a_cup_are_if_their_place_was_seen_empty_after_that_hand_left():
    table = Table()
    hands = table.thrower
    list(hands.reach(table.stage.middle))
    table.play(hands.wait(0.2), hands.withdraw(), hands.wait(0.3), hands.under_cup([6, 1]))
    table.play(hands.withdraw(), hands.wait(0.5))
    assert table.now < NEW_S
    assert table.calls == [([1, 6], None)]


def test_dice_on_that_hand_are_no_throw_when_it_comes_back_to_the_same_place():
    table = Table()
    list(table.thrower.reach(table.stage.middle + table.stage.arm * 64))
    table.play(table.thrower.wait(0.3), table.thrower.withdraw(), table.thrower.wait(0.4))
    table.play(show_in_the_palm(table.thrower, [3, 5], 1.6))
    assert table.calls == []


def test_at_start_up_a_palm_of_a_pattern_s_commonest_colour_is_not_the_table():
    table = Table()
    picture = table.stage.draw()
    table.stage.prop("hand").lay(picture, table.stage.middle)
    line_with(table, speckled((20, 110, 30), picture[180, 240], above=0.05))
    table.play(table.thrower.wait(0.5), show_in_the_palm(table.thrower, [3, 5], 1.6))
    assert table.calls == []


def test_after_a_first_throw_a_palm_of_the_cloth_s_colour_is_not_taken_for_the_table():
    evening = Evening(9533)
    tracker = Tracker(Reader(), evening.dice)
    seen = [each for frame in evening.frames(2) for each in tracker.feed(frame)]
    assert evening.thrown[1].way == "from_the_palm"
    calls = [(each.faces, each.status) for each in seen if each.kind == "throw"]
    assert calls == [(thrown.faces, "sure") for thrown in evening.thrown]


def test_a_called_throw_does_not_make_the_next_one_early():
    table = Table(fps=30)
    table.wait(0.3)
    table.roll((150, 120, 2), (300, 220, 5))
    while not table.calls:
        table.wait(0.03)
    table.tracker.spend()
    table.wait(0.15)
    table.stage.dice.clear()
    table.roll((200, 250, 3), (350, 100, 4))
    table.wait(0.5)
    assert table.calls == [([2, 5], None), ([3, 4], None)]


@pytest.mark.parametrize("struck_by", [0, 12])
def test_a_die_in_the_air_at_the_close_is_early_however_late_the_other_follows(struck_by):
    table = Table()
    table.wait(0.3)
    roll = table.thrower.throw([3])
    table.play(next(roll) for _ in range(4))
    table.tracker.spend()
    table.play(roll, table.thrower.wait(1.5))
    table.stage.dice[0].at += (struck_by, 0)
    table.play(table.thrower.throw([4]), table.thrower.wait(0.6))
    assert table.calls == [([3, 4], "early")]


def test_fingertips_that_move_at_the_close_do_not_make_a_prompt_throw_early():
    evening = Evening(11)
    tracker, calls = Tracker(Reader(), evening.dice), []
    for frame in evening.frames(1):
        if frame.time_s < 0.68:
            tracker.spend()
        calls += [each for each in tracker.feed(frame) if each.kind == "throw"]
    assert [(call.faces, call.reason_code) for call in calls] == [([3, 5], None)]


def test_a_die_that_lay_at_start_up_is_not_thrown_by_being_turned_over():
    evening = Evening(21)
    tracker, calls = Tracker(Reader(), evening.dice), []
    for frame in takewhile(lambda frame: frame.time_s < 18.5, evening.frames(20)):
        if frame.time_s > 16.45:
            calls += [each for each in tracker.feed(frame) if each.kind == "throw"]
    assert evening.thrown[-1].then == "tip_over"
    assert "sure" not in [call.status for call in calls]


@pytest.mark.parametrize("seed", [2, 5, 8])
def test_a_hand_over_the_rest_of_an_early_roll_does_not_make_it_count(seed):
    table = Table(seed=seed)
    table.wait(0.3)
    roll = table.thrower.throw([3, 4])
    table.play(next(roll) for _ in range(3))
    table.tracker.spend()
    table.play(next(roll) for _ in range(2))
    table.reader.meddle = lambda dice: []
    table.film = lambda image: cv2.rectangle(image, (0, 30), (440, 330), (130, 150, 200), -1)
    table.play(roll)
    table.reader.meddle = table.film = lambda seen: seen
    table.wait(1.5)
    assert table.calls == [([3, 4], "early")]

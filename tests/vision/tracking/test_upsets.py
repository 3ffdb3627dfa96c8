"""Old dice come to show new faces, though not all were thrown."""

import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table, after_a_throw
from vision.simulator import feints, mischief
from vision.simulator.stage import Thing
from vision.simulator.thrower import together


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_die_that_is_left_in_and_knocked_over_may_be_old(seed):
    table = after_a_throw(seed)
    table.play(feints.strike_an_old_die(table.thrower, [6]), table.thrower.wait(1))
    assert table.calls == [(sorted(die.face for die in table.stage.dice), "maybe_old")]


@pytest.mark.parametrize("seed", [5, 7, 8])
def test_dice_that_tumble_before_a_rake_may_be_old(seed):
    table = after_a_throw(seed)
    table.play(feints.rake_over(table.thrower), table.thrower.wait(1.5))
    assert table.calls == [([3, 6], "maybe_old")]


def test_a_die_of_the_same_throw_may_be_knocked_over(thrown):
    thrower = thrown.thrower
    thrown.play(thrower.pick_up(), thrower.wait(0.4), thrower.throw([2]), thrower.wait(1))
    thrown.play(together(thrower.throw([6]), mischief.topple(thrower)), thrower.wait(0.7))
    assert thrown.calls == [([3, 6], None)]


def test_huddled_dice_may_roll_to_the_same_faces_and_huddle_again(table):
    thrower = table.thrower
    table.roll((130, 110, 2), (185, 110, 5))
    table.wait(0.6)
    table.play(thrower.pick_up(stay=True), thrower.wait(0.6))
    table.roll((330, 250, 2), (275, 250, 5))
    table.play(thrower.withdraw(), thrower.wait(0.7))
    assert table.calls == [([2, 5], None)] * 2


def test_dice_that_scatter_in_a_shaken_tray_are_thrown(thrown):
    stage, thrower = thrown.stage, thrown.thrower
    starts, stage.dice = [die.at for die in stage.dice], []
    dice = stage.die(np.array([120.0, 260]), 1), stage.die(np.array([380.0, 110]), 4)
    thrown.play(together(*map(thrower.roll, dice, starts)), thrower.wait(0.7))
    assert thrown.calls == [([1, 4], None)]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_dice_that_a_hand_turns_over_in_turn_are_not_paid_on(seed):
    table = after_a_throw(seed)
    table.stage.dice = []
    table.lay((200, 120, 2), (215, 215, 5))
    table.tracker.spend()
    table.play(table.thrower.wait(1), feints.finger_over(table.thrower), table.thrower.wait(1.5))
    assert table.calls == [([3, 6], "maybe_old")]


def test_nor_are_they_if_one_comes_to_show_the_other_s_old_face():
    table = Table()
    stage, thrower, between = table.stage, table.thrower, np.array([205.0, 170])
    table.lay((200, 120, 2), (215, 215, 1))
    table.play(thrower.wait(5), thrower.reach(between), thrower.wait(1.5))
    stage.dice = []
    table.lay((203, 122, 2))  # for a moment, on its way to a three
    table.play(thrower.reach(between + np.array([0, 150]), 0.1))
    stage.above = [Thing(feints.sheet(thrower, 120, 100), np.array([215.0, 225]))]
    table.wait(0.15)
    stage.dice, stage.above = [], []
    table.lay((203, 122, 3), (213, 216, 2))
    table.wait(1.5)
    assert table.calls == [([2, 3], "maybe_old")]


def test_nor_if_they_were_drawn_along_just_before():
    table = Table()
    stage, thrower = table.stage, table.thrower
    table.lay((120, 120, 2), (135, 215, 5))
    table.wait(5)
    for _ in range(10):
        table.play(thrower.move(stage.dice, np.array([13.0, 0]), 0))
    table.play(thrower.reach(np.array([255.0, 170]), 0), thrower.wait(1.5))
    stage.dice = []
    table.lay((252, 122, 3), (263, 216, 6))
    table.play(thrower.withdraw(), thrower.wait(1.5))
    assert table.calls == [([3, 6], "maybe_old")]


def test_nor_if_their_places_seem_bare_under_it(thrown):
    stage, thrower = thrown.stage, thrown.thrower
    thrown.play(thrower.reach(stage.middle + stage.arm * 330))  # so that the tray is not empty
    hand, stage.dice = stage.above[0], []
    thrown.wait(1.5)
    stage.above += [Thing(feints.sheet(thrower, 110, 110), np.array([x, y])) for x, y, _ in TWO]
    thrown.lay(*((x, y, face + 1) for x, y, face in TWO))
    thrown.wait(0.3)
    stage.above = [hand]
    thrown.play(thrower.withdraw(), thrower.wait(1.5))
    assert thrown.calls == [([3, 6], "maybe_old")]


@pytest.mark.parametrize(("by", "unseen_s"), [(36, 0), (130, 0.6)])
def test_dice_that_go_one_way_and_all_fall_over_may_be_old(thrown, by, unseen_s):
    """Whatever pushes them does not show."""
    if unseen_s:
        thrown.reader.meddle = lambda _: []
        thrown.play(thrown.thrower.move(thrown.stage.dice, np.array([by, 0]), unseen_s))
    thrown.reader.meddle, thrown.stage.dice = list, []
    thrown.lay(*((x + by, y, face + 1) for x, y, face in TWO))
    thrown.wait(1.5)
    assert thrown.calls == [([3, 6], "maybe_old")]


def test_a_die_that_is_knocked_over_as_the_other_is_taken_may_be_old(thrown):
    stage, thrower = thrown.stage, thrown.thrower
    thrown.play(thrower.pick_up([die for die in stage.dice if die.face == 2]), thrower.wait(0.5))
    thrown.play(thrower.reach(stage.dice[0].at))
    stage.dice = []
    thrown.lay((300, 165, 6))
    thrown.play(thrower.withdraw(), thrower.wait(0.5))
    thrown.roll((100, 280, 5))
    thrown.wait(0.7)
    assert thrown.calls == [([5, 6], "maybe_old")]


@pytest.mark.parametrize(("away_s", "doubt"), [(0.4, "maybe_old"), (0.7, "maybe_old"), (1.5, None)])
def test_a_lone_die_that_soon_shows_its_face_elsewhere_may_have_slid(away_s, doubt):
    table = Table(dice=1)
    table.wait(0.3)
    table.roll((150, 120, 4))
    table.wait(0.6)
    table.stage.dice = []
    table.wait(away_s)
    table.lay((330, 240, 4))
    table.wait(0.7)
    assert table.calls == [([4], None), ([4], doubt)]


def test_dice_that_were_drawn_aside_are_not_also_thought_to_lie_under_the_hand():
    table = Table(seed=5)
    stage, thrower, arm = table.stage, table.thrower, table.stage.arm
    at, across = stage.middle + 70 * arm, 25 * arm[::-1] * (1, -1)
    table.wait(0.3)
    table.roll((*at + across, 2), (*at - across, 5))
    table.play(thrower.wait(0.8), thrower.reach(at), thrower.wait(0.4))
    held, stage.dice = stage.dice, []
    table.play(thrower.move([*stage.above, *held], -170 * arm, 0.3))
    stage.dice = held
    table.play(thrower.move(stage.above, 230 * arm, 0.3), thrower.wait(1.8), thrower.withdraw())
    table.play(thrower.wait(1), feints.rake_over(thrower), thrower.wait(2))
    assert table.calls == [([2, 5], None), ([3, 6], "maybe_old")]


def test_a_die_that_lies_just_as_it_did_may_be_old_though_its_place_seemed_bare(thrown):
    stage, thrower = thrown.stage, thrown.thrower
    left = next(die for die in stage.dice if die.face == 2)
    # A hand stays in view, so that the tray is not seen empty.
    thrown.play(thrower.reach(np.array([330.0, 250])))
    stage.dice = []
    thrown.play(thrower.wait(1))
    thrown.roll((90, 290, 6))
    stage.dice.append(left)
    thrown.play(thrower.withdraw(), thrower.wait(0.7))
    assert thrown.calls == [([2, 6], "maybe_old")]

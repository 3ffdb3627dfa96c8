"""Dice are put into a hand or a cup that has waited so long that it passes for the table."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table, after_a_cup_is_taken, after_a_throw
from vision.simulator import feints, mischief
from vision.simulator.stage import Thing

HUDDLED = ((220, 170, 2), (265, 190, 5))


@pytest.mark.parametrize(("waited_s", "sway"), [(2.5, 0), (6, 0), (10, 0.1)])
def test_dice_dropped_into_a_waiting_palm_are_not_thrown(thrown, waited_s, sway):
    thrower = thrown.thrower
    thrown.play(thrower.pick_up(), thrower.wait(0.4))
    thrown.play(feints.drop_into_a_palm(thrower, [6, 6], waited_s, sway))
    assert thrown.calls == []
    thrown.play(thrower.throw([1, 3]), thrower.wait(0.7))
    assert thrown.calls == [([1, 3], None)]


def test_nor_are_they_over_a_cloth_of_much_the_hands_colour():
    table = Table(seed=4)
    mischief.line_with_the_colour_of_skin(table.stage, 1.2)
    table.play(table.thrower.wait(5), feints.drop_into_a_palm(table.thrower, [6, 6], 6))
    assert table.calls == []


@pytest.mark.parametrize("stood_s", [6, 40])
def test_dice_dropped_into_an_upright_cup_are_not_thrown(thrown, stood_s):
    thrower = thrown.thrower
    thrown.play(thrower.pick_up(), feints.drop_into_a_cup(thrower, [6, 6], stood_s))
    assert thrown.calls == []
    thrown.throw(1, 3)
    assert thrown.calls == [([1, 3], None)]


@pytest.mark.parametrize("stood_s", [1, 6])
def test_nor_are_those_that_fill_a_narrow_one(stood_s):
    thrown = after_a_throw(seed=8)
    thrower = thrown.thrower
    cup = feints.narrow_cup(thrower)
    thrown.play(thrower.pick_up(), feints.drop_into_a_cup(thrower, [6, 6], stood_s, cup))
    assert thrown.calls == []


def test_the_soft_shadows_of_three_dice_are_no_cup():
    table = Table(dice=3)
    table.play(table.thrower.wait(0.3), table.thrower.under_cup([1, 2, 3]))
    gains = np.ones((360, 480, 1), np.float32)
    for die in table.stage.dice:
        cv2.circle(gains, np.rint(die.at).astype(int).tolist(), 38, 0.6, -1)
    table.film = lambda image: cv2.convertScaleAbs(image * gains)
    table.play(table.thrower.withdraw(), table.thrower.wait(0.5))
    assert table.calls == [([1, 2, 3], None)]


def test_dice_that_roll_beside_a_resting_hand_are_called_at_once(table):
    stage = table.stage
    stage.clutter = [Thing(stage.prop("hand"), stage.middle + stage.arm * 290)]
    table.wait(6)
    x, y = stage.middle - stage.arm * 60
    table.roll((x - 22, y, 2), (x + 22, y + 15, 5))
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


def shade(table, left, right):
    gains = np.ones((360, 480, 1), np.float32)
    gains[:, left:right] = 0.5
    table.film = lambda image: cv2.convertScaleAbs(image * gains)


@pytest.mark.parametrize(
    ("left", "right", "waited_s", "dice"),
    [(0, 320, 6, HUDDLED), (170, 320, 40, HUDDLED), (100, 350, 6, TWO)],
    ids=["with one side", "that has lain for long", "with the dice far apart"],
)
def test_a_hard_shadow_is_no_hand(table, left, right, waited_s, dice):
    table.wait(5)
    shade(table, left, right)
    table.wait(waited_s)
    table.roll(*dice)
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


def test_a_cup_that_stood_in_the_first_picture_leaves_no_cup_behind():
    table = after_a_cup_is_taken(6)
    stage, thrower = table.stage, table.thrower
    table.play(thrower.wait(6), thrower.reach(stage.middle))
    thrower.huddle([2, 5], stage.middle)
    table.play(thrower.withdraw(), thrower.wait(0.5))
    assert table.calls == [([2, 5], None)]


def test_dice_may_roll_onto_a_round_mat(thrown):
    stage = thrown.stage
    thrown.play(thrown.thrower.pick_up())
    stage.clutter = [Thing(stage.prop("cup"), stage.middle)]
    thrown.wait(40)
    thrown.roll(*HUDDLED)
    thrown.wait(0.4)
    assert thrown.calls == [([2, 5], None)]


def test_the_corner_of_a_mat_is_no_cup(table):
    stage, thrower, corner = table.stage, table.thrower, np.array([120.0, 110])
    table.wait(4)
    stage.beside = [Thing(feints.sheet(thrower, 360, 260), stage.middle)]
    table.play(thrower.wait(33), thrower.set_the_cup_down(corner))
    thrower.huddle([3, 4], corner)
    table.play(thrower.wait(0.5), thrower.withdraw(), thrower.wait(0.5))
    assert table.calls == [([3, 4], None)]

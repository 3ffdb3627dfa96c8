"""Dice lie within a round rim that has been there since the first picture."""

import pytest

from tests.vision.tracking.helpers import Table, with_a_cup
from vision.simulator import feints
from vision.simulator.stage import Thing


def put_in(table, *faces):
    thrower, at = table.thrower, table.stage.middle
    table.play(thrower.pick_up(), thrower.wait(0.4), thrower.reach(at))
    thrower.huddle(faces, at)
    table.play(thrower.withdraw())


@pytest.mark.parametrize("narrow", [False, True])
def test_dice_that_are_put_in_the_cup_are_not_thrown(narrow):
    table = with_a_cup(narrow=narrow)
    table.play(feints.put_in_the_cup(table.thrower, [6, 6]))
    table.throw(1, 3)
    assert table.calls == [([1, 3], None)]


def test_those_that_stay_in_it_are_in_hand():
    table = with_a_cup()
    put_in(table, 6, 6)
    table.wait(3)
    assert table.calls == [([6, 6], "in_hand")]


def test_it_is_still_a_cup_after_a_throw_beside_it():
    table = with_a_cup()
    table.throw(1, 3)
    put_in(table, 6, 6)
    table.wait(1.5)
    assert table.calls == [([1, 3], None)]


def test_and_after_dice_have_been_referred_in_it():
    table = with_a_cup()
    for faces, lie_s in (((6, 6), 3), ((1, 3), 1)):
        put_in(table, *faces)
        table.wait(lie_s)
    assert table.calls == [([6, 6], "in_hand")]


def test_a_shaker_that_held_the_dice_at_start_up_is_the_tray():
    table = Table()
    table.stage.clutter = [Thing(table.stage.prop("cup"), table.stage.middle)]
    table.thrower.huddle([2, 5], table.stage.middle)
    table.wait(5)
    for faces in ((1, 3), (4, 6)):
        put_in(table, *faces)
        table.wait(1.5)
    assert table.calls == [([1, 3], None), ([4, 6], None)]


def test_dice_that_no_hand_has_left_there_were_shaken():
    table = with_a_cup()
    table.thrower.huddle([2, 5], table.stage.middle)
    table.wait(0.5)
    assert table.calls == [([2, 5], None)]


def test_a_bowl_or_a_ring_that_an_earlier_throw_rolled_into_is_the_tray():
    table = with_a_cup()
    table.roll((218, 170, 2), (263, 190, 5))
    table.wait(0.5)
    table.throw(4, 4)
    put_in(table, 1, 3)
    table.wait(0.5)
    assert table.calls == [([2, 5], None), ([4, 4], None), ([1, 3], None)]

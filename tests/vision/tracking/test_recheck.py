"""A sure call is queried if its dice come to show other faces, unless a hand turned them."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table
from vision.simulator import mischief
from vision.simulator.stage import Thing


def queries(table):
    return [sighting.faces for sighting in table.sightings if sighting.kind == "queried"]


def misread(face, instead, doubt=None):
    return lambda dice: [
        replace(die, face=instead, doubt=doubt) if die.face == face else die for die in dice
    ]


@pytest.mark.parametrize(("pause_s", "queried"), [(0.3, [[3, 5]]), (0.9, [[3, 5]]), (2, [])])
def test_a_die_that_topples_just_after_the_call_is_queried_once(table, pause_s, queried):
    table.roll(TWO[0])
    table.roll(TWO[1])
    table.wait(pause_s)
    table.play(mischief.topple(table.thrower))
    table.wait(5)
    assert (table.calls, queries(table)) == ([([2, 5], None)], queried)


def test_so_is_one_that_is_hard_to_read_once_it_has_fallen(table):
    table.roll(TWO[0])
    table.roll(TWO[1])
    table.wait(0.3)
    table.reader.meddle = misread(3, 3, "unclear_face")
    table.play(mischief.topple(table.thrower), table.thrower.wait(1))
    assert queries(table) == [[3, 5]]


@pytest.mark.parametrize(
    ("pause_s", "between", "queried"), [(0.3, [], [[3]]), (2, [([3], "maybe_old")], [])]
)
def test_a_lone_die_that_topples_is_not_paid_on_again(pause_s, between, queried):
    table = Table(dice=1)
    table.wait(0.3)
    table.roll(TWO[0])
    table.play(table.thrower.wait(pause_s), mischief.topple(table.thrower), table.thrower.wait(1))
    table.throw(4)
    assert table.calls == [([2], None), *between, ([4], None)]
    assert queries(table) == queried


def test_a_lone_die_that_is_snatched_up_unseen_and_thrown_to_near_its_place_is_a_throw():
    table = Table(dice=1)
    table.wait(0.3)
    table.roll((150, 120, 2))
    table.wait(0.3)
    table.stage.dice = []
    table.wait(0.6)
    table.roll((200, 150, 4))
    table.wait(1)
    assert (table.calls, queries(table)) == ([([2], None), ([4], None)], [])


def test_one_is_queried_even_if_the_dice_are_spent_meanwhile(table):
    table.roll(*TWO)
    table.wait(0.3)
    table.tracker.spend()
    table.play(mischief.topple(table.thrower))
    table.wait(1)
    assert len(queries(table)) == 1


@pytest.mark.parametrize(
    "trick", [mischief.tip_over, mischief.nudge, mischief.rake_back, mischief.pass_a_sleeve]
)
def test_what_a_hand_does_just_after_the_call_is_not(table, trick):
    table.roll(*TWO)
    table.wait(0.3)
    table.play(trick(table.thrower))
    table.wait(3)
    assert (table.calls, queries(table)) == ([([2, 5], None)], [])


@pytest.mark.parametrize(("doubt", "queried"), [(None, [[3, 5]]), ("unclear_face", [])])
def test_a_die_that_lies_still_and_comes_to_read_otherwise_is_if_that_is_sure(
    thrown, doubt, queried
):
    thrown.reader.meddle = misread(2, 3, doubt)
    thrown.wait(12)
    assert (thrown.calls, queries(thrown)) == ([], queried)


def test_so_is_one_whose_pips_a_stick_hid_at_the_call(table):
    stick = Thing(table.stage.prop("rake"), np.array(TWO[1][:2]) - table.stage.arm * 20)
    table.stage.above = [stick]
    table.reader.meddle = lambda dice: misread(5, 4)([replace(die, doubt=None) for die in dice])
    table.roll(*TWO)
    table.wait(2)
    assert table.calls == [([2, 4], None)]
    table.stage.above, table.reader.meddle = [], list
    table.wait(1.5)
    assert queries(table) == [[2, 5]]


def test_an_unsure_call_is_with_the_croupier_already(table):
    table.reader.meddle = misread(2, 3, "unclear_face")
    table.roll(*TWO)
    table.wait(1)
    table.reader.meddle = list
    table.wait(12)
    assert (table.calls, queries(table)) == ([([3, 5], "unclear_face")], [])

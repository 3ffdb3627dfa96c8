"""Dice that are held out between the fingertips."""

import pytest

from tests.vision.tracking.helpers import Table
from vision.simulator import feints, mischief


def held_for(seconds, seed):
    table = Table(seed=seed)
    table.play(
        table.thrower.wait(0.3), feints.hold_by_the_fingertips(table.thrower, [6, 6], seconds)
    )
    return table


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_they_are_not_thrown_until_they_are(seed):
    table = held_for(1.5, seed)
    table.play(table.thrower.throw([1, 2]), table.thrower.wait(0.7))
    assert table.calls == [([1, 2], None)]


def test_dice_that_are_set_down_are_called_once_the_fingers_have_gone():
    table = Table()
    table.wait(0.3)
    for _ in feints.hold_by_the_fingertips(table.thrower, [6, 6], 1):
        table.play([None])
        dice = table.stage.in_palm
    assert table.calls == []
    table.stage.dice = dice
    table.play(table.thrower.withdraw(), table.thrower.wait(0.3))
    assert table.calls == [([6, 6], None)]


@pytest.mark.parametrize("seed", [6, 9, 10])
def test_fingers_that_pass_for_a_shadow_hold_dice_too(seed):
    table = Table(seed=seed)
    mischief.line_with_the_colour_of_skin(table.stage, 1.6)
    table.play(table.thrower.wait(5), feints.hold_by_the_fingertips(table.thrower, [6, 6], 1.5))
    assert table.calls == []

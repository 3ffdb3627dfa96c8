"""Dice that drift, as on a palm that does not show against the cloth."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table
from vision.simulator import mischief


def drift(table, seconds, step=1):
    """The whole picture, so that nothing but the past can tell that the camera stands still."""
    for _ in range(round(seconds * table.thrower.fps)):
        table.stage.knock = table.stage.knock + np.array([step, 0])
        table.wait(1 / table.thrower.fps)


def show_doubtful_dice_and_take_them(table):
    table.stage.dice = []
    table.wait(0.6)
    table.reader.meddle = lambda dice: [replace(die, doubt="covered") for die in dice]
    table.lay((200, 150, 1), (250, 160, 4))
    drift(table, 0.6)
    table.stage.dice = []
    table.wait(1)


@pytest.mark.parametrize(("hand_held", "calls"), [(False, []), (True, [([1, 4], "covered")])])
def test_they_are_a_throw_only_if_the_old_dice_drifted_too(table, hand_held, calls):
    table.roll(*TWO)
    if hand_held:
        drift(table, 1)
    else:
        table.wait(1)
    show_doubtful_dice_and_take_them(table)
    assert table.calls == [([2, 5], None), *calls]


def test_a_plain_throw_is_called_though_it_drifts(thrown):
    thrown.stage.dice = []
    thrown.wait(0.6)
    thrown.lay((200, 150, 1), (250, 160, 4))
    drift(thrown, 0.5, step=4)
    assert thrown.calls == [([1, 4], None)]


def test_a_glint_is_given_time_to_pass_while_the_camera_moves(table):
    table.reader.meddle = lambda dice: [replace(die, doubt="covered") for die in dice]
    table.roll(*TWO)
    drift(table, 0.55, step=2)
    table.reader.meddle = list
    drift(table, 0.6, step=2)
    assert table.calls == [([2, 5], None)]


def test_a_lone_die_that_slides_on_one_face_is_called_by_the_face_it_falls_on():
    table = Table(dice=1)
    table.wait(0.5)
    table.roll((200, 150, 3))
    drift(table, 0.25, step=3)  # as a slide looks, on a cloth with no grain
    table.play(mischief.topple(table.thrower), table.thrower.wait(0.5))
    assert table.calls == [([4], None)]

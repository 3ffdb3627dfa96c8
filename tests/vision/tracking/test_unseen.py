"""Spent dice that could not be made out, or were hidden for long, and then show."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table
from vision.simulator import feints, mischief
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing
from vision.tracking.focus import lay_blurred
from vision.tracking.places import Blob


def blind(table, film):
    table.film, table.reader.meddle = film, lambda dice: []


def clear(table):
    table.film, table.reader.meddle = lambda image: image, lambda dice: dice


def out_of_focus(image):
    return cv2.GaussianBlur(image, (0, 0), 7)


@pytest.mark.parametrize("seconds", [0.5, 8])
def test_dice_that_lay_while_the_lens_focused_may_be_old(seconds):
    table = Table()
    table.lay(*TWO)
    blind(table, out_of_focus)
    table.wait(seconds)
    clear(table)
    table.wait(3)
    table.throw(1, 3)
    assert table.calls == [([2, 5], "maybe_old"), ([1, 3], None)]


def test_so_may_dice_that_were_burnt_out_while_the_exposure_settled():
    table = Table()
    table.lay(*TWO)
    table.reader.meddle = lambda dice: []
    for done in table.thrower.steps(0.75):
        table.stage.brightness = 7 ** (1 - done)
        table.play([None])
    clear(table)
    table.wait(3)
    assert table.calls == [([2, 5], "maybe_old")]


def test_a_die_that_lands_by_a_bright_wall_did_not_lie_there_before():
    then = np.full((200, 200, 3), 20, np.uint8)
    then[115:] = 240
    now = cv2.rectangle(then.copy(), (85, 82), (115, 112), (30, 30, 120), -1)
    dice = [Blob(100, 97, 30)]
    assert lay_blurred(dice, out_of_focus(now), now)
    assert not lay_blurred(dice, then, now)


def test_a_tray_that_was_empty_while_the_lens_focused_is_played_on_as_usual():
    table = Table()
    blind(table, out_of_focus)
    table.wait(0.5)
    clear(table)
    table.throw(1, 3)
    assert table.calls == [([1, 3], None)]


def test_blurred_dice_that_were_entered_by_hand_are_not_paid_on_again(table):
    table.throw(1, 3)
    table.play(table.thrower.pick_up(), table.thrower.wait(0.5))
    blind(table, out_of_focus)
    table.lay(*TWO)
    table.tracker.spend()
    table.wait(6)
    clear(table)
    table.wait(3)
    assert table.calls == [([1, 3], None), ([2, 5], "maybe_old")]


def test_dice_that_lay_at_start_up_are_still_spent_when_a_lid_comes_off():
    table = Table()
    table.lay(*TWO)
    table.play(table.thrower.wait(1), feints.cover_the_tray(table.thrower, 22))
    table.wait(3)
    assert table.calls == []


def test_so_are_dice_of_which_one_was_tipped_over_after_the_call(thrown):
    thrower = thrown.thrower
    thrown.play(mischief.tip_over(thrower), thrower.wait(1), feints.cover_the_tray(thrower, 22))
    thrown.wait(3)
    assert thrown.calls == []


def test_a_white_cloth_hides_no_dice_though_the_exposure_falls_a_little():
    table = Table()
    white = Sprite.of(lambda canvas, _: canvas.fill(0.92), 500, 0.6)
    table.stage.beside = [Thing(white, table.stage.middle)]
    table.wait(0.2)
    table.stage.brightness = 0.8
    table.wait(0.5)
    table.roll(*TWO)
    table.wait(0.7)
    assert table.calls == [([2, 5], None)]

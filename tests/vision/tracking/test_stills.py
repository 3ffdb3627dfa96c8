"""The table's whole look changes in the midst of play."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table
from vision.simulator import feints, mischief
from vision.simulator.stage import Thing
from vision.tracking.grid import Grid
from vision.tracking.places import Blob
from vision.tracking.stills import Still, Stills
from vision.tracking.thumbnails import Thumbnail


def in_a_sunbeam(image):
    gains = np.full((360, 480, 3), 0.7, np.float32)
    gains[:, 200:] = (0.9, 1.2, 1.5)
    return cv2.convertScaleAbs(image * gains)


def throw_again(table, *dice):
    table.play(table.thrower.pick_up(), table.thrower.wait(0.4))
    table.roll(*dice)
    table.wait(0.7)


def test_play_goes_on_in_a_sunbeam_that_fell_round_an_old_die(thrown):
    thrown.film = in_a_sunbeam
    thrown.wait(2)
    throw_again(thrown, (330, 110, 1), (390, 260, 3))
    throw_again(thrown, (280, 260, 4), (120, 220, 6))
    assert thrown.calls == [([1, 3], None), ([4, 6], None)]


def test_the_old_dice_are_no_throw_when_they_are_nudged_in_it(thrown):
    thrown.film = in_a_sunbeam
    thrown.play(thrown.thrower.wait(4), mischief.nudge(thrown.thrower), thrown.thrower.wait(4))
    assert all(doubt for _, doubt in thrown.calls)


def test_play_goes_on_when_a_lid_that_was_on_at_start_up_is_taken_off():
    table = Table()
    table.stage.above = [Thing(feints.sheet(table.thrower, 460, 340), table.stage.middle)]
    table.wait(6)
    table.stage.above = []
    table.lay(*TWO)
    table.wait(3)
    table.sightings.clear()
    throw_again(table, (330, 110, 1), (390, 260, 3))
    assert table.calls == [([1, 3], None)]


def test_a_hand_that_comes_back_to_the_same_place_is_not_the_table(table):
    thrower = table.thrower
    for faces in ([1, 2], [6, 6]):
        table.play(mischief.show_in_the_palm(thrower, faces, 1.6), thrower.withdraw())
        table.wait(3)
    assert table.calls == []


def test_nor_is_a_palm_that_holds_one_die_for_long_and_is_given_the_other(table):
    stage, at = table.stage, np.array([440.0, 320])
    table.play(table.thrower.reach(at))
    for way, face, seconds in ((-0.7, 5, 3.6), (0.7, 6, 3)):
        stage.in_palm.append(stage.die(at + stage.arm * way * 32, face))
        table.wait(seconds)
    assert all(doubt for _, doubt in table.calls)


def test_the_table_is_known_again_as_soon_as_the_lamps_come_back(thrown):
    thrown.stage.brightness = 0.25
    thrown.wait(8)
    thrown.stage.brightness = 1
    thrown.play(thrown.thrower.pick_up())
    thrown.roll((330, 110, 1), (390, 260, 3))
    thrown.wait(0.5)
    assert thrown.calls == [([1, 3], None)]


@pytest.mark.parametrize(("stick", "taken"), [(False, True), (True, False)])
def test_the_table_is_not_learnt_while_a_stick_lies_on_the_dice(stick, taken):
    picture, dice = np.full((360, 480, 3), 90, np.uint8), [Blob(240, 70, 32)]
    empty = Thumbnail.of(picture)
    cv2.rectangle(picture, (224, 54), (256, 86), (240, 240, 240), -1)
    if stick:
        cv2.line(picture, (240, 0), (240, 70), (30, 120, 200), 20)
    stills, strange = Stills(Grid(empty), None), np.ones((120, 160), np.uint8)
    stills.keep(Still(0, empty, strange, ()))
    assert bool(stills.table_in(Still(4, Thumbnail.of(picture), strange, dice))) is taken

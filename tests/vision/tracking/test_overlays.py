"""A cup rests on old dice until it passes for the table, or did so from the first picture."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import Table, after_a_cup_is_taken, after_a_throw
from vision.render.paint import fill, oval
from vision.simulator import feints
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail


def after_a_cup_throw(*faces):
    table = Table(dice=len(faces))
    thrower = table.thrower
    table.play(thrower.wait(0.3), thrower.under_cup(faces), thrower.withdraw(), thrower.wait(0.6))
    assert table.calls == [(sorted(faces), None)]
    table.sightings.clear()
    return table


def test_old_dice_are_kept_in_mind_under_a_cup_however_long():
    table = after_a_cup_throw(2, 5)
    table.play(feints.park_the_cup(table.thrower, 22), table.thrower.wait(1.5))
    assert table.calls == [([2, 5], "maybe_old")]


def faint_cup(table, tone):
    """Of the cloth's own colour, this many times as light, and with a pale rim."""
    colour = table.stage.draw()[40:80, 50:90].mean((0, 1)) * tone / 255

    def draw(canvas, middle):
        fill(canvas, oval(middle, 90), np.full(3, 0.8))
        fill(canvas, oval(middle, 80), colour)

    return Sprite.of(draw, 200, 0.6)


@pytest.mark.parametrize(("tone", "parked_s"), [(1.18, 22), (1, 3)])
def test_and_under_one_of_the_cloth_s_colour(tone, parked_s):
    table = after_a_cup_throw(2, 5)
    stage, thrower = table.stage, table.thrower
    at = np.mean([die.at for die in stage.dice], axis=0)
    stage.above = [Thing(faint_cup(table, tone), at)]
    table.wait(parked_s)
    stage.dice, to = [], at + np.sign(stage.middle - at) * (120, 0)
    table.play(thrower.reach(to, 0.6), thrower.wait(0.3))
    thrower.huddle([2, 5], to)
    table.play(thrower.withdraw(), thrower.wait(1.5))
    assert table.calls == [([2, 5], "maybe_old")]


def test_once_it_is_taken_with_them_the_same_faces_are_a_new_throw():
    table = after_a_cup_throw(2, 5)
    thrower = table.thrower
    table.play(thrower.set_the_cup_down(table.stage.dice[0].at), thrower.wait(22))
    table.stage.dice = []
    table.play(thrower.withdraw(), thrower.wait(0.5))
    table.play(thrower.under_cup([2, 5]), thrower.withdraw(), thrower.wait(0.6))
    assert table.calls == [([2, 5], None)]


def test_dice_that_are_taken_from_a_learnt_mat_are_gone(thrown):
    thrower = thrown.thrower
    thrown.play(thrower.pick_up())
    thrown.stage.beside = [Thing(feints.sheet(thrower, 390, 290), thrown.stage.middle)]
    thrown.wait(40)
    thrown.throw(3, 4)
    thrown.play(thrower.pick_up(), thrower.wait(0.5))
    thrown.play(thrower.under_cup([3, 4]), thrower.withdraw(), thrower.wait(0.6))
    assert thrown.calls == [([3, 4], None)] * 2


@pytest.mark.parametrize(("face", "parked_s"), [(6, 22), (2, 2)], ids=["for long", "of that face"])
def test_an_old_die_under_the_cup_does_not_make_up_a_throw(face, parked_s):
    thrown = after_a_throw(seed=8)
    stage = thrown.stage
    stage.dice.sort(key=lambda die: die.face)

    def unless_covered(dice):
        return [die for die in dice if not stage.in_palm or np.hypot(die.x - 150, die.y - 120) > 9]

    thrown.reader.meddle = unless_covered
    thrown.play(feints.leave_one_under_the_cup(thrown.thrower, [face], parked_s))
    thrown.wait(6)
    assert thrown.calls == [([face], "too_few")]


@pytest.mark.parametrize("found_s", [0, 1], ids=["found at once", "found late"])
def test_dice_under_a_cup_in_the_first_picture_may_be_old_whenever_it_is_lifted(found_s):
    table = Table(die_size=32)
    stage, thrower = table.stage, table.thrower
    stage.above = [Thing(stage.prop("cup"), stage.middle)]
    thrower.huddle([2, 5], stage.middle)
    table.reader.meddle = lambda dice: dice * (table.now > 10 + found_s)
    table.play(thrower.wait(10), thrower.withdraw(), thrower.wait(2.9))
    assert table.calls == [([2, 5], "maybe_old")]


def test_dice_may_land_at_once_where_such_a_cup_stood():
    table = after_a_cup_is_taken(6)
    table.wait(0.5)
    table.roll((215, 170, 2), (270, 200, 5))
    table.wait(0.5)
    assert table.calls == [([2, 5], None)]


def test_but_a_palm_that_is_held_there_still_shows():
    table = after_a_cup_is_taken(6, from_the_middle=60)
    table.play(table.thrower.wait(0.5), feints.drop_into_a_palm(table.thrower, [6, 6], 0.5))
    assert table.calls == []


def test_so_does_another_cup_that_is_stood_there():
    table = after_a_cup_is_taken(5)
    stage, thrower = table.stage, table.thrower
    table.play(thrower.wait(0.6), thrower.reach(stage.middle))
    stage.clutter = [Thing(stage.prop("cup", 1), np.add(stage.middle, (10, 0)))]
    table.play(thrower.withdraw(), thrower.wait(6), thrower.reach(stage.middle))
    thrower.huddle([6, 6], stage.clutter[0].at)
    table.play(thrower.withdraw(), thrower.wait(1.1))
    assert table.calls == []


def test_four_dice_may_be_shaken_under_the_cup_where_they_lie():
    table = after_a_cup_throw(1, 2, 2, 3)
    stage, thrower = table.stage, table.thrower
    at = np.mean([die.at for die in stage.dice], axis=0)
    table.play(thrower.set_the_cup_down(at), thrower.wait(2))
    stage.dice = []
    thrower.huddle([4, 5, 6, 6], at)
    table.play(thrower.withdraw(), thrower.wait(0.6))
    assert table.calls == [([4, 5, 6, 6], None)]


def test_a_die_from_under_a_learnt_cup_did_not_roll_there():
    cloth = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    cup = Thumbnail.of(cv2.circle(cloth.copy(), (240, 180), 90, (40, 40, 160), -1))
    surface, die = Surface(Thumbnail.of(cloth), 0), Blob(240, 180, 30)
    for time_s in range(5, 12):
        surface.compare(cup, time_s)
        surface.learn([], time_s)
    assert surface.is_bare(die)
    surface.compare(Thumbnail.of(cv2.circle(cloth.copy(), (240, 180), 16, (230,) * 3, -1)), 11.1)
    assert surface.hands.was_uncovered(die)
    assert not surface.hands.came_freely(die)

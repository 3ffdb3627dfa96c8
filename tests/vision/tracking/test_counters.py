"""A counter whose marks the reader takes for pips."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO
from vision.reading import Die
from vision.render.paint import fill, hsv, oval
from vision.simulator import feints, mischief
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing

PLACE = np.array([380.0, 90.0])


def draw(canvas, at):
    fill(canvas, oval(at, 19), hsv(0.6, 0.7, 0.8))
    fill(canvas, oval(at, 4), hsv(0, 0, 0.1))


def set_down_a_counter(table, counter, face=1, size=34, doubt=None):
    table.play(table.thrower.reach(PLACE), table.thrower.wait(0.3))
    table.stage.clutter = [counter]
    seeming = Die(*PLACE, size, (), face, 1.0, doubt)
    table.reader.meddle = lambda dice: dice + [seeming] * (not table.stage.above)
    table.play(table.thrower.withdraw(), table.thrower.wait(1.5))


@pytest.mark.parametrize("face", [1, 5])
def test_it_is_no_spare_die_and_no_part_of_the_next_throws(thrown, face):
    set_down_a_counter(thrown, Thing(Sprite.of(draw, 60, 0.6), PLACE), face)
    assert thrown.sightings == []
    thrown.throw(3, 6)
    thrown.play(mischief.pass_a_sleeve(thrown.thrower))
    thrown.throw(1, 4)
    assert thrown.calls == [([3, 6], None), ([1, 4], None)]


def test_nor_is_one_that_has_lain_long_before_it_is_first_read(thrown):
    thrown.stage.clutter = [Thing(Sprite.of(draw, 60, 0.6), PLACE)]
    thrown.wait(7)
    thrown.reader.meddle = lambda dice: [*dice, Die(*PLACE, 34, (), 1, 1.0, None)]
    thrown.wait(3)
    assert thrown.calls == []


def test_an_ace_counts_where_such_a_counter_once_lay(thrown):
    ace = thrown.stage.die(PLACE, 1)
    tinted = replace(ace.body, colour=(ace.body.colour * (1, 0.6, 0.3)).astype(np.uint8))
    set_down_a_counter(thrown, replace(ace, body=tinted))
    assert thrown.calls == []
    thrown.stage.clutter, thrown.reader.meddle = [], list
    thrown.play(thrown.thrower.pick_up(), thrown.thrower.wait(0.5))
    thrown.roll((150, 250, 3))
    thrown.play(thrown.thrower.roll(ace, PLACE * (0, 1) - 40), thrown.thrower.wait(1))
    assert thrown.calls == [([1, 3], None)]


@pytest.mark.parametrize("face", [1, 4, 5])
def test_a_spare_of_the_dice_s_own_colour_is_one_too_many(thrown, face):
    thrown.play(thrown.thrower.reach(PLACE), thrown.thrower.wait(0.3))
    thrown.lay((*PLACE, face))
    thrown.play(thrown.thrower.withdraw(), thrown.thrower.wait(1.5))
    assert thrown.calls == [(sorted([face, 2, 5]), "too_many")]


def test_nor_is_one_that_lay_beside_a_throw_and_is_first_read_once_the_dice_have_gone(table):
    table.stage.clutter = [Thing(Sprite.of(draw, 60, 0.6), PLACE)]
    table.roll(*TWO)
    table.wait(0.5)
    table.play(table.thrower.pick_up())
    table.reader.meddle = lambda dice: [*dice, Die(*PLACE, 34, (), 1, 1.0, None)]
    table.wait(0.5)
    table.roll((150, 250, 3), (250, 100, 6))
    table.wait(0.6)
    assert table.calls == [([2, 5], None), ([3, 6], None)]


@pytest.mark.parametrize(("size", "calls"), [(39, []), (33, [([2, 4, 5], "too_many")])])
def test_a_doubtful_thing_of_the_dice_s_colour_is_a_counter_if_of_another_size(thrown, size, calls):
    set_down_a_counter(thrown, thrown.stage.die(PLACE, 4), 4, size, "unclear_face")
    assert thrown.calls == calls


@pytest.mark.parametrize(("face", "calls"), [(4, []), (5, [([2, 5, 5], "too_many")])])
def test_so_is_a_sure_four_as_the_marks_on_a_chip_make(thrown, face, calls):
    set_down_a_counter(thrown, thrown.stage.die(PLACE, face), face, 27)
    assert thrown.calls == calls


def test_one_is_set_aside_though_the_old_dice_were_lost_meanwhile(thrown):
    stage, thrower = thrown.stage, thrown.thrower
    dice, stage.dice = stage.dice, []
    lid = Thing(feints.sheet(thrower, 400, 300), stage.middle)
    stage.above = [lid]
    thrown.wait(0.5)
    # Their places seem bare for a moment, as under a sleeve of the cloth's colour.
    stage.above = [Thing(feints.sheet(thrower, 100, 100), PLACE)]
    thrown.wait(0.2)
    stage.above = [lid]
    stage.dice, stage.clutter = dice, [Thing(Sprite.of(draw, 60, 0.6), PLACE)]
    seeming = Die(*PLACE, 34, (), 1, 1.0, None)
    thrown.reader.meddle = lambda dice: dice + [seeming] * (not stage.above)
    thrown.play(thrower.wait(0.3), thrower.withdraw(0), thrower.wait(1.5))
    assert thrown.calls == []


@pytest.mark.parametrize(("size", "calls"), [(44, []), (39, [([2, 4, 5], "too_many")])])
def test_a_sure_thing_that_is_tossed_in_is_a_counter_only_if_far_larger(thrown, size, calls):
    thrown.reader.meddle = lambda dice: [replace(d, size=size) if d.y < 100 else d for d in dice]
    thrown.roll((*PLACE, 4))
    thrown.wait(1.5)
    assert thrown.calls == calls


def test_a_large_one_does_not_pass_for_a_hand_that_is_still_sorting_too_many_dice(table):
    large = Sprite.of(lambda canvas, at: fill(canvas, oval(at, 32), hsv(0.6, 0.7, 0.8)), 80, 0.6)
    table.stage.clutter = [Thing(large, PLACE)]
    table.reader.meddle = lambda dice: [*dice, Die(*PLACE, 50, (), 4, 1.0)]
    table.tracker.spend()
    table.wait(0.5)
    table.roll(*TWO, (100, 250, 6))
    table.wait(0.5)
    table.play(table.thrower.pick_up(), table.thrower.wait(0.5))
    table.play(table.thrower.under_cup([1, 3]), table.thrower.withdraw(), table.thrower.wait(1.5))
    assert [faces for faces, _ in table.calls] == [[2, 5, 6], [1, 3]]


@pytest.mark.parametrize(
    ("doubt", "calls"), [("unclear_face", []), (None, [([2, 4, 5], "too_many")])]
)
def test_a_thing_of_a_slightly_other_tint_is_a_counter_only_if_doubtful(thrown, doubt, calls):
    four = thrown.stage.die(PLACE, 4)
    tinted = replace(four.body, colour=(four.body.colour * (0.82, 1, 0.82)).astype(np.uint8))
    set_down_a_counter(thrown, replace(four, body=tinted), 4, 32, doubt)
    assert thrown.calls == calls


def test_a_faint_mark_that_lay_beside_the_last_throw_does_not_make_up_the_next(table):
    table.stage.clutter = [table.stage.die(PLACE, 2)]
    table.throw(3, 4)
    table.play(table.thrower.pick_up())
    table.reader.meddle = lambda dice: [*dice, Die(*PLACE, 32, (), 2, 0.7, "covered")]
    table.roll(TWO[0])
    table.wait(1.5)
    table.roll(TWO[1])
    table.wait(0.6)
    assert table.calls == [([3, 4], None), ([2, 5], None)]


def test_one_that_passes_for_a_spare_die_does_not_make_up_the_next_throw(thrown):
    stage, spare = thrown.stage, thrown.stage.die(PLACE, 4)
    thrown.play(thrown.thrower.reach(PLACE))
    stage.dice.append(spare)
    thrown.play(thrown.thrower.withdraw(), thrown.thrower.wait(1), thrown.thrower.pick_up())
    thrown.play(thrown.thrower.wait(0.5), thrown.thrower.reach(PLACE))
    stage.dice = [spare]  # as if the reader had overlooked it meanwhile
    thrown.play(thrown.thrower.withdraw())
    thrown.roll((120, 250, 6))
    thrown.wait(1)
    assert thrown.calls == [([2, 4, 5], "too_many"), ([4, 6], "maybe_old")]

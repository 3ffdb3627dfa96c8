"""The dark or a lid is learnt in the table's place, and then goes."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TWO, Table, after_a_throw, speckled
from vision.render.styles import Lamp, Light
from vision.simulator import feints
from vision.tracking.backdrop import Backdrop
from vision.tracking.cover import BARE
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail


def view_of(table, brightness=1.0):
    table.stage.brightness = brightness
    return Thumbnail.of(table.stage.draw()).image


def learn(backdrop, view):
    backdrop.classes_of(view, new=False)
    backdrop.take_in(view, np.ones(view.shape[:2], bool))


@pytest.mark.parametrize("steps", [1, 40], ids=["at once", "slowly, as play goes on"])
def test_the_table_is_bare_as_soon_as_the_light_is_back(steps):
    table = Table(look=replace(SMALL, grain=4))
    backdrop = Backdrop(view_of(table))
    for step in range(1, steps + 1):
        backdrop.keep_as_the_table()
        learn(backdrop, view_of(table, 0.1 ** (step / steps)))
    assert np.mean(backdrop.classes_of(view_of(table), new=False) > BARE) < 0.01


def test_what_is_learnt_in_a_light_that_stays_dim_is_kept():
    table = Table()
    backdrop = Backdrop(view_of(table))
    backdrop.keep_as_the_table()
    table.lay(*TWO)
    learn(backdrop, view_of(table, 0.3))
    assert np.mean(backdrop.classes_of(view_of(table, 0.3), new=False) > BARE) < 0.001


def test_a_sleeve_that_lay_in_the_first_picture_is_not_gone_back_to():
    table, covered = Table(), Thumbnail.of(speckled((60, 60, 200), (200, 80, 40), 0))
    surface, dice = Surface(covered, 0), [Blob(x, y, 32) for x, y, _ in TWO]
    surface.prove()
    table.lay(*TWO)
    for time_s in (5, 9):
        surface.compare(Thumbnail.of(table.stage.draw()), time_s)
    surface.keep_as_the_table(dice)
    surface.learn(dice, 9)
    surface.compare(covered, 10)
    assert surface.crowded


def test_a_throw_is_called_at_once_after_the_lamps_are_lit():
    table = after_a_throw(seed=2)
    for done in table.thrower.steps(12):
        table.stage.brightness = 0.12**done
        table.wait(0)
    table.stage.brightness = 1
    table.wait(0.3)
    table.throw(1, 3)
    assert table.calls == [([1, 3], None)]


def test_where_the_old_dice_cast_their_shadows_is_no_throw_after_a_lid():
    table = Table(seed=7, look=replace(SMALL, light=Light((Lamp((15, 20, 25), 0.5, 0.04),))))
    table.lay(*TWO)
    thrower = table.thrower
    table.play(thrower.wait(2), feints.cover_the_tray(thrower, 22), thrower.wait(2.5))
    table.play(thrower.pick_up(), thrower.wait(1))
    assert table.calls == []

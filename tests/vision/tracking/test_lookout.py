"""The dice's size is found, held to, and changed only for other dice."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TWO, Table
from vision.reading import Die, Reading
from vision.render.paint import fill, hsv, oval
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing


def set_down_a_glass(table):
    """One in which the reader finds a sure two, if it looks for large dice."""
    glass = Sprite.of(lambda canvas, at: fill(canvas, oval(at, 40), hsv(0.9, 0.8, 0.9)), 100, 0.6)
    table.stage.clutter = [Thing(glass, np.array([370.0, 100.0]))]
    read, two = table.reader.read, Reading((Die(370, 100, 70, (), 2, 1.0, None),))
    table.reader.read = lambda image, size=None: two if (size or 70) > 50 else read(image, size)
    table.wait(3)


@pytest.mark.parametrize("die_size", [None, SMALL.die_size])
def test_a_glass_that_passes_for_a_large_die_does_not_blind_the_table(die_size):
    table = Table(die_size=die_size)
    table.wait(0.3)
    set_down_a_glass(table)
    table.roll(*TWO)
    table.wait(1.2)
    assert table.calls == [([2, 5], None)]


def test_once_the_size_is_known_such_a_glass_is_no_landing():
    table = Table(die_size=SMALL.die_size)
    table.wait(0.3)
    set_down_a_glass(table)
    assert table.sightings == []


@pytest.mark.parametrize("faces", [[4], [4, 6]])
def test_dice_of_another_size_are_taken_up(faces):
    table = Table(len(faces), look=replace(SMALL, die_size=48), die_size=26)
    table.wait(0.3)
    for x, face in zip((140, 320), faces, strict=False):
        table.roll((x, 180, face))
        table.wait(1.5)
    assert table.calls == [(faces, None)]


def test_specks_in_the_cloth_do_not_set_the_dice_s_size():
    table = Table()
    specks = [Die(60 + 30 * n, 300, 12, (), 1, 0.95, "too_small") for n in range(13)]
    table.reader.meddle = lambda dice: dice + specks * (table.reader.sizes[-1] is None)
    read = table.reader.read
    table.reader.read = lambda image, size=None: (
        Reading(tuple(specks)) if size and size < 18 else read(image, size)
    )
    table.wait(0.5)
    table.roll(*TWO)
    table.wait(0.8)
    assert table.calls == [([2, 5], None)]


def test_the_tray_itself_is_never_an_ace():
    table = Table()
    table.reader.read = lambda image, size=None: Reading((Die(240, 180, 330, (), 1, 1.0, None),))
    table.wait(0.3)
    table.roll((240, 180, 3))
    table.wait(1)
    assert table.tracker.in_view.faces == []

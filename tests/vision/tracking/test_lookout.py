"""The dice's size is found, held to, and changed only for other dice."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TWO, Table, speckled
from vision.reading import Die, Reading
from vision.render.paint import fill, hsv, oval
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing
from vision.sources.base import Frame
from vision.tracking.lookout import CALM, Lookout
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail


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


def test_nor_do_they_keep_it_from_being_found_when_they_pass_for_sure_aces():
    table = Table()
    specks = Reading(tuple(Die(60 + 40 * n, 300, 16, (), 1, 1.0, None) for n in range(4)))
    read = table.reader.read
    table.reader.read = lambda image, size=None: specks if (size or 0) < 22 else read(image, size)
    table.wait(0.5)
    table.roll(*TWO)
    table.wait(1.2)
    assert table.calls == [([2, 5], None)]


def test_nor_do_they_take_its_place_when_a_small_counter_is_set_down():
    table = Table(die_size=48, look=replace(SMALL, die_size=48))
    specks = Reading(tuple(Die(60 + 40 * n, 300, 16, (), 1, 1.0, None) for n in range(8)))
    read = table.reader.read
    table.reader.read = lambda image, size: specks if size < 30 else read(image, size)
    table.wait(0.3)
    table.film = lambda image: cv2.circle(image, (380, 80), 11, (230, 230, 230), -1)
    table.wait(3)
    assert table.tracker.die_size == 48
    table.roll(*TWO)
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


def test_a_die_that_shows_to_the_reader_only_at_another_zoom_is_found():
    table = Table(die_size=SMALL.die_size)
    table.reader.meddle = lambda dice: dice if table.reader.sizes[-1] < 28 else dice[:1]
    table.wait(0.3)
    table.roll(*TWO)
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]
    table.wait(3)
    assert table.tracker.in_view.faces == [2, 5]
    table.play(table.thrower.pick_up(), table.thrower.wait(1))
    assert table.reader.sizes[-1] == pytest.approx(SMALL.die_size)


def test_so_is_one_on_a_bold_pattern_under_a_camera_that_shakes():
    table = Table(look=replace(SMALL, shake=1), die_size=SMALL.die_size)
    bold = speckled((255, 255, 255), (100, 100, 100), above=0.1) / 255
    table.film = lambda image: np.roll(image * bold, table.count % 2, 1).astype(np.uint8)
    table.reader.meddle = lambda dice: dice if table.reader.sizes[-1] < 28 else dice[:1]
    table.wait(0.3)
    table.roll(*TWO)
    table.wait(0.6)
    assert table.calls == [([2, 5], None)]


def test_a_faint_thing_of_another_size_is_no_throw():
    table = Table(1)
    table.throw(3)
    table.play(table.thrower.pick_up())
    stick = Sprite.of(lambda canvas, at: fill(canvas, oval(at, 190, 0.07), hsv(0, 0, 1)), 400, 0.6)
    table.stage.clutter = [Thing(stick, np.array([20.0, 180.0]))]
    table.reader.meddle = lambda dice: [Die(10, 180, 20, (), 1, 0.05, "cut_off")]
    table.wait(2.5)
    assert table.calls == [([3], None)]


@pytest.mark.parametrize("seed", range(4))
def test_a_first_die_that_fills_a_close_up_is_searched_for_as_soon_as_it_stops(seed):
    table = Table(1, seed=seed, look=replace(SMALL, die_size=130))
    table.reader.meddle = lambda dice: []
    table.wait(0.7)
    table.roll((240, 180, 3))
    table.reader.meddle = list
    table.wait(0.35)
    assert table.calls == [([3], None)]


def test_first_dice_that_touch_are_searched_for_as_they_stop_though_the_camera_sways():
    table = Table(look=replace(SMALL, die_size=90))
    lookout, surface = Lookout(table.reader), Surface(Thumbnail.of(table.stage.draw()), 0)
    table.lay((148, -200, 3), (240, -200, 4), (332, -200, 5))
    found = []
    for look, step in enumerate((0, 300, 40, 40, 2)):
        for die in table.stage.dice:
            die.at[1] += step
        frame = Frame(table.stage.draw(), look / 10, look)
        surface.compare(Thumbnail.of(frame.image), frame.time_s)
        lookout.stirred()
        found.append(lookout.look(frame, surface, 2 * CALM, 3).faces)
    assert found == [[], [], [], [], [3, 4, 5]]


def test_the_tray_itself_is_never_an_ace():
    table = Table()
    table.reader.read = lambda image, size=None: Reading((Die(240, 180, 330, (), 1, 1.0, None),))
    table.wait(0.3)
    table.roll((240, 180, 3))
    table.wait(1)
    assert table.tracker.in_view.faces == []

"""Dice on a palm of the table's own colour, or in a cup."""

from itertools import cycle

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import Table
from vision.simulator import mischief
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing
from vision.tracking.hands import Hands
from vision.tracking.palm import ALL_ROUND, new_edges, outlines_in, way_round
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail

MIDDLE, EDGE = (80, 60), 10


def runs_all_round(marks):
    return way_round(marks, MIDDLE, EDGE) > ALL_ROUND


def lined_with_the_colour_of_skin(seed):
    table = Table(seed=seed)
    mischief.line_with_the_colour_of_skin(table.stage)
    table.wait(0.3)
    return table


@pytest.mark.parametrize("seed", [4, 5, 9])  # tables on which the dice seem to come freely
def test_dice_shown_on_it_are_not_thrown(seed):
    table = lined_with_the_colour_of_skin(seed)
    table.play(mischief.show_in_the_palm(table.thrower, [6, 6]), table.thrower.throw([1, 2]))
    table.play(table.thrower.withdraw(0.2), table.thrower.wait(0.5))
    assert table.calls == [([1, 2], None)]


@pytest.mark.parametrize(("held_s", "calls"), [(1.6, []), (3, [([6, 6], "in_hand")])])
def test_nor_are_they_however_long_they_are_held(held_s, calls):
    table = lined_with_the_colour_of_skin(4)
    table.play(mischief.show_in_the_palm(table.thrower, [6, 6], held_s))
    assert table.calls == calls


@pytest.mark.parametrize("light", [(1, 1, 1), (0.5, 0.5, 0.5), (1.3, 0.7, 1)], ids=str)
def test_its_outline_shows_in_any_light_though_the_rim_is_deep_in_shade(light):
    bare = np.full((120, 160, 3), (70, 90, 140), np.uint8)
    now = cv2.ellipse(bare.copy(), MIDDLE, (30, 24), 0, 0, 360, (45, 58, 90), 2)
    slope = np.linspace(0.6, 1.2, 160)[:, None] * light
    assert runs_all_round(new_edges(now * slope, bare))
    assert not new_edges(bare * slope, bare).any()


def test_a_ring_that_is_printed_on_the_cloth_or_has_gone_from_it_is_no_outline():
    plain = np.full((120, 160, 3), (70, 90, 140), np.uint8)
    ringed = cv2.circle(plain.copy(), MIDDLE, 28, (200, 200, 200), 2)
    assert not new_edges(ringed // 2, ringed).any()
    assert not new_edges(plain, ringed).any()


@pytest.mark.parametrize(
    ("shares", "held_s", "freely"),
    [([0.9, 0], 1, True), ([0.4], 1, False), ([0.4, 0.4, 0.9, 0.4, 0.4, 0.4], 1.8, False)],
    ids=["at every other look", "in part", "seldom whole"],
)
def test_they_are_not_thrown_if_its_outline_shows_only(monkeypatch, shares, held_s, freely):
    shows = cycle(shares)
    monkeypatch.setattr(Hands, "outline_round", lambda _, held, dice: len(held) > 1 and next(shows))
    table = lined_with_the_colour_of_skin(1)
    monkeypatch.setattr(Hands, "came_freely", lambda *_: freely)
    table.lay((220, 150, 6), (250, 200, 6))
    table.wait(held_s)
    assert table.calls == []


@pytest.mark.parametrize("at", [(340, 230), (420, 310)], ids=["in the tray", "in its corner"])
def test_a_die_that_is_held_out_beside_a_thrown_one_is_not_thrown(table, at):
    stage, hands = table.stage, table.thrower
    table.roll((90, 80, 2))
    stage.above = [Thing(stage.prop("hand"), np.array(at, float))]
    stage.in_palm = [stage.die(np.array(at, float), 6)]
    table.wait(1.5)
    assert len(table.tracker.in_view.dice) == 2
    stage.in_palm = []
    table.play(hands.withdraw())
    table.roll((300, 220, 5))
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


def test_nor_is_one_that_seems_to_come_freely_on_a_palm_of_the_cloths_colour(monkeypatch):
    monkeypatch.setattr(Hands, "came_freely", lambda *_: True)
    table = lined_with_the_colour_of_skin(4)
    table.roll((50, 50, 2))
    table.play(mischief.show_in_the_palm(table.thrower, [6], 1.5, np.array([330.0, 240.0])))
    assert table.calls == []


@pytest.mark.parametrize("has_gone", [False, True])
def test_a_hand_that_lay_in_the_first_picture_leaves_no_outline(has_gone):
    cloth = np.full((120, 160, 3), (110, 170, 40), np.uint8)
    cloth[20:100, 40:120] = (88, 136, 32)  # too unlike the rest to be known at once for the table
    hand = cv2.circle(cloth.copy(), MIDDLE, 32, (110, 140, 200), -1)
    first, now = (hand, cloth) if has_gone else (cloth, hand)
    surface, die = Surface(Thumbnail.of(first), 0), Blob(*MIDDLE, EDGE)
    surface.compare(Thumbnail.of(now), 1)
    assert (surface.hands.outline_round([die], [die]) > ALL_ROUND) != has_gone


def test_a_die_that_rolls_to_a_corner_is_thrown_though_the_walls_have_shifted(table):
    walls = np.zeros((360, 480, 1), bool)
    walls[:, 440:455], walls[315:330] = True, True
    table.wait(5)
    table.film = lambda image: np.where(walls, np.uint8(230), image)
    table.roll((90, 80, 2), (375, 250, 5))
    table.wait(0.4)
    assert table.calls == [([2, 5], None)]


def test_dice_in_a_cup_that_stands_upright_in_the_tray_are_not_thrown(table):
    def paint(canvas, middle):
        cv2.circle(canvas, middle.astype(int), 75, (0.1, 0.2, 0.5), -1)

    table.stage.clutter.append(Thing(Sprite.of(paint, 160, 0.5), table.stage.middle))
    table.lay((215, 180, 6), (265, 180, 6))
    table.wait(5)
    assert table.calls == [([6, 6], "in_hand")]


def test_dice_that_roll_together_on_such_a_table_are_called_at_once():
    table = lined_with_the_colour_of_skin(1)
    table.roll((220, 150, 2), (250, 200, 5))
    table.wait(0.3)
    assert table.calls == [([2, 5], None)]


@pytest.mark.parametrize(("degrees", "found"), [(300, True), (140, False)])
def test_an_outline_must_run_round_most_of_the_way(degrees, found):
    marks = np.zeros((120, 160), np.uint8)
    cv2.ellipse(marks, MIDDLE, (30, 24), 0, 0, degrees, 1, 3)
    assert runs_all_round(marks) == found


@pytest.mark.parametrize("arm", [False, True])
def test_faint_edges_without_an_arm_are_the_dices_own_shadows(arm):
    bare = np.full((120, 160, 3), 150, np.uint8)
    now = cv2.circle(bare.copy(), MIDDLE, 25, (130, 130, 130), -1)
    if arm:
        now[50:70, 80:] = 130
    marks = outlines_in(now, bare, np.zeros((120, 160), np.uint8), EDGE, 3)
    assert runs_all_round(marks) == arm


def test_the_specks_of_a_shifted_pattern_are_no_outline():
    down, across = np.indices((120, 160))
    marks = ((down % 6 < 4) & (across % 6 < 4)).astype(np.uint8)
    assert not runs_all_round(marks)

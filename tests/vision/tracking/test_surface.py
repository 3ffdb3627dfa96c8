"""What is known of the bare table, and what counts as a change on it."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import speckled
from vision.tracking.backdrop import Backdrop
from vision.tracking.cover import BARE, VEILED
from vision.tracking.ghost import LoneGhosts
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail

DIE = Blob(200, 150, 30)


def cloth(patch=None, die=False):
    picture = np.full((360, 480, 3), (60, 120, 40), np.uint8)
    if patch:
        cv2.circle(picture, (DIE.x, DIE.y), 22, patch, -1)
    if die:
        cv2.rectangle(picture, (DIE.x - 15, DIE.y - 15), (DIE.x + 15, DIE.y + 15), (230,) * 3, -1)
    return picture


def after_a_die_has_lain(first, under_it):
    surface = Surface(Thumbnail.of(first), 0)
    for time_s in range(5, 15):
        surface.compare(Thumbnail.of(cloth(under_it, die=True)), time_s)
        surface.learn([DIE], time_s)
    assert not surface.is_bare(DIE)
    surface.compare(Thumbnail.of(cloth(under_it)), 15)
    return surface


def test_a_pattern_is_remembered_under_a_die_that_lies_long():
    purple = (150, 20, 150)
    assert after_a_die_has_lain(cloth(purple), purple).is_bare(DIE)


def test_the_cloth_is_guessed_under_a_die_that_lay_there_from_the_first():
    assert after_a_die_has_lain(cloth(die=True), None).is_bare(DIE)


def test_flicker_is_no_change_where_the_picture_is_burnt_out():
    dim = cloth((255, 255, 255))
    views = Thumbnail.of(dim), Thumbnail.of(cv2.convertScaleAbs(dim, alpha=1.1))
    assert not views[0].changes_from(views[1]).any()
    assert not views[1].changes_from(views[0]).any()
    assert views[0].changes_from(Thumbnail.of(cloth())).any()


def test_noise_does_not_cover_a_black_cloth_and_a_dark_sleeve_does():
    noise = np.random.default_rng(0).normal(0, 8, (2, 360, 480, 3))
    first, later = np.clip(14 + noise, 0, 255).astype(np.uint8)
    surface = Surface(Thumbnail.of(first), 0)
    surface.compare(Thumbnail.of(later), 5)
    assert not surface.crowded
    later[:, :240, 0] += 20
    surface.compare(Thumbnail.of(later), 6)
    assert surface.is_solid(DIE)


def test_an_ace_of_the_very_colour_of_the_cloth_marks_it_by_its_rim():
    surface, ace = Surface(Thumbnail.of(cloth()), 0), cloth()
    cv2.circle(ace, DIE[:2], 3, (0, 0, 0), -1)
    surface.compare(Thumbnail.of(ace), 5)
    assert surface.is_unmarked(DIE)
    cv2.rectangle(ace, (DIE.x - 16, DIE.y - 16), (DIE.x + 16, DIE.y + 16), (30, 60, 20), 2)
    surface.compare(Thumbnail.of(ace), 6)
    assert not surface.is_unmarked(DIE)


def test_a_patterned_cloth_is_bare_while_the_camera_shakes_and_a_die_on_it_is_not():
    surface = Surface(Thumbnail.of(speckled()), 0)
    shaken = np.roll(speckled(), (2, 1), axis=(0, 1))
    surface.compare(Thumbnail.of(shaken), 5)
    assert not surface.crowded
    assert surface.is_bare(DIE)
    shaken[135:165, 185:215] = 230
    surface.compare(Thumbnail.of(shaken), 6)
    assert not surface.is_bare(DIE)


def test_shaking_at_start_up_does_not_wear_the_pattern_away():
    surface = Surface(Thumbnail.of(speckled()), 0)
    for look, shift in enumerate(np.random.default_rng(2).integers(-2, 3, (30, 2))):
        surface.compare(Thumbnail.of(np.roll(speckled(), shift, axis=(0, 1))), look / 10)
    surface.compare(Thumbnail.of(speckled()), 5)
    assert not surface.shows_anything


def after_each_has_lain(first, *pictures):
    surface = Surface(Thumbnail.of(first), 0)
    for time_s, picture in enumerate(np.repeat(pictures, 5, axis=0), 5):
        surface.compare(Thumbnail.of(picture), time_s)
        surface.learn([], time_s)
    assert not surface.shows_anything
    return surface


@pytest.mark.parametrize("table", [cloth(), speckled()], ids=["plain", "patterned"])
def test_a_glass_that_had_become_part_of_the_table_leaves_no_ghost(table):
    glass = cv2.circle(table.copy(), (DIE.x, DIE.y), 50, (20, 10, 220), -1)
    surface = after_each_has_lain(table, table, glass)
    surface.compare(Thumbnail.of(table), 15)
    assert not surface.shows_anything


def test_nor_does_one_over_which_a_sleeve_of_the_cloth_s_colour_has_passed():
    glass = cv2.circle(cloth(), (DIE.x, DIE.y), 50, (20, 10, 220), -1)
    surface = after_each_has_lain(cloth(), cloth(), glass)
    for time_s, picture in enumerate([cloth(), *[glass] * 6], 15):
        surface.compare(Thumbnail.of(picture), time_s)
        surface.learn([], time_s)
    surface.compare(Thumbnail.of(cloth()), 22)
    assert not surface.shows_anything


@pytest.mark.parametrize(("level", "bare"), [(40, False), (160, True)])
def test_a_slight_change_of_tone_shows_only_on_a_dim_table(level, bare):
    table = np.full((120, 160, 3), level, np.uint8)
    hand = cv2.circle(table.copy(), (80, 60), 20, (level + 5,) * 3, -1)
    assert (Backdrop(table).classes_of(hand, new=False)[60, 80] == BARE) == bare


def test_a_glass_that_was_set_down_at_start_up_leaves_no_ghost():
    glass = cv2.circle(cloth(), (DIE.x, DIE.y), 50, (20, 10, 220), -1)
    surface = after_each_has_lain(cloth(), glass)
    surface.compare(Thumbnail.of(cloth()), 15)
    assert not surface.shows_anything


def test_what_lay_there_from_the_first_and_left_stands_out_when_it_comes_back():
    surface = after_each_has_lain(cloth(die=True), cloth())
    surface.compare(Thumbnail.of(cloth(die=True)), 10)
    assert not surface.is_bare(DIE)


def test_a_sleeve_of_the_cloth_s_colour_at_start_up_leaves_no_ghost_on_the_rim():
    rimmed = cv2.rectangle(cloth(), (0, 0), (40, 360), (20, 50, 130), -1)
    surface = Surface(Thumbnail.of(rimmed), 0)
    surface.compare(Thumbnail.of(cloth()), 1)
    surface.compare(Thumbnail.of(rimmed), 6)
    assert not surface.shows_anything


def test_what_is_there_between_the_throws_is_taken_in_though_hands_keep_passing():
    surface, counter = Surface(Thumbnail.of(cloth()), 0), cloth((200, 30, 30))
    for time_s in range(5, 13, 2):
        surface.compare(Thumbnail.of(cloth((120, 150, 220))), time_s)
        surface.compare(Thumbnail.of(counter), time_s + 1)
        surface.hides_nothing([], time_s + 1)
        surface.learn([], time_s + 1)
    surface.compare(Thumbnail.of(counter), 12.1)
    assert surface.is_bare(DIE)


def test_a_hand_much_like_the_cloth_is_not_taken_in_as_it_comes():
    surface, hand = Surface(Thumbnail.of(cloth()), 0), Thumbnail.of(cloth((68, 128, 48)))
    surface.compare(Thumbnail.of(cloth()), 5)
    for time_s in (6, 7):
        surface.compare(hand, time_s)
        surface.learn([], time_s)
    assert surface.hands.hemmed_in(Blob(DIE.x, DIE.y, 6), [], VEILED) == 1


def test_a_hand_is_known_though_its_arm_is_lost_against_a_rim_of_its_own_colour():
    skin, rimmed = (40, 60, 110), cloth()
    rimmed[:, 420:] = skin
    surface = Surface(Thumbnail.of(rimmed), 0)
    rimmed[80:220, 130:] = skin
    surface.compare(Thumbnail.of(rimmed), 5)
    assert surface.hands.hemmed_in(DIE, [DIE]) == 1


def test_a_hand_of_a_pattern_s_commonest_colour_is_known_where_the_table_is():
    skin, table = (40, 60, 110), cloth()
    table[230:] = table[:, 300:] = skin
    surface = Surface(Thumbnail.of(table), 0)
    surface.compare(Thumbnail.of(table), 5)
    table[80:220, :280] = skin
    surface.compare(Thumbnail.of(table), 6)
    assert surface.hands.hemmed_in(DIE, [DIE]) == 1


@pytest.mark.parametrize("colour", [(5, 2, 200), (210, 2, 160), (3, 150, 4)])
def test_a_cloth_of_a_deep_colour_is_bare_when_the_light_is_halved(colour):
    first = np.full((360, 480, 3), colour, np.uint8)
    first[:30] = (60, 100, 140)
    backdrop = Backdrop(Thumbnail.of(first).image)
    assert (backdrop.classes_of(Thumbnail.of(first // 2).image, new=False) == BARE).all()


def test_a_dark_sleeve_is_solid_on_a_clean_black_cloth_that_has_not_yet_been_seen_bare():
    first = np.full((360, 480, 3), 14, np.uint8)
    surface, later = Surface(Thumbnail.of(first), 0), first.copy()
    later[:, :240, 0] += 11
    surface.compare(Thumbnail.of(later), 5)
    assert surface.is_solid(DIE)


def test_the_table_is_known_again_after_two_things_have_stood_in_one_place():
    bare = Thumbnail.of(cloth()).image
    backdrop = Backdrop(bare)
    backdrop.classes_of(bare, new=False)
    for colour in ((150, 20, 150), (20, 20, 200)):
        backdrop.classes_of(bare, new=False)
        thing = Thumbnail.of(cloth(colour)).image
        assert backdrop.classes_of(thing, new=False).any()
        backdrop.take_in(thing, np.ones(bare.shape[:2], bool))
    assert backdrop.classes_of(bare, new=False).max() <= VEILED  # at its blurred rim


@pytest.mark.parametrize("half_learnt", [False, True])
def test_the_edge_of_a_half_learnt_cup_is_no_ghost(half_learnt):
    now, rim = np.full((120, 160, 3), 60, np.float32), np.zeros((120, 160), np.uint8)
    cv2.circle(rim, (80, 60), 25, 1, 16)
    bare, ghosts = now + 80 * rim[..., None], LoneGhosts(now)
    ghosts.watch(rim > 0, (rim == 0) & half_learnt, now, bare)
    assert ghosts.mask.any() != half_learnt

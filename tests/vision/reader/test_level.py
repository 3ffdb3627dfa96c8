import numpy as np
import pytest

from vision.reader.classifier import Look
from vision.reader.level import Level, lean_of

PLACES = np.array([(120, 100), (500, 140), (300, 380)])


def seen(leans, flags=(0.05, 0.05, 0.05), places=PLACES):
    looks = [
        Look(*place, 40, np.eye(2) * 20, lean, 0.9, 1, np.eye(6)[0], np.array([flag, 0, 0, 0]))
        for place, lean, flag in zip(places, np.array(leans), flags, strict=False)
    ]
    return [lean_of(look, 640, 480) for look in looks]


def cocked(*dice, level=None):
    return ((level or Level()).chances_cocked(seen(*dice)) > 0.5).tolist()


@pytest.mark.parametrize("slant", [(0, 0), (0, -0.4), (0.3, 0.2)])
@pytest.mark.parametrize("view", [0.1, 0.9])
def test_flat_dice_under_any_camera_are_not_cocked(slant, view):
    assert cocked(slant + (PLACES - (320, 240)) * view / 640) == [False, False, False]


@pytest.mark.parametrize("slant", [(0, 0), (0, -0.3)])
def test_the_die_that_leans_unlike_the_rest_is_cocked(slant):
    assert cocked(np.add(slant, [(0, 0), (0, 0.45), (0, 0)])) == [False, True, False]


def test_a_lone_leaning_die_is_cocked_only_if_it_looks_propped():
    assert cocked([(0, -0.5)], [0.03]) == [False]
    assert cocked([(0, -0.5)], [0.8]) == [True]


def taught(*slants):
    level = Level()
    for slant in slants:
        level.learn(seen([slant] * 3))
    return level


def test_or_if_the_dice_of_earlier_throws_leaned_otherwise():
    assert cocked([(0, -0.5)], [0.1]) == [False]
    assert cocked([(0, -0.5)], [0.1], level=taught((0, 0))) == [True]
    assert cocked([(0, -0.5)], [0.8], level=taught((0, -0.5))) == [False]


def test_a_camera_that_is_aimed_anew_is_known_after_one_throw():
    level = taught(*[(0, 0)] * 500, (0, -0.5))
    assert cocked([(0, -0.5)], [0.1], level=level) == [False]
    assert cocked([(0, 0)], [0.2], level=level) == [True]


def test_a_cocked_die_is_found_among_fifty():
    places = np.random.default_rng(0).uniform(0, 480, (50, 2))
    leans = [(0, 0.5), *[(0, 0)] * 49]
    assert cocked(leans, [0.05] * 50, places) == [True, *[False] * 49]

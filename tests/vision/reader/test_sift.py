from dataclasses import replace

import numpy as np
import pytest

from tests.vision.reader.faces import evidence_of, face
from vision.reader import nets, pips
from vision.reader.doubts import judge
from vision.reader.pyramid import Pyramid
from vision.reader.sift import sift

IVORY, RED = (235, 235, 235), (30, 30, 200)


def spot(x, presence=0.999, score=0.9, value=4, chance=1, body=IVORY, size=32, flag=None):
    picture = face(value, (20, 20, 20), body)
    evidence = evidence_of(picture, value, pips.match(picture, value), chance)
    flags = np.array([name == flag for name in nets.FLAG_NAMES], float)
    look = replace(evidence.look, x=x, size=size, presence=presence, score=score, flags=flags)
    return replace(evidence, look=look)


def sliver(x, body):
    return spot(x, presence=0.7, score=0.4, chance=0.3, body=body, flag="cut_off")


def beside_a_die(other):
    """For each that is kept, whether it is plain."""
    return [each.plain for each in sift([other, spot(50)])]


@pytest.mark.parametrize(
    ("x", "body", "kept"),
    [(300, IVORY, [True, False]), (85, RED, [True, False]), (300, RED, [True])],
    ids=["of the dice's colour", "touching a die", "neither"],
)
def test_a_sliver_at_the_edge_is_a_doubt_if_it_belongs_with_the_dice(x, body, kept):
    assert beside_a_die(sliver(x, body)) == kept


@pytest.mark.parametrize(("flag", "kept"), [("cocked", [True, False]), (None, [True])])
def test_a_face_that_overlaps_a_die_is_a_doubt_if_it_leans(flag, kept):
    assert beside_a_die(spot(76, presence=0.7, score=0.7, flag=flag)) == kept


def test_a_likely_face_that_overlaps_a_die_is_never_sure():
    overlapping = spot(76, presence=0.99, score=0.6)
    assert overlapping.plain
    die, suspect = judge(
        Pyramid(np.zeros((99, 120, 3), np.uint8)), sift([overlapping, spot(50)])
    ).dice
    assert (die.doubt, suspect.doubt) == (None, "unclear_face")
    assert suspect.presence <= 0.5 < die.presence


@pytest.mark.parametrize(("size", "kept"), [(34, [True, False]), (46, [True])])
def test_a_half_seen_die_must_be_of_the_others_size(size, kept):
    other = spot(300, presence=0.85, score=0.6, chance=0.5, body=RED, size=size)
    assert beside_a_die(other) == kept


def test_perfect_pips_do_not_make_a_die_of_what_the_nets_doubt():
    assert beside_a_die(spot(300, presence=0.7, score=0.95)) == [True, False]


@pytest.mark.parametrize(
    ("value", "chance", "clear"),
    [(1, 0.96, False), (1, 0.99, True), (2, 0.9, False), (2, 0.96, True), (6, 0.99, False)],
)
def test_each_face_needs_its_own_chance_from_the_nets(value, chance, clear):
    evidence = spot(50, value=value, chance=chance)
    assert evidence.match.agreement > 0.9
    assert evidence.clear == clear


@pytest.mark.parametrize(("chance", "clear"), [(0.975, False), (0.995, True)])
def test_pips_that_only_half_agree_need_surer_nets(chance, clear):
    evidence = spot(50, value=3, chance=chance)
    assert replace(evidence, match=evidence.match._replace(agreement=0.5)).clear == clear
